"""The options that /cast and /odds cast share."""

from typing import Annotated

from discord import app_commands

from bot.shadowrun.characters.actions.pools import MAX_POOL_DICE
from bot.shadowrun.characters.rules.limits import MAX_RATING
from bot.shadowrun.dice.actions import presets
from bot.shadowrun.dice.rules.limits import MAX_LIMIT
from bot.shadowrun.magic.actions.cast_options import CastOptions
from bot.shadowrun.magic.actions.preparations import ACTIVATE
from bot.shadowrun.magic.rules.casting_rules import CastingRules
from bot.shadowrun.magic.views.forms import project_available_spells, project_drain_by_force
from bot.shadowrun.magic.views.preparations import project_preparations
from bot.table import fights
from bot.table.state import Table
from cogs.shadowrun.magic.render.preparations import format_preparation
from cogs.shadowrun.magic.render.spells import format_drains, format_spell
from cogs.ui.commands import MAX_CHOICE_COUNT
from cogs.ui.options import (
    BooleanOption,
    HintedTextOption,
    IntegerOption,
    Suggestion,
    TextOption,
    build_list_suggester,
    filter_matching_names,
)


def _suggest_spells(table: Table, query: str, other_options: app_commands.Namespace) -> list[Suggestion]:
    available_spells = project_available_spells(table, other_options.character)
    return [
        (f"{name} · {format_spell(available_spells[name])}", name)
        for name in filter_matching_names(query, available_spells)[:MAX_CHOICE_COUNT]
    ]


def _suggest_forces(table: Table, query: str, other_options: app_commands.Namespace) -> list[Suggestion]:
    spell_name = (other_options.spell or "").partition(" · ")[0]
    options = CastOptions(
        spell_name,
        None,
        other_options.target,
        dv=other_options.dv,
        reagents=other_options.reagents,
        reckless=bool(other_options.reckless),
    )
    return [
        (f"{force} · drain {format_drains(drains)}" if drains else str(force), force)
        for force, drains in project_drain_by_force(table, other_options.character, options).items()
        if str(force).startswith(query)
    ]


def _suggest_object_dice(table: Table, query: str, other_options: app_commands.Namespace) -> list[Suggestion]:
    object_dice = CastingRules.load(presets.get_edition(table)).object_dice
    return [(f"{dice} · {name}", dice) for name, dice in object_dice.items() if str(dice).startswith(query)]


def _suggest_triggers(table: Table, query: str, other_options: app_commands.Namespace) -> list[Suggestion]:
    drain_by_trigger = CastingRules.load(presets.get_edition(table)).drain_by_trigger
    hints = {trigger: f"make a preparation, +{drain} drain" for trigger, drain in drain_by_trigger.items()}
    if hints and (preparations := project_preparations(table, other_options.character)):
        hints[ACTIVATE] = "; ".join(map(format_preparation, reversed(preparations)))
    return [(f"{name} · {hints[name]}", name) for name in filter_matching_names(query, hints)]


SpellNameOption = Annotated[str, HintedTextOption("Any part of its name", _suggest_spells)]
ForceOption = Annotated[
    int,
    IntegerOption("By default, your Magic, and at most twice that", 1, 2 * MAX_RATING, _suggest_forces),
]
TargetsOption = Annotated[
    str,
    TextOption(
        "Whom it is cast at or on. For an area: Guard 1, Guard 2",
        build_list_suggester(fights.list_target_names),
        1000,
    ),
]
SpellThresholdOption = Annotated[int, IntegerOption("The hits needed, as against an object", 1, MAX_RATING)]
DamageValueOption = Annotated[
    int, IntegerOption("A toxin's or disease's DV, or an NPC's boxes, if drain uses it", 0, MAX_RATING)
]
SpellReagentsOption = Annotated[
    int, IntegerOption("Fifth edition: the drams spent, which become the limit", 1, MAX_LIMIT)
]
RecklessOption = Annotated[bool, BooleanOption("Fifth edition: a Simple Action, for more drain")]
ObjectDiceOption = Annotated[
    int, IntegerOption("Fifth edition: an object's resistance dice", 1, MAX_POOL_DICE, _suggest_object_dice)
]
TriggerOption = Annotated[
    str, HintedTextOption("Fifth edition: make an alchemical preparation, or activate one", _suggest_triggers)
]

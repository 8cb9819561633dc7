"""The /character subcommands that add and remove qualities, weapons and spells."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated

from discord import app_commands

from bot.core.errors import UserError
from bot.shadowrun.characters.actions.character_models import (
    CharacterChange,
    get_character_model,
)
from bot.shadowrun.characters.parse.catalog import get_catalog_index
from bot.shadowrun.characters.rules.limits import MAX_AMMO_ROUNDS, MAX_RATING
from bot.shadowrun.characters.rules.ranges import load_weapon_classes
from bot.shadowrun.characters.rules.sheet import Quality
from bot.shadowrun.combat.views.forms import project_weapon_choices
from bot.shadowrun.dice.actions.presets import get_edition
from bot.shadowrun.sheets.actions import entries
from bot.shadowrun.sheets.views import list_removable_entry_names
from bot.table import character_access
from bot.table.state import Table
from cogs.shadowrun.catalog_suggestions import list_suggested_names
from cogs.shadowrun.options import (
    ApOption,
    DamageOption,
    MeleeOption,
    ModifierOption,
    PoolOption,
)
from cogs.shadowrun.sheets.render.sections import (
    format_change_lines,
)
from cogs.table.records import render_removed_contact
from cogs.ui.character_replies import (
    render_sheet_edit,
)
from cogs.ui.commands import command
from cogs.ui.options import (
    ActingCharacterOption,
    ChoiceOption,
    IntegerOption,
    NameOption,
    Suggestion,
    TextOption,
    build_name_suggester,
    filter_matching_names,
)
from cogs.ui.reply import Reply


def _suggest_removable_entries(
    table: Table, query: str, other_options: app_commands.Namespace
) -> list[Suggestion]:
    entry_names = list_removable_entry_names(table, other_options.character)
    return [(name, name) for name in filter_matching_names(query, entry_names)]


def _suggest_weapons(table: Table, query: str, other_options: app_commands.Namespace) -> list[Suggestion]:
    sheet_names = []
    with suppress(UserError):  # The user has no such character.
        weapons = project_weapon_choices(table, other_options.character).weapons
        sheet_names = [weapon.name for weapon in weapons if not weapon.is_program]
    index = get_catalog_index(get_edition(table)).weapons
    return [(name, name) for name in list_suggested_names(query, sheet_names, index)]


def _suggest_spells(table: Table, query: str, other_options: app_commands.Namespace) -> list[Suggestion]:
    sheet_names = []
    with suppress(UserError):  # The user has no such character.
        participant = character_access.get_editable_character(table, other_options.character).participant
        sheet_names = [spell.name for spell in get_character_model(table, participant).sheet.spells]
    index = get_catalog_index(get_edition(table)).spells
    return [(name, name) for name in list_suggested_names(query, sheet_names, index)]


_suggest_weapon_classes = build_name_suggester(lambda table: load_weapon_classes(get_edition(table)))


class EntryCommands:
    @command
    def quality(
        self,
        table: Table,
        name: Annotated[str, NameOption("Such as Guts, or High Pain Tolerance 2")],
        kind: Annotated[
            str, ChoiceOption("positive (the default) or negative", ("positive", "negative"))
        ] = "positive",
        cost: Annotated[int, IntegerOption("What it costs or gives at character creation", 0, 400)] = 0,
        modifier: ModifierOption = 0,
        skills: Annotated[
            str, TextOption("The skills or groups that the modifier applies to", max_length=300)
        ] = "",
        character: ActingCharacterOption | None = None,
    ) -> Reply:
        """Add or change a quality"""
        participant = character_access.get_editable_character(table, character).participant
        quality = Quality(name, kind == "negative", cost, modifier)
        return _render_sheet_changes(table, entries.set_quality(table, participant, quality, skills))

    @command
    def weapon(
        self,
        table: Table,
        name: Annotated[str, NameOption("A core book weapon needs no more than this", _suggest_weapons)],
        pool: PoolOption | None = None,
        damage: DamageOption | None = None,
        ap: ApOption | None = None,
        melee: MeleeOption | None = None,
        modes: Annotated[str, TextOption("Its fire modes, such as SA/BF. With none it has no recoil")]
        | None = None,
        rc: Annotated[int, IntegerOption("Its recoil compensation", 0, MAX_RATING)] | None = None,
        rounds: Annotated[
            int, IntegerOption("How many it holds. With none they are not counted", 0, MAX_AMMO_ROUNDS)
        ]
        | None = None,
        reach: Annotated[int, IntegerOption("A melee weapon's reach", -MAX_RATING, MAX_RATING)] | None = None,
        bonus: Annotated[int, IntegerOption("Dice from a smartlink or a sight", -MAX_RATING, MAX_RATING)]
        | None = None,
        kind: Annotated[
            str,
            TextOption("Its class, for ranges in metres, if its name does not say", _suggest_weapon_classes),
        ]
        | None = None,
        accuracy: Annotated[
            int, IntegerOption("Fifth edition: with any sight. 0 is the Physical limit", 0, MAX_RATING)
        ]
        | None = None,
        character: ActingCharacterOption | None = None,
    ) -> Reply:
        """Add or change a weapon"""
        weapon_input = entries.WeaponInput(
            name, pool, damage, ap, melee, modes, rc, rounds, reach, bonus, kind, accuracy
        )
        participant = character_access.get_editable_character(table, character).participant
        change, notes = entries.set_weapon(table, participant, weapon_input)
        return _render_sheet_changes(table, change, notes)

    @command
    def spell(
        self,
        table: Table,
        name: Annotated[str, NameOption("A core book spell needs no more than this", _suggest_spells)],
        drain: Annotated[str, TextOption("Its drain code, as the book prints it")] | None = None,
        kind: Annotated[str, TextOption("Such as: direct mana area, resisted sustained, or illusion")]
        | None = None,
        character: ActingCharacterOption | None = None,
    ) -> Reply:
        """Add or change a spell"""
        participant = character_access.get_editable_character(table, character).participant
        return _render_sheet_changes(table, entries.set_spell(table, participant, name, drain, kind))

    @command
    def remove(
        self,
        table: Table,
        name: Annotated[str, TextOption("What to take off", _suggest_removable_entries)],
        character: ActingCharacterOption | None = None,
    ) -> Reply:
        """Take a quality, weapon, spell, program, vehicle, skill or contact off a sheet"""
        participant = character_access.get_editable_character(table, character).participant
        if contact_name := entries.remove_contact(table, participant, name):
            return render_removed_contact(table, participant, contact_name)
        return _render_sheet_changes(table, *entries.remove_entry(table, participant, name))


def _render_sheet_changes(table: Table, change: CharacterChange, notes: Sequence[str] = ()) -> Reply:
    lines = [*format_change_lines(change.before.sheet, change.after.sheet), *(f"*{note}*" for note in notes)]
    return render_sheet_edit(table, change.participant, "updated", lines)

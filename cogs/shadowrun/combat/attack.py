"""/attack, /reload and /resist."""

from collections.abc import Iterable
from typing import Annotated

from discord import app_commands
from discord.ext import commands

from bot.core.errors import UserError
from bot.shadowrun.characters.actions.character_models import get_character_model
from bot.shadowrun.characters.parse.catalog import get_catalog_index
from bot.shadowrun.characters.parse.toxins import parse_toxin
from bot.shadowrun.characters.rules.weapons import Ammo, FireMode, Weapon
from bot.shadowrun.combat.actions import attack_declaration, hazards, targeting, toxins, weapon_state
from bot.shadowrun.combat.actions.targeting import AttackOptions
from bot.shadowrun.combat.actions.weapon_selection import WeaponOptions
from bot.shadowrun.combat.parse import parse_choice
from bot.shadowrun.combat.rules.ammunition import load_ammo_modifiers
from bot.shadowrun.combat.rules.fire_modes import load_fire_modes
from bot.shadowrun.combat.rules.settings import load_combat_settings
from bot.shadowrun.combat.views.forms import get_called_shot_hints, project_weapon_choices
from bot.shadowrun.dice.actions import presets
from bot.table import character_groups, fights
from bot.table.state import Table
from bot.table.visibility import Participant
from cogs.shadowrun.combat.reload_prompt import run_with_reload_prompt
from cogs.shadowrun.combat.render.next_actions import format_violation_lines
from cogs.shadowrun.combat.render.weapons import format_reload_lines, format_weapon_stats
from cogs.shadowrun.combat.toxins import ToxinOption
from cogs.shadowrun.options import (
    ApOption,
    CoverOption,
    DamageOption,
    EdgeOption,
    MeleeOption,
    ModifierOption,
    PoolOption,
)
from cogs.ui import confirmations, roll_replies
from cogs.ui.buttons import ButtonContext, button
from cogs.ui.character_replies import render_character_change, render_shared_roll
from cogs.ui.commands import MAX_CHOICE_COUNT, command
from cogs.ui.group_rolls import CharacterGroupOption
from cogs.ui.operations import Response
from cogs.ui.options import (
    ActingCharacterOption,
    HintedTextOption,
    Suggestion,
    TextOption,
    build_example_suggester,
    build_list_suggester,
    build_name_suggester,
    filter_matching_names,
)
from cogs.ui.reply import Reply


def _suggest_weapons(table: Table, query: str, namespace: app_commands.Namespace) -> list[Suggestion]:
    choices = project_weapon_choices(table, namespace.character)
    weapons = {weapon.name: weapon for weapon in choices.weapons}
    matching_names = filter_matching_names(query, weapons)[:MAX_CHOICE_COUNT]
    return [
        (f"{name} · {format_weapon_stats(weapons[name], choices.model)}", name) for name in matching_names
    ]


def _suggest_attack_weapons(table: Table, query: str, namespace: app_commands.Namespace) -> list[Suggestion]:
    """Suggest the sheet's weapons, or the catalogue's if none of them matches a non-empty `query`."""
    suggestions = _suggest_weapons(table, query, namespace)
    if suggestions or not query:
        return suggestions
    return [
        (name, name)
        for name in get_catalog_index(presets.get_edition(table)).weapons.search_names(query)[
            :MAX_CHOICE_COUNT
        ]
    ]


def _suggest_called_shots(table: Table, query: str, namespace: app_commands.Namespace) -> list[Suggestion]:
    hints = get_called_shot_hints(table)
    return [(f"{value} · {hints[value]}", str(value)) for value in filter_matching_names(query, hints)]


def _suggest_ranges(table: Table, query: str, namespace: app_commands.Namespace) -> Iterable[Suggestion]:
    band_names = load_combat_settings(presets.get_edition(table)).range_band_names
    return build_example_suggester(*band_names)(table, query, namespace)


def _list_fire_modes(table: Table) -> list[FireMode]:
    return list(load_fire_modes(presets.get_edition(table)))


def _list_ammo_types(table: Table) -> list[Ammo]:
    return list(load_ammo_modifiers(presets.get_edition(table)))


def _list_armor_types(table: Table) -> tuple[str, ...]:
    return load_combat_settings(presets.get_edition(table)).hazard_armor_types


AttackWeaponOption = Annotated[
    str, HintedTextOption("Any part of its name. By default, the last one used", _suggest_attack_weapons)
]
WeaponNameOption = Annotated[
    str, HintedTextOption("Any part of its name. By default, the last one used", _suggest_weapons)
]
TargetsOption = Annotated[
    str,
    TextOption(
        "Whom you attack. For a blast: Guard 1, Guard 2 (3 m)",
        build_list_suggester(fights.list_target_names),
        max_length=1000,
    ),
]
RangeOption = Annotated[str, TextOption("A band, or metres", _suggest_ranges)]
CalledShotOption = Annotated[str, HintedTextOption("A called shot, from the list", _suggest_called_shots)]
FireOption = Annotated[
    str, TextOption("By default, as this weapon last fired", build_name_suggester(_list_fire_modes))
]
AmmoOption = Annotated[str, TextOption("By default, what it held", build_name_suggester(_list_ammo_types))]
ArmorOption = Annotated[
    str,
    TextOption(
        "The armour that applies. By default, the first listed", build_name_suggester(_list_armor_types)
    ),
]


class Attacks(commands.Cog):
    @command
    def attack(
        self,
        table: Table,
        target: TargetsOption,
        weapon: AttackWeaponOption | None = None,
        fire: FireOption | None = None,
        range: RangeOption | None = None,
        called: CalledShotOption | None = None,
        modifier: ModifierOption = 0,
        cover: CoverOption = 0,
        edge: EdgeOption = False,
        character: ActingCharacterOption | None = None,
        pool: PoolOption | None = None,
        damage: DamageOption | None = None,
        ap: ApOption | None = None,
        melee: MeleeOption | None = None,
    ) -> Response:
        """Attack someone: defence, armour and damage follow in the same message"""
        attacker = fights.get_acting_participant(table, character)
        targets = targeting.parse_targets(table, target)
        fire_mode = None if fire is None else parse_choice("fire", fire, _list_fire_modes(table))
        attack_options = AttackOptions(modifier, cover, fire_mode, range, called)
        weapon_options = WeaponOptions(weapon, pool, damage, ap, melee)
        return run_with_reload_prompt(
            lambda: roll_replies.render_roll_reply(
                table,
                attack_declaration.declare_attack(
                    table, [attacker], targets, attack_options, weapon_options, edge
                ),
            )
        )

    @command
    def reload(
        self,
        table: Table,
        weapon: WeaponNameOption | None = None,
        ammo: AmmoOption | None = None,
        character: ActingCharacterOption | None = None,
    ) -> Reply:
        """Fill a weapon, or change its rounds"""
        ammo_type = None if ammo is None else parse_choice("ammo", ammo, _list_ammo_types(table))
        participant = fights.get_actor_with_sheet(table, character)
        gun = weapon_state.get_weapon_to_reload(get_character_model(table, participant), weapon)
        if character:
            participants = [participant]
        else:
            participants = weapon_state.list_reloading_participants(table, participant, gun, ammo_type)
        return _reload_and_render(table, participants, gun, ammo_type)

    @command
    def resist(
        self,
        table: Table,
        damage: DamageOption | None = None,
        toxin: ToxinOption | None = None,
        ap: ApOption | None = None,
        armor: ArmorOption | None = None,
        character: CharacterGroupOption | None = None,
    ) -> Response:
        """Resist damage that has no attacker: a fall, a trap, a fire, a toxin"""
        members = character_groups.resolve_group(table, character)
        if toxin:
            if damage or ap or armor:
                raise UserError(
                    "A toxin has its own Power and ignores armour. Leave out damage, ap and armor."
                )
            parsed_toxin = parse_toxin(toxin, presets.get_edition(table))
            return render_shared_roll(table, toxins.expose_to_toxin(table, members, parsed_toxin))
        if not damage:
            raise UserError("Give the damage option, such as 6P, or the toxin option, such as Narcoject.")
        return render_shared_roll(table, hazards.roll_hazard(table, members, damage, ap, armor))


@button("reload", "/reload")
def reload_from_button(context: ButtonContext, character_id: int, name_hash: int) -> Response:
    table = context.table
    participant, weapon = weapon_state.get_controlled_weapon(table, character_id, name_hash)
    participants = weapon_state.list_reloading_participants(table, participant, weapon, None)
    reply = _reload_and_render(table, participants, weapon, None)
    return confirmations.render_confirmation_result("Reloaded.", reply) if context.is_ephemeral else reply


def _reload_and_render(
    table: Table, participants: list[Participant], weapon: Weapon, ammo: Ammo | None
) -> Reply:
    result, *other_results = [
        weapon_state.reload_weapon(table, participant, weapon, ammo) for participant in participants
    ]
    lines = [
        *format_reload_lines(weapon, result.ammo, result.actions, *result.rounds),
        *format_violation_lines(result.violation),
    ]
    summary = f"reloads, with {len(other_results)} more" if other_results else "reloads"
    return render_character_change(table, participants[0], summary, lines, is_predicate=True)

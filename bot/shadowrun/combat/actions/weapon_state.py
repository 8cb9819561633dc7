"""Weapon lookup, firing and reloading."""

from typing import NamedTuple

from msgspec.structs import replace

from bot.core import name_matching
from bot.core.errors import UserError
from bot.core.formatting import format_count, format_list
from bot.core.name_matching import build_unknown_name_error, list_matching_names
from bot.shadowrun.characters.actions import character_models
from bot.shadowrun.characters.actions.character_models import get_character_model
from bot.shadowrun.characters.actions.single_use_effects import end_single_use_effects
from bot.shadowrun.characters.rules.character_model import CharacterModel
from bot.shadowrun.characters.rules.skills import Stat
from bot.shadowrun.characters.rules.weapons import (
    UNARMED_ATTACK_NAME,
    Ammo,
    FireMode,
    GunState,
    Weapon,
    get_unarmed_attack,
)
from bot.shadowrun.checks.rules.violations import ActionViolation
from bot.shadowrun.combat.actions.ammo_stock import LoadedRounds, draw_rounds
from bot.shadowrun.combat.formatting import hash_weapon_name
from bot.shadowrun.combat.rules import ammunition, fire_modes
from bot.shadowrun.combat.rules.ammunition import count_remaining_rounds, get_gun_state
from bot.shadowrun.combat.rules.fire_modes import Shot
from bot.shadowrun.combat.rules.recoil import RecoilRules
from bot.shadowrun.dice.rules.editions import Edition
from bot.shadowrun.initiative.actions import action_tracking
from bot.shadowrun.initiative.rules.combatant import ActionType
from bot.table import characters
from bot.table.state import Table
from bot.table.visibility import Participant


class OutOfAmmoError(UserError):
    """Raised when a weapon has too few rounds left and reloading would provide enough."""

    def __init__(self, message: str, participant: Participant, weapon: Weapon) -> None:
        super().__init__(message)
        self.participant = participant
        self.weapon = weapon


class ReloadResult(NamedTuple):
    ammo: Ammo
    rounds: LoadedRounds
    actions: list[ActionType]
    violation: ActionViolation | None


def find_weapon_by_name(weapons: tuple[Weapon, ...], name: str) -> Weapon | None:
    """Return the weapon that `name` matches in full or in part. Raise `UserError` if several match."""
    names = list_matching_names(name, [weapon.name for weapon in weapons])
    matching_weapons = [weapon for weapon in weapons if weapon.name in names]
    if len(matching_weapons) > 1:
        raise build_ambiguous_weapon_error(matching_weapons)
    return matching_weapons[0] if matching_weapons else None


def build_ambiguous_weapon_error(weapons: list[Weapon]) -> UserError:
    return name_matching.build_ambiguous_name_error("weapon", [weapon.name for weapon in weapons])


def find_default_weapon(model: CharacterModel, candidates: list[Weapon]) -> Weapon | None:
    """Return the last used of `candidates`, else the only one. Raise `UserError` if that is ambiguous."""
    matching_weapons = [
        weapon for weapon in candidates if weapon.name == model.state.last_weapon_name
    ] or candidates
    if len(matching_weapons) > 1:
        raise build_ambiguous_weapon_error(candidates)
    return matching_weapons[0] if matching_weapons else None


def get_controlled_weapon(table: Table, character_id: int, name_hash: int) -> tuple[Participant, Weapon]:
    """Return a character and its weapon with `name_hash`. The invoking user must control the character."""
    participant = characters.require_control_by_id(table, character_id)
    for weapon in get_character_model(table, participant).sheet.weapons:
        if hash_weapon_name(weapon.name) == name_hash:
            return participant, weapon
    raise UserError("That weapon is no longer on the sheet.")


def get_default_fire_mode(model: CharacterModel, weapon: Weapon) -> FireMode:
    last_fire_mode = get_gun_state(model, weapon).last_fire_mode
    allowed_modes = fire_modes.list_allowed_fire_modes(weapon, model.sheet.edition)
    return last_fire_mode if last_fire_mode and last_fire_mode in allowed_modes else allowed_modes[0]


def fire_weapon(table: Table, participant: Participant, weapon: Weapon, fire_mode: FireMode | None) -> Shot:
    """Spend the rounds, and save `weapon` and `fire_mode` as the defaults for the next attack."""
    model = get_character_model(table, participant)
    if weapon.is_program:
        if participant.character_id and model.has_rating(weapon.name):
            character_models.save_model(table, participant, model.with_changes(last_weapon_name=weapon.name))
        return Shot()
    edition = model.sheet.edition
    fire_mode = _resolve_fire_mode(model, weapon, fire_mode)
    remaining_rounds = count_remaining_rounds(model, weapon)
    round_count = _count_rounds_to_fire(participant, weapon, fire_mode, remaining_rounds, edition)
    gun_state = get_gun_state(model, weapon)
    if any(sheet_weapon.name == weapon.name for sheet_weapon in model.sheet.weapons):
        if weapon.rounds:
            gun_state = replace(gun_state, spent_rounds=gun_state.spent_rounds + round_count)
        gun_state = replace(gun_state, last_fire_mode=fire_mode if weapon.modes else None)
        _save_gun_state(
            table, participant, model.with_changes(last_weapon_name=weapon.name), weapon, gun_state
        )
    elif weapon == get_unarmed_attack(edition) and participant.character_id:
        character_models.save_model(
            table, participant, model.with_changes(last_weapon_name=UNARMED_ATTACK_NAME)
        )
    return Shot(
        fire_mode=fire_mode,
        rounds_fired=round_count,
        ammo=gun_state.ammo,
        rounds_remaining=max(0, remaining_rounds - round_count),
        capacity=weapon.rounds,
        is_recoil_known=bool(weapon.modes),
        is_repeatable=not (
            weapon.melee or RecoilRules.load(edition).is_fire_rate_exceeded(weapon, round_count, round_count)
        ),
    )


def get_weapon_to_reload(model: CharacterModel, name: str | None) -> Weapon:
    guns = [weapon for weapon in model.sheet.weapons if weapon.rounds or not weapon.melee]
    weapon = find_weapon_by_name(model.sheet.weapons, name) if name else find_default_weapon(model, guns)
    if weapon:
        return weapon
    hint = str(build_ambiguous_weapon_error(guns)) if guns else "Save one with /character weapon."
    if name:
        raise build_unknown_name_error("weapon on the sheet", name, [gun.name for gun in guns], hint)
    raise UserError(f"There is no gun on the sheet to reload. {hint}")


def list_reloading_participants(
    table: Table, participant: Participant, weapon: Weapon, ammo: Ammo | None
) -> list[Participant]:
    """Return the squad members that can act and need to reload, or `participant` if there are none."""
    members = []
    for member in character_models.list_squad_members(table, participant):
        model = get_character_model(table, member)
        gun_state = get_gun_state(model, weapon)
        if model.can_act and (gun_state.spent_rounds or ammo not in (None, gun_state.ammo)):
            members.append(member)
    return members or [participant]


def reload_weapon(table: Table, participant: Participant, weapon: Weapon, ammo: Ammo | None) -> ReloadResult:
    """Fill `weapon` with `ammo`, which defaults to the loaded type. It may be a partial load."""
    model = get_character_model(table, participant)
    gun_state = get_gun_state(model, weapon)
    compatible_ammo = ammunition.list_compatible_ammo(weapon, model.sheet.edition)
    if not model.can_act:
        raise UserError(f"{participant.name} is unconscious or incapacitated, and cannot reload.")
    if ammo and ammo not in compatible_ammo:
        raise UserError(f"{weapon.name} takes only {format_list(compatible_ammo, 'or')} rounds.")
    is_same_ammo = ammo in (None, gun_state.ammo)
    if is_same_ammo and not weapon.rounds:
        raise UserError(f"{weapon.name}'s rounds are not counted. Give it some with /character weapon.")
    if is_same_ammo and not gun_state.spent_rounds:
        raise UserError(f"{participant.name}'s {weapon.name} is already full.")
    ammo = ammo or gun_state.ammo
    previous_count = count_remaining_rounds(model, weapon)
    rounds = draw_rounds(table, participant, weapon, gun_state.ammo, previous_count, ammo)
    inserted_count = rounds.loaded_count - previous_count if is_same_ammo else rounds.loaded_count
    actions = fire_modes.list_reload_actions(
        weapon, max(1, inserted_count), model.effective_sheet.ratings.get(Stat.AGILITY, 1)
    )
    gun_state = replace(gun_state, spent_rounds=weapon.rounds - rounds.loaded_count, ammo=ammo)
    _save_gun_state(table, participant, model, weapon, gun_state)
    end_single_use_effects(table, participant)
    return ReloadResult(ammo, rounds, actions, action_tracking.spend_actions(table, participant, actions))


def _resolve_fire_mode(model: CharacterModel, weapon: Weapon, fire_mode: FireMode | None) -> FireMode:
    """Return `fire_mode`, or the default if it is None. Raise `UserError` if `weapon` does not allow it."""
    if fire_mode is None:
        return get_default_fire_mode(model, weapon)
    allowed_modes = fire_modes.list_allowed_fire_modes(weapon, model.sheet.edition)
    if fire_mode in allowed_modes:
        return fire_mode
    if weapon.melee:
        raise UserError("A melee attack has no fire mode. Leave out the fire option.")
    raise UserError(
        f"{weapon.name or 'That weapon'} has no {fire_mode} fire. It has {format_list(allowed_modes)}."
    )


def _count_rounds_to_fire(
    participant: Participant, weapon: Weapon, fire_mode: FireMode, remaining_rounds: int, edition: Edition
) -> int:
    """Return the rounds that `fire_mode` fires. A burst is cut to `remaining_rounds`; suppression is not."""
    round_count = fire_modes.load_fire_modes(edition)[fire_mode].round_count
    if not weapon.rounds:
        return round_count
    if not remaining_rounds:
        raise OutOfAmmoError(f"{participant.name}'s {weapon.name} is empty.", participant, weapon)
    if fire_mode is FireMode.SUPPRESS and remaining_rounds < round_count:
        message = (
            f"Suppressive fire takes {round_count} rounds, "
            f"and {weapon.name} has {format_count(remaining_rounds, 'round')}."
        )
        if weapon.rounds >= round_count:
            raise OutOfAmmoError(message, participant, weapon)
        raise UserError(message)
    return min(round_count, remaining_rounds)


def _save_gun_state(
    table: Table, participant: Participant, model: CharacterModel, weapon: Weapon, gun_state: GunState
) -> None:
    character_models.save_model(
        table, participant, model.with_changes(guns=model.state.guns | {weapon.name: gun_state})
    )

"""Rules behind the Attack form: what it offers, and how its values are reconciled with the weapon."""

from typing import NamedTuple

from bot.core.errors import UserError
from bot.shadowrun.characters.actions.character_models import get_character_model
from bot.shadowrun.characters.rules.character_model import CharacterModel
from bot.shadowrun.characters.rules.weapons import FireMode, Weapon
from bot.shadowrun.combat.actions import weapon_selection, weapon_state
from bot.shadowrun.combat.actions.targeting import AttackOptions
from bot.shadowrun.combat.actions.weapon_selection import WeaponOptions
from bot.shadowrun.combat.rules import ammunition, fire_modes
from bot.shadowrun.initiative.actions import fight_state
from bot.table import fights
from bot.table.state import Table
from bot.table.visibility import Participant


class TargetCandidate(NamedTuple):
    name: str
    participant: Participant
    model: CharacterModel
    is_opponent: bool


def list_default_attackers(table: Table, participants: list[Participant]) -> list[Participant]:
    """Return the `participants` that have not acted in this action phase, or all of them if all have."""
    combatants = fight_state.get_stored_fight(table).current_combatants
    unacted_ids = {combatant.id for combatant in combatants if not combatant.used_actions}
    return [
        participant for participant in participants if participant.character_id in unacted_ids
    ] or participants


def list_target_candidates(
    table: Table, attackers: list[Participant], include_all: bool
) -> list[TargetCandidate]:
    """Return the visible combatants, opponents first. Raise `UserError` if there are none.

    `attackers` and unconscious combatants are omitted unless `include_all` is true.
    """
    candidates = []
    for name, character in fights.index_visible_combatants(table).items():
        participant = character.participant
        model = get_character_model(table, participant)
        if include_all or (participant not in attackers and model.is_conscious):
            is_opponent = participant.is_npc != attackers[0].is_npc
            candidates.append(TargetCandidate(name, participant, model, is_opponent))
    if not candidates:
        raise UserError(
            "Nobody in this fight is in sight and standing. /attack can name anyone at the table."
        )
    return sorted(candidates, key=lambda candidate: not candidate.is_opponent)


def can_hit_multiple_targets(model: CharacterModel, weapon: Weapon) -> bool:
    loaded_weapon = ammunition.apply_ammo(
        weapon, ammunition.get_gun_state(model, weapon).ammo, model.sheet.edition
    )
    can_suppress = weapon.modes and FireMode.SUPPRESS in fire_modes.list_allowed_fire_modes(
        weapon, model.sheet.edition
    )
    can_spread = ammunition.get_max_shot_targets(loaded_weapon, model.sheet.edition) > 1
    return bool(weapon.blast or can_spread or can_suppress)


def list_selectable_fire_modes(model: CharacterModel, weapons: list[Weapon]) -> list[FireMode]:
    """Return the fire modes of all `weapons` and the first one's default; [] if only single fire."""
    allowed_modes = {
        fire_mode
        for weapon in weapons
        if weapon.modes
        for fire_mode in fire_modes.list_allowed_fire_modes(weapon, model.sheet.edition)
    }
    if allowed_modes <= {FireMode.SINGLE}:
        return []
    allowed_modes.add(weapon_state.get_default_fire_mode(model, weapons[0]))
    return [fire_mode for fire_mode in FireMode if fire_mode in allowed_modes]


def reconcile_manual_weapon(
    model: CharacterModel, attack_options: AttackOptions, weapon_options: WeaponOptions
) -> tuple[AttackOptions, WeaponOptions]:
    """Return the options for a manually entered weapon, without the range if it is a melee weapon."""
    if weapon_options.melee or weapon_selection.select_weapon(model, weapon_options.parse_overrides()).melee:
        attack_options = attack_options._replace(range=None)
    return attack_options, weapon_options


def reconcile_selected_weapon(
    model: CharacterModel, attack_options: AttackOptions, weapon_name: str | None
) -> tuple[AttackOptions, WeaponOptions]:
    """Return the options for `weapon_name`, which defaults to the first available weapon.

    The form is prefilled for that first weapon. A melee weapon or program drops the range and fire mode.
    Any other weapon drops the prefilled fire mode if it does not support it.
    """
    weapons = weapon_selection.list_available_weapons(model)
    if not weapon_name and weapons:
        weapon_name = weapons[0].name
    weapon_options = WeaponOptions(weapon_name)
    weapon = weapon_selection.select_weapon(model, weapon_options.parse_overrides())
    if weapon.melee or weapon.is_program:
        return attack_options._replace(range=None, fire_mode=None), weapon_options
    fire_mode = attack_options.fire_mode
    is_prefilled = weapons and fire_mode is weapon_state.get_default_fire_mode(model, weapons[0])
    is_supported = weapon.modes and fire_mode in fire_modes.list_allowed_fire_modes(
        weapon, model.sheet.edition
    )
    if is_prefilled and not is_supported:
        attack_options = attack_options._replace(fire_mode=None)
    return attack_options, weapon_options

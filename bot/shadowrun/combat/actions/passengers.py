"""Attacks on the occupants of a vehicle."""

from msgspec.structs import replace

from bot.shadowrun.characters.actions import character_models
from bot.shadowrun.characters.actions.character_models import get_character_model
from bot.shadowrun.characters.parse.catalog import find_vehicle_entry
from bot.shadowrun.characters.rules.weapons import FireMode
from bot.shadowrun.combat.actions.damage_resolution import TargetResolution
from bot.shadowrun.combat.rules import armor
from bot.shadowrun.combat.rules.attack_profiles import (
    AttackProfile,
    ProgramProfile,
    SpellProfile,
    is_toxin_only,
)
from bot.table.state import Table
from bot.table.visibility import Participant

FULL_AUTO_MODES = (FireMode.FULL, FireMode.WIDE_FULL, FireMode.SUPPRESS)


def hits_vehicle_and_occupants(profile: AttackProfile, fire_mode: FireMode) -> bool:
    """Return True for full auto or an indirect area spell."""
    return fire_mode in FULL_AUTO_MODES or (isinstance(profile, SpellProfile) and profile.is_area)


def add_occupants(
    table: Table, targets: list[TargetResolution], attacker: Participant, profile: AttackProfile
) -> list[TargetResolution]:
    """Return `targets` plus each target's vehicle and the occupants of every vehicle, each listed once.

    `attacker` is not added, nor are hidden characters, whom the card would disclose. A toxin adds no vehicle.
    """
    targets_by_id = {target.defender.character_id: target for target in targets}
    for target in targets:
        vehicle = character_models.find_occupied_vehicle(table, target.defender) or target.defender
        occupants = character_models.list_occupants(table, vehicle)
        for participant in occupants if is_toxin_only(profile) else (vehicle, *occupants):
            if not participant.hidden and participant != attacker:
                targets_by_id.setdefault(participant.character_id, replace(target, defender=participant))
    return list(targets_by_id.values())


def is_enclosed(table: Table, defender: Participant, attacker: Participant | None) -> bool:
    """Return whether the body of a vehicle is between `defender` and `attacker`."""
    vehicle = character_models.find_occupied_vehicle(table, defender)
    if not vehicle or (attacker and character_models.find_occupied_vehicle(table, attacker) == vehicle):
        return False
    entry = find_vehicle_entry(get_character_model(table, vehicle).sheet)
    return not (entry and entry.is_open)


def add_vehicle_armor(
    table: Table, target: TargetResolution, profile: AttackProfile, attacker: Participant | None = None
) -> TargetResolution:
    vehicle = get_character_model(table, target.defender).occupied_vehicle
    if (
        not vehicle
        or isinstance(profile, ProgramProfile)
        or not is_enclosed(table, target.defender, attacker)
    ):
        return target
    return replace(target, vehicle_armor=armor.get_armor_before_ap(vehicle, profile))

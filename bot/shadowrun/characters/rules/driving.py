"""What a vehicle adds to the tests of its driver and passengers."""

from functools import cache

import msgspec

from bot.core.value import ValueObject
from bot.shadowrun.characters.rules.character_model import CharacterModel
from bot.shadowrun.characters.rules.skills import Stat
from bot.shadowrun.dice.rules.editions import Edition

VEHICLE_SKILL_PREFIX = "Pilot "
IN_MOVING_VEHICLE = "in a moving vehicle"


class DrivingRules(ValueObject, frozen=True):
    handling_adds_dice: bool  # If false, Handling is a limit.
    ar_dice: int
    passenger_cover: int
    passenger_defence: int
    terrain_modifiers: tuple[int, ...]  # To a vehicle test's threshold, from open to tight.
    body_multipliers: tuple[tuple[int, float], ...]  # A collision's, by minimum speed, descending.
    collision_ap: int  # If 0, a collision halves a character's armour instead.
    crash_uses_speed: bool  # If false, a crash deals Body, with `collision_ap` for all and no vehicle armour.
    crash_note: str  # What the GM applies after a crash.
    has_forced_crash_tests: bool  # After a hit of more boxes than Body.
    ram_opposes_vehicle_test: bool  # If false, a rammed vehicle rolls its usual defence.
    sensor_adds_dice: bool  # If false, Sensor is a limit.
    has_chases: bool


@cache
def load_driving_rules(edition: Edition) -> DrivingRules:
    return msgspec.convert(edition.read_toml("driving"), DrivingRules)


def get_driving_skill(model: CharacterModel) -> str:
    """Return the vehicle skill of the seat of `model`, or "" unless `model` is a driver."""
    return model.state.seat.skill if model.state.seat and model.occupied_vehicle else ""


def find_controlled_vehicle(model: CharacterModel) -> CharacterModel | None:
    """Return `model` if it is a vehicle, or else the vehicle that it drives."""
    if model.sheet.is_vehicle:
        return model
    return model.occupied_vehicle if get_driving_skill(model) else None


def remove_occupant_effects(driver: CharacterModel) -> CharacterModel:
    """Return `driver` without the effect that helps only their own defence, not their vehicle's."""
    return driver.with_effects(removed_sources=[IN_MOVING_VEHICLE])


def find_handling(vehicle: CharacterModel) -> int | None:
    """Return Handling with effects applied, which may be negative, or None if the sheet has none."""
    handling = vehicle.sheet.find_rating(Stat.HANDLING)
    return None if handling is None else handling + vehicle.sum_modifiers(Stat.HANDLING)


def list_vehicle_modifiers(model: CharacterModel) -> list[tuple[str, int]]:
    """Return the name and dice of each vehicle modifier for `model`, a driver or a vehicle."""
    vehicle = find_controlled_vehicle(model)
    if vehicle is None:
        return []
    rules = load_driving_rules(model.sheet.edition)
    handling = find_handling(vehicle)
    modifiers: list[tuple[str, int]] = []
    if rules.handling_adds_dice and handling:
        modifiers.append((Stat.HANDLING, handling))
    if vehicle is model:  # Its damage is already among its own effects.
        return modifiers
    if rules.handling_adds_dice and handling is None:
        modifiers.append(("Handling (not on the sheet)", 0))
    if rules.handling_adds_dice and vehicle.wound_modifier:
        modifiers.append(("vehicle damage", vehicle.wound_modifier))
    if rules.ar_dice and model.state.seat and model.state.seat.uses_ar and not model.is_in_vr:
        modifiers.append(("AR", rules.ar_dice))
    return modifiers

"""The figures for vehicle tests, collisions, chases and sensors."""

from enum import StrEnum
from math import ceil

from bot.shadowrun.characters.rules.damage import Track
from bot.shadowrun.characters.rules.driving import load_driving_rules
from bot.shadowrun.combat.rules.attack_profiles import WeaponProfile
from bot.shadowrun.dice.rules.editions import Edition


class Difficulty(StrEnum):
    EASY = "easy"
    AVERAGE = "average"
    HARD = "hard"
    EXTREME = "extreme"


class Terrain(StrEnum):
    OPEN = "open"
    LIGHT = "light"
    RESTRICTED = "restricted"
    TIGHT = "tight"


class ChaseRange(StrEnum):
    SHORT = "short"
    MEDIUM = "medium"
    LONG = "long"


class Stunt(StrEnum):
    BREAK_OFF = "break off"
    CUT_OFF = "cut off"
    MANEUVER = "maneuver"
    RAM = "ram"


REQUIRED_RANGES = {
    Stunt.BREAK_OFF: ChaseRange.LONG,
    Stunt.CUT_OFF: ChaseRange.SHORT,
    Stunt.RAM: ChaseRange.SHORT,
}
BREAK_OFFS_TO_ESCAPE = 3
EXTRA_SIDE_MODIFIER = -2
SPEED_PER_DIE = 20
RAMMER_CRASH_THRESHOLD = 2
SMALL_SIGNATURE, MICRODRONE_SIGNATURE = -3, -6


def compute_threshold(difficulty: Difficulty, terrain: Terrain, edition: Edition) -> int:
    """Return 1 to 4 for `difficulty`, plus the modifier for `terrain`."""
    terrain_modifier = load_driving_rules(edition).terrain_modifiers[list(Terrain).index(terrain)]
    return 1 + list(Difficulty).index(difficulty) + terrain_modifier


def build_collision_profile(body: int, speed: int | None, edition: Edition) -> WeaponProfile:
    """Return the damage of a vehicle with `body` that collides at `speed`, at least 1 metre a turn.

    `speed` is None for a crash in an edition whose crashes ignore it.
    """
    rules = load_driving_rules(edition)
    if speed is None:
        return WeaponProfile(body, Track.PHYSICAL, rules.collision_ap, melee=True)
    multiplier = next(value for minimum, value in rules.body_multipliers if speed >= minimum)
    return WeaponProfile(
        ceil(body * multiplier),
        Track.PHYSICAL,
        rules.collision_ap,
        halves_armor=not rules.collision_ap,
        melee=True,
        impact=True,
        is_collision=True,
    )

"""Weapon classes and their range bands."""

from enum import IntEnum
from functools import cache
from typing import NamedTuple

from msgspec import convert
from msgspec.structs import replace

from bot.core.value import ValueObject
from bot.shadowrun.characters.rules.skills import ASTRAL_COMBAT, UNARMED
from bot.shadowrun.characters.rules.weapons import Weapon
from bot.shadowrun.dice.rules.editions import Edition

SHOTGUN = "shotgun"
GRENADE = "grenade"
GRENADE_LAUNCHER = "grenade launcher"
HEAVY_WEAPON = "heavy weapon"
AIRBURST_LAUNCHER = "airburst launcher"
CLOSE_COMBAT_SKILLS = (UNARMED, "Blades", "Clubs")
CLOSE_RANGE_METRES = 5  # The prone defence penalty applies up to this distance.


class RangeBand(IntEnum):
    POINT_BLANK = 0
    SHORT = 1
    MEDIUM = 2
    LONG = 3
    EXTREME = 4

    @property
    def label(self) -> str:
        return self.name.lower().replace("_", "-")


class Scatter(NamedTuple):
    dice_count: int
    metres_per_hit: int  # Scatter reduction per net hit.


class WeaponClass(ValueObject, frozen=True):
    range_limits: tuple[int, ...] = ()  # Upper limit of each band from short to extreme, in metres.
    flechette_range_limits: tuple[int, ...] = ()  # Replaces `range_limits` when flechettes are loaded.
    min_range: int = 0
    scales_with_strength: bool = False  # The limits are multiples of Strength.
    is_heavy: bool = False
    is_rocket: bool = False  # True for a missile too.
    scatter: Scatter | None = None  # If None, a blast scatters as a thrown grenade does.
    revised_scatter: Scatter | None = None  # Replaces `scatter` if `RuleSet.revised_scatter` is set.


@cache
def load_weapon_classes(edition: Edition) -> dict[str, WeaponClass]:
    """Return the weapon classes of `edition`, keyed by the values of `Weapon.kind`."""
    return convert(edition.read_toml("ranges"), dict[str, WeaponClass])


def get_weapon_class(weapon: Weapon, edition: Edition) -> WeaponClass:
    return load_weapon_classes(edition).get(weapon.kind, WeaponClass())


def find_range_band(metres: float, limits: tuple[int, ...]) -> RangeBand | None:
    """Return the band that contains `metres`, or None if out of range. `limits` are inclusive."""
    return next(
        (RangeBand(band) for band, limit in enumerate(limits, RangeBand.SHORT) if metres <= limit), None
    )


def apply_skill_traits(weapon: Weapon, skill: str | None) -> Weapon:
    """Return `weapon` with the traits that `skill` implies: melee, thrown (Impact armour) or heavy."""
    is_melee = skill is not None and (
        skill in (*CLOSE_COMBAT_SKILLS, ASTRAL_COMBAT) or skill.startswith("Exotic Melee")
    )
    is_heavy = skill == "Heavy Weapons"
    if weapon.blast:
        implied_class = GRENADE_LAUNCHER if is_heavy else GRENADE
    else:
        implied_class = HEAVY_WEAPON if is_heavy else ""
    return replace(
        weapon, melee=is_melee, impact=skill == "Throwing Weapons", kind=weapon.kind or implied_class
    )

"""Data types for weapons and ammunition. The rules that use them are in bot/shadowrun/combat."""

from enum import StrEnum
from functools import cache
from typing import Annotated

from msgspec import Meta, convert, field

from bot.core.value import ValueObject
from bot.shadowrun.characters.rules.limits import MAX_AMMO_ROUNDS, Modifier, Name, Rating
from bot.shadowrun.characters.rules.skills import UNARMED
from bot.shadowrun.characters.rules.toxins import Toxin
from bot.shadowrun.dice.rules.editions import Edition


class Element(StrEnum):
    """The suffix of a damage value, as in 6S(e)."""

    ELECTRICITY = "e"
    FLECHETTE = "f"
    FIRE = "fire"


class WeaponMode(StrEnum):
    SS = "SS"
    SA = "SA"
    BF = "BF"
    FA = "FA"


class FireMode(StrEnum):
    """The fire modes of all editions. Each edition's fire_modes.toml lists its own."""

    SINGLE = "single"
    SHORT = "short"
    LONG = "long"
    FULL = "full"
    WIDE_SHORT = "wide short"
    WIDE_LONG = "wide long"
    WIDE_FULL = "wide full"
    SEMI_AUTO_BURST = "semi-auto burst"
    BURST = "burst"
    LONG_BURST = "long burst"
    FULL_AUTO = "full auto"
    COMPLEX_FULL_AUTO = "complex full auto"
    SUPPRESS = "suppress"


class Ammo(StrEnum):
    """The ammunition types of all editions. Each edition's ammo_modifiers.toml lists its own."""

    REGULAR = "regular"
    APDS = "apds"
    EXPLOSIVE = "explosive"
    EX_EXPLOSIVE = "ex-explosive"
    FLECHETTE = "flechette"
    GEL = "gel"
    HOLLOW_POINT = "hollow point"
    STICK_N_SHOCK = "stick-n-shock"


class AmmoFeed(StrEnum):
    """The suffix of an ammunition capacity, as in 15(c)."""

    CLIP = "c"
    DRUM = "d"
    BELT = "belt"
    CYLINDER = "cy"
    MAGAZINE = "m"
    BREAK = "b"
    MUZZLE = "ml"


class DamageCode(ValueObject, frozen=True):
    """A damage value, optionally based on Strength, such as 5P, (STR/2+1)P or 10P (-2/m)."""

    value: Modifier
    stun: bool = False
    strength_divisor: Rating = 0
    strength_cap: Rating = 0
    impact: bool = False  # Resisted with Impact armour.
    element: Element | None = None
    falloff: Rating = 0  # Damage that a blast loses per metre.
    radius: Rating = 0  # Metres within which a blast deals full damage.
    magical: bool = False  # True for a weapon focus, for example.

    @property
    def is_blast(self) -> bool:
        return bool(self.falloff or self.radius)


class Weapon(ValueObject, frozen=True):
    name: Name
    pool: Annotated[str, Meta(max_length=300)]
    damage: DamageCode | None = None  # None if it depends on the ammunition, as for a launcher.
    ap: Modifier = 0
    halves_armor: bool = field(name="halves", default=False)  # An AP of -half.
    melee: bool = False
    impact: bool = False
    kind: Name = ""  # The weapon's class in the range table.
    modes: Annotated[tuple[WeaponMode, ...], Meta(max_length=4)] = ()  # If empty, recoil does not apply.
    rc: Rating = 0
    rounds: Annotated[int, Meta(ge=0, le=MAX_AMMO_ROUNDS)] = 0  # If 0, ammunition is not tracked.
    feed: AmmoFeed = AmmoFeed.CLIP
    reach: Modifier = 0
    bonus: Modifier = 0  # Dice from a smartlink or a sight.
    # True if entered manually, False if imported, None if format 1 did not record it.
    is_manual: bool | None = field(name="typed", default=None)
    is_program: bool = field(name="program", default=False)  # An attack program for cybercombat.
    accuracy: Rating = 0  # Includes a smartgun or a sight. If 0, it is unknown, or the limit is Physical.
    # Delivered by a hit. If the value of `damage` is a plain 0, the weapon does nothing else.
    toxin: Toxin | None = None

    @property
    def blast(self) -> DamageCode | None:
        return self.damage if self.damage and self.damage.is_blast else None

    @property
    def is_toxin_only(self) -> bool:
        return bool(self.toxin and self.damage and not (self.damage.value or self.damage.strength_divisor))

    @property
    def is_non_damaging(self) -> bool:
        """Whether this is a grenade with no damage value, such as smoke."""
        return self.kind == "grenade" and self.damage is None


@cache
def get_unarmed_attack(edition: Edition) -> Weapon:
    damage = convert(edition.read_toml("combat")["unarmed_damage"], DamageCode)
    return Weapon(UNARMED_ATTACK_NAME, UNARMED, damage, melee=True)


UNARMED_ATTACK_NAME = "Unarmed Attack"


class GunState(ValueObject, frozen=True):
    """A weapon's state in play."""

    spent_rounds: int = field(name="spent", default=0)
    ammo: Ammo = Ammo.REGULAR
    last_fire_mode: FireMode | None = field(name="fire", default=None)

"""An edition's spells, weapons, armour, vehicles and other items, decoded from bot/shadowrun/editions."""

from enum import StrEnum
from functools import cache

import msgspec
from msgspec.structs import replace

from bot.core.value import ValueObject
from bot.shadowrun.characters.rules.magic import DrainBase, Spell
from bot.shadowrun.characters.rules.sheet import CharacterType, Sheet
from bot.shadowrun.characters.rules.skills import Stat, load_stat_table
from bot.shadowrun.characters.rules.toxins import Toxin, Vector
from bot.shadowrun.characters.rules.track_rules import load_track_rules
from bot.shadowrun.characters.rules.weapons import Ammo, DamageCode, Weapon
from bot.shadowrun.dice.rules.editions import Edition

DEFAULT_VEHICLE_SKILL = "Pilot Ground Craft"


class CatalogEntry(ValueObject, frozen=True, kw_only=True):
    """The fields of every entry. Each subclass also has a `name`."""

    aliases: tuple[str, ...] = ()
    note: str = ""  # A rule that the bot does not apply, which cards show.


class GearEntry(CatalogEntry, frozen=True, kw_only=True):
    price: int = 0  # In nuyen. 0 if the item is free or part of another.
    availability: str = ""  # Such as 4, 8R (restricted) or 12F (forbidden).


class SpellEffect(StrEnum):
    """What a spell does to its subject."""

    HEAL = "heal"
    INCREASE_REFLEXES = "increase reflexes"
    INCREASE_ATTRIBUTE = "increase attribute"
    MODIFIERS = "modifiers"  # Applies `SpellEntry.modifiers_per_hit`.


class SpellEntry(CatalogEntry, frozen=True, kw_only=True):
    spell: Spell
    effect: SpellEffect | None = None  # If None, the GM adjudicates the result.
    attribute: str = ""  # For `SpellEffect.INCREASE_ATTRIBUTE`.
    modifiers_per_hit: dict[str, int] = {}  # By modifier target. A resisted spell counts net hits.
    threshold: int | None = None
    # The pool that resists: a resisted spell's target's, or an unresisted spell's observers'.
    resistance: str = ""
    essence: bool = False  # The subject's lost Essence reduces the caster's pool.
    permanent: bool = False  # Becomes permanent after it has been sustained.

    @property
    def name(self) -> str:
        return self.spell.name


class WeaponEntry(GearEntry, frozen=True, kw_only=True):
    weapon: Weapon  # Its `bonus` or `accuracy` includes a built-in laser sight, but no smartlink.
    smartgun: bool = False
    laser_sight: bool = False  # Set if `weapon.accuracy` includes one.
    specialisation: str = ""  # A specialisation that applies, besides the weapon's name and class.
    toxin_vector: Vector | None = None  # Set if the weapon only delivers a toxin, by this vector.
    toxin_radius: int = 0  # The metres that its cloud covers.

    @property
    def name(self) -> str:
        return self.weapon.name

    def build_weapon(self, sheet: Sheet) -> Weapon:
        """Return the weapon, with the exotic skill or specialisation on `sheet` that applies as its pool."""
        skill = self.weapon.pool
        subjects = (self.name, *self.aliases, self.weapon.kind, self.specialisation)
        pools = {_normalize_pool(f"{skill} ({subject})") for subject in subjects if subject}
        candidates = (*sheet.skills, f"{skill} ({sheet.get_skill(skill).specialisation})")
        pool = next((candidate for candidate in candidates if _normalize_pool(candidate) in pools), skill)
        return replace(self.weapon, pool=pool, is_manual=True)

    def load_toxin(self, weapon: Weapon, toxin: Toxin) -> Weapon:
        """Return `weapon`, a copy of this entry's, as one that delivers `toxin` and no other damage."""
        return replace(weapon, damage=DamageCode(0, radius=self.toxin_radius), toxin=toxin)


def _normalize_pool(pool: str) -> str:
    """Return the letters and digits of `pool` in lower case, without a final plural `s`."""
    return "".join(filter(str.isalnum, pool.casefold())).removesuffix("s")


class ArmorEntry(GearEntry, frozen=True, kw_only=True):
    name: str
    ratings: tuple[int, ...]  # In the order of the edition's `armor_stats`.
    additive: bool = False  # Adds to worn armour, as a helmet or a shield does.
    slot: str = "body"  # A character wears one piece in each slot.


class VehicleEntry(GearEntry, frozen=True, kw_only=True):
    name: str
    kind: str
    handling: int  # A dice modifier or a limit, depending on the edition.
    speed: int  # Metres per Combat Turn or a rating, depending on the edition.
    pilot: int
    body: int
    armor: int
    sensor: int
    skill: str = DEFAULT_VEHICLE_SKILL
    is_open: bool = False  # It gives its riders no cover or armour.

    def build_sheet(self, edition: Edition) -> Sheet:
        ratings: dict[str, int] = {Stat.PILOT: self.pilot, Stat.BODY: self.body, Stat.SENSOR: self.sensor}
        ratings.update(dict.fromkeys(load_stat_table(edition).armor_stats, self.armor))
        bonuses = load_track_rules(edition).build_vehicle_bonuses(is_drone="drone" in self.kind)
        sheet = Sheet(
            self.name, ratings, bonuses=bonuses, character_type=CharacterType.VEHICLE, edition=edition
        )
        return sheet.with_rating(Stat.HANDLING, self.handling).with_rating(Stat.SPEED, self.speed)


class AmmunitionEntry(GearEntry, frozen=True, kw_only=True):
    name: str
    pack_size: int = 10  # The number of rounds that `price` is for.
    ammo: Ammo | None = None  # None if /reload does not count it.
    weapon_class: str = ""  # The only class that fires it. If empty, it is for ordinary firearms.


class EquipmentEntry(GearEntry, frozen=True, kw_only=True):
    """An item that is only bought and listed."""

    name: str
    device_rating: int = 0
    matrix_attributes: tuple[int, ...] = ()  # A cyberdeck's four ratings.


class ToxinEntry(GearEntry, frozen=True, kw_only=True):
    toxin: Toxin

    @property
    def name(self) -> str:
        return self.toxin.name


type ItemEntry = ToxinEntry | WeaponEntry | ArmorEntry | VehicleEntry | AmmunitionEntry | EquipmentEntry


class Catalog(ValueObject, frozen=True):
    """Each field is one TOML file, with entries keyed by an id that never changes."""

    spells: dict[str, SpellEntry]
    weapons: dict[str, WeaponEntry]
    armor: dict[str, ArmorEntry]
    vehicles: dict[str, VehicleEntry]
    ammunition: dict[str, AmmunitionEntry]
    equipment: dict[str, EquipmentEntry]
    toxins: dict[str, ToxinEntry]

    def list_gas_grenades(self) -> list[WeaponEntry]:
        """Return an entry for each toxin that a grenade can hold, priced with one dose."""
        return [
            replace(
                grenade,
                weapon=grenade.load_toxin(replace(grenade.weapon, name=f"{dose.name} Grenade"), dose.toxin),
                price=grenade.price + dose.price,
                availability=dose.availability or grenade.availability,
                aliases=tuple(f"{grenade.name} ({name})" for name in (dose.name, *dose.aliases)),
                note="",
            )
            for grenade in self.weapons.values()
            for dose in self.toxins.values()
            if grenade.toxin_radius and grenade.toxin_vector in dose.toxin.vectors
        ]

    @property
    def drain_bases(self) -> list[DrainBase]:
        """The bases that the spells use. The first is the edition's base for Force."""
        used_bases = {entry.spell.drain_base for entry in self.spells.values()}
        return [base for base in DrainBase if base in used_bases]


@cache
def load_catalog(edition: Edition) -> Catalog:
    return msgspec.convert({name: edition.read_toml(name) for name in Catalog.__struct_fields__}, Catalog)

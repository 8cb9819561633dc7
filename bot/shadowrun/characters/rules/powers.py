"""The catalogue of critter and spirit powers, and the weapons and ratings that they add to a sheet."""

import re
from collections.abc import Iterable
from enum import StrEnum
from functools import cache

import msgspec
from msgspec.structs import replace

from bot.core.value import ValueObject
from bot.shadowrun.characters.rules.effects import Effect
from bot.shadowrun.characters.rules.limits import FULL_ESSENCE, MAX_RATING
from bot.shadowrun.characters.rules.sheet import CharacterType, Power, Sheet
from bot.shadowrun.characters.rules.skills import Stat
from bot.shadowrun.characters.rules.toxins import Toxin
from bot.shadowrun.characters.rules.weapons import DamageCode, Weapon
from bot.shadowrun.dice.rules.editions import Edition

MYSTIC_ARMOR, NATURAL_WEAPON = "Mystic Armor", "Natural Weapon"


class PowerKind(StrEnum):
    OPPOSED = "opposed"
    ATTACK = "attack"
    SUSTAINED = "sustained"
    EXTENDED = "extended"
    HEALING = "healing"
    PASSIVE = "passive"
    NARRATIVE = "narrative"


class PowerDuration(StrEnum):
    INSTANT = "instant"
    NET_HITS = "net_hits"  # In Combat Turns, as are the next two.
    MAGIC = "magic"
    MAGIC_AND_NET_HITS = "magic_and_net_hits"
    SUSTAINED = "sustained"


class PowerEntry(ValueObject, frozen=True, kw_only=True):
    name: str
    kind: PowerKind = PowerKind.NARRATIVE
    aliases: tuple[str, ...] = ()
    # The rule that cards show. It may contain {magic} and {double_magic}.
    summary: str = ""
    note: str = ""  # The part of the rule that the bot does not apply.
    reminder: str = ""  # Shown on the card of a melee hit on an aura. It may also contain {damage_suffix}.
    is_simple_action: bool = False
    pool: str = ""
    opposing_pool: str = ""
    # The effect on each target, as a condition's name and its modifiers by target.
    condition: str = ""
    modifiers_per_hit: dict[str, int] = {}
    duration: PowerDuration = PowerDuration.INSTANT
    paralysis_duration_factor: int = 1  # Multiplies the duration for a paralysed target.
    critical_net_hits: int = 0  # If set, the target glitches, critically from this many net hits.
    escape_pool: str = ""  # The critter's pool against the target's `opposing_pool`.
    has_subject_limit: bool = False  # Whether it has Magic targets at most.
    blocked_by: str = ""  # The name of a sustained power that protects a target.
    threshold: int = 0
    threshold_per_kilometre: int = 0
    object_threshold: int = 0  # Added for an object or a place.
    is_aura: bool = False
    melee_damage_bonus: int = 0  # Of an aura. If 0, it is Magic.
    has_magic_ap: bool = False  # Whether the AP of `weapon` or of an aura is -Magic.
    magic_factor: int = 1  # Multiplies the Magic that is added to a damage value or a toxin's Power.
    healing_bonus_stat: str = ""  # Its rating is added to the boxes healed.
    adds_to_armor: bool = False  # Whether the sheet's armour total includes the power's rating.
    grants_immunity: bool = False  # To Normal Weapons, at twice Magic.
    is_rated_by_essence: bool = False  # For Immunity. Otherwise it is rated by Magic.
    is_spirit_weapon: bool = False  # Whether only a spirit gets `weapon`. A critter lists its own.
    interval: str = ""
    weapon: Weapon | None = None  # Its damage value is added to Magic.
    damage_by_subject: dict[str, DamageCode] = {}  # By name key. Replaces the damage of `weapon`.
    # By name key, or "" for any subject. It replaces the damage of `weapon`. Its Power is added to Magic.
    toxin_by_subject: dict[str, Toxin] = {}
    venom: Toxin | None = None  # The toxin that a natural weapon delivers. A Power of 0 means Magic.

    @property
    def is_usable(self) -> bool:
        return self.kind not in (PowerKind.PASSIVE, PowerKind.NARRATIVE)

    @property
    def is_sustained(self) -> bool:
        return self.duration is PowerDuration.SUSTAINED


@cache
def load_powers(edition: Edition) -> dict[str, PowerEntry]:
    """Return the catalogue of `edition`, by an id that never changes."""
    return msgspec.convert(edition.read_toml("powers"), dict[str, PowerEntry])


@cache
def _index_powers(edition: Edition) -> dict[str, PowerEntry]:
    entries = load_powers(edition).values()
    return {_to_key(name): entry for entry in entries for name in (entry.name, *entry.aliases)}


def find_power_entry(name: str, edition: Edition) -> PowerEntry | None:
    """Return the entry whose name, alias or id is `name`."""
    return _index_powers(edition).get(_to_key(name))


def get_power_entry(power: Power, edition: Edition) -> PowerEntry:
    """Return the rules of `power`, with its typed pools. An unknown power without pools is narrative."""
    entry = find_power_entry(power.name, edition) or PowerEntry(name=power.name)
    if power.opposing_pool:
        return replace(entry, kind=PowerKind.OPPOSED, pool=power.pool, opposing_pool=power.opposing_pool)
    return entry


def find_power(sheet: Sheet, name: str) -> Power | None:
    return next((power for power in sheet.powers if power.name == name), None)


def list_usable_powers(sheet: Sheet) -> list[Power]:
    return [power for power in sheet.powers if get_power_entry(power, sheet.edition).is_usable]


def is_held(sheet: Sheet, effects: Iterable[Effect]) -> bool:
    """Return whether one of `effects` comes from a power that its target can escape."""
    sources = {effect.source for effect in effects if effect.is_sustained}
    entries = load_powers(sheet.edition).values() if sources else ()
    return any(entry.escape_pool and entry.condition in sources for entry in entries)


def get_mystic_armor(sheet: Sheet) -> int:
    """Return the armour against astral attacks."""
    power = find_power(sheet, MYSTIC_ARMOR)
    return power.rating if power and find_power_entry(MYSTIC_ARMOR, sheet.edition) else 0


def compute_immunity_rating(sheet: Sheet) -> int:
    """Return twice Magic or Essence, as the edition has it. A spirit's Essence equals its Magic."""
    entry = get_power_entry(Power(Stat.IMMUNITY), sheet.edition)
    is_spirit = sheet.character_type is CharacterType.SPIRIT or any(
        get_power_entry(power, sheet.edition).grants_immunity for power in sheet.powers
    )
    if entry.is_rated_by_essence and not is_spirit:
        return 2 * max(0, max(FULL_ESSENCE, int(sheet.essence)) - sheet.ratings.get(Stat.ESSENCE_LOST, 0))
    return min(MAX_RATING, 2 * sheet.ratings.get(Stat.MAGIC, 0))


def get_natural_armor(power: Power, sheet: Sheet) -> tuple[int, ...]:
    """Return what `power` adds to each of `sheet.armor_stats`. Its subject may be a pair such as `4/2`."""
    if not get_power_entry(power, sheet.edition).adds_to_armor:
        return ()
    if match := re.fullmatch(r"\+?([0-9]{1,2}) ?/ ?\+?([0-9]{1,2})", power.subject):
        return tuple(map(int, match.groups()))
    return (power.rating,) * len(sheet.armor_stats)


def format_rule_text(text: str, magic: int, damage_suffix: str = "P") -> str:
    """Fill in the placeholders of an entry's `summary`, `note` or `reminder`."""
    double_magic = 2 * magic or "2 × Magic"
    return text.format(magic=magic or "Magic", double_magic=double_magic, damage_suffix=damage_suffix)


def build_power(name: str, edition: Edition, subject: str = "", rating: int = 0) -> Power:
    """Return the power for a catalogue id, a name, or text such as `Immunity (Normal Weapons)`."""
    name, _, bracket = name.partition("(")
    entry = find_power_entry(name, edition)
    return Power(entry.name if entry else name.strip(), subject or bracket.strip(" )"), rating)


def add_powers(sheet: Sheet, powers: Iterable[Power | str]) -> Sheet:
    """Return `sheet` with `powers`, their weapons and their ratings. A string is passed to `build_power`.

    Set Magic and the metatype first. A weapon that the sheet already has keeps its figures. The Armor
    power adds no rating: the caller includes it in the armour total.
    """
    for item in powers:
        power = build_power(item, sheet.edition) if isinstance(item, str) else item
        other_powers = (other for other in sheet.powers if _get_identity(other) != _get_identity(power))
        sheet = replace(sheet, powers=(*other_powers, power))
        sheet = replace(sheet, ratings=sheet.ratings | _get_ratings(power, sheet))
        weapon = build_power_weapon(power, sheet)
        if weapon and all(other.name != weapon.name for other in sheet.weapons):
            sheet = replace(sheet, weapons=(*sheet.weapons, weapon))
    return sheet


def remove_power(sheet: Sheet, power: Power) -> Sheet:
    """Return `sheet` without `power`, its weapon, its ratings and its share of the armour total."""
    for name in _get_ratings(power, sheet):
        sheet = sheet.without_rating(name)
    for stat, rating in zip(sheet.armor_stats, get_natural_armor(power, sheet), strict=False):
        if stat in sheet.ratings:
            sheet = sheet.with_rating(stat, max(0, sheet.ratings[stat] - rating))
    return replace(
        sheet,
        powers=tuple(other for other in sheet.powers if other != power),
        weapons=tuple(weapon for weapon in sheet.weapons if weapon.name != power.name),
    )


def rescale_powers(previous: Sheet, sheet: Sheet) -> Sheet:
    """Return `sheet` with the figures that `previous` derived from its Magic updated, unless edited."""
    for power in sheet.powers:
        previous_weapon, weapon = build_power_weapon(power, previous), build_power_weapon(power, sheet)
        if weapon:
            weapons = tuple(weapon if other == previous_weapon else other for other in sheet.weapons)
            sheet = replace(sheet, weapons=weapons)
        if _get_ratings(power, previous).items() <= sheet.ratings.items():
            sheet = replace(sheet, ratings=sheet.ratings | _get_ratings(power, sheet))
    return sheet


def build_power_weapon(power: Power, sheet: Sheet) -> Weapon | None:
    """Return None if `power` is not an attack, or `sheet` has no Magic."""
    entry = get_power_entry(power, sheet.edition)
    magic = sheet.ratings.get(Stat.MAGIC)
    if not (entry.weapon and entry.weapon.damage and magic):
        return None
    if entry.is_spirit_weapon and sheet.character_type is not CharacterType.SPIRIT:
        return None
    subject_key, bonus = get_subject_key(power, sheet), entry.magic_factor * magic
    if toxin := entry.toxin_by_subject.get(subject_key) or entry.toxin_by_subject.get(""):
        toxin = replace(toxin, power=min(MAX_RATING, toxin.power + bonus))
        return replace(entry.weapon, damage=DamageCode(0), toxin=toxin)
    damage = entry.damage_by_subject.get(subject_key, entry.weapon.damage)
    damage = replace(damage, value=min(MAX_RATING, damage.value + bonus))
    return replace(entry.weapon, damage=damage, ap=-magic if entry.has_magic_ap else entry.weapon.ap)


def get_subject_key(power: Power, sheet: Sheet) -> str:
    """Return the name key of the subject of `power`, which defaults to a spirit's type."""
    return _to_key(power.subject or sheet.metatype.removesuffix(" spirit"))


def _get_identity(power: Power) -> tuple[str, str]:
    """A sheet has each power once, except that it has one Immunity for each subject."""
    return _to_key(power.name), _to_key(power.subject) if power.name == Stat.IMMUNITY else ""


def _get_ratings(power: Power, sheet: Sheet) -> dict[str, int]:
    entry = get_power_entry(power, sheet.edition)
    if entry.kind is not PowerKind.PASSIVE:
        return {}
    if entry.grants_immunity or (power.name == Stat.IMMUNITY and "normalweapon" in _to_key(power.subject)):
        rating = compute_immunity_rating(sheet)
        return {Stat.IMMUNITY: rating} if rating else {}
    return {Stat.HARDENED: power.rating} if power.name == "Hardened Armor" and power.rating else {}


def _to_key(name: str) -> str:
    """Return the letters and digits of `name` in lower case."""
    return "".join(filter(str.isalnum, name.casefold()))

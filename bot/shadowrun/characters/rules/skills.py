"""The stats, and each edition's active skills."""

from enum import StrEnum
from functools import cache
from typing import NamedTuple

import msgspec

from bot.core.value import ValueObject
from bot.shadowrun.dice.rules.editions import Edition
from bot.shadowrun.dice.rules.limits import LimitType


class Stat(StrEnum):
    """The keys of `Sheet.ratings` and `Sheet.vehicle_ratings`."""

    BODY = "Body"
    AGILITY = "Agility"
    REACTION = "Reaction"
    STRENGTH = "Strength"
    CHARISMA = "Charisma"
    INTUITION = "Intuition"
    LOGIC = "Logic"
    WILLPOWER = "Willpower"
    EDGE = "Edge"
    MAGIC = "Magic"
    RESONANCE = "Resonance"
    INITIATIVE = "Initiative"
    PASSES = "Passes"
    BALLISTIC = "Ballistic"
    IMPACT = "Impact"
    HARDENED = "Hardened"
    NONCONDUCTIVITY = "Nonconductivity"
    FIRE_RESISTANCE = "Fire Resistance"
    REACH = "Reach"
    IMMUNITY = "Immunity"  # Hardened armour against non-magical attacks.
    CASTING_MAGIC = "Casting Magic"  # The part of a mystic adept's Magic that applies to skills.
    ESSENCE_LOST = "Essence Lost"  # In whole points.
    MAGIC_LOST = "Magic Lost"  # Lost Essence rounded up, which lowers the maximum of Magic and Resonance.
    MEDKIT = "Medkit"
    RESPONSE = "Response"
    SIGNAL = "Signal"
    SYSTEM = "System"
    FIREWALL = "Firewall"
    PILOT = "Pilot"
    SENSOR = "Sensor"
    CONTROL_RIG = "Control Rig"
    STREET_CRED = "Street Cred"
    NOTORIETY = "Notoriety"
    PUBLIC_AWARENESS = "Public Awareness"
    INITIATE_GRADE = "Initiate Grade"
    SUBMERSION_GRADE = "Submersion Grade"
    ARMOR = "Armor"
    INITIATIVE_DICE = "Initiative Dice"  # All the dice, including the first.
    PROFESSIONAL_RATING = "Professional Rating"
    ATTACK = "Attack"
    SLEAZE = "Sleaze"
    DATA_PROCESSING = "Data Processing"
    DEVICE_RATING = "Device Rating"
    ARMOR_ACCESSORIES = "Armor Accessories"  # The sum of the worn "+" pieces, before the Strength cap.
    HANDLING = "Handling"
    SPEED = "Speed"


_ABBREVIATIONS = ("BOD", "AGI", "REA", "STR", "CHA", "INT", "LOG", "WIL", "EDG", "MAG", "RES")
ATTRIBUTES: dict[str, str] = dict(zip(_ABBREVIATIONS, Stat, strict=False))
ATTRIBUTE_ALIASES = {**ATTRIBUTES, "AGL": Stat.AGILITY, "WILL": Stat.WILLPOWER}
VEHICLE_STATS = (Stat.HANDLING, Stat.SPEED)  # The keys of `Sheet.vehicle_ratings`.
# Stored only; no pool uses them.
REPUTATION_STATS = (Stat.STREET_CRED, Stat.NOTORIETY, Stat.PUBLIC_AWARENESS)
TRADITION_PLACEHOLDER = "tradition"  # Resolves to `Sheet.drain_attribute`.
DRAIN, FADING = "Drain", "Fading"
ATTRIBUTE_TESTS: dict[str, tuple[str, ...]] = {
    DRAIN: (Stat.WILLPOWER, TRADITION_PLACEHOLDER),
    FADING: (Stat.WILLPOWER, Stat.RESONANCE),
    "Composure": (Stat.WILLPOWER, Stat.CHARISMA),
    "Judge Intentions": (Stat.INTUITION, Stat.CHARISMA),
    "Memory": (Stat.LOGIC, Stat.WILLPOWER),
    "Lifting": (Stat.STRENGTH, Stat.BODY),
}
KNOWLEDGE_CATEGORIES = {
    **dict.fromkeys(("academic", "professional"), Stat.LOGIC),
    **dict.fromkeys(("street", "interest", "language"), Stat.INTUITION),
}
DODGE, GYMNASTICS, UNARMED = "Dodge", "Gymnastics", "Unarmed Combat"
SPELLCASTING, COUNTERSPELLING, ASTRAL_COMBAT = "Spellcasting", "Counterspelling", "Astral Combat"


class StatTable(ValueObject, frozen=True):
    armor_stats: tuple[Stat, ...]
    excluded_stats: frozenset[Stat]  # The stats that only another edition has.
    device_stats: tuple[Stat, ...]
    has_program_ratings: bool
    modifier_targets: dict[str, tuple[str, ...]]  # By the name that an effect's modifier may use.
    modifier_hint: str  # The syntax of an effect's modifiers.
    foreign_name_error: str  # A template with the fields `name` and `replacement`.
    replacements: dict[str, str]  # What to use for each of another edition's skills and stats.
    substitute_stats: dict[str, Stat]  # The stat that stands in for each missing device rating.
    persona_attributes: dict[str, Stat] = {}  # The attribute that equals each rating of a living persona.


class SkillEntry(ValueObject, frozen=True):
    attribute: str
    group: str = ""
    allows_defaulting: bool = True
    is_critter_skill: bool = False  # Its group alone does not list it among a sheet's trained skills.
    limit: LimitType | None = None  # The usual limit of a test with this skill.


class SkillTable(NamedTuple):
    skills: dict[str, SkillEntry]
    groups: dict[str, tuple[str, ...]]  # The skills of each group.

    def get_group(self, skill_name: str) -> str:
        """Return the group of `skill_name`, or an empty string."""
        entry = self.skills.get(skill_name)
        return entry.group if entry else ""


@cache
def load_stat_table(edition: Edition) -> StatTable:
    return msgspec.convert(edition.read_toml("stats"), StatTable)


@cache
def load_skill_table(edition: Edition) -> SkillTable:
    skills = msgspec.convert(edition.read_toml("skills"), dict[str, SkillEntry])
    groups: dict[str, tuple[str, ...]] = {}
    for name, entry in skills.items():
        if entry.group:
            groups[entry.group] = (*groups.get(entry.group, ()), name)
    return SkillTable(skills, groups)

"""A character sheet. It may be partial: getting a missing rating raises `MissingStatError`."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, field
from msgspec.structs import replace

from bot.core.value import ValueObject
from bot.shadowrun.characters.rules.effects import Effect
from bot.shadowrun.characters.rules.limits import (
    ENTRY_COUNT_CONSTRAINT,
    MAX_ESSENCE,
    Modifier,
    Name,
    Rating,
    VehicleRating,
)
from bot.shadowrun.characters.rules.magic import TRADITIONS, Focus, Spell
from bot.shadowrun.characters.rules.programs import AUTOSOFTS, LIVING_PERSONA, MATRIX_SKILLS
from bot.shadowrun.characters.rules.skills import (
    TRADITION_PLACEHOLDER,
    VEHICLE_STATS,
    SkillTable,
    Stat,
    StatTable,
    load_skill_table,
    load_stat_table,
)
from bot.shadowrun.characters.rules.weapons import Weapon
from bot.shadowrun.dice.rules.editions import DEFAULT_EDITION, Edition

IC_METATYPE = "IC"
BLACK_IC_METATYPE = "Black IC"
HOST_METATYPE = "Host"

_REACH_BY_METATYPE = {"Troll": 1}
_LIVING_STATS = (Stat.BODY, Stat.REACTION, Stat.INTUITION, Stat.LOGIC, Stat.WILLPOWER)


class MissingStatError(Exception):
    """The sheet lacks the stat that the argument names."""


class CharacterType(StrEnum):
    LIVING = "living"
    SOFTWARE = "software"  # A node, a host, a device, IC or an agent.
    SPIRIT = "spirit"
    SPRITE = "sprite"
    VEHICLE = "vehicle"


class Skill(ValueObject, frozen=True):
    attribute: Name
    rating: Rating = 0
    specialisation: Name = ""
    bonus: Modifier = 0  # From ware, gear and powers.
    allows_defaulting: bool = field(name="defaults", default=True)
    is_knowledge: bool = field(name="knowledge", default=False)
    is_native: bool = field(name="native", default=False)


class Quality(ValueObject, frozen=True):
    name: Name
    negative: bool = False
    cost: Annotated[int, Meta(ge=0, le=400)] = 0
    modifier: Modifier = 0
    skills: Annotated[tuple[Name, ...], ENTRY_COUNT_CONSTRAINT] = ()


class Power(ValueObject, frozen=True):
    """A critter or spirit power. The edition's catalogue has its rules, under `name`."""

    name: Name
    subject: Name = ""  # The text in brackets, such as an element or what an Immunity is against.
    rating: Rating = 0
    # Typed pool expressions, which override the catalogue's.
    pool: Name = ""
    opposing_pool: Name = ""

    @property
    def label(self) -> str:
        name = f"{self.name} {self.rating}" if self.rating else self.name
        return f"{name} ({self.subject})" if self.subject else name


class Bonuses(ValueObject, frozen=True):
    """Modifiers from ware and powers to damage tracks, damage resistance and wound modifiers."""

    physical: Modifier = 0
    stun: Modifier = 0
    overflow: Modifier = 0
    resistance: Modifier = 0
    boxes_ignored: Modifier = 0
    wound_step: Modifier = 0


class Sheet(ValueObject, frozen=True):
    metatype: Name = ""
    # By `Stat`. Attributes include augmentation.
    ratings: Annotated[dict[Name, Rating], ENTRY_COUNT_CONSTRAINT] = {}
    # Attributes before augmentation, where they differ from `ratings`.
    natural_ratings: Annotated[dict[Name, Rating], ENTRY_COUNT_CONSTRAINT] = field(name="natural", default={})
    skills: Annotated[dict[Name, Skill], ENTRY_COUNT_CONSTRAINT] = {}
    skill_groups: Annotated[dict[Name, Rating], ENTRY_COUNT_CONSTRAINT] = field(name="groups", default={})
    qualities: Annotated[tuple[Quality, ...], ENTRY_COUNT_CONSTRAINT] = ()
    weapons: Annotated[tuple[Weapon, ...], ENTRY_COUNT_CONSTRAINT] = ()
    bonuses: Bonuses = Bonuses()
    # Permanent effects from ware and powers.
    effects: Annotated[tuple[Effect, ...], ENTRY_COUNT_CONSTRAINT] = ()
    # By category: Money, Spells or Contacts.
    spending: Annotated[dict[Name, Annotated[int, Meta(ge=0, le=10**9)]], ENTRY_COUNT_CONSTRAINT] = {}
    # Grunts with the same `squad_id` share this sheet and their Edge. Each has a single damage track.
    squad_id: int = field(name="squad", default=0)
    character_type: CharacterType = field(name="nature", default=CharacterType.LIVING)
    tradition: Name = ""
    spells: Annotated[tuple[Spell, ...], ENTRY_COUNT_CONSTRAINT] = ()
    foci: Annotated[tuple[Focus, ...], ENTRY_COUNT_CONSTRAINT] = ()
    # Includes complex forms and autosofts.
    programs: Annotated[dict[Name, Rating], ENTRY_COUNT_CONSTRAINT] = {}
    # Each vehicle's sheet when it was last stowed.
    vehicles: Annotated[dict[Name, Sheet], ENTRY_COUNT_CONSTRAINT] = {}
    edition: Edition = DEFAULT_EDITION
    powers: Annotated[tuple[Power, ...], ENTRY_COUNT_CONSTRAINT] = ()
    # By `VEHICLE_STATS`, whose values can be outside the range of a `Rating`.
    vehicle_ratings: Annotated[dict[Name, VehicleRating], ENTRY_COUNT_CONSTRAINT] = {}
    # By name, in an edition whose complex forms have no rating. A rated one is in `programs`.
    complex_forms: Annotated[tuple[Name, ...], ENTRY_COUNT_CONSTRAINT] = ()
    essence: Annotated[float, Meta(ge=0, le=MAX_ESSENCE)] = 0  # 0 if it is 6 or unknown.

    @property
    def skill_table(self) -> SkillTable:
        return load_skill_table(self.edition)

    @property
    def stat_table(self) -> StatTable:
        return load_stat_table(self.edition)

    @property
    def armor_stats(self) -> tuple[Stat, ...]:
        return self.stat_table.armor_stats

    def get_rating(self, name: str) -> int:
        rating = self.find_rating(name)
        if rating is None:
            raise MissingStatError(name)
        return rating

    def has_rating(self, name: str) -> bool:
        return self.find_rating(name) is not None

    def find_rating(self, name: str) -> int | None:
        """Return the rating of the stat or program `name`, or None.

        A missing device rating takes the value of its substitute in the edition's `StatTable`.
        """
        if name in VEHICLE_STATS:
            return self.vehicle_ratings.get(name)
        if name in LIVING_PERSONA and self.is_technomancer and self.stat_table.has_program_ratings:
            attribute_rating = self.ratings.get(LIVING_PERSONA[name])
            if attribute_rating is None:
                return None
            resonance = self.ratings[Stat.RESONANCE]
            maximum = (resonance + 1) // 2 if name == Stat.SIGNAL else resonance
            return min(attribute_rating, maximum)
        stat_table = self.stat_table
        if name in stat_table.persona_attributes and self.is_technomancer:
            return self.ratings.get(stat_table.persona_attributes[name])
        if name in self.ratings:
            return self.ratings[name]
        if name in stat_table.substitute_stats:
            return self.find_rating(stat_table.substitute_stats[name])
        if name in AUTOSOFTS and name not in self.programs:
            # Fall back to the best variant, such as `Targeting Pistols` for `Targeting`.
            variant_ratings = (
                rating for program, rating in self.programs.items() if program.startswith(f"{name} ")
            )
            return max(variant_ratings, default=None)
        return self.programs.get(name)

    @property
    def is_technomancer(self) -> bool:
        return self.character_type is CharacterType.LIVING and bool(self.ratings.get(Stat.RESONANCE))

    @property
    def is_vehicle(self) -> bool:
        return self.character_type is CharacterType.VEHICLE

    @property
    def is_software(self) -> bool:
        """Whether the character exists only in the Matrix: a node, IC or a sprite."""
        return self.character_type in (CharacterType.SOFTWARE, CharacterType.SPRITE)

    @property
    def is_host(self) -> bool:
        return self.metatype == HOST_METATYPE

    @property
    def is_ic(self) -> bool:
        """Whether the metatype is `IC`, or a type of IC such as `Killer IC`."""
        return self.metatype.rpartition(" ")[2] == IC_METATYPE

    def with_inferred_type(self) -> Sheet:
        """Classify an edited sheet: IC is software, as is a sheet with device stats but no living stats.

        Users never enter the living or software type. The other types are explicit, and are kept.
        """
        if self.character_type not in (CharacterType.LIVING, CharacterType.SOFTWARE):
            return self
        if self.is_ic or self.is_host:
            return replace(self, character_type=CharacterType.SOFTWARE)
        names = self.ratings.keys()
        has_living_stats = self.skills or self.skill_groups or not names.isdisjoint(_LIVING_STATS)
        is_living = has_living_stats or names.isdisjoint((Stat.PILOT, *self.stat_table.device_stats))
        return replace(self, character_type=CharacterType.LIVING if is_living else CharacterType.SOFTWARE)

    def with_rating(self, name: str, value: int) -> Sheet:
        """Return a copy with the rating `name` set to `value`, without augmentation."""
        if name in VEHICLE_STATS:
            return replace(self, vehicle_ratings={**self.vehicle_ratings, name: value})
        natural_ratings = {stat: rating for stat, rating in self.natural_ratings.items() if stat != name}
        return replace(self, ratings={**self.ratings, name: value}, natural_ratings=natural_ratings)

    def without_rating(self, name: str) -> Sheet:
        sheet = self.with_rating(name, 0)
        return replace(sheet, ratings={stat: rating for stat, rating in self.ratings.items() if stat != name})

    def with_effect(self, effect: Effect) -> Sheet:
        """Return a copy where `effect` replaces any with its source. With no modifiers, it is not added."""
        effects = tuple(other for other in self.effects if other.source != effect.source)
        return replace(self, effects=(*effects, effect) if effect.modifiers else effects)

    @property
    def initiative(self) -> int:
        """The explicit Initiative rating if there is one, or else Reaction + Intuition."""
        if Stat.INITIATIVE in self.ratings:
            return self.ratings[Stat.INITIATIVE]
        return self.get_rating(Stat.REACTION) + self.get_rating(Stat.INTUITION)

    @property
    def drain_attribute(self) -> str:
        """The attribute that the tradition adds to Willpower to resist drain.

        Ruling: no tradition is required if Logic equals Charisma, as both core traditions then give the same
        pool.
        """
        if self.tradition in TRADITIONS:
            return TRADITIONS[self.tradition]
        if self.ratings.get(Stat.LOGIC) == self.ratings.get(Stat.CHARISMA, -1):
            return Stat.LOGIC
        raise MissingStatError(TRADITION_PLACEHOLDER)

    @property
    def has_only_edge_and_initiative(self) -> bool:
        """Whether the sheet has only the ratings that /edge set and /init join set."""
        return self == Sheet(ratings=self.ratings, edition=self.edition) and self.ratings.keys() <= {
            Stat.INITIATIVE_DICE,
            Stat.EDGE,
            Stat.INITIATIVE,
            Stat.PASSES,
        }

    @property
    def reach(self) -> int:
        return self.ratings.get(Stat.REACH, _REACH_BY_METATYPE.get(self.metatype, 0))

    @property
    def passes(self) -> int:
        return self.ratings.get(Stat.PASSES, 1)

    def get_skill(self, name: str) -> Skill:
        """Return the skill `name` from the sheet or the rulebook, at its group's rating if higher."""
        skill = self.skills.get(name) or get_rulebook_skill(name, self.edition)
        if name in MATRIX_SKILLS and self.is_software and name not in self.skills:
            rating = self.ratings.get(Stat.SYSTEM, self.ratings.get(Stat.DEVICE_RATING, 0))
            return replace(skill, rating=self.ratings.get(Stat.PILOT, rating))
        group_rating = self.skill_groups.get(self.skill_table.get_group(name), 0)
        return replace(skill, rating=group_rating) if group_rating > skill.rating else skill

    @property
    def trained_skills(self) -> list[str]:
        """The sorted names of the skills that have a rating, individually or from a group."""
        individual_skills = {name for name, skill in self.skills.items() if skill.rating}
        group_skills = {
            name
            for name, entry in self.skill_table.skills.items()
            if self.skill_groups.get(entry.group) and not entry.is_critter_skill
        }
        return sorted(individual_skills | group_skills)


def get_rulebook_skill(name: str, edition: Edition) -> Skill:
    entry = load_skill_table(edition).skills.get(name)
    if entry is None:
        raise MissingStatError(name)
    return Skill(entry.attribute, allows_defaulting=entry.allows_defaulting)

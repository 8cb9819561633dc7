"""The things that karma buys, and their prices."""

from enum import StrEnum
from typing import NamedTuple

from bot.shadowrun.characters.rules.sheet import Sheet
from bot.shadowrun.characters.rules.skills import Stat

WEAPON_FOCUS = "Weapon focus"  # A sheet stores it as a weapon, not as a `Focus`.


class ImprovementKind(StrEnum):
    ATTRIBUTE = "attribute"
    SKILL = "skill"
    GROUP = "group"
    COMPLEX_FORM = "form"
    UNRATED_COMPLEX_FORM = "complex form"
    FOCUS = "focus"
    GRADE = "grade"
    SPECIALISATION = "specialisation"
    SPELL = "spell"
    POSITIVE_QUALITY = "quality"
    NEGATIVE_QUALITY = "buy off"


class Improvement(NamedTuple):
    kind: ImprovementKind
    name: str
    rating: int | None = None  # The target rating. None means the current rating plus 1.
    specialisation: str = ""
    quality_cost: int | None = None  # The listed cost, in the edition's `cost_unit`.
    linked_attribute: str = ""  # For a skill that is neither on the sheet nor in the rulebook.
    is_knowledge: bool = False  # For the same.


class Advancement(NamedTuple):
    """An improvement as priced for one sheet."""

    description: str
    cost: int
    sheet: Sheet  # The result.
    notes: tuple[str, ...] = ()
    rating: int | None = None  # The new rating, if the improvement has one.


ATTRIBUTE_BY_GRADE: dict[str, str] = {Stat.INITIATE_GRADE: Stat.MAGIC, Stat.SUBMERSION_GRADE: Stat.RESONANCE}
GRADE_BY_ATTRIBUTE = {attribute: grade for grade, attribute in ATTRIBUTE_BY_GRADE.items()}

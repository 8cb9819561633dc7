"""Checks, opposed checks and combat damage."""

from enum import StrEnum
from itertools import product
from typing import NamedTuple

from bot.core.dice import Faces
from bot.core.value import ValueObject

CHECK_DICE_COUNT = 3
ROUND_SECONDS = 6
TAKE_18_TIME_MULTIPLIER = 100
THRESHOLD_MARGIN = 5
MAX_DEGREES = 5
DIFFICULTIES = {
    "Very easy": 0,
    "Easy": 5,
    "Average": 10,
    "Tough": 15,
    "Challenging": 20,
    "Formidable": 25,
    "Heroic": 30,
    "Superheroic": 35,
    "Nearly impossible": 40,
}


class Take(StrEnum):
    TEN = "10"
    EIGHTEEN = "18"
    AUTO = "auto"

    @property
    def roll_value(self) -> int:
        """The value used instead of the dice. Ruling: an automatic success counts as a roll of 0."""
        return 0 if self is Take.AUTO else int(self)


class Difficulty(ValueObject, frozen=True):
    base: int
    adjustment: int = 0  # Negative for an easier task, positive for a harder one.

    @property
    def dc(self) -> int:
        return self.base + self.adjustment


class Evaluation(NamedTuple):
    total: int | None  # None for an automatic failure, which has no roll.
    is_success: bool
    is_critical: bool = False
    degrees: int = 0
    is_negative_threshold: bool = False


def is_automatic_failure(modifier: int, dc: int) -> bool:
    return dc > modifier + 20


def is_automatic_success(modifier: int, dc: int) -> bool:
    return modifier >= dc


def evaluate_check(roll: Faces | Take, modifier: int, dc: int) -> Evaluation:
    """Evaluate three dice or a `Take` against `dc`. A `Take` is never a critical."""
    if is_automatic_failure(modifier, dc):
        return Evaluation(None, is_success=False)
    total = modifier + (roll.roll_value if isinstance(roll, Take) else sum(roll))
    # Ruling: a critical decides the check, whatever the total.
    is_critical_success = roll == (6, 6, 6)
    is_critical_failure = roll == (1, 1, 1) and not is_automatic_success(modifier, dc)
    is_success = is_critical_success or (total >= dc and not is_critical_failure)
    return Evaluation(
        total,
        is_success,
        is_critical=is_critical_success or is_critical_failure,
        degrees=max(0, min(MAX_DEGREES, total - dc - THRESHOLD_MARGIN)),
        is_negative_threshold=dc - total > THRESHOLD_MARGIN,
    )


def evaluate_all_rolls(modifier: int, dc: int) -> list[Evaluation]:
    """Return the evaluation of each of the 216 equally likely rolls."""
    return [evaluate_check(faces, modifier, dc) for faces in product(range(1, 7), repeat=CHECK_DICE_COUNT)]


class DamageAmount(NamedTuple):
    points: int
    is_wound_damage: bool  # If False, the damage applies to vitality first.


def calculate_damage(evaluation: Evaluation, damage: int) -> DamageAmount | None:
    """Return `damage` plus the degrees of success, or None if the attack missed."""
    if not evaluation.is_success:
        return None
    return DamageAmount(max(0, damage + evaluation.degrees), evaluation.is_critical)


def calculate_opposed_rank(faces: Faces, modifier: int) -> tuple[int, int]:
    """Return the (total, modifier) pair that an opposed check compares. Equal pairs require a reroll."""
    return sum(faces) + modifier, modifier

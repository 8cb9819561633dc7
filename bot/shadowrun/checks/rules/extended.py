"""Rules of extended tests: hits accumulate, with one roll per interval."""

from enum import Enum, auto
from typing import NamedTuple

from bot.shadowrun.dice.rules.evaluation import Evaluation
from bot.shadowrun.dice.rules.rulesets import RuleSet


class Setback(Enum):
    NONE = auto()
    LOSE_HITS = auto()  # The task loses 1d6 hits.
    RUIN = auto()


class TaskStatus(Enum):
    OPEN = auto()
    DONE = auto()
    RUINED = auto()
    OUT_OF_ROLLS = auto()


class TaskProgress(NamedTuple):
    hits: int
    status: TaskStatus


def determine_setback(evaluation: Evaluation, rule_set: RuleSet) -> Setback:
    """Return the effect that a glitch in `evaluation` has on the task."""
    if not (evaluation.glitch and rule_set.glitches_reduce_task_hits):
        return Setback.NONE
    return Setback.RUIN if evaluation.critical_glitch else Setback.LOSE_HITS


def compute_pool_reduction(roll_count: int, rule_set: RuleSet) -> int:
    """Return the number of dice that the pool has lost after `roll_count` rolls."""
    return roll_count if rule_set.extended_pool_shrinks else 0


def is_last_roll(roll_count: int, pool_size: int, max_rolls: int | None, rule_set: RuleSet) -> bool:
    """Return whether `roll_count` rolls exhaust `max_rolls` or `pool_size`, the size before reduction."""
    is_pool_exhausted = rule_set.extended_pool_shrinks and pool_size <= roll_count
    return is_pool_exhausted or (max_rolls is not None and roll_count >= max_rolls)


def evaluate_progress(hits: int, setback: Setback, threshold: int, is_last: bool) -> TaskProgress:
    """Return the task's total and status. Ruling: `hits` includes the latest roll and its glitch loss."""
    if setback is Setback.RUIN or (setback is Setback.LOSE_HITS and hits <= 0):
        return TaskProgress(max(0, hits), TaskStatus.RUINED)
    if hits >= threshold:
        return TaskProgress(hits, TaskStatus.DONE)
    return TaskProgress(hits, TaskStatus.OUT_OF_ROLLS if is_last else TaskStatus.OPEN)


def compute_elapsed_seconds(roll_count: float, interval_seconds: float, rushed: bool) -> float:
    return roll_count * (interval_seconds / 2 if rushed else interval_seconds)

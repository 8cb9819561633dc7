"""Evaluates success tests, opposed tests and teamwork from their hits."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from bot.shadowrun.dice.rules.dice_rules import Glitch
from bot.shadowrun.dice.rules.rulesets import RuleSet

MAX_GROUP_DICE = 5


class Evaluation(NamedTuple):
    """A test's outcome. With no threshold, or on a tie, `success` and `failure` may both be false."""

    hits: int
    net_hits: int
    success: bool
    failure: bool
    critical_success: bool
    glitch: bool
    critical_glitch: bool


@lru_cache(maxsize=4096)
def evaluate_test(hits: int, glitch: Glitch | bool, threshold: int | None, rules: RuleSet) -> Evaluation:
    """Evaluate a success test. If `threshold` is None, it fails only with 0 hits."""
    if threshold is None:
        return _build_evaluation(hits, 0, False, hits == 0, glitch, rules)
    return _build_evaluation(hits, hits - threshold, hits >= threshold, hits < threshold, glitch, rules)


def evaluate_opposed_test(
    hits: int, glitch: Glitch | bool, opposing_hits: int, rules: RuleSet, *, loses_ties: bool = False
) -> Evaluation:
    """Evaluate one side of an opposed test. A tie is a stalemate unless `loses_ties` (an attacker)."""
    has_lost = hits <= opposing_hits if loses_ties else hits < opposing_hits
    return _build_evaluation(
        hits, hits - opposing_hits, hits > opposing_hits, has_lost or hits == 0, glitch, rules
    )


def _build_evaluation(
    hits: int, margin: int, success: bool, failure: bool, glitch: Glitch | bool, rules: RuleSet
) -> Evaluation:
    critical_success = rules.critical_net_hits is not None and margin >= rules.critical_net_hits
    if glitch == Glitch.ROLLED:
        critical_glitch = failure if rules.any_failed_glitch_is_critical else hits == 0
    else:
        critical_glitch = glitch == Glitch.CRITICAL
    return Evaluation(hits, max(0, margin), success, failure, critical_success, bool(glitch), critical_glitch)


def compute_group_bonus_dice(member_count: int) -> int:
    """Return the dice that an NPC group adds to its best member's pool."""
    return min(member_count - 1, MAX_GROUP_DICE)


def compute_teamwork_dice(helpers: Sequence[Evaluation], skill_rating: int | None, rules: RuleSet) -> int:
    """Return the leader's bonus: one die per helper hit, capped at `skill_rating` if `rules` says so."""
    bonus_dice = sum(helper.hits for helper in helpers)
    return (
        min(bonus_dice, skill_rating)
        if rules.skill_caps_teamwork and skill_rating is not None
        else bonus_dice
    )


def compute_teamwork_limit_bonus(helpers: Sequence[Evaluation]) -> int:
    """Return 1 per helper with a hit and no glitch, or 0 if any helper has a critical glitch."""
    if any(helper.critical_glitch for helper in helpers):
        return 0
    return sum(helper.hits > 0 and not helper.glitch for helper in helpers)


def compute_teamwork_threshold(
    threshold: int | None, helpers: Sequence[Evaluation], rules: RuleSet
) -> int | None:
    """Return `threshold` plus 1 per helper's critical glitch, if `rules` says so. None and 0 stay."""
    if not (threshold and rules.helper_glitches_raise_threshold):
        return threshold
    return threshold + sum(helper.critical_glitch for helper in helpers)

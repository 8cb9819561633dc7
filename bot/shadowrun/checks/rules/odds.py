"""The odds of a success test, an opposed test and an extended test."""

from collections import defaultdict
from functools import cache
from typing import NamedTuple

from bot.core.probability import Probability
from bot.shadowrun.characters.rules.pools import Pool
from bot.shadowrun.checks.rules import extended
from bot.shadowrun.checks.rules.extended import Setback, TaskStatus
from bot.shadowrun.dice.rules.dice_rules import EdgeUse
from bot.shadowrun.dice.rules.editions import Edition
from bot.shadowrun.dice.rules.evaluation import evaluate_opposed_test, evaluate_test
from bot.shadowrun.dice.rules.odds import HitDistribution, compute_hit_distribution
from bot.shadowrun.dice.rules.rulesets import RuleSet

NEGLIGIBLE_PROBABILITY = 1e-10  # Extended odds stop iterating once the test is this unlikely to be open.


class TestOdds(NamedTuple):
    """Success includes critical success, and glitch includes critical glitch."""

    success: Probability
    critical_success: Probability
    glitch: Probability
    critical_glitch: Probability
    expected_hits: float


class OpposedOdds(NamedTuple):
    win: Probability
    tie: Probability
    lose: Probability
    margin_distribution: dict[int, float]


class ExtendedOdds(NamedTuple):
    cumulative_success: list[Probability]  # Index 0 is success by roll 1.
    failure: Probability
    expected_rolls: float | None  # Conditional on success; None if success is negligible.


def compute_pool_distribution(
    pool: Pool,
    edition: Edition,
    edge_use: EdgeUse | None = None,
    edge_rating: int = 0,
    max_exact_hits: int = 0,
) -> HitDistribution:
    """Return the distribution of the hits that count for `pool`, under its limit."""
    return compute_hit_distribution(
        pool.size, edge_use, edge_rating, max_exact_hits=max_exact_hits, limit=pool.max_hits, edition=edition
    )


def compute_success_odds(distribution: HitDistribution, threshold: int | None, rule_set: RuleSet) -> TestOdds:
    """Return the odds of a success test. If `threshold` is None, any hit is a success."""
    cases = [
        (evaluate_test(hits, glitch, threshold, rule_set), weight)
        for hits, glitch, weight in distribution.iter_outcomes()
    ]
    return TestOdds(
        Probability.from_cases((not evaluation.failure, weight) for evaluation, weight in cases),
        Probability.from_cases((evaluation.critical_success, weight) for evaluation, weight in cases),
        Probability.from_cases((evaluation.glitch, weight) for evaluation, weight in cases),
        Probability.from_cases((evaluation.critical_glitch, weight) for evaluation, weight in cases),
        distribution.mean,
    )


def compute_opposed_odds(
    distribution: HitDistribution, opposing_distribution: HitDistribution, rule_set: RuleSet
) -> OpposedOdds:
    margins: dict[int, float] = defaultdict(float)
    opposing_weights = opposing_distribution.hit_weights
    for hits, weight in enumerate(distribution.hit_weights):
        for opposing_hits, opposing_weight in enumerate(opposing_weights):
            margins[hits - opposing_hits] += weight * opposing_weight

    def is_win(margin: int) -> bool:
        return evaluate_opposed_test(max(0, margin), False, max(0, -margin), rule_set).success

    return OpposedOdds(
        win=Probability.from_cases((is_win(margin), weight) for margin, weight in margins.items()),
        tie=Probability.from_cases(
            (not is_win(margin) and not is_win(-margin), weight) for margin, weight in margins.items()
        ),
        lose=Probability.from_cases((is_win(-margin), weight) for margin, weight in margins.items()),
        margin_distribution=dict(sorted(margins.items())),
    )


def compute_extended_odds(
    pool_size: int,
    threshold: int,
    max_rolls: int | None,
    rushed: bool,
    rule_set: RuleSet,
    limit: int | None = None,
) -> ExtendedOdds:
    """Propagate the distribution of total hits from roll to roll. `pool_size` must be at least 1."""
    evaluate_progress = cache(extended.evaluate_progress)
    compute_distributions = cache(_compute_interval_distributions)
    open_totals: dict[int, float] = {0: 1.0}
    success_weight = failure_weight = weighted_roll_sum = 0.0
    cumulative_success: list[Probability] = []
    while sum(open_totals.values()) > NEGLIGIBLE_PROBABILITY:
        roll_count = len(cumulative_success)
        is_last = extended.is_last_roll(roll_count + 1, pool_size, max_rolls, rule_set)
        reduced_size = pool_size - extended.compute_pool_reduction(roll_count, rule_set)
        previous_totals = open_totals
        open_totals = defaultdict(float)
        for setback, changes in compute_distributions(reduced_size, rushed, rule_set, limit).items():
            for hits, weight in _combine_distributions(previous_totals, changes).items():
                status = evaluate_progress(hits, setback, threshold, is_last).status
                if status is TaskStatus.OPEN:
                    open_totals[hits] += weight
                elif status is TaskStatus.DONE:
                    success_weight += weight
                    weighted_roll_sum += weight * (roll_count + 1)
                else:
                    failure_weight += weight
        cumulative_success.append(Probability(success_weight, failure_weight + sum(open_totals.values())))
    failure = Probability(failure_weight, success_weight + sum(open_totals.values()))
    expected_rolls = None
    if success_weight > NEGLIGIBLE_PROBABILITY * 1000:
        expected_rolls = weighted_roll_sum / success_weight
    return ExtendedOdds(cumulative_success, failure, expected_rolls)


def _compute_interval_distributions(
    pool_size: int, rushed: bool, rule_set: RuleSet, limit: int | None
) -> dict[Setback, dict[int, float]]:
    """Return, for each setback, the probability of each change that one roll makes to the total hits."""
    changes: dict[Setback, dict[int, float]] = defaultdict(lambda: defaultdict(float))
    distribution = compute_hit_distribution(pool_size, rushed=rushed, limit=limit, edition=rule_set.edition)
    for hits, glitch, weight in distribution.iter_outcomes():
        setback = extended.determine_setback(evaluate_test(hits, glitch, None, rule_set), rule_set)
        losses = range(1, 7) if setback is Setback.LOSE_HITS else range(1)
        for loss in losses:
            changes[setback][hits - loss] += weight / len(losses)
    return changes


def _combine_distributions(totals: dict[int, float], changes: dict[int, float]) -> dict[int, float]:
    sums: dict[int, float] = defaultdict(float)
    for total, weight in totals.items():
        for change, change_weight in changes.items():
            sums[total + change] += weight * change_weight
    return sums

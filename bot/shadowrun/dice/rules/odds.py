"""Closed-form probability distributions of hits."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import comb
from operator import mul
from typing import NamedTuple

from bot.core.probability import Probability
from bot.shadowrun.dice.rules.dice_results import (
    DiceResult,
    apply_limit,
    count_hits,
    get_glitch_faces,
    plan_edge_before_roll,
)
from bot.shadowrun.dice.rules.dice_rules import DiceRules, EdgeUse, Glitch
from bot.shadowrun.dice.rules.editions import DEFAULT_EDITION, Edition

HIT_PROBABILITY = count_hits((1, 2, 3, 4, 5, 6)) / 6
SIX_PROBABILITY = 1 / 6
# The Rule of Six is unbounded. Weights this far past both pool and threshold are below float precision.
TAIL_LENGTH = 24

Weights = Sequence[float]  # Probabilities, indexed by count.


class HitDistribution(NamedTuple):
    """The joint probability of each glitch state and hit count."""

    weights_by_glitch: dict[Glitch, Weights]  # All have the same length.

    @property
    def hit_weights(self) -> list[float]:
        return list(map(sum, zip(*self.weights_by_glitch.values(), strict=True)))

    @property
    def mean(self) -> float:
        return sum(hits * weight for hits, weight in enumerate(self.hit_weights))

    def iter_outcomes(self) -> Iterator[tuple[int, Glitch, float]]:
        """Yield `(hits, glitch, probability)` for every possible outcome."""
        for glitch, weights in self.weights_by_glitch.items():
            yield from ((hits, glitch, weight) for hits, weight in enumerate(weights) if weight)

    def with_max_hits(self, max_hits: int) -> HitDistribution:
        """Return a copy in which every higher hit count becomes `max_hits`."""
        return HitDistribution(
            {
                glitch: [*weights[:max_hits], sum(weights[max_hits:])]
                for glitch, weights in self.weights_by_glitch.items()
            }
        )


def compute_hit_distribution(
    pool: int,
    edge_use: EdgeUse | None = None,
    edge_rating: int = 0,
    *,
    rushed: bool = False,
    max_exact_hits: int = 0,
    limit: int | None = None,
    edition: Edition = DEFAULT_EDITION,
) -> HitDistribution:
    """Return the distribution of counted hits for `pool` with `edge_use`, exact up to `max_exact_hits`."""
    rules = DiceRules.load(edition)
    dice_count = max(0, pool)
    if edge_use is EdgeUse.BEFORE or (edge_use and not dice_count):
        edge_use, dice_count = plan_edge_before_roll(pool, edge_rating, edition)
    distribution = _compute_initial_distribution(dice_count, rushed, rules)
    length = dice_count + 1
    if edge_use in (EdgeUse.BEFORE, EdgeUse.DICE):
        length = max(max_exact_hits, pool + edge_rating, 0) + TAIL_LENGTH
    if edge_use not in (None, EdgeUse.LONG_SHOT):
        distribution = _apply_edge_use(distribution, edge_use, edge_rating, length, rules)
    max_hits = apply_limit(length, limit, edge_use)
    return distribution.with_max_hits(max_hits) if max_hits < length else distribution


def _apply_edge_use(
    initial: HitDistribution, edge_use: EdgeUse, edge_rating: int, length: int, rules: DiceRules
) -> HitDistribution:
    """Return the distribution of `length` hit counts after `edge_use` on dice distributed as `initial`."""
    dice_count = len(initial.hit_weights) - 1
    totals_by_glitch: dict[Glitch, list[float]] = defaultdict(lambda: [0.0] * length)
    for hits in range(dice_count + 1):
        edge_weights = _compute_edge_hit_weights(edge_use, dice_count, hits, edge_rating, length)
        end = hits + len(edge_weights)
        for glitch, weights in initial.weights_by_glitch.items():
            if weight := weights[hits]:
                totals = totals_by_glitch[rules.resolve_glitch(edge_use, hits) if glitch else glitch]
                totals[hits:end] = [
                    total + weight * edge_weight
                    for total, edge_weight in zip(totals[hits:end], edge_weights, strict=False)
                ]
    return HitDistribution(dict(totals_by_glitch))


def compute_edge_success_probability(
    dice_result: DiceResult, edge_use: EdgeUse, edge_rating: int, threshold: int, pool: int = 0
) -> Probability:
    """Return the probability that `dice_result` reaches `threshold` after applying `edge_use`.

    `pool` matters only if no dice were rolled, when it may be negative.
    """
    if apply_limit(threshold, dice_result.limit, edge_use) < threshold:
        return Probability(0.0, 1.0)
    if edge_use is EdgeUse.LONG_SHOT:
        weights = compute_hit_distribution(
            pool, edge_use, edge_rating, max_exact_hits=threshold, edition=dice_result.edition
        ).hit_weights
        return Probability.from_cases((hits >= threshold, weight) for hits, weight in enumerate(weights))
    return _compute_edge_success_probability(
        edge_use, len(dice_result.initial_faces), dice_result.rolled_hits, edge_rating, threshold
    )


@lru_cache(maxsize=4096)
def _compute_edge_success_probability(
    edge_use: EdgeUse, dice_count: int, hits: int, edge_rating: int, threshold: int
) -> Probability:
    edge_weights = _compute_edge_hit_weights(
        edge_use, dice_count, hits, edge_rating, max(threshold, edge_rating) + TAIL_LENGTH
    )
    return Probability.from_cases(
        (hits + extra_hits >= threshold, weight) for extra_hits, weight in enumerate(edge_weights)
    )


def _compute_edge_hit_weights(
    edge_use: EdgeUse, dice_count: int, hits: int, edge_rating: int, length: int
) -> Weights:
    """Return the distribution of hits that `edge_use` adds to a roll of `dice_count` dice with `hits`."""
    match edge_use:
        case EdgeUse.BEFORE:
            return _compute_rerolled_six_weights(hits, length - hits)
        case EdgeUse.REROLL:
            return _compute_binomial_weights(dice_count - hits, HIT_PROBABILITY)
        case EdgeUse.DICE:
            return _compute_exploding_weights(edge_rating, length)
    return [1.0]


def _compute_initial_distribution(dice_count: int, rushed: bool, rules: DiceRules) -> HitDistribution:
    # The probability that a miss counts toward a glitch.
    one_probability = len(get_glitch_faces(rushed)) / 6 / (1 - HIT_PROBABILITY)
    min_ones = rules.compute_min_glitch_ones(dice_count)
    # `glitch_by_misses[m]` is the probability of at least `min_ones` ones among m misses.
    glitch_by_misses = [0.0] * (dice_count + 1)
    for misses in range(min_ones, dice_count + 1):
        # The probability that this miss is the one that reaches `min_ones`.
        increment = (
            comb(misses - 1, min_ones - 1)
            * one_probability**min_ones
            * (1 - one_probability) ** (misses - min_ones)
        )
        glitch_by_misses[misses] = glitch_by_misses[misses - 1] + increment
    hit_weights = _compute_binomial_weights(dice_count, HIT_PROBABILITY)
    with_glitch = list(map(mul, hit_weights, reversed(glitch_by_misses), strict=True))
    without_glitch = [
        total - glitch_weight for total, glitch_weight in zip(hit_weights, with_glitch, strict=True)
    ]
    return HitDistribution({Glitch.NONE: without_glitch, Glitch.ROLLED: with_glitch})


def _compute_binomial_weights(dice_count: int, probability: float) -> Weights:
    weights, odds = [(1 - probability) ** dice_count], probability / (1 - probability)
    for count in range(dice_count):
        weights.append(weights[-1] * odds * (dice_count - count) / (count + 1))
    return weights


def _compute_rerolled_six_weights(hits: int, length: int) -> Weights:
    """Return the negative binomial distribution of extra hits: each hit adds another with probability 1/6."""
    weights = [(1 - SIX_PROBABILITY) ** hits]
    for extra_hits in range(length - 1):
        weights.append(weights[-1] * SIX_PROBABILITY * (hits + extra_hits) / (extra_hits + 1))
    return weights


@lru_cache(maxsize=64)
def _compute_exploding_weights(dice_count: int, length: int) -> Weights:
    weights = [0.0] * length
    for hits, weight in enumerate(_compute_binomial_weights(dice_count, HIT_PROBABILITY)):
        for extra_hits, extra_weight in enumerate(_compute_rerolled_six_weights(hits, length - hits)):
            weights[hits + extra_hits] += weight * extra_weight
    return weights

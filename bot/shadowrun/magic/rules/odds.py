"""A spell's probability of success and expected drain at each Force."""

from collections.abc import Sequence
from itertools import accumulate
from math import prod
from typing import NamedTuple

from bot.core.probability import Probability
from bot.shadowrun.characters.rules.damage import DamageAmount
from bot.shadowrun.dice.rules.dice_rules import EdgeUse
from bot.shadowrun.dice.rules.odds import compute_hit_distribution


class ForceOdds(NamedTuple):
    force: int
    success_probability: Probability
    drain: DamageAmount
    expected_drain_boxes: float  # The mean, after the drain resistance test.
    no_drain_probability: Probability
    physical_probability: Probability | None = None  # Set only if the hits can make `drain` Physical.


class OddsRequest(NamedTuple):
    pool_size: int
    edge_dice: int
    threshold: int
    resistance_pool_sizes: Sequence[int]
    drain_pool_size: int
    drains_by_force: dict[int, list[DamageAmount]]
    magic: int
    reagents: int | None


def calculate_force_odds(
    pool_size: int,
    edge_dice: int,
    threshold: int,
    resistance_pool_sizes: Sequence[int],
    drain_pool_size: int,
    drain_by_force: dict[int, DamageAmount],
) -> list[ForceOdds]:
    """Return the odds for each Force in `drain_by_force`.

    A spell succeeds if it meets `threshold` and beats at least one of `resistance_pool_sizes`, if there are
    any. The Force caps the hits from `pool_size`, but not those from `edge_dice`.
    """
    max_exact_hits = max(*drain_by_force, threshold, *resistance_pool_sizes)
    pool_edge_use = EdgeUse.BEFORE if edge_dice else None
    pool_weights = compute_hit_distribution(
        pool_size, pool_edge_use, max_exact_hits=max_exact_hits
    ).hit_weights
    edge_weights = [1.0]
    if edge_dice:
        edge_use = EdgeUse.BEFORE if pool_size > 0 else None
        edge_weights = compute_hit_distribution(
            edge_dice, edge_use, max_exact_hits=max_exact_hits
        ).hit_weights
    resistance_tails = [compute_tail_probabilities(size) for size in resistance_pool_sizes]
    failure_by_total_hits = [
        compute_failure_probability(hits, threshold, resistance_tails)
        for hits in range(len(pool_weights) + len(edge_weights))
    ]

    # Indexed by the pool's capped hits, and averaged over the hits on the Edge dice.
    success_by_hits = []
    failure_by_hits = []
    for hits in range(len(pool_weights)):
        cases = [
            (weight, failure_by_total_hits[hits + edge_hits]) for edge_hits, weight in enumerate(edge_weights)
        ]
        success_by_hits.append(sum(weight * (1 - failure) for weight, failure in cases))
        failure_by_hits.append(sum(weight * failure for weight, failure in cases))

    force_odds = []
    for force, drain in drain_by_force.items():
        capped_cases = [(min(hits, force), weight) for hits, weight in enumerate(pool_weights)]
        success_probability = Probability(
            sum(weight * success_by_hits[hits] for hits, weight in capped_cases),
            sum(weight * failure_by_hits[hits] for hits, weight in capped_cases),
        )
        force_odds.append(build_force_odds(force, success_probability, drain, drain_pool_size))
    return force_odds


def build_force_odds(
    force: int, success_probability: Probability, drain: DamageAmount, drain_pool_size: int
) -> ForceOdds:
    drain_cases = list(enumerate(compute_hit_distribution(drain_pool_size).hit_weights))
    expected_boxes = sum(max(0, drain.value - hits) * weight for hits, weight in drain_cases)
    no_drain = Probability.from_cases((hits >= drain.value, weight) for hits, weight in drain_cases)
    return ForceOdds(force, success_probability, drain, expected_boxes, no_drain)


def compute_tail_probabilities(pool_size: int) -> list[float]:
    """Return a list whose item `n` is the probability of at least `n` hits."""
    hit_weights = compute_hit_distribution(pool_size).hit_weights
    return list(accumulate(reversed(hit_weights)))[::-1]


def compute_failure_probability(hits: int, threshold: int, resistance_tails: list[list[float]]) -> float:
    """Return the probability that `hits` is below `threshold` or is matched by every target."""
    if hits < threshold:
        return 1.0
    if not resistance_tails:
        return 0.0
    return prod(tail[hits] if hits < len(tail) else 0.0 for tail in resistance_tails)

from collections import defaultdict
from functools import partial

import icepool
import pytest

from bot.core.dice import ReplaySource
from bot.shadowrun.checks.rules import extended, odds
from bot.shadowrun.checks.rules.extended import Setback, TaskStatus
from bot.shadowrun.dice.rules import dice_results
from bot.shadowrun.dice.rules.dice_results import DiceResult
from bot.shadowrun.dice.rules.dice_rules import EdgeUse
from bot.shadowrun.dice.rules.evaluation import evaluate_opposed_test, evaluate_test
from bot.shadowrun.dice.rules.odds import compute_edge_success_probability, compute_hit_distribution
from bot.shadowrun.dice.rules.rulesets import HOUSE, RULE_SETS
from cogs.ui.markdown import format_percent
from tests.oracle import build_pool_die

EDGE_USES = [None, EdgeUse.BEFORE, EdgeUse.DICE, EdgeUse.REROLL, EdgeUse.NEGATE]
# One representative face per equivalence class, with the class's probability.
FACE_PROBABILITIES = {1: 1 / 6, 2: 1 / 6, 3: 2 / 6, 5: 1 / 6, 6: 1 / 6}


def enumerate_outcomes(roll, min_weight=1e-11, faces=(), weight=1.0):
    """Yield `(result, probability)` of `roll` for each face sequence, pruning at `min_weight`."""
    try:
        result = roll(ReplaySource(faces))
    except StopIteration:
        if weight > min_weight:
            for face, probability in FACE_PROBABILITIES.items():
                yield from enumerate_outcomes(roll, min_weight, (*faces, face), weight * probability)
    else:
        yield result, weight


def roll_with_edge(rng, pool, edge_use, edge_rating):
    if edge_use in (EdgeUse.BEFORE, EdgeUse.LONG_SHOT):
        return dice_results.roll_pool_dice(rng, pool, edge_rating)
    dice_result = dice_results.roll_pool_dice(rng, pool)
    return (
        dice_results.apply_edge_use(rng, dice_result, edge_use, edge_rating)
        if edge_use in dice_result.available_edge_uses
        else dice_result
    )


def assert_odds_match(outcome_weights, distribution, thresholds, tolerance):
    for rules in RULE_SETS.values():
        for threshold in thresholds:
            evaluations = [
                (evaluate_test(*outcome, threshold, rules), weight)
                for outcome, weight in outcome_weights.items()
            ]
            expected = [
                sum(weight for evaluation, weight in evaluations if not evaluation.failure),
                *(
                    sum(weight for evaluation, weight in evaluations if getattr(evaluation, field_name))
                    for field_name in odds.TestOdds._fields[1:4]
                ),
            ]
            *probabilities, hits = odds.compute_success_odds(distribution, threshold, rules)
            assert [probability.value for probability in probabilities] == pytest.approx(
                expected, abs=tolerance
            )
            assert hits == pytest.approx(
                sum(outcome[0] * weight for outcome, weight in outcome_weights.items()), abs=tolerance * 100
            )


@pytest.mark.parametrize(
    ("pool", "edge_use"),
    [*((pool, edge_use) for pool in (1, 2, 3) for edge_use in EDGE_USES), (0, None), (-1, EdgeUse.LONG_SHOT)],
)
def test_small_pools_agree_with_brute_force_through_the_engine(pool, edge_use):
    outcome_weights = defaultdict(float)
    for dice_result, weight in enumerate_outcomes(
        partial(roll_with_edge, pool=pool, edge_use=edge_use, edge_rating=1)
    ):
        outcome_weights[dice_result.hits, dice_result.is_glitch] += weight
    assert_odds_match(outcome_weights, compute_hit_distribution(pool, edge_use, 1), (None, 1, 2, 3), 1e-6)


@pytest.mark.parametrize("pool", [12, 19])
@pytest.mark.parametrize("edge_use", EDGE_USES)
def test_large_pools_agree_with_icepool(pool, edge_use):
    die = build_pool_die(pool, edge_use, 4)
    outcome_weights = {tuple(outcome): count / die.denominator() for outcome, count in die.items()}
    assert_odds_match(outcome_weights, compute_hit_distribution(pool, edge_use, 4), (None, 4, 11), 1e-7)


def test_a_hundred_dice_agree_with_icepool():
    die = 100 @ icepool.Die([0, 0, 1])
    assert odds.compute_success_odds(compute_hit_distribution(100), 40, HOUSE).success.value == pytest.approx(
        float(die.probability(">=", 40))
    )


@pytest.mark.parametrize("edge_use", [EdgeUse.REROLL, EdgeUse.DICE])
def test_edge_success_probability_agrees_with_brute_force(edge_use):
    dice_result = DiceResult((5, 3, 2, 1))
    outcomes = enumerate_outcomes(lambda rng: dice_results.apply_edge_use(rng, dice_result, edge_use, 2))
    assert compute_edge_success_probability(dice_result, edge_use, 2, 3).value == pytest.approx(
        sum(weight for outcome, weight in outcomes if outcome.hits >= 3), abs=1e-7
    )


def test_opposed_odds_agree_with_brute_force():
    totals = defaultdict(float)
    for (hits, opposing_hits), weight in enumerate_outcomes(
        lambda rng: (dice_results.roll_pool_dice(rng, 3).hits, dice_results.roll_pool_dice(rng, 2).hits)
    ):
        totals[
            evaluate_opposed_test(hits, False, opposing_hits, HOUSE).success,
            evaluate_opposed_test(opposing_hits, False, hits, HOUSE).success,
        ] += weight
    win, tie, lose, _ = odds.compute_opposed_odds(
        compute_hit_distribution(3), compute_hit_distribution(2), HOUSE
    )
    assert [win.value, tie.value, lose.value] == pytest.approx(
        [totals[True, False], totals[False, False], totals[False, True]]
    )


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
@pytest.mark.parametrize("rushed", [False, True])
def test_extended_odds_agree_with_brute_force(rules, rushed):
    completion_weights = [0.0] * 3

    def explore_rolls(roll_count, hits, weight):
        pool_size = 3 - extended.compute_pool_reduction(roll_count, rules)
        evaluation_weights = defaultdict(float)
        for dice_result, probability in enumerate_outcomes(
            partial(dice_results.roll_pool_dice, pool=pool_size, rushed=rushed, edition=rules.edition)
        ):
            evaluation_weights[evaluate_test(dice_result.hits, dice_result.is_glitch, None, rules)] += (
                probability
            )
        for evaluation, probability in evaluation_weights.items():
            setback = extended.determine_setback(evaluation, rules)
            losses = range(1, 7) if setback is Setback.LOSE_HITS else [0]
            for loss in losses:
                total, status = extended.evaluate_progress(
                    hits + evaluation.hits - loss,
                    setback,
                    4,
                    extended.is_last_roll(roll_count + 1, 3, 3, rules),
                )
                if status is TaskStatus.DONE:
                    completion_weights[roll_count] += weight * probability / len(losses)
                elif status is TaskStatus.OPEN:
                    explore_rolls(roll_count + 1, total, weight * probability / len(losses))

    explore_rolls(0, 0, 1.0)
    extended_odds = odds.compute_extended_odds(3, 4, 3, rushed, rules)
    assert [probability.value for probability in extended_odds.cumulative_success] == pytest.approx(
        [sum(completion_weights[: index + 1]) for index in range(3)]
    )
    assert extended_odds.expected_rolls == pytest.approx(
        sum((index + 1) * probability for index, probability in enumerate(completion_weights))
        / sum(completion_weights)
    )


def test_one_die_averages_three_rolls_per_hit():
    assert odds.compute_extended_odds(1, 10, None, False, HOUSE).expected_rolls == pytest.approx(30)


@pytest.mark.parametrize(
    ("pool", "edge_use", "threshold", "expected_text"),
    [
        (100, None, 1, ">99.9%"),
        (100, EdgeUse.REROLL, 1, ">99.9%"),
        (100, None, 100, "<0.1%"),
        (5, None, 6, "0%"),
        (1, EdgeUse.BEFORE, 200, "<0.1%"),
    ],
)
def test_percent_is_0_or_100_only_when_exact(pool, edge_use, threshold, expected_text):
    assert (
        format_percent(
            odds.compute_success_odds(
                compute_hit_distribution(pool, edge_use, 1, max_exact_hits=threshold), threshold, HOUSE
            ).success
        )
        == expected_text
    )

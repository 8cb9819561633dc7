from collections import defaultdict
from functools import partial

import pytest

from bot.shadowrun.checks.formatting import format_evaluation
from bot.shadowrun.checks.rules import extended, odds
from bot.shadowrun.checks.rules.extended import Setback, TaskStatus
from bot.shadowrun.dice.rules import dice_results
from bot.shadowrun.dice.rules.dice_rules import EdgeUse
from bot.shadowrun.dice.rules.editions import Edition
from bot.shadowrun.dice.rules.evaluation import evaluate_test
from bot.shadowrun.dice.rules.odds import compute_edge_success_probability, compute_hit_distribution
from bot.shadowrun.dice.rules.rulesets import SR5
from tests.scripted_dice import ScriptedDice
from tests.shadowrun.dice.test_odds import EDGE_USES, assert_odds_match, enumerate_outcomes

roll_pool_dice = partial(dice_results.roll_pool_dice, edition=Edition.SR5)


def roll_faces(faces, limit=None):
    return roll_pool_dice(ScriptedDice(faces), len(faces.split()), limit=limit)


def evaluate_dice(dice_result, threshold=None):
    return evaluate_test(dice_result.hits, dice_result.glitch, threshold, SR5)


@pytest.mark.parametrize(
    ("faces", "threshold", "expected_text"),
    [
        ("1 1 1 3 4 5", None, "1 hit"),
        ("1 1 1 1 4 5", None, "1 hit · Glitch"),
        ("1 1 1 1 4 5", 2, "1 hit · Failure · Glitch"),
        ("1 1 1 2 3", None, "0 hits · Failure · Critical glitch"),
        ("1 2", None, "0 hits · Failure"),
        ("5 5 5 5 5 5 5", 1, "7 hits · Success"),
    ],
)
def test_glitch_needs_more_than_half_ones_and_no_success_is_critical(faces, threshold, expected_text):
    assert format_evaluation(evaluate_dice(roll_faces(faces), threshold)) == expected_text


def test_limit_applies_before_the_threshold():
    dice_result = roll_faces("6 6 5 5 5 2", limit=3)
    assert evaluate_dice(dice_result, 2)[:3] == (3, 1, True)
    assert evaluate_dice(dice_result, 4).failure
    assert dice_result.available_edge_uses == [EdgeUse.DICE]


def test_push_the_limit_before_explodes_all_sixes_and_removes_the_limit():
    assert roll_pool_dice(ScriptedDice("6 6 5 5 2 3 1 4  6 2  5"), 5, 3, limit=3).hits == 6


def test_push_the_limit_after_restores_dropped_hits():
    dice_result = roll_faces("6 5 5 5 2 1", limit=3)
    assert dice_result.hits == 3
    assert dice_results.apply_edge_use(ScriptedDice("6 3  5"), dice_result, EdgeUse.DICE, 2).hits == 6


def test_second_chance_keeps_the_limit():
    dice_result = roll_faces("5 6 2 3 4 1", limit=4)
    dice_result = dice_results.apply_edge_use(ScriptedDice("6 5 5 2"), dice_result, EdgeUse.REROLL, 3)
    assert (dice_result.rolled_hits, dice_result.hits) == (5, 4)


@pytest.mark.parametrize(
    ("faces", "edge_use", "edge_faces", "expected_text"),
    [
        ("1 1 1 2 3", EdgeUse.NEGATE, "", "0 hits · Failure · Glitch"),
        ("1 1 1 2 5", EdgeUse.NEGATE, "", "1 hit"),
        ("1 1 5", EdgeUse.REROLL, "5 5", "3 hits · Glitch"),
        ("1 1 2", EdgeUse.REROLL, "5 5 2", "2 hits · Critical glitch"),
        ("5 2 3", EdgeUse.DICE, "1 1 1 1", "1 hit"),
    ],
)
def test_glitch_after_edge(faces, edge_use, edge_faces, expected_text):
    dice_result = dice_results.apply_edge_use(ScriptedDice(edge_faces), roll_faces(faces), edge_use, 4)
    assert format_evaluation(evaluate_dice(dice_result)) == expected_text


def roll_with_edge(rng, pool, edge_use, limit):
    if edge_use is EdgeUse.BEFORE:
        return roll_pool_dice(rng, pool, 2 if pool <= 0 else 1, limit=limit)
    dice_result = roll_pool_dice(rng, pool, limit=limit)
    if edge_use not in dice_result.available_edge_uses:
        return dice_result
    return dice_results.apply_edge_use(rng, dice_result, edge_use, 2 if pool <= 0 else 1, pool)


@pytest.mark.parametrize("limit", [None, 1, 2])
@pytest.mark.parametrize(
    ("pool", "edge_use"),
    [
        *((pool, edge_use) for pool in (2, 3) for edge_use in EDGE_USES),
        (4, None),
        (0, EdgeUse.LONG_SHOT),
        (-1, EdgeUse.LONG_SHOT),
        (-3, EdgeUse.BEFORE),
    ],
)
def test_odds_match_brute_force(pool, edge_use, limit):
    outcome_weights = defaultdict(float)
    roll = partial(roll_with_edge, pool=pool, edge_use=edge_use, limit=limit)
    for dice_result, weight in enumerate_outcomes(roll, 1e-9):
        outcome_weights[dice_result.hits, dice_result.glitch] += weight
    edge_rating = 2 if pool <= 0 else 1
    distribution = compute_hit_distribution(pool, edge_use, edge_rating, limit=limit, edition=Edition.SR5)
    assert_odds_match(outcome_weights, distribution, (None, 1, 2, 3), 1e-4)


@pytest.mark.parametrize("threshold", [3, 4, 6])
@pytest.mark.parametrize(
    ("faces", "pool", "edge_use"),
    [
        ("5 3 2 1", 4, EdgeUse.REROLL),
        ("5 3 2 1", 4, EdgeUse.DICE),
        ("5 5 5 6", 4, EdgeUse.DICE),
        ("", -1, EdgeUse.LONG_SHOT),
    ],
)
def test_button_odds_match_brute_force(faces, pool, edge_use, threshold):
    dice_result = roll_faces(faces, limit=3)
    outcomes = enumerate_outcomes(
        lambda rng: dice_results.apply_edge_use(rng, dice_result, edge_use, 2, pool)
    )
    expected = sum(weight for result, weight in outcomes if result.hits >= threshold)
    probability = compute_edge_success_probability(dice_result, edge_use, 2, threshold, pool)
    assert probability.value == pytest.approx(expected, abs=1e-7)


def test_extended_odds_match_brute_force():
    def compute_success(pool, total_hits):
        probability = 0.0
        for dice_result, weight in enumerate_outcomes(partial(roll_pool_dice, pool=pool, limit=1)):
            setback = extended.determine_setback(evaluate_dice(dice_result), SR5)
            losses = range(1, 7) if setback is Setback.LOSE_HITS else [0]
            for loss in losses:
                hits = total_hits + dice_result.hits - loss
                status = extended.evaluate_progress(hits, setback, 2, pool == 1).status
                if status is TaskStatus.DONE:
                    probability += weight / len(losses)
                elif status is TaskStatus.OPEN:
                    probability += weight / len(losses) * compute_success(pool - 1, hits)
        return probability

    extended_odds = odds.compute_extended_odds(3, 2, None, False, SR5, limit=1)
    assert extended_odds.cumulative_success[0].value == 0
    assert extended_odds.cumulative_success[-1].value == pytest.approx(compute_success(3, 0))

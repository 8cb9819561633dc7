from itertools import product

import pytest

from bot.shadowrun.checks.formatting import format_evaluation
from bot.shadowrun.dice.rules import dice_results
from bot.shadowrun.dice.rules.dice_results import DiceResult
from bot.shadowrun.dice.rules.dice_rules import EdgeUse
from bot.shadowrun.dice.rules.edge import EdgePool
from bot.shadowrun.dice.rules.evaluation import (
    compute_group_bonus_dice,
    compute_teamwork_dice,
    compute_teamwork_threshold,
    evaluate_opposed_test,
    evaluate_test,
)
from bot.shadowrun.dice.rules.rulesets import HOUSE, SR4, SR4A
from tests.scripted_dice import ScriptedDice, parse_faces


def format_outcome(dice_result, threshold, rules):
    return format_evaluation(evaluate_test(dice_result.hits, dice_result.is_glitch, threshold, rules))


@pytest.mark.parametrize(
    ("faces", "threshold", "expected_house", "expected_book"),
    [
        ("6 5 4 3 2 2", 2, "2 hits · Success", None),
        ("6 5 4 1 1 1", 2, "2 hits · Success · Glitch", None),
        ("5 4 2 1 1 1", 3, "1 hit · Failure · Critical glitch", "1 hit · Failure · Glitch"),
        ("4 3 1 1 1", None, "0 hits · Failure · Critical glitch", None),
        ("4 3 2 1 1", 1, "0 hits · Failure", None),
        ("6 6 6 5 5 5", 2, "6 hits · Success", "6 hits · Critical success"),
        ("6 6 6 5 5 5", 1, "6 hits · Critical success", None),
        ("6 6 6 5 5 5", None, "6 hits", None),
        ("5 1", None, "1 hit · Glitch", None),
        ("", None, "0 hits · Failure", None),
    ],
)
def test_success_test_outcome_per_rule_set(faces, threshold, expected_house, expected_book):
    dice_result = DiceResult(parse_faces(faces))
    assert format_outcome(dice_result, threshold, HOUSE) == expected_house
    assert (
        format_outcome(dice_result, threshold, SR4)
        == format_outcome(dice_result, threshold, SR4A)
        == (expected_book or expected_house)
    )


def test_six_dice_glitch_probability():
    glitch_count = sum(DiceResult(faces).is_glitch for faces in product(range(1, 7), repeat=6))
    assert glitch_count == 2906  # 6.2% of 46,656


def test_rushing_counts_twos_toward_a_glitch():
    assert DiceResult(parse_faces("5 4 2 1"), rushed=True).is_glitch
    assert not DiceResult(parse_faces("5 4 2 1")).is_glitch


@pytest.mark.parametrize(("pool", "hits"), [(3, 0), (4, 1), (11, 2), (-5, 0)])
def test_bought_hits_cost_four_dice_each_and_disallow_edge(pool, hits):
    assert (dice_results.buy_hits(pool).hits, dice_results.buy_hits(pool).available_edge_uses) == (hits, [])


def test_edge_before_roll_explodes_all_sixes_without_limit():
    dice_result = dice_results.roll_pool_dice(ScriptedDice("6 2 6 5  6 1  6  3"), 2, edge=2)
    assert (dice_result.initial_faces, dice_result.additional_faces, dice_result.hits) == (
        parse_faces("6 2 6 5"),
        parse_faces("6 1 6 3"),
        5,
    )


def test_edge_after_roll_explodes_only_edge_dice():
    dice_result = dice_results.apply_edge_use(
        ScriptedDice("6 2  5"), DiceResult(parse_faces("6 6 3")), EdgeUse.DICE, 2
    )
    assert (dice_result.hits, dice_result.available_edge_uses) == (4, [])


def test_reroll_adds_hits_and_keeps_glitch():
    dice_result = dice_results.apply_edge_use(
        ScriptedDice("6 5 3"), DiceResult(parse_faces("1 1 4")), EdgeUse.REROLL, 9
    )
    assert format_outcome(dice_result, 2, HOUSE) == "2 hits · Success · Glitch"


def test_rerolled_ones_do_not_cause_glitch():
    assert not dice_results.apply_edge_use(
        ScriptedDice("1 1 1"), DiceResult(parse_faces("2 3 4")), EdgeUse.REROLL, 1
    ).is_glitch


def test_negating_glitch_keeps_failure():
    assert (
        format_outcome(
            dice_results.apply_edge_use(ScriptedDice(), DiceResult(parse_faces("1 1 4")), EdgeUse.NEGATE, 3),
            1,
            HOUSE,
        )
        == "0 hits · Failure"
    )


def test_long_shot_rolls_only_edge_rating_without_exploding():
    assert dice_results.roll_pool_dice(ScriptedDice("6 6 2"), -2, edge=3) == DiceResult(
        parse_faces("6 6 2"), edge_use=EdgeUse.LONG_SHOT
    )


@pytest.mark.parametrize(
    ("faces", "expected_uses"),
    [
        ("", ["long shot"]),
        ("5 6", ["dice"]),
        ("5 2", ["reroll", "dice"]),
        ("5 1", ["reroll", "dice", "negate"]),
    ],
)
def test_available_edge_uses_are_only_legal_ones(faces, expected_uses):
    assert DiceResult(parse_faces(faces)).available_edge_uses == expected_uses


def test_opposed_tie_is_stalemate_unless_loses_ties():
    assert format_evaluation(evaluate_opposed_test(2, True, 2, HOUSE)) == "2 hits · Glitch"
    assert (
        format_evaluation(evaluate_opposed_test(2, True, 2, HOUSE, loses_ties=True))
        == "2 hits · Failure · Critical glitch"
    )
    assert format_evaluation(evaluate_opposed_test(5, False, 1, SR4)) == "5 hits · Critical success"


def test_group_bonus_is_capped_at_five_dice():
    assert [compute_group_bonus_dice(member_count) for member_count in (1, 3, 6, 20)] == [0, 2, 5, 5]


def test_helpers_add_dice_and_their_critical_glitches_raise_the_threshold():
    helpers = [
        evaluate_test(3, False, None, SR4),
        evaluate_test(2, True, None, SR4),
        evaluate_test(0, True, None, SR4),
    ]
    assert [compute_teamwork_dice(helpers, 4, rules) for rules in (HOUSE, SR4, SR4A)] == [5, 5, 4]
    assert compute_teamwork_dice(helpers, None, SR4A) == 5
    assert (
        compute_teamwork_threshold(2, helpers, HOUSE),
        compute_teamwork_threshold(None, helpers, HOUSE),
    ) == (3, None)


def test_burning_edge_lowers_rating_even_with_no_points_remaining():
    assert (EdgePool(3, 3).burn_point(), EdgePool(0, 3).burn_point()) == (
        EdgePool(2, 2, 1),
        EdgePool(0, 2, 1),
    )


@pytest.mark.parametrize(("new_rating", "expected_rating"), [(2, 2), (3, 3), (4, 3), (5, 4)])
def test_new_rating_does_not_restore_burnt_edge(new_rating, expected_rating):
    assert EdgePool(1, 3, burnt=1).with_rating(new_rating) == EdgePool(1, expected_rating, 1)

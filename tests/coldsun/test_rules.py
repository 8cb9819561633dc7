from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.coldsun.actions.checks import format_evaluation
from bot.coldsun.parse.modifiers import parse_modifiers
from bot.coldsun.rules.checks import Take, evaluate_check
from bot.coldsun.rules.modifiers import Modifier, sum_modifiers


@pytest.mark.parametrize(
    ("roll", "modifier", "dc", "expected_text"),
    [
        ((5, 5, 5), 3, 12, "18 · Success · Threshold +1"),
        ((5, 5, 4), 3, 12, "17 · Success"),
        ((6, 6, 5), 12, 10, "29 · Success · Threshold +5"),
        ((3, 3, 4), 0, 15, "10 · Failure"),
        ((3, 3, 3), 0, 15, "9 · Failure · Negative Threshold"),
        ((1, 1, 1), 8, 10, "11 · Critical failure"),
        ((1, 1, 1), 10, 10, "13 · Success"),
        ((6, 6, 6), 0, 20, "18 · Critical success"),
        ((), 0, 21, "Automatic failure"),
        (Take.EIGHTEEN, 0, 20, "18 · Failure"),
        (Take.AUTO, 17, 10, "17 · Automatic success · Threshold +2"),
    ],
)
def test_check_evaluation_matches_worked_examples(roll, modifier, dc, expected_text):
    take = roll if isinstance(roll, Take) else None
    assert format_evaluation(evaluate_check(roll, modifier, dc), take) == expected_text


def evaluate_reference(dice, modifier, dc):
    """Return `Evaluation`'s fields after `total`, computed independently from the required dice sum."""
    required_sum = dc - modifier
    dice_sum = sum(dice)
    if required_sum >= 21:
        return False, False, 0, False
    degrees = len([margin for margin in range(6, 11) if dice_sum >= required_sum + margin])
    if dice_sum == 18:
        return True, True, degrees, False
    if dice_sum == 3 and required_sum >= 1:
        return False, True, 0, required_sum >= 9
    return dice_sum >= required_sum, False, degrees, dice_sum <= required_sum - 6


def test_all_216_rolls_match_reference_implementation():
    for dice, modifier, dc in product(product(range(1, 7), repeat=3), range(-6, 25, 2), range(0, 41, 3)):
        assert evaluate_check(dice, modifier, dc)[1:] == evaluate_reference(dice, modifier, dc)


@pytest.mark.parametrize(
    ("input_text", "expected"),
    [
        ("+2 equipment +1 equipment +1 dodge +1 dodge +1 +1 -1 morale -2 morale", 3),
        ("+4 athletics, +2 equipment +1 Equipment -2", 4),
        ("+2 circumstance (high ground) +1 circumstance (flanking) +3 circumstance (High Ground)", 4),
        ("+2 circumstance +1 circumstance, favourable", 2),
        ("favorable unfavourable unfavorable", -2),
        ("+2 armour +3 armor bonus +2 synergy +2 synergy", 7),
        ("+2 morale -1 morale", 1),
        ("+4 favorable", 6),
        ("+2 masterwork equipment, +1 equipment, +2 (morale bonus) +1 morale", 4),
        ("+2 circumstance (high ground), +2 circumstance (high-ground)", 2),
        ("none", 0),
    ],
)
def test_sum_modifiers_applies_stacking_rules(input_text, expected):
    assert sum_modifiers(parse_modifiers(input_text)) == expected


MODIFIERS = st.builds(
    Modifier,
    st.integers(-5, 5),
    st.sampled_from(["", "dodge", "morale", "circumstance", "luck"]),
    st.sampled_from(["", "rain", "Rain", "fog"]),
)


@given(
    st.lists(MODIFIERS, max_size=12).flatmap(
        lambda modifiers: st.tuples(st.just(modifiers), st.permutations(modifiers))
    )
)
def test_stacking_does_not_depend_on_order(orderings):
    assert sum_modifiers(orderings[0]) == sum_modifiers(orderings[1])

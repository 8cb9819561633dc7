from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.coldsun.parse.modifiers import parse_dc, parse_modifiers
from bot.coldsun.parse.stats import parse_stats
from bot.coldsun.rules.sheet import Sheet
from bot.core.errors import UserError
from bot.dice import actions as dice
from bot.dice.parse import parse_dice_expression
from bot.table.state import Channel, Invocation, Table
from bot.table.visibility import Visibility
from cogs.dice.render import format_result_lines
from tests.scripted_dice import ScriptedDice


def roll_text(text, rng):
    return dice.roll_plain_dice(
        Table(Channel(1, 1), {}, Invocation(1, "Ann", 1, 0), rng), text, Visibility.EVERYONE
    )


@pytest.mark.parametrize(
    ("input_text", "faces", "expected_title", "expected_label"),
    [
        *[(input_text, "4 2", "9", "") for input_text in ("2d6+3", "2D6 + 3", "2W6+3", "2 d6 +3", "+2d6--3")],
        *[
            ("1d6 + -1", "4", "3", ""),
            ("1d6 − 1", "4", "3", ""),
            ("d20", "17", "17", ""),
            ("(1d6+2)*3", "1", "9", ""),
        ],
        *[
            ("2d6x10", "1 2", "30", ""),
            ("2d6 × 10", "1 2", "30", ""),
            ("1d6/2", "5", "2", ""),
            ("-1d6/2", "5", "-3", ""),
            ("2+3*d4", "2", "8", ""),
        ],
        *[("d%", "100", "100", ""), ("4dF", "1 2 3 3", "1", "")],
        *[
            (input_text, "1 6 3 4", "13", "")
            for input_text in ("4d6kh3", "4d6k3", "4d6dl1", "4d6d1", "4d6 kh3")
        ],
        *[("2d20kl1", "15 4", "4", ""), ("3d20dl1kl1", "2 19 11", "11", ""), ("2d6dh5", "1 2", "0", "")],
        *[(input_text, "6 2 6  6 1  3", "24", "") for input_text in ("3d6!", "3d6e6")],
        *[
            ("2d6!kh1", "6 5  1", "7", ""),
            ("4d6>=5", "6 5 4 1", "2 successes", ""),
            ("(2d6>=5)+2", "6 1", "3 successes", ""),
        ],
        *[(input_text, "10 7  9", "2 successes", "") for input_text in ("2d10!>7", "2d10>7!")],
        *[
            ("2d6>=7", "4 5", "9 · Success", ""),
            ("2d6<7", "4 5", "9 · Failure", ""),
            ("2d6=9", "4 5", "9 · Success", ""),
            ("2d6=5", "4 5", "1 success", ""),
            ("4dF>=2", "3 3 3 1", "2 · Success", ""),
            ("1d20+5>=15", "10", "15 · Success", ""),
            ("1d20+1d4 >= 15", "10 4", "14 · Failure", ""),
            ("2 2d6k1", "1 2 6 3", "2, 6", ""),
        ],
        *[
            ("1d20+5 to hit", "1", "6", "to hit"),
            ("1d20 # don't miss", "1", "1", "don't miss"),
            ("d6 dex save", "1", "1", "dex save"),
        ],
        *[
            ("d6 kick", "1", "1", "kick"),
            ("d6 “go”", "1", "1", "“go”"),
            ("2 1d6+0>3", "1 4", "1, 4 · 1 of 2 succeed", ""),
            ("d6 xbow", "1", "1", "xbow"),
            ("d6 # +2d6 fire", "1", "1", "+2d6 fire"),
        ],
        *[(input_text, "1 4  1  2", "6", "") for input_text in ("2d6r1", "2d6rr1", "2d6 r<2")],
        ("2d6ro<3", "1 4  2", "6", ""),
        ("2d6r1r2!", "2 6  3  1  4", "13", ""),
        ("3d6!!", "6 2 6  6 1  3", "24", ""),
        ("2d6!!>=8", "6 5  2", "1 success", ""),
        ("3d6mi2", "1 2 6", "10", ""),
        ("2d6ma5>=5", "6 4", "1 success", ""),
        ("1d8[slashing] + 2d6 [fire] + 3[rage]", "8 1 2", "14", ""),
        ("2d6[ice]>=5", "6 4", "1 success", ""),
        ("1d20 [attack]", "7", "7", "[attack]"),
        ("1d20 // 2nd try", "7", "7", "2nd try"),
        ("1d20//2", "7", "3", ""),
        ("8d6 half on a save", "1 1 1 1 1 1 1 1", "8", "half on a save"),
        *[(input_text, "4 2", "6", "") for input_text in ("2к6", "2д6", "2Д6")],
    ],
)
def test_expression_evaluates_to_expected_total_and_label(input_text, faces, expected_title, expected_label):
    rng = ScriptedDice(faces)
    roll = roll_text(input_text, rng)
    expression, results = roll.dice_result.replay_expression()
    totals = dice.ExpressionTotals.from_expression(expression, roll.dice_result.totals)
    assert (str(totals), roll.label, rng.faces) == (expected_title, expected_label, [])
    assert tuple(result.total for result in results) == roll.dice_result.totals


@pytest.mark.parametrize(
    ("input_text", "expected_message"),
    [
        *[
            ("9999999d999999999", "too many dice"),
            ("1d0", "1 to 1,000 sides"),
            ("1d1001", "sides"),
            ("1/0", "zero"),
            ("1d6/0", "zero"),
            ("1d1!", "for ever"),
            ("6#4d6k3", "six totals"),
            ("3d6 ie6", "“ie6”"),
            ("4d6 drop lowest", "“drop lowest”"),
            ("1d20 plus 5", "“plus 5”"),
            ("1d20 with advantage", "2d20kh1"),
            ("1d8d6", "every die"),
            ("1d6²", "“^2”"),
            ("20 1d6" + "+1" * 10, "100 terms"),
        ],
        *[
            ("21 1d6", "20 times"),
            ("2 501d6", "too many"),
            ("(" * 21 + "1" + ")" * 21, "20 deep"),
            ("9" * 20, "too large"),
        ],
        *[
            ("2d6q3", "“q3”"),
            ("3d6e5", "“e5”"),
            ("2d6 3", "“3”"),
            ("2d6+", "the end"),
            ("(2d6", "not closed"),
            ("1.5", "“.5”"),
        ],
        *[
            ("2d6 fire + 1d6", "“fire + 1d6”"),
            ("1d20 to hit +5", "“to hit +5”"),
            ("1d20 adv", "2d20kh1"),
            ("8d6>=5+2", "brackets"),
            ("(2d6>=7)+1", "judge the total"),
            ("", "the end"),
        ],
        *[(input_text, "for ever") for input_text in ("1d6r<7", "1d1r1", "1d2r1r2", "1d6r<6!")],
        ("1000d1000r<1000", "too many"),
        ("1d6mi7", "faces"),
        ("1d20 ! attack", "For a label, use #"),
        ("3d6 e", "change the roll"),
        ("4d6k>3", "another roller's"),
        *[
            (input_text, "another roller's")
            for input_text in (
                "1d20cs>19",
                "3d6!p",
                "{1d6,1d8}kh1",
                "floor(1d6/2)",
                "4d6sd",
                "6d10>7f1",
                "2**3",
            )
        ],
        *[
            (input_text, "change the roll")
            for input_text in ("2d20 highest", "3d6 exploding", "2d20 keep the best", "2d6 max")
        ],
    ],
)
def test_invalid_expression_is_rejected_before_rolling(input_text, expected_message):
    with pytest.raises(UserError) as error_info:
        roll_text(input_text, ScriptedDice())
    assert expected_message in str(error_info.value)


def test_result_lines_show_rerolls_bounds_and_labels():
    roll = roll_text("2d6r1mi3[*ice*] + 2[rage]", ScriptedDice("1 5 2"))
    assert format_result_lines(*roll.dice_result.replay_expression()) == [
        r"2d6r1mi3 (~~1~~ 2 as 3, 5) \*ice\* + 2 rage = **10**"
    ]


def test_divisor_that_evaluates_to_zero_is_rejected():
    with pytest.raises(UserError, match="zero"):
        roll_text("6/(1d2-1)", ScriptedDice("1"))


NOTATION_TOKENS = [
    "d",
    "d6",
    "2",
    "10",
    "0",
    "999",
    "kh",
    "dl",
    "e6",
    *("r1", "ro", "r", "!!", "mi2", "ma", "[x]", "[", "//", "к6"),
    ">=",
    "F",
    "morale",
    "favorable",
    "٣",
    *" +-*/()!#%<,x",
]
TEXT_STRATEGY = st.one_of(
    st.text(max_size=300), st.lists(st.sampled_from(NOTATION_TOKENS), max_size=12).map("".join)
)


@settings(max_examples=1000)
@given(TEXT_STRATEGY)
def test_arbitrary_text_parses_or_raises_user_error(text):
    with suppress(UserError):
        lines = format_result_lines(*roll_text(text, Random(1)).dice_result.replay_expression())
        assert 0 < len("\n".join(lines)) < 4096
    for parse in (parse_modifiers, parse_dc, parse_dice_expression, lambda text: parse_stats(text, Sheet())):
        with suppress(UserError):
            assert parse(text) is not None

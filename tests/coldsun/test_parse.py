import pytest

from bot.coldsun.parse.modifiers import parse_dc, parse_modifiers
from bot.coldsun.rules.modifiers import Modifier
from bot.core.errors import UserError


@pytest.mark.parametrize(
    ("input_text", "expected_modifiers"),
    [
        *[
            (input_text, [Modifier(2, "morale", "bless")])
            for input_text in ("+2 bless (morale)", "Bless +2 (Morale bonus)", "+2 (morale, bless)")
        ],
        ("+2 AK-47", [Modifier(2, "ak-47")]),
        ("athletics-10", [Modifier(-10, "athletics")]),
        ("+2 निशाना", [Modifier(2, "निशाना")]),
        ("", []),
        ("3", [Modifier(3)]),
        ("+ 3,", [Modifier(3)]),
        ("−2 +1", [Modifier(-2), Modifier(1)]),
        *[
            (input_text, [Modifier(1, "morale")])
            for input_text in ("+1 morale bonus", "+1Morale", "Morale +1", "morale: 1", "+1 (morale)")
        ],
        *[
            (input_text, [Modifier(4, "athletics"), Modifier(2, "armor")])
            for input_text in (
                "4 athletics 2 armour",
                "+4 athletics and +2 armor",
                "athletics +4; armor +2",
                "athletics +4 armor +2",
            )
        ],
        *[
            (input_text, [Modifier(2, "circumstance", "high ground")])
            for input_text in ("+2 circumstance (high ground)", "+2 circumstance high ground")
        ],
        *[
            (input_text, [Modifier(-2, "circumstance", is_condition=True)])
            for input_text in ("Unfavourable", "-2 unfavorable", "unfavorable -2")
        ],
    ],
)
def test_parse_modifiers_accepts_supported_syntax(input_text, expected_modifiers):
    assert list(parse_modifiers(input_text)) == expected_modifiers


@pytest.mark.parametrize(
    ("input_text", "expected_message"),
    [
        ("+2 equipmnet", "Did you mean equipment"),
        ("athletics", "“athletics”"),
        ("+2 MP-5", "(MP-5)"),
        ("+4, -2 range 30m", "“30m”"),
        ("+2 level 3 kit", "“3 kit”"),
        ("+1d6", "“+1d6”"),
        ("3 4", "“4”"),
        ("+2.5", "“+2.5”"),
        ("+2 *3", "“*3”"),
        ("+4 minus 2", "“minus 2”"),
        ("+4, minus 2", "“minus 2”"),
        ("2 penalty", "minus sign"),
        ("+4 vs 15", "“15”"),
        ("+4 take 10", "“take 10”"),
        ("2 unfavorable", "worth −2"),
        ("+2 equip", "Did you mean equipment"),
        ("+1 favorble", "Did you mean favorable"),
    ],
)
def test_parse_modifiers_rejects_invalid_input(input_text, expected_message):
    with pytest.raises(UserError) as error_info:
        parse_modifiers(input_text)
    assert expected_message in str(error_info.value)


@pytest.mark.parametrize(
    ("input_text", "expected_dc"),
    [
        ("15", 15),
        ("DC 15", 15),
        ("very easy", 0),
        ("Tough +2", 17),
        ("tough−2", 13),
        ("nearly impossible", 40),
    ],
)
def test_parse_dc_accepts_numbers_names_and_adjustments(input_text, expected_dc):
    assert parse_dc(input_text).dc == expected_dc

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.core.durations import format_duration
from bot.core.errors import UserError
from bot.shadowrun.characters.parse.pools import infer_pool_purpose, parse_pool
from bot.shadowrun.characters.parse.weapons import parse_ap, parse_damage_code
from bot.shadowrun.characters.rules.character_model import CharacterModel, CharacterState
from bot.shadowrun.characters.rules.damage import DamageTracks
from bot.shadowrun.characters.rules.pools import build_pool
from bot.shadowrun.characters.rules.sheet import Sheet
from bot.shadowrun.checks.parse import parse_interval_seconds, parse_threshold
from bot.shadowrun.dice.rules.rulesets import HOUSE, SR4A
from tests.harness import KESTREL_STATS
from tests.shadowrun.stats import parse_stats

SHEET = parse_stats(
    f"{KESTREL_STATS}, street Sci-Fi Bars 3, exotic melee weapon 2 (whip), language Japanese N", Sheet()
)


@pytest.mark.parametrize(
    ("input_text", "expected_size"),
    [
        ("12", 12),
        ("12d6", 12),
        ("12 D6", 12),
        ("12 dice", 12),
        ("\uff11\uff12", 12),
        ("5 + 4 - 2", 7),
        ("8 + -2", 6),
        ("-1", -1),
        ("8 − 2", 6),
        ("8–2", 6),
        ("5 agility + 4 pistols", 9),
        ("9, -2 off-hand", 7),
        ("9 -1 (range 2)", 8),
        ("pistols", 8),
        ("PISTOLS(Revolvers)", 10),
        ("Pistols +2 smartlink -1 range", 9),
        ("pistols-2", 6),
        ("pistols+2smartlink.", 10),
        ("will + cha", 5),
        ("willpower+charisma", 5),
        ("wil + cha", 5),
        ("composure", 5),
        ("judge intentions", 6),
        ("edge", 2),
        ("pistols + agility", 8),
        ("logic + pistols", 5),
        ("infiltration", 6),
        ("perception", 2),
        ("unarmedcombat", 3),
        ("sci-fi bars", 6),
        ("exotic melee weapon", 6),
        ("Exotic Melee Weapon (whip) + 1", 7),
        ("body + ballistic", 12),
        *[(f"pistols +2 {label}", 10) for label in ("AK-47", "ak-97 carbine", "M-16", "(MP-5)", "🎯")],
        ("pistols+2smartlink-1", 9),
        *[(f"5 +2 {label}", 7) for label in ("निशाना", "เล็ง", "تَصويب")],
        *[
            (input_text, 8)
            for input_text in ("5 agility + pistols", "AGI 5 + pistols", "pistols + 5 agility")
        ],
        ("3 logic + pistols", 6),
        ("pistols +2 agility", 10),
        ("pistols + smartlink 2", 10),
        ("agility 5 + pistols 4", 8),
        ("pistols + agility 6", 9),
        ("body + 6 armor", 10),
        ("Pistols 4 + Agility 5 − wounds 1", 8),
        ("pistols + 3 edge", 11),
        ("pistols + 2 logic", 10),
        ("street sci-fi bars", 6),
    ],
)
def test_pool_size_for_input_variants_with_wound_modifier(input_text, expected_size):
    pool_spec = parse_pool(input_text, SHEET)
    model = CharacterModel(SHEET, CharacterState(DamageTracks(3)))
    assert (
        build_pool(model, pool_spec, infer_pool_purpose(pool_spec, model.sheet.edition)).size == expected_size
    )


@pytest.mark.parametrize(
    ("input_text", "expected_message"),
    [
        ("", "the end"),
        ("12d8", "“12d8”"),
        ("12 d10", "“d10”"),
        ("5 4", "“4”"),
        ("5 +", "the end"),
        ("2.5", "“2.5”"),
        ("3*4", "“*4”"),
        ("1,000", "“,000”"),
        ("12 (-2)", "“(-2)”"),
        ("10 plus edge", "“plus edge”"),
        ("9 -1 range, 2 wounds", "“, 2 wounds”"),
        ("8²", "“^2”"),
        ("pistols 2", "“2”"),
        ("9 - agility", "Only a number"),
        ("pistol", "Did you mean Pistols?"),
        ("pistols (tasers)", "its specialisation is Revolvers"),
        ("stealth", "skill group"),
        ("japanese", "native"),
        ("pistols + dodge", "one skill"),
        ("pistols +2 MP-5", "write (MP-5)"),
        ("pistols +1 Ares Predator-4", "write (Predator-4)"),
        ("pistols + 6 agility", "write Agility 6"),
        ("5 agilty + pistols", "Did you mean Agility?"),
        *((input_text, "/dice") for input_text in ("1d20", "d20+5", "4d6kh3", "d%")),
        ("wil + cha + log", "two of those"),
        ("+".join("1" * 21), "20 parts"),
    ],
)
def test_parse_pool_rejects_invalid_input(input_text, expected_message):
    with pytest.raises(UserError) as error_info:
        parse_pool(input_text, SHEET)
    assert expected_message in str(error_info.value)


@pytest.mark.parametrize(
    ("input_text", "expected_house", "expected_sr4a"),
    [("3", 3, 3), ("Easy", 1, 1), ("extreme", 4, 5), ("extremely  HARD", 4, 5)],
)
def test_parse_threshold_accepts_number_or_name(input_text, expected_house, expected_sr4a):
    assert parse_threshold(input_text, HOUSE.thresholds) == expected_house
    assert parse_threshold(input_text, SR4A.thresholds) == expected_sr4a


@pytest.mark.parametrize(
    ("input_text", "expected_duration"),
    [
        ("30 min", "30 minutes"),
        ("1h", "1 hour"),
        ("1 Day", "1 day"),
        ("combat turn", "3 seconds"),
        ("2 combat turns", "6 seconds"),
        ("1h30m", "1 hour 30 minutes"),
        ("1 hour and 5 mins.", "1 hour 5 minutes"),
        ("1,5 hours", "1 hour 30 minutes"),
        ("a week", "7 days"),
        ("half an hour", "30 minutes"),
        (".5h", "30 minutes"),
        ("30-min", "30 minutes"),
    ],
)
def test_parse_interval_accepts_input_variants(input_text, expected_duration):
    assert format_duration(parse_interval_seconds(input_text)) == expected_duration


@pytest.mark.parametrize("input_text", ["", "30", "0 min", "-1h", "soon", "1h 30", "999999 months"])
def test_parse_interval_rejects_invalid_input(input_text):
    with pytest.raises(UserError, match="interval"):
        parse_interval_seconds(input_text)


@pytest.mark.parametrize(
    "input_text",
    [
        "agility 5; body 4",
        "AGI=5,BOD=4",
        "Agility: 5 , bod:4.",
        "AGI 5 BOD 4",
        "agi5 bod4",
        "agility 5 and body 4",
    ],
)
def test_parse_stats_accepts_input_variants(input_text):
    assert parse_stats(input_text, Sheet()) == Sheet(ratings={"Agility": 5, "Body": 4})


@pytest.mark.parametrize(
    ("stats", "expected_natural", "expected_rating", "expected_initiative"),
    [("", 4, 6, 9), ("reaction 5", 5, 7, 10), ("reaction 5 (6)", 5, 6, 9), ("reaction 5 (5)", None, 5, 8)],
)
def test_new_natural_rating_keeps_augmentation(stats, expected_natural, expected_rating, expected_initiative):
    sheet = parse_stats(stats, parse_stats("reaction 4 (6), intuition 3", Sheet()))
    assert sheet.natural_ratings.get("Reaction") == expected_natural
    assert (sheet.ratings["Reaction"], sheet.initiative) == (expected_rating, expected_initiative)


@pytest.mark.parametrize(
    "stats",
    ["Pistols 4 (Semi-Automatics +2)", "Pistols (Semi-Automatics +2) 4", "pistols 4 (Semi-Automatics, + 2)"],
)
def test_printed_specialisation_bonus_is_not_part_of_its_name(stats):
    skill = parse_stats(stats, Sheet()).skills["Pistols"]
    assert (skill.rating, skill.specialisation, skill.bonus) == (4, "Semi-Automatics", 0)


@pytest.mark.parametrize(
    ("stats", "expected_ratings"),
    [
        ("Professional Rating 3", {"Edge": 3, "Professional Rating": 3}),
        ("Edge 1, Professional Rating: 3", {"Edge": 1, "Professional Rating": 3}),
        ("Professional Rating 3, EDG 1", {"Edge": 1, "Professional Rating": 3}),
        ("Street Cred: 2, Notoriety 1", {"Street Cred": 2, "Notoriety": 1}),
    ],
)
def test_professional_rating_and_reputation_are_not_parsed_as_skills(stats, expected_ratings):
    assert parse_stats(stats, Sheet()) == Sheet(ratings=expected_ratings)


@pytest.mark.parametrize(
    ("stats", "expected_message"),
    [
        ("device 4, Exploit 5, Stealth 4", "program stealth 4, or stealth group 4"),
        ("Stealth 4, Exploit 5", "program stealth 4, or stealth group 4"),
        ("resonance 3, stealth 2", "program stealth 2, or stealth group 2"),
        ("pistols 4 (revolvers +3)", r"always \+2"),
    ],
)
def test_ambiguous_entry_is_rejected(stats, expected_message):
    with pytest.raises(UserError, match=expected_message):
        parse_stats(stats, Sheet())


def test_explicit_initiative_changes_with_reaction():
    sheet = parse_stats("reaction 4, intuition 3, initiative 9", Sheet())
    assert parse_stats("reaction 6", sheet).initiative == 11


@pytest.mark.parametrize(
    ("input_text", "expected_message"),
    [
        ("body 4, agilty 5", "“agilty 5”.*Agility"),
        ("body 4, agility", "“agility”"),
        ("body 400", "0 to 50"),
        ("passes 5", "1 to 4"),
        ("armor 8", "8/6"),
        ("body 4/5/6", "augmented rating"),
        ("body -2", "body -2"),
        ("metatype pixie body 1", "metatype pixie body 1"),
        ("pistols 4 (+2)", "augmented rating"),
        ("body 2.5", "body 2.5"),
        ("knitting 3", "knowledge skill"),
    ],
)
def test_parse_stats_rejects_input_with_any_invalid_entry(input_text, expected_message):
    with pytest.raises(UserError, match=expected_message):
        parse_stats(input_text, Sheet())


@pytest.mark.parametrize(
    ("input_text", "expected_ap"),
    [("-", (0, False)), ("−1", (-1, False)), ("+5", (5, False)), ("1", (1, False)), ("-Half", (0, True))],
)
def test_parse_ap_accepts_input_variants(input_text, expected_ap):
    assert parse_ap(input_text) == expected_ap


INPUT_TOKENS = [
    "pistols",
    "agility",
    "armor",
    "street",
    "ork",
    "STR",
    "hour",
    "half",
    "n",
    "P",
    "d6",
    "5",
    "12",
    "0",
    "²",
    "٣",
    "ß",
    *" +-(),;/:=.−",
]


@given(st.one_of(st.text(max_size=60), st.lists(st.sampled_from(INPUT_TOKENS), max_size=10).map("".join)))
def test_parsers_return_value_or_raise_user_error_for_any_text(text):
    parsers = (
        parse_interval_seconds,
        parse_damage_code,
        parse_ap,
        lambda input_text: parse_threshold(input_text, HOUSE.thresholds),
        lambda input_text: parse_pool(input_text, SHEET),
        lambda input_text: parse_stats(input_text, SHEET),
    )
    for parse in parsers:
        with suppress(UserError):
            assert parse(text) is not None


def test_parse_stats_accepts_knowledge_skills_and_native_languages():
    input_text = "orc, language English native body 4, language Dutch (native), interest 80s music 2"
    sheet = parse_stats(input_text, Sheet())
    assert (sheet.metatype, sheet.ratings) == ("Ork", {"Body": 4})
    assert {name: (skill.rating, skill.is_native) for name, skill in sheet.skills.items()} == {
        "English": (0, True),
        "Dutch": (0, True),
        "80s music": (2, False),
    }

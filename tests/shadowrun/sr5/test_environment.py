import pytest

from bot.core.errors import UserError
from bot.shadowrun.characters.parse.environment import parse_condition_names
from bot.shadowrun.characters.rules.environment import EnvironmentRules, load_conditions
from bot.shadowrun.characters.rules.ranges import RangeBand
from bot.shadowrun.characters.rules.senses import Sense, find_senses, list_equipment_notes
from bot.shadowrun.dice.rules.editions import Edition
from tests.table.test_campaigns import export_file, import_file


def compute_terms(edition, text, senses_text="", band=None):
    conditions = [load_conditions(edition)[name] for name in parse_condition_names(text, edition)]
    return EnvironmentRules.load(edition).compute_terms(conditions, find_senses(senses_text), band)


@pytest.mark.parametrize(
    ("text", "senses_text", "band", "expected_dice"),
    [
        ("dim light, light rain", "", None, -3),
        ("partial light, light rain, light wind", "", None, -3),
        ("dim light", "", RangeBand.LONG, -6),
        ("total darkness, heavy fog", "", RangeBand.EXTREME, -10),
        ("none", "", RangeBand.POINT_BLANK, 0),
        ("none", "", RangeBand.MEDIUM, -1),
        ("none", "imaging scope", RangeBand.EXTREME, -3),
        ("dim light", "low-light", None, 0),
        ("total darkness", "low-light", None, -6),
        ("total darkness, heavy fog", "thermographic", None, -6),
        ("partial light, light fog", "thermographic", None, 0),
        ("dim light, moderate smoke", "low-light, thermographic", None, -1),
        ("strong wind", "smartlink", None, -3),
    ],
)
def test_only_worst_condition_counts(text, senses_text, band, expected_dice):
    assert sum(term.dice for term in compute_terms(Edition.SR5, text, senses_text, band)) == expected_dice


def test_every_condition_has_a_term():
    assert compute_terms(Edition.SR5, "light wind, total darkness", "thermographic", RangeBand.LONG) == (
        ("total darkness with thermographic vision", -3),
        ("long range (tied)", -3),
        ("light wind (not worst)", 0),
    )


@pytest.mark.parametrize(
    ("text", "expected_dice"),
    [
        ("full darkness", [-6, -6, -3, -3]),
        ("partial light", [-2, 0, -2, -1]),
        ("glare", [-1, -1, -1, 0]),
        ("light fog", [-2, -1, 0, -1]),
        ("heavy rain", [-4, -2, -2, -2]),
        ("thermal smoke", [-4, -2, -4, -2]),  # Normal vision is better than thermographic.
        ("partial light, light smoke", [-4, -1, -2, -2]),
    ],
)
def test_fourth_edition_visibility_is_cumulative_and_ignores_range(text, expected_dice):
    assert [
        sum(term.dice for term in compute_terms(Edition.SR4, text, senses_text, RangeBand.LONG))
        for senses_text in ("", "low-light", "thermographic", "ultrasound")
    ] == expected_dice


def test_conditions_are_read_as_typed():
    names = parse_condition_names("Dark;  Heavy Rain and strong-wind.", Edition.SR5)
    assert names == ("total darkness", "heavy rain", "strong wind")


@pytest.mark.parametrize(
    ("edition", "text", "expected_message"),
    [
        (Edition.SR5, "fog", "light fog, moderate fog or heavy fog"),
        (Edition.SR5, "dim light, total darkness", "Keep one"),
        (Edition.SR5, ",", "names no condition"),
        (Edition.SR4, "gale", "I know partial light"),
    ],
)
def test_invalid_conditions_are_rejected(edition, text, expected_message):
    with pytest.raises(UserError, match=expected_message):
        parse_condition_names(text, edition)


def test_only_equipment_notes_give_senses():
    notes = ["Buy ultrasound", "Optional powers: thermographic", "Cyberware: cybereyes (Low Light)"]
    assert find_senses("; ".join(list_equipment_notes(notes))) == (Sense.LOW_LIGHT,)


async def test_environment_is_public_undoable_and_exported(harness, sr5_gm, ann):
    await ann.assert_rejected("/gm environment conditions:dim light", "GM")
    suggestions = await sr5_gm.get_suggestions("gm environment", "conditions", "dim light, str")
    assert list(suggestions) == ["dim light, strong wind"]
    response = await sr5_gm("/gm environment conditions:dim light, strong wind")
    assert not response.is_ephemeral and "**Dim light** −3 · low-light vision 0" in response.text
    data = await export_file(sr5_gm)
    assert (await sr5_gm("/gm environment conditions:none")).title == "Environment: clear"
    await sr5_gm("/gm undo")
    await harness.restart_bot()
    assert (await ann("/gm environment")).title == "Environment: dim light and strong wind"
    await sr5_gm("/gm rules preset:sr4")
    assert (await ann("/gm environment")).title == "Environment: clear"
    await sr5_gm("/gm environment conditions:glare")
    await import_file(sr5_gm, data)
    assert (await ann("/gm environment")).title == "Environment: dim light and strong wind"


async def test_visual_perception_uses_senses(sr5_gm, ann):
    await ann("/character create name:Rook stats:troll, intuition 4, charisma 2, perception 4 (hearing)")
    await sr5_gm("/gm environment conditions:dim light, strong wind")
    assert "7 dice" in (text := (await ann("/roll pool:perception")).text)
    assert "− dim light with thermographic vision 1" in text and "wind" not in text
    for pool in ("perception (hearing)", "perception + charisma", "perception +0 smell", "8"):
        assert "dim light" not in (await ann("/roll", pool=pool)).text
    await ann("/gear add name:Low-light goggles")
    assert "8 dice" in (await ann("/roll pool:perception")).text
    await ann("/gear remove name:Low-light goggles")
    await ann("/character set stats:ultrasound")
    assert "dim light with ultrasound 0" in (await ann("/roll pool:perception")).text


async def test_attack_uses_weapon_sights_and_melee_ignores_wind(sr5_gm, ann):
    stats = "agility 5, strength 3, automatics 5, smartlink\nWeapons: Ares Alpha w/ imaging scope"
    await ann("/character create name:Rook", stats=stats)
    await sr5_gm("/init add name:Guard stats:body 3, reaction 3, intuition 3")
    await sr5_gm("/gm environment conditions:partial light, strong wind")
    text = (await ann("/attack target:Guard weapon:Ares Alpha range:extreme")).text
    assert "− strong wind with smartlink 3 − extreme range (tied) 3 + partial light (not worst) 0" in text
    text = (await ann("/attack target:Guard weapon:Unarmed Attack")).text
    assert "− partial light 1" in text and "wind" not in text


async def test_fourth_edition_attack_uses_visibility(gm, kestrel):
    await gm("/init add name:Guard stats:body 3, reaction 3, intuition 3")
    await gm("/gm environment conditions:heavy smoke")
    response = await kestrel("/attack target:Guard pool:pistols damage:5P")
    assert "− heavy smoke with low-light vision 2" in response.text

import pytest

from bot.coldsun.parse.effects import parse_effect_modifiers
from bot.coldsun.parse.stats import parse_stats
from bot.coldsun.rules.sheet import Sheet
from bot.core.errors import UserError

SHEET = parse_stats("rifle +3, AK-47 +1, Knowledge (tactics) +2, move silently +1", Sheet())


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("-2", (-2, "", "checks")),
        ("−2 on all checks.", (-2, "", "checks")),
        ("+2 morale", (2, "morale", "checks")),
        ("+2 luck checks", (2, "luck", "checks")),
        ("+2 Morale bonus to RIFLE checks", (2, "morale", "rifle")),
        ("Defence: +1 dodge", (1, "dodge", "defense")),
        ("+1 ak-47", (1, "", "AK-47")),
        ("+1 knowledge (tactics)", (1, "", "Knowledge (tactics)")),
        ("unfavourable move silently", (-2, "circumstance", "move silently")),
    ],
)
def test_parse_effect_entry(text, expected):
    (scoped,) = parse_effect_modifiers(text, SHEET)
    assert (scoped.modifier.value, scoped.modifier.type, scoped.scope) == expected


@pytest.mark.parametrize(
    ("text", "expected_message"),
    [
        ("+2 morale rifel", "Did you mean rifle"),
        ("+2 rifle defense", "one thing to change"),
        ("+2 moral checks", "Did you mean morale"),
        ("-2 checks +1 defense", "Put a comma"),
        ("rifle", "no number"),
        (",", "1 to 40"),
    ],
)
def test_parse_effect_rejects_invalid_entry(text, expected_message):
    with pytest.raises(UserError, match=expected_message):
        parse_effect_modifiers(text, SHEET)


async def test_effects_stack_in_checks_contests_calls_and_odds(harness, jake, gm):
    await jake("/effect add name:Shaken modifiers:-2 checks")
    await jake("/effect add name:Rally modifiers:+2 morale rifle, +1 equipment rifle")
    await harness.restart_bot()
    card = await jake("/check dc:10 modifiers:rifle, +1 morale", dice="3 3 4")
    assert card.title.startswith("15 ·") and "~~+1 equipment (Rally)~~" in card.text
    assert (await jake("/check dc:10 modifiers:athletics", dice="3 3 4")).title.startswith("11 ·")
    assert "+1 = **11**" in (await jake("/contest modifiers:athletics against:0", dice="3 3 4 1 1 2")).text
    assert "3d6 +5 against" in (await jake("/odds check dc:10 modifiers:rifle")).text
    card = await jake.click_button(await gm("/call pool:athletics"), "Roll", dice="3 3 4")
    assert "= **11**" in card.text and "(Shaken)" in card.text
    assert "**Shaken**: −2 checks" in (await jake("/character show")).text
    await jake("/effect remove name:shaken")
    assert "Shaken" not in (await jake("/character show")).text
    await gm("/gm undo")
    assert "Shaken" in (await jake("/character show")).text


async def test_effects_change_initiative_and_defense_and_expire(harness, jake, raider):
    await jake("/effect add name:Alert modifiers:+4 initiative, +3 defense turns:2")
    assert "= **16**" in (await jake("/init join", dice="3 3 4")).text
    assert "Alert (2)" in (await raider("/init start")).text
    card = await raider("/check dc:defense target:Jake character:Raider")
    assert "DC 17" in card.text and "Defense includes: +3 (Alert)" in card.text
    assert "Alert (1)" in (await jake("/init next")).text
    assert "Alert" not in (await jake("/init next")).text
    await jake("/effect add name:Brief modifiers:+1 turns:9")
    await jake("/effect add name:Lasting modifiers:+1")
    await raider("/init end")
    text = (await jake("/character show")).text
    assert "Lasting" in text and "Brief" not in text


async def test_npc_effects_are_secret(harness, jake, raider):
    await raider("/init add name:Raider")
    await raider("/effect add name:Zzward modifiers:+5 defense, +1 checks character:Raider")
    await raider("/init show")
    await raider("/check dc:5 modifiers:claws character:Raider")
    assert "Failure" in (await jake("/check dc:defense modifiers:rifle target:Raider", dice="3 3 4")).title
    await jake("/contest modifiers:0 against:claws opponent:Raider")
    assert not await jake.get_suggestions("effect remove", "name", character="Raider")
    await jake.assert_rejected("/effect remove name:x character:Raider", "Only a GM")
    assert "Zzward" not in harness.get_visible_text(jake)
    assert "Zzward" in harness.get_visible_text(raider)

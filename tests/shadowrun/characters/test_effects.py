import pytest

from bot.core.errors import UserError
from bot.shadowrun.characters.actions.effects import MAX_EFFECTS
from bot.shadowrun.characters.parse.effects import parse_effect_modifiers
from bot.shadowrun.characters.rules.sheet import Sheet


@pytest.mark.parametrize(
    ("input_text", "expected_modifiers"),
    [
        ("-2", {"dice": -2}),
        ("−2 Dice; +3 armour.", {"dice": -2, "Ballistic": 3, "Impact": 3}),
        ("agility +2 and +1 pass", {"Agility": 2, "Passes": 1}),
        ("+2 to pistols, -1 defense, -1 defence", {"Pistols": 2, "defence": -2}),
        ("none", {}),
    ],
)
def test_parse_effect_modifiers_accepts_input_variants(input_text, expected_modifiers):
    assert parse_effect_modifiers(input_text, Sheet()) == expected_modifiers


@pytest.mark.parametrize(
    ("input_text", "expected_message"),
    [
        ("agility 6", r"\+6 or -6"),
        ("+2 agilty", "Did you mean"),
        ("lots", "-2 dice"),
        ("+51", "50"),
        ("+1 edge", "edge"),
    ],
)
def test_invalid_modifiers_are_rejected_with_hint(input_text, expected_message):
    with pytest.raises(UserError, match=expected_message):
        parse_effect_modifiers(input_text, Sheet())


async def test_effect_applies_to_pools_armor_sheet_and_tracker(kestrel, bob):
    await kestrel(
        "/effect add name:Combat drug modifiers:+2 agility, +1 reaction, +3 armor, +1 passes, -1 dice"
    )
    assert "10 dice = Agility 5 + Pistols 4 + Combat drug 1" in (await kestrel("/roll pool:pistols")).text
    assert "Body 4 + armour 9" in (await kestrel("/resist damage:0S")).text
    assert "\n*5 dice" in (await kestrel("/roll pool:5")).text
    sheet_text = await kestrel.get_sheet_text()
    assert "Pistols 4 (Revolvers) · 10 dice" in sheet_text and "Combat drug" in sheet_text
    tracker = await kestrel("/init join")
    assert "Combat drug" in tracker.text and "9" in tracker.text and "2 passes" in tracker.text
    await kestrel("/effect remove name:combat drug")
    assert "9 dice" in (await kestrel("/roll pool:pistols")).text and "Combat drug" not in tracker.text


async def test_timed_effect_expires_and_undo_restores_it(gm, kestrel):
    await kestrel("/init join")
    await gm("/init start")
    await kestrel("/effect add name:Smoke modifiers:-2 turns:2")
    assert "Smoke (1 turn)" in (await gm("/init next")).text
    tracker = await gm("/init next")
    assert "Ended for **Kestrel**: Smoke" in tracker.text
    assert "9 dice" in (await kestrel("/roll pool:pistols")).text
    await gm("/gm undo")
    assert "Smoke 2" in (await kestrel("/roll pool:pistols")).text


async def test_ending_fight_removes_timed_effects_and_keeps_untimed_effects(gm, kestrel):
    await kestrel("/init join")
    await kestrel("/effect add name:Smoke modifiers:-2 turns:9")
    await kestrel("/effect add name:Curse modifiers:-1")
    assert "Smoke" in (await gm("/init end")).text
    assert "8 dice = Agility 5 + Pistols 4 − Curse 1" in (await kestrel("/roll pool:pistols")).text


async def test_npc_effects_are_hidden_from_players(harness, gm, kestrel):
    await gm("/init add name:Boss initiative:9 stats:agility 4, pistols 4")
    await gm("/init start")
    assert (await gm("/effect add name:Frenzy modifiers:+2 turns:1 character:Boss")).is_ephemeral
    await gm("/attack target:Kestrel pool:pistols damage:5P character:Boss")
    await kestrel.assert_rejected("/effect remove name:Frenzy character:Boss", "Only a GM")
    assert not await kestrel.get_suggestions("effect remove", "name", character="Boss")
    await gm("/init next")
    await gm("/gm undo")
    await kestrel("/log show")
    assert "Frenzy" not in harness.get_visible_text(kestrel)


async def test_invalid_effect_commands_are_rejected(kestrel, bob):
    await kestrel.assert_rejected("/effect add name:pron", "Did you mean prone?")
    await kestrel.assert_rejected("/effect remove name:prone", "They have none")
    await bob.assert_rejected("/effect add name:prone character:Kestrel", "their own player")
    for index in range(MAX_EFFECTS):
        await kestrel(f"/effect add name:Note {index} modifiers:none")
    await kestrel.assert_rejected("/effect add name:prone", f"{MAX_EFFECTS} effects at most")


async def test_effects_apply_to_pool_with_explicit_ratings(kestrel):
    await kestrel("/character quality name:Deadeye modifier:2 skills:pistols")
    await kestrel("/damage boxes:3")
    assert "10 dice" in (await kestrel("/roll pool:agility 5 + pistols 4")).text
    assert "10 dice" in (await kestrel("/roll pool:body 4 + ballistic 6")).text


@pytest.fixture
async def cleanup_prompt(gm, kestrel):
    """Return the GM's cleanup prompt for a fight that ended with three effects active."""
    await gm("/init add name:Boss initiative:5")
    await kestrel("/effect add name:in a moving vehicle")
    await kestrel("/effect add name:Curse modifiers:-1 dice")
    await gm("/effect add name:running character:Boss")
    return (await gm("/init end")).followups


async def test_gm_clears_effects_remaining_after_fight(harness, gm, kestrel, cleanup_prompt):
    assert cleanup_prompt.is_ephemeral
    assert "**Kestrel**: in a moving vehicle and Curse\n**Boss**: running" in cleanup_prompt.text
    await harness.restart_bot()
    response = await gm.click_button(cleanup_prompt, "Clear")
    assert response.followups.text.endswith("**Kestrel**: in a moving vehicle and Curse")
    assert "vehicle" not in await kestrel.get_sheet_text()
    assert "running" not in harness.get_visible_text(kestrel)
    await gm("/gm undo")
    assert "running" in await gm.get_sheet_text("/character show character:Boss")


async def test_gm_clears_one_effect_from_menu(gm, cleanup_prompt):
    (index,) = (
        index for index, name in cleanup_prompt.choices["Clear only one"].items() if "vehicle" in name
    )
    assert "**Kestrel**: Curse\n**Boss**: running" in (await gm.select_option(cleanup_prompt, index)).text


async def test_stale_clear_button_clears_nothing(gm, kestrel, cleanup_prompt):
    await kestrel("/effect add name:Flu modifiers:-1 dice")
    response = await gm.click_button(cleanup_prompt, "Clear")
    assert "nothing was cleared" in response.text and "Curse and Flu" in response.text

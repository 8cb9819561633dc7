async def test_saved_weapon_attacks_by_command_and_form(harness, jake, raider):
    await jake.assert_rejected("/character weapon name:Knife damage:1d4", "needs its modifiers")
    await jake.assert_rejected("/character weapon name:Knife pool:knives damage:1d4", "knives")
    await jake("/character weapon name:Rifle damage:2")
    await jake("/character weapon name:Knife pool:+2 damage:1")
    await jake("/init join", dice="6 6 5")
    await raider("/init add name:Raider", dice="1 1 2")
    await raider("/init start")
    card = await jake("/attack target:Raider modifier:-1", dice="3 3 4")
    assert card.title.startswith("14 ·") and "2 damage" in card.text
    form_values = {"target": ["Raider"], "weapon": ["Knife"], "modifiers": "+1", "damage": ""}
    card = await jake.click_button(harness.tracker, "Attack", form=form_values, dice="3 3 4")
    assert card.title.startswith("13 ·") and "1 damage" in card.text
    assert "Knife" in (await jake("/attack target:Raider")).text
    await jake("/character remove name:rifle")
    text = (await jake("/character show")).text
    assert "rifle +3" in text and "Rifle" not in text
    await jake.assert_rejected("/attack target:Raider weapon:rifle", "no weapon on the sheet")


async def test_delay_lowers_initiative_permanently_and_skips_hidden_npcs(harness, jake, raider, bob):
    await jake("/init join", dice="6 6 5")
    await raider("/init add name:Sniper hidden:True initiative:0", dice="5 5 5")
    await raider("/init add name:Raider", dice="3 3 3")
    await raider("/init start")
    await bob.assert_rejected(bob.click_button(harness.tracker, "Delay"), "their own player")
    tracker = await jake.click_button(harness.tracker, "Delay")
    assert tracker.title == "Round 1 · Someone unseen" and "` 9` Jake" in tracker.text
    await raider("/init next")
    assert (await raider("/init next")).title == "Round 1 · Jake"
    await jake.assert_rejected("/init delay", "left to act")
    assert (await jake("/init next")).title == "Round 2 · Someone unseen"
    assert (await raider("/init delay")).is_ephemeral
    assert harness.tracker.title == "Round 2 · Raider" and "Sniper" not in harness.get_visible_text(jake)


async def test_rest_restores_the_points_that_the_gm_names(jake, gm):
    await jake("/damage boxes:11")
    await jake.assert_rejected("/rest time:8 hours boxes:5", "Only a GM")
    await gm.assert_rejected("/rest time:8 hours", "boxes:5")
    assert "Vitality 3/9 · wounds 12/12" in (await gm("/rest time:8 hours boxes:5")).text


async def test_shadowrun_rest_rejects_boxes(kestrel):
    await kestrel.assert_rejected("/rest time:8 hours boxes:5", "no use for boxes")

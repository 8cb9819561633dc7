"""The tracker's Stand up action."""


async def test_stand_up_removes_prone_for_simple_action(harness, gm, kestrel, bob):
    await kestrel("/init join")
    await gm("/init start")
    assert "Stand up" not in [*harness.tracker.buttons, *harness.tracker.menu_actions]
    await kestrel("/effect add name:prone")
    stale_tracker = harness.copy_message(harness.tracker)
    await bob.assert_rejected(bob.click_button(harness.tracker, "Stand up"), "their own player")
    await kestrel.click_button(harness.tracker, "Stand up")
    assert "Actions left: 1 Simple, 1 Free" in harness.tracker.text and "prone" not in harness.tracker.text
    await kestrel.assert_rejected(kestrel.click_button(stale_tracker, "Stand up"), "is prone")
    await gm("/gm undo")
    assert "Stand up" in harness.tracker.buttons


async def test_npc_menu_has_stand_up_whether_or_not_prone(harness, sr5_gm):
    await sr5_gm("/init add name:Guard initiative:9 count:2 squad:True")
    await sr5_gm("/init start")
    await sr5_gm.assert_rejected(sr5_gm.click_button(harness.tracker, "Stand up"), "is prone")
    previous_components = harness.tracker.message.components
    await sr5_gm("/effect add name:prone character:Guard 2")
    assert harness.tracker.message.components == previous_components
    assert "**Guard 2** stands up" in (await sr5_gm.click_button(harness.tracker, "Stand up")).text

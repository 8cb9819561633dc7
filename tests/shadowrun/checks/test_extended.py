import pytest

START_MAGLOCK = "/extended start name:Maglock pool:4 threshold:5 interval:30 min"


async def test_task_accumulates_hits_and_time_across_restart(harness, ann, bob):
    announcement = await ann(START_MAGLOCK)
    assert "**0/5**" in announcement.text and harness.dice.roll_count == 0
    await bob.assert_rejected(bob.click_button(announcement, "Roll"), "their own player or a GM")
    first_roll = await ann.click_button(announcement, "Roll", dice="5 6 2 2")
    assert first_roll.title == "2 hits" and "**2/5** ▰▰▰▰▱▱▱▱▱▱ · 1 roll · 30 minutes" in first_roll.text
    await ann.assert_rejected(ann.click_button(announcement, "Roll"), "moved on")
    await harness.restart_bot()
    assert (await ann("/extended roll modifier:-3", dice="2")).title == "0 hits"
    last_roll = await ann("/extended roll name:maglock", dice="5 5 5 2")
    assert (last_roll.title, last_roll.buttons) == ("3 hits · Success", [])
    assert (
        "**5/5** ▰▰▰▰▰▰▰▰▰▰ · 3 rolls · 1 hour 30 minutes · **finished**"
        in (await bob("/extended list")).text
    )
    await ann.assert_rejected("/extended roll name:Maglock", "is over")
    assert "**0/5**" in (await ann(START_MAGLOCK)).text


async def test_rush_halves_interval_and_roll_limit_fails_task(ann):
    await ann(f"{START_MAGLOCK} rush:True limit:1")
    response = await ann("/extended roll", dice="5 3 2 2")
    assert response.title == "1 hit · Failure · Glitch"
    assert (
        "The GM decides" in response.text
        and "1 of 1 roll · 15 minutes · rushed · **failed**" in response.text
    )


async def test_edge_applies_only_to_latest_interval_roll(ann):
    await ann("/edge set rating:2")
    await ann(START_MAGLOCK)
    first_roll = await ann("/extended roll", dice="5 2 2 2")
    second_roll = await ann("/extended roll", dice="5 2 2 2")
    await ann.assert_rejected(ann.click_button(first_roll, "Reroll misses"), "That roll is over")
    await ann.click_button(second_roll, "Reroll misses", dice="5 5 2")
    assert "**4/5**" in second_roll.text and "2 rolls" in second_roll.text
    assert (await ann.click_button(second_roll, "Roll", dice="5 2 2 2")).title == "1 hit · Success"


async def test_sr4_glitch_loses_hits_unless_edge_negates_it(gm, ann):
    await gm("/gm rules preset:sr4")
    await ann("/edge set rating:2")
    await ann(START_MAGLOCK)
    await ann("/extended roll", dice="5 5 5 2")
    assert "**2/5**" in (await ann("/extended roll", dice="5 2 1 1  2")).text
    ruined_roll = await ann("/extended roll", dice="5 2 1 1  3")
    assert ruined_roll.title == "1 hit · Failure · Glitch" and "costs 3 hits" in ruined_roll.text
    await ann.click_button(ruined_roll, "Negate glitch")
    assert "**3/5**" in ruined_roll.text and ruined_roll.buttons == ["Roll"]
    critical_glitch_roll = await ann("/extended roll", dice="2 2 1 1")
    assert critical_glitch_roll.title == "0 hits · Failure · Critical glitch"
    await ann.click_button(critical_glitch_roll, "Reroll misses", dice="5 2 2 2  1")
    assert critical_glitch_roll.title == "1 hit · Glitch" and "**3/5**" in critical_glitch_roll.text


async def test_sr4a_pool_shrinks_until_exhausted(gm, ann):
    await gm("/gm rules preset:sr4a")
    assert "**0/6**" in (await ann("/extended start name:Lock pool:2 threshold:easy interval:1h")).text
    assert (await ann("/extended roll", dice="5 5")).title == "2 hits"
    assert (await ann("/extended roll", dice="5")).title == "1 hit · Failure"


async def test_gm_correction_disables_edge_on_latest_roll(gm, ann):
    await ann("/edge set rating:2")
    await ann(START_MAGLOCK)
    response = await ann("/extended roll")
    await ann.assert_rejected("/extended set name:Maglock hits:4", "Only a GM")
    assert "**4/8**" in (await gm("/extended set name:Maglock hits:4 threshold:average")).text
    await ann.assert_rejected(ann.click_button(response, "Reroll misses", dice=""), "corrected")
    assert await ann.get_suggestions("extended stop", "name", "lock") == {"Maglock": "Maglock"}
    await ann("/extended stop name:Maglock")
    await ann.assert_rejected(ann.click_button(response, "Roll"), "stopped")


async def test_secret_threshold_is_visible_only_to_gm(harness, gm, ann):
    await ann("/edge set rating:2")
    await ann.assert_rejected(f"{START_MAGLOCK} secret:True", "Only a GM")
    announcement = await gm(
        "/extended start name:Node pool:4 threshold:17 interval:1h secret:True character:Ann"
    )
    assert announcement.is_ephemeral and "0/17" in announcement.text
    roll = await ann.click_button(announcement.followups, "Roll", dice="5 5 2 2")
    await ann.assert_rejected(ann.click_button(roll, "View"), "Only a GM")
    assert "2/17" in (await gm.click_button(roll, "View")).text
    for command in (
        "/extended list",
        "/extended set name:Node hits:3",
        "/gm undo",
        "/extended stop name:Node",
    ):
        await gm(command)
    visible_text = harness.get_visible_text(ann)
    assert "**2/?**" in visible_text and "17" not in visible_text and "▱" not in visible_text


@pytest.mark.parametrize(
    ("command", "expected_message"),
    [
        (START_MAGLOCK, "already under way"),
        ("/extended start name:B pool:4 threshold:5 interval:30", "30 min"),
        ("/extended start name:B pool:0 threshold:5 interval:1h", "at least one die"),
        ("/extended roll name:Maglok", "Did you mean Maglock?"),
    ],
)
async def test_invalid_input_is_rejected(ann, command, expected_message):
    await ann(START_MAGLOCK)
    await ann.assert_rejected(command, expected_message)


async def test_list_paginates_maximum_number_of_tasks(ann):
    for index in range(50):
        await ann(f"/extended start name:{'*' * 90} {index} pool:4 threshold:5 interval:1h")
    await ann.assert_rejected(START_MAGLOCK, "50 open")
    pages = (await ann("/extended list")).messages
    assert len(pages) > 1 and sum(page.embeds[0].description.count("**0/5**") for page in pages) == 50


async def test_gm_task_is_not_reassigned_to_active_npc(gm):
    await gm(START_MAGLOCK)
    await gm("/character create name:Boss")
    await gm("/character use character:Boss")
    assert "**Gem** · Maglock" in (await gm("/extended roll")).text

import re

import discord
import pytest

UNDONE_MARKER = "*Undone by Gem.*"


@pytest.mark.parametrize(
    "command_line",
    [
        "/roll pool:3 edge:True character:Kestrel",
        "/damage boxes:4 character:Kestrel",
        "/character delete character:Kestrel",
        "/init add name:Ganger initiative:5 count:3",
        "/init start",
        "/init end",
        "/gm rules preset:sr4a",
        "/extended start name:Lock pool:3 threshold:5 interval:1h",
        "/character set stats:body 1 character:Kestrel",
    ],
)
async def test_undo_restores_every_kind_of_change_after_restart(harness, gm, kestrel, command_line):
    await kestrel("/init join")
    previous_dump = harness.dump_database(["state"])
    await gm(command_line)
    assert harness.dump_database(["state"]) != previous_dump
    await harness.restart_bot()
    command_name = re.sub(r" \w+:.*", "", command_line)
    assert f"took back {command_name} by **Gem**" in (await gm("/gm undo")).text
    assert harness.dump_database(["state"]) == previous_dump


async def test_plain_roll_creates_no_undo_record_and_undone_roll_stays_in_log(gm, kestrel, bob):
    response = await kestrel("/roll pool:2", dice="2 2")
    await kestrel.click_button(response, "Reroll misses", dice="5 5")
    await bob("/roll pool:1")
    undo_response = await gm("/gm undo")
    assert "Back to Kestrel: Edge 3/3" in undo_response.text
    assert undo_response.followups.title == "0 hits · Failure"
    log_text = (await bob("/log show")).text
    assert "**undone**\n↳ ~~2 hits~~" in log_text and log_text.count("undone") == 1
    assert (
        await kestrel.click_button(undo_response.followups, "Add Edge dice", dice="5 2 2")
    ).title == "1 hit"


async def test_undo_history_is_limited_to_fifty_records(gm, ann):
    for rating in range(52):
        await ann(f"/edge set rating:{rating % 20}")
    for _ in range(50):
        response = await gm("/gm undo")
    assert "Back to Ann: Edge 0/1" in response.text
    await gm.assert_rejected("/gm undo", "nothing to undo")


async def test_undo_keeps_opposed_test_answered_after_the_change(gm, kestrel, bob):
    contest = await kestrel("/opposed pool:1")
    await kestrel("/roll pool:1 edge:True")
    stale_message = gm.harness.copy_message(contest)
    await bob.click_button(contest, "Oppose", form={"answer": "1"})
    await gm("/gm undo")
    assert (await bob("/log show")).text.count("undone") == 1
    await bob.assert_rejected(bob.click_button(stale_message, "Oppose"), "answered")


async def test_undoing_reset_restores_hidden_and_pending_rolls_despite_later_rolls(gm, kestrel, bob):
    stub = (await kestrel("/roll pool:2 visibility:gm", dice="5 2")).followups
    pending_card = await bob("/opposed pool:1")
    await gm.click_button(await gm("/gm reset"), "Reset")
    await bob("/roll pool:1")
    await gm("/gm undo")
    assert (
        await kestrel.click_button(await kestrel.click_button(stub, "View"), "Reroll misses", dice="5")
    ).title == "2 hits"
    assert (await kestrel.click_button(pending_card, "Oppose", form={"answer": "1"})).title == "Tie"


async def test_undo_does_not_reopen_edge_closed_by_later_roll(gm, kestrel):
    first_card = await kestrel("/roll pool:1")
    await kestrel("/roll pool:1 edge:True")
    await kestrel("/roll pool:1")
    await gm("/gm undo")
    await kestrel.assert_rejected(kestrel.click_button(first_card, "Reroll misses"), "That roll is over")


async def test_undo_requires_confirmation_when_later_entries_are_affected(harness, gm, kestrel, bob):
    response = await kestrel.click_button(await kestrel("/opposed pool:1"), "Reroll misses", dice="5")
    await bob.click_button(response, "Oppose", form={"answer": "2"}, dice="5 5")
    previous_dump = harness.dump_database()
    prompt = await gm("/gm undo")
    assert prompt.is_ephemeral
    assert prompt.buttons == ["Undo", "Cancel"]
    assert harness.dump_database() == previous_dump
    assert "Edge on a roll by **Ann**" in prompt.text and "• **Bob** · opposed test · 2 hits" in prompt.text
    stale_message = harness.copy_message(prompt)
    await bob.assert_rejected(bob.click_button(stale_message, "Undo"), "Only a GM")
    await harness.restart_bot()
    undo_response = (await gm.click_button(prompt, "Undo")).followups
    assert not undo_response.is_ephemeral
    assert "• **Bob**" in undo_response.text
    assert "Oppose" in undo_response.followups.buttons
    dump_after_undo = harness.dump_database()
    assert "nothing was undone" in (await gm.click_button(stale_message, "Undo")).text
    assert harness.dump_database() == dump_after_undo


@pytest.mark.parametrize("command_line", ["/gm reset", "/edge burn character:Kestrel", "/privacy delete"])
async def test_every_confirmation_can_be_cancelled(harness, gm, kestrel, command_line):
    prompt = await gm(command_line)
    previous_dump = harness.dump_database()
    assert "Nothing was changed" in (await gm.click_button(prompt, "Cancel")).text
    assert not prompt.buttons and harness.dump_database() == previous_dump


async def test_undo_never_changes_gm_list(gm, ann, bob):
    await gm("/roll pool:1 visibility:blind")
    await gm("/gm add", member=bob.member)
    await gm("/gm remove", member=bob.member)
    await gm.assert_rejected("/gm undo", "nothing to undo")
    await ann.assert_rejected("/gm claim", "already has a GM")
    assert "No GM is left" in (await gm("/gm remove", member=gm.member)).text


@pytest.mark.parametrize("command_line", ["/roll pool:2 edge:True", "/damage boxes:3"])
async def test_undo_marks_original_message(harness, gm, kestrel, command_line):
    response = await kestrel(command_line)
    await harness.restart_bot()
    await gm("/gm undo")
    assert (response.text, response.buttons) == (UNDONE_MARKER, [])


async def test_each_undo_leaves_one_active_card(gm, kestrel):
    first_card = await kestrel.click_button(await kestrel("/roll pool:1"), "Reroll misses", dice="5")
    second_card = await kestrel.click_button((await gm("/gm undo")).followups, "Add Edge dice")
    third_card = (await gm("/gm undo")).followups
    assert (first_card.text, second_card.text, third_card.title) == (
        UNDONE_MARKER,
        UNDONE_MARKER,
        "0 hits · Failure",
    )


async def test_undoing_next_reposts_tracker(gm, ann, bob):
    await ann("/init join initiative:9")
    await bob("/init join initiative:5")
    await gm.click_button(await gm("/init start"), "Next")
    reposted_tracker = (await gm("/gm undo")).followups
    assert gm.harness.tracker.title == reposted_tracker.title == "Turn 1 · Pass 1 · Ann"
    assert reposted_tracker.mentioned_user_ids == [ann.id]
    assert (await ann.click_button(reposted_tracker, "Next")).title == "Turn 1 · Pass 1 · Bob"


async def test_edge_on_ephemeral_card_updates_revealed_card(kestrel):
    private_card = await kestrel("/roll pool:2 visibility:gm", dice="2 2")
    revealed_card = await kestrel.click_button(private_card.followups, "Reveal")
    assert len((await kestrel.click_button(private_card, "Reroll misses", dice="5 5")).messages) == 1
    assert (revealed_card.title, revealed_card.buttons) == ("2 hits", [])


async def test_undo_keeps_revealed_roll_public(gm, kestrel, bob):
    private_card = await kestrel("/roll pool:2 visibility:gm", dice="5 2")
    await kestrel.click_button(private_card, "Reroll misses", dice="5")
    revealed_card = await kestrel.click_button(private_card.followups, "Reveal")
    reposted_card = (await gm("/gm undo")).followups
    assert (revealed_card.text, reposted_card.title, reposted_card.is_ephemeral) == (
        UNDONE_MARKER,
        "1 hit",
        False,
    )
    await kestrel.click_button(reposted_card, "Reroll misses", dice="6")
    assert "hidden" not in (await bob("/log show")).text


@pytest.mark.parametrize(
    "command_line",
    [
        "/roll pool:2 edge:True visibility:me character:Kestrel",
        "/damage boxes:1 character:Sniper",
        "/init set name:Sniper score:3",
        "/character create name:Nyx",
    ],
)
async def test_unannounced_change_is_undone_ephemerally(harness, gm, kestrel, command_line):
    await gm("/init add name:Sniper initiative:9 hidden:True")
    previous_text = harness.get_visible_text(kestrel)
    await gm(command_line)
    assert (await gm("/gm undo")).title == "Undone" and harness.get_visible_text(kestrel) == previous_text


@pytest.mark.parametrize("command_line", ["/init delay", "/damage boxes:30 character:Sniper"])
async def test_hidden_npc_phase_ends_without_public_reason(harness, gm, kestrel, command_line):
    await gm("/init add name:Sniper initiative:19 hidden:True stats:body 3, willpower 3")
    await kestrel("/init join")
    await gm("/init start")
    assert (await gm(command_line)).is_ephemeral and harness.tracker.title.endswith("Kestrel")
    assert (await gm("/gm undo")).is_ephemeral and harness.tracker.title.endswith("Someone unseen")
    assert "took back" not in harness.get_visible_text(kestrel)


async def test_change_in_linked_thread_is_undone_in_that_thread(harness, gm, kestrel, bob):
    thread = await harness.create_thread(discord.ChannelType.private_thread)
    await gm("/gm link", channel=thread)
    await kestrel.click_button(await kestrel("/roll pool:1 label:Betrayal", channel=thread), "Reroll misses")
    previous_text = harness.get_visible_text(bob)
    response = await gm("/gm undo")
    assert response.is_ephemeral and harness.get_visible_text(bob) == previous_text
    assert [message.channel_id for message in response.followups.messages] == [thread.id] * 2
    assert response.followups.followups.buttons


async def test_undoing_reset_restores_tracker_of_unstarted_fight(harness, gm, ann):
    await ann("/init join initiative:9")
    await gm.click_button(await gm("/gm reset"), "Reset")
    await gm("/gm undo")
    assert harness.tracker.title == "Roll initiative"


async def test_undo_notice_lists_only_changed_summaries(gm, kestrel):
    await gm("/ledger award karma:2")
    notice_text = (await gm("/gm undo")).text
    assert "Back to Kestrel: 0 karma" in notice_text and "Edge" not in notice_text
    await kestrel("/character set stats:charisma 5")
    assert "Back to" not in (await gm("/gm undo")).text


async def test_undoing_reset_restores_tracker_of_empty_fight(harness, gm):
    await gm("/init start")
    await gm.click_button(await gm("/gm reset"), "Reset")
    await gm("/gm undo")
    assert harness.tracker.buttons == ["Join", "Start"]


async def test_undoing_reset_does_not_reveal_fight_of_hidden_npcs(harness, gm, ann):
    await gm("/init add name:Lurker initiative:9 hidden:True")
    await gm.click_button(await gm("/gm reset"), "Reset")
    await gm("/gm undo")
    assert "Roll initiative" not in harness.get_visible_text(ann)

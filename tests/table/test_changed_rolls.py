"""Message updates and notifications when a roll is amended or undone."""

import pytest


async def test_amendment_marks_old_public_card(kestrel):
    old_card = await kestrel("/roll pool:2 threshold:2", dice="5 5")
    new_card = await kestrel("/amend dice:-1")
    assert old_card.text == "*Amended: the new card is below.*" and not old_card.buttons
    assert new_card.title == "1 hit · Failure"


async def test_amendment_marks_old_public_card_of_npc(gm):
    await gm("/character create name:Boss")
    old_card = (await gm("/roll pool:2 character:Boss")).followups
    await gm("/amend dice:-1 character:Boss")
    assert old_card.text == "*Amended: the new card is below.*"


async def test_card_is_marked_with_bot_token_after_interaction_token_expires(harness, kestrel):
    old_card = await kestrel("/opposed pool:2")
    await harness.env.advance_time(16 * 60)
    await kestrel("/amend dice:-1")
    assert old_card.text == "*Amended: the new card is below.*"


async def test_amended_hidden_roll_keeps_its_buttons_and_pings_the_gm(harness, gm, kestrel, bob):
    private_card = await kestrel("/opposed pool:2 visibility:gm", dice="5 5")
    stub = private_card.followups
    await harness.restart_bot()
    notice = (await kestrel("/amend dice:-1 reason:smoke")).followups
    assert notice.mentioned_user_ids == [gm.id]
    assert "smoke" in (await gm.click_button(notice, "View")).text
    assert "smoke" in (await gm.click_button(stub, "View")).text
    await bob.assert_rejected(bob.click_button(notice, "View"), "someone else")
    await bob.click_button(stub, "Oppose", form={"answer": "1"})
    assert "smoke" not in harness.get_visible_text(bob)
    assert (await kestrel.click_button(stub, "Reveal")).title == "Kestrel wins · 1 net hit"


async def test_amended_blind_roll_keeps_its_buttons_and_pings_nobody(gm, kestrel):
    stub = (await kestrel("/roll pool:2 visibility:blind", dice="5 5")).followups
    assert len((await gm("/amend dice:-1 character:Kestrel")).messages) == 1
    assert (await gm.click_button(stub, "Reveal")).title == "1 hit"


async def test_gm_amendment_of_hidden_roll_pings_its_player(gm, kestrel):
    private_card = await kestrel("/roll pool:2 visibility:gm", dice="5 5")
    notice = (await gm("/amend dice:-1 character:Kestrel")).followups
    assert notice.mentioned_user_ids == [kestrel.id] and private_card.text == "*Amended.*"
    assert (await kestrel.click_button(notice, "View")).title == "1 hit"


@pytest.mark.parametrize("visibility", ["gm", "me"])
async def test_undoing_edge_on_hidden_roll_notifies_only_its_player(harness, gm, kestrel, bob, visibility):
    private_card = await kestrel(f"/roll pool:2 visibility:{visibility}", dice="5 2")
    await kestrel.click_button(private_card, "Reroll misses", dice="5")
    undo_response = await gm("/gm undo")
    assert undo_response.is_ephemeral
    assert undo_response.mentioned_user_ids == [kestrel.id]
    assert private_card.text == "*Undone by Gem.*"
    notice = harness.latest_public_message
    assert notice.text == f"<@{kestrel.id}>, there is an update for you."
    await bob.assert_rejected(bob.click_button(notice, "View"), "someone else")
    current_card = await kestrel.click_button(notice, "View")
    assert current_card.title == "1 hit" and "Edge 3/3" in current_card.text
    assert (await kestrel.click_button(current_card, "Reroll misses", dice="5")).title == "2 hits"


async def test_undoing_entire_private_roll_notifies_its_player(harness, gm, kestrel):
    await kestrel("/roll pool:2 visibility:me edge:True")
    assert (await gm("/gm undo")).mentioned_user_ids == [kestrel.id]
    assert "undid" in (await kestrel.click_button(harness.latest_public_message, "View")).text


async def test_reset_of_only_pending_rolls_can_be_undone(gm, ann, bob):
    card = await ann("/teamwork pool:3")
    await gm.click_button(await gm("/gm reset"), "Reset")
    assert "took back /gm reset" in (await gm("/gm undo")).text
    assert (await bob.click_button(card, "Help", form={"pool": "2"})).title == "Teamwork · 1 helper"


@pytest.mark.parametrize("command_line", ["/contest modifiers:+1 against:-9", "/opposed pool:5 against:1"])
async def test_log_shows_author_of_proxy_roll(kestrel, bob, command_line):
    await bob(command_line, opponent="Kestrel")
    assert "rolled by Bob" in (await kestrel("/log show character:Kestrel")).text
    assert "rolled by" not in (await kestrel("/log show character:Bob")).text

import discord
import pytest

ATTACK_COMMAND = "/attack target:Kestrel pool:2 damage:5P"


@pytest.mark.parametrize(
    "command_line",
    [ATTACK_COMMAND, "/opposed pool:2 opponent:Kestrel", "/contest modifiers:1 opponent:Kestrel"],
)
async def test_responder_is_pinged_once(kestrel, bob, command_line):
    assert (await bob(command_line, dice="5 2")).mentioned_user_ids == [kestrel.id]


async def test_no_ping_for_own_action_or_second_response(gm, kestrel, bob):
    await gm("/character create name:Boss stats:reaction 1")
    assert not (await gm("/attack target:Boss pool:1 damage:1P", dice="5")).mentioned_user_ids
    assert (await bob("/attack target:Boss pool:1 damage:1P", dice="5")).mentioned_user_ids == [gm.id]
    assert not (await gm.click_button(await bob(ATTACK_COMMAND, dice="5"), "Defend")).mentioned_user_ids


async def test_edge_that_turns_miss_into_hit_pings_target(kestrel, bob):
    await bob("/edge set rating:1")
    response = await bob(ATTACK_COMMAND)
    assert not response.mentioned_user_ids
    assert (await bob.click_button(response, "Reroll misses", dice="5")).mentioned_user_ids == [kestrel.id]


async def test_hidden_roll_pings_nobody_and_is_listed_only_for_opponent(gm, kestrel, bob):
    assert not (await gm("/opposed pool:2 opponent:Kestrel label:Poison visibility:gm")).mentioned_user_ids
    assert "Nothing" in (await bob("/waiting")).text
    waiting_response = await kestrel("/waiting")
    assert waiting_response.buttons == ["Oppose", "Oppose with Edge", "Cancel"]
    assert "Poison" not in waiting_response.text


async def test_roll_in_linked_thread_pings_nobody(harness, gm, kestrel):
    thread = await harness.create_thread(discord.ChannelType.private_thread)
    await gm("/gm link", channel=thread)
    assert not (await gm(ATTACK_COMMAND, dice="5", channel=thread)).mentioned_user_ids


async def test_waiting_shows_working_buttons_for_own_responses(harness, gm, kestrel, bob):
    await bob("/init join initiative:12")
    await gm("/init start")
    card = await bob(ATTACK_COMMAND, dice="5")
    assert "Waiting for **Kestrel** to defend" in harness.tracker.text
    assert (await bob("/waiting")).buttons == ["Attack", "Delay", "Next"]
    await harness.restart_bot()
    waiting_response = await kestrel.click_button(harness.tracker, "Waiting")
    assert waiting_response.is_ephemeral
    assert "**Kestrel** to defend against 1 hit (**Bob**)" in waiting_response.text
    assert "Pass 1 · Bob" in waiting_response.text
    await kestrel.click_button(waiting_response, "Resolve")
    assert card.title == "Kestrel takes 6 Stun" and "Waiting" not in harness.tracker.text


async def test_waiting_omits_deleted_character(kestrel, bob):
    await bob(ATTACK_COMMAND, dice="5")
    await kestrel("/character delete")
    assert "Nothing" in (await bob("/waiting")).text


async def test_waiting_numbers_rolls_of_one_attacker(kestrel, bob):
    await bob(ATTACK_COMMAND, dice="5 5")
    await bob(ATTACK_COMMAND, dice="5 2")
    response = await kestrel("/waiting")
    assert "against 1 hit (**Bob**, roll 2 of 2)" in response.text
    assert "against 2 hits (**Bob**, roll 1 of 2)" in response.followups.text

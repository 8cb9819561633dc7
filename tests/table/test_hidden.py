import asyncio

import pytest

ROLL_COMMANDS = ["/roll pool:3", "/opposed pool:2 against:1", "/check dc:10", "/dice expression:3d6"]


@pytest.mark.parametrize("command_line", ROLL_COMMANDS)
@pytest.mark.parametrize(
    ("visibility", "allowed_viewers"), [("me", "Ann"), ("gm", "Ann Gem"), ("blind", "Gem")]
)
async def test_hidden_roll_is_visible_only_to_allowed_viewers(
    harness, gm, ann, bob, command_line, visibility, allowed_viewers
):
    await ann("/edge set rating:2")
    label = " # Poison" if "dice" in command_line else " label:Poison"
    response = await ann(f"{command_line}{label} visibility:{visibility}", dice="1 1 5")
    assert response.is_ephemeral
    for user in (gm, ann, bob):
        if visibility != "me":
            assert (response.followups.title, response.followups.buttons) == (
                "Hidden roll",
                ["View", "Reveal"],
            )
            await user.click_button(response.followups, "View")
        await user("/log show")
        exported_log = await (await user("/log export")).message.attachments[0].read()
        is_allowed = user.member.name in allowed_viewers
        assert (b"Poison" in exported_log) == ("Poison" in harness.get_visible_text(user)) == is_allowed
    assert "Reroll" not in harness.get_visible_text(bob)
    assert "**0 six-sided dice**" in (await gm("/log stats")).text


async def test_edge_on_hidden_roll_stays_private_until_reveal(harness, gm, ann, bob):
    await ann("/edge set rating:2")
    response = await ann("/roll pool:2 visibility:gm", dice="1 2")
    stub = response.followups
    assert (await ann.click_button(response, "Negate glitch")).is_ephemeral
    await gm("/gm undo")
    assert "litch" not in harness.get_visible_text(bob)
    await bob.assert_rejected(bob.click_button(stub, "Reveal"), "hidden")
    await harness.restart_bot()
    assert (await ann.click_button(stub, "Reveal")).title == "0 hits · Failure · Critical glitch"
    assert "Critical glitch" in (await bob("/log show")).text


async def test_only_gm_can_reveal_blind_roll(gm, ann):
    stub = (await ann("/roll pool:2 visibility:blind", dice="5 5")).followups
    await ann.assert_rejected(ann.click_button(stub, "Reveal"), "only GMs")
    assert (await gm.click_button(stub, "Reveal")).title == "2 hits"


async def test_responder_cannot_see_hidden_roll_result(harness, gm, ann, bob):
    await ann.assert_rejected(ann("/teamwork pool:2 visibility:me"), "visibility gm")
    stub = (await ann("/opposed pool:2 visibility:gm", dice="5 5")).followups
    await bob.click_button(stub, "Oppose", form={"answer": "2"})
    teamwork_stub = (await ann("/teamwork pool:2 visibility:gm")).followups
    await bob.click_button(teamwork_stub, "Help", form={"pool": "2"})
    assert (await ann.click_button(teamwork_stub, "Roll")).followups.title == "0 hits · Failure"
    await bob("/log show")
    assert "hit" not in harness.get_visible_text(bob) and "wins" not in harness.get_visible_text(bob)
    assert (await ann.click_button(stub, "View")).title == "Ann wins · 2 net hits"


async def test_npc_buttons_do_not_disclose_remaining_edge(gm):
    await gm("/character create name:Boss stats:edge 1")
    buttons_with_full_edge = (await gm("/roll pool:2 character:Boss")).buttons
    await gm("/edge spend character:Boss")
    assert (await gm("/roll pool:2 character:Boss")).buttons == buttons_with_full_edge


async def test_slow_roll_is_deferred_ephemerally_then_posted_publicly(harness, ann, bob, monkeypatch):
    database = harness.env.bot.store.database
    save_writes = database.save_writes

    async def save_with_delay(writes):
        await asyncio.sleep(0.05)
        await save_writes(writes)

    monkeypatch.setattr("cogs.ui.context.DEFER_TIMEOUT_SECONDS", 0.01)
    monkeypatch.setattr(database, "save_writes", save_with_delay)
    response = await ann("/roll pool:2", dice="5 5")
    assert response.result.ephemeral and response.result.response is None  # The placeholder has been deleted.
    assert harness.get_visible_text(ann) == harness.get_visible_text(bob) == response.text
    assert response.title == "2 hits"


@pytest.mark.parametrize("visibility", ["me", "gm", "blind"])
async def test_hidden_gm_roll_for_player_keeps_earlier_edge_buttons_valid(gm, kestrel, visibility):
    response = await kestrel("/roll pool:1")
    await gm(f"/roll pool:perception character:Kestrel visibility:{visibility}")
    assert (await kestrel.click_button(response, "Reroll misses", dice="5")).title == "1 hit"


async def test_teamwork_stub_names_leader_instead_of_helper(gm, ann, bob):
    stub = (await ann("/teamwork pool:2 visibility:gm")).followups
    await bob.click_button(stub, "Help", form={"pool": "2"})
    assert "**Ann** is rolling in secret" in stub.text

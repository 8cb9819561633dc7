import pytest

from tests.scripted_dice import build_pool_faces


@pytest.fixture
async def wire(bob):
    await bob("/character create name:Wire stats:agility 3")
    return bob


async def test_group_roll_mentions_players_and_ranks_results_on_one_card(harness, gm, kestrel, wire):
    card = await gm("/call pool:perception threshold:2")
    assert len(card.messages) == 1 and set(card.mentioned_user_ids) == {kestrel.id, wire.id}
    await kestrel.click_button(card, "Roll", dice=build_pool_faces((1, 3)))
    await kestrel.assert_rejected(kestrel.click_button(card, "Roll"), "not waiting for you")
    await harness.restart_bot()
    response = await wire.click_button(card, "Roll", form={"answer": "4"}, dice=build_pool_faces((2, 4)))
    assert response.title == "Perception · threshold 2 · 1 of 2 succeed" and "Roll" not in response.buttons
    assert response.text.index("Wire") < response.text.index("Kestrel")
    response = await kestrel.click_button(response, "Reroll misses · Kestrel", dice="5 5")
    assert response.title.endswith("2 of 2 succeed") and response.text.index("Kestrel") < response.text.index(
        "Wire"
    )


async def test_npcs_roll_immediately_and_gm_can_roll_for_remaining_players(gm, kestrel, wire):
    await gm("/character create name:Dog stats:intuition 6, perception 3")
    card = (await gm("/call pool:perception who:players, Dog", dice=build_pool_faces((4, 9)))).followups
    assert "**Dog** · 4 hits\n" in card.text and "9 dice" not in card.text
    await wire.assert_rejected(wire.click_button(card, "Roll all"), "Only a GM")
    assert "rolled by Gem" in (await gm.click_button(card, "Roll all")).text
    await gm.assert_rejected(gm.click_button(card, "Roll all"), "No sheet has that for Wire")


async def test_blind_group_roll_is_hidden_from_players(harness, gm, kestrel, wire):
    earlier_roll = await kestrel("/roll pool:4")
    response = await gm("/call pool:perception visibility:blind", dice=build_pool_faces((1, 3)))
    assert (
        response.is_ephemeral
        and "**Kestrel** · 1 hit" in response.text
        and "No sheet has it for **Wire**" in response.text
    )
    assert response.buttons == ["Reveal"] and "Nothing." in (await kestrel("/waiting")).text
    assert len(response.messages) == 1 and "Perception" not in harness.get_visible_text(kestrel)
    assert "Roll log: 1 entry" in (await kestrel("/privacy show")).text
    assert "Edge dice:" in (await kestrel.click_button(earlier_roll, "Add Edge dice")).text


async def test_undo_reverts_group_roll_and_its_log_entries(harness, gm, kestrel):
    card = await gm("/call pool:perception")
    await kestrel.click_button(card, "Roll")
    await gm.click_button(await gm("/gm undo"), "Undo")
    assert card.text == "*Undone by Gem.*" and "undone" in (await kestrel("/log show")).text


async def test_invalid_group_roll_is_rejected_with_reason(gm, kestrel):
    await gm("/init add name:Sniper initiative:5 hidden:True")
    await kestrel.assert_rejected("/call pool:perception", "Only a GM")
    await gm.assert_rejected("/call pool:perceptoin", "Did you mean Perception")
    await gm.assert_rejected("/call pool:5 who:Sniper", "visibility blind")


async def test_responders_can_spend_edge_before_rolling(gm, kestrel, bob):
    await bob("/edge set rating:2")
    teamwork_card = await kestrel("/teamwork pool:4")
    await bob.click_button(teamwork_card, "Help with Edge", form={"pool": "1"}, dice="6 3 3 5")
    assert (
        "Edge before the roll: 9 dice" in (await kestrel.click_button(teamwork_card, "Roll with Edge")).text
    )
    opposed_card = await kestrel("/opposed pool:2")
    assert (
        "Edge before the roll: 5 dice"
        in (await bob.click_button(opposed_card, "Oppose with Edge", form={"answer": "3"})).text
    )
    await bob.assert_rejected(
        bob.click_button(await kestrel("/opposed pool:2"), "Oppose with Edge"), "no Edge left"
    )
    assert (
        "Edge before the roll: 6 dice"
        in (await kestrel.click_button(await gm("/call pool:3"), "Roll with Edge")).text
    )

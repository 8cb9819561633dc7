import pytest


async def test_opposed_rolls_both_pools_with_group_bonus(ann):
    response = await ann("/opposed pool:3 against:2 opponent:Guards group:3", dice="5 2 2  6 6 5 2")
    assert response.title == "Guards wins · 2 net hits" and "4 dice = 2 + group 2" in response.text
    assert (await ann("/opposed pool:1 against:1", dice="5 6")).title == "Tie"


async def test_npc_opposing_pool_is_read_from_sheet_and_hidden(gm, kestrel):
    await gm("/character create name:Guard stats:intuition 1, perception 1 (hearing)")
    response = await kestrel("/opposed pool:2 against:perception opponent:guard", dice="5 5  5 2")
    assert response.title == "Kestrel wins · 1 net hit" and response.text.endswith("**Guard** · 1 hit")
    error_response = await kestrel.assert_rejected(
        "/opposed pool:2 against:perception (sight) opponent:Guard", "specialisation"
    )
    assert "earing" not in error_response.text
    await kestrel.assert_rejected("/odds opposed pool:2 against:perception opponent:Guard", "guess a number")


async def test_each_participant_spends_own_edge_and_outcome_updates(kestrel, bob):
    await bob("/edge set rating:1")
    response = await kestrel("/opposed pool:2", dice="5 2")
    await kestrel.assert_rejected(kestrel.click_button(response, "Oppose"), "your own roll")
    await bob.click_button(response, "Oppose", form={"answer": "2"}, dice="2 2")
    assert response.title == "Kestrel wins · 1 net hit"
    kestrel_menu = await kestrel.click_button(response, "Edge")
    copied_menu = bob.harness.copy_message(kestrel_menu)
    await bob.assert_rejected(bob.click_button(copied_menu, "Reroll misses · Kestrel"), "their own player")
    assert (
        await bob.click_button(response, "Reroll misses · Bob", dice="5 5")
    ).title == "Bob wins · 1 net hit"
    assert (await kestrel.click_button(response, "Reroll misses · Kestrel", dice="6")).title == "Tie"


async def test_second_concurrent_oppose_response_is_rejected(harness, ann, bob):
    response = await ann("/opposed pool:2")
    modal = await harness.gm.click_button(response, "Oppose")
    await bob.click_button(response, "Oppose", form={"answer": "2"})
    await harness.gm.assert_rejected(harness.gm.submit_modal(modal, {"answer": "9"}), "answered")


async def test_only_named_opponent_can_respond(harness, kestrel, bob):
    await bob.assert_rejected("/opposed pool:2 opponent:Kestral", "Did you mean Kestrel?")
    response = await bob("/opposed pool:2 opponent:Kestrel")
    await harness.gm.assert_rejected(harness.gm.click_button(response, "Oppose"), "their own player")
    stale_message = harness.copy_message(response)
    await kestrel("/character delete character:Kestrel")
    await kestrel.assert_rejected(kestrel.click_button(stale_message, "Oppose"), "has been deleted")


async def test_helpers_roll_once_and_critical_glitch_raises_threshold(harness, kestrel, bob):
    await bob("/character create name:Wire stats:agility 2, pistols 1, edge 1")
    response = await kestrel("/teamwork pool:pistols (revolvers) -9 threshold:1")
    await kestrel.assert_rejected(kestrel.click_button(response, "Help"), "You lead")
    await bob.click_button(response, "Help", dice="5 2 2")
    await bob.assert_rejected(bob.click_button(response, "Help"), "already helped")
    await bob.click_button(response, "Reroll misses", dice="5 2")
    await harness.gm.click_button(response, "Help", form={"pool": "2"}, dice="1 1")
    assert "The threshold rises from 1 to 2, for 1 critical glitch." in response.text
    await bob.assert_rejected(bob.click_button(response, "Roll"), "their own player")
    stale_message = harness.copy_message(response)
    await harness.restart_bot()
    await kestrel.click_button(response, "Roll", dice="5 5 2 2")
    assert (
        response.title == "2 hits · Success"
        and "teamwork 2" in response.text
        and "Threshold 2 · 0 net hits" in response.text
    )
    await kestrel.assert_rejected(kestrel.click_button(stale_message, "Roll"), "already rolled")


async def test_helper_edge_is_rejected_after_leader_rolls(harness, ann, bob):
    await bob("/edge set rating:2")
    await ann("/edge set rating:2")
    response = await ann("/teamwork pool:2")
    await bob.click_button(response, "Help", form={"pool": "2"})
    stale_message = harness.copy_message(response)
    await ann.click_button(response, "Roll")
    await bob.assert_rejected(bob.click_button(stale_message, "Reroll misses"), "too late")


async def test_maximum_teamwork_test_fits_in_one_message(harness, ann):
    response = await ann("/teamwork pool:100")
    harness.dice.default_face = 5
    for index in range(10):
        await harness.create_user(f"{'_' * 30}{index}").click_button(response, "Help", form={"pool": "100"})
    await harness.bob.assert_rejected(harness.bob.click_button(response, "Help"), "10 helpers")
    assert len((await ann.click_button(response, "Roll")).messages) == 1 and response.title == "100 hits"


async def test_oldest_pending_rolls_are_evicted_at_storage_limit(harness, ann, bob):
    oldest_test = await ann("/opposed pool:1")
    for _ in range(55):
        await ann("/opposed pool:1")
    assert harness.execute_sql("SELECT count(*) FROM state") == [(50,)]
    await bob.assert_rejected(bob.click_button(oldest_test, "Oppose"), "That roll is over")


async def test_opposed_roll_neither_reveals_opponent_stats_nor_closes_their_roll(gm, kestrel, bob):
    await gm("/character create name:Boss stats:body 7")
    assert "wins" in (await bob("/opposed pool:1 against:body +90 opponent:Boss group:6", dice="5")).title
    await bob.assert_rejected("/opposed pool:1 against:body opponent:Boss visibility:me", "visibility gm")
    response = await kestrel("/roll pool:1")
    await bob("/opposed pool:1 against:1 opponent:Kestrel")
    assert (await kestrel.click_button(response, "Reroll misses", dice="5")).title == "1 hit"


async def test_numeric_opposing_pool_accepts_any_name_but_skill_pool_requires_sheet(gm, kestrel):
    await gm("/init add name:Ganger initiative:5 count:2")
    assert (await gm("/opposed pool:1 against:1 opponent:Gangers group:2", dice="2 5 2")).title.startswith(
        "Gangers wins"
    )
    await kestrel.assert_rejected("/opposed pool:1 against:perception", "no sheet to read")
    await kestrel.assert_rejected(
        "/opposed pool:1 against:perception opponent:Gangr 1", "Did you mean Ganger 1"
    )


@pytest.mark.parametrize("opponent_template", ["Kestrel", "ann", "@Ann", "<@{id}>"])
async def test_named_user_or_character_responds_for_themselves(harness, gm, kestrel, bob, opponent_template):
    opponent = opponent_template.format(id=kestrel.id)
    other_user = harness.create_user("Cy")
    test = await bob("/opposed pool:1", opponent=opponent)
    contest = await bob("/contest modifiers:1", opponent=opponent)
    for response in (test, contest):
        await other_user.assert_rejected(other_user.click_button(response, "Oppose"), "GM")
    await kestrel.click_button(test, "Oppose", form={"answer": "pistols"})
    assert (
        "**Kestrel** · 0 hits · Edge 3/3\n3 3 3 3 3 3 3 3 3\n*9 dice" in test.text
        and "Reroll misses · Kestrel" in test.buttons
    )
    await kestrel.click_button(contest, "Oppose", form={"answer": "2"})
    assert contest.title in ("Kestrel wins · 11 to 10", "Ann wins · 11 to 10")


async def test_gm_can_respond_for_unknown_name_or_another_user(gm, ann, bob):
    npc_test = await ann("/opposed pool:1 opponent:Guard")
    player_test = await ann(f"/opposed pool:1 opponent:<@{bob.id}>")
    assert f"Waiting for <@{bob.id}>" in player_test.text
    assert (await gm.click_button(npc_test, "Oppose", form={"answer": "1"}, dice="5")).title.startswith(
        "Guard wins"
    )
    assert "rolled by Gem" in (await gm.click_button(player_test, "Oppose", form={"answer": "1"})).text


async def test_gm_roll_for_player_without_character_shows_proxy_credit(gm, ann):
    for command in ("/teamwork pool:2", "/extended start name:Lock pool:2 threshold:5 interval:1h"):
        assert "rolled by Gem" in (await gm.click_button(await ann(command), "Roll")).text


async def test_title_shows_only_winner_glitch(kestrel, bob):
    losing_response = await bob("/opposed pool:2 against:1", dice="1 1  5")
    assert (
        losing_response.title == "Opposition wins · 1 net hit"
        and "0 hits · Critical glitch" in losing_response.text
    )
    assert (await bob("/opposed pool:2 against:1", dice="5 1  2")).title == "Bob wins · 1 net hit · Glitch"
    attack = await bob("/attack target:Kestrel pool:1 damage:5P", dice="5")
    assert (await kestrel.click_button(attack, "Defend", dice="1 1 1 1")).title == "Bob wins · 1 net hit"
    assert (await bob("/attack target:Kestrel pool:1 damage:5P", dice="1")).title == "Kestrel wins · Miss"

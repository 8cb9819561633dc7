async def test_only_gm_can_add_edge_points(gm, ann):
    assert (await ann("/edge set rating:3")).title == "Ann · Edge 3/3"
    assert "Spent a point · Dead Man's Trigger" in (await ann("/edge spend reason:Dead Man's Trigger")).text
    assert (await ann("/edge set rating:5")).title == "Ann · Edge 2/5"
    for command in ("/edge set rating:5 left:5", "/edge refresh", "/edge award"):
        await ann.assert_rejected(command, "Only a GM")
    response = await gm("/edge award character:ann")
    assert response.title == "Ann · Edge 3/5" and "By Gem" in response.text
    assert (await gm("/edge set rating:4 left:1 character:Ann")).title == "Ann · Edge 1/4"
    await gm.assert_rejected("/edge set rating:4 left:5 character:Ann", "more than the rating")


async def test_refresh_fills_every_pool_and_shows_npcs_only_to_gm(gm, ann):
    await ann("/edge set rating:3")
    await ann("/edge spend")
    await gm("/character create name:Boss stats:edge 2")
    assert (await gm("/edge spend character:Boss")).is_ephemeral
    response = await gm("/edge refresh")
    assert response.embed.description == "**Ann** · Edge 2/3 → Edge 3/3"
    assert response.followups.is_ephemeral and "**Boss** · Edge 1/2 → Edge 2/2" in response.followups.text
    await gm.assert_rejected("/edge award character:Ann", "already full")
    assert (await ann("/edge show")).text == "Edge\n**Ann** · Edge 3/3 ●●●"


async def test_refresh_without_gm_suggests_gm_claim(ann):
    await ann.assert_rejected("/edge refresh", "/gm claim")


async def test_player_cannot_spend_another_players_edge(ann, bob):
    await ann("/edge set rating:3")
    await bob.assert_rejected("/edge spend character:Ann", "their own player or a GM")
    await bob.assert_rejected("/edge spend", "no character")


async def test_burn_requires_confirmation_and_applies_once(harness, gm, ann, bob):
    await ann("/edge set rating:2")
    prompt = await ann("/edge burn reason:Not today")
    assert "Edge 2/2" in (await ann("/edge show")).text
    stale_prompt = harness.copy_message(prompt)
    await bob.assert_rejected(bob.click_button(stale_prompt, "Burn"), "already answered or replaced")
    await harness.restart_bot()
    announcement = (await ann.click_button(prompt, "Burn")).followups
    assert (
        not announcement.is_ephemeral
        and announcement.title == "Ann · Edge 1/1"
        and "Not today" in announcement.text
    )
    await ann.assert_rejected(ann.click_button(stale_prompt, "Burn"), "already answered")
    assert "Burnt Edge stays burnt" in (await ann("/edge set rating:2")).text
    await ann.click_button(await ann("/edge burn"), "Burn")
    await ann.assert_rejected("/edge burn", "nothing to burn")
    assert (await gm("/edge set rating:2 character:Ann")).title == "Ann · Edge 0/2"


async def test_users_with_same_display_name_get_separate_pools(harness, ann):
    await ann("/edge set rating:2")
    assert (await harness.create_user("ann")("/edge set rating:4")).title == "ann 2 · Edge 4/4"


async def test_lowering_rating_does_not_allow_deleting_character_with_spent_edge(gm, ann):
    await ann("/edge set rating:3")
    await ann("/edge spend")
    for command in ("/edge set rating:2", "/edge set rating:0", "/character set stats:body 2, edge 0"):
        await ann(command)
        await ann.assert_rejected("/character delete", "Only a GM")
    await gm("/edge refresh")
    assert (await ann("/character delete")).title == "Ann · deleted"

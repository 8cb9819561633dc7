import pytest

from tests.chummer_builders import build_save


@pytest.fixture
async def runner(gm, ann):
    await ann("/character create name:Wire stats:human, body 4, agility 4, edge 3, pistols 4, karma 30")
    return ann


async def spend_karma(user, improvement):
    return await user.click_button(await user("/character advance", improvement=improvement), "Spend")


async def test_spend_changes_sheet_and_ledger_once_in_one_undo_step(harness, gm, runner):
    prompt = await runner("/character advance improvement:pistols 5")
    assert prompt.is_ephemeral and prompt.title == "Spend 10 karma?" and "leaves 20 karma" in prompt.text
    stale_prompt = harness.copy_message(prompt)
    await harness.restart_bot()
    await runner.click_button(prompt, "Spend")
    assert "Pistols 4 → 5" in harness.get_visible_text(gm)
    assert "**−10 karma** · Pistols 4 → 5" in (await runner("/ledger show")).text
    await runner.assert_rejected(runner.click_button(stale_prompt, "Spend"), "already answered")
    await gm("/gm undo")
    sheet_text = await runner.get_sheet_text()
    assert "Pistols 4" in sheet_text and "30 karma" in sheet_text


@pytest.mark.parametrize(
    ("command", "expected_message"),
    [
        ("/gm rules preset:sr4a", "has changed"),
        ("/character set character:Wire stats:agility 5", "has changed"),
        ("/ledger award karma:-20", "too little"),
        ("/character delete character:Wire", "deleted"),
    ],
)
async def test_spend_rechecks_price_and_balance(gm, runner, command, expected_message):
    prompt = await runner("/character advance improvement:agility")
    await gm(command)
    await runner.assert_rejected(runner.click_button(prompt, "Spend"), expected_message)


async def test_advance_requires_control_and_karma(gm, runner, bob):
    await bob.assert_rejected("/character advance improvement:body character:Wire", "own player or a GM")
    await runner.assert_rejected("/character advance improvement:body 6", "costs 33 karma, and Wire has 30")
    prompt = await runner("/character advance improvement:body")
    await gm("/character give character:Wire", player=bob.member)
    await runner.assert_rejected(runner.click_button(prompt, "Spend"), "own player or a GM")


async def test_bought_edge_is_available_and_replaces_burnt_point(runner):
    await runner.click_button(await runner("/edge burn"), "Burn")
    await runner("/edge spend")
    await spend_karma(runner, "edge")
    assert "Edge 2/3" in await runner.get_sheet_text()


async def test_suggestions_have_next_rating_and_cost_but_no_npc_stats(gm, runner):
    suggestions = await runner.get_suggestions("character advance", "improvement", "pist")
    assert suggestions == {"Pistols 5 · 10 karma": "Pistols 5"}
    prompt = await runner("/character advance", improvement="Pistols 5 · 10 karma")
    assert prompt.title == "Spend 10 karma?"
    await gm("/character create name:Fixer stats:pistols 2")
    assert not await runner.get_suggestions("character advance", "improvement", "pist", character="Fixer")


async def test_npc_advancement_is_private(harness, gm, runner):
    await gm("/character create name:Fixer stats:pistols 2, karma 9")
    await spend_karma(gm, "pistols")
    assert "Pistols 3" in await gm.get_sheet_text() and "Fixer" not in harness.get_visible_text(runner)


async def test_import_reply_shows_reverted_advancement(ann):
    upload = ("a.chum", build_save(karma=20))
    await ann("/character import", file=upload)
    await spend_karma(ann, "archery")
    await spend_karma(ann, "ambidextrous")
    response = await ann("/character import", file=upload)
    assert "**Archery**: 1 → none" in response.text and "positive, 5 BP → none" in response.text


@pytest.mark.parametrize("source", ["stats", "chummer"])
async def test_existing_grade_is_shown_and_sets_next_cost(ann, source):
    if source == "chummer":
        await ann("/character import", file=("a.chum", build_save(initiategrade=2)))
    else:
        await ann("/character create name:Moth stats:initiate grade 2")
    await ann("/character set stats:magic 5, karma 20")
    assert "Initiate Grade 2" in await ann.get_sheet_text()
    assert (await ann("/character advance improvement:initiation")).title == "Spend 19 karma?"

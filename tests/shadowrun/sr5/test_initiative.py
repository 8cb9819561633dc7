import pytest

from tests.scripted_dice import build_pool_faces
from tests.shadowrun.initiative.test_commands import parse_order


@pytest.fixture
async def joined(sr5_gm, ann, bob):
    """A fight that has not started, in which Ann has 23, Ganger has 13 and Bob has 10."""
    await ann("/edge set rating:2")
    await bob("/edge set rating:3")
    await ann("/init join initiative:11 dice:3", dice="6 4 2")
    await sr5_gm("/init add name:Ganger initiative:8", dice="5")
    await bob("/init join initiative:7", dice="3")


@pytest.fixture
async def tracker(joined, gm):
    return await gm("/init start")


async def play_remaining_turn(gm):
    """Return the initials of those who act in the rest of turn 1, with passes separated by bars."""
    initials_by_pass = {}
    title = (await gm("/init show")).title
    while title.startswith("Turn 1"):
        _, pass_name, name = title.split(" · ")
        initials_by_pass[pass_name] = initials_by_pass.get(pass_name, "") + name[0]
        title = (await gm("/init next")).title
    return " | ".join(initials_by_pass.values())


async def test_scores_fall_by_10_each_pass_across_restart_and_undo(harness, gm, tracker):
    assert parse_order(tracker) == [("23", "Ann"), ("13", "Ganger"), ("10", "Bob")]
    assert "passes" not in tracker.text
    for _ in range(3):
        response = await gm("/init next")
    assert parse_order(response) == [("13", "Ann"), ("3", "Ganger"), ("0", "Bob")]
    await harness.restart_bot()
    await gm("/gm undo")
    assert await play_remaining_turn(gm) == "B | AG | A"


async def test_join_shows_sum_and_late_join_shows_passes_gone(harness, gm, tracker):
    for _ in range(3):
        await gm("/init next")
    response = await harness.create_user("Dee")("/init join initiative:8 dice:2", dice="6 1")
    assert "Initiative 8 + 2d6 −10 for passes gone = 5\n6 1" in response.text
    assert await play_remaining_turn(gm) == "ADG | A"


async def test_join_form_asks_for_dice(harness, sr5_gm, ann):
    board = await sr5_gm("/init start")
    form = {"Initiative": "9", "Initiative Dice": "2"}
    response = await ann.click_button(board, "Join", dice="4 5", form=form)
    assert "Initiative 9 + 2d6 = 18" in response.text


async def test_other_editions_options_are_refused(gm, ann):
    await ann.assert_rejected("/init join initiative:8 dice:2", "dice option is not part of fourth edition")
    await ann("/init join initiative:8")
    await ann.assert_rejected("/init edge use:blitz", "must be dice, first or pass")
    await ann.assert_rejected("/init interrupt action:Intercept", "No interrupt costs score in fourth")
    await gm("/init end")
    await gm("/gm rules preset:sr5")
    await ann("/init join initiative:8")
    for line in ("/init join passes:2", "/init add name:Rat passes:2", "/init set name:Ann passes:2"):
        await gm.assert_rejected(line, "passes option is not part of fifth edition")
    await ann.assert_rejected("/init edge use:first", "must be seize, blitz or defend")
    assert [*(await ann.get_suggestions("init edge", "use")).values()] == ["seize", "blitz", "defend"]


async def test_seize_is_first_in_every_pass_and_keeps_score(gm, ann, bob, tracker):
    response = await bob("/init edge use:seize")
    assert "seizes the initiative" in response.text and parse_order(response)[0] == ("10", "Bob")
    await bob.assert_rejected("/init edge use:seize", "already seized")
    assert await play_remaining_turn(gm) == "BAG | AG | A"
    assert "first" not in (await gm("/init show")).text


async def test_seize_lasts_into_later_passes_and_needs_a_phase(gm, ann, bob, tracker):
    await gm("/character set character:Ganger stats:edge 1")
    await gm("/init edge use:seize name:Ganger")
    for _ in range(3):
        await gm("/init next")
    await bob.assert_rejected("/init edge use:seize", "no action phase left")
    assert await play_remaining_turn(gm) == "GA | A"


async def test_blitz_adds_dice_up_to_five_for_one_turn(harness, gm, ann, bob, tracker):
    response = await bob("/init edge use:blitz", dice="2 4 5 6")
    assert "blitzes · 3 2 4 5 6" in response.text and parse_order(response)[0] == ("27", "Bob")
    await bob.assert_rejected("/init edge use:blitz", "already has 5d6")
    assert await play_remaining_turn(gm) == "BAG | BAG | BA"
    assert ("10", "Bob") in parse_order(await gm("/init next"))
    await ann.assert_rejected("/init edge use:blitz", "too late for Blitz")


async def test_edge_on_joining_is_blitz(sr5_gm, ann):
    await ann("/edge set rating:2")
    await ann.assert_rejected("/init join initiative:7 dice:5 edge:True", "Edge would add none")
    response = await ann("/init join initiative:7 edge:True", dice="2 3 4 5 6")
    assert "Initiative 7 + 5d6 = 27" in response.text and "1/2" in response.text


async def test_changed_dice_apply_at_once_and_undo_restores_score(harness, gm, bob, tracker):
    await bob("/character set stats:initiative 7 + 3d6", dice="6 5")
    assert ("21", "Bob") in parse_order(await gm("/init show"))
    assert ("17", "Bob") in parse_order(await bob("/init join dice:2", dice="4"))
    await gm("/gm undo")
    assert ("21", "Bob") in parse_order(await gm("/init show"))


async def test_interrupts_need_whole_cost(gm, ann, bob, tracker):
    response = await bob("/init interrupt action:full defense")
    assert "takes Full Defense, for −10" in response.text and "` 0` Bob · Full Defense" in response.text
    await bob.assert_rejected("/init interrupt action:Full Defense", "already on Full Defense")
    await bob.assert_rejected("/init interrupt action:Intercept", "Intercept costs 5 Initiative")
    await bob.assert_rejected("/init interrupt action:Intercept name:Ann", "Ann")
    assert "Intercept −5" in (await ann("/init interrupt action:Intercept")).text
    assert await play_remaining_turn(gm) == "AG | AG"


async def test_delayed_action_shows_its_modifier(gm, ann, tracker):
    await ann("/init delay")
    assert "delayed, −1 die" in (await ann("/init act")).text
    assert "delayed" not in (await ann("/init next")).text


async def test_failed_surprise_costs_10_until_turn_ends(gm, joined):
    response = await gm("/init surprise alerted:Bob", dice=build_pool_faces((3, 11), (2, 8), (3, 10)))
    assert "**Ganger** · 2 hits · failed" in response.text
    assert "` 3` Ganger · surprised" in (await gm("/init start")).text
    assert await play_remaining_turn(gm) == "ABG | A | A"
    assert "surprised" not in (await gm("/init show")).text


async def test_critical_glitch_on_surprise_loses_first_phase(gm, joined):
    await gm("/init surprise ambushers:Ganger", dice="1 " * 11 + build_pool_faces((3, 14), (3, 7)))
    await gm("/init start")
    assert await play_remaining_turn(gm) == "GB | AG"


async def test_edge_keeps_defence_but_not_score(gm, ann, bob, joined):
    await gm("/init set name:Bob score:14")
    await gm("/init surprise", dice=build_pool_faces((3, 11), (2, 7), (3, 8)))
    response = await bob("/init edge use:defend")
    assert response.text.count("surprised") == 1 and ("4", "Bob") in parse_order(response)
    await ann.assert_rejected("/init edge use:defend", "is not surprised")


async def test_second_chance_on_surprise_restores_score(gm, bob, joined):
    response = await gm("/init surprise", dice=build_pool_faces((3, 11), (3, 8), (2, 7)))
    await bob.click_button(response.followups, "Second Chance · Bob", dice="5 2 2 2 2")
    response = await gm("/init show")
    assert ("10", "Bob") in parse_order(response) and "surprised" not in response.text


async def test_squad_shares_roll_and_npc_dice_stay_secret(harness, sr5_gm, ann):
    await sr5_gm("/init add name:Guard initiative:7 dice:2 count:3 squad:True stats:edge 2", dice="6 5")
    await sr5_gm("/init add name:Lieutenant initiative:9", dice="2")
    await sr5_gm("/init edge use:blitz name:Guard", dice="1 2 4")
    await sr5_gm("/init start")
    response = await sr5_gm("/init interrupt action:Full Defense name:Guard")
    assert [score for score, _ in parse_order(response)] == ["15", "11"]
    assert "3 on Full Defense" in response.text
    text = (await ann("/log show")).text + harness.get_visible_text(ann)
    assert "Score 18" in text and not any(
        secret in text for secret in ("2d6", "3d6", "6 5", "1 2 4", "blitz")
    )


ATTACK = "/attack target:Bob pool:6 damage:5P melee:True"
SHOT = "/attack target:Bob pool:6 damage:5P"


async def test_second_attack_in_phase_is_reported(harness, ann, tracker):
    assert "The GM decides" not in (await ann(SHOT)).text
    board = await ann("/init show")
    assert "1 Simple (no attack)" in board.text and "Attack" not in board.buttons
    assert "more than this action phase holds" in (await ann(SHOT)).text


async def test_intercept_allows_one_attack_out_of_turn(gm, ann, tracker):
    await ann("/init next")
    await ann("/init interrupt action:Intercept")
    assert "out of turn" not in (await ann(ATTACK)).text
    assert "out of turn" in (await ann(ATTACK)).text


async def test_delayed_attack_loses_one_die(harness, ann, tracker):
    await ann("/init delay")
    await ann("/init act")
    roll_count = harness.dice.roll_count
    assert "delayed" in (await ann(SHOT)).text and harness.dice.roll_count == roll_count + 5


@pytest.mark.parametrize(("spends_edge", "expected_dice_count"), [(False, 0), (True, 7)])
async def test_edge_restores_defence_against_pending_attack(
    gm, ann, bob, joined, spends_edge, expected_dice_count
):
    await bob("/character set stats:reaction 4, intuition 3, body 3, willpower 3, armor 0")
    await gm("/init surprise", dice=build_pool_faces((3, 11), (3, 8), (2, 7)))
    await gm("/init start")
    card = await ann(SHOT, dice=build_pool_faces((1, 6)))
    if spends_edge:
        await bob("/init edge use:defend")
    response = await bob.click_button(card, "Resolve", dice="5 " * expected_dice_count)
    assert ("Reaction 4 + Intuition 3" in response.text) is spends_edge


async def test_encounter_rolls_each_npcs_dice(sr5_gm):
    await sr5_gm("/character create name:Guard stats:initiative 8 + 2d6")
    await sr5_gm("/encounter add name:Lobby npc:Guard count:2 squad:True")
    response = await sr5_gm("/encounter start name:Lobby", dice="6 3")
    assert parse_order(response) == [("17", "Guard 1–2")]

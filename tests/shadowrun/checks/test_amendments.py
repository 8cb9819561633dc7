from random import Random

from hypothesis import given
from hypothesis import strategies as st

from bot.shadowrun.dice.rules import dice_results
from bot.shadowrun.dice.rules.dice_rules import EdgeUse
from tests.scripted_dice import ScriptedDice
from tests.shadowrun.combat.helpers import get_sheet_text


async def test_amend_removes_last_dice_and_restores_them_before_rolling_new_ones(harness, ann):
    await ann("/roll pool:5 threshold:2", dice="5 1 3 6 1")
    await harness.restart_bot()
    response = await ann("/amend dice:-2 reason:smoke")
    assert response.title == "1 hit · Failure" and "3 dice = 5 − amended 2" in response.text
    assert (
        "*Amended by Ann: −2, smoke*" in response.text
        and "By Ann: −2, smoke" in (await ann("/log show")).text
    )
    assert (await ann("/amend dice:3", dice="5")).title == "3 hits · Success"
    assert "6 six-sided dice" in (await ann("/log stats")).text


@given(
    st.integers(), st.integers(2, 12), st.sampled_from([None, EdgeUse.BEFORE, EdgeUse.REROLL, EdgeUse.DICE])
)
def test_removing_and_restoring_dice_returns_original_result(seed, pool_size, use):
    rng = Random(seed)
    original = dice_results.roll_pool_dice(rng, pool_size, 3 if use is EdgeUse.BEFORE else None)
    original = (
        dice_results.apply_edge_use(rng, original, use, 3)
        if use in (EdgeUse.REROLL, EdgeUse.DICE)
        else original
    )
    reduced, _ = dice_results.resize_dice_result(ScriptedDice(), original, pool_size, -(pool_size // 2))
    assert reduced.hits <= original.hits
    assert dice_results.resize_dice_result(
        ScriptedDice(), reduced, pool_size - pool_size // 2, pool_size // 2
    ) == (original, ())


async def test_amend_adds_and_removes_edge_dice_with_their_source_die(kestrel):
    await kestrel("/roll pool:2 edge:True", dice="3 6 5 3 3 5")
    assert (await kestrel("/amend dice:-1")).title == "1 hit"
    await kestrel.assert_rejected("/amend dice:-1", "take it back")
    await kestrel.click_button(await kestrel("/roll pool:2", dice="5 3"), "Reroll misses", dice="3")
    assert (await kestrel("/amend dice:1", dice="3 5")).title == "2 hits"


async def test_any_subroll_is_amendable_until_its_result_is_applied(kestrel, gm):
    await gm("/character create name:Guard stats:body 2, reaction 2, willpower 3, armor 0/0")
    attack = await kestrel("/attack target:Guard pool:3 damage:4P", dice="5 5 5")
    await gm.click_button(attack, "Defend", dice="5 5")
    response = await kestrel("/amend dice:-1")
    assert response.title.startswith("Guard wins") and attack.text == "*Amended: the new card is below.*"
    response = (await gm("/amend dice:-2 reason:prone character:Guard")).followups
    assert (
        response.title.startswith("Kestrel wins")
        and "Amended by Gem*" in response.text
        and "prone" not in response.text
    )
    await gm.click_button(response, "Resist", dice="5 5")
    await kestrel.assert_rejected("/amend dice:1", "no dice pool to amend")
    await gm("/amend dice:-1 character:Guard")
    assert "Physical 5/9" in await get_sheet_text(gm, "Guard")


async def test_amend_updates_task_progress_and_undo_reverts_it(kestrel, gm):
    await kestrel.click_button(
        await kestrel("/extended start name:Lock pool:3 threshold:3 interval:1h"), "Roll", dice="5 5 5"
    )
    assert "**2/3**" in (await kestrel("/amend dice:-1")).text
    await gm("/gm undo")
    assert "finished" in (await kestrel("/extended list")).text


async def test_amend_rejects_hidden_rolls_and_other_players_rolls(kestrel, bob, gm):
    await gm("/roll pool:3 visibility:blind character:Kestrel")
    await kestrel.assert_rejected("/amend dice:1", "no dice pool to amend")
    await bob.assert_rejected("/amend dice:1 character:Kestrel", "own player or a GM")
    assert (await gm("/amend dice:1 character:Kestrel")).is_ephemeral


async def test_amend_selects_drain_only_by_reason_and_invalidates_old_buttons(kestrel, gm):
    await kestrel("/character set stats:magic 4, spellcasting 4, tradition logic")
    await gm("/character create name:Guard stats:body 2, willpower 3")
    await gm.click_button(await kestrel("/cast spell:Manabolt target:Guard", dice="5"), "Resolve")
    await kestrel.assert_rejected("/amend dice:2", "no dice pool to amend")
    assert "takes 1 Stun" in (await kestrel("/amend dice:1 reason:Drain focus", dice="5")).text
    stale_message = kestrel.harness.copy_message(await kestrel("/roll pool:4"))
    await kestrel("/amend dice:-1")
    await kestrel.assert_rejected(kestrel.click_button(stale_message, "Add Edge dice"), "amended")

"""Launching IC, swapping a deck's attributes, and /mode."""

import pytest

from bot.shadowrun.checks.rules.violations import ActionViolation
from cogs.shadowrun.combat.render.next_actions import format_violation_lines
from tests.shadowrun.initiative.test_commands import parse_order

DECKER_STATS = (
    "body 3, reaction 3, intuition 4, logic 5, willpower 4, hacking 5, essence 3.7, Novatech Navigator"
)


@pytest.fixture
async def decker(sr5_gm, ann):
    await ann("/character create name:Wire", stats=DECKER_STATS)
    return ann


@pytest.fixture
async def host(sr5_gm):
    await sr5_gm("/character create name:Archive stats:host 2")


async def test_sheet_shows_deck_mode_track_and_essence(decker):
    text = (await decker("/character show")).text
    assert "Device Rating 3 · Attack 6 · Sleaze 5 · Data Processing 4 · Firewall 3" in text
    assert all(part in text for part in ("AR · ", "Matrix 0/10", "Essence 3.7"))
    await decker("/character set stats:essence lost 4")
    assert "Essence Lost 4" in (await decker("/character show")).text


async def test_swap_needs_control_and_survives_restart_and_undo(harness, gm, decker, bob):
    sheet = await decker("/character show")
    response = await bob.select_option(sheet, "Attack/Firewall")
    assert response.is_ephemeral and "Swapped" not in response.text
    await decker.select_option(sheet, "Attack/Firewall")
    await harness.restart_bot()
    assert "Attack 3 · Sleaze 5 · Data Processing 4 · Firewall 6" in (await decker("/character show")).text
    await gm("/gm undo")
    assert "Attack 6 · Sleaze 5" in (await decker("/character show")).text


async def test_swap_is_a_free_action_and_changes_vr_initiative(gm, decker):
    await decker("/mode mode:cold sim")
    await decker("/init join", dice="1 1 1")
    await gm("/init start")
    sheet = await decker("/character show")
    first_text = (await decker.select_option(sheet, "Attack/Data Processing")).text
    assert parse_order(await gm("/init show")) == [("13", "Wire")]
    second_response = await decker.select_option(sheet, "Sleaze/Firewall")
    (violation_line,) = format_violation_lines(ActionViolation.NO_ACTION_LEFT)
    assert violation_line not in first_text and violation_line in second_response.text


async def test_modes_give_initiative_and_hot_sim_dice(decker):
    assert "Initiative 8 + 3d6" in (await decker("/mode mode:cold sim")).text
    assert "hot sim" not in (await decker("/roll pool:hacking + logic", dice="1 " * 10)).text
    assert "Initiative 8 + 4d6" in (await decker("/mode mode:hot sim")).text
    assert "hot sim" in (await decker("/roll pool:hacking + logic", dice="1 " * 12)).text
    assert "Initiative 7 + 1d6" in (await decker("/mode mode:physical")).text
    await decker.assert_rejected("/mode mode:astral", "has no Magic")


async def test_technomancer_is_always_in_hot_sim(sr5_gm, ann):
    await ann("/character create name:Echo stats:resonance 4, charisma 2, intuition 3, logic 6, willpower 5")
    response = await ann("/mode mode:cold sim")
    assert "hot sim" in response.title and "Initiative 9 + 4d6" in response.text
    assert "always hot sim" in response.text
    await ann("/effect add name:focus", modifiers="+2 logic")
    text = (await ann("/character show")).text
    assert "Matrix damage is Stun" in text and "Data Processing 8" in text


async def test_bricked_deck_forbids_swap_and_vr(decker):
    assert "bricked" in (await decker("/damage boxes:10 track:matrix")).text.lower()
    sheet = await decker("/character show")
    assert "deck is bricked" in (await decker.select_option(sheet, "Attack/Firewall")).text
    await decker.assert_rejected("/mode mode:hot sim", "track:matrix")


async def test_launch_limits_across_restart_and_undo(harness, gm, host):
    await gm("/host launch ic:Killer", dice="1 2 3 4")
    assert parse_order(await gm("/init start")) == [("16", "Killer IC")]
    await gm.assert_rejected("/host launch ic:Killer", "no two may be alike")
    await gm("/host launch", dice="1 1 1 1")
    await harness.restart_bot()
    await gm.assert_rejected("/host launch", "as many IC as its rating")
    await gm("/damage boxes:9 track:matrix character:Killer IC")
    await gm.assert_rejected("/host launch", "already launched IC this turn")
    await gm("/gm undo")
    await gm("/gm undo")
    await gm("/host launch ic:Black", dice="1 1 1 1")
    assert [name for _, name in parse_order(await gm("/init show"))] == ["Killer IC", "Black IC"]


async def test_crashed_ic_is_replaced_and_ic_leaves_with_the_fight(gm, host):
    await gm("/host launch ic:Killer", dice="1 1 1 1")
    await gm("/damage boxes:9 track:matrix character:Killer IC")
    await gm("/host launch ic:Killer", dice="2 2 2 2")
    assert parse_order(await gm("/init start")) == [("14", "Killer IC")]
    await gm("/init end")
    assert "Killer IC" not in (await gm("/character show character:Archive")).text


async def test_sheet_menu_launches_ic_and_players_read_no_rating(harness, gm, host, ann):
    sheet = await gm("/character show character:Archive")
    assert sheet.is_ephemeral
    await gm.select_option(sheet, "Tar Baby", dice="1 1 1 1")
    visible_text = harness.get_visible_text(ann)
    assert "Tar Baby IC" in visible_text and "Archive" not in visible_text and "Firewall" not in visible_text
    await ann.assert_rejected("/host launch", "GM")
    assert not await ann.get_suggestions("host launch", "host")


async def test_launch_needs_one_fifth_edition_host(gm):
    await gm.assert_rejected("/host launch", "from fifth edition")
    await gm("/gm rules preset:sr5")
    await gm.assert_rejected("/host launch", "There is no host")
    await gm("/character create name:Camera stats:device rating 2")
    await gm.assert_rejected("/host launch host:Camera", "is not a host")
    await gm("/character create name:Archive stats:host 2")
    await gm("/character create name:Vault stats:host 8")
    await gm.assert_rejected("/host launch", "several hosts")


@pytest.fixture
async def intruder(harness, gm, decker, host):
    """Wire, who has marked and entered Archive, with an Overwatch Score of 0."""
    await gm("/init add name:Archive", dice="1 1 1 1")
    await decker("/matrix action:Hack on the Fly target:Archive", dice="6 " * 10)
    await gm.click_button(harness.latest_public_message, "Resolve", dice="2 " * 7)
    await decker("/matrix action:Enter Host target:Archive")
    return decker


async def test_link_lock_forbids_mode_change_until_the_ic_crashes(harness, gm, intruder):
    await gm("/host launch ic:Tar Baby", dice="1 1 1 1")
    await gm("/matrix action:Tar Baby IC target:Wire character:Tar Baby IC", dice="6 6 2 2")
    await intruder.click_button(harness.latest_public_message, "Resolve", dice="2 " * 8)
    await intruder.assert_rejected("/mode mode:hot sim", "link-locked")
    await gm("/damage boxes:9 track:matrix character:Tar Baby IC")
    assert "hot sim" in (await intruder("/mode mode:hot sim")).title


@pytest.mark.parametrize(("secret_name", "expected_name"), [("Spare", "Probe IC"), ("Probe IC", "Killer IC")])
async def test_convergence_in_host_launches_ic_and_undo_removes_it(gm, intruder, secret_name, expected_name):
    await gm("/character create stats:probe IC 3", name=secret_name)
    for _ in range(3):
        await gm.click_button(
            await gm("/matrix action:Status character:Wire"), "15 minutes: +2d6", dice="6 6"
        )
    status = await gm("/matrix action:Status character:Wire")
    await gm.click_button(status, "15 minutes: +2d6", dice="2 2 1 1 1 1")
    assert expected_name in (await gm("/init show")).text
    assert "Wire" in (await gm("/matrix action:Status", character=expected_name)).text
    await gm("/gm undo")
    assert expected_name not in (await gm("/init show")).text


async def test_convergence_card_says_when_no_ic_is_launched(gm, intruder):
    for _ in range(2):  # The host's rating.
        await gm("/host launch", dice="1 1 1 1")
    for _ in range(4):
        status = await gm("/matrix action:Status character:Wire")
        response = await gm.click_button(status, "15 minutes: +2d6", dice="6 6")
    assert "launches no IC" in (await gm.click_button(response.followups, "View")).text


async def test_host_has_no_action_phase(harness, gm, decker):
    await gm("/init add name:Ghost hidden:True stats:host 5", dice="6 6 6 6")
    await decker("/init join", dice="1")
    assert "Wire" in (await gm("/init start")).title
    assert "Someone unseen" not in harness.get_visible_text(decker)


async def test_log_labels_lost_initiative_dice(gm, decker):
    await decker("/mode mode:hot sim")
    await decker("/init join", dice="6 6 6 6")
    await gm("/init start")
    await decker("/mode mode:physical", dice="6 6 6")
    assert "Dice lost: −18 · score 13" in (await decker("/log show")).text


async def test_ic_attack_names_the_host_rating_and_the_ic_once(gm, intruder):
    await gm("/host launch ic:Black", dice="1 1 1 1")
    response = await gm("/matrix action:Black IC target:Wire character:Black IC")
    assert response.title == "Black IC → Wire" and "host rating 2 + host rating 2" in response.text

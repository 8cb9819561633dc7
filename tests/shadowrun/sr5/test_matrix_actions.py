"""Fifth-edition Matrix actions, through commands and buttons."""

import re

import pytest

from tests.harness import Response
from tests.scripted_dice import build_pool_faces

WIRE_STATS = (
    "body 3, reaction 3, intuition 4, logic 6, willpower 4, hacking 6, cybercombat 6, computer 4, "
    "electronic warfare 4, hardware 2, device rating 2, attack 5, sleaze 4, data processing 3, firewall 2"
)
STATUS = "/matrix action:Status character:Wire"


@pytest.fixture
async def wire(sr5_gm, bob):
    """Bob playing Wire. The GM has the host Vault, which defends with 11 dice, and Maglock, with 8."""
    await bob("/character create name:Wire", stats=WIRE_STATS)
    await sr5_gm("/init add name:Vault initiative:1 stats:host 4")
    await sr5_gm("/init add name:Maglock initiative:1 stats:device 4")
    return bob


async def play_action(actor, responder, options, action_dice, *resolution_dice):
    """Declare an action and resolve it. Each dice argument is `(hits, pool size)`."""
    card = await actor(f"/matrix action:{options}", dice=build_pool_faces(action_dice))
    card = Response.from_messages(card.messages[-1])
    return await responder.click_button(card, "Resolve", dice=build_pool_faces(*resolution_dice))


async def raise_overwatch(gm, *dice):
    for faces in dice:
        response = await gm.click_button(await gm(STATUS), "15 minutes: +2d6", dice=faces)
    return response


async def add_ic(gm, ic_type):
    await gm(f"/character create name:Sentry stats:{ic_type} IC 4")


async def test_modifiers_are_set_once(wire, harness):
    await wire("/mode mode:hot sim")
    status = await wire.click_button(await wire(STATUS), "Run silent")
    form = {"distance": ["3"], "zone": ["0"], "reduction": ["0"], "grid": []}
    status = await wire.click_button(status, "Noise and grid", form=form)
    assert "noise −3, running silent −2" in status.text
    await harness.restart_bot()
    card = await wire("/matrix action:hack on the fly target:Vault marks:2")
    assert (
        "5 dice = Logic 6 + Hacking 6 + hot sim 2 − noise 3 − running silent 2 − extra marks 4" in card.text
    )
    assert "Sleaze limit 4" in card.text


async def test_grids_and_noise_do_not_lower_defence(wire, gm):
    form = {"distance": ["8"], "zone": ["2"], "reduction": ["1"], "grid": ["public", "another"]}
    status = await wire.click_button(await wire(STATUS), "Noise and grid", form=form)
    assert "noise −9, public grid −2, another grid −2" in status.text
    await wire("/mode mode:hot sim")
    await add_ic(gm, "probe")
    card = await play_action(gm, wire, "probe target:Wire character:Sentry", (0, 8), (0, 6))
    assert "6 dice = Intuition 4 + Firewall 2" in card.text


async def test_data_spike_adds_net_hits_and_marks(wire, gm):
    await play_action(wire, gm, "brute target:Maglock marks:2", (1, 8), (0, 8))
    card = await play_action(wire, gm, "data spike target:Maglock", (6, 12), (2, 8), (4, 8))
    assert "drops 1 of 6 hits" in card.text and "**Maglock** takes Matrix damage." in card.text
    assert not re.search(r"2 hits|net hit|12M|Overwatch", card.text)
    details = (await gm.click_button(card, "View")).text
    assert "12M" in details and "takes 8" in details and "Overwatch Score **2**" in details


async def test_failed_attack_damages_the_hacker_and_causes_convergence(wire, gm):
    await raise_overwatch(gm, "6 6", "6 6", "5 5", "1 2")
    card = await play_action(wire, gm, "brute force target:Maglock", (1, 12), (4, 8), (4, 4))
    assert "takes 3 boxes of Matrix damage" in card.text and "Matrix damage 12M" in card.text
    assert "41" not in card.text and card.mentioned_user_ids == [gm.id]
    await wire.assert_rejected(wire.click_button(card.followups, "View"), "Only a GM")
    assert "Overwatch Score **41**" in (await gm.click_button(card.followups, "View")).text
    await wire.assert_rejected("/matrix action:Matrix Search", "bricked")
    await gm("/gm undo")
    assert "Overwatch Score **37**" in (await gm(STATUS)).text


async def test_tied_sleaze_action_gives_the_target_a_mark(wire, gm):
    card = await play_action(wire, gm, "hack target:Vault", (2, 12), (2, 11))
    assert "Failure" in card.title and "notices **Wire**" in card.text
    assert "Marked by: Vault ×1" in (await gm(STATUS)).text
    log = (await wire("/log show")).text
    assert "For the GM alone" in log and "Tie" not in log
    await wire.assert_rejected("/matrix action:Hide target:Vault", "has a mark on Wire")


@pytest.mark.parametrize(
    ("options", "expected_message"),
    [
        ("Snoop target:Vault", "needs 1 mark on Vault, and Wire has 0"),
        ("Trace Icon target:Vault", "needs 2 marks"),
        ("Control Device target:Maglock marks:3", "needs 3 marks"),
        ("Enter Host target:Vault", "needs 1 mark"),
        ("Leave Host", "not in a host"),
        ("Data Spike", "needs a target"),
        ("Data Spike target:Vault", "does nothing to a host"),
        ("Data Spike target:Maglock marks:2", "places no marks"),
        ("Data Spike target:Wire", "their own target"),
        ("Reboot target:Vault", "takes no target"),
        ("Reboot edge:True", "needs no test"),
        ("Full Matrix Defense", "not in a started fight"),
        ("Black IC target:Vault", "no Matrix action called"),
        ("file target:Vault", "Edit File or Crack File"),
    ],
)
async def test_invalid_action_is_refused(wire, options, expected_message):
    await wire.assert_rejected(f"/matrix action:{options}", expected_message)


async def test_each_edition_refuses_the_other_commands(wire, gm, ann):
    await wire.assert_rejected("/hack target:Vault", "/matrix")
    await wire.assert_rejected("/attack target:Maglock pool:cybercombat", "/matrix")
    await wire.assert_rejected("/attack target:Maglock pool:6 damage:4P", "/matrix")
    await ann("/character create name:Kestrel stats:logic 3, device 3")
    await ann.assert_rejected("/matrix action:Data Spike target:Maglock", "needs Attack")
    await gm("/init end")
    await gm("/gm rules preset:sr4a")
    await wire.assert_rejected("/matrix action:Status", "Use /hack")


async def test_only_the_target_resolves_and_only_a_gm_sees_the_score(wire, gm, ann):
    card = await wire("/matrix action:hack target:Vault")
    await wire.assert_rejected(wire.click_button(card, "Resolve"), "Only a GM")
    await ann.assert_rejected(STATUS, "Only their own player or a GM")
    await raise_overwatch(gm, "5 6")
    status = await wire(STATUS)
    assert "Overwatch" not in status.text + (await wire("/log show")).text
    assert status.buttons == ["Run silent", "Noise and grid"]
    card = await wire("/matrix action:Check Overwatch", dice=build_pool_faces((3, 10), (2, 6)))
    response = await wire.click_button(card, "Read score")
    assert response.is_ephemeral and "Overwatch Score **13**" in response.text
    assert "**13**" in (await gm.click_button(card, "Read score")).text
    await ann.assert_rejected(ann.click_button(card, "Read score"), "Only their own player or a GM")
    assert "13" not in card.text and "Overwatch Score" not in (await ann("/log show")).text


async def test_perception_is_opposed_only_by_a_silent_icon(wire, gm):
    card = await play_action(wire, gm, "perception target:Vault", (2, 8))
    assert "2 facts" in card.text
    await gm.click_button(await gm("/matrix action:Status character:Vault"), "Run silent")
    card = await play_action(wire, gm, "perception target:Vault", (2, 8), (1, 9))
    assert "1 fact" in card.text and "Overwatch Score **0**" in (await gm(STATUS)).text


@pytest.mark.parametrize(
    ("ic_type", "mode", "expected_text"),
    [
        ("sparky", "hot sim", "biofeedback 5P"),
        ("black", "cold sim", "biofeedback 5S"),
        ("blaster", "hot sim", "biofeedback 5S"),
        ("killer", "hot sim", "Matrix damage 5M"),
        ("tar baby", "hot sim", "link-locked"),
        ("acid", "hot sim", "loses 1 Firewall"),
        ("marker", "hot sim", "loses 1 Sleaze"),
    ],
)
async def test_ic_attack(wire, gm, ic_type, mode, expected_text):
    await wire(f"/mode mode:{mode}")
    await add_ic(gm, ic_type)
    card = await play_action(gm, wire, f"{ic_type} target:Wire character:Sentry", (1, 8))
    assert expected_text in card.text and "1 hit" not in card.text


async def test_jack_out_breaks_a_link_lock_and_causes_dumpshock(wire, gm):
    await wire("/mode mode:hot sim")
    await add_ic(gm, "tar baby")
    await play_action(gm, wire, "tar baby target:Wire character:Sentry", (1, 8), (0, 8))
    await wire.assert_rejected("/matrix action:Reboot", "link-locked")
    card = await play_action(wire, gm, "Jack Out", (2, 8), (1, 8), (2, 6))
    assert "dumpshock 6P" in card.text and "6 dice = Willpower 4 + Firewall 2" in card.text
    assert "6 minutes" in card.text and "Link-locked" not in (await wire(STATUS)).text


async def test_fatal_dumpshock_has_no_disorientation_line(wire, gm):
    await wire("/character set stats:body 1")
    await wire("/mode mode:hot sim")
    await add_ic(gm, "tar baby")
    await play_action(gm, wire, "tar baby target:Wire character:Sentry", (1, 8), (0, 8))
    await wire("/damage boxes:8")
    card = await play_action(wire, gm, "Jack Out", (2, 6), (1, 8), (0, 6))
    assert "**Dead.**" in card.text and "Out of VR" not in card.text


async def test_bricked_deck_resists_dumpshock_without_firewall(wire, gm):
    await wire("/mode mode:cold sim")
    await add_ic(gm, "killer")
    await wire("/damage boxes:5 track:matrix")
    card = await play_action(gm, wire, "killer target:Wire character:Sentry", (1, 8), (0, 6), (0, 4), (0, 4))
    assert "bricked" in card.text and "dumpshock 6S" in card.text and "4 dice = Willpower 4" in card.text


async def test_defender_can_spend_edge_before_the_hit_applies(wire, gm):
    await wire("/character set stats:edge 2")
    await add_ic(gm, "killer")
    card = await play_action(gm, wire, "killer target:Wire character:Sentry", (1, 8), (0, 6))
    assert "Matrix damage" not in card.text
    (label,) = (label for label in card.buttons if label.startswith("Second Chance"))
    card = await wire.click_button(card, label, dice=build_pool_faces((1, 6)))
    card = await wire.click_button(card, "Resolve")
    assert "Failure" in card.title and "Matrix damage" not in card.text and "Resolve" not in card.buttons


async def test_board_form_and_full_matrix_defense(wire, gm, harness):
    await wire("/init join initiative:20")
    await add_ic(gm, "killer")
    await gm("/init start")
    form = {"action": ["Hack on the Fly"], "target": ["Vault"], "marks": [], "modifier": ["0"]}
    card = await wire.click_button(harness.tracker, "Matrix", form=form)
    assert card.title == "Hack on the Fly · Wire → Vault"
    card = (await gm("/matrix action:killer target:Wire character:Sentry")).followups
    card = await wire.click_button(card, "Full Matrix Defense")
    assert "10 dice = Intuition 4 + Firewall 2 + Full Matrix Defense 4" in card.text
    await wire.assert_rejected("/matrix action:Full Matrix Defense", "already on")


async def test_decker_marks_a_host_enters_it_fights_its_ic_and_is_converged_on(wire, gm, harness):
    await wire("/mode mode:cold sim")
    card = await play_action(wire, gm, "hack on the fly target:Vault", (4, 12), (3, 11))
    assert "**Wire** now has 1 mark on **Vault**." in card.text
    assert "enters **Vault**" in (await wire("/matrix action:Enter Host target:Vault")).text
    await gm("/host launch ic:Killer")
    await harness.restart_bot()

    card = await play_action(gm, wire, "killer target:Wire character:Killer IC", (2, 8), (1, 6), (3, 4))
    assert "takes 2" in card.text
    card = await play_action(wire, gm, "data spike target:Killer IC", (5, 12), (0, 11), (0, 11))
    assert "**Killer IC** takes Matrix damage.\n**Killer IC** **crashes**" in card.text

    ping = (await raise_overwatch(gm, "6 6", "6 6", "6 6", "2 2")).followups
    assert ping.mentioned_user_ids == [gm.id]
    details = (await gm.click_button(ping, "View")).text
    assert "**Vault** has 3 marks on **Wire**" in details and "Overwatch Score **43**" in details
    assert "Probe IC" in await gm.get_suggestions("matrix", "target")
    await gm("/gm undo")
    status = (await gm(STATUS)).text
    assert "Overwatch Score **39**" in status and "Marked by" not in status
    await raise_overwatch(gm, "2 2")

    card = await wire("/matrix action:Leave Host", dice=build_pool_faces((4, 4), (0, 4)))
    assert "Grid Overwatch locates **Wire**" in card.text and "dumpshock 6S" in card.text
    status = (await gm(STATUS)).text
    assert "Marks: none" in status and "Overwatch Score **0**" in status
    await wire("/log show")
    assert not re.search(r"Overwatch Score|Firewall 7|Device Rating 4", harness.get_visible_text(wire))

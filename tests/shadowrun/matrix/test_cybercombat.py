import pytest

from tests.scripted_dice import build_pool_faces
from tests.shadowrun.combat.helpers import get_sheet_text


@pytest.fixture
async def hound(gm):
    await gm("/character create name:Hound stats:black ic 5")
    return gm


async def attack_with_hound(gm, hits, weapon="Black Hammer", target="Glitch"):
    return (
        await gm(
            f"/attack target:{target} weapon:{weapon} character:Hound", dice=build_pool_faces((hits, 10))
        )
    ).followups


async def test_attack_program_damages_matrix_track(hacker, gm):
    await gm("/character create name:Node stats:device 3")
    response = await hacker("/attack target:Node", dice=build_pool_faces((4, 8)))
    assert (
        await gm.click_button(response, "Resolve", dice=build_pool_faces((2, 6), (2, 3)))
    ).title == "Node takes 4 Matrix"
    assert "Matrix 4/10" in await get_sheet_text(gm, "Node")


@pytest.mark.parametrize(
    ("mode", "defence_dice", "expected_damage"),
    [("hot sim", 9, "4 Physical"), ("cold sim", 7, "4 Stun"), (None, 7, "no damage")],
)
async def test_black_hammer_damage_depends_on_defender_mode(
    hacker, hound, mode, defence_dice, expected_damage
):
    if mode:
        await hacker("/mode", mode=mode)
    dice = build_pool_faces((1, defence_dice), (3, 6)) if mode else build_pool_faces((1, defence_dice))
    assert (
        await hacker.click_button(await attack_with_hound(hound, 3), "Resolve", dice=dice)
    ).title == f"Glitch takes {expected_damage}"


async def test_blackout_never_overflows(hacker, hound):
    await hound("/character set stats:blackout 5")
    await hacker("/mode mode:hot sim")
    await hacker.click_button(await attack_with_hound(hound, 9, "Blackout"), "Resolve")
    text = await get_sheet_text(hacker)
    assert "Stun 10/10" in text and "Physical 0/10" in text


async def test_full_defence_adds_hacking(hacker, hound):
    response = await hacker.click_button(await attack_with_hound(hound, 1), "Full defence")
    assert "12 dice = Response 4 + Firewall 3 + Hacking 5" in response.text


async def test_crash_in_vr_causes_dumpshock(hacker, hound):
    await hacker("/mode mode:hot sim")
    response = await hacker.click_button(
        await attack_with_hound(hound, 5, "Attack"), "Resolve", dice=build_pool_faces((0, 9), (0, 3), (2, 6))
    )
    assert "dumpshock 5P · 2 hits · **takes 3 Physical**" in response.text and "6 minutes" in response.text
    assert "− dumpshock 2" in (await hacker("/roll pool:composure")).text
    await hacker.assert_rejected("/mode mode:cold sim", "has crashed")
    await hacker("/heal boxes:10 track:matrix")
    assert (await hacker("/mode mode:cold sim")).title == "Glitch · cold sim"


async def test_edge_can_prevent_crash_before_dumpshock_is_resisted(hacker, hound):
    await hacker("/mode mode:cold sim")
    response = await hacker.click_button(await attack_with_hound(hound, 5, "Attack"), "Defend")
    response = await hacker.click_button(response, "Resist")
    assert (
        "has dumpshock 5S to **Resist**" in response.text and "to resist" in (await hacker("/waiting")).text
    )
    response = await hacker.click_button(response, "Reroll misses · Glitch", dice="5 3 3")
    assert (
        "Matrix 9/10" in response.text
        and "dumpshock" not in response.text
        and "Resist" not in response.buttons
    )


async def test_black_ic_jams_connection_until_defender_jacks_out(hacker, hound):
    await hacker("/mode mode:cold sim")
    await hacker.click_button(
        await attack_with_hound(hound, 1), "Resolve", dice=build_pool_faces((0, 7), (6, 6))
    )
    await hacker.assert_rejected("/mode mode:hot sim", "jammed")
    failed_response = await hacker("/mode mode:physical", dice=build_pool_faces((2, 6), (2, 10)))
    assert failed_response.title == "Glitch is held"
    edge_response = await hacker.click_button(
        failed_response, "Add Edge dice · Glitch", dice=build_pool_faces((1, 2), (5, 6))
    )
    assert edge_response.title == "Glitch jacks out" and "dumpshock 5S" in edge_response.text


async def test_technomancer_takes_matrix_damage_as_stun(technomancer, hound):
    await technomancer.click_button(await attack_with_hound(hound, 1, "Attack", "Echo"), "Resolve")
    text = await get_sheet_text(technomancer)
    assert "Stun 6/10" in text and "Matrix" not in text


async def test_ic_attacks_from_tracker_and_is_skipped_after_crash(harness, hacker, gm):
    await gm("/init add name:Hound stats:ic 4")
    await hacker("/init join")
    form = await gm.click_button(await gm("/init start"), "Attack")
    assert form.modal_fields == ["target", "weapon", "modifier"]
    response = await gm.submit_modal(form, form.modal_defaults, dice=build_pool_faces((1, 8)))
    assert "in the Matrix" in response.text and "Attack" not in response.text
    await gm("/damage boxes:10 track:matrix character:Hound")
    assert harness.tracker.title.endswith("Glitch") and "crashed" in harness.tracker.text


async def test_logging_off_does_not_avoid_pending_black_attack(hacker, hound):
    await hacker("/mode mode:hot sim")
    response = await attack_with_hound(hound, 1)
    await hacker("/mode mode:physical")
    assert (await hacker.click_button(response, "Resolve")).title == "Glitch takes 6 Physical"

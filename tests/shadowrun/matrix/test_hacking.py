import pytest

from tests.scripted_dice import build_pool_faces
from tests.shadowrun.combat.helpers import get_sheet_text


@pytest.fixture
async def host(gm):
    await gm("/character create name:Host stats:device 4, analyze 2")
    return gm


@pytest.mark.parametrize(
    "pool", ["hacking + exploit", "Exploit + Hacking", "hacking + 5 exploit", "hacking+stealth"]
)
async def test_skill_plus_program_pool_has_no_attribute(hacker, pool):
    text = (await hacker("/roll", pool=pool)).text
    assert "10 dice" in text and "Logic" not in text


async def test_opposed_odds_and_autocomplete_accept_program_in_pool(hacker):
    for command_line in (
        "/opposed against:3",
        "/odds roll",
        "/odds extended threshold:5 interval:complex action",
    ):
        assert (
            "10 dice = Exploit 5 + Hacking 5" in (await hacker(command_line, pool="hacking + exploit")).text
        )
    assert "hacking + Exploit · 10 dice" in await hacker.get_suggestions("roll", "pool", "hacking + ex")


async def test_program_count_does_not_lower_response_and_effect_lowers_only_response(hacker):
    await hacker("/character set stats:scan 1, edit 1, browse 1")
    assert "Response 4 · System 3" in await get_sheet_text(hacker)
    await hacker("/effect add name:Overloaded modifiers:-2 response")
    assert "Response 2 · System 3" in await get_sheet_text(hacker)


@pytest.mark.parametrize(
    ("mode", "expected_initiative", "expected_dice"),
    [("cold sim", "Initiative 8, 2 passes", 10), ("hot sim", "Initiative 9, 3 passes", 12)],
)
async def test_vr_changes_initiative_and_hot_sim_bonus_applies_only_to_matrix_tests(
    hacker, mode, expected_initiative, expected_dice
):
    assert expected_initiative in (await hacker("/mode", mode=mode)).text
    assert f"{expected_dice} dice" in (await hacker("/roll pool:hacking + exploit")).text
    assert "hot sim" not in (await hacker("/roll pool:composure")).text
    assert "Initiative 7, 1 pass" in (await hacker("/mode mode:physical")).text


async def test_hacking_on_the_fly_accumulates_hidden_detection_hits(harness, hacker, host):
    response = await hacker("/hack target:Host account:admin")
    for hacker_hits, node_hits in ((4, 1), (3, 2), (4, 1)):
        response = await hacker.click_button(
            response, "Roll", dice=build_pool_faces((hacker_hits, 10), (node_hits, 6))
        )
    assert "**11/?** · 3 rolls · 3 passes · **finished**" in response.text
    text = (await host.click_button(response, "View")).text
    assert "11/10" in text and "1 + 2 + 1 of Stealth 5: **unseen**" in text
    public_text = (
        harness.get_visible_text(hacker)
        + (await hacker("/log show")).text
        + (await hacker("/extended list")).text
    )
    assert not any(word in public_text for word in ("unseen", "detection", "11/10"))
    assert "detection" in (await host("/log show")).text


async def test_alert_raises_threshold_from_next_roll(harness, hacker, host):
    response = await hacker("/hack target:Host account:admin")
    for hacker_hits, node_hits in ((4, 3), (3, 2)):
        response = await hacker.click_button(
            response, "Roll", dice=build_pool_faces((hacker_hits, 10), (node_hits, 6))
        )
    text = (await host.click_button(response, "View")).text
    assert "7/10" in text and "**alert** on roll 2" in text
    for total_hits in (10, 13):
        response = await hacker.click_button(response, "Roll", dice=build_pool_faces((3, 10)))
        assert f"{total_hits}/14" in (await host.click_button(response, "View")).text
    await hacker("/extended stop name:Host as admin")
    await hacker("/hack target:Host")
    assert "0/8" in (
        await host("/extended list")
    ).followups.text and "alert against Glitch" in await get_sheet_text(host, "Host")
    assert "alert" not in harness.get_visible_text(hacker)


async def test_probing_uses_long_interval_and_one_detection_test_even_after_edge(hacker, host):
    assert "1 day a roll" in (await hacker("/hack target:Host probe:True")).text
    await hacker("/mode mode:cold sim")
    response = await hacker("/hack target:Host account:security probe:True")
    for hacker_hits in (4, 4, 2):
        response = await hacker.click_button(response, "Roll", dice=build_pool_faces((hacker_hits, 10)))
    response = await hacker.click_button(response, "Add Edge dice", dice=build_pool_faces((1, 2), (3, 6)))
    assert "3 hours · **finished**" in response.text
    assert "has 3 of Stealth 5: **unseen**" in (await host.click_button(response, "View")).text


async def test_living_persona_is_derived_from_mental_attributes(technomancer):
    assert "Response 4 · Signal 3 · System 5 · Firewall 4" in await get_sheet_text(technomancer)
    assert "Initiative 9, 3 passes" in (await technomancer("/mode mode:cold sim")).text
    assert "Response 5" in await get_sheet_text(technomancer)


async def test_threading_raises_complex_form_and_causes_fading(technomancer):
    response = await technomancer("/thread form:exploit hits:3", dice=build_pool_faces((4, 8), (2, 9)))
    assert response.title == "Exploit is 8" and "fading 3P · 2 hits · **takes 1 Physical**" in response.text
    assert (
        "9 dice = Exploit 5 + Hacking 3 + Exploit thread 3 − sustaining 2"
        in (await technomancer("/roll pool:hacking + exploit")).text
    )
    assert (
        await technomancer("/thread form:exploit", dice=build_pool_faces((7, 8), (5, 9)))
    ).title == "Exploit is 10"
    response = await technomancer("/thread form:spoof", dice=build_pool_faces((2, 6), (2, 9)))
    assert (
        "fading 2S" in response.text
        and "Spoof thread 2" in (await technomancer("/roll pool:hacking + spoof")).text
    )


async def test_sprite_follows_conjuring_rules(technomancer):
    response = await technomancer(
        "/sprite compile rating:4 name:Pip", dice=build_pool_faces((3, 9), (2, 4), (4, 9))
    )
    assert response.title == "Pip · owes 1 task" and "fading 4S" in response.text
    assert "8 dice" in (await technomancer("/roll pool:hacking + exploit character:Pip")).text
    response = await technomancer("/sprite register", dice=build_pool_faces((3, 9), (1, 8), (2, 9)))
    assert response.title == "Pip · registered · owes 2 tasks"
    await technomancer("/sprite task")
    assert (
        await technomancer("/sprite decompile", dice=build_pool_faces((1, 9), (0, 9), (2, 9)))
    ).title == "Pip is gone"


@pytest.mark.parametrize(
    ("command_line", "expected_message"),
    [
        ("/roll pool:hacking + spoof", "has no Spoof"),
        ("/roll pool:hacking + exploot", "Did you mean Exploit"),
        ("/character set stats:stealth 6", "program stealth 6, or stealth group 6"),
        ("/roll pool:stealth", "skill group"),
        ("/hack target:Kestrel", "no device ratings"),
        ("/attack target:Kestrel", "no device ratings"),
        ("/attack target:Host weapon:blackout", "no Blackout program"),
        ("/attack target:Host range:short", "no fire mode, range"),
        ("/attack target:Host pool:9 damage:5P", "only a program can attack"),
        ("/thread form:exploit", "only a technomancer"),
        ("/sprite compile rating:3", "no Resonance"),
        ("/character set stats:armor 4", "program armor 4"),
        ("/extended start name:Crack pool:6 threshold:4 interval:pass rush:True", "cannot be halved"),
    ],
)
async def test_invalid_input_is_rejected_with_hint(hacker, kestrel, host, command_line, expected_message):
    await hacker.assert_rejected(command_line, expected_message)


ZED_STATS = "reaction 1, intuition 1, device 3, hacking 3, exploit 3, program stealth 1"


async def test_alert_on_player_device_omits_npc_name(harness, hacker, gm):
    await hacker("/init join")
    await gm("/init add name:Zed hidden:True", stats=ZED_STATS)
    await gm.click_button(
        await gm("/hack target:Glitch character:Zed"), "Roll", dice=build_pool_faces((0, 6), (1, 3))
    )
    assert "alert against an intruder" in await get_sheet_text(
        hacker
    ) and "Zed" not in harness.get_visible_text(hacker)


async def test_player_device_keeps_separate_alert_for_each_npc(hacker, gm):
    for name in ("Zed", "Yara"):
        await gm("/character create", name=name, stats=ZED_STATS)
        task = await gm("/hack target:Glitch", character=name)
        assert "0/3" in task.text  # Firewall 3, without the +4 of the other NPC's alert.
        await gm.click_button(task, "Roll", dice=build_pool_faces((0, 6), (1, 3)))
    assert "alert against an intruder (2)" in await get_sheet_text(hacker)


async def test_npc_hack_keeps_finished_player_hack_listed(hacker, host):
    await hacker.click_button(
        await hacker("/hack target:Host"), "Roll", dice=build_pool_faces((6, 10), (0, 6))
    )
    await host("/character create name:Zed", stats=ZED_STATS)
    await host("/hack target:Host character:Zed")
    assert "Host as user" in (await hacker("/extended list")).text


@pytest.mark.parametrize(("track", "expected_message"), [("matrix", "crashed"), ("stun", "not conscious")])
async def test_disabled_hacker_cannot_roll(hacker, host, track, expected_message):
    task = await hacker("/hack target:Host")
    await hacker(f"/damage boxes:10 track:{track}")
    await hacker.assert_rejected(hacker.click_button(task, "Roll"), expected_message)
    await hacker.assert_rejected("/extended roll", expected_message)


async def test_hack_roll_uses_complex_action_in_fight(harness, hacker, host):
    await hacker("/init join")
    await host("/init start")
    first_roll = await hacker.click_button(await hacker("/hack target:Host"), "Roll")
    assert "Actions left: 1 Free" in harness.tracker.text and "Next" in first_roll.buttons
    assert "more than this action phase holds" in (await hacker.click_button(first_roll, "Roll")).text


async def test_alert_adds_firewall_in_cybercombat_only_against_that_hacker(hacker, host, kestrel):
    await hacker.click_button(
        await hacker("/hack target:Host"), "Roll", dice=build_pool_faces((0, 10), (5, 6))
    )
    await hacker("/character rename name:Ghost")
    await kestrel("/character set stats:device 3, cybercombat 2, attack 2")
    for attacker, expected_dice in (
        (hacker, "12 dice = Response 4 + Firewall 4 + alert 4"),
        (kestrel, "8 dice"),
    ):
        response = await host.click_button(
            await attacker("/attack target:Host weapon:Attack", dice="5"), "Defend"
        )
        assert (
            "alert" not in response.text and expected_dice in (await host.click_button(response, "View")).text
        )


async def test_ic_keeps_its_type_and_other_skills_when_given_a_skill(gm):
    await gm("/character create name:Hound stats:black ic 4")
    await gm("/character set character:Hound stats:hacking 6")
    assert "8 dice" in (await gm("/roll pool:cybercombat + attack character:Hound")).text
    assert "Hacking 6" in (await gm("/roll pool:hacking + attack character:Hound")).text


async def test_removing_attribute_names_the_alternatives(gm):
    await gm("/character create name:Archive stats:device 4, intuition 4")
    await gm.assert_rejected("/character remove name:Intuition character:Archive", "cannot be removed")

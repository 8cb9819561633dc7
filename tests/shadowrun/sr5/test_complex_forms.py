"""Fifth-edition complex forms."""

import pytest

from tests.scripted_dice import build_pool_faces

TECHNOMANCER = (
    "body 4, willpower 4, logic 5, intuition 5, charisma 4, resonance 4, software 6, hacking 4, computer 3"
)


@pytest.mark.parametrize(
    "text",
    [
        "Complex Forms: Resonance Spike, Diffusion of Firewall, Infusion of Data Processing",
        "resonance spike, diffusion of firewall, infusion of data processing",
        "complex form Resonance Spike, form diffusion (firewall), infusion data processing",
    ],
)
async def test_stats_adds_complex_forms_by_name(sr5_gm, ann, text):
    await ann("/character create name:Wire", stats=f"logic 4, resonance 4, {text}")
    assert "Resonance Spike\nDiffusion of Firewall\nInfusion of Data Processing" in await ann.get_sheet_text()


@pytest.fixture
async def technomancer(sr5_gm, ann):
    await ann("/character create name:Wire", stats=TECHNOMANCER)
    await sr5_gm("/init add name:Lock initiative:5", stats="device 3")
    return ann


async def test_puppeteer_fading_is_physical_when_hits_exceed_resonance(sr5_gm, technomancer):
    response = await technomancer(
        "/thread form:puppeteer level:5 target:Lock", dice=build_pool_faces((6, 10), (0, 8))
    )
    assert "fading 6P" in response.text
    response = await sr5_gm.click_button(response, "Resolve", dice=build_pool_faces((2, 6)))
    assert "Free, Simple or Complex Action" in response.text


async def test_resonance_spike_deals_unresisted_damage_without_overwatch(harness, sr5_gm, technomancer):
    response = await technomancer("/thread form:spike target:Lock", dice=build_pool_faces((6, 10), (2, 8)))
    assert "fading 2S" in response.text
    await harness.restart_bot()
    await sr5_gm.click_button(response, "Resolve", dice=build_pool_faces((1, 6)))
    assert "3/10" in await sr5_gm.get_sheet_text("/character show character:Lock")
    assert "Score **0**" in (await sr5_gm("/matrix action:status character:Wire")).text
    await sr5_gm("/gm undo")
    assert "3/10" not in await sr5_gm.get_sheet_text("/character show character:Lock")


async def test_diffusion_lowers_the_attribute_until_it_is_dropped(sr5_gm, technomancer):
    await sr5_gm("/character set character:Lock", stats="firewall 5")
    response = await technomancer(
        "/thread form:diffusion of firewall target:Lock", dice=build_pool_faces((3, 10), (2, 8))
    )
    response = await sr5_gm.click_button(response, "Resolve", dice=build_pool_faces((1, 8)))
    assert "Firewall −" not in response.text + await technomancer.get_sheet_text()
    assert "Firewall −2" in (await sr5_gm.click_button(response, "View")).text
    assert "Diffusion of Firewall" in await sr5_gm.get_sheet_text("/character show character:Lock")
    assert "sustaining" in (await technomancer("/roll pool:software")).text
    await technomancer("/effect remove name:Diffusion of Firewall")
    assert "Diffusion" not in await sr5_gm.get_sheet_text("/character show character:Lock")


async def test_infusion_raises_the_limit_of_the_living_persona(technomancer):
    response = await technomancer(
        "/thread form:infusion of data processing level:5", dice=build_pool_faces((2, 10), (2, 8))
    )
    assert "Data Processing +2" in response.text
    assert "Data Processing limit 7" in (await technomancer("/matrix action:Matrix Search")).text
    await technomancer.click_button(response, "Drop")
    assert "Data Processing limit 5" in (await technomancer("/matrix action:Matrix Search")).text


async def test_cleaner_lowers_overwatch(sr5_gm, technomancer):
    response = await technomancer("/matrix action:hack on the fly target:Lock", dice=build_pool_faces((5, 9)))
    await sr5_gm.click_button(response, "Resolve", dice=build_pool_faces((3, 6)))
    await technomancer("/thread form:cleaner", dice=build_pool_faces((2, 10), (2, 8)))
    assert "Score **1**" in (await sr5_gm("/matrix action:status character:Wire")).text


async def test_edge_can_make_the_fading_physical(technomancer):
    await technomancer("/character set stats:edge 2")
    response = await technomancer(
        "/thread form:editor level:6 target:Lock", dice=build_pool_faces((3, 10), (5, 8))
    )
    assert "fading 5S" in response.text
    response = await technomancer.click_button(response, "Second Chance", dice=build_pool_faces((2, 7)))
    assert "fading 5P" in response.text


@pytest.mark.parametrize(
    ("options", "expected_message"),
    [
        ("form:cleaner level:13", "which is 12"),
        ("form:infusion of attack level:3", "Use level:4 or more"),
        ("form:cleaner hits:2", "Use level"),
        ("form:puppeteer", "needs a target"),
        ("form:static bomb target:Lock", "takes no target"),
        ("form:diffusion target:Lock", "Say which"),
        ("form:exploit", "no complex form"),
    ],
)
async def test_invalid_threading_is_rejected(technomancer, options, expected_message):
    await technomancer.assert_rejected(technomancer(f"/thread {options}"), expected_message)


async def test_sheet_with_forms_threads_only_those(technomancer):
    await technomancer("/character set stats:Cleaner")
    assert list(await technomancer.get_suggestions("thread", "form")) == ["Cleaner"]
    await technomancer.assert_rejected(technomancer("/thread form:editor target:Lock"), "not on the sheet")
    await technomancer.assert_rejected(technomancer("/thread form:Pupeteer target:Lock"), "Puppeteer")


async def test_level_is_rejected_in_fourth_edition(ann):
    await ann("/character create name:Wire", stats=TECHNOMANCER)
    await ann.assert_rejected(ann("/thread form:exploit level:3"), "Leave out level")


async def test_npc_form_on_player_is_an_unknown_complex_form(sr5_gm, technomancer):
    await sr5_gm("/character create name:Ghost", stats=TECHNOMANCER)
    await sr5_gm(
        "/thread form:diffusion of firewall target:Wire character:Ghost",
        dice=build_pool_faces((3, 10), (2, 8)),
    )
    sr5_gm.harness.dice.default_face = 2
    await technomancer.click_button(sr5_gm.harness.latest_public_message, "Resolve")
    text = await technomancer.get_sheet_text()
    assert "unknown complex form 1" in text and "Diffusion" not in text


async def test_infusion_below_an_npc_attribute_is_not_refused_and_has_no_effect(sr5_gm, technomancer):
    response = await technomancer(
        "/thread form:infusion of firewall level:2 target:Lock", dice=build_pool_faces((2, 10), (2, 8))
    )
    assert "Sustaining" in response.text
    assert "Firewall +" not in (await sr5_gm.click_button(response, "View")).text

"""Area attacks, and damage with no attacker."""

import pytest

from tests.shadowrun.combat.helpers import build_hit_faces, defend_and_resist, get_sheet_text

ADD_GRENADE_COMMAND = "/character weapon name:HE grenade pool:throwing weapons damage:10P (-2/m) ap:-2"


def build_grenade_faces(hit_count, scatter_face):
    """Return scripted faces for ten attack dice, the scatter die and the direction die."""
    return f"{build_hit_faces(hit_count)} {'2 ' * (10 - hit_count)} {scatter_face} 1"


@pytest.mark.parametrize(
    ("defence_hits", "expected_title"), [(2, "Kestrel is hit"), (3, "Kestrel wins · Miss")]
)
async def test_suppressive_fire_deals_base_damage_when_defence_fails(
    kestrel, wire, defence_hits, expected_title
):
    response = await wire("/attack target:Kestrel fire:suppress damage:6P", dice=build_hit_faces(3))
    assert "10 dice" in response.text and "12/32" in response.text
    await defend_and_resist(kestrel, response, defence_hits)
    assert response.title == expected_title and "7 dice = Reaction 4 + Edge 3" in response.text
    assert ("Damage **6**" in response.text) is (defence_hits == 2)
    assert "Reload" in (await wire.assert_rejected("/attack target:Kestrel", "takes 20 rounds")).buttons


async def test_prone_target_is_safe_from_suppressive_fire(kestrel, wire):
    await kestrel("/effect add name:prone")
    response = await defend_and_resist(
        kestrel, await wire("/attack target:Kestrel fire:suppress", dice=build_hit_faces(3))
    )
    assert "safe, lying down" in response.text and "Resist" not in response.buttons


@pytest.mark.parametrize(("preset", "expected_damage"), [("sr4", "at 1 m: **8**"), ("sr4a", "at 3 m: **4**")])
async def test_grenade_scatter_depends_on_rule_set(gm, kestrel, wire, preset, expected_damage):
    await gm(f"/gm rules preset:{preset}")
    await wire(ADD_GRENADE_COMMAND)
    response = await defend_and_resist(
        kestrel, await wire("/attack target:Kestrel weapon:HE", dice=build_grenade_faces(2, 5))
    )
    assert (
        expected_damage in response.text
        and "Reaction 4 − blast 2" in response.text
        and "Impact armour 4" in response.text
    )


async def test_blast_resolves_defence_and_damage_per_target(fight, gm, kestrel, wire):
    await wire(ADD_GRENADE_COMMAND)
    response = await wire(
        "/attack target:guard 1,Guard 2 (2m), and Kestrel (3 m) weapon:HE", dice=build_grenade_faces(1, 2)
    )
    assert response.title == "1 hit · Wire attacks 3 targets"
    await wire.assert_rejected(wire.click_button(response, "Resolve"), "Only a GM")
    await gm.click_button(response, "Resolve")
    assert (
        "**Guard 1** · **takes 10 Physical**" in response.text
        and "**Guard 2** · **takes 6 Physical**" in response.text
    )
    assert "**Kestrel** · 3 m away · to defend" in response.text and "Body" not in response.text
    await kestrel.click_button(response, "Resolve")
    assert response.title == "1 hit · Wire hurts 3 of 3 targets" and "Stun 4/10" in await get_sheet_text(
        kestrel
    )
    await gm("/gm undo")
    assert "Stun 0/10" in await get_sheet_text(kestrel) and "Physical 6/10" in await get_sheet_text(
        gm, "Guard 2"
    )


async def test_stats_form_applies_to_whole_npc_batch(gm, wire):
    await gm("/init add name:Punk initiative:6 count:3")
    response = await wire("/attack target:Punk 1, Punk 2, Punk 3 fire:suppress", dice=build_hit_faces(1))
    await gm.click_button(response, "Resolve", form={"Reaction": "2", "Body": "2", "Ballistic": "0"})
    assert response.text.count("takes 5 Physical") == 3


async def test_target_outside_blast_takes_no_damage(kestrel, wire):
    await wire(ADD_GRENADE_COMMAND)
    response = await defend_and_resist(
        kestrel, await wire("/attack target:Kestrel (5 m) weapon:HE", dice=build_grenade_faces(1, 1))
    )
    assert response.title == "Kestrel is outside the blast" and "Resist" not in response.buttons


async def test_only_flechette_shotgun_spreads_over_multiple_targets(fight, kestrel, wire):
    await wire("/character weapon name:Shotgun pool:longarms damage:9P(f) ap:+4 modes:SA")
    response = await defend_and_resist(
        kestrel, await wire("/attack target:Kestrel, Guard 1 weapon:Shot", dice=build_hit_faces(1))
    )
    assert "7P(f) · AP +6" in response.text and "Reaction 4" not in response.text
    assert "Reaction 4 − spread 2" in await kestrel.get_details_text(response)
    await wire.assert_rejected("/attack target:Kestrel, Guard 1 weapon:Ingram", "Attack each in turn")


async def test_target_autocomplete_completes_last_name_in_list(fight, wire):
    assert [*(await wire.get_suggestions("attack", "target", "Guard 1, gu")).values()] == ["Guard 1, Guard 2"]


@pytest.mark.parametrize(
    ("options", "expected_pool", "expected_damage"),
    [
        ("damage:7P", "Body 4 + armour 6", "6 Physical"),
        ("damage:7P armor:ballistic", "Body 4 + armour 8", "6 Stun"),
        ("damage:4P armor:none", "4 dice = Body 4", "3 Physical"),
        ("damage:5P(fire)", "Body 4 + armour 3", "4 Physical"),
        ("damage:5P ap:-half", "Body 4 + armour 3", "4 Physical"),
    ],
)
async def test_resist_applies_hazard_damage_by_armor_type(kestrel, options, expected_pool, expected_damage):
    response = await kestrel(f"/resist {options}", dice=build_hit_faces(1))
    assert response.title == f"Kestrel takes {expected_damage}" and expected_pool in response.text


async def test_elemental_protection_applies_only_to_its_element(kestrel):
    await kestrel("/character set stats:nonconductivity 4")
    assert "Body 4 + armour 7" in (await kestrel("/resist damage:6S(e)")).text
    assert "Body 4 + armour 3" in (await kestrel("/resist damage:1P(fire)")).text


async def test_hazard_damage_to_hidden_npc_is_not_shown_to_players(harness, gm, ann):
    await gm("/init add name:Lurker initiative:5 hidden:True stats:body 2, armor 0/0")
    assert (await gm("/resist damage:3P character:Lurker")).title == "Lurker takes 3 Physical"
    assert "Lurker" not in harness.get_visible_text(ann) and "Physical" not in harness.get_visible_text(ann)


async def test_resist_error_names_missing_stat(ann):
    await ann("/character create name:Moth stats:body 3")
    await ann.assert_rejected("/resist damage:4P", "no Impact")


@pytest.mark.parametrize(
    "target_text",
    ["Guard 1, 2 and Kestrel 3m", "guard 1; guard 2; kestrel at 2.5 metres", "Guard 1,2,<@{ann}> (3)"],
)
async def test_target_option_accepts_list_and_distance_formats(fight, kestrel, wire, target_text):
    response = await wire(f"/attack target:{target_text.format(ann=kestrel.id)} pool:1 damage:9P (-1/m)")
    assert "**Guard 2** · to defend" in response.text and "**Kestrel** · 3 m away" in response.text


async def test_deleted_target_does_not_block_resolution(fight, gm, wire):
    response = await wire("/attack target:Guard 1, Guard 2 fire:suppress", dice=build_hit_faces(1))
    await gm("/character delete character:Guard 2")
    await gm.click_button(response, "Resolve")
    assert "**Guard 2** · gone" in response.text and "Resolve" not in response.buttons

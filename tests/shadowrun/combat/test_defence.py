"""Repeated defences, full defence, reach and hardened armour."""

import pytest

from tests.shadowrun.combat.helpers import build_hit_faces, defend_and_resist, get_sheet_text

ATTACK_KESTREL = "/attack target:Kestrel"


async def test_each_previous_defence_subtracts_one_die_until_defender_acts(fight, gm, kestrel, wire):
    await kestrel("/character set stats:reaction 5")
    for _ in range(2):
        await defend_and_resist(kestrel, await wire(f"{ATTACK_KESTREL} pool:1 damage:1P", dice="5"), 1)
    response = await defend_and_resist(
        kestrel, await wire(f"{ATTACK_KESTREL} weapon:Ingram fire:wide short", dice="5"), 1
    )
    assert "1 die = Reaction 5 − wide burst 2 − earlier defences 2" in response.text
    for _ in range(2):
        await gm("/init next")
    assert (
        "5 dice = Reaction 5"
        in (await defend_and_resist(kestrel, await wire(f"{ATTACK_KESTREL} fire:short", dice="5"))).text
    )


async def test_full_defence_applies_to_every_attack_until_next_action(fight, gm, kestrel, wire):
    await kestrel.click_button(await wire(ATTACK_KESTREL, dice="5"), "Full defence")
    assert (
        "Reaction 4 + Dodge 2 − earlier defences 1"
        in (await defend_and_resist(kestrel, await wire(ATTACK_KESTREL, dice="5"))).text
    )
    assert (await gm("/init next")).title.endswith("Guard 1")
    assert "Dodge 2" in (await defend_and_resist(kestrel, await wire(ATTACK_KESTREL, dice="5"))).text
    for _ in range(3):
        tracker = await gm("/init next")
    assert tracker.title == "Turn 2 · Pass 1 · Kestrel"
    await kestrel("/attack target:Wire weapon:punch")
    assert "Dodge" not in (await defend_and_resist(kestrel, await wire(ATTACK_KESTREL, dice="5"))).text


async def test_full_defence_is_rejected_without_applicable_skill(fight, kestrel, wire):
    response = await kestrel("/attack target:Wire pool:1 damage:4P", dice="5")
    await wire.assert_rejected(wire.click_button(response, "Full defence"), "no Dodge or Gymnastics")


async def test_reach_difference_modifies_attack_pool(kestrel, wire):
    await wire("/character weapon name:Katana pool:blades damage:(STR/2+3)P reach:1")
    assert "11 dice = Agility 5 + Blades 5 + reach 1" in (await wire(f"{ATTACK_KESTREL} weapon:Katana")).text
    assert "− reach 1" in (await kestrel("/attack target:Wire weapon:punch")).text
    await kestrel("/character set stats:troll")
    assert "reach" not in (await wire(ATTACK_KESTREL)).text


async def test_unarmed_combat_pool_selects_unarmed_attack_instead_of_only_gun(kestrel, wire):
    response = await wire(f"{ATTACK_KESTREL} pool:unarmed combat")
    assert "Unarmed Attack · 2S" in response.text and "32/32" in await get_sheet_text(wire)


async def test_numeric_attack_pool_includes_wounds_and_effects(gm, kestrel):
    await gm("/init add name:Punk initiative:7")
    await gm("/damage boxes:6 character:Punk")
    await gm("/effect add name:Rage modifiers:+1 attack character:Punk")
    assert (
        "6 dice = 7 + Rage 1 − wounds 2"
        in (await gm(f"{ATTACK_KESTREL} pool:7 damage:4P character:Punk")).text
    )


@pytest.mark.parametrize(("net_hits", "expected_damage"), [(4, "no damage"), (5, "10 Physical")])
async def test_hardened_armor_blocks_damage_up_to_its_rating(gm, wire, net_hits, expected_damage):
    await gm("/character create name:Spirit stats:body 5, reaction 1, willpower 5, hardened 10")
    response = await wire("/attack target:Spirit pool:5 damage:5P ap:-1", dice=build_hit_faces(net_hits))
    previous_roll_count = gm.harness.dice.roll_count
    assert (await gm.click_button(response, "Resolve")).title == f"Spirit takes {expected_damage}"
    resistance_dice_count = 5 + 9 if net_hits == 5 else 0
    assert gm.harness.dice.roll_count - previous_roll_count == 1 + resistance_dice_count
    assert "hardened" not in response.text


async def test_burst_bonus_is_ignored_against_hardened_armor(gm, wire):
    await gm("/character create name:Spirit stats:body 5, reaction 1, willpower 5, hardened 8")
    response = await wire("/attack target:Spirit fire:long", dice=build_hit_faces(3))
    assert (await gm.click_button(response, "Resolve")).title == "Spirit takes no damage"
    assert "**8** does not get through." in response.text and "for the burst" not in response.text


async def test_edge_that_reduces_damage_reverts_knockdown(kestrel, wire):
    response = await defend_and_resist(
        kestrel, await wire(f"{ATTACK_KESTREL} pool:1 damage:3S", dice="5"), 0, 0
    )
    assert "Knocked down" in response.text
    await kestrel.click_button(response, "Add Edge dice · Kestrel", dice="5")
    assert "Knocked down" not in response.text and "prone" not in await get_sheet_text(kestrel)


@pytest.mark.parametrize(
    ("options", "expected_pool_size"),
    [("melee:True", 4), ("range:5", 2), ("range:6", 4), ("pool:9 damage:5P range:3", 2)],
)
async def test_prone_defence_penalty_applies_only_at_close_range(kestrel, wire, options, expected_pool_size):
    await kestrel("/effect add name:prone")
    assert (
        f"\n*{expected_pool_size} dice = Reaction"
        in (await defend_and_resist(kestrel, await wire(f"{ATTACK_KESTREL} {options}", dice="5"))).text
    )


async def test_unaware_target_rolls_no_defence(kestrel, wire):
    await kestrel("/effect add name:unaware")
    assert (
        await defend_and_resist(kestrel, await wire(ATTACK_KESTREL, dice=build_hit_faces(2)))
    ).title == "Wire wins · 2 net hits"


async def test_card_shows_new_name_of_renamed_target(kestrel, wire):
    response = await wire(ATTACK_KESTREL, dice="5")
    await kestrel("/character rename name:Hawk")
    assert (await defend_and_resist(kestrel, response, 1)).title == "Hawk wins · Miss"


@pytest.mark.parametrize(("preset", "is_allowed"), [("house", True), ("sr4", False), ("sr4a", False)])
async def test_first_aid_after_magic_depends_on_rule_set(gm, kestrel, preset, is_allowed):
    await gm(f"/gm rules preset:{preset}")
    await kestrel("/damage boxes:5")
    await kestrel("/heal boxes:1 by:magic")
    response = await kestrel("/heal boxes:1 by:first aid")
    assert ("Physical 3/10" if is_allowed else "no first aid after magic") in response.text


async def test_unarmed_attack_becomes_default_weapon(kestrel, wire):
    await wire(ATTACK_KESTREL)
    await wire(f"{ATTACK_KESTREL} weapon:punch")
    assert "Unarmed Attack" in (await wire(ATTACK_KESTREL)).text and "29/32" in await get_sheet_text(wire)


async def test_attack_card_omits_npc_reach_effect(fight, gm, wire):
    await gm("/effect add name:Tentacles modifiers:+3 reach character:Guard 1")
    assert "reach" not in (await wire("/attack target:Guard 1 weapon:punch")).text

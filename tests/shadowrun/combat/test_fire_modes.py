"""End-to-end tests of fire modes, recoil, range, called shots and ammunition."""

import pytest

from tests.shadowrun.combat.helpers import ADD_SMG_COMMAND, build_hit_faces, defend_and_resist, get_sheet_text

ADD_RIFLE_COMMAND = "/character weapon name:Rifle pool:automatics damage:6P ap:-1 modes:SA/BF/FA rounds:38"
ADD_PISTOL_COMMAND = (
    "/character weapon name:Predator pool:pistols damage:5P ap:-1 "
    "modes:SA rounds:15 bonus:2 kind:heavy pistol"
)
ATTACK_KESTREL = "/attack target:Kestrel"


@pytest.mark.parametrize(("attack_hits", "expected_damage"), [(4, "7 Stun"), (5, "8 Physical")])
async def test_burst_bonus_is_added_after_armor_comparison(kestrel, wire, attack_hits, expected_damage):
    response = await wire(f"{ATTACK_KESTREL} fire:short", dice=build_hit_faces(attack_hits))
    assert "Short burst · 29/32 rounds" in response.text
    assert (await defend_and_resist(kestrel, response, 1, 3)).title == f"Kestrel takes {expected_damage}"


async def test_long_apds_burst_causes_knockdown(kestrel, wire):
    await wire(ADD_RIFLE_COMMAND)
    await wire("/reload weapon:rif ammo:apds")
    response = await defend_and_resist(
        kestrel, await wire(f"{ATTACK_KESTREL} weapon:rif fire:long", dice=build_hit_faces(3)), 2, 2
    )
    assert response.title == "Kestrel takes 10 Physical"
    assert "32/38 APDS" in response.text and "7 dice = Body 4 + armour 3" in response.text
    assert "Knocked down" in response.text and "prone" in await get_sheet_text(kestrel)


async def test_wide_full_burst_reduces_defence_pool_to_zero(kestrel, wire):
    await kestrel("/character set stats:reaction 5, armor 6/6")
    await wire(f"{ADD_RIFLE_COMMAND} rc:3")
    response = await defend_and_resist(
        kestrel, await wire(f"{ATTACK_KESTREL} weapon:Rifle fire:wide full", dice=build_hit_faces(2)), 0, 4
    )
    assert response.title == "Kestrel takes 4 Physical" and "Reaction 5 − wide burst 9" in response.text


async def test_partial_burst_empties_weapon_and_reload_button_refills_it(kestrel, wire):
    await wire(ADD_SMG_COMMAND.replace("rc:3 rounds:32", "rc:2 rounds:5"))
    response = await defend_and_resist(
        kestrel, await wire(f"{ATTACK_KESTREL} fire:long", dice=build_hit_faces(1))
    )
    assert (
        "recoil 2" in response.text
        and "only 5 rounds · 0/5" in response.text
        and "+4 for the burst" in response.text
    )
    error_response = await wire.assert_rejected(ATTACK_KESTREL, "Ingram Smartgun is empty")
    await kestrel.assert_rejected(
        kestrel.click_button(wire.harness.copy_message(error_response), "Reload"), "their own player"
    )
    await wire.click_button(error_response, "Reload")
    assert "5/5 rounds" in await get_sheet_text(wire)


@pytest.mark.parametrize(
    ("weapon_options", "fire_modes", "recoil_penalties"),
    [
        ("modes:SA rc:0", ("single", "single"), (0, 1)),
        ("rc:3", ("short", "short"), (0, 2)),
        ("rc:2", ("long", "short"), (3, 6)),
        ("rc:2", ("short", "long"), (0, 6)),
        ("rc:5 kind:light machine gun", ("full",), (8,)),
        ("rc:0 kind:shotgun", ("short",), (4,)),
    ],
)
async def test_recoil_accumulates_within_action_phase(
    fight, wire, weapon_options, fire_modes, recoil_penalties
):
    await wire(f"/character weapon name:Ingram Smartgun pool:automatics damage:5P {weapon_options}")
    for fire_mode, penalty in zip(fire_modes, recoil_penalties, strict=True):
        assert f"\n*{10 - penalty} dice = " in (await wire(f"{ATTACK_KESTREL} fire:{fire_mode}")).text


async def test_next_phase_resets_recoil_and_keeps_fire_mode(fight, gm, wire):
    await wire(f"{ATTACK_KESTREL} fire:long")
    assert "recoil 5 − another target 2" in (await wire("/attack target:Guard 1 fire:short")).text
    for _ in range(4):
        await gm("/init next")
    response = await wire(ATTACK_KESTREL)
    assert "10 dice = " in response.text and "Short burst · 20/32" in response.text


async def test_undo_restores_rounds_recoil_and_action(fight, gm, wire):
    await wire(f"{ATTACK_KESTREL} fire:short")
    await wire(f"{ATTACK_KESTREL} fire:long")
    await gm("/gm undo")
    response = await wire(ATTACK_KESTREL)
    assert "recoil 2" in response.text and "26/32" in response.text and "The GM decides" not in response.text


async def test_attack_spends_action_and_reports_violation_without_rejecting(fight, kestrel, wire):
    await wire(ATTACK_KESTREL)
    assert "Actions left: 1 Simple, 1 Free" in fight.text
    await wire(ATTACK_KESTREL)
    assert "more than this action phase holds" in (await wire(ATTACK_KESTREL)).text
    assert "out of turn" in (await kestrel("/attack target:Wire pool:4 damage:4P")).text


async def test_weapon_defaults_to_last_used_and_matches_partial_name(kestrel, wire):
    await wire(ADD_PISTOL_COMMAND)
    await wire.assert_rejected(ATTACK_KESTREL, "Ingram Smartgun or Predator")
    await wire.assert_rejected(f"{ATTACK_KESTREL} weapon:r", "Say which weapon")
    assert (
        "12 dice = Agility 5 + Pistols 5 + smartlink 2" in (await wire(f"{ATTACK_KESTREL} weapon:PRED")).text
    )
    assert "Predator" in (await wire(ATTACK_KESTREL)).text
    assert "Ingram" in (await wire(f"{ATTACK_KESTREL} pool:automatics")).text


@pytest.mark.parametrize(
    ("options", "expected_pool"),
    [
        ("weapon:Predator pool:pistols +2 smartlink", "12 dice"),
        ("weapon:Predator pool:12", "12 dice"),
        ("weapon:Ingram fire:long pool:automatics -2 recoil", "8 dice"),
        ("weapon:Predator range:medium pool:pistols -1 range", "9 dice"),
    ],
)
async def test_modifier_in_pool_option_is_not_counted_twice(kestrel, wire, options, expected_pool):
    await wire(ADD_PISTOL_COMMAND)
    assert f"\n*{expected_pool}" in (await wire(f"{ATTACK_KESTREL} {options}")).text


async def test_damage_and_ap_options_override_ammo_modifiers(kestrel, wire):
    await wire("/reload ammo:ex-explosive")
    assert "6P · AP −1" in (await wire(ATTACK_KESTREL)).text
    assert "7P · AP −2" in (await wire(f"{ATTACK_KESTREL} damage:7P ap:-2")).text


@pytest.mark.parametrize(
    ("preset", "range_text", "expected_pool_size"),
    [
        ("house", "5", 12),
        ("house", "5.5 m", 11),
        ("sr4", "40 metres", 10),
        ("sr4", "Extreme", 9),
        ("sr4", "point blank", 12),
        ("sr4a", "long", 9),
        ("sr4a", "60m", 6),
        ("sr4a", "point-blank", 14),
    ],
)
async def test_range_modifier_depends_on_band_and_rule_set(
    gm, kestrel, wire, preset, range_text, expected_pool_size
):
    await gm(f"/gm rules preset:{preset}")
    await wire(ADD_PISTOL_COMMAND)
    assert (
        f"\n*{expected_pool_size} dice"
        in (await wire(f"{ATTACK_KESTREL} weapon:Predator range:{range_text}")).text
    )


@pytest.mark.parametrize(
    ("preset", "attack_pool_size", "defence_pool_size"), [("sr4", 8, 4), ("sr4a", 10, 6)]
)
async def test_cover_modifies_attack_or_defence_by_rule_set(
    gm, kestrel, wire, preset, attack_pool_size, defence_pool_size
):
    await gm(f"/gm rules preset:{preset}")
    response = await defend_and_resist(
        kestrel, await wire(f"{ATTACK_KESTREL} cover:2", dice=build_hit_faces(1))
    )
    assert (
        f"\n*{attack_pool_size} dice = Agility" in response.text
        and f"\n*{defence_pool_size} dice = Reaction" in response.text
    )


async def test_called_shot_trades_dice_for_damage(kestrel, wire):
    await wire(ADD_PISTOL_COMMAND)
    response = await defend_and_resist(
        kestrel, await wire(f"{ATTACK_KESTREL} weapon:Predator called:4", dice=build_hit_faces(3)), 1
    )
    assert "\n*8 dice" in response.text and "**11** Physical, against Ballistic armour 7" in response.text


async def test_called_shot_bypassing_armor_is_resisted_with_body_only(kestrel, wire):
    response = await defend_and_resist(
        kestrel, await wire(f"{ATTACK_KESTREL} called:armor", dice=build_hit_faces(1)), 0, 0
    )
    assert "called shot 8" in response.text and "4 dice = Body 4" in response.text
    assert response.title == "Kestrel takes 8 Physical"


async def test_called_shot_does_not_reveal_npc_armor_rating(fight, wire):
    response = await wire("/attack target:Guard 1 called:armor", dice=build_hit_faces(1))
    assert (
        "past armour" in response.text
        and "dice =" not in response.text
        and "called shot" not in response.text
    )


async def test_flechettes_are_resisted_with_impact_armor(kestrel, wire):
    await wire(ADD_PISTOL_COMMAND)
    await wire("/reload weapon:Predator ammo:flechette")
    response = await defend_and_resist(
        kestrel, await wire(f"{ATTACK_KESTREL} weapon:Predator", dice=build_hit_faces(3)), 1
    )
    assert "7P(f) · AP +4" in response.text and "**9** Stun, against Impact armour 10" in response.text


@pytest.mark.parametrize(("shock_hits", "expected_effect"), [(2, "incapacitated"), (3, "shocked")])
async def test_stick_n_shock_effect_depends_on_shock_test(kestrel, wire, shock_hits, expected_effect):
    await kestrel("/character set stats:body 3, armor 8/5")
    await wire(ADD_PISTOL_COMMAND)
    await wire("/reload weapon:Predator ammo:stick-n-shock")
    response = await defend_and_resist(
        kestrel, await wire(f"{ATTACK_KESTREL} weapon:Predator", dice=build_hit_faces(3)), 1
    )
    await kestrel.click_button(
        response, "Resist", dice=f"{build_hit_faces(3)} 2 2 2 {build_hit_faces(shock_hits)}"
    )
    assert response.title == "Kestrel takes 5 Stun"
    assert (
        "6 dice = Body 3 + armour 3" in response.text
        and "8 dice = Body 3 + Willpower 3 + armour 2" in response.text
    )
    assert f"{expected_effect} (4 turns)" in response.text.lower()


async def test_edge_on_shock_test_reverts_incapacitation(kestrel, wire):
    response = await defend_and_resist(
        kestrel, await wire(f"{ATTACK_KESTREL} pool:1 damage:1S(e)", dice=build_hit_faces(1)), 0, 2
    )
    await kestrel.assert_rejected("/attack target:Wire pool:3 damage:3P", "incapacitated")
    await kestrel.click_button(response, "Reroll misses · Kestrel · shock", dice=build_hit_faces(3))
    sheet_text = await get_sheet_text(kestrel)
    assert "shocked" in sheet_text and "incapacitated" not in sheet_text and "prone" not in sheet_text


async def test_gel_rounds_lower_knockdown_threshold(kestrel, wire):
    await wire("/reload ammo:gel")
    response = await defend_and_resist(kestrel, await wire(ATTACK_KESTREL, dice=build_hit_faces(1)), 0, 5)
    assert response.title == "Kestrel takes 2 Stun" and "Knocked down" in response.text


@pytest.mark.parametrize(
    ("command", "expected_message"),
    [
        (f"{ATTACK_KESTREL} fire:single", "It has short, long, full"),
        (f"{ATTACK_KESTREL} range:151", "extreme to 150 m"),
        (f"{ATTACK_KESTREL} range:far", "short, medium, long, extreme or point-blank"),
        (f"{ATTACK_KESTREL} called:5", "1 to 4"),
        (f"{ATTACK_KESTREL} fire:long called:1", "SS, SA or BF"),
        (f"{ATTACK_KESTREL} pool:blades damage:4P range:short", "no range"),
        (f"{ATTACK_KESTREL} pool:4 damage:4P range:20", "do not know that weapon's ranges"),
        (f"{ATTACK_KESTREL}, Kestrel fire:suppress", "twice"),
        (f"{ATTACK_KESTREL} (3 m)", "from a blast"),
        (f"{ATTACK_KESTREL} fire:suppress cover:2", "safe from suppressive fire"),
        (f"{ATTACK_KESTREL}{', Kestrel' * 25}", "25 targets at most"),
        ("/reload", "already full"),
        ("/reload weapon:Ruger", "Ingram Smartgun"),
    ],
)
async def test_attack_and_reload_reject_invalid_input(kestrel, wire, command, expected_message):
    await wire.assert_rejected(command, expected_message)


async def test_reload_rejects_special_ammo_for_elemental_weapon(wire):
    await wire("/character weapon name:Taser pool:pistols damage:6S(e) ap:-half rounds:4")
    await wire.assert_rejected("/reload weapon:Taser ammo:apds", "takes only regular")


@pytest.mark.parametrize("weapon_options", ["modes:SS", "modes:FA"])
async def test_exceeding_fire_rate_reports_violation(fight, wire, weapon_options):
    await wire(f"/character weapon name:Ingram Smartgun pool:automatics damage:5P {weapon_options}")
    first_command = f"{ATTACK_KESTREL} fire:long" if "FA" in weapon_options else ATTACK_KESTREL
    assert "GM decides" not in (await wire(first_command)).text
    assert "GM decides" in (await wire(ATTACK_KESTREL)).text

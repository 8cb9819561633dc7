"""Fifth-edition attacks, through commands and buttons."""

import pytest

from tests.shadowrun.combat.helpers import build_hit_faces, defend_and_resist, get_sheet_text

ATTRIBUTES = "body 4, agility 5, reaction 4, strength 4, intuition 4, logic 2, willpower 3"
PISTOL_ATTACK = "/attack target:Tank weapon:Pistol"


@pytest.fixture
async def shooter(sr5_gm, ann):
    """Ann as Ash, who has twelve dice in each weapon skill."""
    skills = "pistols 7, automatics 7, blades 7, throwing weapons 7, unarmed combat 7"
    await ann("/character create name:Ash", stats=f"{ATTRIBUTES}, edge 1, armor 9, {skills}")
    await ann(
        "/character weapon name:Pistol pool:pistols damage:8P ap:-1 accuracy:5 modes:SA rounds:15 "
        "kind:heavy pistol"
    )
    await ann(
        "/character weapon name:Rifle pool:automatics damage:10P ap:-2 accuracy:6 modes:SA/BF/FA rc:2 "
        "rounds:27 kind:assault rifle"
    )
    return ann


@pytest.fixture
async def tank(sr5_gm, bob):
    """Bob as Tank, who has 8 defence dice, armour 12 and a Physical limit of 6."""
    await bob("/character create name:Tank", stats=f"{ATTRIBUTES}, edge 2, armor 12, gymnastics 3, clubs 2")
    return bob


@pytest.fixture
async def fight(sr5_gm, shooter, tank):
    """Start a fight with Ash at a score of 31 and Tank at 14."""
    await shooter("/init join initiative:28")
    await tank("/init join initiative:11")
    return await sr5_gm("/init start")


@pytest.mark.parametrize(
    ("defence_hits", "expected_title", "expected_text"),
    [
        (2, "Tank takes 6 Physical", "8 + 3 net hits = **11** Physical, against armour 11"),
        (3, "Tank takes 5 Stun", "8 + 2 net hits = **10** Stun, against armour 11"),
    ],
)
async def test_accuracy_limits_hits_before_armor(shooter, tank, defence_hits, expected_title, expected_text):
    attack = await shooter(PISTOL_ATTACK, dice=build_hit_faces(7))
    result = await defend_and_resist(tank, attack, defence_hits, 5)
    assert result.title == expected_title
    assert expected_text in result.text
    assert "Reaction 4 + Intuition 4" in result.text
    assert "Knocked down" not in result.text


async def test_tie_is_graze_until_push_the_limit(shooter, tank):
    attack = await shooter(PISTOL_ATTACK, dice=build_hit_faces(7))
    result = await defend_and_resist(tank, attack, 5)
    assert result.title == "Tank is grazed · No damage"
    result = await shooter.click_button(result, "Push the Limit · Ash", dice="5")
    result = await tank.click_button(result, "Resist", dice=build_hit_faces(5))
    assert result.title == "Tank takes 6 Physical"


@pytest.mark.parametrize(
    ("options", "expected_hits", "expected_text"),
    [
        ("weapon:Zip pool:12 damage:8P", 7, "Accuracy limit unknown"),
        ("weapon:Zip pool:12 [4] damage:8P", 4, "imit 4"),
        ("weapon:unarmed", 6, "4S"),
    ],
)
async def test_limit_without_accuracy(shooter, tank, options, expected_hits, expected_text):
    attack = await shooter(f"/attack target:Tank {options}", dice=build_hit_faces(7))
    assert attack.title.startswith(f"{expected_hits} hits")
    assert expected_text in attack.text


async def test_burst_with_missing_rounds_lowers_defence(shooter, tank):
    await shooter("/attack target:Tank weapon:Rifle fire:suppress")
    attack = await shooter("/attack target:Tank fire:complex full auto", dice=build_hit_faces(3))
    result = await defend_and_resist(tank, attack)
    assert "only 7 rounds" in result.text
    assert "full auto 6" in result.text
    assert "10 + 3 net hits = **13**" in result.text


async def test_recoil_accumulates_until_another_action(sr5_gm, shooter, tank, fight):
    long_burst = "/attack target:Tank weapon:Rifle fire:long"
    first = await shooter(long_burst)
    assert "recoil 1" in first.text
    assert not {"Attack", "Fire again"} & {*first.buttons}
    await sr5_gm("/init next")
    await sr5_gm("/init next")
    assert "recoil 7" in (await shooter(long_burst)).text
    await sr5_gm("/init next")
    await sr5_gm("/init next")
    await shooter("/reload weapon:Rifle")
    assert "recoil" not in (await shooter("/attack target:Tank fire:burst")).text


async def test_interrupts_cost_score(harness, shooter, tank, fight):
    attack = await shooter("/attack target:Tank weapon:Katana", dice=build_hit_faces(4))
    assert {"Full Defense −10", "Dodge −5"} <= {*attack.buttons}
    assert not {"Block −5", "Parry −5"} & {*attack.buttons}
    result = await tank.click_button(attack, "Dodge −5", dice=build_hit_faces(7))
    assert "Gymnastics 3" in result.text and "reach 1" in result.text and "6 hits" in result.text
    second = await shooter(PISTOL_ATTACK, dice=build_hit_faces(4))
    assert "Full Defense −10" not in second.buttons  # The score is now 9.
    assert "earlier defences 1" in (await defend_and_resist(tank, second)).text


async def test_full_defense_lasts_for_the_turn(shooter, tank, fight):
    attack = await shooter(PISTOL_ATTACK, dice=build_hit_faces(4))
    result = await tank.click_button(attack, "Full Defense −10")
    assert "Willpower 3" in result.text and "until the turn ends" in result.text
    second = await shooter(PISTOL_ATTACK, dice=build_hit_faces(4))
    assert "Willpower 3" in (await defend_and_resist(tank, second)).text


async def test_parry_adds_the_weapon_skill(shooter, tank):
    await tank("/character weapon name:Staff")
    attack = await shooter("/attack target:Tank weapon:Katana", dice=build_hit_faces(4))
    assert "Clubs 2" in (await tank.click_button(attack, "Parry −5")).text


async def test_npc_is_offered_every_interrupt(sr5_gm, shooter):
    await sr5_gm("/init add name:Guard", stats=f"{ATTRIBUTES}, armor 9, pistols 2")
    attack = await shooter("/attack target:Guard weapon:Katana", dice=build_hit_faces(4))
    menu = await sr5_gm.click_button(attack, "More")
    assert {"Full Defense −10", "Dodge −5", "Block −5", "Parry −5"} <= {*attack.buttons, *menu.buttons}
    await sr5_gm.assert_rejected(sr5_gm.click_button(attack, "Dodge −5"), "Guard has no Gymnastics")
    result = await sr5_gm.click_button(attack, "Resolve")
    assert "armour" not in result.text and "Intuition" not in result.text


async def test_suppression_deals_base_damage_unless_prone(shooter, tank):
    suppress = "/attack target:Tank weapon:Rifle fire:suppress"
    result = await defend_and_resist(tank, await shooter(suppress, dice=build_hit_faces(4)), 1, 9)
    assert "Reaction 4 + Edge 2" in result.text and result.title == "Tank takes 1 Physical"
    await shooter("/reload")
    result = await tank.click_button(await shooter(suppress, dice=build_hit_faces(4)), "Hit the Dirt −5")
    assert result.title == "Tank hits the dirt"
    assert "prone" in await get_sheet_text(tank)


@pytest.mark.parametrize(
    ("hits", "expected_text"), [(1, "at 4 m: **8**"), (3, "at 0 m: **16**"), (5, "at 0 m: **16**")]
)
async def test_grenade_scatters_under_three_hits(shooter, tank, hits, expected_text):
    dice = build_hit_faces(hits) + "2 " * (12 - hits) + "5 3 4"
    attack = await shooter("/attack target:Tank weapon:High Explosive Grenade", dice=dice)
    assert expected_text in attack.text
    assert "Defend" not in attack.buttons
    assert ("direction 7" in attack.text) is (hits < 3)
    assert (await tank.click_button(attack, "Resist")).title.startswith("Tank takes")
    assert "direction 7" in (await shooter("/log show")).text


async def test_electricity_costs_score_once_and_edge_reverts_it(harness, shooter, tank, fight):
    await shooter("/reload weapon:Pistol ammo:stick-n-shock")
    result = await defend_and_resist(tank, await shooter(PISTOL_ATTACK, dice="5"), 0, 6)
    assert "6S(e) · AP −5" in result.text and "Shocked (1 turn) · −5 score" in result.text
    label = next(label for label in result.buttons if label.startswith("Second Chance"))
    result = await tank.click_button(result, label, dice="5")
    assert "score" not in result.text and "shocked" not in await get_sheet_text(tank)
    await defend_and_resist(tank, await shooter(PISTOL_ATTACK, dice="5"), 0, 6)
    result = await defend_and_resist(tank, await shooter(PISTOL_ATTACK, dice="5"), 0, 6)
    assert "Shocked (2 turns)" in result.text and "score" not in result.text


async def test_fire_burns_each_turn_until_extinguished(harness, sr5_gm, shooter, tank, fight):
    attack = await shooter("/attack target:Tank pool:12 damage:2P(fire) weapon:Torch", dice="5 5")
    result = await defend_and_resist(tank, attack, 0, 4)
    assert "fire test (2)" in result.text and "Burning" in result.text
    for _ in range(6):
        await sr5_gm("/init next")
    assert "burning (3P due)" in await get_sheet_text(tank)
    await tank.assert_rejected(tank.click_button(result, "Extinguish"), "fire damage due")
    hazard = await tank("/resist damage:burning", dice="5 5")
    assert hazard.title == "Tank takes 1 Stun"
    await tank.assert_rejected("/resist damage:burning", "no fire damage due")
    await shooter.assert_rejected(shooter.click_button(hazard, "Extinguish"), "Tank")
    test = await tank.click_button(hazard, "Extinguish", dice="5")
    assert test.title == "Still burning · 3P"
    assert (await tank.click_button(test, "Extinguish", dice="5 5 5")).title == "The fire is out"
    await tank.assert_rejected("/resist damage:burning", "Nobody named is burning")


@pytest.mark.parametrize(
    ("options", "expected_text"),
    [
        ("weapon:Pistol called:vitals", "10 + 3 net hits = **13** Physical"),
        ("weapon:unarmed called:harder knock", "4P"),
        ("weapon:Pistol called:shake up", "−5 score"),
        ("weapon:Pistol called:dirty trick", "Dirty trick"),
        ("weapon:unarmed called:knock down", "Knocked down"),
    ],
)
async def test_called_shot_effects(shooter, tank, options, expected_text):
    attack = await shooter(f"/attack target:Tank {options}", dice="5 5 5")
    result = await defend_and_resist(tank, attack, 0, 0)
    assert "called shot 4" in result.text
    assert expected_text in result.text


async def test_dirty_trick_ends_with_the_next_attack(shooter, tank):
    await defend_and_resist(tank, await shooter(f"{PISTOL_ATTACK} called:dirty trick", dice="5"), 0, 0)
    assert "dirty trick 4" in (await tank("/attack target:Ash weapon:Club")).text
    assert "dirty trick" not in (await tank("/attack target:Ash weapon:Club")).text


@pytest.mark.parametrize(
    ("damage", "expected_title"),
    [("9P", "Troll takes no damage"), ("10P", "Troll takes 1 Physical"), ("12P", "Troll takes 3 Physical")],
)
@pytest.mark.parametrize("stat", ["hardened", "immunity"])
async def test_hardened_armor_adds_automatic_hits(sr5_gm, ann, stat, damage, expected_title):
    await ann("/character create name:Troll", stats=f"{ATTRIBUTES}, {stat} 12")
    dice = None if damage == "9P" else build_hit_faces(4)
    assert (await ann(f"/resist damage:{damage} ap:-2", dice=dice)).title == expected_title


async def test_squad_attack_reports_grazes(sr5_gm, tank):
    await sr5_gm(
        "/init add name:Guard count:2 squad:True initiative:30", stats=f"{ATTRIBUTES}, clubs 3, armor 9"
    )
    await tank("/init join")
    board = await sr5_gm("/init start")
    form = {"target": ["Tank"], "pool": "clubs", "damage": "7P"}
    modal = await sr5_gm.click_button(board, "Attack")
    attack = await sr5_gm.submit_modal(modal, modal.modal_defaults | form, dice="5 " * 16)
    result = await tank.click_button(attack, "Resolve", dice="5 " * 8)
    assert "graze" in await tank.get_details_text(result) and result.title == "2 attacks · 1 on target"


async def test_options_follow_the_edition(shooter, tank):
    assert "long burst" in await shooter.get_suggestions("attack", "fire")
    assert "wide short" not in await shooter.get_suggestions("attack", "fire")
    assert "hollow point" in await shooter.get_suggestions("reload", "ammo")
    assert "vitals" in (await shooter.get_suggestions("attack", "called")).values()
    assert "superior position" in (await shooter.get_suggestions("effect add", "name")).values()
    await shooter.assert_rejected(f"{PISTOL_ATTACK} fire:wide short", "must be single, semi-auto burst")
    await shooter.assert_rejected(f"{PISTOL_ATTACK} fire:burst", "has no burst fire")
    await shooter.assert_rejected(f"{PISTOL_ATTACK} called:armor", "must be vitals")
    await shooter.assert_rejected(f"{PISTOL_ATTACK} called:knock down", "needs a melee attack")
    await shooter.assert_rejected("/reload weapon:Pistol ammo:ex-explosive", "The ammo option must be")
    await shooter.assert_rejected("/resist damage:5P armor:ballistic", "must be worn or none")
    await shooter.assert_rejected("/attack target:Tank weapon:HE Grenade cover:2", "no defence test")


async def test_range_and_cover_are_counted_once(shooter, tank):
    result = await defend_and_resist(tank, await shooter(f"{PISTOL_ATTACK} range:30 cover:4", dice="5"))
    assert "9 dice" in result.text and "cover 4" in result.text


async def test_attack_form_lists_fifth_edition_fire_modes(shooter, fight):
    modal = await shooter.click_button(fight, "Attack")
    assert [*modal.modal_options["fire"]] == [
        "single",
        "semi-auto burst",
        "burst",
        "long burst",
        "full auto",
        "complex full auto",
        "suppress",
    ]
    form = modal.modal_defaults | {"target": ["Tank"], "weapon": ["Rifle"], "fire": ["burst"]}
    assert "Burst · 24/27 rounds" in (await shooter.submit_modal(modal, form)).text


async def test_take_aim_adds_die_or_accuracy(harness, shooter, fight):
    for bonus in ("die", "Accuracy"):
        await shooter.click_button(harness.tracker, "Take Aim", form={"bonus": [bonus]})
    text = (await shooter(PISTOL_ATTACK, dice=build_hit_faces(8))).text
    assert "Take Aim 1" in text and "imit 6" in text


async def test_take_aim_is_capped_by_willpower(harness, shooter, fight):
    await shooter("/character set stats:willpower 2")
    for _ in range(2):
        await shooter.click_button(harness.tracker, "Take Aim", form={"bonus": ["die"]})
    assert "Take Aim 1" in (await shooter(PISTOL_ATTACK)).text


async def test_delay_modifier_applies_to_other_tests(shooter, tank, fight):
    await shooter("/character set stats:first aid 3")
    await tank("/damage boxes:2")
    await shooter("/init delay")
    assert "delayed" not in (await shooter("/roll pool:pistols")).text
    await shooter("/init act")
    assert "delayed 1" in (await shooter("/roll pool:pistols")).text
    text = (await shooter("/treat patient:Tank conditions:wireless off")).text
    assert text.count("delayed 1") == 1 and "`conditions`" not in text


async def test_dirty_trick_ends_with_any_action(harness, shooter, tank, fight):
    trick_attack = f"{PISTOL_ATTACK} called:dirty trick"
    await defend_and_resist(tank, await shooter(trick_attack, dice="5"), 0, 0)
    assert "dirty trick 4" in (await tank("/roll pool:gymnastics")).text
    assert "dirty trick" not in (await tank("/roll pool:gymnastics")).text
    await defend_and_resist(tank, await shooter(trick_attack, dice="5"), 0, 0)
    await shooter("/init next")
    await tank.click_button(harness.tracker, "Use a Simple Action")
    assert "dirty trick" not in (await tank("/roll pool:gymnastics")).text


async def test_form_and_card_use_fifth_edition_terms(harness, shooter, tank, fight):
    form = await shooter.click_button(harness.tracker, "Attack")
    assert list(form.modal_options["range"]) == ["short", "medium", "long", "extreme"]
    attack = await shooter(PISTOL_ATTACK, dice="5")
    label = next(label for label in attack.buttons if label.startswith("Full Defense"))
    text = (await tank.click_button(attack, label)).text
    assert "Full Defense lasts" in text and "full defence" not in text.casefold()


async def test_attack_form_applies_cover_and_called_shot(shooter, tank, fight):
    modal = await shooter.click_button(fight, "Attack")
    assert "called:armor" not in modal.modal_options["modifier"]
    form = modal.modal_defaults | {
        "target": ["Tank"],
        "weapon": ["Pistol"],
        "fire": ["single"],
        "modifier": ["cover:4", "called:vitals"],
    }
    result = await defend_and_resist(tank, await shooter.submit_modal(modal, form, dice="5"))
    assert "called shot 4" in result.text and "cover 4" in result.text

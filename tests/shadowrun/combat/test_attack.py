import pytest

ATTACK_COMMAND = "/attack target:Kestrel pool:6 damage:5P ap:-1"
FOUR_HIT_FACES = "6 6 5 5 2 2"


async def test_attack_resolves_through_defence_and_resistance_across_restart(harness, kestrel, bob):
    response = await bob(ATTACK_COMMAND, dice=FOUR_HIT_FACES)
    assert (response.title, response.buttons) == (
        "4 hits · Bob attacks Kestrel",
        ["Resolve", "Defend", "Full defence"],
    )
    await bob.assert_rejected(bob.click_button(response, "Defend"), "their own player")
    await kestrel.click_button(response, "Defend", dice="5 2 2 2")
    assert "Damage 5 + 3 net hits = **8** Physical, against Ballistic armour 7" in response.text
    stale_message = harness.copy_message(response)
    await harness.restart_bot()
    await kestrel.click_button(response, "Resist", dice="5 5 5 2 2 2 2 2 2 2 2")
    assert response.title == "Kestrel takes 5 Physical"
    assert (
        "11 dice = Body 4 + armour 7" in response.text
        and "Physical 5/10" in response.text
        and "Wound modifier −1" in response.text
    )
    await kestrel.assert_rejected(kestrel.click_button(stale_message, "Resist"), "already been applied")
    await kestrel.assert_rejected(kestrel.click_button(stale_message, "Reroll misses · Kestrel"), "too late")


@pytest.fixture
async def resisted_attack(kestrel, bob):
    response = await bob(ATTACK_COMMAND, dice=FOUR_HIT_FACES)
    await kestrel.click_button(response, "Defend", dice="5 2 2 2")
    return await kestrel.click_button(response, "Resist", dice="5 5 5 2 2 2 2 2 2 2 2")


async def test_edge_on_resistance_reduces_marked_damage(kestrel, resisted_attack):
    await kestrel.click_button(resisted_attack, "Add Edge dice · Kestrel", dice="5 5 2")
    assert (
        resisted_attack.title == "Kestrel takes 3 Physical"
        and "Physical 3/10" in (await kestrel("/character show")).text
    )


async def test_edge_on_resistance_is_rejected_after_damage_tracks_change(kestrel, resisted_attack):
    await kestrel("/heal boxes:1")
    await kestrel.assert_rejected(
        kestrel.click_button(resisted_attack, "Add Edge dice · Kestrel"), "tracks have changed"
    )


async def test_undo_reverts_damage_and_restores_resist_button(gm, kestrel, resisted_attack):
    stale_message = gm.harness.copy_message(resisted_attack)
    next_response = (await gm("/gm undo")).followups
    await kestrel.assert_rejected(kestrel.click_button(stale_message, "Add Edge dice · Kestrel"), "undone")
    assert "Physical 0/10" in (await kestrel("/character show")).text
    assert (await kestrel.click_button(next_response, "Resist")).title == "Kestrel takes 8 Physical"


async def test_defender_wins_tie_until_attacker_spends_edge(kestrel, bob):
    await bob("/edge set rating:1")
    response = await bob("/attack target:Kestrel pool:2 damage:5P", dice="5 2")
    assert (await kestrel.click_button(response, "Defend", dice="5 2 2 2")).title == "Kestrel wins · Miss"
    await bob.click_button(response, "Reroll misses · Bob", dice="5")
    assert "**6** Stun, against Ballistic armour 8" in response.text and "Resist" in response.buttons


async def test_full_defence_adds_dodge_and_forfeits_next_action(kestrel, bob):
    await bob("/init join initiative:12")
    await kestrel("/init join")
    await bob("/init start")
    response = await bob(f"{ATTACK_COMMAND} melee:True", dice=FOUR_HIT_FACES)
    assert (
        "8 dice = Reaction 4 + Dodge 2 + Dodge 2"
        in (await kestrel.click_button(response, "Full defence")).text
    )
    assert "Impact armour 5" in response.text
    assert (await bob("/init next")).title == "Turn 2 · Pass 1 · Bob"


async def test_resolve_prompts_gm_once_for_missing_npc_stats(harness, gm, kestrel):
    await kestrel("/character weapon name:Ruger pool:pistols -7 damage:6P ap:-2")
    await gm("/init add name:Ganger initiative:7")
    response = await kestrel("/attack target:ganger", dice="5 5")
    await kestrel.assert_rejected(kestrel.click_button(response, "Resolve"), "Only a GM")
    form = await gm.click_button(response, "Resolve")
    assert form.modal_fields == ["Reaction", "Body", "Ballistic", "Willpower"]
    await gm.submit_modal(form, {"Reaction": "1", "Body": "1", "Ballistic": "3"}, dice="2  5 2")
    assert (
        response.title == "Ganger takes 7 Physical"
        and "Ganger is hurt, knocked down." in response.text
        and "armour" not in response.text
    )
    next_response = await kestrel("/attack target:Ganger", dice="5 5")
    assert "Ganger is down." in (await gm.click_button(next_response, "Resolve")).text


async def test_each_stage_prompts_only_for_missing_stats(ann, bob):
    await ann("/edge set rating:0")
    response = await bob("/attack target:Ann pool:1 damage:3S", dice="5")
    await ann.click_button(response, "Defend", form={"Reaction": "2"})
    assert (await ann.click_button(response, "Resist")).modal_fields == ["Body", "Ballistic", "Willpower"]
    assert (
        await ann.click_button(response, "Resist", form={"Body": "2", "Ballistic": "0"})
    ).title == "Ann takes 4 Stun"


async def test_willpower_is_required_when_stun_could_fill_track(gm, ann):
    await gm("/character create name:Guard stats:reaction 1, body 1, armor 0/0")
    response = await gm.click_button(await ann("/attack target:Guard pool:1 damage:9S", dice="5"), "Resolve")
    assert (await gm.click_button(response, "Resist", form={"Willpower": "2"})).title == "Guard takes 10 Stun"
    assert "Physical 1/9" in (await gm("/character show character:Guard")).text


async def test_defend_is_rejected_after_target_is_deleted(gm, kestrel):
    await gm("/init add name:Ganger initiative:7 count:2")
    response = await kestrel("/attack target:Ganger 2 pool:1 damage:5P", dice="5")
    await gm("/init end")
    await gm.assert_rejected(gm.click_button(response, "Defend"), "has been deleted")


@pytest.mark.parametrize(
    ("command", "expected_message"),
    [
        ("/attack target:Kestrel", "Give both pool and damage"),
        ("/attack target:Kestrl pool:4 damage:5P", "Did you mean Kestrel?"),
        ("/attack target:Kestrel pool:4 damage:lots", "5P"),
        ("/attack target:Kestrel pool:4 damage:5P ap:x", "-half"),
        ("/attack target:Kestrel pool:4 damage:(STR/2)S", "Strength"),
    ],
)
async def test_attack_rejects_invalid_input(kestrel, bob, command, expected_message):
    await bob.assert_rejected(command, expected_message)


@pytest.mark.parametrize(
    ("pool", "armor_type"), [("blades", "Impact"), ("throwing weapons", "Impact"), ("longarms", "Ballistic")]
)
async def test_manual_attack_infers_armor_type_from_skill(kestrel, bob, pool, armor_type):
    await bob("/character create name:Wire stats:agility 2")
    response = await bob(f"/attack target:Kestrel pool:{pool} damage:5P cover:-1", dice="5")
    assert (
        "cover −1" in response.text
        and f"against {armor_type} armour" in (await kestrel.click_button(response, "Defend")).text
    )


async def test_attack_is_rejected_for_unconscious_or_deleted_attacker(kestrel, bob):
    await bob("/character create name:Wire stats:body 2")
    response = await bob(ATTACK_COMMAND, dice=FOUR_HIT_FACES)
    await bob("/damage boxes:9")
    await bob.assert_rejected(ATTACK_COMMAND, "not conscious")
    await bob("/character delete")
    await kestrel.assert_rejected(kestrel.click_button(response, "Defend"), "has been deleted")


async def test_edge_is_not_offered_when_damage_is_fully_resisted(kestrel, bob):
    response = await kestrel.click_button(
        await bob("/attack target:Kestrel pool:1 damage:1P", dice="5"), "Defend"
    )
    assert (await kestrel.click_button(response, "Resist", dice="5 5")).title == "Kestrel takes no damage"
    assert not response.buttons


async def test_incomplete_stats_form_saves_submitted_values(ann, bob):
    await ann("/character create name:Moth stats:reaction 1")
    response = await ann.click_button(await bob("/attack target:Moth pool:1 damage:9S", dice="5"), "Defend")
    assert (
        "still need Willpower"
        in (await ann.click_button(response, "Resist", form={"Body": "1", "Ballistic": "0"})).text
    )
    assert (await ann.click_button(response, "Resist")).modal_fields == ["Willpower"]


ADD_GUN_COMMAND = "/character weapon name:Gun pool:pistols damage:5P bonus:2 modes:SA rounds:10"


async def test_effect_name_does_not_suppress_smartlink_or_range_modifier(kestrel, bob):
    await bob("/character create name:Wire stats:body 3")
    await kestrel(ADD_GUN_COMMAND)
    for effect in ("Poor sight modifiers:-1 dice", "Range finder modifiers:+1 dice"):
        await kestrel(f"/effect add name:{effect}")
    assert "smartlink 2 − long range 2" in (await kestrel("/attack target:Wire range:long")).text


async def test_melee_attack_with_gun_spends_no_round(kestrel, bob):
    await bob("/character create name:Wire stats:body 3")
    await kestrel(ADD_GUN_COMMAND)
    await kestrel("/attack target:Wire weapon:Gun melee:True pool:clubs damage:3P")
    assert "9/10" in (await kestrel("/attack target:Wire weapon:Gun")).text


async def test_full_auto_launcher_fires_one_round_per_blast(kestrel, bob):
    await bob("/character create name:Wire stats:body 3")
    await kestrel("/character weapon name:MGL pool:heavy weapons damage:10P (-2/m) modes:FA rounds:12")
    assert "11/12" in (await kestrel("/attack target:Wire")).text

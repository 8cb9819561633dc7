import json

import pytest

from tests.chummer_builders import build_element, build_improvement, build_save, build_weapon
from tests.scripted_dice import build_pool_faces
from tests.shadowrun.combat.helpers import get_sheet_text

JUMP_IN_COMMAND = "/mode mode:hot sim drone:Doberman"


async def attack_drone(kestrel, weapon_options="damage:5P ap:-1"):
    return await kestrel(f"/attack target:Doberman pool:1 {weapon_options}", dice="5")


async def test_drone_pools_depend_on_whether_rigger_is_jumped_in(rigger, kestrel):
    assert "7 dice = Pilot 3 + Targeting 4" in (await rigger("/attack target:Kestrel character:dober")).text
    assert "3 dice = Sensor 3" in (await rigger("/roll pool:perception character:Doberman")).text
    await rigger(JUMP_IN_COMMAND)
    response = await rigger("/attack target:Kestrel character:Doberman")
    assert "10 dice = Sensor 3 + Gunnery 3 + control rig 2 + hot sim 2" in response.text
    await rigger.click_button(response, "Add Edge dice")
    assert "Edge 1/2" in await get_sheet_text(rigger)
    assert (
        "Response 3 + Dodge 2"
        in (await rigger.click_button(await attack_drone(kestrel), "Full defence")).text
    )
    await rigger.assert_rejected("/attack target:Kestrel pool:5 damage:5P", "only programs attack")


async def test_jumped_in_rigger_resists_half_of_drone_damage(rigger, kestrel):
    await rigger(JUMP_IN_COMMAND)
    response = await rigger.click_button(
        await attack_drone(kestrel), "Resolve", dice=build_pool_faces((0, 7), (2, 8), (0, 4))
    )
    assert response.title == "Doberman takes 4 Physical" and "Physical 4/10" in response.text
    assert "biofeedback 2S" in response.text and "prone" not in await get_sheet_text(rigger, "Doberman")


@pytest.mark.parametrize("weapon_options", ["damage:5P fire:short", "damage:12S", "damage:9S(e)"])
async def test_vehicle_ignores_stun_and_damage_not_exceeding_armor(rigger, kestrel, weapon_options):
    assert (
        await rigger.click_button(await attack_drone(kestrel, weapon_options), "Resolve")
    ).title == "Doberman takes no damage"


async def test_wrecked_drone_causes_dumpshock(rigger, kestrel):
    await rigger(JUMP_IN_COMMAND)
    response = await rigger.click_button(await attack_drone(kestrel, "damage:11P"), "Resolve")
    assert all(part in response.text for part in ("**Wrecked**", "biofeedback 6S", "dumpshock 5P"))
    await rigger.assert_rejected(JUMP_IN_COMMAND, "out of action")


async def test_drone_replaces_jumped_in_rigger_in_initiative_order(harness, rigger, gm):
    await rigger("/init join")
    assert (await gm("/init start")).title.endswith(
        "Axle"
    ) and "` 6` Doberman · 3 passes" in harness.tracker.text
    await rigger(JUMP_IN_COMMAND)
    titles = [(await rigger("/init next")).title for _ in range(3)]
    assert titles[-1] == "Turn 2 · Pass 1 · Doberman" and "` 9` **Doberman**" in harness.tracker.text
    await rigger("/drone stow name:Doberman")
    assert harness.tracker.title.endswith("Axle") and "jumped" not in harness.tracker.text


async def test_stowed_drone_keeps_weapon_damage_and_rounds(rigger, kestrel):
    await rigger("/attack target:Kestrel character:Doberman")
    await rigger("/damage boxes:2 character:Doberman")
    await rigger.assert_rejected("/drone launch name:Doberman", "already out")
    await rigger("/drone stow name:dob")
    assert "Doberman" not in (await rigger("/character list")).text
    text = (await rigger("/drone launch name:dob")).text
    assert "Physical 2/10" in text and "49/50 rounds" in text


@pytest.mark.parametrize(
    ("command_line", "expected_message"),
    [
        ("/drone launch name:Rotor", "give its stats"),
        ("/drone launch name:Rotor stats:body 2", "needs Pilot and Body"),
        ("/drone stow name:Rotor", "no launched drone"),
        ("/mode mode:astral drone:Doberman", "no Magic"),
        ("/damage boxes:2 track:stun character:Doberman", "no Stun track"),
        ("/rest time:1 day character:Doberman", "is a machine"),
    ],
)
async def test_invalid_input_is_rejected_with_hint(rigger, command_line, expected_message):
    await rigger.assert_rejected(command_line, expected_message)


def build_gear(name, category, *children, **extra_fields):
    return build_element("gear", name=name, category=category, children=list(children), **extra_fields)


def build_rigger_upload(**overrides):
    system = build_gear("OS", "Commlink Operating System", system=3, firewall=3)
    commlink = build_gear(
        "Link", "Commlink", system, build_gear("Firewall 4", "Upgrade", firewall=4), response=4, signal=2
    )
    gun = build_weapon("HK", "Submachine Guns", "5P", mode="SA")
    vehicle_stats = {"pilot": 3, "body": 3, "armor": 2, "sensor": 3, "devicerating": 4}
    drone = build_element(
        "vehicle",
        name="Roto-drone (Medium)",
        mods=[build_element("mod", name="Mount", weapons=[gun])],
        **vehicle_stats,
    )
    autosofts = [("Targeting Automatics", 2), ("Targeting Heavy Weapons", 4)]
    defaults = {
        "cyberwares": [
            build_element("cyberware", name="Control Rig"),
            build_element("cyberware", name="Implant", gears=[commlink]),
        ],
        "gears": [
            build_gear("Exploit", "Matrix Programs", rating=5),
            *(
                build_gear("Autosoft", "Matrix Programs", extra=autosoft_name, rating=rating)
                for autosoft_name, rating in autosofts
            ),
        ],
        "vehicles": [drone, drone],
    }
    return "rigger.chum", build_save(**defaults | overrides)


async def test_import_reads_commlink_programs_and_vehicles(ann, hacker):
    text = (await ann("/character import", file=build_rigger_upload())).text
    assert "Response 4 · Signal 2 · System 3 · Firewall 4" in text and "above System 3" in text
    titles = [(await ann("/drone launch name:roto")).title for _ in range(2)]
    assert titles == ["Roto-drone · launched", "Roto-drone 2 · launched"]
    assert (
        "Pilot 3 + Targeting Automatics 2" in (await ann("/attack target:Glitch character:Roto-drone 2")).text
    )


async def test_export_keeps_programs_and_vehicles(ann):
    await ann("/character import", file=build_rigger_upload())
    exported_json = await (await ann("/character export")).message.attachments[0].read()
    assert len(json.loads(exported_json)["sheet"]["vehicles"]) == 2
    assert "Nothing changed" in (await ann("/character import", file=("sheet.json", exported_json))).text


async def test_technomancer_import_reads_forms_and_sprites_and_ignores_commlink(ann):
    overrides = {
        "values": {"RES": 5},
        "resenabled": True,
        "techprograms": [build_element("techprogram", name="Stealth", rating=4)],
        "improvements": [build_improvement("LivingPersonaBiofeedback", 1)],
        "spirits": [
            build_element("spirit", name="Fault Sprite", force=3, services=2, bound=True, type="Sprite")
        ],
    }
    assert (
        "Response 3 · Signal 3 · System 2 · Firewall 3"
        in (await ann("/character import", file=build_rigger_upload(**overrides))).text
    )
    assert "6 dice" in (await ann("/roll pool:willpower + biofeedback filter")).text
    await ann.assert_rejected("/roll pool:hacking + exploit", "no Exploit")
    assert "registered · owes 2 tasks" in await get_sheet_text(ann, "Sprite")


async def test_drone_uses_rigger_initiative_roll_and_edge(harness, rigger):
    await rigger(JUMP_IN_COMMAND)
    assert "`14` Doberman" in (await rigger("/init join", dice=build_pool_faces((5, 9), (0, 0)))).text
    assert "`15` Doberman" in (await rigger("/init edge use:dice", dice="5 1")).text
    assert (await rigger("/log show")).text.count("· initiative") == 1
    assert (
        "leaves out biofeedback and dumpshock" in (await rigger("/damage boxes:10 character:Doberman")).text
    )
    assert "jumped in" not in harness.tracker.text


async def test_remote_control_uses_rigger_command_program(rigger, kestrel):
    await rigger("/character set stats:command 5")
    response = await rigger("/attack target:Kestrel pool:command + gunnery character:Doberman")
    assert "8 dice = Command 5 + Gunnery 3" in response.text


async def test_stowing_is_rejected_during_pending_attack(rigger, kestrel):
    await attack_drone(kestrel)
    await rigger.assert_rejected("/drone stow name:Doberman", "yet to be answered")


async def test_jumping_out_does_not_grant_second_action_phase(harness, rigger, gm):
    await rigger(JUMP_IN_COMMAND)
    await rigger("/init join")
    await gm("/init add name:Ork initiative:2")
    assert (await gm("/init start")) and harness.tracker.title.endswith("Doberman")
    await rigger("/init next")
    await rigger("/mode mode:physical")
    await gm("/init next")
    assert harness.tracker.title.startswith("Turn 1 · Pass 2")


async def test_drone_effects_change_its_score_and_initiative_edge_needs_no_name(harness, rigger):
    await rigger(JUMP_IN_COMMAND)
    await rigger("/init join character:Doberman")
    await rigger("/effect add name:Jammed modifiers:-3 initiative character:Doberman")
    assert "` 6` Doberman · 3 passes" in harness.tracker.text
    await rigger("/init edge use:pass")
    assert "Doberman · 4 passes" in harness.tracker.text


async def test_waiting_lists_rigger_with_pending_biofeedback(rigger, kestrel):
    await rigger(JUMP_IN_COMMAND)
    card = await rigger.click_button(await attack_drone(kestrel, "damage:9P"), "Defend")
    await rigger.click_button(card, "Resist")
    assert "**Axle** to resist" in (await kestrel("/waiting")).text


async def test_stowed_drone_keeps_program_that_owner_also_has(rigger):
    for name in ("Axle", "Doberman"):
        await rigger(f"/character set stats:analyze 3 character:{name}")
    await rigger("/drone stow name:Doberman")
    await rigger("/drone launch name:Doberman")
    assert "Analyze 3" in await get_sheet_text(rigger, "Doberman")


async def test_rigger_cannot_act_after_jumping_out_of_drone_that_acted(harness, rigger, gm):
    await rigger(JUMP_IN_COMMAND)
    await rigger("/init join")
    await gm("/init add name:Ork initiative:2")
    await gm("/init start")
    await rigger.click_button(harness.tracker, "Use a Simple Action")
    await rigger("/mode mode:hot sim")
    await rigger("/init next")
    assert harness.tracker.title == "Turn 1 · Pass 1 · Ork"


async def test_initiative_edge_is_rejected_for_vehicle_removed_from_fight(rigger):
    await rigger(JUMP_IN_COMMAND)
    await rigger("/init join")
    await rigger("/init remove name:Doberman")
    await rigger.assert_rejected("/init edge use:first", "not in this fight")


async def test_drone_sheet_shows_skills_that_rigger_lacks(rigger):
    await rigger("/character set stats:pilot aircraft 3, street gangs 2 character:Doberman")
    await rigger(JUMP_IN_COMMAND)
    assert "Pilot Aircraft 3" in await get_sheet_text(rigger, "Doberman")
    await rigger.assert_rejected("/roll pool:Gangs character:Doberman", "has no Gangs")


async def test_new_drone_does_not_inherit_damage_of_removed_drone(rigger):
    await rigger("/damage boxes:5 character:Doberman")
    await rigger("/drone stow name:Doberman")
    await rigger("/character remove name:Doberman")
    assert "Physical 0/10" in (await rigger("/drone launch name:Doberman stats:pilot 3, body 3")).text


async def test_jumping_in_transfers_only_remaining_actions(harness, gm, rigger):
    await rigger("/init join")
    await gm("/init set name:Axle score:30")
    await gm("/init start")
    await rigger.click_button(harness.tracker, "Use a Simple Action")
    await rigger(JUMP_IN_COMMAND)
    assert harness.tracker.title.endswith("Doberman") and "Actions left: 1 Simple" in harness.tracker.text
    await gm("/gm undo")
    await gm("/init add name:Foe initiative:20")
    await rigger.click_button(harness.tracker, "Next")
    await rigger(JUMP_IN_COMMAND)
    assert "Pass 2" in (await gm("/init next")).title


@pytest.mark.parametrize(
    ("pool", "expected_terms"),
    [
        ("perception", "9 dice = Sensor 3 + Perception 2 + control rig 2 + hot sim 2"),
        ("pilot ground craft", "11 dice = Response 3 + Pilot Ground Craft 4 + control rig 2 + hot sim 2"),
    ],
)
async def test_jumped_in_rigger_uses_drone_pool_outside_its_turn(gm, rigger, pool, expected_terms):
    await rigger("/character set stats:perception 2, pilot ground craft 4")
    await rigger(JUMP_IN_COMMAND)
    assert expected_terms in (await rigger("/roll", pool=pool)).text
    expected_dice = expected_terms.partition(" =")[0]
    assert expected_dice in (await rigger.click_button(await gm("/call", pool=pool), "Roll")).text
    assert expected_dice in await get_sheet_text(rigger)


async def test_changing_sim_keeps_rigger_in_drone_and_jumping_out_is_announced(rigger):
    await rigger("/mode mode:cold sim drone:Doberman")
    assert "Jumped into **Doberman**" in (await rigger("/mode mode:hot sim")).text
    assert "Jumped out of **Doberman**" in (await rigger("/mode mode:hot sim")).text


async def test_cold_sim_has_dumpshock_but_no_biofeedback(kestrel, rigger):
    await rigger("/mode mode:cold sim drone:Doberman")
    for expected_stun in ("Stun 0/10", "Stun 5/10"):
        response = await rigger.click_button(
            await kestrel("/attack target:Doberman pool:1 damage:7P", dice="5"), "Resolve"
        )
        assert "biofeedback" not in response.text and expected_stun in await get_sheet_text(rigger)

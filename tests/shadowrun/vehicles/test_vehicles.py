import pytest

from bot.shadowrun.characters.parse.stat_blocks.reader import read_stat_block
from bot.shadowrun.characters.rules.damage import Track, compute_track_size
from bot.shadowrun.characters.rules.sheet import Sheet
from bot.shadowrun.dice.rules.editions import Edition
from bot.shadowrun.vehicles.rules import build_collision_profile
from tests.scripted_dice import build_pool_faces
from tests.shadowrun.vehicles.conftest import DRIVER_STATS


async def roll_chase_turn(gm, dice=None):
    """Return the public card of the next chase turn."""
    response = await gm("/vehicle chase", dice=dice)
    return response.from_messages(response.messages[-1])


@pytest.mark.parametrize(
    ("body", "speed", "expected"), [(16, 90, 32), (6, 90, 12), (16, 30, 16), (5, 20, 3), (6, 201, 18)]
)
def test_collision_damage(body, speed, expected):
    assert build_collision_profile(body, speed, Edition.SR4).damage_value == expected


def test_stats_set_handling_and_speed():
    block = read_stat_block("vehicle, pilot 2, body 18, handling -1, speed 340", Sheet())
    assert (block.errors, block.sheet.vehicle_ratings) == ((), {"Handling": -1, "Speed": 340})


@pytest.mark.parametrize(
    ("text", "expected_boxes", "warning_count"),
    [
        ("vehicle, pilot 1, body 4", 14, 0),
        ("drone, pilot 3, body 4", 8, 0),
        ("Bulldog", 20, 0),
        ("pilot 1, body 16", 20, 1),
        ("pilot 3, body 4", 8, 1),
    ],
)
def test_sr5_track_size(text, expected_boxes, warning_count):
    block = read_stat_block(text, Sheet(edition=Edition.SR5))
    assert compute_track_size(block.sheet, Track.PHYSICAL) == expected_boxes
    assert len(block.warnings) == warning_count


async def test_failed_vehicle_test_crashes_once(driver):
    test = await driver("/vehicle test difficulty:hard terrain:restricted", dice=build_pool_faces((4, 10)))
    assert "10 dice = Reaction 4 + Pilot Ground Craft 3 + Handling 2 + AR 1" in test.text
    assert "threshold 5" in test.text
    form = await driver.click_button(test, "Crash")
    crash = await driver.submit_modal(form, {"speed": "30"}, dice=build_pool_faces((14, 24), (10, 10)))
    assert "takes 2 Physical" in crash.text and "takes 6 Physical" in crash.text
    assert "That roll is over" in (await driver.click_button(test, "Crash")).text


async def test_driven_vehicle_defends_with_driver_until_exit(driver, kestrel):
    await driver("/effect add name:in a moving vehicle character:Axle")
    command = "/attack target:Bulldog pool:1 damage:5P"
    response = await driver.click_button(await kestrel(command, dice="5"), "Full defence")
    assert "10 dice = Reaction 4 + Pilot Ground Craft 3 + Handling 2 + AR 1" in response.text
    await driver("/vehicle exit who:Axle")
    assert "Response 2" in (await driver.click_button(await kestrel(command, dice="5"), "Defend")).text


async def test_passenger_has_cover_and_vehicle_armor(driver, kestrel):
    attack = await kestrel("/attack target:Axle pool:5 damage:5P", dice="5")
    assert "cover 4" in attack.text
    response = await driver.click_button(attack, "Resolve", dice=build_pool_faces((0, 2), (6, 18)))
    assert "passenger 2" in response.text and "Ballistic armour 14" in response.text


async def test_full_auto_hits_vehicle_and_occupants(driver, kestrel):
    assert (
        "2 targets"
        in (await kestrel("/attack target:Bulldog pool:20 damage:5P fire:full", dice="5 " * 11)).title
    )


async def test_ram_damages_both_and_offers_crash_tests(driver, pursuer):
    await pursuer("/vehicle chase end:True")
    ram = await driver("/vehicle ram target:Cop speed:20", dice=build_pool_faces((2, 10)))
    ram = await pursuer.click_button(ram, "Resolve", dice=build_pool_faces((1, 7), (4, 16)))
    assert "takes 5 Physical" in ram.text and "Comet" not in ram.text
    ram = await driver.click_button(ram, "Resolve", dice=build_pool_faces((4, 10)))
    assert "4 does not exceed armour 8" in ram.text
    assert "threshold 2" in (await driver.click_button(ram, "Crash test: Bulldog")).text


async def test_chase_range_and_escape(driver, pursuer):
    await driver.assert_rejected("/vehicle chase", "GM")
    for _ in range(3):
        turn = await roll_chase_turn(pursuer, build_pool_faces((3, 10), (1, 7)))
        await driver.click_button(turn, "Long")
        await driver.assert_rejected("/vehicle test stunt:cut off", "needs short range")
        stunt = await driver("/vehicle test stunt:break off", dice=build_pool_faces((2, 9)))
    assert "Bulldog escapes" in stunt.text


async def test_maneuver_adds_dice_and_cut_off_forces_crash_test(driver, pursuer):
    await pursuer.click_button(await roll_chase_turn(pursuer), "Medium")
    await driver("/vehicle test stunt:maneuver", dice=build_pool_faces((4, 9)))
    await driver.assert_rejected("/vehicle test stunt:maneuver", "has had its stunt")
    turn = await roll_chase_turn(pursuer, build_pool_faces((3, 12), (1, 7)))
    await driver.click_button(turn, "Short")
    stunt = await driver("/vehicle test stunt:cut off", dice=build_pool_faces((1, 9), (3, 7)))
    assert "8 dice" in (await driver.click_button(stunt, "Crash test: Bulldog")).text


async def test_player_cannot_enter_npc_vehicle(driver, pursuer):
    await pursuer.assert_rejected("/vehicle enter name:Cruiser who:Axle", "would show an NPC's stats")


async def test_sensor_test_applies_signature(driver, kestrel):
    response = await driver("/vehicle scan target:Kestrel character:Axle")
    assert all(term in response.text for term in ("Sensor 1", "Perception 2", "signature 3"))


@pytest.mark.parametrize(("hits", "is_shut_down"), [(3, True), (4, False)])
async def test_electricity_shuts_down_drone(driver, kestrel, hits, is_shut_down):
    await driver("/drone launch name:Doberman")
    attack = await kestrel("/attack target:Doberman pool:4 damage:6S(e)", dice="5 5 5 5")
    response = await driver.click_button(attack, "Resolve", dice=build_pool_faces((1, 3), (hits, 9)))
    assert "shutdown test (4)" in response.text
    assert ("5 turns" in response.text) is is_shut_down


@pytest.mark.parametrize(("rule_set", "expected_boxes"), [("sr4a", 7), ("sr4", 8)])
async def test_powerbolt_meets_object_resistance(driver, gm, kestrel, rule_set, expected_boxes):
    await gm(f"/gm rules preset:{rule_set}")
    await driver("/drone launch name:Doberman")
    await kestrel(
        "/character create name:Wisp stats:magic 6, spellcasting 4, willpower 5, logic 5, body 3, hermetic"
    )
    spell = await kestrel("/cast spell:Powerbolt target:Doberman", dice=build_pool_faces((6, 10), (5, 10)))
    assert (await driver.click_button(spell, "Resolve")).title == f"Doberman takes {expected_boxes} Physical"
    await kestrel.assert_rejected("/cast spell:Manabolt target:Doberman", "mana does not affect")


async def test_sr5_handling_is_limit_and_chase_is_refused(sr5_gm, bob):
    await bob("/character create name:Axle", stats=DRIVER_STATS)
    await bob("/drone launch name:Bulldog")
    await bob("/vehicle enter name:Bulldog driver:True who:Axle")
    response = await bob("/roll pool:pilot ground craft character:Axle", dice="5 " * 7)
    assert response.title.startswith("3 hits")
    await bob.assert_rejected("/vehicle test stunt:maneuver character:Axle", "left to the table")
    await bob("/character create name:Gunner", stats=DRIVER_STATS)
    attack = await bob("/attack target:Bulldog pool:1 damage:5P character:Gunner", dice="5")
    response = await bob.click_button(attack, "Defend", dice="5 " * 7)
    assert "Reaction 4 + Intuition 3" in response.text and "3 hits" in response.text


async def test_chase_hides_npc_ratings_and_only_winner_sets_range(driver, pursuer):
    turn = await roll_chase_turn(pursuer, build_pool_faces((1, 10), (3, 7)))
    assert turn.title == "Chase turn 2 · Cop sets the range" and turn.text.count("Reaction") <= 1
    assert "GM" in (await driver.click_button(turn, "Long")).text
    await pursuer.click_button(turn, "Long")
    assert "slower" not in (await driver("/vehicle test stunt:maneuver")).text


async def test_undo_reverts_ram_resolution(driver, kestrel, gm):
    ram = await driver("/vehicle ram target:Kestrel speed:20", dice=build_pool_faces((2, 10)))
    assert (await kestrel.click_button(ram, "Resolve")).title == "Axle rams Kestrel"
    response = await gm("/gm undo")
    assert "Defend" in response.from_messages(response.messages[-1]).buttons


async def test_jumped_in_rigger_has_handling_and_lower_threshold(driver):
    await driver("/character set stats:device 3, control rig character:Axle")
    await driver("/mode mode:hot sim drone:Bulldog character:Axle")
    response = await driver("/vehicle test difficulty:hard character:Axle")
    assert "11 dice = Response 2 + Pilot Ground Craft 3 + Handling 2" in response.text
    assert "threshold 2" in response.text


async def test_hit_above_body_offers_crash_test(driver, kestrel):
    await driver("/drone launch name:Doberman")
    attack = await kestrel("/attack target:Doberman pool:1 damage:7P", dice="5")
    response = await driver.click_button(attack, "Resolve", dice=build_pool_faces((0, 3), (4, 9)))
    assert "threshold 3" in (await driver.click_button(response, "Crash test: Doberman")).text


async def test_stowing_vehicle_unseats_occupants(driver):
    await driver("/drone stow name:Bulldog character:Axle")
    await driver.assert_rejected("/vehicle exit who:Axle", "not in a vehicle")
    await driver("/vehicle enter name:Bulldog who:Axle")
    await driver.assert_rejected("/vehicle test character:Axle", "is not driving")

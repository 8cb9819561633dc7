"""Occupants under area attacks, gas and crashes, and the cards and buttons of collisions."""

from tests.scripted_dice import build_pool_faces
from tests.shadowrun.vehicles.conftest import DRIVER_STATS


async def test_blast_hits_vehicle_and_occupants(driver, kestrel):
    attack = await kestrel("/attack target:Bulldog pool:9 damage:10P (-2/m)")
    assert "2 targets" in attack.title and "Axle" in attack.text


async def test_gas_skips_vehicle_and_reports_damage_once(driver, gm):
    await gm("/character create name:Guard", stats=DRIVER_STATS)
    response = await gm(
        "/attack target:Bulldog weapon:Neuro-Stun Grenade pool:9 character:Guard", dice="5 " * 9
    )
    attack = response.from_messages(response.messages[-1])
    assert "**Bulldog** · **is unaffected**" in attack.text
    response = await driver.click_button(attack, "Resolve")
    assert response.text.count("takes 10 Stun") == 1 and "\n\n\n" not in response.text
    assert "Resist" not in response.buttons


async def test_exposure_does_not_wait_for_npc_vehicle(gm, kestrel):
    await gm("/init add name:Turret stats:drone, pilot 3, body 3, armor 6")
    await kestrel("/init join")
    await gm("/init next")
    assert (await gm("/resist toxin:Neuro-Stun character:Turret")).title == "Turret is immune"


async def test_full_auto_gives_cover_only_to_occupants(driver, kestrel):
    attack = await kestrel("/attack target:Bulldog pool:20 damage:5P fire:full", dice="5 " * 11)
    response = await driver.click_button(attack, "Resolve")
    text = await driver.get_details_text(response)
    assert text.count("+ cover 4") == 1 and "passenger 2 + cover 4" in text


async def test_crash_damages_hidden_passenger_in_private(driver, gm):
    await gm("/init add name:Lurker hidden:True", stats=f"{DRIVER_STATS}, armor 6/4")
    entry = await gm("/vehicle enter name:Bulldog who:Lurker")
    assert "resist a crash in private" in entry.text
    form = await driver.click_button(await driver("/vehicle test character:Axle"), "Crash")
    assert "Speed: " in (await driver.submit_modal(form, {"speed": "fast"})).text
    form = await driver.click_button(await driver("/vehicle test character:Axle"), "Crash")
    crash = await driver.submit_modal(form, {"speed": "20"})
    assert "Lurker" not in crash.text and "nocked down" not in crash.text
    assert "8/10" in await gm.get_sheet_text("/character show character:Lurker")


async def test_ram_shows_blocked_damage_and_allows_one_crash_test(driver, pursuer):
    await pursuer("/vehicle chase end:True")
    ram = await driver("/vehicle ram target:Cop speed:30", dice=build_pool_faces((2, 10)))
    ram = await pursuer.click_button(ram, "Resolve", dice=build_pool_faces((1, 7), (12, 16)))
    assert ram.title == "Axle rams Cruiser" and "8 does not exceed armour 8" in ram.text
    ram = await driver.click_button(ram, "Resolve")
    assert "threshold 2" in (await driver.click_button(ram, "Crash test: Bulldog")).text
    assert "already taken" in (await driver.click_button(ram, "Crash test: Bulldog")).text
    await pursuer("/gm undo")
    assert "threshold 2" in (await driver.click_button(ram, "Crash test: Bulldog")).text


async def test_seats_and_chase_survive_restart(harness, driver, pursuer):
    await harness.restart_bot()
    response = await pursuer("/vehicle chase", dice=build_pool_faces((3, 10), (1, 7)))
    turn = response.from_messages(response.messages[-1])
    assert turn.title == "Chase turn 2 · Axle sets the range"
    assert all(text in turn.text for text in ("Bulldog", "Cruiser", "Handling 2 + AR 1"))
    await harness.restart_bot()
    assert "long range" in (await driver.click_button(turn, "Long")).title

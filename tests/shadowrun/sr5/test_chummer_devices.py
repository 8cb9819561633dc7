"""The decks, commlinks, control rigs, autosofts and vehicles in a Chummer 5 file."""

import pytest

from bot.shadowrun.characters.rules.damage import Track, compute_track_size
from bot.shadowrun.characters.rules.weapons import Ammo, DamageCode, GunState
from tests.chummer5_builders import build_chummer5_save, build_gun, import_export, import_save
from tests.chummer_builders import build_element

DEVICE_STATS = ("Device Rating", "Attack", "Sleaze", "Data Processing", "Firewall")
DECK = {"name": "Deck", "category": "Cyberdecks", "devicerating": 2, "attack": 2, "sleaze": 5}
DECK |= {"dataprocessing": 4, "firewall": 3}
COMMLINK = {"name": "Link", "category": "Commlinks", "devicerating": 6, "dataprocessing": 6, "firewall": 6}


def get_device_ratings(sheet):
    return [sheet.ratings.get(stat) for stat in DEVICE_STATS]


def build_vehicle(**children):
    defaults = {"name": "Rotor (Medium)", "category": "Drones: Medium", "handling": 4, "speed": 3, "pilot": 3}
    return build_element("vehicle", **defaults | {"body": 4, "armor": 4, "sensor": 2} | children)


def build_mod(name, rating=0, included=False, **bonuses):
    bonus = [f"<{tag}>{value}</{tag}>" for tag, value in bonuses.items()]
    return build_element("mod", name=name, rating=rating, included=included, bonus=bonus)


def build_autosoft(name, rating, extra=""):
    return build_element("gear", name=f"{name} Autosoft", category="Autosofts", rating=rating, extra=extra)


def test_deck_takes_precedence_and_keeps_its_configuration_and_damage():
    children = [
        build_element("gear", name="Increase Attack", modattack=1),
        build_element("gear", name="Hammer", category="Hacking Programs"),
    ]
    deck = build_element(
        "gear", **DECK, attributearray="5,4,3,2", overclocked="Firewall", matrixcmfilled=2, children=children
    )
    imported = import_save(gears=[build_element("gear", **COMMLINK, active=True), deck])
    assert get_device_ratings(imported.sheet) == [2, 3, 5, 4, 4]
    assert imported.state.damage.matrix == 2
    assert [*imported.skipped_items.values()] == [["Link", "Hammer"]]


def test_exported_commlink_has_no_attack_or_sleaze():
    sheet = import_export(gears={"gear": COMMLINK | {"attack": "0", "sleaze": "0"}}).sheet
    assert get_device_ratings(sheet) == [6, None, None, 6, 6]


def test_device_with_a_formula_is_named():
    imported = import_save(gears=[build_element("gear", **DECK | {"attack": "{CHA}"})])
    assert get_device_ratings(imported.sheet) == [None] * 5
    assert [*imported.skipped_items.values()] == [["Deck"]]


def test_control_rig_keeps_its_rating():
    sheet = import_save(cyberwares=[build_element("cyberware", name="Control Rig", rating=2)]).sheet
    assert sheet.ratings["Control Rig"] == 2


@pytest.mark.parametrize(
    ("category", "expected_size"), [("Drones: Medium", 8), ("Drones: Anthro", 10), ("Bikes", 14)]
)
def test_category_selects_the_track(category, expected_size):
    sheet = import_save(vehicles=[build_vehicle(category=category)]).sheet.vehicles["Rotor"]
    assert compute_track_size(sheet, Track.PHYSICAL) == expected_size


@pytest.mark.parametrize(
    ("mod", "expected_ratings"),
    [
        (build_mod("Handling (Drone)", 6, handling="Rating"), (6, 3, 4)),
        (build_mod("Speed Enhancement", 2, speed="+Rating"), (4, 5, 4)),
        (build_mod("Speed Enhancement", 2, included=True, speed="+Rating"), (4, 3, 4)),
        (build_mod("Armor (Standard)", 3, armor="Rating"), (4, 3, 7)),
        (build_mod("Armor (Drone)", 15, armor="Rating"), (3, 2, 15)),
    ],
    ids=["replacement", "bonus", "included", "vehicle armour", "excess drone armour"],
)
def test_mods_change_ratings(mod, expected_ratings):
    sheet = import_save(vehicles=[build_vehicle(mods=[mod])]).sheet.vehicles["Rotor"]
    assert tuple(map(sheet.get_rating, ("Handling", "Speed", "Armor"))) == expected_ratings


def test_mounted_weapon_keeps_its_rounds_and_gets_its_autosoft():
    gun = build_gun(clips=[build_element("clip", count=11, id="a")])
    drone = build_vehicle(
        physicalcmfilled=3,
        weaponmounts=[build_element("weaponmount", weapons=[gun])],
        gears=[build_element("gear", name="Ammo: APDS", guid="a"), build_autosoft("[Model] Evasion", 2)],
        mods=[build_mod("Tuning", speed="+Speed * 0.5")],
    )
    imported = import_save(
        vehicles=[drone, build_vehicle(name="Van")],
        gears=[
            build_autosoft("Clearsight", 3),
            build_autosoft("[Model] Maneuvering", 4, "Rotor (Medium)"),
            build_autosoft("[Weapon] Targeting", 5, "Ares Predator V"),
            build_autosoft("[Model] Stealth", 6),
        ],
    )
    sheet, state = imported.sheet.vehicles["Rotor"], imported.state.stowed_vehicles["Rotor"]
    assert imported.sheet.programs == {"Clearsight": 3} and not imported.sheet.vehicles["Van"].programs
    assert sheet.programs == {"Defense": 2, "Maneuver": 4, "Targeting Pistols": 5}
    assert [(weapon.damage, weapon.accuracy) for weapon in sheet.weapons] == [(DamageCode(8), 5)]
    assert (state.damage.physical, state.guns) == (3, {"Ares Predator V": GunState(4, Ammo.APDS)})
    assert [*imported.skipped_items.values()] == [
        ["Tuning", "[Model] Stealth Autosoft"],
        ["vehicle mods (1)"],
    ]


def test_exported_vehicle_uses_its_totals_on_a_road():
    gun = {
        "name": "Gun",
        "category": "Assault Rifles",
        "skill": "Gunnery",
        "damage": "10P",
        "accuracy": "5 (7)",
    }
    gun |= {"rc": "5", "rawrc": "1", "accessories": {"accessory": {"name": "Gas-Vent", "rc": "+2"}}}
    vehicle = {"name": "Bike", "handling": "3/5", "speed": "2/3", "body": "7", "physicalcm": "17"}
    vehicle_with_gun = vehicle | {"mods": {"mod": {"name": "Mount", "weapons": {"weapon": gun}}}}
    sheet = import_export(vehicles={"vehicle": vehicle_with_gun}).sheet.vehicles["Bike"]
    assert sheet.vehicle_ratings == {"Handling": 3, "Speed": 2}
    assert compute_track_size(sheet, Track.PHYSICAL) == 17
    assert [(weapon.pool, weapon.accuracy, weapon.rc) for weapon in sheet.weapons] == [("Automatics", 7, 3)]


def test_drone_arm_weapon_reports_missing_strength():
    blade = build_gun(name="Blade", category="Blades", type="Melee", damage="(STR+2)P", accuracy="Physical")
    imported = import_save(vehicles=[build_vehicle(weapons=[blade])])
    assert [*imported.skipped_items.values()] == [["Strength for Blade"]]


async def test_imported_drone_launches_with_its_weapon(sr5_gm, ann):
    data = build_chummer5_save(vehicles=[build_vehicle(weapons=[build_gun(name="Turret Gun")])])
    await ann("/character import", file=("a.chum5", data))
    await ann("/drone launch name:Rotor")
    assert "Turret Gun" in (await ann("/character show character:Rotor")).text

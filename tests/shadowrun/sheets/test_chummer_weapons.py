import pytest

from bot.shadowrun.characters.rules.weapons import Ammo, GunState
from bot.shadowrun.sheets.parse.files import read_character_file
from tests.chummer_builders import build_armor, build_element, build_improvement, build_save, build_weapon

SMARTLINK = [build_element("gear", name="Glasses", children=[build_element("gear", name="Smartlink")])]


def build_gun_with_accessories(*accessories, **fields):
    accessory_elements = [
        build_element("accessory", name=name, rc=rc, included=included) for name, rc, included in accessories
    ]
    return build_weapon("Gun", "Submachine Guns", "5P", accessories=accessory_elements, **fields)


def import_weapon(gun, **save_fields):
    (weapon,) = read_character_file("a.chum", build_save(weapons=[gun], **save_fields)).sheet.weapons
    return weapon


@pytest.mark.parametrize(
    ("names", "gears", "expected_bonus"),
    [
        (["Smartgun System, Internal"], SMARTLINK, 2),
        (["Smartgun System, External", "Laser Sight"], SMARTLINK, 2),
        (["Smartgun System", "Laser Sight"], [], 1),
        (["Smartgun System"], [], 0),
        ([], SMARTLINK, 0),
    ],
)
def test_smartlink_requires_smartgun_and_does_not_stack_with_laser_sight(names, gears, expected_bonus):
    assert (
        import_weapon(build_gun_with_accessories(*((name, "", False) for name in names)), gears=gears).bonus
        == expected_bonus
    )


@pytest.mark.parametrize(("weapon_rc", "expected_rc"), [("2(3)", 4), ("0", 4), ("-1", 4), ("2", 6)])
def test_parenthesized_recoil_compensation_counts_included_accessories(weapon_rc, expected_rc):
    assert (
        import_weapon(
            build_gun_with_accessories(
                ("Vent", 2, True), ("Stock", "(1)", True), ("Pad", 1, False), rc=weapon_rc
            )
        ).rc
        == expected_rc
    )


@pytest.mark.parametrize(
    ("ammo", "expected_rounds"),
    [
        ("15(c)", 15),
        ("50(c) or 100(belt)", 50),
        ("10(ml)x4", 40),
        ("2x12(c)", 24),
        ("10(c)/15(c)", 10),
        ("", 0),
    ],
)
def test_ammo_capacity_is_parsed(ammo, expected_rounds):
    assert import_weapon(build_gun_with_accessories(ammo=ammo)).rounds == expected_rounds


def test_loaded_rifle_and_underbarrel_launcher_are_imported():
    launcher = build_weapon("Rifle Grenade Launcher", "Underbarrel Weapons", "Grenade", ammo="6(c)")
    rifle = build_gun_with_accessories(
        ammo="42(c)", ammoloaded="a1", ammoremaining=40, underbarrel=[launcher]
    )
    ammo_gear = build_element("gear", guid="a1", name="Ammo: EX-Explosive Rounds")
    imported = read_character_file("a.chum", build_save(weapons=[rifle], gears=[ammo_gear]))
    assert [(weapon.kind, weapon.rounds) for weapon in imported.sheet.weapons] == [
        ("submachine gun", 42),
        ("grenade launcher", 6),
    ]
    assert imported.state.guns == {"Gun": GunState(2, Ammo.EX_EXPLOSIVE)}


async def test_adept_powers_modify_pools_and_unsupported_powers_are_listed(ann, bob):
    bonuses = {"UnarmedDV": 4, "UnarmedDVPhysical": 0, "JudgeIntentions": 2, "FlySpeed": 1}
    upload = build_save(
        improvements=[build_improvement(kind, value) for kind, value in bonuses.items()],
        powers=[
            build_element("power", name="Combat Sense", rating=2),
            build_element("power", name="Wall Running"),
        ],
        armors=[build_armor(8, 6, armormods=[build_element("armormod", name="Nonconductivity", rating=3)])],
    )
    imported = await ann("/character import", file=("a.chum", upload))
    assert "Wall Running" in imported.text and "Fly Speed" in imported.text
    assert "7 dice" in (await ann("/roll pool:judge intentions")).text
    response = await ann.click_button(
        await bob("/attack target:Möth pool:1 damage:1S(e)", dice="5"), "Defend"
    )
    assert "6 dice = Reaction 4 + Combat Sense 2" in response.text and "Impact armour 6" in response.text
    await bob("/edge set rating:1")
    assert "Unarmed Attack · 6P" in (await ann("/attack target:Bob pool:unarmed combat")).text


def build_modified_gun(*mods, **fields):
    return build_weapon(
        "Gun",
        "Submachine Guns",
        "5P",
        weaponmods=[build_element("weaponmod", **mod) for mod in mods],
        **fields,
    )


@pytest.mark.parametrize(
    ("ammo", "mod", "expected_rounds", "expected_feed"),
    [
        ("38(c)", {"ammoreplace": "100(d)"}, 100, "d"),
        ("38(c)", {"ammoreplace": "100(d)", "installed": False}, 38, "c"),
        ("15(c)", {"ammobonus": 25}, 19, "c"),
        ("2x15(c)", {"ammobonus": 25}, 38, "c"),
    ],
)
def test_mod_changes_capacity(ammo, mod, expected_rounds, expected_feed):
    gun = import_weapon(build_modified_gun({"name": "Magazine"} | mod, ammo=ammo))
    assert (gun.rounds, gun.feed) == (expected_rounds, expected_feed)


@pytest.mark.parametrize(("groups", "expected_rc"), [((1, 1), 3), ((1, 2), 5), ((0, 0), 5)])
def test_only_best_mod_of_recoil_group_counts(groups, expected_rc):
    mods = [{"name": "Mod", "rc": rc, "rcgroup": group} for rc, group in zip((2, 3), groups, strict=True)]
    assert import_weapon(build_modified_gun(*mods, rc="0")).rc == expected_rc


def test_drone_keeps_two_identical_guns_and_their_rounds():
    guns = [build_modified_gun(ammo="50(c)", ammoloaded=guid, ammoremaining=40) for guid in ("0", "a1")]
    drone = build_element(
        "vehicle", name="Drone", pilot=3, body=3, mods=[build_element("mod", name="Mount", weapons=guns)]
    )
    imported = read_character_file(
        "a.chum", build_save(vehicles=[drone], gears=[build_element("gear", name="Ammo: APDS", guid="a1")])
    )
    assert [gun.name for gun in imported.sheet.vehicles["Drone"].weapons] == ["Gun", "Gun 2"]
    assert imported.state.stowed_vehicles["Drone"].guns == {"Gun 2": GunState(10, Ammo.APDS)}


def test_carried_guns_with_same_name_are_kept_only_if_attachments_differ():
    guns = [build_modified_gun(), build_modified_gun(), build_modified_gun({"name": "Vent", "rc": 2})]
    imported = read_character_file("a.chum", build_save(weapons=guns))
    assert [(gun.name, gun.rc) for gun in imported.sheet.weapons] == [("Gun", 0), ("Gun 2", 2)]

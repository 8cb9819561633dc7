import pytest

from bot.shadowrun.sheets.parse.files import read_character_file
from tests.chummer5_builders import build_chummer5_save
from tests.chummer_builders import build_element, build_save_text


def read_save(text):
    return read_character_file("a.chum", text if isinstance(text, bytes) else text.encode())


def build_power(name, extra="", category="Paranormal"):
    return build_element("critterpower", name=name, extra=extra, category=category)


@pytest.mark.parametrize("build_save", [build_save_text, build_chummer5_save])
def test_powers_are_imported_and_unknown_ones_are_reported(build_save):
    powers = [build_power("Fear"), build_power("Gaze", "Stone"), build_power("Allergy", "Wood", "Weakness")]
    imported = read_save(build_save(critterpowers=powers))
    assert [power.label for power in imported.sheet.powers] == ["Fear", "Gaze (Stone)"]
    assert imported.skipped_items["Powers that are not applied"][-2:] == ["Gaze", "Allergy"]


def test_natural_weapon_has_its_listed_figures():
    powers = [build_power("Natural Weapon", "Bite: (STR/2+1)P, AP -2, -1 Reach")]
    bite = read_save(build_save_text(critterpowers=powers, magenabled=True)).sheet.weapons[-1]
    assert (bite.name, bite.damage.value, bite.ap, bite.reach) == ("Bite", 1, -2, -1)


def test_natural_weapon_without_figures_is_reported():
    imported = read_save(build_save_text(critterpowers=[build_power("Natural Weapon")], magenabled=True))
    assert [weapon.name for weapon in imported.sheet.weapons] == ["Ruger"]
    assert imported.skipped_items["Powers that are not applied"] == ["Natural Weapon"]


def test_vehicle_handling_and_speed_include_mods():
    mods = [build_element("mod", name="Walker Mode", bonus=["<speed>-.5</speed><handling>1</handling>"])]
    vehicle = build_element("vehicle", name="Van", body=8, handling=-2, speed=240, mods=mods)
    sheet = read_save(build_save_text(vehicles=[vehicle])).sheet
    assert sheet.vehicles["Van"].vehicle_ratings == {"Handling": -1, "Speed": 120}


def test_cyberlimb_attributes_are_reported_as_left_out():
    arm = build_element("cyberware", name="Obvious Full Arm", category="Cyberlimb", location="Left")
    skipped_items = read_save(build_chummer5_save(cyberwares=[arm])).skipped_items
    assert skipped_items["Cyberlimbs whose own attributes are left out"] == ["Left Obvious Full Arm"]

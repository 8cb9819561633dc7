"""Chummer 5's containers and JSON export, and the edition of an imported file."""

import lzma

import pytest

from bot.core.errors import UserError
from bot.shadowrun.characters.rules.character_model import CharacterModel
from bot.shadowrun.characters.rules.effects import Effect
from bot.shadowrun.characters.rules.sheet import Bonuses, Skill
from bot.shadowrun.characters.rules.weapons import DamageCode
from bot.shadowrun.sheets.parse.files import encode_export, read_character_file
from tests.chummer5_builders import build_armor, build_chummer5_export, build_chummer5_save
from tests.chummer_builders import build_improvement, build_save


def compress_save(data):
    return lzma.compress(data, lzma.FORMAT_ALONE, preset=0)


def import_export(**fields):
    return read_character_file("a.json", build_chummer5_export(**fields))


def test_compressed_save_equals_plain_save():
    data = build_chummer5_save()
    assert read_character_file("a.chum5lz", compress_save(data)) == read_character_file("a.chum5", data)


@pytest.mark.parametrize(
    ("filename", "data", "expected_message"),
    [
        ("a.chum5lz", compress_save(b" " * (10 * 2**20 + 1)), "10 MiB.*decompressed"),
        ("a.chum5lz", compress_save(build_chummer5_save())[:-20], "cut off"),
        ("a.chum5lz", b"\x5d\x00\x00" + b"\xff" * 50, "damaged"),
        ("a.chum5", build_chummer5_save(attributes=[]), "no Body"),
        ("a.chum5", build_chummer5_save(armors=[build_armor("thick")]), "“thick”"),
        ("a.chum5", build_chummer5_save(improvements=["<improvement/>"] * 3001), "3,000 improvements"),
        ("a.chum5", build_chummer5_save(gameedition="SR6"), "not a Chummer save"),
        ("a.json", build_chummer5_export(gears={"gear": [{"category": "Autosofts"}] * 101}), "100 autosofts"),
        ("a.json", build_chummer5_export(gears=[0] * 200_001), "too much"),
        ("a.json", b'{"characters": {"character": [{"limitphysical": "1"}, {}]}}', "2 characters"),
        ("a.json", b'{"characters": {}}', "not a Chummer save"),
        (
            "a.json",
            b'{"edgewise": 3, "name": "A", "sheet": {"edition": "sr5", "ratings": {"Initiative Dice": 6}}}',
            "from 1 to 5",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_invalid_file_error_names_cause(filename, data, expected_message):
    with pytest.raises(UserError, match=expected_message):
        read_character_file(filename, data)


def test_export_totals_become_bonuses():
    totals = {"limitsocial": "7", "dodge": "9", "initvalue": "8", "initdice": "3", "firearmor": "16"}
    tracks = {"physicalcm": "11", "cmoverflow": "5", "armordicephysical": "18"}
    imported = import_export(**totals, **tracks, nuyen="12.500,25", notes="<div><p>A &amp; B</p></div>")
    sheet = imported.sheet
    assert (sheet.metatype, sheet.skills) == ("Human", {"Pistols": Skill("Agility", 4, bonus=1)})
    assert sheet.effects == (Effect("augmentation", {"Social limit": 2, "defence": 2}),)
    assert (sheet.initiative, sheet.ratings["Initiative Dice"], sheet.ratings["Fire Resistance"]) == (8, 3, 4)
    assert sheet.bonuses == Bonuses(physical=1, resistance=2)
    assert (imported.balance, imported.records.notes) == ((0, 12500), "A & B")


def test_export_wounds_are_not_counted_twice():
    imported = import_export(stuncmfilled="6", initvalue="5", dodge="5")
    assert (imported.sheet.initiative, imported.sheet.effects, imported.state.damage.stun) == (7, (), 6)
    assert "no wounds" in imported.skipped_items["Bonuses that are not applied"][0]


def test_export_weapons_omit_strength_and_ammunition():
    gun = {"name": "Gun", "skill": "Pistols", "accuracy": "5 (7)", "rc": "3 (4)", "dicepool": "12"}
    gun |= {"damage": "9K", "damage_noammo": "8K", "damage_english": "9P", "damage_noammo_english": "8P"}
    knife = {"name": "Knife", "type": "Melee", "skill": "Blades", "damage": "4P", "rawdamage": "({STR}+1)P"}
    gun, knife = import_export(weapons={"weapon": [gun, knife]}).sheet.weapons
    assert (gun.damage, gun.accuracy, gun.rc, gun.bonus) == (DamageCode(8), 7, 2, 2)
    assert knife.damage == DamageCode(1, strength_divisor=1)


def test_sheet_survives_export_and_import():
    improvements = [build_improvement(kind, 1) for kind in ("SocialLimit", "InitiativeDice", "Initiative")]
    save = build_chummer5_save(improvements=improvements, armors=[build_armor("+6")])
    sheet = read_character_file("a.chum5", save).sheet
    assert read_character_file("a.json", encode_export("A", CharacterModel(sheet), 0, 0)).sheet == sheet


async def test_imported_character_rolls_with_limit(sr5_gm, ann):
    await ann("/character import", file=("moth.chum5lz", compress_save(build_chummer5_save())))
    text = (await ann("/roll pool:sneaking")).text
    assert "4 dice" in text and "limit 5" in text


async def test_file_of_other_edition_is_refused_in_both_directions(gm, ann):
    async def export_character():
        (file,) = (await ann("/character export")).message.attachments
        return file.filename, await file.read()

    await ann("/character import", file=("a.chum", build_save()))
    fourth_files = [("a.chum", build_save()), await export_character()]
    await gm("/gm rules preset:sr5")
    for file in fourth_files:
        await ann.assert_rejected(ann("/character import", file=file), "for the fourth edition")
    await ann("/character import", file=("a.chum5", build_chummer5_save()))
    fifth_files = [("a.json", build_chummer5_export()), await export_character()]
    await gm("/gm rules preset:house")
    for file in fifth_files:
        await ann.assert_rejected(ann("/character import", file=file), "/gm rules")

import pytest

from bot.core.errors import UserError
from bot.shadowrun.characters.parse.pools import parse_pool
from bot.shadowrun.characters.rules.character_model import CharacterModel, CharacterState
from bot.shadowrun.characters.rules.damage import (
    DamageTracks,
    Track,
    compute_overflow_size,
    compute_track_size,
    compute_wound_modifier,
)
from bot.shadowrun.characters.rules.pools import PoolPurpose, UntrainedSkillError, build_pool
from bot.shadowrun.characters.rules.weapons import DamageCode, Weapon
from bot.shadowrun.sheets.parse.files import encode_export, read_character_file
from tests.chummer_builders import (
    build_armor,
    build_element,
    build_full_save,
    build_improvement,
    build_save,
    build_save_text,
    build_skill,
    build_weapon,
)


def import_sheet(**save_fields):
    return read_character_file("a.chum", build_save(**save_fields)).sheet


def calculate_pool_size(sheet, pool_text, boxes=0):
    return build_pool(
        CharacterModel(sheet, CharacterState(DamageTracks(boxes))),
        parse_pool(pool_text, sheet),
        PoolPurpose.TEST,
    ).size


def test_basic_save_is_imported():
    imported = read_character_file("a.chum", build_save(gears=[build_element("gear", name="Flare")]))
    sheet = imported.sheet
    assert (imported.name, sheet.metatype, sheet.initiative, sheet.passes, imported.skipped_items) == (
        "Möth",
        "Human",
        7,
        1,
        {},
    )
    assert "Magic" not in sheet.ratings and import_sheet(magenabled=True).ratings["Magic"] == 1
    assert sheet.weapons == (
        Weapon("Ruger", "Pistols (Revolvers)", DamageCode(6), -2, kind="heavy pistol", is_manual=False),
    )


@pytest.mark.parametrize(
    "data",
    [
        build_save_text().encode(),
        build_save_text().encode("utf-8-sig"),
        build_save_text().replace("\r\n", "\n").encode(),
        b"\xfe\xff" + build_save_text().encode("utf-16-be"),
    ],
)
def test_import_is_independent_of_encoding_and_line_endings(data):
    assert read_character_file("a.chum", data) == read_character_file("a.chum", build_save())


def test_skill_pools_match_chummer_totals():
    skills = [
        build_skill("Pistols", 4, "AGI", 13, spec="Revolvers"),
        build_skill("Perception", 0, "INT", 5),
        build_skill("Flight", 2, "STR", 5),
        build_skill("Exotic Melee Weapon", 2, "AGI", 9, spec="Whip", exotic=True),
        build_skill("Palming", 2, "AGI", 9, grouped=True),
        build_skill("Chemistry", 3, "LOG", 5, knowledge=True),
        build_skill("80s Music: B-Sides", 1, "INT", 4, knowledge=True),
        build_skill("Hacking", 0, "LOG", 0, default=False),
    ]
    sheet = import_sheet(
        skills=skills, totals={"AGI": 7}, skillgroups=[build_element("skillgroup", name="Stealth", rating=2)]
    )
    expected = {
        "pistols": 13,
        "pistols (revolvers)": 15,
        "perception": 5,
        "flight": 5,
        "exotic melee weapon (whip)": 9,
    }
    expected |= {"palming": 9, "chemistry knowledge": 5, "80s music: b-sides +1": 5}
    assert {pool_text: calculate_pool_size(sheet, pool_text) for pool_text in expected} == expected
    with pytest.raises(UntrainedSkillError):
        calculate_pool_size(sheet, "hacking")


def test_saved_wounds_and_spent_edge_are_not_counted_twice():
    wound_improvements = [build_improvement("ConditionMonitor", -1, improvementsource="ConditionMonitor")]
    imported = read_character_file(
        "a.chum",
        build_save(
            skills=[build_skill("Pistols", 4, "AGI", 8)],
            improvements=wound_improvements,
            stuncmfilled=3,
            totals={"EDG": 1},
        ),
    )
    assert (imported.state.damage, imported.sheet.ratings["Edge"]) == (DamageTracks(0, 3), 3)
    assert (
        calculate_pool_size(imported.sheet, "pistols"),
        calculate_pool_size(imported.sheet, "pistols", boxes=3),
    ) == (9, 8)


def test_native_language_is_imported():
    language = build_skill("Sperethiel", 0, "INT", 0, knowledge=True, skillcategory="Language", default=False)
    assert import_sheet(skills=[language]).skills["Sperethiel"].is_native


def test_only_highest_improvement_with_same_unique_tag_applies():
    sheet = import_sheet(
        improvements=[
            build_improvement("InitiativePass", 1, unique="pass"),
            build_improvement("InitiativePass", 2, unique="pass"),
            build_improvement("Initiative", 3),
            build_improvement("Initiative", 5, enabled=False),
            build_improvement("PhysicalCM", 1),
            build_improvement("PhysicalCM", 1),
            build_improvement("CMOverflow", 2),
        ]
    )
    assert sheet.passes == 3
    assert sheet.initiative == 10
    assert compute_track_size(sheet, Track.PHYSICAL) == 12
    assert compute_overflow_size(sheet) == 6


@pytest.mark.parametrize(
    "qualities", [[], [build_element("quality", name="High Pain Tolerance (Rating 2)", bp=10)]]
)
def test_legacy_high_pain_tolerance_is_imported_as_ignored_boxes(qualities):
    sheet = import_sheet(improvements=[build_improvement("CMThreshold", 2)], qualities=qualities)
    assert [compute_wound_modifier(sheet, DamageTracks(boxes)) for boxes in (4, 5, 8)] == [0, -1, -2]


def test_armor_is_best_piece_plus_stacking_pieces():
    outfit = [build_armor("+4", "+1", category="Clothing"), build_armor("+3", "+1", category="Clothing")]
    armor_pieces = [
        build_armor(6, 4, armormods=[build_element("armormod", b=0, i=1)]),
        build_armor("+1", "+2"),
        build_armor(12, 12, equipped=False),
        *outfit,
    ]
    ratings = import_sheet(armors=armor_pieces, improvements=[build_improvement("BallisticArmor", 1)]).ratings
    assert (ratings["Ballistic"], ratings["Impact"]) == (9, 7)


def test_weapon_skill_is_inferred_and_damage_is_optional():
    weapons = import_sheet(
        weapons=[
            build_weapon("A", "Submachine Guns", "5P"),
            build_weapon("B", "Grenade Launchers", "Grenade"),
            build_weapon("C", "Cyberware", "6S(e)", "-half", type="Melee"),
        ]
    ).weapons
    assert [
        (weapon.pool, weapon.damage and weapon.damage.value, weapon.halves_armor) for weapon in weapons
    ] == [
        ("Automatics", 5, False),
        ("Heavy Weapons", None, False),
        ("Unarmed Combat", 6, True),
    ]


def test_minimal_spirit_save_is_imported():
    spirit = build_element(
        "character", metatype="Watcher", attributes=[build_element("attribute", name="LOG", value=1)]
    )
    imported = read_character_file("a.chum", spirit.encode())
    assert (imported.name, imported.sheet.ratings["Logic"]) == ("", 1)


def test_export_round_trips_sheet():
    imported = read_character_file("a.chum", build_full_save())
    exported = encode_export(imported.name, CharacterModel(imported.sheet), karma=0, nuyen=0)
    for data in (exported, b"\xef\xbb\xbf" + exported.replace(b"\n", b"\r\n")):
        assert read_character_file("a.json", data).sheet == imported.sheet


@pytest.mark.parametrize(
    ("data", "expected_message"),
    [
        (build_save(gameedition="SR5"), "Chummer 5"),
        (build_save(newskills=[]), "Chummer 5"),
        (build_save()[:900], "cut off"),
        (b"", "cut off"),
        (b"\x89PNG\r\n", "not a Chummer save"),
        (b"<html></html>", "not a Chummer save"),
        (b'<!DOCTYPE character [<!ENTITY a "b">]><character>&a;</character>', "entities"),
        (build_save(values={"BOD": "four"}), "“four”"),
        (build_save(values={"BOD": 900}), "does not fit"),
        (build_save(values={"EDG": 21}), "Edge to 20"),
        (b'{"a": 1}', "not a sheet"),
        (b'{"edgewise": 1, "name": "A", "sheet": {"skils": {}}}', "skils"),
        (b'{"edgewise": 1, "na', "cut off"),
        (b'{"edgewise": 1, "name": "A", "sheet": {"ratings": {"Body": -1}}}', "not a sheet"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_invalid_file_error_names_cause(data, expected_message):
    with pytest.raises(UserError, match=expected_message):
        read_character_file("a.chum", data)


def test_duplicate_skill_names_are_both_imported():
    sheet = import_sheet(
        skills=[
            build_skill("Gangs", 4, "INT", 7, knowledge=True),
            build_skill("Gangs", 1, "INT", 4, knowledge=True),
        ]
    )
    assert (calculate_pool_size(sheet, "gangs"), calculate_pool_size(sheet, "gangs 2")) == (7, 4)

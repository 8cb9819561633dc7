"""The spells, foci, spirits, sprites and complex forms in a Chummer 5 file."""

import pytest

from bot.shadowrun.characters.rules.magic import DrainBase, Focus, FocusKind, SpellMechanic
from bot.shadowrun.characters.rules.sheet import CharacterType
from bot.shadowrun.sheets.parse.files import read_character_file
from tests.chummer5_builders import build_chummer5_save, build_gun, build_skill, import_export, import_save
from tests.chummer_builders import build_element, build_improvement

FROST_BOLT = {"name": "Frost Bolt", "category": "Combat", "descriptors": "Indirect, Elemental", "type": "P"}
FROST_BOLT |= {"range": "LOS (A)", "duration": "I"}


def build_focus(name, rating, **children):
    return build_element(
        "gear", **{"name": name, "category": "Foci", "rating": rating, "bonded": True} | children
    )


def test_spell_outside_the_catalogue_is_read_from_a_save_and_an_export():
    (saved,) = import_save(spells=[build_element("spell", **FROST_BOLT, damage="S", dv="F-1")]).sheet.spells
    exported_fields = FROST_BOLT | {"damage": "0G", "damage_english": "0S", "dv": "KS-1", "dv_english": "F-1"}
    assert import_export(spells={"spell": exported_fields}).sheet.spells == (saved,)
    assert (saved.drain_base, saved.drain, saved.mechanic) == (
        DrainBase.FULL_FORCE,
        -1,
        SpellMechanic.INDIRECT,
    )
    assert saved.stun and saved.area and saved.elemental


def test_extended_spell_has_the_higher_drain():
    (spell,) = import_save(spells=[build_element("spell", name="Detect Life", extended=True)]).sheet.spells
    assert (spell.name, spell.drain) == ("Detect Life, Extended", -1)


def test_bonded_foci_are_imported_without_their_improvements():
    imported = import_save(
        magenabled=True,
        skills=[build_skill("Spellcasting", 4)],
        gears=[
            build_focus("Power Focus", 2, guid="a"),
            build_focus("Spellcasting Focus, Combat", 3),
            build_focus("Summoning Focus", 1, extra="Spirit of Air"),
            build_focus("Sustaining Focus, Health", 4, bonded=False),
            build_focus("Qi Focus", 2),
            build_focus("Weapon Focus", 2, extra="Katana"),
        ],
        improvements=[build_improvement("SkillAttribute", 2, improvedname="MAG", sourcename="a")],
    )
    assert imported.sheet.foci == (
        Focus(FocusKind.POWER, 2),
        Focus(FocusKind.SPELLCASTING, 3, "Combat"),
        Focus(FocusKind.SUMMONING, 1, "Air"),
    )
    assert imported.sheet.skills["Spellcasting"].bonus == 0
    assert imported.skipped_items == {
        "Spells and foci that are left out": ["Qi Focus", "Sustaining Focus, Health", "Weapon Focus"]
    }


def test_power_focus_is_subtracted_from_an_exported_skill_bonus():
    sheet = import_export(
        skills={"skill": {"name": "Spellcasting", "rating": "4", "poolmod": "3"}},
        gears={"gear": {"name": "Power Focus", "category": "Foci", "rating": "2", "bonded": "True"}},
    ).sheet
    assert (sheet.foci, sheet.skills["Spellcasting"].bonus) == ((Focus(FocusKind.POWER, 2),), 1)


def test_weapon_focus_adds_dice_and_is_magical():
    katana = build_gun(name="Katana", category="Blades", type="Melee", damage="(STR+3)P")
    (weapon,) = import_save(
        weapons=[katana], gears=[build_focus("Weapon Focus", 2, extra="Katana")]
    ).sheet.weapons
    assert (weapon.bonus, weapon.damage.magical) == (2, True)


def test_spirits_and_sprites_keep_their_services():
    imported = import_save(
        spirits=[
            build_element(
                "spirit", name="Spirit of Fire", crittername="Ash", force=6, services=2, bound=True
            ),
            build_element("spirit", name="Fault Sprite", type="Sprite", force=4, services=3, bound=True),
            build_element("spirit", name="Corpse Spirit", force=2),
        ]
    )
    models = dict(imported.owned_characters)
    spirit, sprite = models["Ash"], models["Fault sprite"]
    assert (spirit.sheet.ratings["Reaction"], spirit.state.services, spirit.state.is_bound) == (9, 2, True)
    assert (sprite.sheet.ratings["Attack"], sprite.state.services, sprite.state.is_bound) == (7, 3, True)
    assert [*imported.skipped_items.values()] == [["Corpse spirit"]]


def test_complex_forms_outside_the_catalogue_are_named():
    imported = import_save(
        complexforms=[
            build_element("complexform", name="Diffusion of [Matrix Attribute]", extra="Firewall"),
            build_element("complexform", name="Arc Feedback"),
        ]
    )
    assert imported.sheet.complex_forms == ("Diffusion of Firewall",)
    assert [*imported.skipped_items.values()] == [["Arc Feedback"]]


@pytest.mark.parametrize("metatype", ["Data Sprite", "Companion Sprite"])
def test_sprite_file_maps_mental_attributes_to_matrix_attributes(metatype):
    data = build_chummer5_save(
        {"CHA": 2, "INT": 3, "LOG": 7, "WIL": 4}, [build_skill("Computer", 3)], metatype=metatype
    )
    sheet = read_character_file("a.chum5", data).sheet
    assert (sheet.character_type, sheet.weapons) == (CharacterType.SPRITE, ())
    assert sheet.ratings == {
        "Device Rating": 3,
        "Resonance": 3,
        "Attack": 2,
        "Sleaze": 3,
        "Data Processing": 7,
        "Firewall": 4,
        "Initiative": 10,
    }


async def test_second_import_does_not_restore_a_dismissed_sprite(sr5_gm, ann):
    data = build_chummer5_save(
        complexforms=[build_element("complexform", name="Editor")],
        spirits=[
            build_element(
                "spirit", name="Fault Sprite", crittername="Pip", type="Sprite", force=4, services=1
            )
        ],
    )
    await ann("/character import", file=("a.chum5", data))
    assert "Fault sprite" in (await ann("/character show character:Pip")).text
    await ann("/sprite dismiss name:Pip")
    await ann("/character import", file=("a.chum5", data))
    await ann.assert_rejected(ann("/character show character:Pip"), "Pip")


def test_alchemical_formula_is_reported():
    imported = import_save(spells=[build_element("spell", name="Manabolt", alchemical=True)])
    assert [spell.name for spell in imported.sheet.spells] == ["Manabolt"]
    assert [names for heading, names in imported.skipped_items.items() if "Alchemical" in heading] == [
        ["Manabolt"]
    ]

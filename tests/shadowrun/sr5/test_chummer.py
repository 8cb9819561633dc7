"""The sheet that a Chummer 5 save gives."""

import pytest

from bot.shadowrun.characters.rules.character_model import CharacterModel
from bot.shadowrun.characters.rules.limit_rules import LimitRules
from bot.shadowrun.characters.rules.pools import PoolPurpose, PoolSpec, build_pool
from bot.shadowrun.characters.rules.sheet import Bonuses, Skill
from bot.shadowrun.characters.rules.skills import load_skill_table
from bot.shadowrun.characters.rules.weapons import Ammo, DamageCode, GunState
from bot.shadowrun.dice.rules.editions import Edition
from bot.shadowrun.dice.rules.limits import LimitType
from tests.chummer5_builders import (
    SKILL_IDS_BY_NAME,
    build_armor,
    build_gun,
    build_skill,
    import_save,
)
from tests.chummer_builders import build_element, build_improvement


def read_sheet(**save_fields):
    return import_save(**save_fields).sheet


def compute_pool_size(sheet, skill):
    return build_pool(CharacterModel(sheet), PoolSpec(skill), PoolPurpose.TEST).size


def build_accessory(name, **children):
    return build_element("accessory", name=name, **children)


def test_every_active_skill_has_an_id():
    assert SKILL_IDS_BY_NAME.keys() == load_skill_table(Edition.SR5).skills.keys()


def test_attributes_omit_disabled_magic_and_spent_edge():
    spent_edge = build_improvement("Attribute", 0, improvedname="EDG", aug=-2, improvementsource="EdgeUse")
    sheet = read_sheet(totals={"AGI": 7, "EDG": 1}, improvements=[spent_edge], totaless="1.745")
    assert sheet.edition is Edition.SR5 and "Magic" not in sheet.ratings
    assert (sheet.ratings["Agility"], sheet.ratings["Edge"], sheet.ratings["Essence Lost"]) == (7, 3, 4)
    assert sheet.natural_ratings == {"Agility": 5}


@pytest.mark.parametrize(
    ("skill_points", "group_points", "free_levels", "is_created", "expected_rating"),
    [
        ({"base": 2, "karma": 1}, {}, 0, True, 3),
        ({"karma": 1}, {"base": 3, "karma": 1}, 0, True, 5),
        ({"base": 2}, {"base": 3}, 0, True, 3),
        ({"base": 2}, {}, 4, False, 6),
        ({"base": 4}, {}, 4, False, 6),
        ({"base": 4}, {}, 4, True, 8),
    ],
)
def test_skill_rating_sums_points(skill_points, group_points, free_levels, is_created, expected_rating):
    sheet = read_sheet(
        skills=[build_skill("Pistols", **skill_points)],
        groups=[build_element("group", name="Firearms", **group_points)],
        improvements=[build_improvement("SkillBase", free_levels, improvedname="Pistols")],
        created=is_created,
    )
    assert sheet.get_skill("Pistols").rating == expected_rating
    assert sheet.get_skill("Longarms").rating == sum(group_points.values())


@pytest.mark.parametrize(
    ("kind", "children", "expected_size"),
    [
        ("Skill", {"improvedname": "Pistols"}, 11),
        ("Skill", {"improvedname": "Pistols", "enabled": 1}, 11),
        ("Skill", {"improvedname": "Pistols", "enabled": 0}, 9),
        ("Skill", {"improvedname": "Pistols", "condition": "Underwater"}, 9),
        ("SkillGroup", {"improvedname": "Firearms"}, 11),
        ("SkillGroup", {"improvedname": "Firearms", "exclude": "Pistols"}, 9),
        ("SkillCategory", {"improvedname": "Combat Active"}, 11),
        ("SkillAttribute", {"improvedname": "AGI"}, 11),
        ("SkillAttribute", {"improvedname": "LOG"}, 9),
    ],
)
def test_skill_bonus_applies_only_to_its_skills(kind, children, expected_size):
    skill = build_skill("Pistols", 4, skillcategory="Combat Active")
    sheet = read_sheet(skills=[skill], improvements=[build_improvement(kind, 2, **children)])
    assert compute_pool_size(sheet, "Pistols") == expected_size


def test_knowledge_and_exotic_skills_get_distinct_names():
    imported = import_save(
        skills=[
            build_skill("Exotic Melee Weapon", 3, specific="Chainsaw"),
            build_skill("Pistols", 2, ["Revolvers", "Tasers"]),
            build_element("skill", suid="custom", karma=4),
        ],
        knowledge_skills=[
            build_element("skill", name="Medicine", type="Academic", base=2),
            build_element("skill", name="Gangs", type="Street", karma=1),
            build_element("skill", name="English", type="Language"),
        ],
    )
    assert imported.sheet.skills == {
        "Exotic Melee Weapon (Chainsaw)": Skill("Agility", 3, allows_defaulting=False),
        "Pistols": Skill("Agility", 2, "Revolvers"),
        "Medicine Knowledge": Skill("Logic", 2, is_knowledge=True),
        "Gangs": Skill("Intuition", 1, is_knowledge=True),
        "English": Skill("Intuition", is_knowledge=True, is_native=True),
    }
    skipped_skills = imported.skipped_items["Skills and specialisations that are left out"]
    assert skipped_skills == ["Pistols (Tasers)", "a custom skill 4"]


def test_improvements_change_limits_tracks_and_defence():
    values = {"MentalLimit": 2, "Dodge": 1, "PhysicalCM": -2, "DamageResistance": 3, "Initiative": 1}
    imported = import_save(improvements=[build_improvement(*item) for item in values.items()], stuncmfilled=4)
    model = CharacterModel(imported.sheet, imported.state)
    assert LimitRules.load(Edition.SR5).compute_limit(model, LimitType.MENTAL).max_hits == 6
    assert (model.sum_modifiers("defence"), model.sheet.initiative, model.damage.stun) == (1, 8, 4)
    assert model.sheet.bonuses == Bonuses(physical=-2, resistance=3) and not imported.skipped_items


@pytest.mark.parametrize(
    ("bonuses", "expected_dice"),
    [
        ([(1, "precedence0"), (2, "precedence0")], 3),
        ([(2, "precedence0"), (1, "")], 3),
        ([(1, "precedence1"), (1, "precedence1")], 3),
        ([(1, "drug"), (2, "drug"), (1, "")], 4),
        ([(3, ""), (3, "")], 5),
    ],
)
def test_initiative_dice_stack_by_tag(bonuses, expected_dice):
    improvements = [build_improvement("InitiativeDice", value, unique=tag) for value, tag in bonuses]
    assert read_sheet(improvements=improvements).ratings["Initiative Dice"] == expected_dice


CUSTOM_FIT = build_element("armormod", name="Custom Fit (Stack)", extra="Suit")
FITTED_COAT = build_armor(10, "Coat", armoroverride="+3", armormods=[CUSTOM_FIT])


@pytest.mark.parametrize(
    ("pieces", "expected_armor", "expected_agility"),
    [
        ([], 0, 5),
        ([build_armor(12), build_armor(9), build_armor(18, equipped=False)], 12, 5),
        ([build_armor(12), build_armor("+2"), build_armor("+2")], 15, 5),
        ([build_armor(12), build_armor("+6"), build_armor("+2")], 15, 3),
        ([build_armor("Rating", rating=6, armormods=[build_element("armormod", armor=2)])], 8, 5),
        ([build_armor(9, "Suit"), FITTED_COAT], 12, 5),
        ([build_armor(9, "Vest"), FITTED_COAT], 10, 5),
    ],
)
def test_armor_is_best_piece_plus_accessories_up_to_strength(pieces, expected_armor, expected_agility):
    model = CharacterModel(read_sheet(armors=pieces))
    assert model.sheet.ratings["Armor"] == expected_armor
    assert model.get_effective_rating("Agility") == expected_agility


def test_saved_encumbrance_is_not_counted_twice():
    improvements = [
        build_improvement("Attribute", 0, improvedname="AGI", aug=-1, improvementsource="ArmorEncumbrance"),
        build_improvement("Armor", 2),
        build_improvement("FireArmor", 4),
    ]
    sheet = read_sheet(totals={"AGI": 4}, armors=[build_armor("+6")], improvements=improvements)
    assert (sheet.ratings["Armor"], sheet.ratings["Fire Resistance"]) == (5, 4)
    assert compute_pool_size(sheet, "Pistols") == 8


def test_gun_includes_accessories_and_smartlink():
    accessories = [
        build_accessory("Smartgun System, Internal", accuracy=2),
        build_accessory("Laser Sight", accuracy=1),
        build_accessory("Personalized Grip", accuracy=1),
        build_accessory("Stock", rc=1, rcgroup=2),
        build_accessory("Shock Pad", rc=1, rcgroup=2),
        build_accessory("Gas-Vent 3 System", rc=3, equipped=False),
        build_accessory("Conversion", firemode="BF", damage=-1),
    ]
    improvements = [build_improvement("Smartlink", 2)]
    (gun,) = read_sheet(weapons=[build_gun(accessories=accessories)], improvements=improvements).weapons
    assert (gun.accuracy, gun.rc, gun.bonus, gun.damage, gun.ap) == (8, 1, 2, DamageCode(7), -1)
    assert (gun.pool, gun.kind, gun.modes) == ("Pistols (Semi-Automatics)", "heavy pistol", ("SA", "BF"))


@pytest.mark.parametrize(
    ("skill", "accuracy", "expected_accuracy"),
    [("Unarmed Combat", "Physical", 0), ("Unarmed Combat", "Physical-1", 4), ("Blades", "{Physical}", 5)],
)
def test_physical_accuracy_comes_from_limit(skill, accuracy, expected_accuracy):
    claws = build_gun(name="Claws", type="Melee", useskill=skill, damage="({STR}+1)P", accuracy=accuracy)
    (weapon,) = read_sheet(weapons=[claws]).weapons
    assert (weapon.accuracy, weapon.damage) == (expected_accuracy, DamageCode(1, strength_divisor=1))


def test_unarmed_attack_includes_powers():
    imported = import_save(
        weapons=[build_gun(name="Unarmed Attack", category="Unarmed", type="Melee", damage="(STR)S")],
        powers=[build_element("power", name="Killing Hands", guid="a")],
        improvements=[
            build_improvement("UnarmedDVPhysical", 0, sourcename="a"),
            build_improvement("WeaponCategoryDV", 1, improvedname="Unarmed Combat"),
        ],
    )
    assert imported.sheet.weapons[0].damage == DamageCode(1, strength_divisor=1, magical=True)
    assert "Bonuses that are not applied" not in imported.skipped_items


def test_damage_formula_falls_back_to_catalogue():
    bow = build_gun(name="Bow", category="Bows", rating=5, damage="({Rating}+2)P", ap="-{Rating} div 4")
    (weapon,) = read_sheet(weapons=[bow]).weapons
    assert (weapon.pool, weapon.damage, weapon.ap) == ("Archery", DamageCode(7), -2)


@pytest.mark.parametrize(
    ("name", "expected_ammo"), [("Ammo: APDS", Ammo.APDS), ("Ammo: Hollow Points", Ammo.HOLLOW_POINT)]
)
def test_loaded_rounds_are_not_spare_ammunition(name, expected_ammo):
    imported = import_save(
        weapons=[build_gun(clips=[build_element("clip", count=11, id="a")])],
        gears=[build_element("gear", name=name, guid=guid, qty=qty) for guid, qty in (("a", 11), ("b", 30))],
    )
    assert imported.state.guns == {"Ares Predator V": GunState(4, expected_ammo)}
    assert imported.records.gear[name.removeprefix("Ammo: ")] == 30


def test_senses_come_from_ware_and_equipped_gear():
    def build_gear(name, enhancement, **children):
        return build_element(
            "gear", name=name, children=[build_element("gear", name=enhancement)], **children
        )

    sheet = read_sheet(
        cyberwares=[build_element("cyberware", name="Flare Compensation")],
        gears=[
            build_gear("Goggles", "Low Light"),
            build_gear("Glasses", "Thermographic Vision", equipped=False),
            build_gear("Camera", "Vision Magnification"),
        ],
    )
    assert [effect.source for effect in sheet.effects] == ["low-light vision", "flare compensation"]


def test_omitted_items_are_named():
    imported = import_save(
        gears=[
            build_element("gear", name="Medkit", guid="a"),
            build_element("gear", name="Focus", category="Foci"),
        ],
        improvements=[
            build_improvement("LimitModifier", 6, sourcename="a", condition="Only for First Aid"),
            build_improvement("FutureBonus", 1, improvementsource="MentorSpirit"),
            build_improvement("Smartlink", 0),
            build_improvement("LifestyleCost", 10),
        ],
        powers=[build_element("power", name="Traceless Walk", guid="b")],
        spells=[build_element("spell", name=name) for name in ("Heal", "Vines")],
    )
    assert [spell.name for spell in imported.sheet.spells] == ["Heal"]
    assert imported.skipped_items == {
        "Bonuses that are not applied": [
            "Smartlink (the save gives it 0 dice)",
            "Medkit (limit +6)",
            "Mentor Spirit (future bonus +1)",
            "Traceless Walk",
        ],
        "Spells and foci that are left out": ["Vines", "Focus"],
        "Lists that are left out": ["adept powers (1)"],
    }


def test_records_and_balance_are_imported_with_rich_text_as_plain_text():
    imported = import_save(
        karma=7,
        nuyen="1250.50",
        contacts=[build_element("contact", name="Fixer", connection=4, loyalty=2)],
        notes=r"{\rtf1\ansi{\fonttbl{\f0 Arial;}}{\*\generator x}\pard Caf\'e9 \b \{1\}\b0\par \u8364?5}",
    )
    assert (imported.balance, imported.records.notes) == ((7, 1250), "Café {1}\n€5")
    assert imported.records.contacts["Fixer"].connection == 4

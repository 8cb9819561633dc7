"""Typed stats and stat blocks on a fifth-edition sheet."""

import pytest

from bot.core.errors import UserError
from bot.shadowrun.characters.parse.stat_blocks import StatBlock, read_stat_block
from bot.shadowrun.characters.rules.character_model import CharacterModel
from bot.shadowrun.characters.rules.sheet import Sheet
from bot.shadowrun.characters.rules.weapons import DamageCode
from bot.shadowrun.dice.rules.editions import Edition
from bot.shadowrun.sheets.rules import compute_inherent_limits

EMPTY_SHEET = Sheet(edition=Edition.SR5)
# Its limits are 5, 4 and 5, and its Initiative is 8.
TABLE = "Porter\nB A R S W L I C ESS\n4 3 4 3 3 2 4 3 6\n"


def read_block(text: str, sheet: Sheet = EMPTY_SHEET) -> StatBlock:
    return read_stat_block(text, sheet)


def read_clean_sheet(text: str, sheet: Sheet = EMPTY_SHEET) -> Sheet:
    block = read_block(text, sheet)
    assert (block.errors, block.warnings) == ((), ())
    return block.sheet


def list_limits(sheet: Sheet) -> list[int]:
    return list(compute_inherent_limits(CharacterModel(sheet)).values())


def get_armor_and_agility(sheet: Sheet) -> tuple[int, int]:
    return sheet.ratings["Armor"], CharacterModel(sheet).get_effective_rating("Agility")


@pytest.mark.parametrize("line_break", ["\n", "\r\n", " "])
@pytest.mark.parametrize("colon", [":", ""])
def test_book_layout(line_break, colon):
    text = (
        "Lock Keeper (Professional Rating 3)\nB A R S W L I C ESS\n5 4 4(5) 4 3 3 3 2 3.8\n"
        "Initiative: 7 (8) + 2D6\nMovement: x2/x4/+1\nCondition Monitor: 11\n"
        "Limits: Physical 6, Mental 4, Social 4\nArmor: 12\n"
        "Skills: Clubs 4, Pistols (Revolvers) 5 (+2), Sneaking 3, Athletics skill group 2\n"
        "Qualities: Toughness\nAugmentations: Cybereyes [Rating 1, w/ smartlink], wired reflexes 1\n"
        "Gear: Armor jacket [12]\n"
        "Ares Predator V [Heavy Pistol, Acc 5(7), DV 8P, AP –1, SA, RC —, 15(c)]\n"
        "Boat Hook [Club, Acc 4, Reach 2, DV (STR+2)P, AP —]"
    )
    sheet = read_clean_sheet(text.replace(":", colon).replace("\n", line_break))
    expected_ratings = {"Willpower": 3, "Charisma": 2, "Armor": 12, "Initiative Dice": 2, "Edge": 3}
    assert expected_ratings.items() <= sheet.ratings.items()
    assert (sheet.initiative, sheet.ratings["Professional Rating"]) == (8, 3)
    assert "Initiative" not in sheet.ratings
    assert list_limits(sheet) == [6, 4, 4]
    assert sheet.trained_skills == ["Clubs", "Gymnastics", "Pistols", "Running", "Sneaking", "Swimming"]
    assert CharacterModel(sheet).sum_modifiers("resistance") == 1
    pistol, hook = sheet.weapons
    assert (pistol.name, pistol.accuracy, pistol.bonus, pistol.ap) == ("Ares Predator V", 7, 2, -1)
    assert (hook.pool, hook.accuracy, hook.damage) == ("Clubs", 4, DamageCode(2, strength_divisor=1))


def test_typed_stats():
    sheet = read_clean_sheet(
        "armor 12, initiative 9 + 2d6, attack 2, sleaze 5, data processing 4, firewall 3"
    )
    assert list(sheet.ratings.items()) == [
        ("Armor", 12),
        ("Initiative", 9),
        ("Initiative Dice", 2),
        ("Attack", 2),
        ("Sleaze", 5),
        ("Data Processing", 4),
        ("Firewall", 3),
        ("Device Rating", 2),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "init 9+2D6",
        "initiative 2d6 + 9",
        "Initiative: 8 (9) + 2D6",
        "Initiative 8 + 1D6 (9 + 2D6)",
        "Initiative 8(9) + 1(2)D6",
        "Physical Initiative: 8/9+2D6",
        "initiative 9, initiative dice 2",
        "Initiative 9 + 2D6, Astral Initiative 8 + 3D6, Matrix Initiative 7 + 4D6 (Hot Sim)",
        "Initiative 9 + 2D6, Initiative (Astral): 8 + 3D6",
        "Initiative (Astral): 9 + 2D6 (8 + 3D6)",
        "B R Init Armor\n3 4 9 + 2D6 6",
    ],
)
def test_initiative_forms(text):
    sheet = read_clean_sheet(text)
    assert (sheet.initiative, sheet.ratings["Initiative Dice"]) == (9, 2)


@pytest.mark.parametrize(
    "text",
    [
        "Limits: Physical 5 (7), Mental 4, Social 6",
        "**Limits:** Mental 4, Social 6, Physical 7",
        "Limits (P/M/S): 7/4/6",
        "Physical Limit: 7\nMental Limit: 4\nSocial Limit: 6",
        "== Limits ==\nPhysical: 7\nMental: 4\nSocial: 6\nAstral: 6",
    ],
)
def test_stated_limits_are_kept_with_warning(text):
    block = read_block(TABLE + text)
    assert (list_limits(block.sheet), block.sheet.bonuses.physical, block.errors) == ([7, 4, 6], 0, ())
    assert sorted(block.warnings) == [
        "The Physical limit is 7, but the attributes give 5. I used 7.",
        "The Social limit is 6, but the attributes give 5. I used 6.",
    ]


def test_stated_limit_follows_attributes_until_restated():
    sheet = read_clean_sheet("strength 6", read_block(TABLE + "Limits: Physical 6").sheet)
    assert list_limits(sheet) == [8, 4, 5]
    assert read_clean_sheet("physical limit 7", sheet).effects == ()


def test_stated_initiative_is_kept_with_warning():
    block = read_block(TABLE + "Initiative: 10 + 1D6")
    assert block.sheet.initiative == 10
    assert block.warnings == ("Initiative is 10, but Reaction + Intuition is 8. I used 10.",)


@pytest.mark.parametrize(
    ("text", "expected_armor", "expected_agility"),
    [
        ("Skills: Pistols 1", 0, 3),
        ("Gear: Armor Vest, Helmet", 11, 3),
        ("Gear: Armor Vest w/ fire resistance (4)", 9, 3),
        ("Gear: Full body armor [15] & full helmet [+3]", 18, 3),
        ("Gear: Armor Vest, Ballistic Shield", 12, 2),
        ("Gear: Armor Vest, Ballistic Shield, Helmet", 12, 1),
        ("Gear: Armor Vest, Orthoskin 3, Titanium Bone Lacing", 15, 3),
        ("Metatype: Troll\nGear: Rain Coat (7)", 8, 3),
        ("Gear: Armor Vest, Forearm guards [+1]", 10, 3),
        ("Powers: Armor 6", 6, 3),
    ],
)
def test_worn_armor(text, expected_armor, expected_agility):
    assert get_armor_and_agility(read_clean_sheet(TABLE + text)) == (expected_armor, expected_agility)


@pytest.mark.parametrize(
    ("edit", "expected"),
    [("strength 6", (15, 3)), ("helmet", (12, 1)), ("armor 9", (9, 3)), ("pistols 2", (12, 2))],
)
def test_edit_recomputes_encumbrance(edit, expected):
    sheet = read_clean_sheet(TABLE + "Gear: Armor Vest, Ballistic Shield")
    assert get_armor_and_agility(read_clean_sheet(edit, sheet)) == expected


@pytest.mark.parametrize(
    ("text", "expected_accuracy", "expected_dice"),
    [
        ("Weapons: Ares Predator V", 5, 0),
        ("Weapons: Ares Predator V\nGear: Goggles (smartlink)", 7, 1),
        ("Weapons: Ares Predator V\nCyberware: Smartlink", 7, 2),
        ("Weapons: Colt America L36 w/ laser sight", 8, 0),
        ("Weapons: Browning Ultra-Power w/ laser sight", 6, 0),
        ("Weapons: Zip Gun [Light Pistol, Acc 4 (5), DV 6P]\nCyberware: Smartlink", 5, 0),
        ("Weapons: Fist Load [Unarmed, Acc Physical, DV 5P]", 0, 0),
    ],
)
def test_sights(text, expected_accuracy, expected_dice):
    (weapon,) = read_clean_sheet(TABLE + text).weapons
    assert (weapon.accuracy, weapon.bonus) == (expected_accuracy, expected_dice)


@pytest.mark.parametrize("heading", ["", "Dice Pools: "])
def test_pool_with_limit_is_not_augmented_rating(heading):
    block = read_block(f"{TABLE}{heading}Pistols 9 [5]")
    skill = block.sheet.skills["Pistols"]
    assert (skill.rating, skill.bonus) == (6, 0)
    assert "left out the limits" in block.warnings[0]


def test_chummer_text_sheet():
    block = read_block(
        TABLE + "== Active Skills ==\nPistols   Base: 3  + Karma: 1  = 4   Pool: 7\n\n"
        "== Weapons ==\nDock Pistol\n   +Smartgun System, Internal\n"
        "   Pool: 9   Accuracy: 7   DV: 8P   AP: -1   RC: 3"
    )
    (weapon,) = block.sheet.weapons
    assert (block.sheet.skills["Pistols"].rating, block.balances, block.errors) == (4, {}, ())
    assert (weapon.accuracy, weapon.bonus, weapon.rc) == (7, 2, 1)


def test_drain_codes_and_programs_are_not_figures():
    sheet = read_clean_sheet(
        TABLE
        + "Armor: 9\nSpells: Manabolt (F-3), Manaball (F), Armor (F-2), Heal (F-4)\nPrograms: Armor, Fork"
    )
    assert (len(sheet.spells), sheet.ratings["Armor"], sheet.programs) == (4, 9, {})


@pytest.mark.parametrize(
    ("text", "expected_text"),
    [
        (TABLE + "Cyberware: Wired Reflexes 2", "initiative dice 3"),
        (TABLE + "Bioware: Muscle Toner 2", "“Muscle Toner 2” only as a note"),
        (TABLE + "Weapons: Zip Gun [Light Pistol, DV 6P]", "has no Accuracy"),
        (TABLE + "Gear: Armor Vest (2)", "has armour 9 in the book"),
        (TABLE + "Armor: 15\nGear: Armor Vest, Riot Shield", "no encumbrance"),
        (TABLE + "Skills: Firearms skill group 4 (6)", "+2 dice for each"),
        ("physical limit 5", "I left out Physical limit 5"),
    ],
)
def test_warning(text, expected_text):
    (warning,) = read_block(text).warnings
    assert expected_text in warning


@pytest.mark.parametrize(
    ("edition", "text", "expected_text"),
    [
        (Edition.SR5, "dodge 3", "Use Gymnastics, or have a GM change the edition with /gm rules"),
        (Edition.SR5, TABLE + "Skills: Infiltration 3", "Use Sneaking"),
        (Edition.SR5, "response 3", "Use Data Processing"),
        (Edition.SR5, "initiative 9 + 6d6", "from 1 to 5"),
        (Edition.SR5, "armor +2", "one total"),
        (Edition.SR5, "watcher spirit 1", "not summoned in fifth edition"),
        (Edition.SR5, "ic 4", "type of IC"),
        (Edition.SR5, "exploit 4", "no such stat"),
        (Edition.SR4, "armor 12", "/gm rules"),
        (Edition.SR4, "sleaze 5", "/gm rules"),
        (Edition.SR4, "sneaking 4", "Use Infiltration"),
        (Edition.SR4, "initiative 2d6", "/gm rules"),
    ],
)
def test_entry_error(edition, text, expected_text):
    (error,) = read_block(text, Sheet(edition=edition)).errors
    assert expected_text in error


@pytest.mark.parametrize(
    ("edition", "text", "expected_pattern"),
    [
        (Edition.SR5, "armor 8/6", "fourth-edition.*/gm rules"),
        (Edition.SR5, "reaction 4, passes 2", "fourth-edition.*/gm rules"),
        (Edition.SR5, "Gear: Armor Vest (6/4)", "fourth-edition"),
        (Edition.SR5, "B A R S C I L W\n4 3 3 4 2 3 3 3", "fourth-edition"),
        (Edition.SR5, "Weapons: Pole [Clubs, DV (STR/2+1)P]", "fourth-edition"),
        (Edition.SR5, TABLE + "DR I/ID AC CM\n4 6/1 A1 10", "sixth edition"),
        (Edition.SR4, TABLE + "Initiative: 8 + 1D6", "fifth edition.*/gm rules"),
    ],
)
def test_other_edition_is_refused(edition, text, expected_pattern):
    with pytest.raises(UserError, match=expected_pattern):
        read_block(text, Sheet(edition=edition))

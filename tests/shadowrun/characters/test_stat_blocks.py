"""Each published layout, read with its line breaks and as the single line of a command option."""

import pytest

from bot.core.errors import UserError
from bot.shadowrun.characters.parse.stat_blocks import StatBlock, read_stat_block
from bot.shadowrun.characters.rules.metatypes import CORE_ATTRIBUTES
from bot.shadowrun.characters.rules.sheet import CharacterType, Sheet
from bot.shadowrun.characters.rules.weapons import AmmoFeed, DamageCode, Weapon, WeaponMode
from tests.shadowrun.stats import parse_stats

TABLE = "Porter\nB A R S C I L W\n4 3 3 4 2 3 3 3\n"


@pytest.fixture(params=["\n", "\r\n", " "])
def read_clean_block(request):
    def read_block(text: str) -> StatBlock:
        block = read_stat_block(text.replace("\n", request.param), Sheet())
        assert (block.errors, block.warnings) == ((), ())
        return block

    return read_block


def list_attributes(sheet: Sheet) -> list[int]:
    return [sheet.ratings[name] for name in CORE_ATTRIBUTES]


def get_skill_ratings(sheet: Sheet) -> dict[str, int]:
    return {name: skill.rating + skill.bonus for name, skill in sheet.skills.items()}


def get_armor(sheet: Sheet) -> tuple[int, int]:
    return sheet.ratings["Ballistic"], sheet.ratings["Impact"]


def test_header_row_over_number_row(read_clean_block):
    block = read_clean_block(
        "Rail Guard (Professional Rating 3)\nB A R S C I L W ESS Init IP CM\n"
        "5 4 4(5) 3 2 4 3 2 3.9 8(9) 1(2) 11\n"
        "Skills: Blades 1, Athletics skill group 2, Perception 3 (Hearing +2)\n"
        "Gear: Quilted Vest (5/3), Commlink (Device Rating 3)"
    )
    sheet = block.sheet
    assert (block.name, list_attributes(sheet)) == ("Rail Guard", [5, 4, 5, 3, 2, 4, 3, 2])
    assert (sheet.initiative, sheet.passes, get_armor(sheet)) == (9, 2, (5, 3))
    assert [sheet.ratings[name] for name in ("Edge", "Firewall", "Essence Lost")] == [3, 3, 2]
    assert (sheet.skill_groups, sheet.skills["Perception"].specialisation) == ({"Athletics": 2}, "Hearing")


def test_adventure_block(read_clean_block):
    sheet = read_clean_block(
        "Old Marl (male troll)\nB A R S C I L W Edg Ess Init IP\n8 3(4) 3(5) 7 2 3 2 5 1 1.5 6(8) 1(3)\n"
        "Condition Monitor Boxes (P/S): 12/11\nArmor (B/I): 10/8\nSkills: Clubs 4, Longarms 3\n"
        "Qualities: Toughness, High Pain Tolerance 2\nWeapons:\n"
        "Yard Sweeper [Shotgun, DV 7P, AP –1, SA, RC —, 5(m), w/ laser sight]\n"
        "Tyre Iron [Clubs, Reach 1, DV 6P, AP —]"
    ).sheet
    assert (sheet.metatype, sheet.initiative, sheet.passes, get_armor(sheet)) == ("Troll", 8, 3, (10, 8))
    assert [quality.name for quality in sheet.qualities] == ["Toughness", "High Pain Tolerance 2"]
    assert sheet.weapons == (
        Weapon(
            "Yard Sweeper",
            "Longarms",
            DamageCode(7),
            ap=-1,
            kind="shotgun",
            modes=(WeaponMode.SA,),
            rounds=5,
            feed=AmmoFeed.MAGAZINE,
            bonus=1,
            is_manual=True,
        ),
        Weapon("Tyre Iron", "Clubs", DamageCode(6), melee=True, reach=1, is_manual=True),
    )


def test_pdf_text_with_split_words_and_astral_brackets(read_clean_block):
    sheet = read_clean_block(
        "Race : Elf (30 BP)\nAttributes (200 BP)\nB A R S C I L W M E\n2 3 4 2 6 5 3 4 5 1\nEssence: 6\n"
        "Initiative (Astral): 9 (10)\nInitiative Passes (Astral): 1 (3)\nPhysical Damage Track: 9\n"
        "Acti ve Skills (80 BP)\nInﬁ ltration: 2\nConjuring Skill Group: 3\nCon (Seduction): 2 (+2)\n"
        "Language Skills\nBasque: N\nFrench: 3"
    ).sheet
    assert (sheet.ratings["Magic"], sheet.ratings["Edge"], sheet.initiative, sheet.passes) == (5, 1, 9, 1)
    assert get_skill_ratings(sheet) == {"Infiltration": 2, "Con": 2, "Basque": 0, "French": 3}
    assert sheet.skills["Basque"].is_native
    assert sheet.skills["Con"].specialisation == "Seduction"


def test_comma_lists_under_headings(read_clean_block):
    sheet = read_clean_block(
        "Body 3, Agility 5 (7), Reaction 4, Strength 3, Charisma 3, Intuition 4, Logic 4, Willpower 2\n"
        "Edge 3, Initiative 8, Essence 4.125\nActive Skills: Archery 4, Unarmed\nCombat 2\n"
        "Knowledge Skills: Czech (Native), Street Gangs 2, Chemistry (Drugs) 1"
    ).sheet
    assert get_skill_ratings(sheet) == {
        "Archery": 4,
        "Unarmed Combat": 2,
        "Czech": 0,
        "Street Gangs": 2,
        "Chemistry Knowledge": 1,
    }


def test_slash_gives_augmented_rating(read_clean_block):
    sheet = read_clean_block("Ork (-20 BP)\nBody 6/8\nAgility 4\nReaction 3/5").sheet
    assert (sheet.metatype, sheet.ratings) == ("Ork", {"Body": 8, "Agility": 4, "Reaction": 5})
    assert sheet.natural_ratings == {"Body": 6, "Reaction": 3}


def test_chummer_text_sheet(read_clean_block):
    block = read_clean_block(
        "== Info ==\nStreet Name: Wick\nName: Jon Aster\nKarma: 22\nDwarf Male Age 40\nNuyen: 1,250\n\n"
        "== Attributes ==\nBOD: 4\nAGI: 4 (5)\nREA: 3\nSTR: 4\nCHA: 2\nINT: 3\nLOG: 5\nWIL: 4\n\n"
        "== Derived Attributes ==\nInitiative:\xa0\xa0\xa06\nMatrix Initiative:\xa0\xa08\n\n"
        "== Active Skills ==\nClubs\xa0\xa0: 0\xa0\xa0Pool: 4\nLongarms\xa0: 2 [Shotguns]\xa0Pool: 7 (9)\n\n"
        "== Armor ==\nWork Coat\xa0\xa04/4\n\n== Weapons ==\nStub Shotgun\n\xa0\xa0+Smartgun System\n"
        "\xa0\xa0Pool: 9 (11)\xa0\xa0DV: 7P\xa0\xa0AP: -\xa0\xa0RC: 1"
    )
    sheet = block.sheet
    assert (block.name, block.balances, sheet.metatype) == ("Wick", {"nuyen": 1250}, "Dwarf")
    assert (get_skill_ratings(sheet), get_armor(sheet), sheet.initiative) == ({"Longarms": 2}, (4, 4), 6)
    assert [(weapon.pool, weapon.bonus, weapon.rc) for weapon in sheet.weapons] == [("Longarms", 2, 1)]


def test_chummer_summary_prints_dice_pools(read_clean_block):
    sheet = read_clean_block(
        "Anvil (Human) Movement: 10/25\nB\tA\tR\tS\tC\tI\tL\tW\tE\tESS\tINIT\tIP\tCM\n"
        "5\t5\t4\t4\t2\t2\t2\t3\t2\t6\t6\t1\t11/10\nActive Skills: Pistols 9, Blades (Axes) 8 (10)\n"
        "Weapon\tPool\tDMG\tAP\tMode\tRC\nService Revolver\t9\t6P\t-2\tSS\t0\nArmor (6/4)"
    ).sheet
    assert (get_skill_ratings(sheet), get_armor(sheet)) == ({"Pistols": 4, "Blades": 3}, (6, 4))
    assert [(weapon.pool, weapon.bonus, weapon.ap) for weapon in sheet.weapons] == [("Pistols", 0, -2)]


def test_hero_lab_block(read_clean_block):
    block = read_clean_block(
        "SPARROW\nMETATYPE: ELF\nB 2, A 5, R 3/4, S 2, C 5, I 4, L 3, W 3, ESS 5.1, EDG 2\n"
        "Condition Monitor (P/S): 9 / 10\nArmor (B/I): 4 / 2\nPhysical Initiative: 7/8, 2 IP\n"
        "Active Skills: Con (Fast Talk +2) 4\nLanguages: Sperethiel N, Yoruba 2"
    )
    sheet = block.sheet
    assert (block.name, sheet.metatype, sheet.initiative, sheet.passes) == ("Sparrow", "Elf", 8, 2)
    assert get_skill_ratings(sheet) == {"Con": 4, "Sperethiel": 0, "Yoruba": 2}


def test_wiki_bullets(read_clean_block):
    sheet = read_clean_block(
        "*Logic 3 (4)\n*Initiative Passes 1 (3)\n'''Outdoors group''' (INT)\n"
        "*Tracking 3\n**Forest +2\n*Clubs 0"
    ).sheet
    assert (sheet.ratings, sheet.skill_groups) == ({"Logic": 4, "Passes": 3}, {})
    assert (sheet.trained_skills, sheet.skills["Tracking"].specialisation) == (["Tracking"], "Forest")


def test_critter(read_clean_block):
    block = read_clean_block(
        "Silo Cat\nB A R S C I L W EDG ESS M Init IP\n3 6 5 3 3 5 2 3 3 6 4 10 2\nMovement: 10/60\n"
        "Powers: Armor (Ballistic 1/Impact 2), Fear, Natural Weapon (Claw: DV 3P, AP 0)\n"
        "Weaknesses: Allergy (Iron)"
    )
    sheet = block.sheet
    assert get_armor(sheet) == (1, 2)
    assert sheet.weapons == (Weapon("Claw", "Unarmed Combat", DamageCode(3), melee=True, is_manual=True),)
    assert block.notes == (
        "Movement: 10/60",
        "Weaknesses: Allergy (Iron)",
    )


def test_spirit_in_terms_of_force(read_clean_block):
    sheet = read_clean_block(
        "Spirit of Smog (Force 5)\nB A R S C I L W EDG ESS M Init IP\n"
        "F–2 F+2 F+3 F–6 F F F F F F F (F×2)+3 2\nAstral INIT/IP: F x 2, 3\nSkills: Assensing, Infiltration"
    ).sheet
    assert (sheet.character_type, list_attributes(sheet)) == (CharacterType.SPIRIT, [3, 7, 8, 1, 5, 5, 5, 5])
    assert (sheet.initiative, sheet.ratings["Immunity"], sheet.skills["Infiltration"].rating) == (13, 10, 5)


def test_vehicle_row(read_clean_block):
    block = read_clean_block(
        "Handling Accel Speed Pilot Body Armor Sensor Avail Cost\n"
        "Roof Crawler (Small) -1 5/15 30 2 3 4 1 8F 1,900¥\nAutosofts: Defense 2, Targeting (Longarms) 4"
    )
    assert (block.name, block.sheet.is_vehicle) == ("Roof Crawler", True)
    assert block.sheet.ratings == {"Pilot": 2, "Body": 3, "Ballistic": 4, "Impact": 4, "Sensor": 1}
    assert block.sheet.programs == {"Defense": 2, "Targeting Longarms": 4}


def test_markdown_block_with_catalogue_names(read_clean_block):
    block = read_clean_block(
        "**Lark** (Elf)\n| B | A | R | S | C | I | L | W |\n|---|---|---|---|---|---|---|---|\n"
        "| 3 | 4 | 3 | 2 | 5 | 4 | 3 | 5 |\n**Spells:** Manabolt, Armor, Improved\nInvisibility\n"
        "**Gear:** Armor Jacket, Lined Coat (6/4), Helmet, Smartlink, Power Focus (Force 2)\n"
        "**Armor:** 7/7\n**Weapons:**\n- Ares Predator IV\n- AK-97\n- Katana (Blades, 9P)"
    )
    sheet = block.sheet
    assert [spell.name for spell in sheet.spells] == ["Manabolt", "Armor", "Improved Invisibility"]
    assert [(weapon.name, weapon.ap, weapon.bonus) for weapon in sheet.weapons] == [
        ("Ares Predator IV", -1, 2),
        ("AK-97", -1, 0),
        ("Katana", 0, 0),
    ]
    assert (block.name, get_armor(sheet), sheet.foci[0].force) == ("Lark", (7, 7), 2)


@pytest.mark.parametrize(
    ("text", "equivalent_stats"),
    [
        ("Skills: Pistols 4", "pistols 4, armor 0/0"),
        ("Race: Dwarf", "dwarf"),
        ("Armor (B/I): 8/6", "armor 8/6"),
        ("Armor (8/6)", "armor 8/6"),
        ("Armor (Ballistic 2/Impact 3)", "armor 2/3"),
        ("Pistols (Semi-Automatics) 4 (6)", "pistols 4 (Semi-Automatics)"),
        ("Pistols (Revolvers): 4 (+2)", "pistols 4 (revolvers)"),
        ("Pistols 4 [Revolvers]", "pistols 4 (revolvers)"),
        ("Firearms (Group) 3", "firearms group 3"),
        ("English N", "language English native"),
        ("Japanese 2", "language Japanese 2"),
        ("body 4, CM 10", "body 4"),
        ("body 4, Physical Damage Track: 10", "body 4"),
        ("body 7/9", "body 7 (9)"),
        ("body 3, control rig", "body 3, control rig 1"),
        ("troll and body 4", "troll, body 4"),
        ("Reach +1", "reach 1"),
        ("Spirit of Fire (Force 4)", "fire spirit 4"),
        ("Force 4 Fire Spirit", "fire spirit 4"),
        ("Pilot 3, Body 2, Armor 5, Sensor 2", "drone, pilot 3, body 2, armor 5/5, sensor 2"),
        ("agility 4, Dice Pools: Pistols 9", "agility 4, pistols 5, armor 0/0"),
        ("program: stealth 3, street: gangs 2", "program stealth 3, street gangs 2"),
    ],
)
def test_single_entry_equals_typed_form(text, equivalent_stats):
    assert parse_stats(text, Sheet()) == parse_stats(equivalent_stats, Sheet())


@pytest.mark.parametrize(
    ("text", "expected_ratings", "expected_note"),
    [
        ("Male Ork", {}, "Male"),
        ("CM 10", {}, "Physical track: 10"),
        ("Movement: 10/25", {}, "Movement: 10/25"),
        ("Astral IP 3", {}, "Astral IP 3"),
        ("Handling +1", {}, "Handling +1"),
        ("Wired Reflexes 2", {}, "Ware: Wired Reflexes 2"),
        ("Smartlink", {}, "Ware: Smartlink"),
        ("Notes: Slow, but loyal. Hates rain, body 2", {"Body": 2}, "Notes: Slow, but loyal. Hates rain"),
        ("Armor Jacket 8/6", {"Ballistic": 8, "Impact": 6}, "Gear: Armor Jacket 8/6"),
        ("Armor Vest, Helmet", {"Ballistic": 7, "Impact": 6}, "Gear: Armor Vest, Helmet"),
    ],
)
def test_single_entry_is_kept_as_note(text, expected_ratings, expected_note):
    block = read_stat_block(text, Sheet())
    assert (block.errors, block.sheet.ratings, block.new_notes) == ((), expected_ratings, (expected_note,))


def test_spell_critter_skill_autosoft_and_balances():
    block = read_stat_block("Flight 3, Targeting (Automatics) 3, nuyen 5,000, Spells: Manabolt", Sheet())
    assert (get_skill_ratings(block.sheet), block.sheet.programs) == (
        {"Flight": 3},
        {"Targeting Automatics": 3},
    )
    assert (block.balances, block.sheet.spells[0].name) == ({"nuyen": 5000}, "Manabolt")


def test_edit_replaces_figure_note_and_counts_helmet_once():
    block = read_stat_block("armor 8/6, Movement: 10/25", Sheet(), ("Buy a helmet", "", "Soon", ""))
    for text in ("Helmet", "Helmet", "Movement: 15/35"):
        block = read_stat_block(text, block.sheet, block.notes)
    assert get_armor(block.sheet) == (9, 8)
    assert block.notes == ("Buy a helmet", "", "Soon", "", "Gear: Helmet", "Movement: 15/35")
    assert read_stat_block("notes: none", block.sheet, block.notes).notes == ()


@pytest.mark.parametrize(
    ("text", "expected_warning"),
    [
        ("Initiative: 9", "Reaction + Intuition is 6"),
        ("Condition Monitor: 12/10", "Body gives 10"),
        ("Skills: Pistols 6, Clubs 5", "“Dice Pools:”"),
        ("Skills: Pistols 9, Clubs 5", "“Skill Ratings:”"),
        ("Skills: Harbour Lore 2", "knowledge skill"),
        ("Spells: Manabol", "Did you mean Manabolt?"),
        ("Weapons: Zip Gun", "only a note"),
        ("Weapons: Zip Gun (4P, SS)", "names no skill"),
        ("Cyberware: Wired Reflexes 1", "passes 3"),
        ("Gear: Mesh Vest", "adds no armour"),
        ("Gear: Lined Coat with helmet", "list it after a comma"),
        ("Skills: Dodge 1, Dodge 2", "a second time"),
        ("Knowledge: Gangs 2, Pistols 3", "knowledge skill"),
        ("Tactics: opens with a 5P shot", "has a damage value"),
        ("Magic 4, IP 1 (3)", "astral"),
        ("Owes everyone money", "kept that text as a note"),
    ],
)
def test_doubtful_entry_gives_one_warning(text, expected_warning):
    block = read_stat_block(TABLE + text, Sheet())
    assert block.errors == ()
    assert [expected_warning in warning for warning in block.warnings] == [True]


def test_blast_and_armor_modification_are_applied():
    sheet = parse_stats("Gear: Armor Vest w/ Nonconductivity 4, Pipe Grenade (9P, AP -1, -2/m)", Sheet())
    assert (sheet.ratings["Nonconductivity"], get_armor(sheet)) == (4, (6, 4))
    assert [(weapon.damage.falloff, weapon.ap) for weapon in sheet.weapons] == [(2, -1)]


def test_all_errors_are_reported_together():
    with pytest.raises(UserError, match=r"Did you mean Pistols\?.*Did you mean Agility\?.*0 to 50"):
        parse_stats("ork pistls 4, agilty 3, body 400", Sheet())


@pytest.mark.parametrize(
    ("text", "expected_error"),
    [
        ("B A R S C I L W\n3 3 3 3 3 3 3", "8 columns, but its row has 7"),
        (TABLE + "Skills: Pistols 3 (Revolvers, Dodge 2", "never closed"),
        (TABLE + "Skills: Pistls 3", "Did you mean Pistols?"),
    ],
)
def test_invalid_part_of_block_is_an_error(text, expected_error):
    assert expected_error in read_stat_block(text, Sheet()).errors[0]


@pytest.mark.parametrize(
    ("text", "expected_cause"),
    [
        ("body 4, " * 751, "6,000 at most"),
        (TABLE * 2, "two characters"),
        ("B A R S C I L W\nThug 3 3 3 3 3 3 3 3\nBoss 4 4 4 4 4 4 4 4", "two characters"),
        ("The porter is a tired man who has seen too much, and he never looks anyone in the eye.", "prose"),
        ("K G R S C I L W ESS INI ID ZM\n3 4 3 3 2 3 2 3 5,2 6 1 10", "German"),
        ("KON: 3\nGES: 4\nEssenz: 6", "German"),
        ("Kobold\nArmor Class 12\nHit Points 5\nSTR 7 DEX 15", "another game"),
        ("B A R S W L I C\n3 3 3 3 3 3 3 3\nArmor: 9", "fifth edition"),
        (TABLE + "Initiative: 6 + 1D6", "fifth edition"),
        ("B A R S\nF+1 F F F-1", "Force"),
    ],
    ids=lambda value: value[:20],
)
def test_text_is_refused_with_its_cause(text, expected_cause):
    with pytest.raises(UserError, match=expected_cause):
        read_stat_block(text, Sheet())

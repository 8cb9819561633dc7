"""Ware, powers, qualities and variant wording in stat blocks."""

import pytest

from bot.shadowrun.characters.parse.stat_blocks import StatBlock, read_stat_block
from bot.shadowrun.characters.rules.effects import ModifierTarget
from bot.shadowrun.characters.rules.sheet import Sheet
from bot.shadowrun.characters.rules.weapons import DamageCode

ATTRIBUTES = "B A R S C I L W\n4 3 3 4 2 3 3 3\n"


def read_block(text: str, name: str = "Porter") -> StatBlock:
    block = read_stat_block(f"{name}\n{ATTRIBUTES}{text}", Sheet())
    assert block.errors == ()
    return block


def read_clean_sheet(text: str) -> Sheet:
    block = read_block(text)
    assert block.warnings == ()
    return block.sheet


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Gear: Armor Jacket\nCyberware: Dermal Plating 2, Titanium Bone Lacing", (11, 9)),
        ("Gear: Armor Jacket\nBioware: Orthoskin (Rating 1)", (9, 7)),
        ("Gear: Armor Jacket\nAdept Powers: Mystic Armor 2", (10, 8)),
        ("Gear: Armor Vest\nPowers: Mystic Armor (1)", (7, 5)),
        ("Powers: Armor 2, Fear", (2, 2)),
        ("Armor: 9/7\nBioware: Orthoskin 1", (9, 7)),
        ("Troll\nGear: Armor Jacket", (9, 7)),
        ("Troll\nGear: Armor Jacket, Dermal Plating 2", (10, 8)),
        ("Armor - 6/4", (6, 4)),
    ],
)
def test_armor_includes_augmentations_once(text, expected):
    ratings = read_clean_sheet(text).ratings
    assert (ratings["Ballistic"], ratings["Impact"]) == expected


def test_bone_lacing_adds_resistance_and_attack():
    sheet = read_clean_sheet("Cyberware: Bone Lacing (Aluminium)")
    assert sheet.bonuses.resistance == 2
    assert [weapon.damage for weapon in sheet.weapons] == [DamageCode(2, strength_divisor=2)]


def test_adept_powers_are_applied():
    sheet = read_clean_sheet("Adept Powers: Killing Hands, Critical Strike 3, Combat Sense 2")
    assert [weapon.damage for weapon in sheet.weapons] == [DamageCode(3, strength_divisor=2, magical=True)]
    assert sheet.effects[0].modifiers == {ModifierTarget.DEFENCE: 2, ModifierTarget.SURPRISE: 2}


def test_printed_unarmed_damage_includes_powers():
    sheet = read_clean_sheet("Powers: Killing Hands, Critical Strike 3\nWeapons: Fist [Unarmed, DV 5P]")
    assert [weapon.damage for weapon in sheet.weapons] == [DamageCode(5, magical=True)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Skills: Blades 4\nPowers: Improved Ability (Blades) 2", "changes no roll"),
        ("Cyberware: Cyberarm (Agility 7, Strength 6)", "changes no roll"),
        ("Armor: 8/6 (10/8 with orthoskin)", "has several values"),
        ("Dice Pools: Automatics 8 (10 w/ smartlink)", "brackets are only a note"),
        ("Spells: Stunbolt (F/2)+3", "The rest is only a note"),
        ("Astral Init 6, IP 3", "as physical passes"),
        ("Weapons: Cutlass (Blades, 4P, 9 dice)", "could not apply"),
        ("Gear: H&K 227", "Did you mean the weapon HK 227-X?"),
        ("Qualities: Catlike Guts", "was read as one quality"),
        ("Qualities: Guts. Talks too fast.", "I did not recognise"),
        ("Qualities: Guts. She never forgets a face.", "I did not recognise"),
    ],
)
def test_doubtful_entry_has_warning(text, expected):
    (warning,) = read_block(text).warnings
    assert expected in warning


def test_typed_power_has_warning():
    assert "changes no roll" in read_stat_block("combat sense 2", Sheet()).warnings[0]


def test_implausible_attribute_has_warning():
    block = read_stat_block("Porter\nB A R S C I L W\n4 44 3 4 2 3 3 3", Sheet())
    assert block.warnings == ("Agility is 44, which may be a typing mistake. I used 44.",)


def test_core_qualities_need_no_commas():
    sheet = read_clean_sheet("Qualities: Lucky Weak Immune System, Guts and Will to Live 2")
    names = [quality.name for quality in sheet.qualities]
    assert names == ["Lucky", "Weak Immune System", "Guts", "Will to Live 2"]


def test_weapon_with_damage_takes_no_catalogue_figure():
    block = read_block("Gear: 2 frag grenades\nWeapons: Ares Predator IV (5P), Katana (Blades, 9P)")
    assert [(weapon.pool, weapon.ap, weapon.rounds, weapon.reach) for weapon in block.sheet.weapons] == [
        ("Throwing Weapons", 5, 0, 0),
        ("Pistols", 0, 0, 0),
        ("Blades", 0, 0, 0),
    ]
    (warning,) = block.warnings
    assert "names no skill, so I used Pistols" in warning


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Carbine (6P, RC 1, 32 rds)", (1, 32, False)),
        ("Shotgun (7P, recoil comp 1, clip 8)", (1, 8, False)),
        ("Rifle w/ scope (7P, RC 2)", (2, 0, False)),
        ("Stun baton 6S(e) -half", (0, 0, True)),
    ],
)
def test_weapon_field_variants(text, expected):
    (weapon,) = read_clean_sheet(f"Weapons: {text}").weapons
    assert (weapon.rc, weapon.rounds, weapon.halves_armor) == expected


@pytest.mark.parametrize(
    ("text", "sheet", "expected"),
    [
        (ATTRIBUTES, Sheet(), 0),
        (f"Troll\n{ATTRIBUTES}", Sheet(), 1),
        ("body 3, Skills: Pistols 2", Sheet(), 0),
        ("body 3, pistols 2", Sheet(), None),
        ("notes: none", Sheet(), None),
        (ATTRIBUTES, Sheet(ratings={"Body": 2}), None),
    ],
)
def test_default_armor_applies_only_to_new_blocks(text, sheet, expected):
    ratings = read_stat_block(text, sheet).sheet.ratings
    assert (ratings.get("Ballistic"), ratings.get("Impact")) == (expected, expected)


def test_total_armor_keeps_modifications():
    assert read_clean_sheet("Armor: 8/6 (jacket, Nonconductivity 4)").ratings["Nonconductivity"] == 4


@pytest.mark.parametrize(
    ("text", "expected"),
    [("Init 6/2", (6, 2)), ("Init 6\nMatrix Initiative: 10, 3 IP", (6, 1)), ("Astral Init 6 / 3 IP", (6, 1))],
)
def test_physical_initiative_and_passes(text, expected):
    sheet = read_clean_sheet(text)
    assert (sheet.initiative, sheet.passes) == expected


def test_number_in_specialisation_is_removed():
    sheet = read_clean_sheet("Skills: Infiltration 2 (Urban 4), Perception 1 (3 visual)")
    assert [skill.specialisation for skill in sheet.skills.values()] == ["Urban", "Visual"]


def test_matching_drain_codes_have_no_warning():
    sheet = read_clean_sheet("Spells: Stunbolt (F/2)-1, Heal (DV-2), Manaball [F/2+2], Armor (F/2)+3")
    assert sorted(spell.drain for spell in sheet.spells) == [-2, -1, 2, 3]


@pytest.mark.parametrize(
    "text",
    [
        'Name,B,A,R,S,C,I,L,W,Skills\nSilk,4,3,3,4,2,3,3,3,"Clubs 2, Sorcery SG 1"',
        "Name;Skills;B;A;R;S;C;I;L;W;M\nSilk;Clubs 2, Sorcery 1;4;3;3;4;2;3;3;3;",
        "{{NPC\n|name=Silk\n|B=4 |A=3 |R=3 |S=4 |C=2 |I=3 |L=3 |W=3\n|skills=Clubs 2, Sorcery 1\n}}",
        "Stat\tValue\nName\tSilk\nB\t4\nA\t3\nR\t3\nS\t4\nC\t2\nI\t3\nL\t3\nW\t3\nClubs\t2\nSorcery\t1",
        "Silk\nPhysical: Body 4, A 3, R 3, S 4\nMental: Charisma 2, I 3, L 3, W 3\nClubs 2, Sorcery 1",
    ],
)
def test_layout_equals_table(text):
    assert read_stat_block(text, Sheet()) == read_block("Skills: Clubs 2, Sorcery 1", "Silk")


def test_title_bracket_sets_tradition():
    assert read_block("", "Nettle (dwarf street shaman)").sheet.tradition == "Shamanic"


def test_variant_wording():
    sheet = read_clean_sheet(
        "elf hermetic mage\nInit 6 / 2 IP\nSkills: Unarmed 2, Pistols 4 (7 dice)\nSpells - Stunbolt"
    )
    assert (sheet.metatype, sheet.tradition, sheet.initiative, sheet.passes) == ("Elf", "Hermetic", 6, 2)
    assert [(skill.rating, skill.specialisation) for skill in sheet.skills.values()] == [(2, ""), (4, "")]
    assert [spell.name for spell in sheet.spells] == ["Stunbolt"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"Mr. Johnson\n{ATTRIBUTES}", "Mr Johnson"),
        ("Name\tRace\tB\tA\tR\tS\tC\tI\nBig Moe\tTroll\t4\t3\t3\t4\t2\t3", "Big Moe"),
        (
            "== Silk ==\n{| class=x\n! B !! A !! R !! S !! C !! I\n|-\n| 4 || 3 || 3 || 4 || 2 || 3\n|}",
            "Silk",
        ),
        ("[b]Silk[/b]\n[list]\n[*]B 4\n[*]A 3\n[*]R 3\n[*]S 4\n[*]C 2\n[*]I 3\n[/list]", "Silk"),
    ],
)
def test_name_is_separated_from_markup(text, expected):
    block = read_stat_block(text, Sheet())
    assert (block.name, block.errors, block.sheet.ratings["Body"]) == (expected, (), 4)

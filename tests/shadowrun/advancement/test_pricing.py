import pytest
from msgspec.structs import replace

from bot.core.errors import UserError
from bot.shadowrun.advancement.actions.pricing import price_improvement
from bot.shadowrun.advancement.parse import format_improvement_name, list_improvements, parse_improvement
from bot.shadowrun.characters.rules.sheet import Quality, Sheet
from bot.shadowrun.characters.rules.skills import Stat
from bot.shadowrun.dice.rules.rulesets import RULE_SETS
from tests.shadowrun.stats import parse_stats


def build_sheet(stats):
    """Build a sheet from `stats`. Names after a bar are qualities, and a minus marks a 10 BP negative one."""
    stats, *names = stats.split(" | ")
    qualities = (Quality(name.lstrip("-"), name.startswith("-"), 10) for name in names)
    return replace(parse_stats(stats, Sheet()), qualities=tuple(qualities))


def advance_sheet(sheet, text, preset="house"):
    return price_improvement(sheet, parse_improvement(text, sheet), RULE_SETS[preset].karma_costs)


@pytest.mark.parametrize(("preset", "expected_cost"), [("house", 33), ("sr4", 33), ("sr4a", 55)])
def test_attribute_cost_depends_on_rule_set(preset, expected_cost):
    assert advance_sheet(build_sheet("agility 4"), "agility 6", preset).cost == expected_cost


@pytest.mark.parametrize(
    ("stats", "text", "expected_description", "expected_cost"),
    [
        ("agility 4 (6)", "AGI", "Agility 4 → 5", 15),
        ("body 3", "pistols 3", "Pistols 0 → 3", 14),
        ("pistols 4", "Pistols to 5", "Pistols 4 → 5", 10),
        ("pistols 6 | Aptitude: Pistols", "pistols", "Pistols 6 → 7", 28),
        ("body 3", "firearms 2", "Firearms group 0 → 2", 20),
        ("body 3", "stealth", "Stealth group 0 → 1", 10),
        ("body 3", "street gangs 3", "Gangs 0 → 3", 7),
        ("body 3", "japanese 3", "Japanese 0 → 3", 7),
        ("body 3", "exotic ranged weapon (laser) 2", "Exotic Ranged Weapon (Laser) 0 → 2", 8),
        ("pistols 1", "pistols (revolvers)", "Pistols (Revolvers)", 2),
        ("magic 3, spellcasting 1", "stunbolt", "Learn Stunbolt", 5),
        ("resonance 3", "exploit 3", "Exploit form 0 → 3", 7),
        ("body 3", "quality Catlike 10 BP", "Gain Catlike (10 BP)", 20),
        ("body 3", "quality Lucky 1 BP", "Gain Lucky (1 BP, not the book's 20 BP)", 2),
        ("body 3 | -Uncouth", "buy off Uncouth -5 BP", "Buy off Uncouth (5 BP, not the sheet's 10 BP)", 10),
        ("body 3", "ambidextrous", "Gain Ambidextrous (5 BP)", 10),
        ("body 3 | -Gremlins 2", "gremlins 2", "Buy off Gremlins 2 (10 BP)", 20),
        ("magic 2", "initiation 2", "Initiate Grade 0 → 2", 29),
        ("resonance 2", "submersion", "Submersion Grade 0 → 1", 13),
        ("magic 6 (4)", "initiation", "Initiate Grade 0 → 1", 13),
        ("magic 4 (3)", "magic", "Magic 3 → 4", 12),
        ("body 3 | -Uneducated", "hardware", "Hardware 0 → 1", 8),
        ("body 3 | -Uncouth", "influence", "Influence group 0 → 1", 20),
        ("body 3 | -Infirm", "running 2", "Running 0 → 2", 16),
        ("body 3 | -Infirm", "pistols", "Pistols 0 → 1", 4),
    ],
)
def test_improvement_cost(stats, text, expected_description, expected_cost):
    assert advance_sheet(build_sheet(stats), text)[:2] == (expected_description, expected_cost)


@pytest.mark.parametrize(
    ("stats", "name", "maximum"),
    [
        *[
            (f"{metatype}, {name} 1", name, maximum)
            for metatype, maxima in {
                "human": {"body": 6, "edge": 7},
                "elf": {"agility": 7, "charisma": 8, "edge": 6},
                "dwarf": {"body": 7, "reaction": 5, "strength": 8, "willpower": 7},
                "ork": {"body": 9, "strength": 8, "charisma": 5, "logic": 5},
                "troll": {
                    "body": 10,
                    "agility": 5,
                    "strength": 10,
                    "charisma": 4,
                    "intuition": 5,
                    "logic": 5,
                },
            }.items()
            for name, maximum in maxima.items()
        ],
        ("human, edge 2 | Lucky", "edge", 8),
        ("body 3 | Exceptional Attribute: BOD", "body", 7),
        ("body 3, logic 3 | Exceptional Attribute: Logic", "body", 6),
        ("body 3, logic 7 | Exceptional Attribute", "body", 6),
        ("magic 3, essence 4", "magic", 4),
        ("magic 3, essence 5.5", "magic", 5),
        ("magic 4 (3), essence 5.5", "magic", 5),
        ("pistols 3 | Aptitude: Blades", "pistols", 6),
        ("pistols 3, blades 7 | Aptitude", "pistols", 6),
        ("body 3", "firearms", 6),
        ("resonance 4", "exploit", 4),
        ("magic 3", "initiation", 3),
    ],
)
def test_maximum_is_allowed_and_next_rating_is_rejected(stats, name, maximum):
    sheet = build_sheet(stats)
    assert advance_sheet(sheet, f"{name} {maximum}").rating == maximum
    with pytest.raises(UserError, match=f"maximum is {maximum}"):
        advance_sheet(sheet, f"{name} {maximum + 1}")


@pytest.mark.parametrize(
    ("stats", "text", "expected_message"),
    [
        ("pistols 4", "pistols 4", "already 4"),
        ("pistols 4", "pistols +1", "new rating"),
        ("pistols 4", "pistls", "Did you mean Pistols"),
        ("pistols 4", "", "no improvement"),
        ("pistols 4", "magic", "no Magic"),
        ("pistols 4", "summoning", "needs Magic"),
        ("pistols 4", "stunbolt", "needs Magic"),
        ("pistols 4", "exploit", "needs Resonance"),
        ("pistols 4", "firearms", "broken"),
        ("pistols 4", "blades (knives)", "Blades 1 or more"),
        ("pistols 4 (revolvers)", "pistols (tasers)", "already has"),
        ("firearms 4", "firearms (rifles)", "no specialisation"),
        ("resonance 4", "stealth", "Stealth group or Stealth form"),
        ("magic 3, spellcasting 1", "stunbolt 2", "no rating"),
        ("body 3", "quality Foo -10 BP", "only positive qualities"),
        ("body 3", "quality Foo 1000 BP", "whole number"),
        ("pistols 4", "pistols 5 (revolvers)", "separately: pistols 5, then pistols"),
        ("pistols 4", "pistols (revolvers) 5", "separately: pistols 5, then pistols"),
        ("body 6", "body", "no metatype set"),
        ("body 3", "quality Catlike", "build points"),
        ("body 3", "quality Uncouth 20 BP", "negative quality"),
        ("body 3", "quality Magician 15 BP", "creation"),
        ("body 3", "buy off Uncouth", "no negative quality"),
        ("body 3 | Aptitude: Blades", "aptitude: pistols", "already on"),
        ("fire spirit 4", "body", "does not advance"),
    ],
)
def test_invalid_improvement_is_rejected(stats, text, expected_message):
    with pytest.raises(UserError, match=expected_message):
        advance_sheet(build_sheet(stats), text)


def test_grade_raises_magic_maximum():
    sheet = advance_sheet(build_sheet("magic 6"), "initiation").sheet
    assert advance_sheet(sheet, "magic").description == "Magic 6 → 7"


@pytest.mark.parametrize(
    ("stats", "expected_reaction", "expected_initiative"),
    [
        ("reaction 4 (6), initiative 10", 8, 12),
        ("reaction 4 (8), initiative 10", 9, 11),
        ("reaction 4 (9), initiative 10 | Exceptional Attribute: Reaction", 10, 11),
    ],
)
def test_attribute_keeps_augmentation_up_to_its_maximum(stats, expected_reaction, expected_initiative):
    sheet = advance_sheet(build_sheet(stats), "reaction 6").sheet
    assert sheet.natural_ratings[Stat.REACTION] == 6
    assert (sheet.ratings[Stat.REACTION], sheet.initiative) == (expected_reaction, expected_initiative)


def test_skill_breaks_group_and_equal_skills_form_it_again():
    sheet = advance_sheet(build_sheet("firearms 3"), "pistols").sheet
    assert not sheet.skill_groups
    assert {name: skill.rating for name, skill in sheet.skills.items()} == {
        "Automatics": 3,
        "Longarms": 3,
        "Pistols": 4,
    }
    for text in ("automatics", "longarms", "firearms"):
        sheet = advance_sheet(sheet, text).sheet
    assert sheet == build_sheet("firearms 5")


def test_every_listed_improvement_parses_to_itself():
    sheet = build_sheet("body 3, magic 3, resonance 3, street Gangs 2 | -Allergy (Soy)")
    for improvement in list_improvements(sheet):
        assert parse_improvement(format_improvement_name(improvement), sheet) == improvement

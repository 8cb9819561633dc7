"""Builds Chummer 5 saves and JSON exports for tests."""

import json

from bot.shadowrun.editions.sr5.parse.chummer.skills import load_skill_names_by_id
from bot.shadowrun.sheets.parse.files import read_character_file
from tests.chummer_builders import build_element

ATTRIBUTE_VALUES = {"BOD": 4, "AGI": 5, "REA": 4, "STR": 3, "CHA": 2, "INT": 3, "LOG": 2, "WIL": 3}
ATTRIBUTE_VALUES |= {"EDG": 3, "MAG": 1, "ESS": 1}
SKILL_IDS_BY_NAME = {name: skill_id for skill_id, name in load_skill_names_by_id().items()}


def build_skill(name, base=0, specialisations=(), **children):
    """Return an active skill, which has an id and no name."""
    specs = [build_element("spec", name=specialisation) for specialisation in specialisations]
    return build_element("skill", suid=SKILL_IDS_BY_NAME[name], base=base, specs=specs, **children)


def build_armor(value, name="Armor Jacket", **children):
    return build_element("armor", **{"name": name, "armor": value, "equipped": True} | children)


def build_gun(**children):
    defaults = {"name": "Ares Predator V", "category": "Heavy Pistols", "type": "Ranged", "damage": "8P"}
    defaults |= {"ap": -1, "accuracy": 5, "mode": "SA", "rc": 0, "ammo": "15(c)", "spec": "Semi-Automatics"}
    return build_element("weapon", **defaults | children)


def build_chummer5_save(totals=None, skills=None, groups=(), knowledge_skills=(), **overrides):
    attributes = [
        build_element(
            "attribute", name=name, metatypemin=1, base=value - 1, totalvalue=(totals or {}).get(name, value)
        )
        for name, value in ATTRIBUTE_VALUES.items()
    ]
    skills = [build_skill("Pistols", 4, ["Semi-Automatics"])] if skills is None else skills
    defaults = {
        "gameedition": "SR5",
        "metatype": "Human",
        "alias": "Möth",
        "created": True,
        "totaless": "6.0",
        "attributes": attributes,
        "newskills": [
            f"<{tag}>{''.join(elements)}</{tag}>"
            for tag, elements in (("skills", skills), ("groups", groups), ("knoskills", knowledge_skills))
        ],
        "armors": [build_armor(12)],
        "weapons": [build_gun()],
    }
    text = '<?xml version="1.0" encoding="utf-8"?>\r\n' + build_element("character", **defaults | overrides)
    return text.encode("utf-8-sig")


def build_full_chummer5_save(size=0):
    """Return a save with every skill, padded with gear to about `size` bytes."""
    gear = build_element("gear", name="Flare", category="Survival", rating=0, qty=1, cost=25, children=[])
    skills = [build_skill(name, 3) for name in SKILL_IDS_BY_NAME]
    return build_chummer5_save(skills=skills, gears=[gear] * (size // len(gear)))


def build_chummer5_export(**overrides):
    """Return a German JSON export of an unwounded character with `ATTRIBUTE_VALUES`."""
    attributes = [
        {"name": "?", "name_english": name, "base": str(value), "total": str(value)}
        for name, value in ATTRIBUTE_VALUES.items()
    ]
    skill = {"name": "Pistolen", "name_english": "Pistols", "rating": "4", "poolmod": "1", "total": "10"}
    character = {
        "name": "Möth",
        "alias": None,
        "metatype": "Mensch",
        "metatype_english": "Human",
        "attributes": ["0", {"attribute": attributes}],
        "totaless": "6,00",
        "limitphysical": "5",
        "limitmental": "4",
        "limitsocial": "5",
        "initvalue": "7",
        "initdice": "1",
        "armor": "12",
        "skills": {"skill": skill},
        "weapons": None,
    }
    document = {"?xml": {"@version": "1.0"}, "characters": {"character": character | overrides}}
    return json.dumps(document).encode("utf-8-sig")


def import_save(**save_fields):
    return read_character_file("a.chum5", build_chummer5_save(**save_fields))


def import_export(**export_fields):
    return read_character_file("a.json", build_chummer5_export(**export_fields))

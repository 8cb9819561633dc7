"""Builds Chummer save files for tests."""

from xml.sax.saxutils import escape

from bot.shadowrun.characters.rules.skills import ATTRIBUTES, load_skill_table
from bot.shadowrun.dice.rules.editions import Edition

ATTRIBUTE_VALUES = {"BOD": 4, "AGI": 5, "REA": 4, "STR": 3, "CHA": 2, "INT": 3, "LOG": 2, "WIL": 3}
ATTRIBUTE_VALUES |= {"INI": 2, "EDG": 3, "MAG": 1, "RES": 1, "ESS": 1}


def build_element(tag, **children):
    """Return an XML element. A list value holds serialized elements; any other value is escaped."""
    content = ""
    for name, value in children.items():
        text = "".join(value) if isinstance(value, list) else escape(str(value))
        content += f"\r\n\t<{name}>{text}</{name}>"
    return f"<{tag}>{content}</{tag}>"


def build_skill(name, rating, attribute, total, **children):
    return build_element(
        "skill",
        **{"name": name, "rating": rating, "attribute": attribute, "totalvalue": total, "default": True}
        | children,
    )


def build_improvement(kind, value, **children):
    return build_element("improvement", improvementttype=kind, val=value, **children)


def build_armor(ballistic, impact, **children):
    return build_element(
        "armor",
        **{"name": "Coat", "category": "Armor", "b": ballistic, "i": impact, "equipped": True} | children,
    )


def build_weapon(name, category, damage, ap="-", **children):
    return build_element("weapon", name=name, category=category, damage=damage, ap=ap, **children)


def build_save_text(values=None, totals=None, **overrides):
    values = ATTRIBUTE_VALUES | (values or {})
    attributes = [
        build_element(
            "attribute", name=name, value=value, totalvalue=(totals or {}).get(name, value), metatypeaugmax=18
        )
        for name, value in values.items()
    ]
    defaults = {
        "metatype": "Human",
        "name": "Runner",
        "alias": "Möth",
        "attributes": attributes,
        "skills": [
            build_skill("Pistols", 4, "AGI", 9, spec="Revolvers"),
            build_skill("Perception", 0, "INT", 2),
        ],
        "armors": [build_armor(8, 6)],
        "weapons": [build_weapon("Ruger", "Heavy Pistols", "6P", "-2", type="Ranged", spec="Revolvers")],
    }
    return '<?xml version="1.0" encoding="utf-16"?>\r\n' + build_element("character", **defaults | overrides)


def build_save(**overrides):
    return b"\xff\xfe" + build_save_text(**overrides).encode("utf-16-le")


def build_full_save(size=0, **overrides):
    """Return a save with every skill, padded with gear to about `size` bytes."""
    abbreviations = {name: abbreviation for abbreviation, name in ATTRIBUTES.items()}
    skills = [
        build_skill(
            name,
            3,
            abbreviations[entry.attribute],
            3 + ATTRIBUTE_VALUES[abbreviations[entry.attribute]],
            default=entry.allows_defaulting,
        )
        for name, entry in load_skill_table(Edition.SR4).skills.items()
    ]
    gear = build_element(
        "gear", name="Flare", category="Survival", rating=0, qty=1, cost=25, notes="", children=[]
    )
    return build_save(skills=skills, gears=[gear] * (size // (2 * len(gear))), **overrides)

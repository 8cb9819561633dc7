"""Print seeded random sheets in each layout, and read them back."""

import random
from typing import NamedTuple

import pytest

from bot.shadowrun.characters.parse.stat_blocks import read_stat_block
from bot.shadowrun.characters.rules.metatypes import CORE_ATTRIBUTES
from bot.shadowrun.characters.rules.sheet import Sheet
from bot.shadowrun.characters.rules.skills import load_skill_table
from bot.shadowrun.dice.rules.editions import Edition

ATTRIBUTE_BY_SKILL = {name: entry.attribute for name, entry in load_skill_table(Edition.SR4).skills.items()}

SKILL_NAMES = [
    name for name, stat in ATTRIBUTE_BY_SKILL.items() if stat in CORE_ATTRIBUTES and "Exotic" not in name
]
HEADER = "B A R S C I L W"


class Layout(NamedTuple):
    template: str
    attribute_format: str  # The separator follows the last `|`.
    augmented_format: str
    skill_format: str


LAYOUTS = {
    "header": Layout(
        f"Subject\n{HEADER} Init\n{{attributes}} {{initiative}}\nSkills: {{skills}}\nGear: Coat ({{armor}})",
        "{value}| ",
        "{0}({1})",
        "{name} {rating} ({specialisation} +2)|, ",
    ),
    "adventure": Layout(
        f"Subject (female elf)\n{HEADER}\n{{attributes}}\nArmor (B/I): {{armor}}\n"
        f"Skills: {{skills}}\nQualities: Guts",
        "{value}| ",
        "{0} ({1})",
        "{name} ({specialisation}) {rating}|, ",
    ),
    "pdf": Layout(
        f"Attributes (200 BP)\n{HEADER}\n{{attributes}}\nArmor: {{armor}}\n"
        f"Acti ve Skills (90 BP)\n{{skills}}",
        "{value}| ",
        "{0} ({1})",
        "{name} ({specialisation}): {rating} (+2)|\n",
    ),
    "commas": Layout(
        "{attributes}\nInitiative {initiative}, Armor {armor}\nActive Skills: {skills}",
        "{name} {value}|, ",
        "{0} ({1})",
        "{name} {rating} ({specialisation})|, ",
    ),
    "lines": Layout(
        "Troll (-40 BP)\n{attributes}\nArmor {armor}\n{skills}",
        "{name} {value}|\n",
        "{0}/{1}",
        "{name} {rating} ({specialisation})|\n",
    ),
    "chummer text": Layout(
        "== Attributes ==\n{attributes}\n\n== Active Skills ==\n{skills}\n\n== Armor ==\nCoat\xa0\xa0{armor}",
        "{abbreviation}: {value}|\n",
        "{0} ({1})",
        "{name}\xa0: {rating} [{specialisation}]\xa0Pool: {pool}|\n",
    ),
    "chummer summary": Layout(
        f"Subject (Ork)\n{HEADER}\n{{attributes}}\nActive Skills: {{skills}}\n"
        f"Weapon\tPool\tDMG\tAP\nArmor ({{armor}})",
        "{value}|\t",
        "{0} ({1})",
        "{name} ({specialisation}) {pool} ({specialised_pool})|, ",
    ),
    "hero lab": Layout(
        "SUBJECT\nMETATYPE: HUMAN\n{attributes}\nArmor (B/I): {armor}\nActive Skills: {skills}",
        "{name[0]} {value}|, ",
        "{0}/{1}",
        "{name} ({specialisation} +2) {rating}|, ",
    ),
    "wiki": Layout(
        "{attributes}\n*Armor {armor}\n{skills}",
        "*{name} {value}|\n",
        "{0} ({1})",
        "*{name} {rating}\n**{specialisation} +2|\n",
    ),
    "markdown": Layout(
        "# Subject\n{attributes}\n**Armor:** {armor}\n## Skills\n{skills}",
        "- **{name}:** {value}|\n",
        "{0} ({1})",
        "- {name} {rating} ({specialisation})|\n",
    ),
}


def format_rows(row_format: str, rows: list[dict]) -> str:
    template, _, separator = row_format.rpartition("|")
    return separator.join(template.format(**row) for row in rows)


@pytest.mark.parametrize("line_break", ["\n", " "])
@pytest.mark.parametrize("layout_name", LAYOUTS)
def test_printed_sheet_is_read_back(layout_name, line_break):
    layout = LAYOUTS[layout_name]
    rng = random.Random(26)
    for _ in range(20):
        natural = {name: rng.randint(1, 9) for name in CORE_ATTRIBUTES}
        ratings = {name: rating + rng.choice((0, 0, 1, 3)) for name, rating in natural.items()}
        ratings |= {"Ballistic": rng.randint(0, 14), "Impact": rng.randint(0, 14)}
        skills = {
            name: (rng.randint(1, 6), rng.choice(("Urban", "Night Work")))
            for name in rng.sample(SKILL_NAMES, rng.randint(1, 8))
        }
        attribute_rows = [
            {
                "name": name,
                "abbreviation": name[:3].upper(),
                "value": layout.augmented_format.format(rating, ratings[name])
                if ratings[name] > rating
                else rating,
            }
            for name, rating in natural.items()
        ]
        skill_rows = [
            {
                "name": name,
                "rating": rating,
                "specialisation": specialisation,
                "pool": pool,
                "specialised_pool": pool + 2,
            }
            for name, (rating, specialisation) in skills.items()
            for pool in [rating + ratings[ATTRIBUTE_BY_SKILL[name]]]
        ]
        text = layout.template.format(
            attributes=format_rows(layout.attribute_format, attribute_rows),
            skills=format_rows(layout.skill_format, skill_rows),
            initiative=ratings["Reaction"] + ratings["Intuition"],
            armor=f"{ratings['Ballistic']}/{ratings['Impact']}",
        ).replace("\n", line_break)
        block = read_stat_block(text, Sheet())
        assert block.errors == (), text
        assert block.sheet.ratings.items() >= ratings.items(), text
        assert {name: block.sheet.natural_ratings.get(name, ratings[name]) for name in natural} == natural, (
            text
        )
        assert {
            name: (skill.rating + skill.bonus, skill.specialisation)
            for name, skill in block.sheet.skills.items()
        } == skills, text

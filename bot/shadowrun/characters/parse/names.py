"""Resolve user input to the canonical names of ratings, programs and skills."""

import re
from functools import cache

from bot.core.errors import UserError
from bot.core.formatting import truncate_text
from bot.core.name_matching import MAX_NAME_LENGTH, find_exact_name, to_name_key
from bot.shadowrun.characters.rules.programs import Program
from bot.shadowrun.characters.rules.sheet import Sheet
from bot.shadowrun.characters.rules.skills import (
    ATTRIBUTE_ALIASES,
    ATTRIBUTES,
    KNOWLEDGE_CATEGORIES,
    Stat,
    load_skill_table,
    load_stat_table,
)
from bot.shadowrun.dice.rules.editions import Edition

_STATS_BY_ALIAS: dict[str, str] = {
    **{name: name for name in Stat},
    **dict.fromkeys(("Hardened Armor", "Hardened Armour"), Stat.HARDENED),
    **ATTRIBUTE_ALIASES,
    "Armour": Stat.ARMOR,
    "Init": Stat.INITIATIVE,
    "Ini": Stat.INITIATIVE,
    "IP": Stat.PASSES,
    "Initiative Passes": Stat.PASSES,
}
SPENDING_CATEGORIES = {"Money": "Money", "Spells": "Spells", "Contacts": "Contacts"}
# Matches the category before a knowledge skill's subject.
KNOWLEDGE_CATEGORY_PATTERN = (
    rf"(?i:({'|'.join(KNOWLEDGE_CATEGORIES)})s?(?: knowledge)?[ :]+)"  # Before a knowledge skill's subject.
)

_ATTRIBUTES_BY_KEY = {
    to_name_key(alias): name for alias, name in _STATS_BY_ALIAS.items() if name in ATTRIBUTES.values()
}
_PROGRAM_ALIASES = {"Biofeedback": Program.BIOFEEDBACK, "Analyse": Program.ANALYZE, "Armour": Program.ARMOR}
_PROGRAM_ALIASES |= {
    "Manoeuvre": Program.MANEUVER,
    "Maneuvering": Program.MANEUVER,
    "Evasion": Program.DEFENSE,
    "Defence": Program.DEFENSE,
    "Targetting": Program.TARGETING,
}
_PROGRAMS_BY_KEY = {
    to_name_key(alias): name.value
    for alias, name in ({program.value: program for program in Program} | _PROGRAM_ALIASES).items()
}


@cache
def get_stats_by_alias(edition: Edition) -> dict[str, str]:
    excluded_stats = load_stat_table(edition).excluded_stats
    return {alias: name for alias, name in _STATS_BY_ALIAS.items() if name not in excluded_stats}


@cache
def _index_rulebook_skills(edition: Edition) -> dict[str, str]:
    return {to_name_key(name): name for name in load_skill_table(edition).skills}


def validate_edition_name(input_name: str, edition: Edition) -> None:
    """Raise `UserError` with the replacement if `input_name` is another edition's skill or stat."""
    table = load_stat_table(edition)
    if name := find_exact_name(input_name, table.replacements):
        raise UserError(table.foreign_name_error.format(name=name, replacement=table.replacements[name]))


def find_attribute_name(input_text: str) -> str | None:
    return _ATTRIBUTES_BY_KEY.get(to_name_key(input_text))


def find_program_name(input_text: str, sheet: Sheet) -> str | None:
    return _PROGRAMS_BY_KEY.get(to_name_key(input_text)) or find_exact_name(input_text, sheet.programs)


def find_skill_name(input_text: str, sheet: Sheet) -> str | None:
    """Return the matching skill in the rulebook or on `sheet`. A knowledge skill may include its category."""
    if input_text in sheet.skills:
        return input_text
    rulebook_name = _index_rulebook_skills(sheet.edition).get(to_name_key(input_text))
    if name := rulebook_name or find_exact_name(input_text, sheet.skills):
        return name
    knowledge_skill = parse_knowledge_skill(input_text, sheet.edition)
    return find_exact_name(knowledge_skill[1], sheet.skills) if knowledge_skill else None


def parse_knowledge_skill(input_text: str, edition: Edition) -> tuple[str, str] | None:
    """Return the linked attribute and skill name for text such as `street gangs`, or None."""
    match = re.fullmatch(rf"{KNOWLEDGE_CATEGORY_PATTERN}(.+)", input_text)
    if not match:
        return None
    subject = match[2][:1].upper() + match[2][1:]
    # Avoid a collision with an active skill or a stat, such as Chemistry.
    if find_exact_name(subject, [*load_skill_table(edition).skills, *get_stats_by_alias(edition)]):
        subject = truncate_text(f"{subject} Knowledge", MAX_NAME_LENGTH)
    return KNOWLEDGE_CATEGORIES[to_name_key(match[1])], subject

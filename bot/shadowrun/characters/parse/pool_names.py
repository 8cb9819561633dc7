"""Resolve the names in a pool: attributes, programs and skills."""

import re
from functools import cache

from bot.core.errors import UserError
from bot.core.formatting import format_list
from bot.core.name_matching import (
    build_ambiguous_name_error,
    build_unknown_name_error,
    find_exact_name,
    to_name_key,
)
from bot.core.scanner import (
    Scanner,
)
from bot.shadowrun.characters.parse.names import (
    find_program_name,
    find_skill_name,
    get_stats_by_alias,
    validate_edition_name,
)
from bot.shadowrun.characters.rules.pools import PoolSpec
from bot.shadowrun.characters.rules.programs import AUTOSOFTS, DEVICE_STATS, MATRIX_SKILLS, Program
from bot.shadowrun.characters.rules.sheet import Sheet
from bot.shadowrun.characters.rules.skills import (
    ATTRIBUTE_TESTS,
    ATTRIBUTES,
    Stat,
    load_stat_table,
)
from bot.shadowrun.dice.rules.editions import Edition

_AMBIGUOUS_PROGRAMS = (Program.STEALTH, Program.ARMOR)
_MATRIX_TERM_PATTERN = re.compile("|".join([*MATRIX_SKILLS, *DEVICE_STATS, Stat.PILOT]), re.IGNORECASE)
SYNTAX_HINT = "Write a pool like 12, 5 + 4 - 2, or pistols +2 smartlink."


@cache
def _get_ratings_by_name(edition: Edition) -> dict[str, tuple[str, ...]]:
    """Return the ratings that each name in a pool resolves to, excluding skills and programs."""
    stat_table = load_stat_table(edition)
    stats = (*ATTRIBUTES.values(), *stat_table.armor_stats, *stat_table.device_stats, Stat.PILOT, Stat.SENSOR)
    return {
        **{alias: (name,) for alias, name in get_stats_by_alias(edition).items() if name in stats},
        **ATTRIBUTE_TESTS,
    }


@cache
def _get_ratings_by_key(edition: Edition) -> dict[str, tuple[str, ...]]:
    return {to_name_key(name): ratings for name, ratings in _get_ratings_by_name(edition).items()}


def accepts_program(pool_spec: PoolSpec, sheet: Sheet) -> bool:
    """Return whether a program can replace the attribute of the skill of `pool_spec`."""
    return pool_spec.skill in MATRIX_SKILLS and load_stat_table(sheet.edition).has_program_ratings


def add_named_term(pool_spec: PoolSpec, name: str, scanner: Scanner, sheet: Sheet) -> PoolSpec:
    ratings = _get_ratings_by_key(sheet.edition).get(to_name_key(name))
    if ratings and name not in sheet.skills:
        pool_spec = pool_spec._replace(attributes=pool_spec.attributes + ratings)
        if test_name := find_exact_name(name, ATTRIBUTE_TESTS):
            pool_spec = pool_spec._replace(modifier_targets=(*pool_spec.modifier_targets, test_name))
    elif program := _find_program(name, scanner, sheet):
        pool_spec = pool_spec._replace(attributes=(*pool_spec.attributes, program))
    elif accepts_program(pool_spec, sheet) and not find_skill_name(name, sheet):
        raise build_unknown_name_error(
            "program or attribute",
            name,
            [*Program, *sheet.programs, *_get_ratings_by_name(sheet.edition)],
            SYNTAX_HINT,
        )
    elif pool_spec.skill:
        raise UserError(f"A pool has one skill, and this one has {pool_spec.skill}. Add {name} as a number.")
    else:
        # A specialisation may have brackets of its own.
        bracket_match = scanner.consume_pattern(r"\(((?:[^()]|\([^()]*\))+)\)")
        skill, is_specialised = _resolve_skill(name, bracket_match[1].strip() if bracket_match else "", sheet)
        pool_spec = pool_spec._replace(skill=skill, is_specialised=is_specialised)
    max_attribute_count = 1 if pool_spec.skill else 2
    if len(pool_spec.attributes) > max_attribute_count:
        raise UserError(
            "A pool is a skill and one attribute or program, or two of those. Add anything else as a number."
        )
    return pool_spec


def _find_program(input_name: str, scanner: Scanner, sheet: Sheet) -> str | None:
    """Return the program `input_name`, or None. Stealth and Armor require another Matrix term in the pool."""
    if find_skill_name(input_name, sheet):
        return None
    program = find_program_name(input_name, sheet)
    if not (program in AUTOSOFTS or load_stat_table(sheet.edition).has_program_ratings):
        return None
    if program in _AMBIGUOUS_PROGRAMS and not _MATRIX_TERM_PATTERN.search(scanner.text):
        return None
    return program


def _resolve_skill(input_name: str, detail: str, sheet: Sheet) -> tuple[str, bool]:
    """Return the skill's name and whether `detail`, the text in brackets, is its specialisation."""
    # An exotic skill's brackets name its weapon, not a specialisation.
    exotic_skill = find_exact_name(f"{input_name} ({detail})", sheet.skills) if detail else None
    if exotic_skill:
        return exotic_skill, False
    name = find_skill_name(input_name, sheet)
    if not name:
        groups = sheet.skill_table.groups
        if group := find_exact_name(input_name, groups):
            raise UserError(
                f"{group} is a skill group. Roll one of its skills: {format_list(groups[group], 'or')}."
            )
        validate_edition_name(input_name, sheet.edition)
        raise build_unknown_name_error(
            "skill or attribute",
            input_name,
            [*sheet.skills, *sheet.skill_table.skills, *_get_ratings_by_name(sheet.edition)],
            SYNTAX_HINT,
        )
    if name not in sheet.skills:
        exotic_skills = [skill_name for skill_name in sheet.skills if skill_name.startswith(f"{name} (")]
        if len(exotic_skills) == 1 and not detail:
            return exotic_skills[0], False
        if exotic_skills:
            raise build_ambiguous_name_error("skill", exotic_skills)

    skill = sheet.get_skill(name)
    if skill.is_native:
        raise UserError(f"{name} is a native language, which has no rating and needs no test.")
    if detail and to_name_key(detail) != to_name_key(skill.specialisation):
        explanation = (
            f"its specialisation is {skill.specialisation}" if skill.specialisation else "it has none"
        )
        raise UserError(f"“{detail}” is not a specialisation of {name} on this sheet: {explanation}.")
    return name, bool(detail)

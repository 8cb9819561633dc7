"""Parse dice pools, such as `12`, `5 + 4 - 2`, `Pistols (revolvers) +2 smartlink` or `wil + cha`."""

import re
from functools import lru_cache

from bot.core.errors import UserError
from bot.core.name_matching import (
    build_unknown_name_error,
    list_similar_names,
)
from bot.core.scanner import (
    LETTER_PATTERN,
    MODEL_NAME_PATTERN,
    OPERATOR_WORD_PATTERN,
    WORD_PATTERN,
    WORDS_PATTERN,
    Scanner,
)
from bot.shadowrun.characters.parse.names import (
    KNOWLEDGE_CATEGORY_PATTERN,
    find_attribute_name,
    find_program_name,
    find_skill_name,
)
from bot.shadowrun.characters.parse.pool_limits import LIMIT_HINT, apply_limit_text, split_limit
from bot.shadowrun.characters.parse.pool_names import SYNTAX_HINT, accepts_program, add_named_term
from bot.shadowrun.characters.rules.pool_rules import load_pool_rules
from bot.shadowrun.characters.rules.pools import PoolPurpose, PoolSpec, Term
from bot.shadowrun.characters.rules.programs import Program
from bot.shadowrun.characters.rules.sheet import Sheet
from bot.shadowrun.characters.rules.skills import (
    ATTRIBUTES,
    DRAIN,
    FADING,
    Stat,
    load_stat_table,
)
from bot.shadowrun.dice.rules.editions import DEFAULT_EDITION, Edition

MAX_POOL_TERMS = 20

# A label matches only words, so that it cannot consume a term that should count towards the pool.
_LABEL_PATTERN = rf"(?:{MODEL_NAME_PATTERN}|(?!{OPERATOR_WORD_PATTERN}|and\b){WORD_PATTERN})"
_NUMBER_PATTERN = (
    rf"(\d{{1,4}})(?: ?(?:[dw]6?|dice|die)\b)?(?!\d|\.\d)"
    rf"(?:(?: |(?={LETTER_PATTERN}{{3}}))({_LABEL_PATTERN}(?: {_LABEL_PATTERN})*))?(?!\w)"
    rf"(?: ?\((?![^()]*(?:\+|(?<!{LETTER_PATTERN})-) ?\d)([^()]+)\))?"
)
_NAMED_NUMBER_PATTERN = (
    rf"((?!{OPERATOR_WORD_PATTERN}){WORDS_PATTERN})[ :=]{{1,2}}(\d\d?)(?= ?(?:[-+,]|\.?$))"
)
_NAME_PATTERN = rf"({WORDS_PATTERN})(?!{LETTER_PATTERN})"
_DICE_NOTATION_PATTERN = re.compile(r"(?i)(?<![^\s(+-])\d* ?[dw](?:\d|%|f\b)")
_DICE_NOTATION_HINT = "A pool's dice are always d6. /dice rolls any others, and adds them up."


def parse_pool(text: str, sheet: Sheet) -> PoolSpec:
    """Parse `text`, using `sheet` to resolve custom skills and specialisations."""
    if text in sheet.skills and not sheet.skills[text].is_native:  # An exact name, as autocomplete submits.
        return PoolSpec(text)
    expression, limit_text = split_limit(text)
    if limit_text is None:
        return _parse_terms(text, sheet)
    return apply_limit_text(parse_pool(expression, sheet), limit_text, sheet.edition)


def _select_syntax_hint(text: str, edition: Edition) -> str:
    if _DICE_NOTATION_PATTERN.search(text):
        return _DICE_NOTATION_HINT
    return LIMIT_HINT if "[" in text and load_pool_rules(edition).has_limits else SYNTAX_HINT


def _parse_terms(text: str, sheet: Sheet) -> PoolSpec:
    scanner = Scanner(text, "pool")
    hint = _select_syntax_hint(scanner.text, sheet.edition)
    pool_spec = PoolSpec()
    sign = scanner.consume_sign() or 1
    rating_terms: list[Term] = []  # Numbers in the position of a rating: first, or after their name.
    skills_by_initial = _group_by_initial(tuple(sheet.skills))
    for index in range(MAX_POOL_TERMS):
        sheet_skill = _parse_sheet_skill(scanner, skills_by_initial, sheet)
        starts_with_name = not scanner.match_lookahead(r"\d")
        term = None if sheet_skill else _parse_numeric_term(scanner, sign, is_first=index == 0)
        if term:
            pool_spec = _add_numeric_term(pool_spec, term, starts_with_name, sheet)
            if starts_with_name or index == 0:
                rating_terms.append(term)
        elif sign < 0:
            raise scanner.build_syntax_error("Only a number can be taken away from a pool.")
        elif not sheet_skill and _DICE_NOTATION_PATTERN.match(scanner.remaining_text):
            raise scanner.build_syntax_error(hint)
        else:
            name = sheet_skill or scanner.expect_pattern(_NAME_PATTERN, hint)[1]
            pool_spec = add_named_term(pool_spec, name, scanner, sheet)
        if scanner.is_at_end or scanner.consume_pattern(r"\.$"):
            return _extract_attribute_override(pool_spec, rating_terms, sheet)
        comma = scanner.consume_pattern(rf",(?= ?(?:[+-]|{LETTER_PATTERN}))")
        next_sign = scanner.consume_sign()
        if not (next_sign or comma):
            raise scanner.build_syntax_error(hint)
        sign = next_sign or 1
    raise scanner.build_syntax_error(f"A pool has {MAX_POOL_TERMS} parts at most.")


def infer_pool_purpose(pool_spec: PoolSpec, edition: Edition) -> PoolPurpose:
    """Infer the purpose from the terms. `body + ballistic` and `body + 6 armor` are damage resistance."""
    if DRAIN in pool_spec.modifier_targets or FADING in pool_spec.modifier_targets:
        return PoolPurpose.ENDURANCE
    attributes = set(pool_spec.attributes)
    armor_stats = load_stat_table(edition).armor_stats
    programs = attributes.difference(armor_stats)  # A stat and a program are both called Armor.
    if not pool_spec.skill and not programs.isdisjoint((Program.ARMOR, Program.BIOFEEDBACK)):
        return PoolPurpose.ENDURANCE
    if not attributes.isdisjoint(armor_stats):
        return PoolPurpose.RESISTANCE
    names = attributes | {find_attribute_name(term.name) or term.name.title() for term in pool_spec.modifiers}
    if not pool_spec.skill and Stat.BODY in names and not names.isdisjoint((*armor_stats, "Armor", "Armour")):
        return PoolPurpose.RESISTANCE
    return PoolPurpose.TEST


def validate_unambiguous_pool(text: str) -> str:
    """Return `text`, or raise `UserError` if it looks like dice notation to sum, such as `2d6+3`."""
    if "6" in text and re.fullmatch(r"\d+ ?[dw]6(?: ?[-+−–] ?\d+(?: ?[dw]6)?)+", text, re.IGNORECASE):
        dice = sum(term.dice for term in parse_pool(text, Sheet(edition=DEFAULT_EDITION)).modifiers)
        raise UserError(
            f"To add up {text}, use /dice. To count hits on {dice} dice, give {dice} as the pool."
        )
    return text


def _parse_numeric_term(scanner: Scanner, sign: int, is_first: bool) -> Term | None:
    """Consume a term such as `2 smartlink` or `agility 5`. Return None if there is none."""
    if match := scanner.consume_pattern(_NUMBER_PATTERN):
        scanner.validate_label(match[2] or "")
        return Term(" ".join(filter(None, (match[2], match[3]))), sign * int(match[1]))
    match = scanner.match_lookahead(_NAMED_NUMBER_PATTERN)
    if not match:
        return None
    # With no attribute, `pistols 4` could be a rating, a modifier or a threshold.
    if is_first and not any(map(find_attribute_name, re.findall(WORD_PATTERN, scanner.text))):
        return None
    scanner.position = match.end()
    return Term(match[1], sign * int(match[2]))


def _add_numeric_term(pool_spec: PoolSpec, term: Term, starts_with_name: bool, sheet: Sheet) -> PoolSpec:
    """Append `term` to the modifiers. A term such as `agility 5` or `pistols 4` also enables its effects."""
    pool_spec = pool_spec._replace(modifiers=(*pool_spec.modifiers, term))
    if starts_with_name:
        if find_attribute_name(term.name):
            pool_spec = pool_spec._replace(has_explicit_ratings=True)
        if skill := find_skill_name(term.name, sheet):
            pool_spec = pool_spec._replace(modifier_targets=(*pool_spec.modifier_targets, skill))
    return pool_spec


def _extract_attribute_override(pool_spec: PoolSpec, rating_terms: list[Term], sheet: Sheet) -> PoolSpec:
    """Move a modifier that states the skill's attribute or program rating to `attribute_override`.

    In `5 agility + pistols` the 5 is the attribute. In `pistols +2 agility` the 2 is a bonus.
    """
    if not pool_spec.skill or pool_spec.attributes:
        return pool_spec
    linked_attribute = sheet.get_skill(pool_spec.skill).attribute
    linked_rating = sheet.ratings.get(linked_attribute, 0)
    for index, term in enumerate(pool_spec.modifiers):
        if accepts_program(pool_spec, sheet) and term.dice > 0:
            program = find_program_name(term.name, sheet)
            if program:
                return _convert_modifier_to_attribute(pool_spec, index, program)
        attribute = find_attribute_name(term.name)
        if not attribute and term in rating_terms and len(term.name) > 3:
            similar_names = list_similar_names(term.name, ATTRIBUTES.values(), 0.8)
            if similar_names:
                raise build_unknown_name_error("attribute", term.name, similar_names, SYNTAX_HINT)
        if not attribute or attribute == Stat.EDGE or term.dice <= 0:
            continue
        if term in rating_terms or (attribute == linked_attribute and term.dice == linked_rating):
            return _convert_modifier_to_attribute(pool_spec, index, attribute)
        if attribute == linked_attribute and term.dice > linked_rating:
            raise UserError(
                f"For the rating, write {attribute} {term.dice}. For a bonus, write +{term.dice} (boost)."
            )
    return pool_spec


def _convert_modifier_to_attribute(pool_spec: PoolSpec, index: int, attribute: str) -> PoolSpec:
    """Return `pool_spec` with the modifier at `index` converted to the rating of `attribute`."""
    modifiers = pool_spec.modifiers
    return pool_spec._replace(
        attributes=(attribute,),
        attribute_override=modifiers[index].dice,
        modifiers=modifiers[:index] + modifiers[index + 1 :],
    )


def _parse_sheet_skill(
    scanner: Scanner, skills_by_initial: dict[str, list[tuple[str, str]]], sheet: Sheet
) -> str | None:
    """Consume the name of a skill on the sheet, optionally after a knowledge category, or return None.

    This matches names that `_NAME_PATTERN` cannot, such as `20th Century Music` or `Magic: Theory`.
    """
    candidate_texts = [scanner.remaining_text]
    if category_match := scanner.match_lookahead(KNOWLEDGE_CATEGORY_PATTERN):
        candidate_texts.append(scanner.text[category_match.end() :])
    for text in candidate_texts:
        lowercase_text = text.lower()
        for lowercase_name, name in skills_by_initial.get(lowercase_text[:1], ()):
            if not lowercase_text.startswith(lowercase_name):
                continue
            ends_term = re.match(r" ?(?:[-+,(]|$)", text[len(name) :])
            # An active skill cannot follow a knowledge category.
            if ends_term and (text == scanner.remaining_text or name not in sheet.skill_table.skills):
                scanner.position = len(scanner.text) - len(text) + len(name)
                return name
    return None


@lru_cache(maxsize=128)  # Autocomplete parses 25 pools against the same sheet per keystroke.
def _group_by_initial(names: tuple[str, ...]) -> dict[str, list[tuple[str, str]]]:
    """Return `(lowercase name, name)` pairs by lowercase initial, longest name first."""
    names_by_initial: dict[str, list[tuple[str, str]]] = {}
    for name in sorted(names, key=len, reverse=True):
        names_by_initial.setdefault(name.lower()[:1], []).append((name.lower(), name))
    return names_by_initial

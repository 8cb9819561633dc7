"""Parsers for modifier lists and Difficulty Classes."""

import re
from collections.abc import Collection
from typing import NamedTuple

from msgspec.structs import replace

from bot.coldsun.rules.checks import DIFFICULTIES, Difficulty
from bot.coldsun.rules.modifiers import BONUS_TYPES, CIRCUMSTANCE_TYPE, CONDITION_MODIFIER, Modifier
from bot.coldsun.rules.sheet import Sheet
from bot.core.errors import UserError
from bot.core.formatting import format_signed
from bot.core.name_matching import build_unknown_name_error, find_exact_name, list_similar_names
from bot.core.scanner import (
    LETTER_PATTERN,
    MODEL_NAME_PATTERN,
    OPERATOR_WORD_PATTERN,
    PARENTHESIZED_PATTERN,
    WORD_PATTERN,
    WORDS_PATTERN,
    Scanner,
)
from bot.dice.parse import parse_dice_expression
from bot.dice.rules import Expression

MAX_DC = 200
MAX_MODIFIER_COUNT = 40

_CONDITION_PATTERN = r"(?P<un>un)?favou?rable\b(?: conditions?\b| circumstances?\b)?"
_TYPE_PATTERN = rf"(?!(?:un)?favou?rable\b|(?:and|dc|take)\b|{OPERATOR_WORD_PATTERN}){WORD_PATTERN}"
_NAME_PATTERN = rf"({_TYPE_PATTERN}(?: {_TYPE_PATTERN})*)(?!\w)"
_LABEL_WORD_PATTERN = rf"(?:{MODEL_NAME_PATTERN}|{_TYPE_PATTERN})"
_LABEL_PATTERN = rf"({_LABEL_WORD_PATTERN}(?: {_LABEL_WORD_PATTERN})*)(?!\w)"  # Follows the number.
_NUMBER_PATTERN = r"\d{1,3}(?!\d|\.\d| ?[dw]\d)"
_SEPARATOR_PATTERN = r"(?:[,;]|\.(?!\d)|and\b)(?: ?(?:[,;]|and\b))*"
_SYNTAX_HINT = "Write modifiers like +4 athletics, +2 equipment, -1, favorable."
_NAME_PART_PATTERN = rf"(?:{MODEL_NAME_PATTERN}|{LETTER_PATTERN}{{1,2}}\d+|{WORD_PATTERN})"
# Matches names such as `AK-47` and `Knowledge (tactics)`.
STAT_NAME_PATTERN = rf"{_NAME_PART_PATTERN}(?: {_NAME_PART_PATTERN})*?(?: ?\({WORDS_PATTERN}\))?"
_IGNORED_WORDS = ("bonus", "penalty", "modifier", "untyped")


class UnknownModifierError(UserError):
    """Raised for a name without a number that matches no modifier on the sheet."""


class ModifierList(NamedTuple):
    modifiers: tuple[Modifier, ...]
    sheet_names: set[str]  # The sheet's modifiers that the text refers to.


def parse_modifiers(text: str, sheet: Sheet | None = None) -> tuple[Modifier, ...]:
    """Parse a list of modifiers, looking up names without a number in `sheet`.

    Examples: `+4 athletics, +2 equipment -2`, `+2 circumstance (high ground)`, `favorable`, `rifle`.
    """
    return parse_modifier_list(text, sheet).modifiers


def parse_modifier_list(text: str, sheet: Sheet | None) -> ModifierList:
    sheet_modifiers = sheet.modifiers if sheet else {}
    used_names: set[str] = set()
    scanner = Scanner(text, "modifiers")
    scanner.consume_pattern("none$")
    modifiers: list[Modifier] = []
    # At the start of a list item, the sign is optional and the type may precede the number.
    is_item_start = True
    while not scanner.is_at_end:
        if name := _parse_sheet_modifier_name(scanner, sheet_modifiers, is_item_start):
            if name in used_names:
                raise UserError(f"The modifiers list {name} twice. Please list it once.")
            used_names.add(name)
            modifiers += (
                modifier if modifier.type or modifier.source else replace(modifier, source=name)
                for modifier in sheet_modifiers[name]
            )
            is_item_start = bool(scanner.consume_pattern(_SEPARATOR_PATTERN))
            continue
        is_type_first = scanner.match_lookahead(_NAME_PATTERN) is not None
        has_sign = scanner.match_lookahead("[+-]") is not None
        modifiers.append(_parse_condition(scanner) or _parse_modifier(scanner, is_item_start))
        is_item_start = _has_unseparated_item(scanner, is_type_first, has_sign) or bool(
            scanner.consume_pattern(_SEPARATOR_PATTERN)
        )
    if len(modifiers) > MAX_MODIFIER_COUNT:
        raise UserError(f"That is more than {MAX_MODIFIER_COUNT} modifiers. Add some of them up first.")
    return ModifierList(tuple(modifiers), used_names)


def _has_unseparated_item(scanner: Scanner, is_type_first: bool, has_sign: bool) -> bool:
    """Return whether another item follows without a separator, as in `4 athletics 2 armor`.

    `is_type_first` and `has_sign` describe the previous item.
    """
    if is_type_first:
        return scanner.match_lookahead(_NAME_PATTERN) is not None
    # After a signed item, an unsigned number is more likely part of a label (`-2 range 30 m`),
    # so it starts an item only if a known bonus type follows.
    type_pattern = "|".join((*BONUS_TYPES, "armour")) if has_sign else _NAME_PATTERN
    return scanner.match_lookahead(rf"(?<={LETTER_PATTERN} )\d+ ?(?:{type_pattern})") is not None


def _parse_sheet_modifier_name(
    scanner: Scanner, sheet_names: Collection[str], is_item_start: bool
) -> str | None:
    """Consume and return a name in `sheet_names`, or return None if the next item is not a sheet reference.

    A name before an unsigned number, as in `athletics 4`, is a bonus type. Raise `UnknownModifierError`
    for an unknown name that has no number.
    """
    prefix = "[+]? ?" if is_item_start else "[+] ?"
    suffix = r"(?= ?(?:[-+,;]|\.?$)| and\b| (?:un)?favou?rable\b)"
    match = scanner.match_lookahead(rf"{prefix}({STAT_NAME_PATTERN}){suffix}")
    if not match or not (
        find_exact_name(match[1], sheet_names) or re.fullmatch(MODEL_NAME_PATTERN, match[1])
    ):
        match = scanner.match_lookahead(rf"{prefix}({WORDS_PATTERN}?){suffix}")
    if not match or re.match(_CONDITION_PATTERN, match[1], re.IGNORECASE):
        return None
    if name := find_exact_name(match[1], sheet_names):
        scanner.position = match.end()
        return name
    if re.match(r" ?[-+] ?\d", scanner.text[match.end() :]):
        return None
    hint = f"Give its number, as in +4 {match[1]}, or put it on a sheet with /character set."
    raise UnknownModifierError(
        str(build_unknown_name_error("modifier on the sheet", match[1], sheet_names, hint))
    )


def _parse_condition(scanner: Scanner) -> Modifier | None:
    """Consume `favorable` or `unfavorable`, optionally preceded or followed by its value."""
    match = scanner.match_lookahead(rf"(?P<number>[+-]? ?\d{{1,3}})? ?{_CONDITION_PATTERN}")
    if match is None:
        return None
    value = -CONDITION_MODIFIER if match["un"] else CONDITION_MODIFIER
    stated_value = int(match["number"].replace(" ", "")) if match["number"] else value
    if stated_value == -value:
        raise scanner.build_syntax_error(
            f"That condition is worth {format_signed(value)}. Put a comma after any other modifier."
        )
    if stated_value != value:  # `+4 favorable` is a bonus followed by a condition.
        return None
    scanner.position = match.end()
    if not match["number"]:
        sign_pattern = "-" if value < 0 else "[+]?"
        scanner.consume_pattern(rf"{sign_pattern} ?{CONDITION_MODIFIER}(?= ?(?:[,;(+-]|$))")
    source_match = scanner.consume_pattern(PARENTHESIZED_PATTERN)
    source = source_match[1].strip() if source_match else ""
    return Modifier(value, CIRCUMSTANCE_TYPE, source, is_condition=True)


def _parse_modifier(scanner: Scanner, is_item_start: bool) -> Modifier:
    start = scanner.position
    name_match = scanner.consume_pattern(rf"{_NAME_PATTERN} ?[:=]?") if is_item_start else None
    sign = scanner.consume_sign()
    number_match = scanner.consume_pattern(_NUMBER_PATTERN) if is_item_start or sign else None
    if not number_match:
        scanner.position = start
        raise scanner.build_syntax_error(_SYNTAX_HINT)
    if not name_match:
        name_match = scanner.consume_pattern(_LABEL_PATTERN)
        if name_match:
            scanner.validate_label(name_match[1])
    source_match = scanner.consume_pattern(PARENTHESIZED_PATTERN)
    value = (sign or 1) * int(number_match[0])
    name = name_match[1] if name_match else ""
    source = source_match[1].strip() if source_match else ""
    # In an ability score such as `Str 14 (+2)`, the parentheses contain the modifier.
    if sign is None and re.fullmatch(r"[-+]? ?\d{1,3}", source):
        value = int(source.replace(" ", ""))
        source = ""
    if value > 0 and "penalty" in name.casefold().split():
        raise UserError(f"A penalty needs its minus sign: write -{value}.")
    # The parentheses contain the type in `+2 bless (morale)`, but only the source in `+2 (high ground)`.
    parts = [part.strip() for part in source.split(",")]
    bonus_type = next((part for part in parts if " ".join(_split_type_words(part)) in BONUS_TYPES), None)
    if bonus_type and set(_split_type_words(name)).isdisjoint(BONUS_TYPES):
        source = " ".join([*_split_type_words(name), *(part for part in parts if part != bonus_type)])
        name = bonus_type
    return build_modifier(value, name, source)


def _split_type_words(name: str) -> list[str]:
    return [word for word in name.casefold().replace("armour", "armor").split() if word not in _IGNORED_WORDS]


def build_modifier(value: int, name: str, source: str) -> Modifier:
    words = _split_type_words(name)
    if bonus_type := next((word for word in words if word in BONUS_TYPES), None):
        other_words = [word for word in words if word != bonus_type]
        return Modifier(value, bonus_type, " ".join([*other_words, source]).strip())
    custom_type = " ".join(words)
    # Any word is a valid type, so a misspelt or abbreviated type would silently stack with the intended one.
    if len(custom_type) > 2:
        similar_types = list_similar_names(
            custom_type, (*BONUS_TYPES, "favorable", "unfavorable"), cutoff=0.8
        )
        if similar_types:
            raise UserError(
                f"“{name}” is not a bonus type that I know. Did you mean {similar_types[0]}? "
                "If not, put it in brackets."
            )
    return Modifier(value, custom_type, source)


def parse_dc_or_defense(text: str) -> tuple[Difficulty, bool]:
    """Return the DC and whether its base must be replaced by the target's Defense, as in `defense +2`."""
    dc_text, replacement_count = re.subn(r"(?i)^def(?:en[sc]e)?\b", "0", text)
    return parse_dc(dc_text), replacement_count > 0


def parse_dc(text: str) -> Difficulty:
    """Parse a number or a difficulty name, with optional adjustments: `15`, `tough`, `tough +2`."""
    scanner = Scanner(text, "DC")
    hint = "Give a number or a name, such as 15, tough or tough +2."
    scanner.consume_pattern(r"dc(?=\d)|dc[ :]")
    match = scanner.expect_pattern(rf"(\d+)|({WORDS_PATTERN})", hint)
    if match[1]:
        base = int(match[1])
    elif name := find_exact_name(match[2], DIFFICULTIES):
        base = DIFFICULTIES[name]
    else:
        raise build_unknown_name_error("DC", match[2], DIFFICULTIES, hint)
    adjustment = 0
    while (sign := scanner.consume_sign()) is not None:
        adjustment += sign * int(scanner.expect_pattern(r"\d+", hint)[0])
    scanner.expect_end(hint)
    if max(base, abs(base + adjustment)) > MAX_DC:
        raise UserError(f"A DC can be {MAX_DC} at most.")
    return Difficulty(base, adjustment)


def parse_damage(text: str) -> Expression:
    expression = parse_dice_expression(text)
    if expression.repeat_count > 1 or expression.total_condition:
        raise UserError(
            f"The damage option must be one number or one roll, such as 7 or 2d6+1, not “{text}”."
        )
    return expression

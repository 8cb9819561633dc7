"""Parser for the stats option: `athletics +3, rifle +3 +2 equipment, vitality 20, wounds 12, defense 14`."""

import re
from collections import Counter
from typing import NamedTuple

from msgspec.structs import replace

from bot.coldsun.parse.modifiers import MAX_DC, STAT_NAME_PATTERN, parse_modifiers
from bot.coldsun.rules.modifiers import BONUS_TYPES, sum_modifiers
from bot.coldsun.rules.sheet import Sheet
from bot.core.errors import UserError
from bot.core.formatting import truncate_text
from bot.core.name_matching import MAX_NAME_LENGTH, find_exact_name, list_similar_names
from bot.core.scanner import WORDS_PATTERN, Scanner
from bot.core.stat_reports import StatBlockError, StatReport

MAX_NAMED_MODIFIERS = 100
MAX_POINTS = 999
MAX_INITIATIVE_MODIFIER = 50
SHEET_FIELDS_BY_ALIAS = {
    **dict.fromkeys(("vitality", "vitality points", "VP", "hit points", "HP"), "vitality"),
    **dict.fromkeys(("wounds", "wound points", "WP"), "wounds"),
    **dict.fromkeys(("defense", "defence", "def", "AC"), "defense"),
    **dict.fromkeys(("initiative", "init"), "initiative"),
}
SHEET_FIELD_RANGES = {"vitality": (0, MAX_POINTS), "wounds": (0, MAX_POINTS), "defense": (0, MAX_DC)}
ABILITY_NAMES = (
    *("Strength", "Dexterity", "Constitution", "Intelligence", "Wisdom", "Charisma"),
    *("Str", "Dex", "Con", "Int", "Wis", "Cha"),
)
MAX_UNSIGNED_ABILITY = 5  # The modifier of a score of 20. A higher number with no sign is probably a score.
_TOO_MANY_DIGITS = re.compile(r"[-+]? ?\d{4}")
_SYNTAX_HINT = "Write stats like: athletics +3, rifle +3 +2 equipment, vitality 20, wounds 12, defense 14."
_BULLET = re.compile(r"^(?:[-*•·▪◦>#=]+|\d{1,2}[.)] ) ?")
_HEADING = re.compile(
    r"(?i)(?:skills|stats|abilities|attributes|attacks|weapons|saves|modifiers) ?(?::(?! ?[-+]? ?\d)|$)"
)
_SHADOWRUN_COLUMNS = re.compile(r"\bB A R S\b|\bB \d+, A \d+")
_SHADOWRUN_ATTRIBUTE = re.compile(
    r"(?i)\b(bod|agi|rea|log|wil|edg|ess)(?:y|lity|ction|ic|lpower|e|ence)?[ :=]{1,3}\d"
)
_MIN_SHADOWRUN_ATTRIBUTES = 4
_PROSE_VERB = re.compile(r"(?i) (?:is|are|was|were|has|have|had|carries|wears|stands)\b")


class StatBlock(NamedTuple):
    sheet: Sheet
    name: str  # The block's own name, or "".
    errors: tuple[str, ...]


def parse_stats(text: str, sheet: Sheet) -> Sheet:
    """Return `sheet` with the entries in `text` applied. Raise `UserError` if any entry is invalid."""
    block = read_stat_block(text, sheet)
    if block.errors:
        raise StatBlockError(StatReport(errors=block.errors))
    return block.sheet


def read_stat_block(text: str, sheet: Sheet) -> StatBlock:
    """Apply the valid entries in `text` to `sheet`. Raise `UserError` if `text` as a whole is refused."""
    _reject_shadowrun_block(" ".join(text.split()))
    lines = list(filter(None, map(_strip_markup, text.splitlines())))
    name = _find_name(lines[0]) if len(lines) > 1 else ""
    errors = []
    for line in lines[1:] if name else lines:
        for entry in _split_entries(line):
            try:
                sheet = _apply_stat_entry(entry, sheet)
            except UserError as error:
                errors.append(f"I could not use “{truncate_text(entry, 80)}”, so nothing was set. {error}")
    if len(sheet.modifiers) > MAX_NAMED_MODIFIERS:
        raise UserError(f"A sheet holds {MAX_NAMED_MODIFIERS} named modifiers at most.")
    return StatBlock(sheet, name, (*errors, *_list_duplicate_errors(lines)))


def _reject_shadowrun_block(text: str) -> None:
    attribute_names = {name.lower() for name in _SHADOWRUN_ATTRIBUTE.findall(text)}
    if _SHADOWRUN_COLUMNS.search(text) or len(attribute_names) >= _MIN_SHADOWRUN_ATTRIBUTES:
        raise UserError("That is a Shadowrun stat block, and this table plays Cold Sun. See /gm game.")


def _strip_markup(line: str) -> str:
    """Return `line` without its bullet, emphasis and section heading."""
    line = _BULLET.sub("", Scanner(line, "stats").text.replace("**", "")).strip(" =*_`")
    heading = _HEADING.match(line)
    return line[heading.end() :].strip() if heading else line


def _find_name(line: str) -> str:
    """Return the name in a first `line` that is labelled `Name:` or has no digits, or else ""."""
    if match := re.fullmatch(r"(?i)name ?[:=] ?(.+)", line):
        name = match[1]
    else:
        name = "" if re.search(r"\d", line) else line.removesuffix(":")
    return name if len(name) <= MAX_NAME_LENGTH else ""


def _split_entries(line: str) -> list[str]:
    line = re.sub(r"(?<=\d),(?=\d{3}\b)", "", line.removesuffix("."))  # Thousands separators, as in 1,000.
    entries = re.findall(r"(?:\([^()]*\)|[^,;•|])+", line)
    return list(filter(None, map(str.strip, entries)))


def _list_duplicate_errors(lines: list[str]) -> list[str]:
    """Report each name that has entries on several `lines`, where the last would overwrite the others."""
    line_counts = Counter[str]()
    for line in lines:
        matches = (_match_entry(entry) for entry in _split_entries(line))
        line_counts.update({_resolve_entry_name(match[1]) for match in matches if match})
    return [
        f"“{name}” is on {line_count} lines. Give it once, and paste one character at a time."
        for name, line_count in line_counts.items()
        if line_count > 1
    ]


def _resolve_entry_name(name: str) -> str:
    alias = find_exact_name(name, SHEET_FIELDS_BY_ALIAS)
    return SHEET_FIELDS_BY_ALIAS[alias] if alias else name.casefold()


def _match_entry(entry: str) -> re.Match[str] | None:
    return re.fullmatch(rf"(?:and )?({STAT_NAME_PATTERN})(?:[ :=]+|(?<!\d)|(?=[-+]))([-+]? ?\d.*)", entry)


def _apply_stat_entry(entry: str, sheet: Sheet) -> Sheet:
    match = _match_entry(entry)
    if not match or len(match[1]) > MAX_NAME_LENGTH:
        raise UserError(_SYNTAX_HINT)
    name, value_text = match[1], match[2]
    if _PROSE_VERB.search(name) and value_text[0].isdigit():
        raise UserError(f"That reads as a sentence. {_SYNTAX_HINT}")
    trailing_entry = re.search(rf"\d ({WORDS_PATTERN})[ :=]*[-+]? ?\d+$", value_text)
    if trailing_entry and not find_exact_name(trailing_entry[1], BONUS_TYPES):
        raise UserError(f"Put a comma before {trailing_entry[1]}.")
    if alias := find_exact_name(name, SHEET_FIELDS_BY_ALIAS):
        field_name = SHEET_FIELDS_BY_ALIAS[alias]
        return replace(sheet, **{field_name: _parse_field_value(field_name, value_text)})
    return _set_named_modifier(sheet, name, value_text)


def _set_named_modifier(sheet: Sheet, name: str, value_text: str) -> Sheet:
    if _TOO_MANY_DIGITS.match(value_text):
        raise UserError(f"A modifier is a number from -{MAX_POINTS} to {MAX_POINTS}.")
    if (
        find_exact_name(name, ABILITY_NAMES)
        and value_text.isdecimal()
        and int(value_text) > MAX_UNSIGNED_ABILITY
    ):
        raise UserError(
            f"That looks like a score. Give its modifier too, as in {name} 14 (+2), or only {name} +2."
        )
    modifiers = parse_modifiers(value_text)
    if len(name) > 4:
        similar_fields = list_similar_names(name, {*SHEET_FIELDS_BY_ALIAS.values()}, cutoff=0.85)
        if similar_fields:
            raise UserError(f"Did you mean {similar_fields[0]}?")
    if find_exact_name(name, ("favorable", "favourable", "unfavorable", "unfavourable", "none")):
        raise UserError(f"“{name}” is a reserved word in modifiers. Choose another name.")
    stored_name = find_exact_name(name, sheet.modifiers) or name
    return replace(sheet, modifiers={**sheet.modifiers, stored_name: modifiers})


def _parse_field_value(field_name: str, text: str) -> int:
    if field_name in SHEET_FIELD_RANGES:
        if text.startswith("+"):
            raise UserError(f"Give the total {field_name}, with no plus sign.")
        text = re.sub(r"\([-+]? ?\d+\)", "", text)  # In `defense 14 (+4)`, 14 is already the total.
    value = None if _TOO_MANY_DIGITS.match(text) else sum_modifiers(parse_modifiers(text))
    return validate_field_value(field_name, value)


def validate_field_value(field_name: str, value: int | None) -> int:
    """Return `value`. Raise `UserError` if it is None or outside the range of `field_name`."""
    minimum, maximum = SHEET_FIELD_RANGES.get(field_name, (-MAX_INITIATIVE_MODIFIER, MAX_INITIATIVE_MODIFIER))
    if value is None or not minimum <= value <= maximum:
        raise UserError(f"The value of {field_name} must be a number from {minimum} to {maximum}.")
    return value

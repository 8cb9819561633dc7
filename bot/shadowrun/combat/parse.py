"""Parsers for attack options."""

import re
from collections.abc import Collection
from math import ceil

from bot.core.errors import UserError
from bot.core.formatting import format_list, truncate_text
from bot.core.name_matching import find_exact_name, to_name_key
from bot.core.scanner import Scanner
from bot.shadowrun.characters.rules.ranges import RangeBand
from bot.shadowrun.combat.rules.settings import load_combat_settings
from bot.shadowrun.dice.rules.editions import Edition

_METRES_PATTERN = r"(\d{1,5}(?:[.,]\d\d?)?)(?!\d)(?: ?(?:m|met(?:re|er)s?)\b)?"


def parse_range(text: str, edition: Edition) -> RangeBand | float:
    """Parse a range band, or a distance in metres."""
    query = text.casefold().removesuffix(".").removesuffix(" range")
    if band_name := find_exact_name(query, RangeBand.__members__):
        return RangeBand[band_name]
    band_names = format_list(load_combat_settings(edition).range_band_names, "or")
    hint = f"Give {band_names}, or metres such as 25."
    scanner = Scanner(text, "range")
    metres_match = scanner.expect_pattern(_METRES_PATTERN, hint)
    scanner.expect_end(hint)
    return float(metres_match[1].replace(",", "."))


def parse_choice[T: str](option_name: str, text: str, choices: Collection[T]) -> T:
    """Return the one of `choices` that `text` names, in full or by a prefix that no other has."""
    query = to_name_key(text)
    matches = [choice for choice in choices if query and to_name_key(choice).startswith(query)]
    matches = [choice for choice in matches if to_name_key(choice) == query] or matches
    if len(matches) != 1:
        raise UserError(
            f"The {option_name} option must be {format_list(choices, 'or')}, not “{truncate_text(text, 40)}”."
        )
    return matches[0]


def parse_target(text: str) -> tuple[str, int]:
    """Parse `Guard 2 (3 m)` into a name and a distance from the blast, in metres rounded up."""
    pattern = rf"(.+?)(?: ?\( ?{_METRES_PATTERN} ?\)| (?:at )?{_METRES_PATTERN}(?<!\d))"
    match = re.fullmatch(pattern, text, re.IGNORECASE)
    if not match:
        return text, 0
    metres = float((match[2] or match[3]).replace(",", "."))
    return match[1], ceil(metres)


def split_damage_and_ap(text: str) -> tuple[str, str | None]:
    """Split `5P -1`, `5P/-1` or `5P, AP -1` into the damage and the AP, which is None if absent."""
    match = re.fullmatch(
        r"(.+?(?=[ ,]+ap)|\d+(?=[ ,])|.*?[ps)])(?:[ ,]+|/)(?:ap ?)?([-+−]? ?(?:1[/⁄]2|\d+|half))",
        text,
        re.IGNORECASE,
    )
    return (match[1], match[2]) if match else (text, None)

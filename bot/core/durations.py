"""Parsing and formatting of in-game durations."""

import re

from bot.core.formatting import format_count
from bot.core.name_matching import find_exact_name
from bot.core.scanner import WORDS_PATTERN, Scanner

SECONDS_PER_UNIT = {
    "year": 365 * 86400,
    "month": 30 * 86400,
    "week": 7 * 86400,
    "day": 86400,
    "hour": 3600,
    "minute": 60,
    "second": 1,
}
UNIT_ABBREVIATIONS = {
    "mo": "month",
    "w": "week",
    "wk": "week",
    "d": "day",
    "h": "hour",
    "hr": "hour",
    "m": "minute",
    "min": "minute",
    "s": "second",
    "sec": "second",
}
MAX_DURATION_SECONDS = 10 * SECONDS_PER_UNIT["year"]


def parse_duration(text: str, input_name: str, game_units: dict[str, int]) -> float:
    """Return the seconds in `text`, such as `30 min`, `1h 30m` or `1.5 days`.

    `game_units` maps additional unit names, such as `combat turn`, to seconds.
    """
    units = (
        SECONDS_PER_UNIT
        | {abbreviation: SECONDS_PER_UNIT[unit] for abbreviation, unit in UNIT_ABBREVIATIONS.items()}
        | game_units
    )
    units |= {f"{name}s": seconds for name, seconds in units.items() if len(name) > 1}
    hint = f"Give a time such as 30 min, 1 hour, 2 days or 1 {next(iter(game_units))}."
    scanner = Scanner(text, input_name)
    seconds = 0.0
    while not (seconds and scanner.is_at_end):
        amount_match = scanner.consume_pattern(
            r"(half|1[/⁄]2) ?(?:an? )?|(\d{0,6}\.\d{1,3}|\d{1,6}(?:,\d{1,2})?)-?|an? |one "
        )
        unit_match = scanner.match_lookahead(rf"(?P<unit>{WORDS_PATTERN}?)(?: and\b|[,.]|(?= ?\d)|$)")
        unit = unit_match and find_exact_name(unit_match["unit"], units)
        if not (unit_match and unit):
            raise scanner.build_syntax_error(hint)
        scanner.position = unit_match.end()
        seconds += units[unit] * _parse_amount(amount_match)
        if not 0 < seconds <= MAX_DURATION_SECONDS:
            raise scanner.build_syntax_error("It must be more than 0 seconds and at most ten years.")
    return seconds


def _parse_amount(amount_match: re.Match[str] | None) -> float:
    """Return the number before a unit: 0.5 for `half`, and 1 if there are no digits."""
    half, digits = amount_match.groups() if amount_match else (None, None)
    if half:
        return 0.5
    return float(digits.replace(",", ".")) if digits else 1.0


def format_duration(seconds: float) -> str:
    """Format `seconds` as, for example, `1 hour 30 minutes`."""
    parts = []
    for unit in ("day", "hour", "minute"):
        count, seconds = divmod(seconds, SECONDS_PER_UNIT[unit])
        if count:
            parts.append(format_count(int(count), unit))
    if seconds or not parts:
        parts.append("1 second" if seconds == 1 else f"{seconds:.3g} seconds")
    return " ".join(parts)

"""Parsers for thresholds and extended-test intervals."""

import re
from functools import cache

from bot.core.durations import parse_duration
from bot.core.errors import UserError
from bot.core.formatting import format_list
from bot.core.name_matching import build_unknown_name_error, find_exact_name, to_name_key
from bot.core.scanner import WORDS_PATTERN, Scanner
from bot.shadowrun.characters.parse.pool_limits import append_limit, split_limit
from bot.shadowrun.characters.rules.sheet import Sheet
from bot.shadowrun.dice.rules.editions import Edition
from bot.shadowrun.dice.rules.rulesets import (
    COMBAT_TURN_SECONDS,
    COMPLEX_ACTION,
    DIFFICULTIES,
    INITIATIVE_PASS,
    RULE_SETS,
)

MAX_THRESHOLD = 200


@cache
def _compile_inline_threshold_pattern(edition: Edition) -> re.Pattern[str]:
    names = next(rules.difficulties for rules in RULE_SETS.values() if rules.edition is edition)
    difficulty = "|".join(("extremely hard", *names))
    return re.compile(
        rf"(?i)(?P<pool>.*?[^ ,+-]),?"
        rf"(?: ?\( ?(?:threshold:? ?)?(\d+|{difficulty}) ?\)| threshold:? ?(\d+|{difficulty})"
        rf"| (?P<word>{difficulty}))"
        r"(?:(?P<modifiers> ?[-−–+] ?\d.*)|\.?)"
    )


def split_threshold(text: str, sheet: Sheet) -> tuple[str, str | None]:
    """Split `text` into a pool expression and an optional inline threshold: `12 (3)`, `perception hard`."""
    if text.isdecimal():
        return text, None
    expression, limit_text = split_limit(text)
    match = _compile_inline_threshold_pattern(sheet.edition).fullmatch(expression)
    if not match:
        return text, None
    prefix_key = to_name_key(expression[: match.start("modifiers")] if match["modifiers"] else expression)
    if _is_penalty_label(match, prefix_key) or _ends_with_skill_name(prefix_key, sheet):
        return text, None
    pool_expression = append_limit(match["pool"] + (match["modifiers"] or ""), limit_text)
    return pool_expression, match[2] or match[3] or match["word"]


def _is_penalty_label(match: re.Match[str], prefix_key: str) -> bool:
    """Return whether the matched difficulty labels a penalty, as in `-3 extreme` or `-4 cover hard`."""
    penalty = re.search(r"[-−–] ?\d+( [^-−–+]+)?$", match["pool"])
    if not penalty:
        return False
    return prefix_key.rstrip(").").endswith("extreme") or bool(penalty[1] and match["word"])


def _ends_with_skill_name(prefix_key: str, sheet: Sheet) -> bool:
    """Return whether `prefix_key` ends with a skill or specialisation on `sheet`, as in `con (hard)`."""
    specialised_names = [f"{name} ({skill.specialisation})" for name, skill in sheet.skills.items()]
    return any(prefix_key.endswith(to_name_key(name)) for name in (*sheet.skills, *specialised_names))


def parse_threshold(text: str, scale: tuple[int, ...], difficulties: tuple[str, ...] = DIFFICULTIES) -> int:
    """Parse `text` as a number of hits, or as one of `difficulties`, whose values are `scale`."""
    hint = _format_threshold_hint(difficulties)
    thresholds_by_name = {**dict(zip(difficulties, scale, strict=True)), "Extremely Hard": scale[-1]}
    scanner = Scanner(text, "threshold")
    match = scanner.expect_pattern(rf"(\d+)(?: hits?)?|({WORDS_PATTERN})", hint)
    scanner.expect_end(hint)
    if match[2]:
        if name := find_exact_name(match[2], thresholds_by_name):
            return thresholds_by_name[name]
        raise build_unknown_name_error("threshold", match[2], thresholds_by_name, hint)
    if not 1 <= int(match[1]) <= MAX_THRESHOLD:
        raise UserError(f"A threshold of {match[1]} is out of range. {hint}")
    return int(match[1])


@cache
def _format_threshold_hint(difficulties: tuple[str, ...]) -> str:
    return f"Give a number from 1 to {MAX_THRESHOLD}, or {format_list(difficulties, 'or').lower()}."


def parse_interval_action(text: str) -> str:
    """Return `COMPLEX_ACTION` or `INITIATIVE_PASS` if `text` names one, or else an empty string."""
    match = re.fullmatch(r"(?i)(?:1 ?|an? |one )?(?:(complex)(?: action)?|(?:initiative )?pass|ip)\.?", text)
    if not match:
        return ""
    return COMPLEX_ACTION if match[1] else INITIATIVE_PASS


def parse_interval_seconds(text: str) -> float:
    return parse_duration(
        text, "interval", dict.fromkeys(("combat turn", "turn", "round"), COMBAT_TURN_SECONDS)
    )

"""Parser for an effect's modifiers: `-2 checks, +2 morale rifle, +1 defense`."""

import re

from bot.coldsun.parse.modifiers import MAX_MODIFIER_COUNT, parse_modifiers
from bot.coldsun.rules.effects import (
    ATTACKS_SCOPE,
    CHECKS_SCOPE,
    DEFENSE_SCOPE,
    INITIATIVE_SCOPE,
    ScopedModifier,
)
from bot.coldsun.rules.modifiers import BONUS_TYPES
from bot.coldsun.rules.sheet import Sheet
from bot.core.errors import UserError
from bot.core.name_matching import build_unknown_name_error, find_exact_name
from bot.core.scanner import Scanner

SCOPES_BY_ALIAS = {
    **dict.fromkeys(("checks", "check", "all checks", "rolls", "all rolls", "all"), CHECKS_SCOPE),
    **dict.fromkeys(("attacks", "attack", "all attacks", "attack rolls"), ATTACKS_SCOPE),
    **dict.fromkeys(("defense", "defence", "def", "AC"), DEFENSE_SCOPE),
    **dict.fromkeys(("initiative", "init"), INITIATIVE_SCOPE),
}
_SYNTAX_HINT = "Write an effect like -2 checks, +2 morale rifle, +1 defense."
_SCOPE_HINT = "An effect changes checks, attacks, defense, initiative or a modifier on the sheet."


def parse_effect_modifiers(text: str, sheet: Sheet) -> tuple[ScopedModifier, ...]:
    """Parse comma-separated entries, each with one modifier and a scope that defaults to all checks."""
    sheet_names = [*sheet.modifiers]
    scopes_by_alias = (
        {f"{name} {suffix}": name for name in sheet_names for suffix in ("check", "checks")}
        | SCOPES_BY_ALIAS
        | {name: name for name in sheet_names}
    )
    entries = re.findall(r"(?:\([^()]*\)|[^,;])+", Scanner(text, "modifiers").text.removesuffix("."))
    modifiers = tuple(_parse_entry(entry, scopes_by_alias) for entry in map(str.strip, entries) if entry)
    if not 1 <= len(modifiers) <= MAX_MODIFIER_COUNT:
        raise UserError(f"An effect has 1 to {MAX_MODIFIER_COUNT} modifiers. {_SYNTAX_HINT}")
    return modifiers


def _parse_entry(entry: str, scopes_by_alias: dict[str, str]) -> ScopedModifier:
    scope, modifier_text = _split_scope(entry, scopes_by_alias)
    if not re.search(r"(?i)\d|favou?rable", modifier_text):
        raise UserError(f"“{entry}” has no number. {_SYNTAX_HINT}")
    modifier, *other_modifiers = parse_modifiers(modifier_text)
    if other_modifiers:
        raise UserError(f"“{entry}” has several modifiers. Put a comma between them. {_SYNTAX_HINT}")
    # Any word is a valid type or source, so a misspelt or second scope would otherwise be ignored.
    unbracketed_text = re.sub(r"\(.*?\)|(?i:\b(?:bonus|penalty|conditions?|to|on)\b)", "", modifier_text)
    words = re.findall(r"[^\W\d_]+", unbracketed_text)
    known_words = (*BONUS_TYPES, "armour", "favorable", "favourable", "unfavorable", "unfavourable")
    unknown_words = [word for word in words if not find_exact_name(word, known_words)]
    if unknown_words and not scope:
        names = set(scopes_by_alias.values())
        raise build_unknown_name_error("modifier on the sheet", " ".join(unknown_words), names, _SCOPE_HINT)
    if unknown_words and (len(words) > 1 or find_exact_name(words[0], scopes_by_alias)):
        raise UserError(f"“{entry}” must have one type and one thing to change. {_SYNTAX_HINT}")
    return ScopedModifier(scope or CHECKS_SCOPE, modifier)


def _split_scope(entry: str, scopes_by_alias: dict[str, str]) -> tuple[str | None, str]:
    """Return the longest scope at the end or the start of `entry`, if any, and the rest of `entry`."""
    words = entry.split()
    for word_count in range(len(words), 0, -1):
        for scope_words, other_words in (
            (words[-word_count:], words[:-word_count]),
            (words[:word_count], words[word_count:]),
        ):
            scope_text = " ".join(scope_words).removesuffix(":")
            if alias := find_exact_name(scope_text, scopes_by_alias):
                return scopes_by_alias[alias], re.sub(r"(?i) (?:to|on)$", "", " ".join(other_words))
    return None, entry

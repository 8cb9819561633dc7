"""Detect text that is refused as a whole."""

from collections import Counter

from bot.core.errors import UserError
from bot.core.scanner import normalize_symbols
from bot.core.stat_reports import MAX_STAT_BLOCK_LENGTH
from bot.shadowrun.characters.parse.stat_blocks.entries import Entry
from bot.shadowrun.characters.parse.stat_blocks.lexicon import Lexicon
from bot.shadowrun.characters.parse.stat_blocks.vocabulary import Section
from bot.shadowrun.characters.rules.metatypes import CORE_ATTRIBUTES
from bot.shadowrun.characters.rules.skills import Stat

_MIN_REPEATED_STATS = 3
_MIN_ROW_LENGTH = 6
_MIN_PROSE_WORDS = 8
_MIN_FIGURES = 4


def validate_length(text: str) -> None:
    """Raise `UserError` if `text` is too long, before or after its ligatures are expanded."""
    if (
        len(text) <= MAX_STAT_BLOCK_LENGTH
        and len(expanded := normalize_symbols(text)) > 2 * MAX_STAT_BLOCK_LENGTH
    ):
        text = expanded
    if len(text) > MAX_STAT_BLOCK_LENGTH:
        raise UserError(
            f"That is {len(text):,} characters, and a stat block has {MAX_STAT_BLOCK_LENGTH:,} at most."
        )


def validate_game_and_language(text: str, lexicon: Lexicon) -> None:
    for message, (minimum, patterns) in lexicon.foreign_patterns.items():
        if sum(bool(pattern.search(text)) for pattern in patterns) >= minimum:
            raise UserError(message)


def validate_single_character(entries: list[Entry]) -> None:
    own_entries = [entry for entry in entries if entry.numbers and entry.section is not Section.VEHICLES]
    counts = Counter(entry.figure for entry in own_entries)
    repeated_count = sum(counts[stat] > 1 for stat in (*CORE_ATTRIBUTES, Stat.PILOT, Stat.SENSOR))
    has_second_row = any(len(entry.numbers) >= _MIN_ROW_LENGTH for entry in own_entries) and counts[Stat.BODY]
    has_vehicle_too = counts[Stat.BODY] > 1 and counts[Stat.PILOT]
    if repeated_count >= _MIN_REPEATED_STATS or has_second_row or has_vehicle_too:
        raise UserError("That has the attributes of two characters or more. Give one block at a time.")


def validate_not_prose(entries: list[Entry]) -> None:
    """Raise `UserError` if `entries` are mostly sentences, with few figures."""
    texts = [entry.text.split() for entry in entries if entry.section is Section.STATS and not entry.brackets]
    sentence_word_count = sum(len(words) for words in texts if len(words) > 4)
    word_count = sum(len(entry.text.split()) for entry in entries)
    figure_count = sum(bool(entry.figure and entry.numbers) for entry in entries)
    if sentence_word_count >= max(_MIN_PROSE_WORDS, word_count / 2) and figure_count < _MIN_FIGURES:
        raise UserError(
            "That reads as prose, not as a stat block. Give names and numbers: body 4, pistols 3."
        )

"""Normalization and fuzzy matching of names entered by users."""

import difflib
import re
import unicodedata
from collections.abc import Collection, Iterable
from functools import lru_cache
from itertools import count

from bot.core.errors import UserError
from bot.core.formatting import format_list, truncate_text

MAX_NAME_LENGTH = 100
MAX_EXPRESSION_LENGTH = 300
MAX_LISTED_NAMES = 10
_ZERO_WIDTH_JOINERS = "\u200c\u200d"  # Invisible, but some emoji and scripts need them.


def normalize_text(text: str) -> str:
    """Return `text` as one line with single spaces and no control or invisible characters."""
    if not text.isprintable():
        text = "".join(
            char
            for char in text
            if char.isspace()
            or char in _ZERO_WIDTH_JOINERS
            or unicodedata.category(char) not in ("Cc", "Cf", "Cs")
        )
    return " ".join(text.split())


@lru_cache(maxsize=4096)
def to_name_key(name: str) -> str:
    """Return the comparison key of `name`, which ignores case, spaces, dashes, `_` and apostrophe style."""
    return unicodedata.normalize("NFKC", name).casefold().translate(_PUNCTUATION_TRANSLATION)


_PUNCTUATION_TRANSLATION = str.maketrans("’‘", "''", " -‐‑–_")


@lru_cache(maxsize=4096)
def to_search_key(name: str) -> str:
    """Return the search key of `name`: `to_name_key` with accents removed."""
    letters = unicodedata.normalize("NFKD", to_name_key(name)).translate(_ASCII_TRANSLITERATION)
    return "".join(char for char in letters if not unicodedata.combining(char))


_ASCII_TRANSLITERATION = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "\u0131": "i", "æ": "ae", "œ": "oe"})


def sanitize_filename(name: str, default: str) -> str:
    """Reduce `name` to ASCII letters, digits and hyphens, which Discord preserves; `default` if empty."""
    ascii_name = (
        unicodedata.normalize("NFKD", name)
        .translate(_ASCII_TRANSLITERATION)
        .encode("ascii", "ignore")
        .decode()
    )
    return "-".join(re.findall(r"[A-Za-z0-9]+", ascii_name)) or default


def make_unique_name(name: str, taken_names: Iterable[str]) -> str:
    """Return `name`, or if it is taken `name 2`, `name 3` and so on."""
    taken_keys = {to_name_key(taken_name) for taken_name in taken_names}
    candidates = (
        f"{truncate_text(name, MAX_NAME_LENGTH - 4)} {number}" if number > 1 else name for number in count(1)
    )
    return next(
        candidate
        for candidate in candidates
        if to_name_key(candidate) and to_name_key(candidate) not in taken_keys
    )


def find_exact_name(query: str, names: Iterable[str]) -> str | None:
    """Return the first of `names` whose name key equals that of `query`, or None."""
    query_key = to_name_key(query)
    return next((name for name in names if to_name_key(name) == query_key), None)


def find_full_name(query: str, names: Collection[str]) -> str | None:
    """Return the exact match for `query`, or else the only one of `names` that differs just in accents."""
    matching_names = [name for name in names if to_search_key(name) == to_search_key(query)]
    return matching_names[0] if len(matching_names) == 1 else find_exact_name(query, matching_names)


def list_matching_names(query: str, names: Collection[str]) -> list[str]:
    """Return the exact match for `query` if there is one, otherwise all `names` that contain `query`."""
    exact_name = find_exact_name(query, names)
    if exact_name:
        return [exact_name]
    return [name for name in names if to_search_key(query) in to_search_key(name)]


def list_similar_names(query: str, names: Iterable[str], cutoff: float = 0.7) -> list[str]:
    """Return up to 3 of `names`: those with similarity of at least `cutoff`, then prefix matches."""
    names_by_key = {to_search_key(name): name for name in names}
    query_key = to_search_key(query)
    similar_keys = difflib.get_close_matches(query_key, names_by_key, cutoff=cutoff)
    similar_keys += [key for key in names_by_key if key.startswith(query_key) and key not in similar_keys]
    return [names_by_key[key] for key in similar_keys[:3]]


def build_unknown_name_error(noun: str, query: str, names: Iterable[str], fallback_hint: str) -> UserError:
    """Build the error for an unknown `query`. It suggests similar `names`, or else gives `fallback_hint`."""
    similar_names = list_similar_names(query, names)
    hint = f"Did you mean {format_list(similar_names, 'or')}?" if similar_names else fallback_hint
    return UserError(f"There is no {noun} called “{truncate_text(query, MAX_NAME_LENGTH)}”. {hint}")


def build_ambiguous_name_error(noun: str, names: Iterable[str]) -> UserError:
    """Build the error for a query that matches all of `names`."""
    return UserError(f"Say which {noun}: {format_list([*names][:MAX_LISTED_NAMES], 'or')}.")

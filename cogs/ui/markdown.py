"""Markdown escaping and formatting of user text and numbers."""

import re
from functools import lru_cache

from bot.core.formatting import truncate_text
from bot.core.name_matching import normalize_text
from bot.core.probability import Probability

# discord.py's own escaper misses masked links, mentions, timestamps and lists.
_MARKUP_PATTERN = re.compile(
    r"[\\*_~`|\[\]<>#@&]|:(?=\S)|(?<=\.gg)/|^[-+]|(?<=^\d)[.)](?= )|(?<=^\d\d)[.)](?= )", re.IGNORECASE
)


@lru_cache(maxsize=4096)
def escape_markdown(text: str, max_length: int = 300) -> str:
    """Escape mentions, links and markup in `text`, truncating the result to `max_length` characters."""
    escaped = _escape_markup(truncate_text(text, max_length))
    return escaped if len(escaped) <= max_length else _escape_markup(truncate_text(text, max_length // 2))


def _escape_markup(text: str) -> str:
    return _MARKUP_PATTERN.sub(r"\\\g<0>", normalize_text(text))


def format_bold(text: str, max_length: int = 300) -> str:
    return f"**{escape_markdown(text, max_length)}**"


def format_italic(line: str) -> str:
    """Italicize `line`. Used for calculation details."""
    return f"*{line}*"


def join_parts(*parts: object) -> str:
    """Join the truthy `parts` with " · "."""
    return " · ".join([str(part) for part in parts if part])


def format_percent(probability: Probability) -> str:
    """Format `probability` to one decimal place, using 0% and 100% only when exact."""
    if not (probability.true_weight and probability.false_weight):
        return "100%" if probability.true_weight else "0%"
    text = f"{probability.value:.1%}"
    return {"0.0%": "<0.1%", "100.0%": ">99.9%"}.get(text, text)


def format_progress_bar(
    filled_count: int, size: int, filled_symbol: str = "▰", empty_symbol: str = "▱"
) -> str:
    return filled_symbol * min(filled_count, size) + empty_symbol * max(0, size - filled_count)

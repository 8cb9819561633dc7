"""Text formatting shared by error messages, the roll log and replies."""

from collections.abc import Iterable


def format_count(count: int, singular: str, plural: str = "") -> str:
    """Format `count` with its noun. `plural` defaults to `singular` plus `s`."""
    if count == 1:
        return f"{count:,} {singular}"
    return f"{count:,} {plural or singular + 's'}"


def format_list(items: Iterable[str], conjunction: str = "and") -> str:
    """Join `items`, which must not be empty, as `a, b and c`."""
    *leading_items, last_item = items
    return f"{', '.join(leading_items)} {conjunction} {last_item}" if leading_items else last_item


def truncate_list(names: list[str], max_count: int) -> list[str]:
    """Return the first `max_count` names, followed by an item such as `3 more` if any were omitted."""
    return names if len(names) <= max_count else [*names[:max_count], f"{len(names) - max_count} more"]


def format_signed(number: int) -> str:
    return f"−{-number}" if number < 0 else f"+{number}"


def truncate_text(text: str, max_length: int) -> str:
    """Shorten `text` to `max_length` by eliding the middle, since names often differ only at the end."""
    if len(text) <= max_length:
        return text
    tail_length = max_length // 3
    return f"{text[: max_length - tail_length - 1]}…{text[len(text) - tail_length :]}"

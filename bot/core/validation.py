"""Checks for `Row.validate_import`. Each raises `UserError` with the cause."""

from collections import Counter
from collections.abc import Collection, Iterable

from bot.core.errors import UserError
from bot.core.formatting import truncate_text
from bot.core.name_matching import MAX_NAME_LENGTH, normalize_text, to_name_key

MAX_TIMESTAMP = 2**33  # The year 2242.
MAX_COUNTER = 10**6  # For totals that no command limits, such as the hits of an extended test.


def validate_range(label: str, value: float, minimum: float, maximum: float) -> None:
    if not minimum <= value <= maximum:
        raise UserError(f"{label} is {value:,}, but must be from {minimum:,} to {maximum:,}")


def validate_counters(**values: int) -> None:
    """Require each of `values`, whose keyword is its label, to be from 0 to `MAX_COUNTER`."""
    for label, value in values.items():
        validate_range(label.replace("_", " "), value, 0, MAX_COUNTER)


def validate_length(label: str, text: str, max_length: int = MAX_NAME_LENGTH) -> None:
    validate_range(f"the length of {label}", len(text), 0, max_length)


def validate_name(name: str, max_length: int = MAX_NAME_LENGTH) -> None:
    """Require `name` to be text that a command's name option can produce."""
    validate_length("a name", name, max_length)
    if not to_name_key(name) or name != normalize_text(name):
        raise UserError(f"the name “{name}” is blank, or has extra spaces or invisible characters")


def validate_unique_names(names: Iterable[str]) -> None:
    name_list = list(names)
    key_counts = Counter(map(to_name_key, name_list))
    for name in name_list:
        if key_counts[to_name_key(name)] > 1:
            raise UserError(f"the name {truncate_text(name, MAX_NAME_LENGTH)} is used twice")


def validate_names(label: str, names: Collection[str], max_count: int) -> None:
    """Require at most `max_count` valid and distinct `names`."""
    validate_range(f"the number of {label}", len(names), 0, max_count)
    for name in names:
        validate_name(name)
    validate_unique_names(names)


def validate_choice(label: str, value: str, choices: Collection[str]) -> None:
    if value not in choices:
        raise UserError(f"there is no {label} called “{truncate_text(value, 40)}”")

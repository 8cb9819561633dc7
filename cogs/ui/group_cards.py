"""The text of a card that has one line for each member of a group."""

from collections.abc import Sequence
from typing import NamedTuple

from cogs.ui.markdown import escape_markdown, format_bold, join_parts

MAX_MEMBER_NAME_LENGTH = 40


class ChangeText(NamedTuple):
    """The description of a change to one character."""

    title: str  # Follows the character's name.
    lines: Sequence[str] = ()  # For a card with only this character.
    summary: str = ""  # Replaces `lines` on a card with several characters.
    notes: Sequence[str] = ()  # Follows `lines`. A card with several characters has each note once.
    is_predicate: bool = False  # `title` starts with a verb, and forms a sentence with the name.


def format_squad_name(names: Sequence[str]) -> str:
    """Return one unescaped name for `names`, such as `Guard 1–8` or `Guard 1 and 2 more`."""
    first_name, *other_names = names
    if not other_names:
        return first_name
    prefix, _, suffix = first_name.rpartition(" ")
    if suffix.isdecimal():
        numbers = range(int(suffix) + 1, int(suffix) + len(names))
        if other_names == [f"{prefix} {number}" for number in numbers]:
            return f"{first_name}–{numbers[-1]}"
    if len(other_names) == 1:
        return f"{first_name} and {other_names[0]}"
    return f"{first_name} and {len(other_names)} more"


def format_group_title(names: Sequence[str], title: str) -> str:
    return join_parts(escape_markdown(format_squad_name(names), 150), title)


def format_member_line(name: str, *details: object) -> str:
    return join_parts(format_bold(name, MAX_MEMBER_NAME_LENGTH), *details)


def format_member_sentence(name: str, predicate: str, *details: object) -> str:
    """Return a line such as `**Guard 1** is exposed`, followed by `details`."""
    return join_parts(f"{format_bold(name, MAX_MEMBER_NAME_LENGTH)} {predicate}", *details)


def format_skipped_line(names: Sequence[str], cause: str) -> str:
    names_text = ", ".join(format_bold(name, MAX_MEMBER_NAME_LENGTH) for name in names)
    return join_parts(names_text, f"skipped: {escape_markdown(cause)}")


def format_changes(changes: Sequence[tuple[str, ChangeText]]) -> tuple[str, list[str]]:
    """Return the title and lines of a card for `changes`, which are pairs of a name and its change."""
    names = [name for name, _ in changes]
    _, first_change = changes[0]
    if len(changes) == 1:
        return _format_change_title(names, first_change), [*first_change.lines, *first_change.notes]
    is_title_shared = all(change.title == first_change.title for _, change in changes)
    lines = [
        format_member_line(name, change.summary) if is_title_shared else _format_change_line(name, change)
        for name, change in changes
    ]
    lines += dict.fromkeys(note for _, change in changes for note in change.notes)
    return _format_change_title(names, first_change if is_title_shared else ChangeText("")), lines


def _format_change_title(names: Sequence[str], change: ChangeText) -> str:
    if not change.is_predicate:
        return format_group_title(names, change.title)
    separator = ": each " if len(names) > 1 else " "
    return format_group_title(names, "") + separator + change.title


def _format_change_line(name: str, change: ChangeText) -> str:
    format_line = format_member_sentence if change.is_predicate else format_member_line
    return format_line(name, change.title, change.summary)

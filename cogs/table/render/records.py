"""The lines of the Gear, Contacts and Notes pages."""

import textwrap

from bot.core.formatting import format_count, truncate_list
from bot.table.record_views import GearView, PrivateRecordsView, RecordChangesView
from cogs.ui.markdown import escape_markdown, format_bold, join_parts

MAX_NOTE_LINE_LENGTH = 1000
MAX_LISTED_CHANGES = 8


def format_item(name: str, quantity: int) -> str:
    return escape_markdown(name) if quantity == 1 else f"{escape_markdown(name)} × {quantity:,}"


def format_contact(name: str, connection: int, loyalty: int) -> str:
    return join_parts(
        format_bold(name), connection and f"Connection {connection}", loyalty and f"Loyalty {loyalty}"
    )


def format_gear_change_lines(changes: RecordChangesView) -> list[str]:
    texts = [
        f"{escape_markdown(name)} {before:,} → {after:,}" for name, (before, after) in changes.gear.items()
    ]
    return _format_change_list("Gear", texts)


def format_private_change_lines(changes: RecordChangesView) -> list[str]:
    contact_texts = [
        f"{escape_markdown(name)} {f'{contact.connection}/{contact.loyalty}' if contact else 'removed'}"
        for name, contact in changes.contacts.items()
    ]
    note_counts = {"added": changes.added_note_count, "removed": changes.removed_note_count}
    note_texts = [f"{format_count(count, 'line')} {verb}" for verb, count in note_counts.items() if count]
    return [*_format_change_list("Contacts", contact_texts), *_format_change_list("Notes", note_texts)]


def _format_change_list(heading: str, texts: list[str]) -> list[str]:
    return [f"**{heading}**: {', '.join(truncate_list(texts, MAX_LISTED_CHANGES))}"] if texts else []


def format_gear_lines(gear: GearView) -> list[str]:
    lines = [format_item(name, gear.items[name]) for name in sorted(gear.items, key=str.casefold)]
    return lines or ["Nothing yet. Use `/gear add` or `/gear buy`."]


def format_contact_lines(records: PrivateRecordsView) -> list[str]:
    lines = [
        format_contact(name, contact.connection, contact.loyalty)
        for name, contact in records.contacts.items()
    ]
    return lines or ["None yet. Use `/character contact`."]


def format_note_lines(records: PrivateRecordsView) -> list[str]:
    lines = [
        escape_markdown(line, 2 * MAX_NOTE_LINE_LENGTH)
        for paragraph in records.notes.splitlines()
        for line in textwrap.wrap(paragraph, MAX_NOTE_LINE_LENGTH) or [""]
    ]
    return lines or ["None yet. Use `/character note`."]

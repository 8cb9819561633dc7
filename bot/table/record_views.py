"""Views of a character's gear, contacts and notes, for the invoking user."""

from bot.core.records import Contact
from bot.table import character_access
from bot.table.characters import Character
from bot.table.gear import GearSupport
from bot.table.record_rows import ContactsRow, NotesRow, get_record_row
from bot.table.records import export_records, require_records_access
from bot.table.state import Table
from bot.table.views import View
from bot.table.visibility import Participant


class GearView(View, frozen=True):
    items: dict[str, int]


class PrivateRecordsView(View, frozen=True):
    contacts: dict[str, Contact]
    notes: str


class RecordChangesView(View, frozen=True):
    gear: dict[str, tuple[int, int]]  # The previous and current quantity of each changed item.
    contacts: dict[str, Contact | None]  # None if removed. Private, as are the counts of note lines.
    added_note_count: int
    removed_note_count: int


def project_record_changes(
    participant: Participant, previous_table: Table, table: Table
) -> RecordChangesView:
    """Project the changes since `previous_table`, with contacts and notes only if the user may read them."""
    before, after = export_records(previous_table, participant), export_records(table, participant)
    quantities = {
        name: (before.gear.get(name, 0), after.gear.get(name, 0)) for name in before.gear | after.gear
    }
    previous_lines, current_lines = set(before.notes.splitlines()), set(after.notes.splitlines())
    return RecordChangesView(
        {name: pair for name, pair in quantities.items() if pair[0] != pair[1]},
        {
            name: after.contacts.get(name)
            for name in before.contacts | after.contacts
            if before.contacts.get(name) != after.contacts.get(name)
        },
        len(current_lines - previous_lines),
        len(previous_lines - current_lines),
    )


def project_gear(character: Character, table: Table, support: GearSupport) -> GearView:
    character_access.require_sheet_access(table, character)
    return GearView(support.list_items(table, character.participant))


def project_private_records(character: Character, table: Table) -> PrivateRecordsView:
    """Raise `UserError` unless the user is the player of `character` or a GM. Only for ephemeral replies."""
    participant = character.participant
    require_records_access(table, participant)
    return PrivateRecordsView(
        get_record_row(table, ContactsRow, participant).contacts,
        get_record_row(table, NotesRow, participant).text,
    )

"""Editing contacts and notes, and exporting and importing a character's records."""

from collections.abc import Iterable

from msgspec.structs import replace

from bot.core.errors import UserError
from bot.core.name_matching import find_exact_name, find_full_name, normalize_text, to_name_key
from bot.core.records import (
    MAX_CONTACTS,
    MAX_GEAR_ITEMS,
    MAX_NOTES_LENGTH,
    MAX_QUANTITY,
    CharacterRecords,
    Contact,
)
from bot.table.permissions import can_control
from bot.table.record_rows import ContactsRow, GearRow, NotesRow, RecordRow, get_record_row
from bot.table.state import Table
from bot.table.visibility import Participant


def require_records_access(table: Table, participant: Participant) -> None:
    if not can_control(table, participant):
        raise UserError("Only a character's player and the GMs can read its contacts and notes.")


def save_record_row(table: Table, row: RecordRow) -> None:
    """Store `row`, or delete it if it is empty. Raise `UserError` if it exceeds a limit."""
    match row:
        case GearRow(items=items) if len(items) > MAX_GEAR_ITEMS:
            raise UserError(f"A gear list holds {MAX_GEAR_ITEMS} items at most. Make room with /gear remove.")
        case GearRow(items=items) if max(items.values(), default=0) > MAX_QUANTITY:
            raise UserError(f"A gear list holds {MAX_QUANTITY:,} of one item at most.")
        case ContactsRow(contacts=contacts) if len(contacts) > MAX_CONTACTS:
            raise UserError(
                f"A sheet holds {MAX_CONTACTS} contacts at most. Make room with /character remove."
            )
        case NotesRow(text=text) if len(text) > MAX_NOTES_LENGTH:
            raise UserError(
                f"The notes would have {len(text):,} characters, and the most is {MAX_NOTES_LENGTH:,}. "
                "Shorten them with /character note."
            )
    if row != type(row)(id=row.id, player_id=row.player_id):
        table.put_row(row)
    elif table.find_row(type(row), row.id):
        table.delete_row(row)


def set_contact(
    table: Table, participant: Participant, name: str, connection: int | None, loyalty: int | None
) -> tuple[str, Contact]:
    """Add or change a contact, and return its name and ratings. A None rating keeps its value."""
    row = get_record_row(table, ContactsRow, participant)
    name = find_exact_name(name, row.contacts) or name
    previous = row.contacts.get(name, Contact())
    contact = Contact(
        previous.connection if connection is None else connection,
        previous.loyalty if loyalty is None else loyalty,
    )
    save_record_row(table, replace(row, contacts=row.contacts | {name: contact}))
    return name, contact


def list_contact_names(table: Table, participant: Participant) -> list[str]:
    """Return the contacts' names, or an empty list if the user may not read them."""
    if not can_control(table, participant):
        return []
    return list(get_record_row(table, ContactsRow, participant).contacts)


def remove_contact(table: Table, participant: Participant, query: str) -> str | None:
    """Remove the contact whose whole name is `query`. Return its name, or None if there is none."""
    name = find_full_name(query, list_contact_names(table, participant))
    if name:
        row = get_record_row(table, ContactsRow, participant)
        contacts = {other_name: contact for other_name, contact in row.contacts.items() if other_name != name}
        save_record_row(table, replace(row, contacts=contacts))
    return name


def get_note_lines(table: Table, participant: Participant) -> tuple[str, ...]:
    return tuple(get_record_row(table, NotesRow, participant).text.splitlines())


def set_notes(table: Table, participant: Participant, lines: Iterable[str]) -> None:
    row = get_record_row(table, NotesRow, participant)
    save_record_row(table, replace(row, text="\n".join(lines).strip()))


def append_notes(table: Table, participant: Participant, lines: Iterable[str]) -> None:
    """Append each of `lines` that the notes do not already have."""
    existing_lines = get_note_lines(table, participant)
    known_lines = {"", *existing_lines} if existing_lines else set()
    set_notes(table, participant, (*existing_lines, *(line for line in lines if line not in known_lines)))


def export_records(table: Table, participant: Participant) -> CharacterRecords:
    """Return the records of `participant`, with contacts and notes only if the user may read them."""
    gear = get_record_row(table, GearRow, participant)
    if not can_control(table, participant):
        return CharacterRecords(gear.items, imported_gear=gear.imported_items)
    contacts = get_record_row(table, ContactsRow, participant)
    notes = get_record_row(table, NotesRow, participant)
    return CharacterRecords(
        gear.items,
        contacts.contacts,
        notes.text,
        gear.imported_items,
        contacts.imported_contacts,
        notes.imported_text,
    )


def import_records(table: Table, participant: Participant, records: CharacterRecords) -> None:
    """Add `records` from an Edgewise export. Existing entries take precedence, so none is refilled."""
    gear = get_record_row(table, GearRow, participant)
    items = _add_missing_entries(gear.items, records.gear, gear.imported_items)
    imported_items = gear.imported_items or records.imported_gear
    save_record_row(table, replace(gear, items=items, imported_items=imported_items))

    row = get_record_row(table, ContactsRow, participant)
    contacts = _add_missing_entries(row.contacts, records.contacts, row.imported_contacts)
    imported_contacts = row.imported_contacts or records.imported_contacts
    save_record_row(table, replace(row, contacts=contacts, imported_contacts=imported_contacts))

    append_notes(table, participant, records.notes.splitlines())
    notes = get_record_row(table, NotesRow, participant)
    save_record_row(table, replace(notes, imported_text=notes.imported_text or records.imported_notes))


def _add_missing_entries[T](
    entries: dict[str, T], added_entries: dict[str, T], excluded_names: Iterable[str]
) -> dict[str, T]:
    """Return `entries` plus the `added_entries` with new names. Names from a file are normalized."""
    known_keys = {"", *map(to_name_key, (*entries, *excluded_names))}
    entries = dict(entries)
    for name, value in added_entries.items():
        name = normalize_text(name)
        if to_name_key(name) not in known_keys:
            known_keys.add(to_name_key(name))
            entries[name] = value
    return entries


def merge_records(table: Table, participant: Participant, records: CharacterRecords) -> None:
    """Apply the changes that a character generator's `records` have had since their last import."""
    save_record_row(table, _merge_gear(get_record_row(table, GearRow, participant), records.gear))
    contacts = get_record_row(table, ContactsRow, participant)
    save_record_row(table, _merge_contacts(contacts, records.contacts))
    save_record_row(table, _merge_notes(get_record_row(table, NotesRow, participant), records.notes))


def _merge_gear(row: GearRow, imported_items: dict[str, int]) -> GearRow:
    """Ruling: if the table and the file changed a quantity in the same direction, they record one event."""
    items = dict(row.items)
    for imported_name in row.imported_items | imported_items:
        name = find_exact_name(imported_name, items) or imported_name
        base_quantity = row.imported_items.get(imported_name, 0)
        table_delta = items.get(name, 0) - base_quantity
        file_delta = imported_items.get(imported_name, 0) - base_quantity
        quantity = base_quantity + max(table_delta, file_delta, 0) + min(table_delta, file_delta, 0)
        if quantity > 0 or (name in items and imported_name in imported_items):
            items[name] = max(0, quantity)
        else:
            items.pop(name, None)
    return replace(row, items=items, imported_items=imported_items)


def _merge_contacts(row: ContactsRow, imported_contacts: dict[str, Contact]) -> ContactsRow:
    """A contact that was typed, changed or removed at the table stays so."""
    contacts = dict(row.contacts)
    for imported_name in row.imported_contacts | imported_contacts:
        name = find_exact_name(imported_name, contacts) or imported_name
        if contacts.get(name) != row.imported_contacts.get(imported_name):
            continue
        if imported_name in imported_contacts:
            contacts[name] = imported_contacts[imported_name]
        else:
            del contacts[name]
    return replace(row, contacts=contacts, imported_contacts=imported_contacts)


def _merge_notes(row: NotesRow, imported_text: str) -> NotesRow:
    base_lines, imported_lines = row.imported_text.splitlines(), imported_text.splitlines()
    removed_lines = set(base_lines) - {"", *imported_lines}
    lines = [line for line in row.text.splitlines() if line not in removed_lines]
    known_lines = {*base_lines, *lines}
    lines += [line for line in imported_lines if line not in known_lines]
    return replace(row, text="\n".join(lines).strip(), imported_text=imported_text)

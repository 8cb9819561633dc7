"""Undo for every kind of change. An undo record holds the previous values of the changed rows."""

from msgspec.structs import replace

from bot.core.errors import UserError
from bot.table import rolls
from bot.table.characters import Character, CharacterComponent
from bot.table.ledger.rows import Ledger
from bot.table.log import LogEntry
from bot.table.permissions import require_gm
from bot.table.rolls import Roll
from bot.table.rows import Row, RowChange, Rows, UndoRecord
from bot.table.state import Table, UndoContext
from bot.table.visibility import DELETED_USER_NAME, Visibility

MAX_UNDO_RECORDS = 50


def build_undo_record(table: Table, changes: list[RowChange]) -> UndoRecord | None:
    """Return the record that undoes `changes`, or None if the action is not undoable, like a plain roll."""
    if table.undone_record or table.deleted_user_id or table.is_undoable is False:
        return None
    if not table.is_undoable and not any(_is_undoable(table, change) for change in changes):
        return None
    invocation = table.invocation
    return UndoRecord(
        event_id=invocation.event_id,
        author_id=invocation.user_id,
        author_name=invocation.user_name,
        command=invocation.command,
        roll_id=rolls.find_affected_roll_id(table),
        previous_rows=[(change.kind, change.id, change.previous) for change in changes],
        announced_channel_id=table.announced_channel_id,
    )


def _is_undoable(table: Table, change: RowChange) -> bool:
    """Return whether `change` needs an undo record. A roll's introduction of an NPC does not."""
    row = change.current or change.previous
    assert row
    return row.is_undoable and not (isinstance(row, Character) and row.id in table.introduced_npc_ids)


def redact_undo_records(records: list[UndoRecord], rows: Rows, user_id: int) -> list[UndoRecord]:
    """Return `records`, newest first, without the data of `user_id`. `rows` already lacks that data."""
    # The keys of the rows that would exist after undoing the records processed so far.
    existing_keys = {(kind, row_id) for kind in rows for row_id in rows[kind]}
    redacted_records = []
    for record in records:
        previous_rows: list[tuple[str, int, Row | None]] = []
        for kind, row_id, row in record.previous_rows:
            redacted_row = row.redact_user(user_id) if row else None
            if redacted_row:
                previous_rows.append((kind, row_id, redacted_row))
                existing_keys.add((kind, row_id))
                continue
            if row is None and (kind, row_id) in existing_keys:
                previous_rows.append((kind, row_id, None))
            existing_keys.discard((kind, row_id))
        if record.author_id == user_id:
            record = record._replace(author_id=0, author_name=DELETED_USER_NAME)
        if previous_rows:
            redacted_records.append(record._replace(previous_rows=previous_rows))
    return redacted_records


def omit_other_rolls(record: UndoRecord) -> UndoRecord:
    """Return `record` without the rolls that it merely closed or deleted, so that undo leaves them closed."""
    previous_rows = [
        (kind, row_id, row)
        for kind, row_id, row in record.previous_rows
        if not isinstance(row, Roll) or row_id == record.roll_id
    ]
    return record._replace(previous_rows=previous_rows)


def get_last_undo_record_and_entries(table: Table) -> tuple[UndoRecord, list[LogEntry]]:
    """Return the latest undo record, and the later log entries of its roll, which are undone with it."""
    record, later_entries, _ = _get_undo_context(table)
    return record, [entry for entry in later_entries if entry.roll_id == record.roll_id]


def undo_last_change(table: Table) -> tuple[list[Row], Roll | None]:
    """Apply the latest undo record. Return the restored rows except rolls, and its roll if that remains."""
    undo_context = _get_undo_context(table)
    record = undo_context.undo_record
    restored_rows = []
    character_ids = []  # Of the components that the change inserted, which have no previous row to report.
    for kind, row_id, row in record.previous_rows:
        if isinstance(row, Roll):
            _restore_roll(table, row, undo_context)
        else:
            if row:
                restored_rows.append(row)
            elif isinstance(inserted_row := table.rows.get(kind, {}).get(row_id), Ledger):
                restored_rows.append(type(inserted_row)(id=row_id))  # An absent ledger reads as an empty one.
            elif isinstance(inserted_row, CharacterComponent):
                character_ids.append(row_id)
            table.set_row(kind, row_id, row)
    restored_rows += filter(None, (table.find_row(Character, character_id) for character_id in character_ids))
    for row in restored_rows:
        row.repair_references(table)
    table.undone_record = record
    restored_roll = table.find_row(Roll, record.roll_id or 0)
    if restored_roll:
        rolls.update_outcomes(table, restored_roll)
    return restored_rows, restored_roll


def _get_undo_context(table: Table) -> UndoContext:
    require_gm(table, "undo")
    if table.undo_context is None:
        raise UserError(
            f"There is nothing to undo. Undo goes back {MAX_UNDO_RECORDS} changes. "
            "Plain rolls, and who is GM, are not changes."
        )
    return table.undo_context


def _restore_roll(table: Table, roll: Roll, undo_context: UndoContext) -> None:
    """Restore `roll`, a previous value from the undo record.

    The record's own roll is always restored. One that the change merely closed or deleted is restored
    only if it has no later revision or log entry, and stays closed for participants who have rolled since.
    """
    current = table.find_row(Roll, roll.id)
    if roll.id in undo_context.public_roll_ids or (current and current.visibility is Visibility.EVERYONE):
        roll = replace(roll, visibility=Visibility.EVERYONE)  # A revealed roll stays public.
    if roll.id != undo_context.undo_record.roll_id:
        later_entries = undo_context.later_entries
        if current and current.revisions != roll.revisions:
            return
        if any(entry.roll_id == roll.id for entry in later_entries):
            return
        for participant_key in {entry.payload.participant.key for entry in later_entries} - {None}:
            roll = roll.as_closed(participant_key)
    rolls.store_or_discard_roll(table, roll)

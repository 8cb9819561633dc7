"""JSON encoding and decoding of rows, undo records and log entries, generic over the row type."""

import operator
from collections.abc import Iterable, Sequence
from functools import reduce
from typing import Any, NamedTuple

from msgspec import Struct, json

from bot.core.name_matching import to_name_key
from bot.table import undo
from bot.table.log import GenericLogEntry, LogEntry, LogPayload
from bot.table.rows import Row, RowChange, UndoRecord, get_row_kind
from bot.table.state import Channel, Table


class Decoders(NamedTuple):
    rows: json.Decoder[list[Row]]
    undo_record: json.Decoder[Any]
    entries: json.Decoder[list[tuple[int, int, LogEntry]]]  # (event id, entry id, entry)


def encode_table_writes(
    table: Table, changes: list[RowChange], retained_undo_records: Sequence[UndoRecord] = ()
) -> bytes | None:
    """Encode the writes (see writes.sql) that persist an action on `table`. Return None if there are none.

    If the action deletes a user's data, `retained_undo_records` (newest first) replace the stored records.
    """
    table_id, event_id = table.channel.id, table.invocation.event_id
    writes: list[tuple[object, ...]] = [
        ("put", table_id, row_id, kind, _encode_json_string(current))
        if current
        else ("drop", table_id, row_id, kind, None)
        for kind, row_id, current, _ in changes
    ]
    writes += [
        ("log", table_id, event_id, to_name_key(entry.payload.participant.name), _encode_json_string(entry))
        for entry in table.log_entries
    ]
    if table.undo_record:
        writes.append(("step", table_id, undo.MAX_UNDO_RECORDS, None, _encode_json_string(table.undo_record)))
    if table.undone_record:
        writes.append(("undo", table_id, table.undone_record.event_id, None, table.undone_record.roll_id))
    if table.updated_outcomes:
        writes.append(("decide", table_id, table.updated_outcomes[0], None, table.updated_outcomes[1]))
    if table.revealed_roll_id:
        writes.append(
            ("reveal", table_id, table.revealed_roll_id, None, _encode_json_string(table.introduced_npc_ids))
        )
    if table.deleted_user_id:
        # One event deletes from many tables, and deletion is idempotent, so the event id is not recorded.
        event_id = 0
        writes.append(("forget", table_id, table.deleted_user_id))
        writes += [
            ("step", table_id, undo.MAX_UNDO_RECORDS, None, _encode_json_string(record))
            for record in reversed(retained_undo_records)
        ]
    if not writes:
        return None
    return json.encode([("begin", table_id, event_id or None, None, table.channel.guild_id), *writes])


def encode_row_writes(channel: Channel, row: Row) -> bytes:
    """Encode the writes that save `row` with no event id or undo record."""
    put_write = ("put", channel.id, row.id, get_row_kind(type(row)), row)
    return json.encode([("begin", channel.id, None, None, channel.guild_id), put_write])


def decode_undo_record(data: bytes, decoders: Decoders) -> UndoRecord:
    return UndoRecord._make(decoders.undo_record.decode(data))


def collect_stored_types[Stored: Struct](types: Iterable[type[Stored]]) -> dict[str, type[Stored]]:
    """Index `types` by tag. Raise `TypeError` if two of them have the same tag."""
    types_by_tag: dict[str, type[Stored]] = {}
    for stored_type in types:
        tag = str(stored_type.__struct_config__.tag)
        if types_by_tag.setdefault(tag, stored_type) is not stored_type:
            other_type = types_by_tag[tag]
            raise TypeError(
                f"{stored_type.__qualname__} and {other_type.__qualname__} are both stored as {tag!r}"
            )
    return types_by_tag


def build_decoders(row_types: Iterable[type[Row]], payload_types: Iterable[type[LogPayload]]) -> Decoders:
    """Build decoders that accept exactly `row_types` and `payload_types`."""
    row_union: Any = reduce(operator.or_, row_types)
    payload_union: Any = reduce(operator.or_, payload_types)
    return Decoders(
        json.Decoder(list[row_union]),
        json.Decoder(tuple[int, int, str, str, int | None, list[tuple[str, int, row_union | None]], int]),
        json.Decoder(list[tuple[int, int, GenericLogEntry[payload_union]]]),
    )


def _encode_json_string(value: object) -> str:
    """Encode `value` as a JSON string, which SQLite copies verbatim; nested JSON would be re-serialized."""
    return json.encode(value).decode()

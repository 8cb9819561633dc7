"""Queries on the roll log, which is not loaded with a table's rows."""

import logging
from collections.abc import AsyncIterator, Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from msgspec import Raw, json

from bot.core.name_matching import to_name_key
from bot.store import codec
from bot.store.database import Database
from bot.table.log import LogEntry
from bot.table.rolls import Roll
from bot.table.visibility import Viewer

CHUNK_SIZE = 500  # Entries per query. Pending saves run between queries.
MAX_SCANNED_ENTRIES = 1000  # By one undo.


class Cursor(NamedTuple):
    """A position in the log. Reading continues with older entries."""

    event_id: int = 2**63 - 1
    entry_id: int = 0


type EventRange = tuple[int, int]  # The first and last event id.

NEWEST_CURSOR = Cursor()
ALL_EVENTS: EventRange = (0, NEWEST_CURSOR.event_id)
_EVENT_RANGE_SQL = "FROM log WHERE table_id = ? AND event BETWEEN ? AND ?"
# Selects entries as one JSON array. Invalid JSON becomes null, so the rest of the chunk stays decodable.
_SELECT_CHUNK_SQL = (
    "SELECT CAST('[' || group_concat('[' || event || ',' || id || ','"
    " || iif(json_valid(data), data, 'null') || ']') || ']' AS BLOB) FROM"
)
_raw_chunk_decoder = json.Decoder(list[tuple[int, int, Raw]])

log = logging.getLogger(__name__)


class RollLog:
    def __init__(self, database: Database, decoders: codec.Decoders) -> None:
        self._database = database
        self.decoders = decoders

    async def read_page(
        self,
        table_id: int,
        viewer: Viewer,
        page_size: int,
        cursor: Cursor = NEWEST_CURSOR,
        name: str | None = None,
        event_range: EventRange = ALL_EVENTS,
    ) -> tuple[list[LogEntry], Cursor | None]:
        """Return up to `page_size` entries after `cursor` that `viewer` can see, and the next page's cursor.

        Entries are newest first, within `event_range`, and filtered by participant `name` if given. The
        cursor is None on the last page.
        """
        entries: list[LogEntry] = []
        async for chunk in self._iter_chunks(table_id, cursor, name, page_size + 1, event_range):
            for event_id, entry_id, entry in _decode_chunk(chunk, self.decoders):
                if entry.is_visible_to(viewer):
                    if len(entries) == page_size:
                        return entries, cursor
                    entries.append(entry)
                    cursor = Cursor(event_id, entry_id)
        return entries, None

    async def find_name_at_cursor(self, table_id: int, cursor: Cursor) -> str | None:
        """Return the participant name key of the entry at `cursor`. A `custom_id` is too short to hold it."""
        name: str | None = await self._database.execute_sql(
            "SELECT name FROM log WHERE table_id = ? AND id = ?", table_id, cursor.entry_id
        )
        return name

    async def read_all_chunks(self, table_id: int, event_range: EventRange = ALL_EVENTS) -> list[bytes]:
        """Return `event_range`, oldest chunk first, for `decode_visible_entries` to decode off the loop."""
        chunks = self._iter_chunks(table_id, NEWEST_CURSOR, None, CHUNK_SIZE, event_range)
        return [chunk async for chunk in chunks][::-1]

    async def count_user_entries(self, table_id: int, user_id: int) -> int:
        """Count the entries that contain `user_id`, except blind rolls, whose existence is secret."""
        sql = (
            f"SELECT count(*) {_EVENT_RANGE_SQL} AND instr(data, ?)"
            """ AND NOT instr(data, '"visibility":"blind"')"""
        )
        return sum(
            [
                await self._database.execute_sql(sql, table_id, *event_range, user_id)
                async for event_range in self._iter_event_ranges(table_id)
            ]
        )

    async def remove_user_data(self, table_id: int, user_id: int) -> None:
        async for first_event_id, last_event_id in self._iter_event_ranges(table_id):
            await self._database.save_writes(
                json.encode([("forget rolls", table_id, user_id, first_event_id, last_event_id)])
            )

    async def delete_entries(self, table_id: int) -> None:
        async for event_range in self._iter_event_ranges(table_id):
            await self._database.execute_sql(f"DELETE {_EVENT_RANGE_SQL}", table_id, *event_range)

    async def exceeds_scan_limit(self, table_id: int, event_id: int) -> bool:
        """Return whether more than `MAX_SCANNED_ENTRIES` entries follow `event_id`."""
        sql = "SELECT 1 FROM log WHERE table_id = ? AND event > ? LIMIT 1 OFFSET ?"
        return bool(await self._database.execute_sql(sql, table_id, event_id, MAX_SCANNED_ENTRIES))

    async def list_entries_since(self, table_id: int, event_id: int, roll_ids: list[int]) -> list[LogEntry]:
        """Return entries after `event_id` that are not undone: all of `roll_ids`, else one per character.

        Beyond the first `MAX_SCANNED_ENTRIES`, only the entries of `roll_ids[0]` are found.
        """
        data = await self._database.execute_sql(
            f"{_SELECT_CHUNK_SQL} (SELECT * FROM log WHERE id IN ("
            " SELECT id FROM (SELECT id FROM log WHERE table_id = ?1 AND event > ?2 ORDER BY event LIMIT ?3)"
            " UNION ALL SELECT id FROM roll_entries WHERE table_id = ?1 AND roll_id = ?4"
            ") AND event > ?2 AND json_valid(data) AND json_extract(data, '$.undone') IS NULL GROUP BY CASE"
            " WHEN json_extract(data, '$.roll') IN (SELECT value FROM json_each(?5)) THEN -id"
            " ELSE json_extract(data, '$.note.who.character') END ORDER BY event, id)",
            table_id,
            event_id,
            MAX_SCANNED_ENTRIES,
            roll_ids[0],
            json.encode(roll_ids).decode(),
        )
        return [entry for _, _, entry in _decode_chunk(data or b"[]", self.decoders)]

    async def is_roll_public(self, table_id: int, roll: Roll) -> bool:
        """Return whether `roll` has a log entry that is visible to everyone."""
        sql = (
            "SELECT 1 FROM log WHERE table_id = ? AND event IN (SELECT value FROM json_each(?))"
            " AND json_valid(data) AND json_extract(data, '$.roll') = ?"
            " AND json_extract(data, '$.visibility') IS NULL"
        )
        return bool(
            await self._database.execute_sql(sql, table_id, json.encode(roll.revisions).decode(), roll.id)
        )

    async def _iter_event_ranges(self, table_id: int) -> AsyncIterator[tuple[int, int]]:
        """Yield each chunk's inclusive range of event ids. A statement on the whole log would block saves."""
        sql = (
            "SELECT max(event) FROM"
            " (SELECT event FROM log WHERE table_id = ? AND event >= ? ORDER BY event LIMIT ?)"
        )
        first_event_id = 0
        while True:
            last_event_id = await self._database.execute_sql(sql, table_id, first_event_id, CHUNK_SIZE)
            if last_event_id is None:
                return
            yield first_event_id, last_event_id
            first_event_id = last_event_id + 1

    async def _iter_chunks(
        self, table_id: int, cursor: Cursor, name: str | None, chunk_size: int, event_range: EventRange
    ) -> AsyncIterator[bytes]:
        """Yield JSON chunks older than `cursor`, newest first. `chunk_size` doubles up to `CHUNK_SIZE`."""
        first_event_id, last_event_id = event_range
        # The cursor is the only upper bound, so that SQLite seeks to it.
        cursor = min(cursor, Cursor(last_event_id + 1))
        filters = (to_name_key(name), first_event_id) if name else (first_event_id,)
        sql = (
            f"{_SELECT_CHUNK_SQL} (SELECT * FROM log WHERE table_id = ? {'AND name = ?' if name else ''}"
            " AND event >= ? AND (event, id) < (?, ?) ORDER BY event DESC, id DESC LIMIT ?)"
        )
        while chunk := await self._database.execute_sql(sql, table_id, *filters, *cursor, chunk_size):
            yield chunk
            event_id, entry_id, _ = _raw_chunk_decoder.decode(chunk)[-1]
            cursor = Cursor(event_id, entry_id)
            chunk_size = min(2 * chunk_size, CHUNK_SIZE)


def decode_visible_entries(
    chunks: Iterable[bytes], viewer: Viewer, decoders: codec.Decoders
) -> Iterator[LogEntry]:
    """Yield the entries that `viewer` can see, oldest first, from `RollLog.read_all_chunks`."""
    for chunk in chunks:
        yield from (
            entry for _, _, entry in reversed(_decode_chunk(chunk, decoders)) if entry.is_visible_to(viewer)
        )


def _decode_chunk(chunk: bytes, decoders: codec.Decoders) -> list[tuple[int, int, LogEntry]]:
    """Decode `chunk` into (event id, entry id, entry) tuples. Log and skip corrupt entries."""
    decode = decoders.entries.decode
    with suppress(ValueError):
        return decode(chunk)
    valid_entries = []
    for event_id, entry_id, data in _raw_chunk_decoder.decode(chunk):
        try:
            valid_entries += decode(b"[[%d,%d,%b]]" % (event_id, entry_id, data))
        except ValueError as error:
            log.error("Entry %d of the roll log cannot be read (%s), and is left out.", entry_id, error)
    return valid_entries

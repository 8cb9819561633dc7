"""Reads one game session's part of the roll log, through the index on event ids."""

from typing import NamedTuple

from bot.store import codec
from bot.store.database import Database
from bot.store.log import decode_visible_entries
from bot.table.game_sessions import GameSession
from bot.table.log import LogEntry
from bot.table.visibility import Viewer

MAX_READ_ENTRIES = 2000  # Bounds the cost of a session that is never ended.
_RANGE_SQL = "FROM log WHERE table_id = ? AND event BETWEEN ? AND ? ORDER BY event DESC, id DESC"
_SELECT_ENTRIES_SQL = (
    "SELECT CAST('[' || group_concat('[' || event || ',' || id || ',' || data || ']') || ']' AS BLOB)"
    f" FROM (SELECT * {_RANGE_SQL} LIMIT ?) WHERE json_valid(data)"
)


class SessionEntries(NamedTuple):
    entries: list[LogEntry]  # Oldest first.
    is_truncated: bool  # Whether the session has older entries, which were not read.


class SessionLog:
    def __init__(self, database: Database, decoders: codec.Decoders) -> None:
        self._database = database
        self._decoders = decoders

    async def read_entries(self, table_id: int, session: GameSession, viewer: Viewer) -> SessionEntries:
        """Return those of the newest `MAX_READ_ENTRIES` entries of `session` that `viewer` can see."""
        parameters = table_id, session.first_event_id, session.last_event_id, MAX_READ_ENTRIES
        chunk = await self._database.execute_sql(_SELECT_ENTRIES_SQL, *parameters)
        has_older = await self._database.execute_sql(f"SELECT 1 {_RANGE_SQL} LIMIT 1 OFFSET ?", *parameters)
        entries = decode_visible_entries([chunk or b"[]"], viewer, self._decoders)
        return SessionEntries(list(entries), bool(has_older))

"""Moves undecodable rows to the `set_aside` SQL table, so that the rest of their table stays usable."""

import logging

from msgspec import json

from bot.store import codec
from bot.store.database import Database
from bot.table.rows import Row

log = logging.getLogger(__name__)


class Quarantine:
    def __init__(self, database: Database, decoders: codec.Decoders) -> None:
        self._database = database
        self._decoders = decoders
        self.unreported_table_ids: set[int] = set()  # Tables whose users have not been notified yet.

    async def recover_rows(self, table_id: int) -> list[Row]:
        """Decode the rows of `table_id` individually. Quarantine those that fail, and return the rest."""
        sql = "SELECT json_group_array(json_array(kind, id, hex(data))) FROM state WHERE table_id = ?"
        rows: list[Row] = []
        for kind, row_id, data in json.decode(await self._database.execute_sql(sql, table_id)):
            try:
                (row,) = self._decoders.rows.decode(b"[%b]" % bytes.fromhex(data))
                rows.append(row)
            except ValueError as error:
                await self._move_to_quarantine("row aside", table_id, row_id, kind, error)
                self.unreported_table_ids.add(table_id)
        return rows

    async def move_undo_records(self, table_id: int, error: Exception) -> None:
        """Quarantine all undo records of `table_id`: undo cannot skip the corrupt one to reach older ones."""
        await self._move_to_quarantine("steps aside", table_id, 0, "step", error)

    async def _move_to_quarantine(
        self, operation: str, table_id: int, row_id: int, kind: str, error: Exception
    ) -> None:
        await self._database.save_writes(json.encode([(operation, table_id, row_id, kind)]))
        log.error(
            "A %s at table %d cannot be read (%s). It is kept in the set_aside table.", kind, table_id, error
        )

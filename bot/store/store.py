"""The `Store` facade and its maintenance operations."""

import asyncio
from collections.abc import Iterable
from pathlib import Path
from random import Random
from typing import Protocol, Self

from msgspec import json

from bot.store import codec, database_file
from bot.store.database import POLL_INTERVAL_SECONDS, Database
from bot.store.log import RollLog
from bot.store.message_index import MessageIndex
from bot.store.session_log import SessionLog
from bot.store.tables import TableRepository
from bot.table.log import LogPayload
from bot.table.rows import Row

GRACE_PERIOD_SECONDS = 30 * 86400  # How long a guild's data is retained after it removes the bot.


class StoredTypes(Protocol):
    """The types that the store decodes. A row of any other type is quarantined when it is loaded."""

    @property
    def row_types(self) -> Iterable[type[Row]]: ...

    @property
    def payload_types(self) -> Iterable[type[LogPayload]]: ...


class Store:
    def __init__(self, database: Database, rng: Random, registry: StoredTypes) -> None:
        decoders = codec.build_decoders(registry.row_types, registry.payload_types)
        self.database = database
        self.log = RollLog(database, decoders)
        self.session_log = SessionLog(database, decoders)
        self.tables = TableRepository(database, self.log, rng, decoders, registry)
        self.message_index = MessageIndex(database)

    @classmethod
    async def open(cls, path: Path, rng: Random, registry: StoredTypes) -> Self:
        """Open the database at `path`. Every table that is opened gets `registry` as `Table.registry`."""
        return cls(Database(await database_file.open_connection(path)), rng, registry)

    async def close(self) -> None:
        await self.database.close()

    async def find_metadata(self, name: str) -> str | None:
        value: str | None = await self.database.execute_sql("SELECT value FROM facts WHERE name = ?", name)
        return value

    async def set_metadata(self, name: str, value: str) -> None:
        await self.database.execute_sql("INSERT OR REPLACE INTO facts VALUES (?, ?)", name, value)

    async def prune_events(self, min_event_id: int) -> None:
        await self.database.execute_sql("DELETE FROM events WHERE id < ?", min_event_id)

    async def truncate_wal(self) -> bool:
        """Truncate the write-ahead log, which retains deleted data. Return False if a reader blocks it."""
        for _ in range(int(database_file.BUSY_TIMEOUT_SECONDS / POLL_INTERVAL_SECONDS)):
            if not await self.database.execute_sql("PRAGMA wal_checkpoint(TRUNCATE)"):
                return True
            await asyncio.sleep(POLL_INTERVAL_SECONDS)
        return False

    async def sync_guild_memberships(self, guild_ids: Iterable[int], now: int) -> None:
        """Store `guild_ids` as the current memberships, and record former ones as departed at `now`."""
        execute_sql = self.database.execute_sql
        ids_json = json.encode(list(guild_ids)).decode()
        current_sql = "(SELECT value FROM json_each(?))"
        departed_sql = f"FROM memberships WHERE guild_id NOT IN {current_sql}"
        await execute_sql(f"DELETE FROM departures WHERE guild_id IN {current_sql}", ids_json)
        await execute_sql(
            f"INSERT OR IGNORE INTO departures SELECT guild_id, ? {departed_sql}", now, ids_json
        )
        await execute_sql(f"DELETE {departed_sql}", ids_json)
        await execute_sql(f"INSERT OR IGNORE INTO memberships SELECT * FROM {current_sql}", ids_json)

    async def delete_departed_guilds(self, now: int) -> None:
        """Delete the data of guilds that departed at least `GRACE_PERIOD_SECONDS` before `now`."""
        ids_json = await self.database.execute_sql(
            "SELECT json_group_array(guild_id) FROM departures WHERE since <= ?", now - GRACE_PERIOD_SECONDS
        )
        for guild_id in json.decode(ids_json):
            await self.tables.delete_guild_tables(guild_id)
            await self.database.execute_sql("DELETE FROM departures WHERE guild_id = ?", guild_id)

"""Runs actions on tables: per-table locking, loading rows and committing changes."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from random import Random
from weakref import WeakValueDictionary

from msgspec import json

from bot.core.errors import UserError
from bot.store import codec
from bot.store.cache import CachedTable, TableCache
from bot.store.database import Database
from bot.store.log import RollLog
from bot.store.quarantine import Quarantine
from bot.table import undo
from bot.table.rolls import Roll
from bot.table.rows import UndoRecord, list_row_changes
from bot.table.state import Channel, Invocation, Table, TableSetup, ThreadType, UndoContext, find_table_setup


class TableRepository:
    def __init__(
        self, database: Database, log: RollLog, rng: Random, decoders: codec.Decoders, registry: object
    ) -> None:
        self._database = database
        self._log = log
        self._rng = rng
        self._decoders = decoders
        self._registry = registry
        self.quarantine = Quarantine(database, decoders)
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._cache = TableCache()
        self.link_lock = asyncio.Lock()  # Held while linking two tables, so that links cannot form a cycle.

    async def run_action[T](
        self,
        channel: Channel,
        invocation: Invocation,
        action: Callable[[Table], T],
        *,
        follow_link: bool = False,
        is_undo: bool = False,
    ) -> T:
        """Run `action` on the table of `channel` and commit its changes. If it raises, they are discarded.

        With `follow_link`, a linked channel or private thread uses the table that it is linked to. With
        `is_undo`, `Table.undo_context` is loaded first.
        """
        parent_gm_ids: tuple[int, ...] = ()
        is_linked = False
        if channel.parent_id:
            parent = Channel(channel.parent_id, channel.guild_id)
            if channel.thread_type is ThreadType.PRIVATE:
                parent_gm_ids = await self._load_gm_ids(parent)
                is_linked = (await self._load_setup(channel, parent_gm_ids)).is_linked and follow_link
            if is_linked or await self._should_use_parent_table(channel, parent):
                channel = parent
        async with self._get_lock(channel.id):
            cached_table = await self._load_table(channel.id)
            setup = find_table_setup(cached_table.rows)
            link = setup.link if setup and follow_link else None
            if link is None:
                table = Table(channel, cached_table.rows, invocation, self._rng, parent_gm_ids, is_linked)
                return await self._run_and_commit(table, cached_table, action, is_undo)
        channel = Channel(link.table_id, channel.guild_id)
        async with self._get_lock(channel.id):
            cached_table = await self._load_table(channel.id)
            table = Table(channel, cached_table.rows, invocation, self._rng, parent_gm_ids, is_linked, link)
            return await self._run_and_commit(table, cached_table, action, is_undo)

    async def _run_and_commit[T](
        self, table: Table, cached_table: CachedTable, action: Callable[[Table], T], is_undo: bool
    ) -> T:
        """Run `action` on `table`, a working copy of `cached_table`. The caller holds its lock."""
        table_id = table.channel.id
        table.memo, table.registry = cached_table.memo, self._registry
        if is_undo:
            table.undo_context = await self._load_undo_context(table_id)
        result = action(table)
        changes = list_row_changes(cached_table.rows, table.rows)
        table.undo_record = undo.build_undo_record(table, changes)
        retained_undo_records = []
        if table.deleted_user_id:
            retained_undo_records = undo.redact_undo_records(
                await self._load_undo_records(table_id), table.rows, table.deleted_user_id
            )
        if writes := codec.encode_table_writes(table, changes, retained_undo_records):
            # Evict first: after a failed save, the committed state is unknown and must be reloaded.
            self._cache.evict_table(table_id)
            await self._database.save_writes(writes)
            self._cache.put_table(table_id, cached_table.with_changes(table.rows, changes))
        return result

    async def list_guild_channels(self, channel: Channel) -> list[Channel]:
        """Return a channel for every table in the guild of `channel`, or only `channel` if it is a DM."""
        if channel.guild_id is None:
            return [channel]
        ids_json = await self._database.execute_sql(
            "SELECT json_group_array(id) FROM tables WHERE guild_id = ?", channel.guild_id
        )
        return [Channel(table_id, channel.guild_id) for table_id in json.decode(ids_json)]

    async def delete_guild_tables(self, guild_id: int) -> None:
        """Delete the tables of `guild_id` one at a time, so that other saves can interleave."""
        for channel in await self.list_guild_channels(Channel(0, guild_id)):
            async with self._get_lock(channel.id):
                self._cache.evict_table(channel.id)
                await self._log.delete_entries(channel.id)
                await self._database.execute_sql("DELETE FROM tables WHERE id = ?", channel.id)

    def _get_lock(self, table_id: int) -> asyncio.Lock:
        return self._locks.setdefault(table_id, asyncio.Lock())

    async def _should_use_parent_table(self, thread: Channel, parent: Channel) -> bool:
        """Return whether an unlinked `thread` uses the table of `parent`. One with its own rows does not."""
        if thread.thread_type is ThreadType.PRIVATE or await self._has_rows(thread):
            return False
        # A forum cannot have a game, so a parent that has one is an ordinary channel.
        return thread.thread_type is ThreadType.PUBLIC or await self._has_rows(parent)

    async def _has_rows(self, channel: Channel) -> bool:
        async with self._get_lock(channel.id):
            return any((await self._load_table(channel.id)).rows.values())

    async def _load_gm_ids(self, channel: Channel) -> tuple[int, ...]:
        """Return the GMs of the table that `channel` uses."""
        setup = await self._load_setup(channel)
        if setup.link:
            setup = await self._load_setup(Channel(setup.link.table_id, channel.guild_id))
        return setup.gm_ids

    async def _load_setup(self, channel: Channel, initial_gm_ids: tuple[int, ...] = ()) -> TableSetup:
        """Load the setup of `channel`. If it has none, use `initial_gm_ids`, and save them unless empty."""
        async with self._get_lock(channel.id):
            setup = find_table_setup((await self._load_table(channel.id)).rows)
            if setup is None and initial_gm_ids:
                self._cache.evict_table(channel.id)
                await self._database.save_writes(codec.encode_row_writes(channel, TableSetup(initial_gm_ids)))
            return setup or TableSetup(initial_gm_ids)

    async def _load_undo_context(self, table_id: int) -> UndoContext | None:
        data = await self._database.execute_sql(
            "SELECT CAST(data AS BLOB) FROM steps WHERE table_id = ? ORDER BY id DESC LIMIT 1", table_id
        )
        if data is None:
            return None
        try:
            record = codec.decode_undo_record(data, self._decoders)
        except ValueError as error:
            await self.quarantine.move_undo_records(table_id, error)
            raise UserError(
                "I cannot read the last change, so undo goes back no further. Tell the bot's host."
            ) from None
        if await self._log.exceeds_scan_limit(table_id, record.event_id):
            record = undo.omit_other_rolls(record)
        rolls = [row for _, _, row in record.previous_rows if isinstance(row, Roll)]
        later_entries = await self._log.list_entries_since(
            table_id, record.event_id, [record.roll_id or 0, *(roll.id for roll in rolls)]
        )
        public_roll_ids = {roll.id for roll in rolls if await self._log.is_roll_public(table_id, roll)}
        return UndoContext(record, later_entries, public_roll_ids)

    async def _load_undo_records(self, table_id: int) -> list[UndoRecord]:
        """Load undo records, newest first, stopping at the first corrupt one: undo cannot skip a record."""
        sql = (
            "SELECT json_group_array(hex(data))"
            " FROM (SELECT data FROM steps WHERE table_id = ? ORDER BY id DESC)"
        )
        records = []
        with suppress(ValueError):
            for data in json.decode(await self._database.execute_sql(sql, table_id)):
                records.append(codec.decode_undo_record(bytes.fromhex(data), self._decoders))
        return records

    async def _load_table(self, table_id: int) -> CachedTable:
        if cached_table := self._cache.find_table(table_id):
            return cached_table
        data = await self._database.execute_sql(
            "SELECT CAST('[' || group_concat(data) || ']' AS BLOB) FROM state WHERE table_id = ?", table_id
        )
        try:
            rows = self._decoders.rows.decode(data) if data else []
        except ValueError:
            rows = await self.quarantine.recover_rows(table_id)
        return self._cache.put_table(table_id, CachedTable.from_rows(rows, len(data or "")))

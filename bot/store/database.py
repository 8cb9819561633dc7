"""The single SQLite connection: queries, and a writer task that group-commits pending saves."""

import asyncio
import sqlite3
import time
from bisect import bisect
from itertools import accumulate
from typing import Any

import aiosqlite

from bot.store.database_file import (
    BUSY_TIMEOUT_SECONDS,
    CommitUnknownError,
    DatabaseLockedError,
    translate_database_errors,
)

_WRITE_BATCH_SQL = (
    "INSERT INTO writes SELECT json_extract(value, '$[0]'), json_extract(value, '$[1]'),"
    " json_extract(value, '$[2]'), json_extract(value, '$[3]'), json_extract(value, '$[4]') FROM json_each(?)"
)

POLL_INTERVAL_SECONDS = 0.02  # Between retries while the database is locked.
BATCH_BYTES = 2**17  # Soft limit. A batch is copied several times, and the process retains that memory.

_PendingSave = tuple[bytes, asyncio.Future[None]]


class DuplicateEventError(Exception):
    """The event id of a save is already committed: Discord delivered the event again."""


class Database:
    """Runs each statement in its own transaction, so uncommitted data is never read."""

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection
        self._pending_saves: list[_PendingSave] = []
        self._writer_task: asyncio.Task[None] | None = None
        self._first_locked_time = self._last_locked_time = -BUSY_TIMEOUT_SECONDS

    async def execute_sql(self, sql: str, *parameters: object) -> Any:
        """Run `sql` and return the first column of its first row, or None if there are no rows.

        Aggregate a list into one JSON value: fetching each row would reacquire the GIL.
        """
        while True:
            try:
                with translate_database_errors():
                    rows = await self._connection.execute_fetchall(sql, parameters)
                return next((row[0] for row in rows), None)
            except DatabaseLockedError:
                if not self._should_retry_lock():
                    raise
            await asyncio.sleep(POLL_INTERVAL_SECONDS)

    async def save_writes(self, writes: bytes) -> None:
        """Atomically commit `writes`, a JSON array of the operations defined in writes.sql."""
        future = asyncio.get_running_loop().create_future()
        self._pending_saves.append((writes, future))
        if self._writer_task is None:
            self._writer_task = asyncio.create_task(self._flush_pending_saves())
        await future

    async def close(self) -> None:
        if self._writer_task:
            await self._writer_task
        await self._connection.close()

    def _should_retry_lock(self) -> bool:
        """Return whether to retry. Callers share one timeout, so queued saves do not each wait in full."""
        now = time.monotonic()
        if now - self._last_locked_time > BUSY_TIMEOUT_SECONDS:
            self._first_locked_time = now
        self._last_locked_time = now
        return now - self._first_locked_time < BUSY_TIMEOUT_SECONDS

    async def _flush_pending_saves(self) -> None:
        try:
            while self._pending_saves:
                cumulative_sizes = accumulate([len(writes) for writes, _ in self._pending_saves])
                save_count = 1 + bisect(list(cumulative_sizes), BATCH_BYTES)
                batch = self._pending_saves[:save_count]
                self._pending_saves = self._pending_saves[save_count:]
                await self._commit_batch([save for save in batch if not save[1].cancelled()])
        finally:
            self._writer_task = None

    async def _commit_batch(self, batch: list[_PendingSave]) -> None:
        failure: Exception | None = None
        try:
            await self.execute_sql(
                _WRITE_BATCH_SQL, (b"[%b]" % b",".join([writes[1:-1] for writes, _ in batch])).decode()
            )
        except Exception as error:
            # Retry individually to isolate the failing save. Lock and I/O errors fail the whole batch.
            if len(batch) > 1 and not isinstance(error, DatabaseLockedError | CommitUnknownError):
                for save in batch:
                    await self._commit_batch([save])
                return
            is_duplicate = isinstance(error, sqlite3.IntegrityError) and "events.id" in str(error)
            failure = DuplicateEventError() if is_duplicate else error
        for _, future in batch:
            if future.done():
                continue
            if failure:
                future.set_exception(failure)
            else:
                future.set_result(None)

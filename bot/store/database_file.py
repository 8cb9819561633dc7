"""Creation, validation, migration and backup of the database file."""

import asyncio
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from importlib.resources import files
from pathlib import Path

import aiosqlite

from bot.store.migrations import MIGRATIONS, Migration

APPLICATION_ID = 0x45444745  # "EDGE"
BUSY_TIMEOUT_SECONDS = 1.0  # Must be below Discord's 3-second response deadline.
OWNER_ONLY_MODE = 0o600

# Without fullfsync, macOS leaves a commit in the disk's own cache.
_PRAGMAS = (
    "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA foreign_keys = ON;"
    "PRAGMA secure_delete = ON; PRAGMA temp_store = MEMORY;"
)
_CORRUPTION_MESSAGE = (
    "is damaged, or is not a database. It has been left as it is: restore a backup, or move it aside."
)
_MESSAGES_BY_ERROR_CODE = {
    sqlite3.SQLITE_BUSY: "is locked by another program.",
    sqlite3.SQLITE_LOCKED: "is locked by another program.",
    sqlite3.SQLITE_FULL: "is on a disk that is full.",
    sqlite3.SQLITE_IOERR: "could not be written. Its disk may be full or failing.",
    sqlite3.SQLITE_READONLY: "or its folder is read-only.",
    sqlite3.SQLITE_CANTOPEN: "could not be opened. Check that its folder exists and is not read-only.",
    sqlite3.SQLITE_CORRUPT: _CORRUPTION_MESSAGE,
    sqlite3.SQLITE_NOTADB: _CORRUPTION_MESSAGE,
}


class StoreError(Exception):
    """A database problem that the host can fix. The message names the cause."""


class DatabaseLockedError(StoreError):
    """Another connection holds the write lock."""


class CommitUnknownError(StoreError):
    """An I/O error occurred. A commit whose fsync failed may still be present after a restart."""


_EXCEPTIONS_BY_ERROR_CODE = {
    sqlite3.SQLITE_BUSY: DatabaseLockedError,
    sqlite3.SQLITE_IOERR: CommitUnknownError,
}


@contextmanager
def translate_database_errors() -> Iterator[None]:
    """Convert `OSError` and the SQLite errors in `_MESSAGES_BY_ERROR_CODE` to `StoreError`."""
    try:
        yield
    except sqlite3.Error as error:
        primary_code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if cause := _MESSAGES_BY_ERROR_CODE.get(primary_code):
            raise _EXCEPTIONS_BY_ERROR_CODE.get(primary_code, StoreError)(f"The database {cause}") from error
        raise
    except OSError as error:
        raise StoreError(f"The database or its folder cannot be used: {error.strerror}.") from error


async def open_connection(path: Path) -> aiosqlite.Connection:
    """Open, create or migrate the database at `path`.

    Raise `StoreError` without modifying the file if it is corrupt, too new or another program's.
    """
    with translate_database_errors():
        await asyncio.to_thread(_prepare_database_file, path)
        # timeout=0: `Database` retries on a lock itself, without blocking the connection's thread.
        connection = await aiosqlite.connect(path, timeout=0, isolation_level=None)
        try:
            await connection.executescript(_PRAGMAS + (files(__package__) / "writes.sql").read_text("utf-8"))
        except BaseException:
            await connection.close()
            raise
    return connection


def _prepare_database_file(path: Path) -> None:
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(OWNER_ONLY_MODE)
    with closing(sqlite3.connect(path, timeout=BUSY_TIMEOUT_SECONDS, isolation_level=None)) as connection:
        version = _read_validated_version(connection)
        for file_path in (path, Path(f"{path}-wal"), Path(f"{path}-shm")):
            if file_path.exists() and file_path.stat().st_mode & 0o077:
                file_path.chmod(file_path.stat().st_mode & OWNER_ONLY_MODE)
        connection.executescript(f"PRAGMA journal_mode = WAL; {_PRAGMAS}")
        for target_version, migration in enumerate(MIGRATIONS[version:], version + 1):
            _apply_migration(connection, target_version, migration)
        # A write, so that a read-only file is reported now and not at the first roll.
        connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")


def _read_validated_version(connection: sqlite3.Connection) -> int:
    application_id, version, object_count, check_result = connection.execute(
        "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master), quick_check"
        " FROM pragma_application_id, pragma_user_version, pragma_quick_check LIMIT 1"
    ).fetchone()
    if check_result != "ok":
        raise StoreError(f"The database {_CORRUPTION_MESSAGE}")
    if version > len(MIGRATIONS):
        raise StoreError(
            "The database was written by a newer Edgewise, and has been left as it is. Upgrade Edgewise."
        )
    if object_count and application_id != APPLICATION_ID:
        raise StoreError(
            "The database belongs to another program, and has been left as it is. Change DATABASE_PATH."
        )
    return int(version)


def _apply_migration(connection: sqlite3.Connection, target_version: int, migration: Migration) -> None:
    """Apply `migration` in one transaction, so that an error or a kill leaves the previous format intact."""
    script, rewrite = migration
    try:
        with translate_database_errors():
            connection.executescript(
                f"BEGIN IMMEDIATE; {script} PRAGMA user_version = {target_version};"
                f"PRAGMA application_id = {APPLICATION_ID};"
            )
            if rewrite:
                rewrite(connection)
            connection.execute("COMMIT")
    except Exception as error:
        raise StoreError(
            f"The upgrade to format {target_version} failed, and changed nothing. {error}"
        ) from error


def create_backup(source_path: Path, target_path: Path) -> None:
    """Back up a database, which may be in use. A plain file copy would omit its write-ahead log."""
    if not source_path.is_file():
        raise StoreError("There is no database there to back up. Check DATABASE_PATH.")
    if target_path.exists():
        raise StoreError(f"{target_path} already exists, and a backup never overwrites. Choose another name.")
    partial_path = target_path.with_name(f"{target_path.name}.partial")
    try:
        partial_path.unlink(missing_ok=True)
        partial_path.touch(OWNER_ONLY_MODE)
    except OSError as error:
        raise StoreError(f"{target_path} cannot be written: {error.strerror}.") from error
    try:
        with (
            translate_database_errors(),
            closing(sqlite3.connect(f"{source_path.resolve().as_uri()}?mode=ro", uri=True)) as connection,
        ):
            connection.execute("VACUUM INTO ?", (str(partial_path),))
            partial_path.rename(target_path)
    finally:
        partial_path.unlink(missing_ok=True)

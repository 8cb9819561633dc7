import asyncio
import itertools
import random
import sqlite3
import stat
from contextlib import closing

import pytest

from bot.client import create_bot
from bot.entropy import BlockRandom
from bot.shadowrun.characters.actions import edge
from bot.store import cache, database_file
from bot.store.database import DuplicateEventError
from bot.store.database_file import StoreError
from bot.store.store import Store
from bot.table import character_access
from bot.table.state import Channel, Invocation

EVENT_IDS = itertools.count(1000)


def open_store(path):
    return Store.open(path, random.Random(1), create_bot(path).registry)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "data" / "edgewise.db"


@pytest.fixture
async def store(path):
    store = await open_store(path)
    yield store
    await store.close()


def run_action(store, action, channel_id=1, event_id=None):
    return store.tables.run_action(
        Channel(channel_id, 1), Invocation(7, "Ann", event_id or next(EVENT_IDS), 0), action
    )


def set_edge_rating(table):
    return edge.set_rating(table, None, 20, None)


def spend_edge(table):
    return edge.spend_point(table, character_access.get_rolling_participant(table, None))


def get_remaining_edge(table):
    return edge.get_edge(table, character_access.get_rolling_participant(table, None)).remaining


def execute_script(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


async def test_concurrent_spends_each_take_one_point_despite_cache_eviction(store, monkeypatch):
    monkeypatch.setattr(cache, "MAX_CACHED_TABLES", 2)
    channel_ids = range(1, 9)
    await asyncio.gather(*(run_action(store, set_edge_rating, channel_id) for channel_id in channel_ids))
    await asyncio.gather(
        *(run_action(store, spend_edge, channel_id) for _ in range(15) for channel_id in channel_ids)
    )
    assert [await run_action(store, get_remaining_edge, channel_id) for channel_id in channel_ids] == [5] * 8


async def test_duplicate_event_fails_without_affecting_its_batch(store):
    await run_action(store, set_edge_rating, 1, event_id=5)
    await run_action(store, set_edge_rating, 2)
    duplicate_result, other_result = await asyncio.gather(
        run_action(store, spend_edge, 1, event_id=5), run_action(store, spend_edge, 2), return_exceptions=True
    )
    assert isinstance(duplicate_result, DuplicateEventError) and not isinstance(other_result, Exception)
    assert (
        await run_action(store, get_remaining_edge, 1),
        await run_action(store, get_remaining_edge, 2),
    ) == (20, 19)


async def test_saves_exceeding_batch_size_are_all_committed(store, monkeypatch):
    monkeypatch.setattr("bot.store.database.BATCH_BYTES", 600)
    table_ids = range(1, 21)
    await asyncio.gather(*(run_action(store, set_edge_rating, table_id) for table_id in table_ids))
    assert await store.database.execute_sql("SELECT count(DISTINCT table_id) FROM state") == len(table_ids)


@pytest.mark.parametrize("no_fsync", [None])  # Overrides the fixture, to read the real pragmas.
async def test_connection_uses_wal_and_full_sync(store):
    pragmas = ("journal_mode", "synchronous", "fullfsync")
    assert [await store.database.execute_sql(f"PRAGMA {name}") for name in pragmas] == ["wal", 2, 1]


@pytest.mark.parametrize(
    ("fault_sql", "recovery_sql", "expected_message"),
    [
        ("PRAGMA max_page_count = 1", "PRAGMA max_page_count = 100000", "disk that is full"),
        ("PRAGMA query_only = 1", "PRAGMA query_only = 0", "read-only"),
    ],
)
async def test_full_or_read_only_disk_saves_nothing_and_recovers(
    harness, ann, caplog, fault_sql, recovery_sql, expected_message
):
    await ann("/edge set rating:3")
    original_dump = harness.dump_database()
    database = harness.env.bot.store.database
    await database.execute_sql(fault_sql)
    response = await ann(
        "/character set",
        stats=", ".join(f"street {'x' * 80}{a}{b} 1" for a in "abcd" for b in "abcde") + ", edge 1",
    )
    assert (
        response.is_ephemeral
        and expected_message in response.text
        and harness.dump_database() == original_dump
        and expected_message in caplog.text
    )
    caplog.clear()
    await database.execute_sql(recovery_sql)
    assert "Edge 2/3" in (await ann("/roll pool:1 edge:True")).text


async def test_locked_database_saves_nothing_and_recovers(store, path):
    await run_action(store, set_edge_rating)
    with closing(sqlite3.connect(path)) as other_connection:
        other_connection.execute("BEGIN IMMEDIATE")
        with pytest.raises(StoreError, match="locked"):
            await run_action(store, spend_edge)
    await run_action(store, spend_edge)
    assert await run_action(store, get_remaining_edge) == 19


@pytest.mark.parametrize(
    ("invalidate", "expected_message"),
    [
        (lambda path: execute_script(path, "PRAGMA user_version = 999"), "newer Edgewise"),
        (lambda path: execute_script(path, "PRAGMA application_id = 1"), "another program"),
        (lambda path: path.write_bytes(b"my notes" * 100), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:-4096] + b"\xff" * 4096), "damaged"),
    ],
)
async def test_open_rejects_invalid_database_without_modifying_it(path, invalidate, expected_message):
    await (await open_store(path)).close()
    invalidate(path)
    original_bytes = path.read_bytes()
    with pytest.raises(StoreError, match=expected_message):
        await open_store(path)
    assert path.read_bytes() == original_bytes


async def test_live_backup_is_owner_only_and_restores(store, path):
    await run_action(store, set_edge_rating)
    backup_path = path.with_name("copy.db")
    database_file.create_backup(path, backup_path)
    await run_action(store, spend_edge)
    with pytest.raises(StoreError, match="already exists"):
        database_file.create_backup(path, backup_path)
    assert {stat.S_IMODE(file_path.stat().st_mode) for file_path in path.parent.iterdir()} == {0o600}
    backup_path.chmod(0o644)
    restored = await open_store(backup_path)
    assert (
        await run_action(restored, get_remaining_edge) == 20
        and stat.S_IMODE(backup_path.stat().st_mode) == 0o600
    )
    await restored.close()


def test_block_random_is_system_random_and_uniform():
    rng = BlockRandom()
    faces = [rng.randint(1, 6) for _ in range(60_000)]
    assert isinstance(rng, random.SystemRandom)
    assert all(9_300 < faces.count(face) < 10_700 for face in range(1, 7))  # Over 7 standard deviations.


async def test_spending_edge_does_not_rewrite_sheet(harness, kestrel):
    await kestrel("/edge spend")
    assert "Pistols" not in harness.dump_database()["steps"][-1][2]


CORRUPT_DATA_SQL = ['\'{"type":"gone","by":\' || ? || \'}\'', "'not JSON ' || ?", "CAST(x'ff' || ? AS TEXT)"]


@pytest.mark.parametrize("data", CORRUPT_DATA_SQL, ids=["unknown", "not JSON", "not text"])
async def test_corrupt_row_is_quarantined_and_table_stays_usable(harness, gm, kestrel, caplog, data):
    await kestrel("/roll pool:1")
    table_id = harness.channel.id
    event_id = harness.dump_database()["log"][0][2]
    harness.execute_sql(f"INSERT INTO state VALUES (?, 'roll', 1, {data})", table_id, kestrel.id)
    harness.execute_sql(
        f"INSERT INTO log VALUES (NULL, ?, ?, '', {data})", table_id, event_id + 1, kestrel.id
    )
    await harness.restart_bot()
    response = await kestrel("/dice expression:d6")
    assert (
        response.title == "3"
        and "set it aside" in response.followups.text
        and "cannot be read" in caplog.text
    )
    assert harness.execute_sql("SELECT kind, id FROM set_aside") == [("roll", 1)]
    assert (await kestrel("/log show")).text.count("↳") == 2
    await gm.click_button(await gm("/gm reset"), "Reset")
    for _ in range(2):
        assert (await gm("/gm undo")).title == "Undone"
    assert (
        await kestrel.click_button(await kestrel("/privacy delete"), "Delete")
    ).title == "Your data is deleted"
    assert harness.execute_sql("SELECT count(*) FROM set_aside UNION ALL SELECT count(*) FROM log") == [
        (0,),
        (0,),
    ]
    caplog.clear()


async def test_undo_stops_at_corrupt_record(harness, gm, kestrel, caplog):
    await kestrel("/edge spend")
    harness.execute_sql("UPDATE steps SET data = '[]' WHERE id = (SELECT max(id) FROM steps)")
    assert "goes back no further" in (await gm("/gm undo")).text
    await kestrel("/edge spend")
    assert (
        "Edge 2/3" in (await gm("/gm undo")).text and len(harness.execute_sql("SELECT * FROM set_aside")) == 2
    )
    caplog.clear()

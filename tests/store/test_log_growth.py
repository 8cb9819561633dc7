"""A change to an old roll must not scan the log entries that were written after it."""

import sqlite3
from contextlib import closing
from importlib.resources import files

import pytest

from bot.store.migrations import MIGRATIONS

ROLL_ID = 1


def count_write_instructions(write, later_entry_count):
    """Return the number of SQLite instructions that `write` runs on a roll with two log entries."""
    with closing(sqlite3.connect(":memory:")) as connection:
        for script, _ in MIGRATIONS:
            connection.executescript(script)
        connection.executescript((files("bot.store") / "writes.sql").read_text("utf-8"))
        last_event_id = later_entry_count + 2
        connection.executemany(
            "INSERT INTO log VALUES (NULL, 1, ?, '', json_object('roll', ?, 'visibility', 'gm'))",
            [*((event_id, event_id) for event_id in range(1, last_event_id)), (last_event_id, ROLL_ID)],
        )
        instructions = []
        connection.set_progress_handler(lambda: instructions.append(None), 1)
        connection.execute("INSERT INTO writes VALUES (?, 1, ?, NULL, ?)", write)
        instruction_count = len(instructions)
        sql = "SELECT event FROM log WHERE data NOT LIKE '%\"gm\"}' ORDER BY event"
        assert connection.execute(sql).fetchall() == [(ROLL_ID,), (last_event_id,)]
        return instruction_count


@pytest.mark.parametrize(
    "write", [("decide", ROLL_ID, '{"0":"won"}'), ("reveal", ROLL_ID, "[]"), ("undo", ROLL_ID, ROLL_ID)]
)
def test_write_cost_is_independent_of_later_entries(write):
    assert count_write_instructions(write, 2000) == count_write_instructions(write, 10)


@pytest.mark.parametrize(("later_roll_count", "is_restored"), [(2, True), (3, False)])
async def test_undo_restores_other_rolls_only_within_scan_limit(
    harness, gm, kestrel, bob, monkeypatch, later_roll_count, is_restored
):
    monkeypatch.setattr("bot.store.log.MAX_SCANNED_ENTRIES", 2)
    await kestrel("/roll pool:5")
    sql = "SELECT id FROM state WHERE kind = 'roll'"
    (roll_key,) = harness.execute_sql(sql)
    await gm.click_button(await gm("/gm reset"), "Reset")
    for _ in range(later_roll_count):
        await bob("/roll pool:2")
    await gm("/gm undo")
    assert (roll_key in harness.execute_sql(sql)) == is_restored
    assert "Kestrel" in (await kestrel("/character list")).text

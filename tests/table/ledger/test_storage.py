"""The size of a long ledger's writes, and its migration from format 2."""

import json
from contextlib import asynccontextmanager

from bot.table.ledger.rows import ENTRIES_PER_PAGE
from tests.store.test_format_2 import SCRIPT, STORED_IDS
from tests.store.test_formats import resume_stored_game

TABLE_ID, GM_ID, ANN_ID = map(int, STORED_IDS[1:4])
KESTREL_ID = 1456074443980800046
MAX_WRITE_BYTES = 6000


def build_format_2_ledger(entry_count):
    entries = [[1767225600, [1, 0], f"Job {index}"] for index in range(entry_count)]
    return {"type": "shadowrun.ledger", "lines": entries, "id": KESTREL_ID, "player": ANN_ID}


@asynccontextmanager
async def resume_with_ledger(directory, entry_count):
    """Resume a format 2 game whose last change took Kestrel's ledger to `entry_count` entries."""
    previous_rows = [["shadowrun.ledger", KESTREL_ID, build_format_2_ledger(entry_count - 1)]]
    record = [KESTREL_ID + 9000, GM_ID, "Gem", "/ledger award", None, previous_rows, TABLE_ID]
    script = (
        f"{SCRIPT}\nUPDATE state SET data = '{json.dumps(build_format_2_ledger(entry_count))}'"
        f" WHERE kind = 'shadowrun.ledger' AND id = {KESTREL_ID};"
        f"INSERT INTO steps VALUES (9000, {TABLE_ID}, '{json.dumps(record)}');"
    )
    async with resume_stored_game(directory, script, STORED_IDS) as harness:
        yield harness
        assert not harness.execute_sql("SELECT * FROM set_aside")


async def list_reasons(user):
    response = await user("/ledger show character:Kestrel")
    lines = response.embed.description.splitlines()
    while "Older" in response.buttons:
        response = await user.click_button(response, "Older")
        lines += response.embed.description.splitlines()
    return [line.rpartition(" · ")[2] for line in reversed(lines)]


def list_page_players(harness):
    sql = "SELECT json_extract(data, '$.player') FROM state WHERE kind = 'shadowrun.ledger_page'"
    return [player_id for (player_id,) in harness.execute_sql(sql)]


async def test_migration_keeps_every_entry_and_its_undo_record(tmp_path):
    async with resume_with_ledger(tmp_path, 41) as harness:
        assert await list_reasons(harness.ann) == [f"Job {index}" for index in range(41)]
        assert "Back to Kestrel: 40 karma" in (await harness.gm("/gm undo")).text
        await harness.gm("/ledger award karma:1 who:Kestrel reason:New")
        assert await list_reasons(harness.ann) == [*(f"Job {index}" for index in range(40)), "New"]


async def test_award_spend_and_undo_write_bounded_bytes_to_full_ledger(tmp_path, monkeypatch):
    async with resume_with_ledger(tmp_path, 1000) as harness:
        database = harness.env.bot.store.database
        save_writes, write_sizes = database.save_writes, []

        async def measure_writes(writes):
            write_sizes.append(len(writes))
            await save_writes(writes)

        monkeypatch.setattr(database, "save_writes", measure_writes)
        for _ in range(ENTRIES_PER_PAGE):
            await harness.gm("/ledger award karma:1 who:Kestrel")
        rows_before = harness.dump_database()["state"]
        await harness.ann("/ledger spend karma:1")  # Adds a page, and merges the oldest.
        assert len(list_page_players(harness)) == 50
        await harness.gm("/gm undo")
        assert harness.dump_database()["state"] == rows_before
        assert max(write_sizes) < MAX_WRITE_BYTES


async def test_pages_follow_character_through_transfer_and_deletion(tmp_path):
    async with resume_with_ledger(tmp_path, 41) as harness:
        await harness.gm("/character give character:Kestrel", player=harness.bob.member)
        assert list_page_players(harness) == [harness.bob.id] * 2
        await harness.gm("/gm undo")
        await harness.gm("/character delete character:Kestrel")
        assert not list_page_players(harness)
        await harness.gm("/gm undo")
        assert len(await list_reasons(harness.ann)) == 41
        await harness.ann.click_button(await harness.ann("/privacy delete"), "Delete")
        assert "Job " not in str(harness.dump_database())

"""Starts bots for the benchmarks. Tables are populated by playing one and copying its rows."""

import asyncio
import sqlite3
import time
from contextlib import asynccontextmanager, closing
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.bench.scenarios import USER_INDEXES, get_user_id
from tests.fake_discord import EDGEWISE_SCRIPT, FakeDiscord

BASELINE_SCRIPT = Path(__file__).with_name("baseline.py")
READY_DELAY_SECONDS = 2.5  # discord.py waits for further guilds before it reports ready.
TRACKER_IDLE_SECONDS = 0.3  # Exceeds the delay between a change and its tracker update.
TEMPLATE_TABLE_ID = 1


@asynccontextmanager
async def start_bot(script=EDGEWISE_SCRIPT, populate=None, table_ids=()):
    """Start a bot without rate limits. `populate(discord, channel_id)` plays the template of `table_ids`."""
    with TemporaryDirectory() as directory:
        async with FakeDiscord(has_rate_limits=False) as discord:
            discord.bot_directory = Path(directory)
            if populate:
                async with discord.run_bot(discord.bot_directory) as process:
                    await populate(discord, TEMPLATE_TABLE_ID)
                    process.terminate()
                    await process.wait()
                copy_template_table(discord.bot_directory / "edgewise.db", table_ids)
            async with discord.run_bot(discord.bot_directory, script=script) as process:
                await asyncio.sleep(READY_DELAY_SECONDS)
                yield discord, process


def copy_template_table(database_path, table_ids):
    """Copy the template's state and log to `table_ids`, with separate users and libraries for each."""
    # A user's id is also the id of their library's table and of their rows.
    data_sql = "data"
    for index in USER_INDEXES:
        data_sql = f"replace({data_sql}, '{get_user_id(TEMPLATE_TABLE_ID, index)}', :user_{index})"
    id_cases = " ".join(
        f"WHEN {get_user_id(TEMPLATE_TABLE_ID, index)} THEN :user_{index}" for index in USER_INDEXES
    )
    statements = (
        "INSERT INTO tables SELECT :target, guild_id FROM tables WHERE id = :source",
        f"INSERT INTO state SELECT :target, kind, CASE id {id_cases} ELSE id END, {data_sql}"
        " FROM state WHERE table_id = :source",
        f"INSERT INTO log SELECT NULL, :target, event, name, {data_sql} FROM log WHERE table_id = :source",
    )
    parameters = []
    for table_id in set(table_ids) - {TEMPLATE_TABLE_ID}:
        user_ids = {f"user_{index}": get_user_id(table_id, index) for index in USER_INDEXES}
        library_ids = [
            (get_user_id(TEMPLATE_TABLE_ID, index), get_user_id(table_id, index)) for index in USER_INDEXES
        ]
        for source, target in [(TEMPLATE_TABLE_ID, table_id), *library_ids]:
            parameters.append(user_ids | {"source": source, "target": target})
    with closing(sqlite3.connect(database_path)) as connection, connection:
        for statement in statements:
            connection.executemany(statement, parameters)


async def wait_until_idle(discord, idle_seconds=TRACKER_IDLE_SECONDS):
    """Wait until the bot has made no request for `idle_seconds`."""
    while (remaining_seconds := discord.last_request_time + idle_seconds - time.perf_counter()) > 0:
        await asyncio.sleep(remaining_seconds)

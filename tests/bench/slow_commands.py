"""Duration of imports, charts and log commands, and their effect on another table's roll latency."""

import asyncio
import itertools
import sqlite3
import time
from contextlib import closing
from statistics import median

import psutil

from tests.bench.bots import start_bot
from tests.bench.load import build_command_loop, measure_load
from tests.chummer_builders import build_full_save
from tests.fake_discord import USER_ID

USER_IDS = itertools.count(USER_ID + 1)  # A new user for each run avoids the per-user rate limit.


async def measure_command(
    discord, process, name, channel_id, command, /, repeat_count=3, concurrency=1, **options
):
    bot_process = psutil.Process(process.pid)
    durations = []
    roll_latencies = [0.0]
    initial_rss = peak_rss = bot_process.memory_info().rss
    for _ in range(repeat_count):
        start_time = time.perf_counter()
        user_id = next(USER_IDS)
        pending_responses = asyncio.gather(
            *(discord.run_command(channel_id, command, user=user_id, **options) for _ in range(concurrency))
        )
        pending_responses.add_done_callback(
            lambda _, start_time=start_time: durations.append(time.perf_counter() - start_time)
        )
        while not pending_responses.done():
            roll_start_time = time.perf_counter()
            await discord.run_command(99, "roll", pool="12")
            roll_latencies.append(time.perf_counter() - roll_start_time)
            peak_rss = max(peak_rss, bot_process.memory_info().rss)
            await asyncio.sleep(0.02)
        responses = await pending_responses
        assert all(response["embeds"] or "attachments" in response for response in responses), responses
        if command == "character import":
            await discord.run_command(channel_id, "character delete", user=user_id)
    print(
        f"| {name} | {median(durations) * 1000:,.0f} ms | {max(roll_latencies) * 1000:.0f} ms | "
        f"+{(peak_rss - initial_rss) / 2**20:.0f} MiB |",
        flush=True,
    )


async def fill_log(discord, channel_id, roll_count):
    """Make 1,000 rolls, then duplicate their log entries with SQL until there are `roll_count`."""
    for _ in range(1000):
        await discord.run_command(channel_id, "roll", pool="12")
    with closing(sqlite3.connect(discord.bot_directory / "edgewise.db")) as connection, connection:
        copy_sql = "INSERT INTO log SELECT NULL, table_id, event - ?, name, data FROM log"
        copy_sql += " WHERE table_id = ? ORDER BY id LIMIT 1000"
        connection.executemany(
            copy_sql, [(copy_index << 32, channel_id) for copy_index in range(1, roll_count // 1000)]
        )


async def measure_slow_commands():
    print("| Work | Takes | Another table's slowest roll | Memory |")
    async with start_bot() as bot:
        discord, process = bot
        await discord.run_command(1, "gm claim")
        await discord.run_command(1, "gm rules", preset="sr4a")
        await measure_command(*bot, "/odds roll, 12 dice", 1, "odds roll", pool="12", threshold="4")
        await measure_command(
            *bot, "/odds opposed, 100 against 100", 1, "odds opposed", pool="100", against="100"
        )
        await measure_command(*bot, "/odds check", 1, "odds check", dc="15")
        for channel_id, rules, pool in ((2, "house", "1"), (1, "sr4a", "25"), (1, "sr4a", "100")):
            name = f"/odds extended, {pool} dice to 200, {rules}"
            await measure_command(
                *bot, name, channel_id, "odds extended", pool=pool, threshold="200", interval="1h", rush=True
            )
        for size_bytes in (500_000, 5_000_000):
            await measure_command(
                *bot,
                f"Import, {size_bytes / 1e6} MB",
                2,
                "character import",
                file=build_full_save(size_bytes),
            )
        await measure_command(
            *bot,
            "Ten such imports at once",
            2,
            "character import",
            repeat_count=1,
            concurrency=10,
            file=build_full_save(size_bytes),
        )
        for channel_id, roll_count in ((3, 10_000), (4, 100_000)):
            await fill_log(discord, channel_id, roll_count)
            for command, options in (
                ("roll", {"pool": "12"}),
                ("log show", {}),
                ("log show", {"character": "Nobody"}),
            ):
                result = await measure_load(
                    process, build_command_loop(discord, command, **options), [channel_id], 1
                )
                latency_ms = 1000 / result.interactions_per_second
                print(f"| /{command} {options}, {roll_count:,} in the log | {latency_ms:.1f} ms | | |")
            for command, options in (
                ("log stats", {}),
                ("log export", {}),
                ("log export", {"format": "json"}),
            ):
                await measure_command(
                    *bot,
                    f"/{command} {options}, {roll_count:,} in the log",
                    channel_id,
                    command,
                    repeat_count=1,
                    **options,
                )

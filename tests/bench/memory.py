"""Resident memory, compared with the baseline bot's after the same number of interactions."""

import asyncio
import itertools
import time
from functools import partial

from tests.bench.bots import BASELINE_SCRIPT, start_bot, wait_until_idle
from tests.bench.load import CHANNEL_COUNT, get_memory_mib
from tests.bench.scenarios import COMBATANT_COUNTS, PLAYER, build_step_event, populate_table


async def run_in_all_tables(discord, table_ids, line):
    """Run the step `line` once in each table. Return the steps per second."""

    async def run_worker(offset):
        for table_id in table_ids[offset::CHANNEL_COUNT]:
            response = await discord.send_interaction(build_step_event(discord, table_id, PLAYER, line, None))
            assert response.get("embeds"), response

    start_time = time.perf_counter()
    await asyncio.gather(*map(run_worker, range(CHANNEL_COUNT)))
    return len(table_ids) / (time.perf_counter() - start_time)


async def measure_baseline_memory(table_ids):
    async with start_bot(BASELINE_SCRIPT) as (discord, process):
        rate = await run_in_all_tables(discord, table_ids, "/roll pool:12")
        print(f"| Baseline | {rate:,.0f}/s | {get_memory_mib(process):.1f} MiB |", flush=True)
        return get_memory_mib(process)


def format_memory(process, baseline_mib):
    memory_mib = get_memory_mib(process)
    return f"{memory_mib:.1f} MiB | {memory_mib - baseline_mib:+.1f} MiB over the baseline"


async def measure_memory_growth():
    """Measure memory over 100,000 rolls with buttons, spread across 10,000 tables."""
    table_ids = range(1000, 11000)

    async def set_edge(discord, channel_id):
        await run_in_all_tables(discord, [channel_id], "/edge set rating:3")

    baseline_mib = await measure_baseline_memory(table_ids)
    async with start_bot(populate=set_edge, table_ids=table_ids) as (discord, process):
        for round_number in range(1, 11):
            rate = await run_in_all_tables(discord, table_ids, "/roll pool:12")
            roll_count = round_number * len(table_ids)
            print(
                f"| {roll_count:,} rolls | {rate:,.0f}/s | {format_memory(process, baseline_mib)} |",
                flush=True,
            )
        size_bytes = sum(file.stat().st_size for file in discord.bot_directory.glob("edgewise.db*"))
        print(f"Database: {size_bytes / 2**20:.0f} MiB")


async def measure_table_memory(*sizes):
    """Measure memory after 514 tables are used in turn, then with all of them busy at once."""
    table_ids = range(1, 515)
    baseline_mib = await measure_baseline_memory(table_ids)
    for size in sizes or COMBATANT_COUNTS:
        populate = partial(populate_table, combatant_count=COMBATANT_COUNTS[size])
        async with start_bot(populate=populate, table_ids=table_ids) as (discord, process):
            lines = ("/roll pool:pistols", "/init show")
            for table_id, line in itertools.product(table_ids, lines):
                await discord.send_interaction(build_step_event(discord, table_id, PLAYER, line, None))
                await asyncio.sleep(0.005)
            await wait_until_idle(discord)
            print(f"| {size} tables, in turn | {format_memory(process, baseline_mib)} |", flush=True)
            for line in lines:
                await run_in_all_tables(discord, table_ids, line)
            await wait_until_idle(discord)
            print(f"| {size} tables, all busy | {format_memory(process, baseline_mib)} |", flush=True)

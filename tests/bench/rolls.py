"""Throughput and memory of `/roll pool:12`, compared with the baseline bot."""

from statistics import median

from tests.bench.bots import BASELINE_SCRIPT, start_bot
from tests.bench.load import CHANNEL_IDS, build_command_loop, get_memory_mib, measure_load
from tests.fake_discord import get_custom_ids

ROUND_COUNT = 7
ROUND_SECONDS = 3


async def measure_roll_throughput():
    """Alternate between the baseline and Edgewise, so that system noise affects both equally."""
    async with start_bot(BASELINE_SCRIPT) as baseline, start_bot() as edgewise:
        discord, _ = edgewise
        for channel_id in CHANNEL_IDS:
            await discord.run_command(channel_id, "edge set", rating=3)
        assert "Add Edge dice" in get_custom_ids(await discord.run_command(1, "roll", pool="12"))
        bots = {"Baseline": baseline, "Edgewise": edgewise}
        results = {name: [] for name in bots}
        for _ in range(ROUND_COUNT):
            for name, (discord, process) in bots.items():
                command_loop = build_command_loop(discord, "roll", pool="12")
                results[name].append(await measure_load(process, command_loop, CHANNEL_IDS, ROUND_SECONDS))
        for name, (_, process) in bots.items():
            rate, cpu, p99, _ = map(median, zip(*results[name], strict=True))
            memory_mib = get_memory_mib(process)
            print(f"| {name} | {rate:,.0f}/s | {cpu:.0f} µs | p99 {p99:.0f} ms | {memory_mib:.0f} MiB |")
        ratios = sorted(
            result.interactions_per_second / baseline_result.interactions_per_second
            for baseline_result, result in zip(*results.values(), strict=True)
        )
        print(f"Share of the baseline: {median(ratios):.2f} (from {ratios[0]:.2f} to {ratios[-1]:.2f})")

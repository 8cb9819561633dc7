"""Time to the first reply of commands, buttons, modals and autocomplete, relative to the baseline bot."""

import asyncio
import time
from collections import defaultdict
from functools import partial
from statistics import median
from typing import NamedTuple

from tests.bench.bots import BASELINE_SCRIPT, TRACKER_IDLE_SECONDS, start_bot, wait_until_idle
from tests.bench.load import CHANNEL_COUNT, CHANNEL_IDS, build_command_loop, measure_load
from tests.bench.scenarios import (
    COLD_SUN_STEPS,
    COMBATANT_COUNTS,
    GM,
    LIBRARY_STEPS,
    MAIN_STEPS,
    PLAYER,
    SR5_STEPS,
    STEPS_WITHOUT_EMBED,
    build_step_event,
    populate_cold_sun_table,
    populate_sr5_table,
    populate_table,
    select_steps,
)
from tests.fake_discord import get_custom_ids

BURST_ROUND_COUNT = 3
SUSTAINED_ROUND_COUNT = 5
SUSTAINED_ROUND_SECONDS = 0.7
SUSTAINED_STEPS = [
    (PLAYER, "/roll pool:12"),
    (PLAYER, "/roll pool:Pistols"),
    (PLAYER, "/roll pool:pistols +2 smartlink"),
    (PLAYER, "/roll pool:?pist"),
    (PLAYER, "/character show"),
    (GM, "/init next"),
]
TABLE_HEADER = "| Step | µs to the reply | Share of baseline | Requests | Bot-token requests |"


class StepCost(NamedTuple):
    microseconds: float
    baseline_ratio: float  # Throughput relative to the baseline bot.
    request_count: float
    bot_token_request_count: float


def print_median_cost(line, costs):
    cost = StepCost(*map(median, zip(*costs, strict=True)))
    print(
        f"| {line} | {cost.microseconds:,.0f} | {cost.baseline_ratio:.2f} "
        f"| {cost.request_count:.2f} | {cost.bot_token_request_count:.2f} |",
        flush=True,
    )


def reset_request_counts(discord):
    discord.request_count = discord.bot_token_request_count = 0


def compute_cost(discord, step_count, microseconds, baseline_microseconds):
    return StepCost(
        microseconds,
        baseline_microseconds / microseconds,
        discord.request_count / step_count,
        discord.bot_token_request_count / step_count,
    )


async def measure_burst(discord, events):
    """Send `events` concurrently. Return their first replies, and the microseconds per event."""
    start_time = time.perf_counter()
    responses = await asyncio.gather(*map(discord.send_interaction, events))
    return responses, (time.perf_counter() - start_time) / len(events) * 1e6


async def measure_scenario(discord, baseline, steps):
    """Print each step's median cost. `baseline` runs before every step, under the same noise."""
    costs_by_step = defaultdict(list)
    for round_number in range(1, BURST_ROUND_COUNT + 1):
        last_messages = dict.fromkeys(CHANNEL_IDS)
        for step_index, (user_index, line) in enumerate(steps):
            costs = costs_by_step[step_index]
            _, baseline_microseconds = await measure_burst(
                baseline,
                [baseline.build_command_event(channel_id, "roll", pool="12") for channel_id in CHANNEL_IDS],
            )
            events = [
                build_step_event(discord, channel_id, user_index, line, last_messages[channel_id])
                for channel_id in CHANNEL_IDS
            ]
            reset_request_counts(discord)
            responses, microseconds = await measure_burst(discord, events)
            # Only the first round needs the full wait to find the steps that make no further request.
            has_later_requests = not costs or costs[0].request_count > 1
            await wait_until_idle(discord, TRACKER_IDLE_SECONDS if has_later_requests else 0.02)
            costs.append(compute_cost(discord, CHANNEL_COUNT, microseconds, baseline_microseconds))
            for channel_id, response in zip(CHANNEL_IDS, responses, strict=True):
                is_valid = response.get("embeds") or "choices" in response or line in STEPS_WITHOUT_EMBED
                assert is_valid, (step_index, line, response)
                is_modal = "custom_id" in response
                if not is_modal and get_custom_ids(response):
                    last_messages[channel_id] = response
            if round_number == BURST_ROUND_COUNT:
                print_median_cost(line, costs)


async def measure_interactions(*arguments):
    """Send each step to all tables at once. `arguments` are table sizes, and substrings of steps or games."""
    sizes = [argument for argument in arguments if argument in COMBATANT_COUNTS]
    filters = [argument for argument in arguments if argument not in sizes]
    scenarios = {
        "Shadowrun": (populate_table, MAIN_STEPS),
        "Fifth edition": (populate_sr5_table, SR5_STEPS),
        "Cold Sun": (populate_cold_sun_table, COLD_SUN_STEPS + LIBRARY_STEPS),
    }
    async with start_bot(BASELINE_SCRIPT) as (baseline, _):
        for size in sizes or ["full"]:
            for game, (populate_game, all_steps) in scenarios.items():
                steps = all_steps if game in filters else select_steps(all_steps, filters)
                if not steps:
                    continue
                populate = partial(populate_game, combatant_count=COMBATANT_COUNTS[size])
                async with start_bot(populate=populate, table_ids=CHANNEL_IDS) as (discord, process):
                    print(f"{game}, {size} tables, process {process.pid}\n{TABLE_HEADER}", flush=True)
                    await measure_burst(  # Loads each table and posts its tracker.
                        discord,
                        [
                            build_step_event(discord, table_id, GM, "/init show", None)
                            for table_id in CHANNEL_IDS
                        ],
                    )
                    await wait_until_idle(discord)
                    await measure_scenario(discord, baseline, steps)


async def measure_sustained_load(*filters):
    """Repeat each of `SUSTAINED_STEPS` at full tables, alternating with the baseline bot."""
    populate = partial(populate_table, combatant_count=COMBATANT_COUNTS["full"])
    async with (
        start_bot(BASELINE_SCRIPT) as (baseline, baseline_process),
        start_bot(populate=populate, table_ids=CHANNEL_IDS) as (discord, process),
    ):
        print(f"Full tables, process {process.pid}\n{TABLE_HEADER}", flush=True)
        baseline_loop = build_command_loop(baseline, "roll", pool="12")
        for user_index, line in select_steps(SUSTAINED_STEPS, filters):

            async def generate_requests(channel_id, user_index=user_index, line=line):
                while True:
                    yield discord.send_interaction(
                        build_step_event(discord, channel_id, user_index, line, None)
                    )

            costs = []
            for _ in range(SUSTAINED_ROUND_COUNT):
                baseline_result = await measure_load(
                    baseline_process, baseline_loop, CHANNEL_IDS, SUSTAINED_ROUND_SECONDS
                )
                reset_request_counts(discord)
                result = await measure_load(process, generate_requests, CHANNEL_IDS, SUSTAINED_ROUND_SECONDS)
                await wait_until_idle(discord)
                costs.append(
                    compute_cost(
                        discord,
                        result.interaction_count,
                        1e6 / result.interactions_per_second,
                        1e6 / baseline_result.interactions_per_second,
                    )
                )
            print_median_cost(line, costs)

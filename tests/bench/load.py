"""Closed-loop load on a running bot: each channel sends its next event after the previous response."""

import asyncio
import time
from typing import NamedTuple

import psutil

CHANNEL_COUNT = 64
CHANNEL_IDS = range(1, CHANNEL_COUNT + 1)


class LoadResult(NamedTuple):
    interactions_per_second: float
    cpu_microseconds: float  # The bot's CPU time per interaction, over all threads.
    p99_milliseconds: float
    interaction_count: int


async def measure_load(process, generate_requests, channel_ids, duration_seconds):
    """Measure `process` under load from all of `channel_ids` concurrently.

    `generate_requests(channel_id)` is an async generator that yields awaitables and is sent their responses.
    """
    latencies = []

    async def run_channel(channel_id):
        requests = generate_requests(channel_id)
        response = None
        while time.perf_counter() < deadline:
            request = await requests.asend(response)
            request_time = time.perf_counter()
            response = await request
            latencies.append(time.perf_counter() - request_time)
            assert response.get("embeds") or "choices" in response or response.get("attachments"), response

    initial_cpu_seconds = get_cpu_seconds(process)
    start_time = time.perf_counter()
    deadline = start_time + duration_seconds
    await asyncio.gather(*map(run_channel, channel_ids))
    elapsed_seconds = time.perf_counter() - start_time
    cpu_seconds = get_cpu_seconds(process) - initial_cpu_seconds
    return LoadResult(
        interactions_per_second=len(latencies) / elapsed_seconds,
        cpu_microseconds=cpu_seconds / len(latencies) * 1e6,
        p99_milliseconds=sorted(latencies)[len(latencies) * 99 // 100] * 1000,
        interaction_count=len(latencies),
    )


def build_command_loop(discord, command, **options):
    async def generate_requests(channel_id):
        while True:
            yield discord.run_command(channel_id, command, **options)

    return generate_requests


def get_cpu_seconds(process):
    return sum(psutil.Process(process.pid).cpu_times()[:2])


def get_memory_mib(process):
    return psutil.Process(process.pid).memory_info().rss / 2**20

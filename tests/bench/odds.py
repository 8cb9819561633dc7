"""Compares the time to compute odds with icepool's, with cold caches for both."""

import time
from statistics import median

import icepool

from bot.shadowrun.checks.rules import odds as check_odds
from bot.shadowrun.dice.rules import odds as dice_odds
from bot.shadowrun.dice.rules.dice_rules import EdgeUse
from bot.shadowrun.dice.rules.rulesets import HOUSE
from tests.oracle import build_pool_die

POOL_CASES = [
    (12, None),
    (40, None),
    (100, None),
    (12, EdgeUse.REROLL),
    (40, EdgeUse.REROLL),
    (12, EdgeUse.DICE),
    (12, EdgeUse.BEFORE),
]


def measure_uncached(compute, repeat_count):
    durations = []
    for _ in range(repeat_count):
        dice_odds._compute_exploding_weights.cache_clear()
        icepool.d6 = icepool.Die(range(1, 7))  # A die keeps its own cache.
        start_time = time.perf_counter()
        compute()
        durations.append(time.perf_counter() - start_time)
    return median(durations) * 1000


async def measure_odds():
    print("| Dice | Edge | Edgewise | icepool | Times faster | icepool, hits alone |")
    for pool, edge_use in POOL_CASES:
        edgewise_ms = measure_uncached(
            lambda pool=pool, edge_use=edge_use: check_odds.compute_success_odds(
                dice_odds.compute_hit_distribution(pool, edge_use, 4), 4, HOUSE
            ),
            21,
        )
        icepool_ms = measure_uncached(
            lambda pool=pool, edge_use=edge_use: build_pool_die(pool, edge_use, 4), 3
        )
        hits_only_ms = measure_uncached(lambda pool=pool: pool @ icepool.Die([0, 0, 1]), 5)
        speedup = icepool_ms / edgewise_ms
        figures = f"{edgewise_ms:.2f} ms | {icepool_ms:,.1f} ms | {speedup:,.0f} | {hits_only_ms:.2f} ms"
        print(f"| {pool} | {edge_use or 'none'} | {figures} |", flush=True)

"""Open-loop load within Discord's rate limits: many usual fights, each taking a step every 5 seconds."""

import asyncio
import itertools
import random
import re
import time
from collections import Counter
from functools import partial

from tests.bench.bots import start_bot, wait_until_idle
from tests.bench.load import CHANNEL_COUNT, get_cpu_seconds, get_memory_mib
from tests.bench.scenarios import (
    COMBATANT_COUNTS,
    GM,
    OTHER_PLAYER,
    PLAYER,
    build_step_event,
    get_user_id,
    populate_table,
)
from tests.fake_discord import get_custom_ids, get_title

DEFAULT_FIGHT_COUNTS = (500, 1000, 1500)
STEP_INTERVAL_SECONDS = 5
STEPS_PER_FIGHT = 4
REPLY_TIMEOUT_SECONDS = 3
TYPED_ATTACK_SHARE = 0.5  # Of NPC attacks. A typed attack has a private reply, so its card is a channel post.


class Fight:
    """Plays one table, by clicking the buttons of the messages that are in its channel."""

    def __init__(self, discord, channel_id):
        self.discord = discord
        self.channel_id = channel_id
        self.rng = random.Random(channel_id)
        self.events = self._generate_events()

    def build_event(self, user_index, line, message=None):
        return build_step_event(self.discord, self.channel_id, user_index, line, message)

    def _find_tracker(self):
        messages = self.discord.messages.iter_public_messages(self.channel_id, "Next")
        return next((message for message in messages if get_title(message).startswith("Turn")), None)

    def _generate_events(self):
        while True:
            if tracker := self._find_tracker():
                yield from self._generate_phase_events(tracker)
            else:
                yield self.build_event(GM, "/init show")

    def _generate_phase_events(self, tracker):
        """Yield one action phase: an attack, its resolution, a roll, a marked action and Next."""
        name = re.search(r"▶.*?\*\*(.+?)\*\*", tracker["embeds"][0]["description"])[1]
        user_index = {"Möth": PLAYER, "Wire": OTHER_PLAYER}.get(name, GM)
        is_npc = user_index == GM
        target = "Möth" if is_npc else "Ganger 1"
        if is_npc and self.rng.random() < TYPED_ATTACK_SHARE:
            yield self.build_event(GM, f"/attack target:{target} pool:9 damage:1S")
        else:
            yield self.build_event(user_index, "[Attack]", tracker)
            fields = {"target": [target], "pool": "9", "damage": "1S", "modifier": ["0"]}
            user_id = get_user_id(self.channel_id, user_index)
            yield self.discord.build_modal_event(self.channel_id, tracker, "Attack", user_id, **fields)
        for label in ("Defend", "Resist") if is_npc else ("Resolve",):
            for card in list(
                itertools.islice(self.discord.messages.iter_public_messages(self.channel_id, label), 1)
            ):
                yield self.build_event(PLAYER if is_npc else GM, f"[{label}]", card)
        yield self.build_event(self.rng.choice((PLAYER, OTHER_PLAYER)), "/roll pool:perception")
        for label in ("Use a Simple Action", "Next"):
            tracker = self._find_tracker() or tracker
            if label in get_custom_ids(tracker):
                yield self.build_event(user_index, f"[{label}]", tracker)

    async def advance_to_random_step(self):
        for line in ["/init show"] + ["/init next"] * self.rng.randrange(COMBATANT_COUNTS["usual"]):
            await self.discord.send_interaction(self.build_event(GM, line))
        for _ in range(self.rng.randrange(6)):
            await self.discord.send_interaction(next(self.events))


async def measure_fights(discord, process, fights):
    latencies, failures = [], Counter()

    async def play_fight(fight):
        first_time = start_time + fight.rng.random() * STEP_INTERVAL_SECONDS
        for step_index in range(STEPS_PER_FIGHT):
            # Latency counts from the scheduled time, so that a late sender cannot hide an overload.
            scheduled_time = first_time + step_index * STEP_INTERVAL_SECONDS
            await asyncio.sleep(scheduled_time - time.perf_counter())
            try:
                async with asyncio.timeout(REPLY_TIMEOUT_SECONDS):
                    response = await discord.send_interaction(next(fight.events))
                if not (response.get("embeds") or "custom_id" in response):
                    failures[response.get("content")] += 1
            except TimeoutError:
                failures[f"No reply in {REPLY_TIMEOUT_SECONDS} s"] += 1
            latencies.append(time.perf_counter() - scheduled_time)

    discord.bot_token_request_count = 0
    discord.error_counts.clear()
    initial_cpu_seconds, initial_own_cpu_seconds = get_cpu_seconds(process), time.process_time()
    start_time = time.perf_counter()
    await asyncio.gather(*map(play_fight, fights))
    elapsed_seconds = time.perf_counter() - start_time
    cpu_share = (get_cpu_seconds(process) - initial_cpu_seconds) / elapsed_seconds
    own_cpu_share = (time.process_time() - initial_own_cpu_seconds) / elapsed_seconds
    await wait_until_idle(discord)  # Count the requests that the bot has queued.
    backlog_seconds = max(0, discord.last_request_time - start_time - elapsed_seconds)
    latencies.sort()
    p50, p99 = (latencies[len(latencies) * percentile // 100] * 1000 for percentile in (50, 99))
    print(
        f"| {len(fights):,} | {len(latencies) / elapsed_seconds:.0f} | {p50:,.0f} ms | {p99:,.0f} ms "
        f"| {discord.bot_token_request_count / len(latencies):.3f} | {discord.error_counts[429]} "
        f"| {discord.error_counts[401] + discord.error_counts[403]} | {backlog_seconds:.1f} s "
        f"| {cpu_share:.0%} | {own_cpu_share:.0%} | {get_memory_mib(process):.0f} MiB |",
        flush=True,
    )
    for reason, count in failures.most_common(5):
        print(f"  Failed steps: {count} × {reason}", flush=True)


async def measure_capacity(*arguments):
    fight_counts = sorted(map(int, arguments or DEFAULT_FIGHT_COUNTS))
    populate = partial(populate_table, combatant_count=COMBATANT_COUNTS["usual"])
    table_ids = range(1, fight_counts[-1] + 1)
    print(
        "| Fights | Steps a second | p50 | p99 | Bot-token requests per step | 429s | 401s and 403s "
        "| Backlog | Bot CPU | Stand-in CPU | Memory |",
        flush=True,
    )
    async with start_bot(populate=populate, table_ids=table_ids) as (discord, process):
        fights = []
        for fight_count in fight_counts:
            new_fights = [Fight(discord, table_id) for table_id in table_ids[len(fights) : fight_count]]
            discord.rate_limiter.is_enabled = False
            for batch in itertools.batched(new_fights, CHANNEL_COUNT, strict=False):
                await asyncio.gather(*(fight.advance_to_random_step() for fight in batch))
            fights += new_fights
            for batch in itertools.batched(fights, CHANNEL_COUNT, strict=False):  # Every fight is under way.
                await asyncio.gather(*(discord.send_interaction(next(fight.events)) for fight in batch))
            await wait_until_idle(discord)
            discord.rate_limiter.is_enabled = True
            await measure_fights(discord, process, fights)

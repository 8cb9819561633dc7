"""Tracks in-flight interactions, per-user quotas for slow jobs, and the order of replies."""

import asyncio
import time
from collections import OrderedDict
from collections.abc import AsyncIterator, Collection, Coroutine
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from math import ceil
from typing import Any

from bot.core.errors import UserError

MAX_TRACKED_EVENTS = 4096
DRAIN_TIMEOUT_SECONDS = 10
MAX_CONCURRENT_SLOW_JOBS = 2
MAX_SLOW_JOBS_PER_MINUTE = 30


@dataclass(slots=True)
class _UserQuota:
    window_start_time: float
    job_count: int = 0
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)


class Workload:
    def __init__(self) -> None:
        self.is_closing = False
        self.in_flight_tasks: set[asyncio.Task[Any] | None] = set()
        self._seen_event_ids: OrderedDict[int, None] = OrderedDict()
        self._user_quotas: dict[int, _UserQuota] = {}
        self.cpu_semaphore = asyncio.Semaphore(MAX_CONCURRENT_SLOW_JOBS)  # Limits CPU-bound jobs.
        self._last_reply_events: dict[int, asyncio.Event] = {}

    def claim_event(self, event_id: int) -> bool:
        """Record `event_id` and return whether this is its first delivery.

        The caller must drop a duplicate silently: even an error reply would race the first delivery's reply.
        """
        if event_id in self._seen_event_ids:
            return False
        self._seen_event_ids[event_id] = None
        if len(self._seen_event_ids) > MAX_TRACKED_EVENTS:
            self._seen_event_ids.popitem(last=False)
        return True

    def start_task(self, coroutine: Coroutine[Any, Any, None]) -> None:
        """Run `coroutine` in the background. `drain_tasks` waits for it."""
        task = asyncio.create_task(coroutine)
        self.in_flight_tasks.add(task)
        task.add_done_callback(self.in_flight_tasks.discard)

    async def drain_tasks(self) -> None:
        """Wait for in-flight tasks, including the background tasks that they start."""
        self.is_closing = True
        with suppress(TimeoutError):
            async with asyncio.timeout(DRAIN_TIMEOUT_SECONDS):
                while tasks := [task for task in self.in_flight_tasks if task and not task.done()]:
                    await asyncio.wait(tasks)

    def enforce_rate_limit(self, user_id: int) -> None:
        """Count one slow job for `user_id`. Raise `UserError` if the per-minute quota is used up."""
        now = time.monotonic()
        self._user_quotas = {
            quota_user_id: quota
            for quota_user_id, quota in self._user_quotas.items()
            if now - quota.window_start_time < 60 or quota.lock.locked()
        }
        quota = self._user_quotas.setdefault(user_id, _UserQuota(now))
        if quota.job_count >= MAX_SLOW_JOBS_PER_MINUTE:
            retry_seconds = max(1, ceil(60 - (now - quota.window_start_time)))
            raise UserError(
                f"That is {MAX_SLOW_JOBS_PER_MINUTE} imports, exports or charts in a minute. "
                f"Wait {retry_seconds} seconds."
            )
        quota.job_count += 1

    def get_user_lock(self, user_id: int) -> asyncio.Lock:
        """Return the lock that serializes a user's slow jobs, so that one user cannot take every slot."""
        return self._user_quotas.setdefault(user_id, _UserQuota(time.monotonic())).lock

    @asynccontextmanager
    async def serialize_replies(self, keys: Collection[int]) -> AsyncIterator[None]:
        """Wait for earlier replies that share any of `keys` (message or roll ids), to keep edits in order."""
        earlier_events = {self._last_reply_events[key] for key in keys if key in self._last_reply_events}
        reply_sent = asyncio.Event()
        self._last_reply_events.update(dict.fromkeys(keys, reply_sent))
        try:
            for earlier_event in earlier_events:
                await earlier_event.wait()
            yield
        finally:
            reply_sent.set()
            for key in keys:
                if self._last_reply_events.get(key) is reply_sent:
                    del self._last_reply_events[key]

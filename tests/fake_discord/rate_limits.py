"""Discord's rate limits, as fixed windows. Only the global limit is published; the others are observed."""

import time
from collections import OrderedDict
from typing import NamedTuple

from msgspec import Struct

from tests.fake_discord.errors import ApiError

MAX_WINDOWS = 20_000


class Limit(NamedTuple):
    request_count: int
    seconds: float


class Window(Struct, gc=False):
    remaining_count: int
    reset_time: float


class RateLimiter:
    def __init__(self, is_enabled):
        self.is_enabled = is_enabled
        self.limits = {"global": Limit(50, 1), "webhook": Limit(5, 2)} | dict.fromkeys(
            ("channel-POST", "channel-PATCH", "channel-DELETE"), Limit(5, 5)
        )
        self._windows = OrderedDict()

    def exhaust_global_limit(self, seconds):
        """Reject every bot-token request for `seconds`."""
        self._windows["global", None] = Window(0, time.time() + seconds)

    def consume_request(self, bucket, resource):
        """Count a request for `resource`, a channel id or a token. Return its headers, or raise a 429."""
        if not self.is_enabled:
            return {}
        now = time.time()
        limit = self.limits[bucket]
        window = self._windows.get((bucket, resource))
        if window is None or window.reset_time <= now:
            window = self._windows[bucket, resource] = Window(limit.request_count, now + limit.seconds)
            self._windows.move_to_end((bucket, resource))
            if len(self._windows) > MAX_WINDOWS:
                self._windows.popitem(last=False)
        window.remaining_count -= 1
        reset_after = round(window.reset_time - now + 0.001, 3)
        if bucket == "global":
            headers = {"X-RateLimit-Global": "true"}
        else:
            headers = {
                "X-RateLimit-Limit": str(limit.request_count),
                "X-RateLimit-Remaining": str(max(0, window.remaining_count)),
                "X-RateLimit-Reset": f"{window.reset_time:.3f}",
                "X-RateLimit-Reset-After": str(reset_after),
                "X-RateLimit-Bucket": bucket,
            }
        if window.remaining_count < 0:
            headers["X-RateLimit-Scope"] = "global" if bucket == "global" else "user"
            headers["Retry-After"] = str(int(reset_after) + 1)
            raise ApiError(429, 0, "You are being rate limited.", reset_after, headers)
        return headers

"""Posts channel messages, and edits or deletes messages after their interaction is answered.

Discord allows 50 requests a second with the bot token, across all servers. Requests with an interaction's
token are exempt and need no permission, so they are preferred while the token lasts.
"""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Callable, Coroutine
from dataclasses import dataclass, field
from typing import Any, cast

import aiohttp
import discord

from cogs.ui.message import build_files, build_message_options
from cogs.ui.reply import Reply

TOKEN_LIFETIME_SECONDS = 15 * 60 - 10
MAX_BOT_REQUESTS_PER_SECOND = 45
REQUEST_TIMEOUT_SECONDS = 10.0
REQUEST_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)  # A TimeoutError is an OSError.
UNKNOWN_MESSAGE_CODE = 10008

type Request[T] = Coroutine[Any, Any, T]

log = logging.getLogger(__name__)


@dataclass(slots=True)
class SentMessage:
    """A message, and the interaction token that can change it. Tokens are never stored or logged."""

    channel_id: int
    message_id: int  # 0 if it was not requested.
    token: str = field(default="", repr=False)
    token_expiry_time: float = 0  # By `time.monotonic`.
    is_original: bool = False  # Whether it is the token's original response, rather than a follow-up.
    is_ephemeral: bool = False


class _OriginalResponseId:
    """The message id of a token's original response. discord.py would percent-encode it as a `str`."""

    def __str__(self) -> str:
        return "@original"


async def await_request[T](request: Request[T], timeout: float = REQUEST_TIMEOUT_SECONDS) -> T:
    """Await `request`. After `timeout`, raise `TimeoutError` and leave it running: it may have succeeded.

    If discord.py is cancelled while it waits out a rate limit, it never releases that limit's lock.
    """
    task = asyncio.create_task(request)
    if not (await asyncio.wait([task], timeout=timeout))[0]:
        task.add_done_callback(lambda task: task.cancelled() or task.exception())
        raise TimeoutError("the request timed out")
    return task.result()


class Messenger:
    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._start_times = deque([-1.0] * MAX_BOT_REQUESTS_PER_SECOND, MAX_BOT_REQUESTS_PER_SECOND)

    async def post_message(self, channel_id: int, reply: Reply) -> SentMessage:
        """Post `reply` with the bot token. Raise one of `REQUEST_ERRORS` on failure."""
        await self._wait_for_global_limit()
        channel = self._client.get_partial_messageable(channel_id)
        message = await await_request(channel.send(files=build_files(reply), **build_message_options(reply)))
        return SentMessage(channel_id, message.id)

    async def edit_message(self, message: SentMessage, reply: Reply, can_use_bot_token: bool) -> bool:
        """Overwrite `message` with `reply`, and return whether that succeeded."""
        options = build_message_options(reply)
        return await self._change_message(
            message,
            lambda webhook, message_id: webhook.edit_message(message_id, **options),
            (lambda partial_message: partial_message.edit(**options)) if can_use_bot_token else None,
        )

    async def delete_message(self, message: SentMessage, can_use_bot_token: bool) -> None:
        await self._change_message(
            message,
            discord.Webhook.delete_message,
            discord.PartialMessage.delete if can_use_bot_token else None,
        )

    async def _change_message(
        self,
        message: SentMessage,
        token_request: Callable[[discord.Webhook, int], Request[object]],
        bot_request: Callable[[discord.PartialMessage], Request[object]] | None,
    ) -> bool:
        """Try `token_request` while the token lasts, then any `bot_request`. Return whether one succeeded."""
        try:
            if time.monotonic() < message.token_expiry_time:
                assert self._client.application_id
                webhook = discord.Webhook.partial(
                    self._client.application_id, message.token, client=self._client
                )
                message_id = cast("int", _OriginalResponseId()) if message.is_original else message.message_id
                try:
                    await await_request(token_request(webhook, message_id))
                    return True
                except discord.HTTPException as error:
                    if error.code == UNKNOWN_MESSAGE_CODE or error.status == 429:
                        raise
                    if error.status in (401, 404):  # The token is invalid.
                        message.token_expiry_time = 0
            if not (bot_request and message.message_id) or message.is_ephemeral:
                return False
            await self._wait_for_global_limit()
            channel = self._client.get_partial_messageable(message.channel_id)
            await await_request(bot_request(channel.get_partial_message(message.message_id)))
        except REQUEST_ERRORS as error:
            log.warning("Could not change an old message: %s", error)
            return False
        return True

    async def _wait_for_global_limit(self) -> None:
        """Reserve a start time for one bot-token request, and await it. discord.py only reacts to a 429."""
        now = time.monotonic()
        start_time = max(now, self._start_times[0] + 1)
        self._start_times.append(start_time)
        if start_time > now:
            await asyncio.sleep(start_time - now)

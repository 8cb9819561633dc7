"""Sends an interaction's first response. This is the only module that uses discord.py's internals.

`interaction.response` always asks Discord to return the message and builds a `Message` from it, which costs a
fifth of a roll's time. discord.py still handles rate limits.
"""

import json
from collections.abc import Awaitable
from typing import Any, NamedTuple

import aiohttp
import discord
from discord.http import Route
from discord.webhook.async_ import async_context
from yarl import URL

from cogs.ui.message import JsonObject

_CALLBACK_PATH = "/interactions/{webhook_id}/{webhook_token}/callback"
_NO_TIMEOUT = aiohttp.ClientTimeout()  # The caller applies its own timeout.


class _FailFastSession(NamedTuple):
    """Raises on a 5xx status, for which discord.py would otherwise sleep past the interaction's deadline."""

    session: aiohttp.ClientSession

    def request(self, method: str, url: str, **options: Any) -> Any:
        return self.session.request(
            method,
            URL(url, encoded=True),
            **options,
            raise_for_status=_raise_for_server_error,
            timeout=_NO_TIMEOUT,
        )


async def _raise_for_server_error(response: aiohttp.ClientResponse) -> None:
    if response.status >= 500:
        response.raise_for_status()


def send_initial_response(
    interaction: discord.Interaction,
    response_type: discord.InteractionResponseType,
    data: JsonObject,
    files: list[discord.File],
    with_response: bool,
) -> Awaitable[Any]:
    route = Route("POST", _CALLBACK_PATH, webhook_id=interaction.id, webhook_token=interaction.token)
    session: Any = _FailFastSession(interaction._session)
    payload = {"type": response_type.value, "data": data}
    params = {"with_response": "1"} if with_response else None
    if not files:
        return async_context.get().request(route, session, payload=payload, params=params)
    (file,) = files
    data["attachments"] = [file.to_dict(0)]
    parts: list[JsonObject] = [
        {"name": "payload_json", "value": json.dumps(payload)},
        {
            "name": "files[0]",
            "value": file.fp,
            "filename": file.filename,
            "content_type": "application/octet-stream",
        },
    ]
    return async_context.get().request(route, session, multipart=parts, files=files, params=params)

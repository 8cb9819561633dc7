"""Sends the initial response, edits and follow-ups through an interaction's token, with retries."""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, cast

import discord
from discord import InteractionResponseType

from cogs.ui import transport
from cogs.ui.button_menus import BUTTON_MENU_ROUTE
from cogs.ui.forms import Form, build_modal_payload
from cogs.ui.message import (
    EPHEMERAL_FLAG,
    JsonObject,
    build_files,
    build_message_options,
    build_message_payload,
)
from cogs.ui.messenger import (
    REQUEST_ERRORS,
    REQUEST_TIMEOUT_SECONDS,
    TOKEN_LIFETIME_SECONDS,
    Request,
    SentMessage,
    await_request,
)
from cogs.ui.reply import Reply

RESPONSE_DEADLINE_SECONDS = 3.0  # Discord's deadline for the initial response.
INITIAL_RESPONSE_TIMEOUT_SECONDS = 1.5  # Leaves time to retry a request that hangs.
UPLOAD_TIMEOUT_SECONDS = 120.0
RETRY_DELAYS_SECONDS = (0.1, 0.3, 0.6, 1.0, None)
ALREADY_ACKNOWLEDGED_CODE = 40060

log = logging.getLogger(__name__)


def get_route(interaction: discord.Interaction) -> str:
    """Return the route of the clicked button, the selected option of a button menu, or the submitted form."""
    if interaction.custom_id == BUTTON_MENU_ROUTE:
        return str(cast(JsonObject, interaction.data)["values"][0])
    return (interaction.custom_id or "").partition("#")[0]


class Responder:
    def __init__(self, interaction: discord.Interaction) -> None:
        self._interaction = interaction
        self._start_time = time.monotonic()
        self._is_placeholder_ephemeral: bool | None = None  # None while there is no "thinking" message.
        self.has_responded = False

    async def defer_response(self, is_ephemeral: bool) -> None:
        if self._interaction.message:
            await self._send_initial_response(InteractionResponseType.deferred_message_update, {})
        else:
            flags = {"flags": EPHEMERAL_FLAG if is_ephemeral else 0}
            await self._send_initial_response(InteractionResponseType.deferred_channel_message, flags)
            self._is_placeholder_ephemeral = is_ephemeral

    async def show_form(self, form: Form) -> None:
        # Mobile clients cache the first modal for each `custom_id`, so the id must be unique.
        route = form.route or get_route(self._interaction)
        payload = build_modal_payload(form, f"{route}#{self._interaction.id}")
        await self._send_initial_response(InteractionResponseType.modal, payload)

    async def send_reply(self, reply: Reply, needs_message_id: bool) -> SentMessage:
        """Send `reply` as a new message. `needs_message_id` requests its id and its actual visibility."""
        if not self.has_responded:
            payload = build_message_payload(reply)
            if reply.is_ephemeral:
                payload["flags"] = EPHEMERAL_FLAG
            body = await self._send_initial_response(
                InteractionResponseType.channel_message, payload, reply, needs_message_id
            )
            if needs_message_id and not body:  # An earlier attempt succeeded, but its answer was lost.
                with suppress(*REQUEST_ERRORS):
                    original = await await_request(self._interaction.original_response())
                    return self._describe_message(original.id, original.flags.ephemeral)
            if not body:
                return self._describe_message(0, reply.is_ephemeral)
            data = body["resource"]["message"]
            return self._describe_message(int(data["id"]), bool(data.get("flags", 0) & EPHEMERAL_FLAG))
        if self._is_placeholder_ephemeral == reply.is_ephemeral:
            return await self._edit_original_response(reply)
        if self._is_placeholder_ephemeral is not None:
            # The placeholder has the wrong visibility. Until it is edited, a follow-up would replace it.
            await self._edit_original_response(Reply(content="…"))
            await _send_with_retries(self._interaction.delete_original_response)
        message = await _send_with_retries(
            lambda: self._interaction.followup.send(
                wait=True,
                ephemeral=reply.is_ephemeral,
                files=build_files(reply),
                **build_message_options(reply),
            ),
            reply,
        )
        return self._describe_message(message.id, message.flags.ephemeral, is_original=False)

    async def edit_clicked_message(self, reply: Reply) -> SentMessage:
        if self.has_responded:
            return await self._edit_original_response(reply)
        await self._send_initial_response(
            InteractionResponseType.message_update, build_message_payload(reply), reply
        )
        message = self._interaction.message
        assert message
        return self._describe_message(message.id, message.flags.ephemeral)

    async def _edit_original_response(self, reply: Reply) -> SentMessage:
        message = await _send_with_retries(
            lambda: self._interaction.edit_original_response(
                attachments=build_files(reply), **build_message_options(reply)
            ),
            reply,
        )
        self._is_placeholder_ephemeral = None
        return self._describe_message(message.id, message.flags.ephemeral)

    def _describe_message(self, message_id: int, is_ephemeral: bool, is_original: bool = True) -> SentMessage:
        interaction = self._interaction
        expiry_time = self._start_time + TOKEN_LIFETIME_SECONDS
        return SentMessage(
            interaction.channel_id or 0, message_id, interaction.token, expiry_time, is_original, is_ephemeral
        )

    async def _send_initial_response(
        self,
        response_type: InteractionResponseType,
        data: JsonObject,
        reply: Reply | None = None,
        with_response: bool = False,
    ) -> Any:
        """Send the response, retrying until Discord's deadline. A duplicate is rejected, so that is safe."""
        body = None
        for attempt_index, delay in enumerate(RETRY_DELAYS_SECONDS):
            files = build_files(reply) if reply else []
            try:
                async with asyncio.timeout(INITIAL_RESPONSE_TIMEOUT_SECONDS):
                    body = await transport.send_initial_response(
                        self._interaction, response_type, data, files, with_response
                    )
                break
            except REQUEST_ERRORS as error:
                if isinstance(error, discord.HTTPException) and error.code == ALREADY_ACKNOWLEDGED_CODE:
                    if attempt_index == 0:  # On a retry, 40060 means that an earlier attempt succeeded.
                        log.warning(
                            "Something else answered first (40060). Is another program using this token?"
                        )
                    break
                is_rejected = isinstance(error, discord.HTTPException) and error.status < 429
                remaining_seconds = self._start_time + RESPONSE_DEADLINE_SECONDS - time.monotonic()
                if is_rejected or delay is None or delay > remaining_seconds:
                    raise
                await asyncio.sleep(delay)
        self.has_responded = True
        return body


async def _send_with_retries[T](create_request: Callable[[], Request[T]], reply: Reply | None = None) -> T:
    """Send a request again after a connection error. discord.py retries rate limits and server errors.

    A request that timed out is not repeated, as it may have succeeded.
    """
    timeout = UPLOAD_TIMEOUT_SECONDS if reply and reply.upload else REQUEST_TIMEOUT_SECONDS
    for delay in filter(None, RETRY_DELAYS_SECONDS):
        try:
            return await await_request(create_request(), timeout)
        except discord.HTTPException, TimeoutError:
            raise
        except REQUEST_ERRORS:
            await asyncio.sleep(delay)
    return await await_request(create_request(), timeout)

"""Sends one message for an interaction, by the first route that works.

The action is already committed, so a failure here never rerolls dice.
"""

import logging
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

import discord

from cogs.ui.messenger import REQUEST_ERRORS, SentMessage
from cogs.ui.reply import Reply
from cogs.ui.responder import Responder

if TYPE_CHECKING:
    from bot.client import Edgewise

# 40094 is returned for a user install's sixth follow-up.
EXPIRED_TOKEN_ERROR_CODES = (10062, 10015, 50027, 40094)
REPLY_REJECTED_MESSAGE = "Discord would not show my whole reply. /log show has any dice that were thrown."
POST_FAILED_MESSAGE = (
    "Discord did not confirm my post in the channel. What you did stands: see /waiting or /init show."
)
DELIVERY_FAILED_MESSAGE = "Discord lost my private reply to you. What you did stands, so do not do it again."

log = logging.getLogger(__name__)


class Sender(Responder):
    _interaction: discord.Interaction[Edgewise]
    is_first_reply_ephemeral = False
    has_changed_table = False

    @property
    def is_member(self) -> bool:
        """Whether the bot is a member here. Under a user install, it can only use interaction tokens."""
        interaction = self._interaction
        if interaction.guild_id:
            return interaction.client.get_guild(interaction.guild_id) is not None
        return not interaction.context.private_channel

    @property
    def can_post(self) -> bool:
        """Whether the bot may post here. Discord bans IP addresses with too many rejected requests."""
        if self._interaction.guild_id is None:
            return self.is_member
        permissions = self._interaction.app_permissions
        is_thread = isinstance(self._interaction.channel, discord.Thread)
        can_send = permissions.send_messages_in_threads if is_thread else permissions.send_messages
        return self.is_member and permissions.view_channel and permissions.embed_links and can_send

    def can_post_in(self, channel_id: int) -> bool:
        """Return whether to attempt a request in `channel_id`. Permissions are known only for this one."""
        return self.can_post if channel_id == self._channel_id else self.is_member

    async def send_message(self, reply: Reply, needs_message_id: bool = False) -> SentMessage | None:
        if self.is_first_reply_ephemeral and not reply.is_ephemeral:
            # Clicking a public reply, and possibly a follow-up, reveals the command's options.
            if self.can_post:
                message = await self.post_message(reply)
                if not message and self.has_responded:
                    await self.send_message(Reply(content=POST_FAILED_MESSAGE, is_ephemeral=True))
                return message
            if not self.has_responded:
                return None
        for fallback_reply in _iter_fallback_replies(reply):
            try:
                message = await self.send_reply(fallback_reply, needs_message_id)
                return message if fallback_reply.is_ephemeral == reply.is_ephemeral else None
            except REQUEST_ERRORS as error:
                log.warning("Could not deliver a reply: %s", str(error) or "it timed out")
                if isinstance(error, TimeoutError) and self.has_responded:  # It may still arrive.
                    return None
                if not _is_content_rejected(error):
                    break
        return await self._send_without_token(reply)

    async def edit_message(self, reply: Reply) -> SentMessage | None:
        """Overwrite the clicked message. If it is deleted or its thread is archived, send a new one."""
        try:
            return await self.edit_clicked_message(reply)
        except REQUEST_ERRORS as error:
            log.warning("Could not deliver a reply: %s", str(error) or "it timed out")
            if _is_content_rejected(error):
                return await self.send_message(reply, needs_message_id=True)
        if self._interaction.message and not reply.is_ephemeral:
            message = SentMessage(self._channel_id, self._interaction.message.id)
            if await self._interaction.client.messenger.edit_message(message, reply, self.is_member):
                return message
        return await self._send_without_token(reply)

    async def post_message(self, reply: Reply, channel_id: int = 0) -> SentMessage | None:
        """Post `reply` with the bot token, in the interaction's channel unless `channel_id` is given."""
        channel_id = channel_id or self._channel_id
        if not self.can_post_in(channel_id):
            return None
        try:
            return await self._interaction.client.messenger.post_message(channel_id, reply)
        except REQUEST_ERRORS as error:
            log.warning("Could not write in a channel: %s", error)
            return None

    @property
    def _channel_id(self) -> int:
        return self._interaction.channel_id or 0

    async def _send_without_token(self, reply: Reply) -> SentMessage | None:
        """Post `reply` after the interaction's token failed. An ephemeral one gets at most a notice."""
        if not reply.is_ephemeral:
            return await self.post_message(reply)
        if self.is_first_reply_ephemeral and self.has_changed_table:
            user_id = self._interaction.user.id
            await self.post_message(
                Reply(content=f"<@{user_id}> {DELIVERY_FAILED_MESSAGE}", mentioned_user_ids=[user_id])
            )
        return None


def _is_content_rejected(error: Exception) -> bool:
    """Return whether Discord rejected this request, but may accept another with the same token."""
    return (
        isinstance(error, discord.HTTPException)
        and error.status < 429
        and error.code not in EXPIRED_TOKEN_ERROR_CODES
    )


def _iter_fallback_replies(reply: Reply) -> Iterator[Reply]:
    """Yield `reply`, then versions that omit successively more of what Discord may have rejected."""
    yield reply
    if reply.upload and reply.lines:
        reply = replace(reply, upload=None)
        yield reply
    if reply.title:  # AutoMod may block a label. The title still shows the result.
        yield replace(reply, content="", lines=[REPLY_REJECTED_MESSAGE])
    yield Reply(content=REPLY_REJECTED_MESSAGE, is_ephemeral=True)

"""Performs a handler's operations, and records which messages show each roll or change."""

import asyncio
import logging
import time
from typing import TYPE_CHECKING

import discord

from bot.store.database_file import StoreError
from bot.store.message_index import MessageLocation
from bot.table.state import Table
from cogs.ui.forms import Form
from cogs.ui.message import paginate_reply
from cogs.ui.messenger import REQUEST_ERRORS, SentMessage
from cogs.ui.operations import (
    Edit,
    Operation,
    Operations,
    Ping,
    Post,
    RefreshTracker,
    Replace,
    ShowTracker,
    Supersede,
)
from cogs.ui.reply import Reply
from cogs.ui.sender import Sender

if TYPE_CHECKING:
    from bot.client import Edgewise

FORM_TIMEOUT_MESSAGE = "That took too long for me to open a form. Press the button again."

log = logging.getLogger(__name__)


class Delivery:
    """Sends the response to one interaction."""

    def __init__(self, interaction: discord.Interaction[Edgewise]) -> None:
        self._interaction = interaction
        self._client = interaction.client
        self._sender = Sender(interaction)
        self._defer_task: asyncio.Task[None] | None = None
        # Changes to the message index and the token cache, applied after the last operation.
        self._superseded_subject_ids: set[int] = set()
        self._new_messages: list[tuple[int, SentMessage]] = []
        self.table: Table | None = None  # The table that the action ran on; set after the commit.

    def defer_response(self, is_ephemeral: bool) -> None:
        """Start deferring the response, unless a deferral has already started."""
        self._defer_task = self._defer_task or asyncio.create_task(self._send_deferral(is_ephemeral))

    def get_ordering_keys(self, operations: Operations) -> set[int]:
        """Return the ids of the messages and subjects that `operations` write to, except the tracker."""
        keys = set()
        for operation in operations:
            match operation:
                case Reply():
                    keys |= self._get_subject_ids(operation)
                case Edit(reply) if self._interaction.message:
                    keys |= {self._interaction.message.id, *self._get_subject_ids(reply)}
                case Post(reply) | Replace(reply):
                    keys |= self._get_subject_ids(reply)
                case Supersede(subject_id):
                    keys.add(subject_id)
        return keys

    async def show_form(self, form: Form) -> None:
        if self._defer_task:
            await self.perform_operations([Reply(content=FORM_TIMEOUT_MESSAGE, is_ephemeral=True)])
            return
        try:
            await self._sender.show_form(form)
        except REQUEST_ERRORS as error:
            log.warning("Could not show a form: %r", error)

    async def perform_operations(self, operations: Operations) -> None:
        if self._defer_task:
            await self._defer_task
        table = self.table
        first_reply = operations[0].reply if isinstance(operations[0], Edit) else operations[0]
        self._sender.is_first_reply_ephemeral = isinstance(first_reply, Reply) and first_reply.is_ephemeral
        self._sender.has_changed_table = bool(table and (table.undo_record or table.log_entries))
        for operation in operations:
            await self._perform_operation(operation)
        if self._new_messages or self._superseded_subject_ids:
            await self._update_index()

    async def _send_deferral(self, is_ephemeral: bool) -> None:
        try:
            await self._sender.defer_response(is_ephemeral)
        except REQUEST_ERRORS as error:
            log.warning("Could not defer an interaction: %r", error)

    async def _perform_operation(self, operation: Operation) -> None:
        match operation:
            case Reply():
                await self._send_pages(operation)
            case Edit(reply):
                first_page, *later_pages = paginate_reply(reply)
                self._record_message(first_page, await self._sender.edit_message(first_page))
                for page in later_pages:
                    await self._send_pages(page)
            case Post(reply, channel_id):
                for page in paginate_reply(reply):
                    self._record_message(page, await self._sender.post_message(page, channel_id))
            case Ping(reply, channel_id=0):
                await self._sender.send_message(reply)
            case Ping(reply, channel_id):
                await self._sender.post_message(reply, channel_id)
            case Replace(reply, can_send):
                await self._replace_message(reply, can_send)
            case Supersede(subject_id, marker):
                await self._supersede_messages(subject_id, marker)
            case ShowTracker(tracker_operation, digest):
                assert self.table
                start_time = time.monotonic()
                if message := await self._send_tracker(tracker_operation):
                    self._client.trackers.add_message(self.table, message, digest, start_time)
                self._client.trackers.schedule_update(self.table, self._sender)
            case RefreshTracker(previous_table):
                assert self.table
                self._client.trackers.schedule_update(self.table, self._sender, previous_table)

    async def _send_pages(self, reply: Reply) -> None:
        needs_message_id = bool(self._get_subject_ids(reply))
        for page in paginate_reply(reply):
            self._record_message(page, await self._sender.send_message(page, needs_message_id))

    async def _send_tracker(self, operation: Reply | Edit | Post | Replace) -> SentMessage | None:
        assert self.table
        match operation:
            case Reply():
                return await self._sender.send_message(paginate_reply(operation)[0], needs_message_id=True)
            case Edit(reply):
                return await self._sender.edit_message(paginate_reply(reply)[0])
            case Post(reply, channel_id):
                return await self._sender.post_message(reply, channel_id)
            case Replace(reply):
                message = await self._client.trackers.find_message(self.table)
                if message and await self._client.messenger.edit_message(
                    message, reply, self._sender.can_post
                ):
                    return message
                return await self._send_tracker(reply)

    async def _replace_message(self, reply: Reply, can_send: bool) -> None:
        """Overwrite only the newest message of the subject. Older ones are no longer updated."""
        messages = await self._list_messages(reply.subject_id, is_ephemeral=False)
        message = max(messages, key=lambda message: message.message_id, default=None)
        first_page, *later_pages = paginate_reply(reply)
        if message and await self._client.messenger.edit_message(message, first_page, self._sender.is_member):
            if can_send:
                self._record_message(first_page, message)
                for page in later_pages:
                    await self._send_pages(page)
        elif can_send:
            await self._send_pages(reply)

    async def _supersede_messages(self, subject_id: int, marker: Reply) -> None:
        messages = await self._list_messages(subject_id, marker.is_ephemeral)
        self._client.recent_messages.remove_messages(subject_id, marker.is_ephemeral)
        if messages and not marker.is_ephemeral:
            self._superseded_subject_ids.add(subject_id)
        for message in messages:
            await self._client.messenger.edit_message(message, marker, self._sender.is_member)

    async def _list_messages(self, subject_id: int, is_ephemeral: bool) -> list[SentMessage]:
        """Return the messages that earlier interactions sent for `subject_id`, with any cached tokens."""
        assert self.table
        messages = {}
        if not (is_ephemeral or subject_id in self._superseded_subject_ids):
            try:
                locations = await self._client.store.message_index.list_messages(
                    self.table.channel.id, subject_id
                )
                messages = {location.message_id: SentMessage(*location) for location in locations}
            except StoreError as error:
                log.warning("Could not look up an old message. %s", error)
        return list((messages | self._client.recent_messages.get_messages(subject_id, is_ephemeral)).values())

    def _get_subject_ids(self, reply: Reply) -> set[int]:
        """Return the subject ids to index a public `reply` under: its own and its undo record's."""
        subject_ids: set[int] = set()
        if reply.is_ephemeral:
            return subject_ids
        if reply.subject_id:
            subject_ids.add(reply.subject_id)
        if self.table and self.table.undo_record:
            subject_ids.add(self.table.undo_record.subject_id)
        return subject_ids

    def _record_message(self, reply: Reply, message: SentMessage | None) -> None:
        if message:
            for subject_id in self._get_subject_ids(reply) or filter(None, [reply.roll_id]):
                self._new_messages.append((subject_id, message))

    async def _update_index(self) -> None:
        assert self.table
        index_entries = []
        for subject_id, message in self._new_messages:
            if message.token:
                self._client.recent_messages.add_message(subject_id, self._interaction.user.id, message)
            if message.message_id and not message.is_ephemeral:
                index_entries.append((subject_id, MessageLocation(message.channel_id, message.message_id)))
        if not (index_entries or self._superseded_subject_ids):
            return
        try:
            await self._client.store.message_index.update_messages(
                self.table.channel.id, self._superseded_subject_ids, index_entries
            )
        except StoreError as error:
            log.warning("Could not note where a result was posted. %s", error)

"""Keeps each table's tracker message current, in a background task that no reply waits for."""

import asyncio
import logging
import time
from collections import OrderedDict
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from bot.store.database_file import StoreError
from bot.store.message_index import MessageLocation
from bot.table.fight_row import FightRow
from bot.table.state import Table
from cogs.ui.messenger import SentMessage
from cogs.ui.reply import Reply
from cogs.ui.sender import Sender
from cogs.ui.tracker import get_tracker_channel_id, is_tracker_elsewhere, render_public_tracker

if TYPE_CHECKING:
    from bot.client import Edgewise

UPDATE_DELAY_SECONDS = 0.2  # Changes within this time share one edit.
MAX_TRACKED_TABLES = 8192
TRACKER_SUBJECT_ID = 2**63 - 1  # The highest id, so the message index never prunes it.
_UNKNOWN_DIGEST = -1  # `hash` never returns it.

log = logging.getLogger(__name__)


@dataclass(slots=True)
class _TrackerMessage:
    message: SentMessage
    # The id of the event that posted it, or else its own. A slow reply has a newer message id than its state.
    order_key: int
    digest: int | None = None  # What it shows. None after a restart.
    write_time: float = 0  # When the last request that wrote it ended, by `time.monotonic`.


@dataclass(slots=True)
class _TrackerState:
    entries: dict[int, _TrackerMessage] = field(default_factory=dict)  # By message id.
    indexed_ids: list[int] | None = None  # The ids in the message index; None until it is read.
    # The table before each pending change. After a restart, these tell what the message shows.
    previous_tables: list[Table] = field(default_factory=list)
    pending_request: tuple[Table, Sender] | None = None  # From the latest interaction.
    is_running: bool = False

    def find_newest_entry(self) -> _TrackerMessage | None:
        return max(self.entries.values(), key=lambda entry: entry.order_key, default=None)


class TrackerUpdater:
    def __init__(self, client: Edgewise) -> None:
        self._client = client
        self._states: OrderedDict[int, _TrackerState] = OrderedDict()  # Least recently used first.

    def add_message(self, table: Table, message: SentMessage, digest: int, start_time: float) -> None:
        """Record that a request begun at `start_time` wrote the tracker `digest` to `message`."""
        if not message.message_id or message.is_ephemeral:
            return
        order_key = min(table.invocation.event_id, message.message_id)
        entry = self._get_state(table).entries.setdefault(
            message.message_id, _TrackerMessage(message, order_key)
        )
        entry.message = message
        # Of two overlapping writes, either may have been applied last.
        entry.digest = digest if entry.write_time <= start_time else _UNKNOWN_DIGEST
        entry.write_time = time.monotonic()

    async def find_message(self, table: Table) -> SentMessage | None:
        state = self._get_state(table)
        try:
            await self._read_index(table, state)
        except StoreError as error:
            log.warning("Could not look up a tracker. %s", error)
        entry = state.find_newest_entry()
        return entry.message if entry else None

    def schedule_update(self, table: Table, sender: Sender, previous_table: Table | None = None) -> None:
        """Update the tracker of `table` soon. `sender` supplies permissions, and reposts it if necessary."""
        state = self._get_state(table)
        state.pending_request = table, sender
        entry = state.find_newest_entry()
        if previous_table and (entry is None or entry.digest is None):
            state.previous_tables.append(previous_table)
        if not state.is_running:
            state.is_running = True
            self._client.workload.start_task(self._run_updates(state))

    def _get_state(self, table: Table) -> _TrackerState:
        state = self._states.pop(table.channel.id, None) or _TrackerState()
        self._states[table.channel.id] = state
        if len(self._states) > MAX_TRACKED_TABLES:
            self._states.popitem(last=False)
        return state

    async def _run_updates(self, state: _TrackerState) -> None:
        while state.pending_request:
            await asyncio.sleep(UPDATE_DELAY_SECONDS)
            (table, sender), state.pending_request = state.pending_request, None
            try:
                await self._update_tracker(table, sender, state)
            except StoreError as error:
                log.warning("Could not update a tracker. %s", error)
            except Exception:
                log.exception("A tracker update failed")
        state.is_running = False

    async def _update_tracker(self, table: Table, sender: Sender, state: _TrackerState) -> None:
        """Show the newest state in the newest message, and delete the others."""
        await self._read_index(table, state)
        previous_tables, state.previous_tables = state.previous_tables, []
        current_table = await self._client.store.tables.run_action(
            table.channel, table.invocation, lambda table: table
        )
        has_fight = current_table.find_row(FightRow) is not None
        if has_fight and (entry := state.find_newest_entry()):
            reply, digest = render_public_tracker(current_table)
            # An edit with no visible difference would reveal that a hidden change occurred.
            if _get_shown_digests(entry, previous_tables) != {digest}:
                await self._write_tracker(table, sender, entry, reply, digest)
            else:
                entry.digest = digest
        live_entry = state.find_newest_entry() if has_fight else None
        for message in [entry.message for entry in state.entries.values() if entry is not live_entry]:
            del state.entries[message.message_id]
            await self._client.messenger.delete_message(message, sender.can_post_in(message.channel_id))
        await self._write_index(table, state)

    async def _write_tracker(
        self, table: Table, sender: Sender, entry: _TrackerMessage, reply: Reply, digest: int
    ) -> None:
        """Edit the message of `entry`, or repost it. After a failure, only a new visible change retries."""
        can_use_bot_token = sender.can_post_in(entry.message.channel_id)
        is_edited = await self._client.messenger.edit_message(entry.message, reply, can_use_bot_token)
        entry.digest, entry.write_time = digest, time.monotonic()
        if not is_edited and (message := await _repost_tracker(table, sender, reply)):
            self.add_message(table, message, digest, time.monotonic())
            if not message.is_ephemeral:
                entry.order_key = 0

    async def _read_index(self, table: Table, state: _TrackerState) -> None:
        if state.indexed_ids is None:
            locations = await self._client.store.message_index.list_messages(
                table.channel.id, TRACKER_SUBJECT_ID
            )
            state.indexed_ids = [location.message_id for location in locations]
            for location in locations:
                entry = _TrackerMessage(SentMessage(*location), location.message_id)
                state.entries.setdefault(location.message_id, entry)

    async def _write_index(self, table: Table, state: _TrackerState) -> None:
        message_ids = sorted(state.entries)
        if message_ids != state.indexed_ids:
            entries = [
                (TRACKER_SUBJECT_ID, MessageLocation(entry.message.channel_id, message_id))
                for message_id, entry in state.entries.items()
            ]
            await self._client.store.message_index.update_messages(
                table.channel.id, [TRACKER_SUBJECT_ID], entries
            )
            state.indexed_ids = message_ids


def _get_shown_digests(entry: _TrackerMessage, previous_tables: list[Table]) -> set[int]:
    """Return the digests that a message may show: its recorded one, or else those of `previous_tables`."""
    if entry.digest is not None:
        return {entry.digest}
    return {render_public_tracker(table)[1] for table in previous_tables if table.find_row(FightRow)}


async def _repost_tracker(table: Table, sender: Sender, reply: Reply) -> SentMessage | None:
    """Send a new tracker. It is a follow-up only to a public reply, whose options are already visible."""
    if is_tracker_elsewhere(table) or not sender.has_responded:
        return await sender.post_message(reply, get_tracker_channel_id(table))
    if sender.is_first_reply_ephemeral:
        return await sender.post_message(reply)
    return await sender.send_message(reply, needs_message_id=True)

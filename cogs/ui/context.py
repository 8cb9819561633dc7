"""Handles one interaction from receipt to reply, including all error handling."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING

import discord

from bot.core.errors import UserError
from bot.core.name_matching import normalize_text
from bot.store.database import DuplicateEventError
from bot.store.database_file import CommitUnknownError, StoreError
from bot.table import library
from bot.table.state import Channel, Invocation, Table, ThreadType
from cogs.ui import post_action_hooks
from cogs.ui.channel_routing import route_to_subject_channel
from cogs.ui.channels import create_channel_directory
from cogs.ui.delivery import Delivery
from cogs.ui.forms import Form
from cogs.ui.markdown import escape_markdown
from cogs.ui.operations import Operations, Response, is_announcement, list_operations
from cogs.ui.reply import RecoverableUserError, Reply

if TYPE_CHECKING:
    from bot.client import Edgewise

type Interaction = discord.Interaction[Edgewise]

DEFER_TIMEOUT_SECONDS = 2.0  # Must be below Discord's 3-second response deadline.
INTERNAL_ERROR_MESSAGE = (
    "Sorry, something went wrong on my side, and nothing was changed. The bot's host can find it in the log."
)
SAVE_FAILED_TEMPLATE = "Nothing was changed. {} Try again, and tell the bot's host if it goes on."
COMMIT_UNKNOWN_TEMPLATE = (
    "{} That may or may not have been saved. Tell the bot's host, and check before you do it again."
)
QUARANTINE_MESSAGE = (
    "Something saved at this table could not be read, so I set it aside. "
    "Check your characters and your fight, and tell the GM and the bot's host."
)
PREVIOUS_GAME_MESSAGE = (
    "That button is from before this channel was linked. The channel's own game waits until "
    "/gm link linked:False. /waiting has what is open at this table."
)

log = logging.getLogger(__name__)


class InteractionContext:
    """The argument of an async handler, which awaits more than its table's lock."""

    def __init__(self, interaction: Interaction, command_name: str = "") -> None:
        self.interaction = interaction
        self.store = interaction.client.store
        self.delivery = Delivery(interaction)
        user = interaction.user
        timestamp = ((interaction.id >> 22) + discord.utils.DISCORD_EPOCH) // 1000
        display_name = normalize_text(user.display_name) or user.name
        alternate_names = (user.name, user.global_name or user.name)
        self.invocation = Invocation(
            user.id,
            display_name,
            interaction.id,
            timestamp,
            command_name,
            interaction.permissions.manage_channels,
            interaction.channel_id or 0,
            alternate_names,
            create_channel_directory(interaction),
        )

    @property
    def channel(self) -> Channel:
        """The interaction's channel. Public threads use the parent's table; private ones and posts do not."""
        channel = self.interaction.channel
        guild_id = self.interaction.guild_id
        assert channel
        if not isinstance(channel, discord.Thread) or isinstance(channel.parent, discord.ForumChannel):
            return Channel(channel.id, guild_id, is_group_dm=self.interaction.context.private_channel)
        if channel.is_private():
            return Channel(channel.id, guild_id, channel.parent_id, ThreadType.PRIVATE)
        if channel.parent:
            return Channel(channel.id, guild_id, channel.parent_id, ThreadType.PUBLIC)
        guild = self.interaction.client.get_guild(channel.guild.id)
        if guild and guild.unavailable:
            raise UserError("I cannot see this thread's channel yet. Try again in a moment.")
        return Channel(channel.id, guild_id, channel.parent_id, ThreadType.PUBLIC_OR_POST)

    async def run_action(
        self,
        action: Callable[[Table], Response],
        *,
        follow_link: bool = True,
        is_undo: bool = False,
        needs_library: bool = False,
    ) -> Response:
        """Run `action` on the channel's table under its lock, and commit its changes."""
        library_table = await self._get_library_snapshot() if needs_library else None

        def run_with_hooks(table: Table) -> tuple[Table, Response]:
            message = self.interaction.message
            if table.link and message and message.id < table.link.event_id:
                raise UserError(PREVIOUS_GAME_MESSAGE)
            table.library = library_table
            previous_rows = table.rows
            response = action(table)
            if isinstance(response, Form):
                return table, response
            operations = list_operations(response)
            # Set before the hooks run: a tracker update that they add does not announce the change.
            if any(map(is_announcement, operations)):
                table.announced_channel_id = self.invocation.channel_id
            if table.rows is not previous_rows:
                post_action_hooks.run_post_action_hooks(table, previous_rows, operations)
            return table, route_to_subject_channel(table, previous_rows, operations)

        self.delivery.table, response = await self.store.tables.run_action(
            self.channel, self.invocation, run_with_hooks, follow_link=follow_link, is_undo=is_undo
        )
        return response

    def run_library_action[T](self, action: Callable[[Table], T]) -> Awaitable[T]:
        """Run `action` on the invoking user's library, which has no undo history."""

        def run_without_undo(library_table: Table) -> T:
            library_table.is_undoable = False
            return action(library_table)

        return self.store.tables.run_action(
            library.get_library_channel(self.invocation.user_id), self.invocation, run_without_undo
        )

    async def get_table_snapshot(self, *, needs_library: bool = False) -> Table:
        """Return the table's current state, for reading outside its lock."""
        table = await self.store.tables.run_action(
            self.channel, self.invocation, lambda table: table, follow_link=True
        )
        table.library = await self._get_library_snapshot() if needs_library else None
        self.delivery.table = table
        return table

    def _get_library_snapshot(self) -> Awaitable[Table]:
        return self.run_library_action(lambda library_table: library_table)

    @asynccontextmanager
    async def acquire_user_lock(self, *, is_ephemeral: bool) -> AsyncIterator[asyncio.Semaphore]:
        """Enforce the rate limit, defer the response and hold the user's lock. Yield the CPU semaphore."""
        workload = self.interaction.client.workload
        workload.enforce_rate_limit(self.invocation.user_id)
        self.delivery.defer_response(is_ephemeral)
        async with workload.get_user_lock(self.invocation.user_id):
            yield workload.cpu_semaphore

    @asynccontextmanager
    async def acquire_worker_slot(self, *, is_ephemeral: bool) -> AsyncIterator[None]:
        """Hold the user's lock and the CPU semaphore, for an export or a chart."""
        async with self.acquire_user_lock(is_ephemeral=is_ephemeral) as cpu_semaphore, cpu_semaphore:
            yield


async def respond_to_interaction(
    interaction: Interaction,
    command_name: str,
    run_handler: Callable[[InteractionContext], Awaitable[Response]],
) -> None:
    workload = interaction.client.workload
    if not workload.claim_event(interaction.id):
        return
    task = asyncio.current_task()
    context = InteractionContext(interaction, command_name)
    # The deferral is ephemeral, because the reply's visibility is not known yet.
    defer_timer = asyncio.get_running_loop().call_later(
        DEFER_TIMEOUT_SECONDS, context.delivery.defer_response, True
    )
    workload.in_flight_tasks.add(task)
    try:
        try:
            if workload.is_closing:
                raise UserError("I am restarting, so nothing was changed. Try again in a moment.")
            response = await run_handler(context)
        except DuplicateEventError:
            return
        except Exception as error:
            response = render_error_reply(error, command_name)
        if isinstance(response, Form):
            defer_timer.cancel()
            await context.delivery.show_form(response)
            return
        operations = list_operations(response)
        if context.store.tables.quarantine.unreported_table_ids:
            _report_quarantine(context, operations)
        if ordering_keys := context.delivery.get_ordering_keys(operations):
            async with workload.serialize_replies(ordering_keys):
                defer_timer.cancel()
                await context.delivery.perform_operations(operations)
        else:
            defer_timer.cancel()
            await context.delivery.perform_operations(operations)
    finally:
        defer_timer.cancel()
        workload.in_flight_tasks.discard(task)


def _report_quarantine(context: InteractionContext, operations: Operations) -> None:
    table = context.delivery.table
    unreported_ids = context.store.tables.quarantine.unreported_table_ids
    if table and table.channel.id in unreported_ids:
        unreported_ids.remove(table.channel.id)
        operations.append(Reply(content=QUARANTINE_MESSAGE, is_ephemeral=True))


def render_error_reply(error: Exception, command_name: str) -> Reply:
    """Render `error` as an ephemeral reply, and log it unless it is a `UserError`."""
    if isinstance(error, UserError):
        text = str(error)
    elif isinstance(error, StoreError):
        log.error("%s failed. %s (%s)", command_name, error, error.__cause__)
        template = COMMIT_UNKNOWN_TEMPLATE if isinstance(error, CommitUnknownError) else SAVE_FAILED_TEMPLATE
        text = template.format(error)
    else:
        log.error("%s failed", command_name, exc_info=error)
        text = INTERNAL_ERROR_MESSAGE
    buttons = [[error.button]] if isinstance(error, RecoverableUserError) else []
    return Reply(content=escape_markdown(text, 2000), buttons=buttons, is_ephemeral=True)

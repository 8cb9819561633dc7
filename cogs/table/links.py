"""/gm link: linking a channel or a private thread to a table, and unlinking it.

A channel's link changes two tables. The channel's own setup decides where it plays, so it is saved last
when linking and first when unlinking.
"""

from collections.abc import Awaitable, Callable

import discord
from discord import app_commands

from bot.core.errors import UserError
from bot.table import links
from bot.table.state import Channel, Table
from cogs.ui.buttons import button
from cogs.ui.context import InteractionContext
from cogs.ui.operations import Response
from cogs.ui.options import Option
from cogs.ui.reply import Button, Reply


class ChannelOption(Option):
    def __init__(self, description: str) -> None:
        super().__init__(description, discord.AppCommandOptionType.channel)

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        return [discord.ChannelType.text, discord.ChannelType.news, discord.ChannelType.voice]

    def parse_value(self, name: str, value: app_commands.AppCommandChannel) -> app_commands.AppCommandChannel:
        if value.type not in self.channel_types:
            raise UserError(f"The {name} option must be a text or voice channel.")
        return value


async def set_link(
    context: InteractionContext, target: app_commands.AppCommandChannel | None, is_linked: bool
) -> Response:
    channel = context.channel
    if channel.guild_id is None or (target and target.guild_id != channel.guild_id):
        raise UserError("Only channels of the same server can be linked.")
    if isinstance(context.interaction.channel, discord.Thread):
        if target and target.id != channel.parent_id:
            raise UserError("A thread can only share its own channel's table. Use /gm link in that channel.")
        return await context.run_action(lambda table: _set_thread_link(table, is_linked), follow_link=False)
    if not is_linked:
        return await _unlink_channel(context, target.id if target else None)
    if target is None:
        raise UserError(
            "Choose the channel whose table this one should play at. Only a private thread needs none."
        )
    return await _link_channel(context, target.id)


@button("link", "/gm link")
async def restore_link(context: InteractionContext, table_id: int) -> Response:
    return await _link_channel(context, table_id)


def _set_thread_link(thread_table: Table, is_linked: bool) -> Reply:
    links.set_thread_linked(thread_table, is_linked)
    if is_linked:
        return Reply(
            "Thread linked", ["This thread now plays at its channel's table, and shares its roll log."]
        )
    return Reply("Thread unlinked", ["This thread is a table of its own again."])


async def _link_channel(context: InteractionContext, target_id: int) -> Reply:
    async with context.store.tables.link_lock:
        channel_table = await _load_table(context, context.channel.id, follow_link=False)
        table_id = (await _load_table(context, target_id, follow_link=True)).channel.id
        await _update_table(context, table_id, lambda table: links.register_channel(table, channel_table))
        await context.store.tables.run_action(
            context.channel, context.invocation, lambda table: links.link_channel(table, table_id)
        )
    lines = [f"This channel now plays at the table of <#{target_id}>."]
    if any(not row.is_setting for row in channel_table.list_all_rows()):
        lines.append("Its own game waits until `/gm link linked:False`.")
    return Reply("Channel linked", lines)


async def _unlink_channel(context: InteractionContext, target_id: int | None) -> Reply:
    channel = context.channel
    async with context.store.tables.link_lock:
        table = await _load_table(context, channel.id, follow_link=True)
        if table.link is None:
            raise UserError("This channel is not linked. Use /gm link linked:False in the one that is.")
        if target_id and not (target_id == table.channel.id or target_id in table.setup.linked_channel_ids):
            raise UserError("This channel is not linked to that one. Leave out the channel option.")
        await context.store.tables.run_action(
            channel, context.invocation, lambda channel_table: links.unlink_channel(channel_table, table)
        )
        await _update_table(
            context, table.channel.id, lambda table: links.unregister_channel(table, channel.id)
        )
    # The button is the only way back to a table whose channels are all deleted or unlinked.
    buttons = [[Button("Link again", ("link", table.channel.id))]]
    return Reply("Channel unlinked", ["This channel is a table of its own again."], buttons=buttons)


def _load_table(context: InteractionContext, channel_id: int, *, follow_link: bool) -> Awaitable[Table]:
    channel = Channel(channel_id, context.channel.guild_id)
    return context.store.tables.run_action(
        channel, context.invocation, lambda table: table, follow_link=follow_link
    )


def _update_table(
    context: InteractionContext, table_id: int, action: Callable[[Table], None]
) -> Awaitable[None]:
    """Run `action` on the shared table. An event id is saved only once, and the channel's save has it."""
    channel = Channel(table_id, context.channel.guild_id)
    return context.store.tables.run_action(channel, context.invocation._replace(event_id=0), action)

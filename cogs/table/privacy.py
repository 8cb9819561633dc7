"""/privacy: showing and deleting the invoking user's stored data."""

import logging
from collections import Counter

from discord.ext import commands

from bot.core.errors import UserError
from bot.core.formatting import format_count, format_list
from bot.store.database_file import StoreError
from bot.table import characters, gm
from bot.table.rows import get_row_kind
from bot.table.state import Channel, Table
from cogs.ui import confirmations, post_action_hooks
from cogs.ui.buttons import button
from cogs.ui.commands import command
from cogs.ui.context import InteractionContext
from cogs.ui.delivery import Delivery
from cogs.ui.operations import Edit, Operations, RefreshTracker, Response, ShowTracker, redirect_operation
from cogs.ui.reply import Reply

ROW_KIND_LABELS = {
    "character": "Characters",
    "gear": "Gear lists",
    "contacts": "Contact lists",
    "notes": "Characters with notes",
    "shadowrun.task": "Extended tests",
    "setup": "Tables where you are a GM",
    "encounter": "Encounters",
    "session_tally": "Session recaps",
    "session": "Session titles",
    "question": "Unanswered previews and questions",
    "claim": "Imported campaigns that name you as a player",
}
PRIVACY_POLICY = (
    "Edgewise keeps your Discord id and display name with your characters, your rolls and the changes "
    "that a GM can undo. It reads no messages, and shares nothing. "
    "A server's data goes 30 days after the bot is removed."
)
SOLE_GM_WARNING = (
    "**You are the only GM in {}.** Whoever claims the seat there will see its NPCs, encounters "
    "and hidden rolls. "
    "To choose who that is, use `/gm add` first."
)
INCOMPLETE_DELETION_MESSAGE = (
    "I could not finish: some of your data may be gone, and some is not. {} Press Delete again later."
)
PENDING_SCRUB_MESSAGE = (
    "Your data is gone from every table. Another program is reading the database, which keeps a copy in its "
    "journal. I will wipe that within an hour of the program finishing."
)
MAX_LISTED_CHANNELS = 100

log = logging.getLogger(__name__)


class Privacy(commands.GroupCog, name="privacy", description="See or delete your data"):
    @command
    async def show(self, context: InteractionContext) -> Reply:
        """See what the bot holds about you in this server"""
        user_id = context.invocation.user_id
        row_counts = Counter[str]()
        entry_count = 0
        for channel in await context.store.tables.list_guild_channels(context.channel):
            rows = await context.store.tables.run_action(channel, context.invocation, Table.list_all_rows)
            row_counts.update(get_row_kind(type(row)) for row in rows if row.redact_user(user_id) != row)
            entry_count += await context.store.log.count_user_entries(channel.id, user_id)
        lines = [
            PRIVACY_POLICY,
            "",
            *(f"{label}: {row_counts[kind]}" for kind, label in ROW_KIND_LABELS.items() if row_counts[kind]),
        ]
        saved_characters = await context.run_library_action(characters.list_characters)
        lines += [
            f"Sheets in your library: {len(saved_characters)}",
            f"Roll log: {format_count(entry_count, 'entry', 'entries')}, and any blind rolls",
            "",
            "`/privacy delete` removes it all.",
        ]
        return Reply("Your data here", lines, is_ephemeral=True)

    @command
    async def delete(self, context: InteractionContext) -> Reply:
        """Delete your characters and rolls in this server, and your library"""
        lines = [
            "Your characters, extended tests, rolls and GM seats will go from every table here, for good.",
            "So will your library, which is the same in every server.",
        ]
        sole_gm_channel_mentions = [
            f"<#{channel.id}>"
            for channel in await context.store.tables.list_guild_channels(context.channel)
            if await context.store.tables.run_action(channel, context.invocation, gm.is_only_gm)
        ]
        if sole_gm_channel_mentions:
            lines.append(SOLE_GM_WARNING.format(format_list(sole_gm_channel_mentions[:MAX_LISTED_CHANNELS])))
        return confirmations.render_confirmation_prompt(
            "Delete your data?", lines, "Delete", "forget", context.invocation.user_id
        )


@button("forget", "/privacy delete")
async def confirm_data_deletion(context: InteractionContext, user_id: int) -> Response:
    if user_id != context.invocation.user_id:
        raise UserError("That button is someone else's. Use /privacy delete for your own data.")
    try:
        await context.run_library_action(gm.delete_user_data)
        for channel in await context.store.tables.list_guild_channels(context.channel):
            await _delete_from_table(context, channel)
        is_wal_truncated = await context.store.truncate_wal()
    except StoreError as error:
        log.error("/privacy delete stopped part of the way. %s (%s)", error, error.__cause__)
        raise UserError(INCOMPLETE_DELETION_MESSAGE.format(error)) from None
    title = "Your data is deleted"
    lines = ["Messages that were already posted stay in Discord."]
    if not is_wal_truncated:
        title = "A copy is still to be wiped"
        lines.insert(0, PENDING_SCRUB_MESSAGE)
    return [Edit(Reply(title, lines, is_ephemeral=True))]


async def _delete_from_table(context: InteractionContext, channel: Channel) -> None:
    """Delete the user's data from the table of `channel`, and update any fight's tracker in that channel."""
    delivery = Delivery(context.interaction)
    operations: Operations = []

    def delete_rows(table: Table) -> Table:
        previous_rows = table.rows
        gm.delete_user_data(table)
        post_action_hooks.run_post_action_hooks(table, previous_rows, operations)
        return table

    delivery.table = await context.store.tables.run_action(channel, context.invocation, delete_rows)
    await context.store.log.remove_user_data(channel.id, context.invocation.user_id)
    for operation in operations:
        if isinstance(operation, ShowTracker | RefreshTracker):
            await delivery.perform_operations([redirect_operation(operation, channel.id)])

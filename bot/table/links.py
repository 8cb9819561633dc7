"""Links: playing at one table from several channels and private threads.

A linked channel's setup names its table, and that table's setup lists the channel. A link never names a
linked channel, so there are no chains or cycles.
"""

from msgspec.structs import replace

from bot.core.errors import UserError
from bot.table.channels import ChannelLink
from bot.table.state import Table, ThreadType

MAX_LINKED_CHANNELS = 25


def set_thread_linked(thread_table: Table, is_linked: bool) -> None:
    """Link a private thread to its parent's table, or unlink it. The thread's own rows are kept."""
    if thread_table.channel.thread_type is not ThreadType.PRIVATE:
        raise UserError(
            "Only a text or voice channel, or a private thread, can be linked. "
            "A public thread already shares its channel's table."
        )
    if thread_table.invocation.user_id not in thread_table.parent_gm_ids:
        raise UserError(
            "Only a GM of the parent channel can link a thread to it. /gm claim there makes you one."
        )
    if thread_table.setup.is_linked == is_linked:
        status = "linked to its channel" if is_linked else "a table of its own"
        raise UserError(f"This thread is already {status}.")
    thread_table.put_row(replace(thread_table.setup, is_linked=is_linked))


def register_channel(table: Table, channel_table: Table) -> None:
    """List the channel of `channel_table` in the setup of `table`. Raise `UserError` if it may not join."""
    _validate_link(table, channel_table)
    channel_id = channel_table.channel.id
    other_ids = _exclude_id(table.list_linked_channel_ids(), channel_id)
    if len(other_ids) >= MAX_LINKED_CHANNELS:
        raise UserError(f"A table has {MAX_LINKED_CHANNELS} linked channels at most. Unlink one first.")
    former_ids = _exclude_id(table.setup.former_channel_ids, channel_id)
    table.put_row(
        replace(table.setup, linked_channel_ids=(*other_ids, channel_id), former_channel_ids=former_ids)
    )


def link_channel(channel_table: Table, table_id: int) -> None:
    """Link a channel that `register_channel` has accepted to `table_id`. Its own rows are kept."""
    link = ChannelLink(channel_table.channel.id, table_id, channel_table.invocation.event_id)
    channel_table.put_row(replace(channel_table.setup, link=link))


def unlink_channel(channel_table: Table, table: Table) -> None:
    """Return a channel that is linked to `table` to its own rows."""
    if not (table.is_gm or channel_table.is_gm or channel_table.invocation.can_manage_channel):
        raise UserError(
            "Only a GM of this table or of this channel's own game, "
            "or a member with Manage Channels, can unlink it."
        )
    channel_table.put_row(replace(channel_table.setup, link=None))


def unregister_channel(table: Table, channel_id: int) -> None:
    linked_ids = _exclude_id(table.setup.linked_channel_ids, channel_id)
    former_ids = (*table.setup.former_channel_ids, channel_id)
    table.put_row(replace(table.setup, linked_channel_ids=linked_ids, former_channel_ids=former_ids))


def _validate_link(table: Table, channel_table: Table) -> None:
    link = channel_table.setup.link
    if table.channel.id == (link.table_id if link else channel_table.channel.id):
        raise UserError("This channel already plays at that table. Choose another channel.")
    if not table.is_gm:
        raise UserError(
            "Only a GM of that channel's table can link to it. If it has none, use /gm claim there."
        )
    if link:
        raise UserError("This channel is linked to another table. Use /gm link linked:False first.")
    if channel_table.has_gm and not channel_table.is_gm:
        raise UserError("This channel has a GM of its own. They must /gm add you before you can link it.")
    if channel_table.list_linked_channel_ids():
        raise UserError(
            "Other channels play at this channel's table. Unlink them first, "
            "or use /gm link in the other channel to bring it here."
        )


def _exclude_id(channel_ids: tuple[int, ...], excluded_id: int) -> tuple[int, ...]:
    return tuple(channel_id for channel_id in channel_ids if channel_id != excluded_id)

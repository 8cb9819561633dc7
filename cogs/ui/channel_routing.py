"""Keeps the public messages about a roll or a fight in the channel where it began."""

from dataclasses import replace

from bot.table import rolls
from bot.table.fight_row import FightRow, get_fight_channel_id
from bot.table.rolls import Roll
from bot.table.rows import Rows
from bot.table.state import Table
from cogs.ui.operations import Operations, ShowTracker, redirect_operation
from cogs.ui.reply import Reply


def route_to_subject_channel(table: Table, previous_rows: Rows, operations: Operations) -> Operations:
    """Return `operations`, redirected if the action changed a roll or ended a fight in another channel."""
    if not table.has_links:
        return operations
    subject_channel_id = _get_subject_channel_id(table, table.with_rows(previous_rows))
    if subject_channel_id == table.origin_channel_id:
        return operations
    channel_id = table.get_discord_channel_id(subject_channel_id)
    if table.announced_channel_id:
        table.announced_channel_id = channel_id
    routed_operations: Operations = []
    if isinstance(first_reply := operations[0], Reply) and not first_reply.is_ephemeral:
        routed_operations.append(replace(first_reply, buttons=(), mentioned_user_ids=(), is_ephemeral=True))
    for operation in operations:
        is_tracker = isinstance(operation, ShowTracker)
        routed_operations.append(operation if is_tracker else redirect_operation(operation, channel_id))
    return routed_operations


def _get_subject_channel_id(table: Table, previous_table: Table) -> int:
    roll_id = rolls.find_changed_roll_id(table)
    if roll := table.find_row(Roll, roll_id) or previous_table.find_row(Roll, roll_id):
        return roll.channel_id
    if table.find_row(FightRow) or table.undone_record:
        return table.origin_channel_id
    return get_fight_channel_id(previous_table)

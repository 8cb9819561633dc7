"""/gm undo: its replies, and the updates to the messages that showed the undone change."""

from dataclasses import replace
from functools import partial

from bot.table import claims, undo
from bot.table.channels import OWN_CHANNEL_ID
from bot.table.characters import Character
from bot.table.fight_row import FightRow
from bot.table.log import LogEntry
from bot.table.rows import Row, UndoRecord
from bot.table.state import Table
from bot.table.views import project_undo
from bot.table.visibility import Viewer, Visibility
from cogs.table.render.undo import format_confirmation_lines, render_undo_notice
from cogs.ui import confirmations, roll_replies, tracker
from cogs.ui.buttons import button
from cogs.ui.context import InteractionContext
from cogs.ui.operations import Operations, Response, redirect_operation
from cogs.ui.reply import Reply


def undo_or_confirm(table: Table) -> Response:
    """Undo the last change, or prompt for confirmation if later log entries would be undone with it."""
    record, later_entries = undo.get_last_undo_record_and_entries(table)
    return _render_confirmation(table, record, later_entries) if later_entries else _perform_undo(table)


@button("undo", "/gm undo")
async def confirm_undo(context: InteractionContext, event_id: int, entry_count: int) -> Response:
    return await context.run_action(partial(_undo_if_unchanged, event_id, entry_count), is_undo=True)


def _undo_if_unchanged(event_id: int, entry_count: int, table: Table) -> Response:
    record, later_entries = undo.get_last_undo_record_and_entries(table)
    if record.event_id != event_id or len(later_entries) != entry_count:
        return confirmations.render_confirmation_result(
            "The table has moved on, so nothing was undone. Use `/gm undo` again."
        )
    return confirmations.render_confirmation_result("Done.", *_perform_undo(table))


def _render_confirmation(table: Table, record: UndoRecord, later_entries: list[LogEntry]) -> Reply:
    lines = format_confirmation_lines(project_undo(record, later_entries, table.viewer))
    return confirmations.render_confirmation_prompt(
        "Undo all this?", lines, "Undo", "undo", record.event_id, len(later_entries)
    )


def _get_notice_viewer(table: Table, discord_channel_id: int) -> Viewer:
    """Return the viewer of a notice in `discord_channel_id`, which is 0 for an ephemeral notice."""
    if not discord_channel_id:
        return table.viewer
    if discord_channel_id == table.invocation.channel_id:
        return table.public_viewer
    is_own_channel = discord_channel_id == table.channel.id
    return table.get_channel_viewer(OWN_CHANNEL_ID if is_own_channel else discord_channel_id)


def _list_changed_summaries(
    restored_rows: list[Row], table: Table, previous_table: Table, viewer: Viewer
) -> list[str]:
    """Return the summaries of `restored_rows` that did not hold in `previous_table`, before the undo."""
    restored_ids = {row.id for row in restored_rows}
    previous_summaries = {
        roll_replies.summarize_row(row, previous_table, viewer)
        for row in previous_table.list_all_rows()
        if row.id in restored_ids
    }
    summaries = [roll_replies.summarize_row(row, table, viewer) for row in restored_rows]
    for row in restored_rows:
        if isinstance(row, Character) and claims.is_placeholder(row.player_id):
            previous = previous_table.find_row(Character, row.id)
            if previous and not claims.is_placeholder(previous.player_id):
                summaries.append(f"{row.name}: waiting for their player")
    return [summary for summary in summaries if summary not in previous_summaries]


def _perform_undo(table: Table) -> Operations:
    """Undo the last change, and report that where the change was announced, or else ephemerally."""
    record, later_entries = undo.get_last_undo_record_and_entries(table)
    previous_table = table.with_rows(table.rows)
    restored_rows, roll = undo.undo_last_change(table)
    current_channel_id = table.invocation.channel_id
    notice_channel_id = record.announced_channel_id
    is_public_roll = roll is not None and roll.visibility is Visibility.EVERYONE
    if not notice_channel_id and (table.is_dm or is_public_roll):
        notice_channel_id = current_channel_id
    if notice_channel_id in table.setup.former_channel_ids:
        notice_channel_id = 0
    is_announced = bool(notice_channel_id)

    viewer = _get_notice_viewer(table, notice_channel_id)
    # The notice goes to the channel of the record's roll, which need not be the invocation's.
    viewer = viewer._replace(channel_ids=viewer.channel_ids | {entry.channel_id for entry in later_entries})
    if is_announced and table.has_links and notice_channel_id != tracker.get_tracker_channel_id(table):
        restored_rows = [row for row in restored_rows if not isinstance(row, FightRow)]
    summaries = _list_changed_summaries(restored_rows, table, previous_table, viewer)
    notice = render_undo_notice(
        project_undo(record, later_entries, viewer), table.invocation.user_name, summaries
    )
    followups: Operations = [
        *roll_replies.iter_undo_updates(table, record, roll),
        *roll_replies.build_undo_notices(table, record, roll, is_announced),
    ]
    if notice_channel_id in (0, current_channel_id):
        return [replace(notice, is_ephemeral=not is_announced), *followups]
    redirected = [redirect_operation(operation, notice_channel_id) for operation in (notice, *followups)]
    return [replace(notice, is_ephemeral=True), *redirected]

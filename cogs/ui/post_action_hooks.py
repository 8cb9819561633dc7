"""Hooks that run after every change to a table: the session tally, mentions and the tracker refresh."""

from bot.table import rolls, session_tallies
from bot.table.fight_row import FightRow
from bot.table.rolls import Roll
from bot.table.rows import Rows
from bot.table.state import Table
from cogs.ui import notifications, tracker
from cogs.ui.operations import Operations, ShowTracker
from cogs.ui.sessions import get_session_support


def run_post_action_hooks(table: Table, previous_rows: Rows, operations: Operations) -> None:
    """Add to `operations` the mentions and tracker update that the change from `previous_rows` requires."""
    # Most rolls change nothing that the tracker shows or a session counts.
    has_state_changed = any(
        rows is not previous_rows.get(kind) for kind, rows in table.rows.items() if kind != Roll.family
    )
    if has_state_changed and session_tallies.find_open_tally(table):
        session_tallies.record_changes(table, previous_rows, get_session_support(table))
    roll_id = rolls.find_changed_roll_id(table)
    roll = table.find_row(Roll, roll_id)
    fight = table.find_row(FightRow)
    if not (fight or FightRow.family in previous_rows or (roll and roll.is_pending)):
        return
    previous_table = table.with_rows(previous_rows)
    if roll and roll.is_pending:
        notifications.notify_pending_users(table, previous_table, roll, operations)
    if fight and has_state_changed and not table.undone_record:
        fight.skip_incapacitated_combatant(table)
    previous_roll = previous_table.find_row(Roll, roll_id)
    is_or_was_pending = (roll and roll.is_pending) or (previous_roll and previous_roll.is_pending)
    is_tracker_affected = (fight or previous_table.find_row(FightRow)) and (
        has_state_changed or is_or_was_pending
    )
    if is_tracker_affected and not any(isinstance(operation, ShowTracker) for operation in operations):
        operations += tracker.list_tracker_updates(table, previous_table)

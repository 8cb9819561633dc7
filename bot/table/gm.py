"""Table administration: managing GMs, resetting, and deleting a user's data."""

from msgspec.structs import replace

from bot.core.errors import UserError
from bot.table import character_lifecycle, confirmations
from bot.table.characters import Character
from bot.table.permissions import require_gm, require_manager
from bot.table.state import Table


def claim_gm_role(table: Table) -> None:
    if table.is_gm:
        raise UserError("You are already a GM at this table.")
    if table.has_gm:
        raise UserError(
            "This table already has a GM. They, or a member with Manage Channels, can /gm add you."
        )
    table.put_row(replace(table.setup, gm_ids=(table.invocation.user_id,)))


def add_gm(table: Table, user_id: int, user_name: str) -> None:
    _require_table_manager(table)
    if user_id in table.setup.gm_ids:
        raise UserError(f"{user_name} is already a GM at this table.")
    table.put_row(replace(table.setup, gm_ids=(*table.setup.gm_ids, user_id)))


def remove_gm(table: Table, user_id: int, user_name: str) -> None:
    _require_table_manager(table)
    if user_id not in table.setup.gm_ids:
        raise UserError(f"{user_name} is not a GM at this table.")
    table.put_row(table.setup.redact_user(user_id))


def _require_table_manager(table: Table) -> None:
    """Like `require_manager`, but Manage Channels in a linked channel alone grants nothing."""
    require_manager(table)
    if table.link and not (
        table.is_gm or table.invocation.channel_directory.can_user_manage(table.channel.id)
    ):
        raise UserError("This channel is linked, so that needs Manage Channels in the table's own channel.")


def is_only_gm(table: Table) -> bool:
    return table.setup.gm_ids == (table.invocation.user_id,)


def request_reset(table: Table) -> confirmations.Confirmation:
    require_gm(table, "reset the table")
    return confirmations.create_confirmation(table)


def reset_table(table: Table, confirmation_event_id: int) -> None:
    require_gm(table, "reset the table")
    confirmations.consume_confirmation(table, confirmation_event_id)
    table.is_undoable = True  # Even if the only rows deleted are rolls.
    for row in table.list_all_rows():
        if not row.is_setting:
            table.delete_row(row)


def delete_user_data(table: Table) -> None:
    """Delete the invoking user's data from `table`. The store then deletes it from the undo history."""
    user_id = table.invocation.user_id
    table.deleted_user_id = user_id
    for character in table.list_rows(Character):
        if character.player_id == user_id and not character.owner_id:
            character_lifecycle.delete_character_rows(table, character)
    for row in table.list_all_rows():
        redacted_row = row.redact_user(user_id)
        if redacted_row is None:
            table.delete_row(row)
        elif redacted_row is not row:
            table.put_row(redacted_row)

"""Pending confirmations. Each can be consumed once, and only by the user who was prompted."""

from typing import Self

from msgspec import field

from bot.core.errors import UserError
from bot.table.rows import Row
from bot.table.state import Table


class Confirmation(Row, frozen=True, tag="question"):
    """A pending confirmation. The row's id is the user's id, so each user has at most one."""

    event_id: int = field(name="event")
    subject_id: int = field(name="subject", default=0)
    payload: str = field(name="note", default="")

    is_undoable = False

    def redact_user(self, user_id: int) -> Self | None:
        return None if user_id == self.id else self


def create_confirmation(table: Table, subject_id: int = 0, payload: str = "") -> Confirmation:
    invocation = table.invocation
    return table.put_row(Confirmation(invocation.event_id, subject_id, payload, id=invocation.user_id))


def get_confirmation(table: Table, event_id: int) -> Confirmation:
    """Return the user's confirmation. Raise `UserError` unless it was created by `event_id`."""
    confirmation = table.find_row(Confirmation, table.invocation.user_id)
    if confirmation is None or confirmation.event_id != event_id:
        raise UserError(
            "That question was already answered or replaced. Run the command again if you mean it."
        )
    return confirmation


def consume_confirmation(table: Table, event_id: int) -> Confirmation:
    """Delete and return the result of `get_confirmation`."""
    confirmation = get_confirmation(table, event_id)
    table.delete_row(confirmation)
    return confirmation

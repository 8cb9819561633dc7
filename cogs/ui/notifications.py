"""Mentions the users whose response a roll awaits."""

from collections.abc import Iterable

from bot.table import pending_rolls
from bot.table.rolls import Roll
from bot.table.state import Table
from cogs.ui.operations import Operations, Post
from cogs.ui.reply import Reply


def format_mentions(user_ids: Iterable[int]) -> str:
    return " ".join(f"<@{user_id}>" for user_id in user_ids)


def notify_pending_users(table: Table, previous_table: Table, roll: Roll, operations: Operations) -> None:
    """Add to `operations` a mention of each user that `roll` awaits and did not await in `previous_table`.

    Skip hidden rolls, whose opponent is secret, and linked threads, which a mention would add the user to.
    """
    if table.is_linked or not roll.is_visible_to(table.public_viewer):
        return
    previous_roll = previous_table.find_row(Roll, roll.id)
    notified_ids: tuple[int, ...] = ()
    if previous_roll and previous_roll.is_visible_to(table.public_viewer):
        notified_ids = _list_pending_user_ids(previous_table, previous_roll)
    user_ids = [user_id for user_id in _list_pending_user_ids(table, roll) if user_id not in notified_ids]
    if not user_ids:
        return
    message = _find_new_public_message(operations, roll.id)
    if message is None:
        message = Reply()
        operations.append(message)
    message.content = f"{format_mentions(user_ids)}, this roll waits for you."
    message.mentioned_user_ids = user_ids


def _find_new_public_message(operations: Operations, subject_id: int) -> Reply | None:
    """Return the first new public message about `subject_id`. Mentions in edits do not ping."""
    for operation in operations:
        match operation:
            case (Reply() as reply) | Post(reply) if (
                not reply.is_ephemeral and reply.subject_id == subject_id
            ):
                return reply
    return None


def _list_pending_user_ids(table: Table, roll: Roll) -> tuple[int, ...]:
    return pending_rolls.list_responder_ids(
        table, (response.participant for response in roll.get_pending_responses(table))
    )

"""The permission checks that every action uses. The `require_` functions raise `UserError`."""

from bot.core.errors import UserError
from bot.table.state import Table
from bot.table.visibility import Participant


def require_gm(table: Table, action: str) -> None:
    """Require the user to be a GM. `action` completes the message "Only a GM can ..."."""
    if not table.is_gm:
        advice = "Ask your GM." if table.has_gm else "This table has none yet: take the seat with /gm claim."
        raise UserError(f"Only a GM can {action}. {advice}")


def require_gm_if_any(table: Table, action: str) -> None:
    """Require the user to be a GM, unless the table has none."""
    if table.has_gm:
        require_gm(table, action)


def require_manager(table: Table) -> None:
    """Require permission to add and remove GMs. Manage Channels grants that, but no other GM permission."""
    if table.is_dm:
        raise UserError("In a DM you are always the GM. Use this in a server.")
    if not (table.is_gm or table.invocation.can_manage_channel):
        advice = (
            "Ask one of them." if table.has_gm else "This table has no GM yet: take the seat with /gm claim."
        )
        raise UserError(f"Only a GM, or a member with Manage Channels, can add and remove GMs. {advice}")


def can_control(table: Table, participant: Participant) -> bool:
    return participant.player_id == table.invocation.user_id or table.is_gm


def is_proxy(table: Table, participant: Participant) -> bool:
    """Return whether `participant` belongs to a player other than the user. Replies disclose this."""
    return participant.player_id not in (None, table.invocation.user_id)


def find_proxy(table: Table, participant: Participant) -> Participant | None:
    return table.invocation.participant if is_proxy(table, participant) else None


def require_control(table: Table, participant: Participant) -> None:
    if not can_control(table, participant):
        name = table.viewer.get_visible_name(participant)
        allowed_users = "a GM" if participant.player_id is None else "their own player or a GM"
        raise UserError(f"Only {allowed_users} can act for {name}.")

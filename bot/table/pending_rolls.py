"""Rolls that await a response, and the users to notify."""

from collections.abc import Iterable

from bot.core.errors import UserError
from bot.table import claims, name_lookup
from bot.table.characters import Character, is_retired
from bot.table.permissions import require_gm
from bot.table.rolls import PendingResponse, Roll
from bot.table.state import Table
from bot.table.visibility import Participant, Viewer


def list_pending_rolls(
    table: Table, viewer: Viewer, min_roll_id: int = 0
) -> list[tuple[Roll, list[PendingResponse]]]:
    """Return the pending rolls with their pending responses, newest first.

    If `viewer` cannot see a roll, include only the responses that the invoking user can give as themselves.
    Omit the rolls of channels that `viewer` cannot see.
    """
    pending_rolls = []
    for roll in table.list_rows(Roll):
        if roll.id >= min_roll_id and roll.is_pending and viewer.can_see_channel(roll.channel_id):
            is_visible = roll.is_visible_to(viewer)
            responses = [
                response
                for response in roll.get_pending_responses(table)
                if (is_visible or (viewer.user_id and is_own_response(table, response)))
                and not (response.participant and is_retired(table, response.participant))
            ]
            if responses:
                pending_rolls.append((roll, responses))
    return sorted(pending_rolls, key=lambda item: item[0].id, reverse=True)


def require_no_pending_roll(table: Table, character: Character) -> None:
    """Raise `UserError` if a pending roll prevents a player from removing `character`.

    An owned character is blocked by any pending roll that it takes part in. Any other is blocked only
    if it must respond and the table has a GM.
    """
    if table.is_gm or not (character.owner_id or table.has_gm):
        return
    all_channel_ids = frozenset(roll.channel_id for roll in table.list_rows(Roll))
    for roll, responses in list_pending_rolls(table, table.viewer._replace(channel_ids=all_channel_ids)):
        participants = (
            roll.participants if character.owner_id else [response.participant for response in responses]
        )
        if any(participant and participant.character_id == character.id for participant in participants):
            raise UserError(f"{character.name} is in a roll that has yet to be answered. /waiting has it.")


def delete_rolls_awaiting(table: Table, character: Character) -> None:
    """Delete each roll that awaits only the response of `character`."""
    for roll in table.list_rows(Roll):
        if roll.is_pending:
            responders = [response.participant for response in roll.get_pending_responses(table)]
            if {responder and responder.character_id for responder in responders} == {character.id}:
                table.delete_row(roll)


def cancel_roll(table: Table, roll: Roll) -> None:
    """Delete a pending `roll`. Its dice stay in the log, and any Edge stays spent."""
    if not (roll.is_pending and roll.is_cancellable):
        raise UserError("That roll has been answered, so it cannot be cancelled.")
    if roll.roller_id != table.invocation.user_id:
        require_gm(table, "cancel someone else's roll")
    table.delete_row(roll)
    table.cancelled_roll_id = roll.id
    table.is_undoable = True


def is_own_response(table: Table, response: PendingResponse) -> bool:
    return response.participant is None or name_lookup.is_invoking_user(table, response.participant)


def list_responder_ids(table: Table, participants: Iterable[Participant | None]) -> tuple[int, ...]:
    """Return the ids of the users who respond for `participants`, except the invoking user.

    The GMs respond for a participant with no player, or an unclaimed one.
    They are all omitted if the invoking user is a GM.
    """
    gm_ids = () if table.is_gm else table.setup.gm_ids
    user_ids: list[int] = []
    for participant in participants:
        if participant and not is_retired(table, participant):
            player_id = claims.get_user_id(participant)
            user_ids.extend([player_id] if player_id else gm_ids)
    return tuple(user_id for user_id in dict.fromkeys(user_ids) if user_id != table.invocation.user_id)

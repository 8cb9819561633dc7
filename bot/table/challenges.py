"""Rolls that an opponent answers with the Oppose button, and who may answer them."""

from collections.abc import Callable
from typing import ClassVar, Protocol, runtime_checkable

from msgspec.structs import replace

from bot.core.errors import UserError
from bot.table import character_search, characters, name_lookup
from bot.table.permissions import require_gm
from bot.table.rolls import UNNAMED_OPPONENT, PendingResponse, Roll
from bot.table.state import Table
from bot.table.visibility import Participant


@runtime_checkable
class Challenge(Protocol):
    """A roll that an opponent responds to with the Oppose button."""

    response_prompt: ClassVar[tuple[str, str]]  # The label and example of the form field.

    def require_responder(self, table: Table) -> None:
        """Raise `UserError` unless the user may respond."""

    def get_response_choices(self, table: Table) -> dict[str, str]:
        """Return the responder's likely input texts, each with its label."""

    def apply_response(self, table: Table, input_text: str) -> Roll:
        """Roll the opponent's `input_text`, and return the updated roll."""


def get_open_challenge(table: Table, roll: Roll) -> Challenge:
    """Return `roll` if it is a pending challenge that the user may oppose. Otherwise raise `UserError`."""
    if not (roll.is_pending and isinstance(roll, Challenge)):
        raise UserError("Someone has already answered that roll.")
    roll.require_responder(table)
    return roll


def list_challenge_responses(table: Table, roll: Roll, opponent: Participant | None) -> list[PendingResponse]:
    """Return the response that the challenge `roll` awaits, unless a participant is deleted or retired."""
    if not roll.is_pending or characters.is_out_of_play(table, roll.initiator):
        return []
    if opponent and characters.is_out_of_play(table, opponent):
        return []
    character = characters.find_by_participant(table, opponent) if opponent else None
    return [PendingResponse(character.participant if character else opponent, "oppose")]


def resolve_responder(
    table: Table, roll: Roll, opponent: Participant | None, is_eligible: Callable[[Participant], bool] = bool
) -> Participant:
    """Return the participant who opposes `roll`.

    A bare user is replaced by their character, if it satisfies `is_eligible` and is not the initiator.
    """
    characters.resolve_optional_character(table, roll.initiator)  # Raises if the initiator was deleted.
    characters.validate_not_retired(table, roll.initiator)
    responder = _authorize_responder(table, roll, opponent)
    if responder.character_id or not responder.player_id:
        return responder
    if responder == table.invocation.participant:
        characters.claim_default_character(table)
        character = characters.find_active_character(table)
    else:
        character = characters.find_player_character(table, responder.player_id)
    if character and character.id != roll.initiator.character_id and is_eligible(character.participant):
        return character.participant
    return responder


def _authorize_responder(table: Table, roll: Roll, opponent: Participant | None) -> Participant:
    """Return the responder. Only a named `opponent`, or a GM, may respond for that opponent."""
    if opponent and opponent.character_id:
        return characters.require_current_control(table, opponent)
    if opponent and not name_lookup.is_invoking_user(table, opponent):
        require_gm(table, f"answer for {opponent.name or 'the player who was named'}")
        # The challenger may have guessed a hidden NPC's name. Its dice and stats must stay secret.
        character = character_search.find_by_name(table, opponent.name)
        if character and character.hidden:
            return replace(character.participant, name=opponent.name, hidden=False)
        return replace(opponent, name=opponent.name or UNNAMED_OPPONENT.name)
    if roll.roller_id == table.invocation.user_id and not table.is_gm:
        raise UserError("That is your own roll. Someone else must oppose it.")
    return table.invocation.participant

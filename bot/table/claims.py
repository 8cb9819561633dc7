"""Claims: the players of an imported campaign, who own nothing until they accept or use it.

An unclaimed character's `player_id` is a negative placeholder. It is therefore not an NPC, but no user
controls it, and a GM responds for it.
"""

from collections.abc import Mapping
from typing import Self

from msgspec.structs import replace

from bot.table.rows import Row
from bot.table.state import Table
from bot.table.visibility import Participant, map_participants


class Claim(Row, frozen=True, tag="claim"):
    """A user's right to whatever has the `player_id` `placeholder_id`. The row's id is the user's id."""

    placeholder_id: int

    is_exported = False  # A campaign file has the user's id instead of the placeholder.

    def redact_user(self, user_id: int) -> Self | None:
        return None if user_id == self.id else self


def is_placeholder(player_id: int | None) -> bool:
    return player_id is not None and player_id < 0


def get_user_id(participant: Participant) -> int | None:
    """Return the id to mention for `participant`, which is None for an NPC or an unclaimed character."""
    return None if is_placeholder(participant.player_id) else participant.player_id


def find_placeholder_id(table: Table) -> int | None:
    """Return the placeholder that the invoking user may claim, if any."""
    claim = table.find_row(Claim, table.invocation.user_id)
    return claim.placeholder_id if claim else None


def find_claimant_id(table: Table, placeholder_id: int) -> int | None:
    return next(
        (claim.id for claim in table.list_rows(Claim) if claim.placeholder_id == placeholder_id), None
    )


def can_claim(table: Table, participant: Participant) -> bool:
    return is_placeholder(participant.player_id) and participant.player_id == find_placeholder_id(table)


def list_player_ids(row: Row) -> list[int]:
    """Return the `player_id` of `row` if it has that field, or else those of its participants."""
    if hasattr(row, "player_id"):
        return [row.player_id] if row.player_id else []
    participants: list[Participant] = []

    def collect_participant(participant: Participant) -> Participant:
        participants.append(participant)
        return participant

    map_participants(row, collect_participant)
    return [participant.player_id for participant in participants if participant.player_id]


def replace_player_ids(row: Row, new_ids: Mapping[int | None, int | None]) -> Row:
    """Return `row` with each id that `list_player_ids` reads replaced by its value in `new_ids`, if any."""
    if hasattr(row, "player_id"):
        return replace(row, player_id=new_ids.get(row.player_id, row.player_id))

    def replace_participant(participant: Participant) -> Participant:
        player_id = participant.player_id
        return replace(participant, player_id=player_id and (new_ids.get(player_id) or player_id))

    return map_participants(row, replace_participant)

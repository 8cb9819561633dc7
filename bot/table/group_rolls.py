"""Group rolls (/call) in any game: a GM asks several characters to make the same roll."""

from collections.abc import Callable
from typing import ClassVar, Self

from bot.core.errors import UserError
from bot.core.name_matching import find_exact_name
from bot.table import character_search, characters, claims, fights, name_lookup
from bot.table.permissions import require_gm
from bot.table.rolls import PendingResponse, Roll
from bot.table.state import Table
from bot.table.visibility import Participant, Visibility

MAX_GROUP_ROLL_PARTICIPANTS = 25


class GroupRoll(Roll, frozen=True):
    """A roll to which each participant adds their own dice."""

    # The label and example of the form field shown when a participant's sheet lacks the value.
    response_prompt: ClassVar[tuple[str, str]]
    is_cancellable = True

    @property
    def pending_participants(self) -> list[Participant]:
        """The participants who have no result yet, including deleted characters."""
        raise NotImplementedError

    @property
    def is_announced(self) -> bool:
        return self.visibility is Visibility.EVERYONE

    @property
    def is_pending(self) -> bool:
        return self.is_announced and bool(self.pending_participants)

    def list_introduced_participants(self) -> list[Participant]:
        return self.participants

    def get_pending_responses(self, table: Table) -> list[PendingResponse]:
        return [
            PendingResponse(participant, "roll") for participant in list_pending_participants(table, self)
        ]

    def apply_response(
        self, table: Table, participant: Participant, input_text: str | None, edge: bool = False
    ) -> Self | None:
        """Return a copy with a result for `participant`.

        Return None if their sheet lacks the value and there is no `input_text`.
        """
        raise NotImplementedError


def prepare_participants(
    table: Table, input_text: str | None, visibility: Visibility
) -> tuple[Participant, ...]:
    """Resolve and validate a group roll's participants. Mark it undoable, although it spends nothing."""
    require_gm(table, "call for a roll")
    table.is_undoable = True
    is_public = visibility is Visibility.EVERYONE
    participants = resolve_participants(table, input_text, is_public=is_public)
    for participant in participants:
        characters.validate_not_retired(table, participant)
    if len(participants) > MAX_GROUP_ROLL_PARTICIPANTS:
        raise UserError(
            f"A call is for {MAX_GROUP_ROLL_PARTICIPANTS} characters at most, not {len(participants)}. "
            "Name fewer in the who option."
        )
    if is_public:
        for participant in participants:
            if characters.get_by_participant(table, participant).hidden:
                raise UserError(
                    f"{participant.name} is hidden, and the card would name them. Use visibility blind."
                )
    return participants


def resolve_participants(
    table: Table,
    input_text: str | None,
    *,
    is_public: bool = False,
    get_character: Callable[[Table, str], characters.Character] = fights.get_target,
) -> tuple[Participant, ...]:
    """Resolve a list of character or batch names. `players`, the default, is every player's active character.

    With `is_public`, `NPCs` omits those that are hidden or not introduced. `get_character` resolves
    each name that is neither a keyword nor a batch.
    """
    visible_characters = character_search.index_visible_characters(table)

    def is_keyword(name: str, *keywords: str) -> bool:
        """Return whether `name` is one of `keywords`. A character of that name takes precedence."""
        return bool(find_exact_name(name, keywords)) and not name_lookup.find_in_index(
            name, visible_characters
        )

    if input_text and name_lookup.find_in_index(input_text, visible_characters):
        names = [input_text]  # A character's name may contain a list separator.
    else:
        names = name_lookup.parse_name_list(input_text or "players")
    matches: list[characters.Character] = []
    for name in names:
        if is_keyword(name, "players", "PCs", "everyone", "all"):
            matches += characters.list_player_characters(table)
        elif is_keyword(name, "NPCs"):
            matches += _list_npcs(table, visible_characters, is_public)
        else:
            matches += character_search.find_batch(table, name) or [get_character(table, name)]
    if not matches:
        raise UserError("There is nobody here to choose. Name the characters.")
    return tuple(dict.fromkeys(character.participant for character in matches))


def _list_npcs(
    table: Table, visible_characters: dict[str, characters.Character], is_public: bool
) -> list[characters.Character]:
    """Return the NPCs among the visible combatants or, with no combatants, among `visible_characters`."""
    candidates = fights.index_visible_combatants(table) or visible_characters
    npcs = [
        character
        for character in candidates.values()
        if character.player_id is None and not character.is_retired
    ]
    eligible_npcs = [
        npc for npc in npcs if not is_public or table.public_viewer.can_see_character(npc.participant)
    ]
    if npcs and not eligible_npcs:
        raise UserError("Those NPCs are hidden or not introduced. Use visibility blind, or name them.")
    return eligible_npcs


def list_pending_participants(table: Table, group_roll: GroupRoll) -> list[Participant]:
    """Return the current identity of each participant who has not rolled, unless deleted or retired."""
    pending_characters = (
        characters.find_by_participant(table, participant) for participant in group_roll.pending_participants
    )
    return [
        character.participant for character in pending_characters if character and not character.is_retired
    ]


def get_next_responder(table: Table, group_roll: GroupRoll) -> Participant:
    """Return the user's own pending character or, for a GM who has none, the first pending participant."""
    pending_participants = list_pending_participants(table, group_roll)
    for participant in pending_participants:
        if participant.player_id == table.invocation.user_id or claims.can_claim(table, participant):
            return characters.require_current_control(table, participant)
    if pending_participants and table.is_gm:
        return pending_participants[0]
    raise UserError("That call is not waiting for you: you have rolled, or were not named.")


def roll_for_participants(table: Table, group_roll: GroupRoll, participants: list[Participant]) -> GroupRoll:
    """Return `group_roll` with a result for each of `participants` whose sheet has the value."""
    for participant in participants:
        group_roll = group_roll.apply_response(table, participant, None) or group_roll
    return group_roll


def roll_automatic_responses(table: Table, group_roll: GroupRoll) -> GroupRoll:
    """Roll for the NPCs or, if `group_roll` is hidden, for every participant."""
    participants = group_roll.pending_participants
    if group_roll.is_announced:
        participants = [participant for participant in participants if participant.is_npc]
    return roll_for_participants(table, group_roll, participants)

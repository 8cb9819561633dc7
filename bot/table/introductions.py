"""Introducing an NPC to the players. Until then, its name is as secret as a hidden NPC's."""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from bot.core.errors import UserError
from bot.core.name_matching import to_name_key
from bot.table import characters
from bot.table.characters import Character
from bot.table.state import Table
from bot.table.visibility import Participant, Visibility, map_participants

if TYPE_CHECKING:
    from bot.table.rolls import Roll


def reveal_character(table: Table, character: Character, channel_id: int | None = None) -> Character:
    """Make `character` visible to the players who see `channel_id`, or to all, even if it is hidden."""
    if not character.is_secret:
        return character
    name_key = to_name_key(character.name)
    match_count = sum(to_name_key(other.name) == name_key for other in table.list_rows(Character))
    if match_count > 1:
        raise UserError(
            f"A player has since taken the name {character.name}. Use /character rename on the NPC."
        )
    if channel_id is not None and table.is_channel_restricted(channel_id):
        known_ids = tuple(sorted({*character.participant.known_channel_ids, channel_id}))
        return table.put_row(
            replace(character, hidden=False, is_introduced=False, known_channel_ids=known_ids)
        )
    return table.put_row(replace(character, hidden=False, is_introduced=True, known_channel_ids=()))


def introduce_character(table: Table, character: Character, channel_id: int) -> Character:
    """Make `character` visible to the players who see `channel_id`, unless a GM has hidden it."""
    return character if character.hidden else reveal_character(table, character, channel_id)


def introduce_participants[RollT: Roll](table: Table, roll: RollT) -> RollT:
    """Introduce the NPCs that a public `roll` names, and unhide them in the result and the new log entries.

    A player's private roll introduces nobody, but shows that player the names that they entered.
    """
    is_revealed = table.revealed_roll_id == roll.id
    is_public = roll.visibility is Visibility.EVERYONE
    if not (is_revealed or any(participant.hidden for participant in roll.participants)):
        return roll
    is_new_player_roll = not roll.revisions and not table.is_gm
    if is_revealed or is_new_player_roll:
        participants = roll.participants
    elif is_public:
        participants = roll.list_introduced_participants()
    else:
        return roll

    candidates = (
        characters.find_by_participant(table, participant)
        for participant in participants
        if participant.is_npc
    )
    npcs_by_id = {npc.id: npc for npc in candidates if npc and not npc.hidden}
    if is_public:
        table.introduced_npc_ids = tuple(npcs_by_id)
        for npc in npcs_by_id.values():
            introduce_character(table, npc, roll.channel_id)

    def unhide_participant(participant: Participant) -> Participant:
        if participant.character_id not in npcs_by_id:
            return participant
        return replace(participant, hidden=False, known_channel_ids=())

    table.log_entries = [map_participants(entry, unhide_participant) for entry in table.log_entries]
    return map_participants(roll, unhide_participant)

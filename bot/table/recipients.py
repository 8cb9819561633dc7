"""Resolving who receives a gift or a payment."""

from bot.core.errors import UserError
from bot.core.name_matching import build_unknown_name_error, find_exact_name
from bot.table import character_search, characters, name_lookup
from bot.table.state import Table
from bot.table.visibility import Participant


def get_recipient(table: Table, sender: Participant, name: str, sender_role: str) -> Participant:
    """Return the character that `name` names or mentions. To a player, a secret NPC's name is unused."""
    if player_id := name_lookup.parse_participant(name).player_id:
        recipient = characters.find_player_character(table, player_id)
    else:
        recipient = character_search.find_by_name(table, name) or character_search.find_by_name(
            table, name.removeprefix("@")
        )
    if recipient is None and find_exact_name(name, ("me", "myself", "self")):
        recipient = characters.find_active_character(table)
    if recipient is None:
        names = character_search.index_visible_characters(table)
        raise build_unknown_name_error("character here", name, names, "/character list shows them.")
    if recipient.id == sender.character_id:
        raise UserError(f"{sender.name} is the {sender_role}. Name another character in the who option.")
    characters.validate_not_retired(table, recipient.participant)
    return recipient.participant

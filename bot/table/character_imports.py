"""Choosing the character that an imported file creates or updates, in any game."""

from bot.core.errors import UserError
from bot.table import character_lifecycle, character_search, characters
from bot.table.permissions import can_control, is_proxy
from bot.table.state import Table
from bot.table.visibility import Participant


def ensure_import_target(
    table: Table, default_name: str, requested_name: str | None
) -> tuple[Participant, bool]:
    """Return the character `requested_name`, or else `default_name`, and whether it had to be created."""
    name = requested_name or default_name
    if not name:
        raise UserError("That file has no name or alias in it. Give one with the character option.")
    character = character_search.find_by_name(table, name)
    if not character:
        return character_lifecycle.create_character(table, name).participant, True
    if not can_control(table, character.participant):
        raise UserError(
            f"{character.name} is someone else's character. "
            "Import under another name with the character option."
        )
    if is_proxy(table, character.participant) and not requested_name:
        raise UserError(
            f"{character.name} is a player's character. Use the character option: "
            "with that name to replace their sheet, or with another to make an NPC."
        )
    if character.player_id == table.invocation.user_id:
        character_lifecycle.activate_character(table, character)
    else:
        characters.record_npc_selection(table, character)
    return character.participant, False

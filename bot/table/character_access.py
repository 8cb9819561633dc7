"""Resolving a command's `character` option to a character that the user may control, edit or read."""

from bot.core.errors import UserError
from bot.table.character_search import find_batch, get_only_member, select_character
from bot.table.characters import (
    Character,
    SelectedNpc,
    claim_character,
    claim_default_character,
    find_active_character,
    find_selected_character,
    record_npc_selection,
    should_create_npcs,
    validate_not_retired,
)
from bot.table.fight_row import FightRow
from bot.table.permissions import require_control
from bot.table.state import Table
from bot.table.visibility import Participant


def find_acting_character(table: Table, name: str | None) -> Character | None:
    """Return the character `name`, which the user must control. With no `name`, return their active one.

    This counts as the use that claims an imported character.
    """
    if not name:
        claim_default_character(table)
        return find_active_character(table)
    character = claim_character(table, select_character(table, name))
    require_control(table, character.participant)
    return character


def find_actor(table: Table, name: str | None) -> Character | None:
    """Find the acting character for play, as opposed to editing a sheet.

    Unlike `find_acting_character`, resolve a GM's batch `name` to its current or only combatant, and
    raise `UserError` for a retired character.
    """
    batch = find_batch(table, name) if name and table.is_gm else []
    if not batch:
        character = find_acting_character(table, name)
        if character:
            validate_not_retired(table, character.participant)
        return character
    fight = table.find_row(FightRow)
    current_members = [member for member in batch if fight and member.id == fight.current_combatant_id]
    return record_npc_selection(table, get_only_member(current_members or batch))


def get_rolling_participant(table: Table, name: str | None) -> Participant:
    """Return the acting character, or the user if there is none: a numeric pool needs no sheet."""
    character = find_actor(table, name)
    return character.participant if character else table.invocation.participant


def get_actor(table: Table, name: str | None) -> Character:
    return _get_character_or_raise(table, find_actor(table, name))


def get_actors(table: Table, name: str | None) -> list[Character]:
    """Return all combatants of a GM's batch `name`, or else the single result of `get_actor`."""
    batch = find_batch(table, name) if name and table.is_gm else []
    return batch or [get_actor(table, name)]


def _get_character_or_raise(table: Table, character: Character | None) -> Character:
    if character:
        return character
    if should_create_npcs(table):
        raise UserError(
            "You have no active character. Name one in the command, or make an NPC with "
            "/character create. /character give can make one your own."
        )
    raise UserError(
        "You have no character here yet. Make one with /character create. /help shows other ways."
    )


def get_editable_character(table: Table, name: str | None) -> Character:
    """Return the character that a sheet command applies to. A GM's default is their `SelectedNpc`."""
    user_id = table.invocation.user_id
    if name or not (table.is_gm and table.find_row(SelectedNpc, user_id)):
        return _get_character_or_raise(table, find_acting_character(table, name))
    npc = find_selected_character(table, SelectedNpc, user_id)
    if npc and npc.player_id is None:
        return npc
    raise UserError("The NPC that you last made or named has gone. Name another in the command.")


def get_readable_character(table: Table, name: str | None) -> Character:
    """Return the character whose sheet to show. Anyone may read a player's sheet, but only a GM an NPC's."""
    character = select_character(table, name) if name else get_editable_character(table, None)
    require_sheet_access(table, character)
    return character


def require_sheet_access(table: Table, character: Character) -> None:
    if not table.viewer.can_see_sheet(character.participant):
        name = table.viewer.get_visible_name(character.participant)
        raise UserError(f"{name} is an NPC. Only a GM can see its sheet.")


def build_sheet_error(table: Table, participant: Participant, message: str) -> UserError:
    """Return an error with `message` if the user may read the sheet of `participant`, else a generic one."""
    if table.viewer.can_see_sheet(participant):
        return UserError(message)
    return UserError(f"I cannot resolve that against {participant.name}. Please ask the GM.")


def build_roll_error(table: Table, participant: Participant) -> UserError:
    """Return the error for a roll that failed on a sheet that the user may not read."""
    name = table.viewer.get_visible_name(participant)
    return UserError(f"I cannot roll that for {name}. Give a number, or leave it to the GM.")

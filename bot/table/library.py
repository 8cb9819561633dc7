"""A user's saved sheets. A library is a separate `Table`, keyed by the user's id and used only as storage."""

from bot.core.errors import UserError
from bot.core.name_matching import build_unknown_name_error
from bot.table import character_lifecycle, character_search
from bot.table.character_lifecycle import MAX_CHARACTERS
from bot.table.characters import Character
from bot.table.permissions import is_proxy
from bot.table.state import Channel, Table

LIBRARY_SUFFIX = " (library)"


def get_library_channel(user_id: int) -> Channel:
    return Channel(user_id, None)


def get_library(table: Table) -> Table:
    assert table.library
    return table.library


def get_saved_name(character: Character) -> str:
    """Return the name to save `character` under, which omits a batch member's number."""
    return character.batch_name or character.name


def save_sheet(library: Table, table: Table, character: Character) -> None:
    """Copy the sheet of `character` from `table` to `library`, replacing any sheet of the same name."""
    if is_proxy(table, character.participant):
        raise UserError(f"{character.name} is a player's character, and only they can save it.")
    name = get_saved_name(character)
    if previous := character_search.find_by_name(library, name):
        character_lifecycle.delete_character_rows(library, previous)
    if len(library.list_rows(Character)) >= MAX_CHARACTERS:
        raise UserError(f"A library holds {MAX_CHARACTERS} sheets at most. Make room with /library delete.")
    saved_character = character_lifecycle.add_character(library, name, library.invocation.user_id)
    saved_character = character_lifecycle.set_hidden(library, saved_character, character.hidden)
    character_lifecycle.copy_sheet(table, character, library, saved_character)


def get_saved_character(library: Table, name: str) -> Character:
    for query in (name, name.removesuffix(LIBRARY_SUFFIX)):
        if saved_character := character_search.find_by_name(library, query):
            return saved_character
    raise build_unknown_name_error(
        "sheet in your library",
        name,
        character_search.index_visible_characters(library),
        "/library list shows them.",
    )


def copy_to_table(table: Table, name: str) -> Character:
    """Create a character from the saved sheet `name`: an NPC for a GM, otherwise the user's own."""
    library = get_library(table)
    saved_character = get_saved_character(library, name)
    unique_name = character_lifecycle.generate_unique_name(table, saved_character.name)
    character = character_lifecycle.create_character(table, unique_name)
    character_lifecycle.copy_sheet(library, saved_character, table, character)
    if saved_character.hidden and character.player_id is None:
        return character_lifecycle.set_hidden(table, character, True)
    return character

"""Command options that read the user's library."""

from typing import Annotated

from bot.table import character_search, library, npc_batches
from bot.table.state import Table
from cogs.ui.games import get_npc_support
from cogs.ui.options import NameOption, build_name_suggester


class LibraryNameOption(NameOption):
    needs_library = True


def _list_saved_sheet_names(table: Table) -> list[str]:
    return sorted(character_search.index_visible_characters(library.get_library(table)), key=str.casefold)


def _list_npc_source_names(table: Table) -> list[str]:
    return npc_batches.list_source_names(table, get_npc_support(table))


SavedSheetOption = Annotated[
    str, LibraryNameOption("Which sheet", build_name_suggester(_list_saved_sheet_names))
]
NpcNameOption = Annotated[
    str,
    LibraryNameOption(
        "A new name, a character's, a library sheet's or a ready NPC's",
        build_name_suggester(_list_npc_source_names),
    ),
]
NpcSourceOption = Annotated[
    str,
    LibraryNameOption(
        "An NPC here, a library sheet or a ready NPC", build_name_suggester(_list_npc_source_names)
    ),
]

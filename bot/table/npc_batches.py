"""The characters that a GM adds to a fight: an existing one, a new or ready NPC, or copies of a sheet."""

import itertools
import re
from typing import NamedTuple

from bot.core.errors import UserError
from bot.core.formatting import truncate_text
from bot.core.name_matching import MAX_NAME_LENGTH, find_exact_name, to_name_key
from bot.table import character_lifecycle, character_search, characters, fights, library
from bot.table.characters import Character
from bot.table.npc_support import NpcSupport
from bot.table.permissions import require_gm
from bot.table.state import Table

_MAX_BASE_NAME_LENGTH = MAX_NAME_LENGTH - 4  # Leaves room for a space and three digits.


class BatchOptions(NamedTuple):
    """Options for adding NPCs. A value of None is inherited from existing NPCs of the same name."""

    npc_count: int = 1
    hidden: bool | None = None
    squad: bool | None = None


class BatchResult(NamedTuple):
    added_characters: list[Character]
    template: Character | None  # The character at this table that they were copied from, if any.
    is_batch: bool
    ready_stats: str = ""  # Empty unless they are copies of a ready NPC.


def create_npc_batch(
    table: Table, support: NpcSupport, name: str, options: BatchOptions, *, has_own_stats: bool
) -> BatchResult:
    """Find or create the characters for `name`. With `has_own_stats`, a ready NPC is never used."""
    require_gm(table, "add NPCs to a fight")
    ready_name = None if has_own_stats else _find_ready_name(table, support, name)
    if not ready_name:
        return _create_batch_from_sheets(table, name, options)
    npcs = add_temporary_npcs(table, ready_name, options)
    ready_stats = support.get_ready_stats(table)[ready_name]
    support.set_stats(table, npcs[0].participant, ready_stats)
    for npc in npcs[1:]:
        character_lifecycle.copy_sheet(table, npcs[0], table, npc)
    return BatchResult(npcs, None, True, ready_stats)


def _create_batch_from_sheets(table: Table, name: str, options: BatchOptions) -> BatchResult:
    """Find or create the characters for `name`, copying any sheet from the table or the user's library."""
    original = character_search.find_by_name(table, name)
    saved_character = None if original else find_library_template(table, name)
    is_in_fight = original is not None and fights.is_combatant(table, original)
    if original:
        if is_in_fight and original.player_id and not table.is_dm:
            raise UserError(f"{original.name} is already in the fight. /init set corrects a combatant.")
        name = library.get_saved_name(original) if is_in_fight else original.name
    elif saved_character:
        name = saved_character.name

    numbered_npcs = index_numbered_npcs(table, name)
    exact_match = character_search.find_by_name(table, name)
    player_id = get_npc_player_id(table)
    hidden = options.hidden
    if hidden is None and saved_character and saved_character.hidden:
        hidden = True
    has_name_conflict = original is None and bool(numbered_npcs or exact_match)
    is_batch = bool(options.npc_count != 1 or options.squad or is_in_fight or has_name_conflict)

    template = None
    if is_batch:
        base_name = name
        if original:
            template = original
        elif numbered_npcs and not saved_character:
            template = numbered_npcs[max(numbered_npcs)]
            base_name = template.name.rpartition(" ")[0]
        if hidden is None:
            hidden = any(npc and npc.hidden for npc in (exact_match, original, *numbered_npcs.values()))
        added_characters = add_temporary_npcs(table, base_name, options._replace(hidden=hidden))
    else:
        if original:
            character = characters.record_npc_selection(table, original)
        else:
            character = character_lifecycle.add_character(table, name, player_id)
        added_characters = [character_lifecycle.set_hidden(table, character, hidden)]

    for character in added_characters:
        if saved_character:
            character_lifecycle.copy_sheet(library.get_library(table), saved_character, table, character)
        elif template:
            character_lifecycle.copy_sheet(table, template, table, character)
    return BatchResult(added_characters, template, is_batch)


def _find_ready_name(table: Table, support: NpcSupport, name: str) -> str | None:
    """Return the name of the ready NPC `name`, unless a sheet at the table or in the library has it."""
    ready_name = find_exact_name(name, support.get_ready_stats(table))
    if not ready_name or character_search.find_by_name(table, name) or index_numbered_npcs(table, name):
        return None
    return None if find_library_template(table, name) else ready_name


def add_temporary_npcs(table: Table, name: str, options: BatchOptions) -> list[Character]:
    """Add NPCs with no sheet, which are deleted when the fight ends. A unique NPC is not numbered.

    The names of visible NPCs ignore undisclosed copies, which are renumbered if their names are needed.
    """
    hidden = bool(options.hidden)
    base_name = truncate_text(name, _MAX_BASE_NAME_LENGTH)
    original = character_search.find_by_name(table, name)
    # An unnumbered original counts as number 1 if it is in the fight, and otherwise as 0.
    namesakes = [(int(fights.is_combatant(table, original)), original)] if original else []
    namesakes += sorted(index_numbered_npcs(table, name).items())
    ignored_npcs = [] if hidden else [npc for _, npc in namesakes if npc.hidden and not npc.is_introduced]
    movable_npcs = [npc for npc in ignored_npcs if npc.batch_name]
    used_numbers = [number for number, npc in namesakes if npc not in ignored_npcs]
    is_name_free = not used_numbers and original in (None, *movable_npcs)
    is_unique = is_name_free and options.npc_count == 1 and not options.squad
    first_number = 2 if is_unique else max(used_numbers, default=0) + 1
    numbered_names = (f"{base_name} {number}" for number in itertools.count(first_number))
    free_names = (
        numbered_name
        for numbered_name in numbered_names
        if character_search.find_by_name(table, numbered_name) in (None, *movable_npcs)
    )
    new_names = [name] if is_unique else list(itertools.islice(free_names, options.npc_count))
    if any(find_exact_name(npc.name, new_names) for npc in movable_npcs):
        for npc, new_name in list(zip(movable_npcs, free_names, strict=False)):
            character_lifecycle.renumber_npc(table, npc, new_name)
    batch_name = name if is_unique else base_name
    npcs = (
        character_lifecycle.add_character(table, new_name, get_npc_player_id(table), batch_name=batch_name)
        for new_name in new_names
    )
    return [character_lifecycle.set_hidden(table, npc, hidden) for npc in npcs]


def has_copies_in_fight(table: Table, original: Character) -> bool:
    if original.player_id != get_npc_player_id(table):
        return False
    numbered_npcs = index_numbered_npcs(table, original.name).values()
    return any(npc.batch_name and fights.is_combatant(table, npc) for npc in numbered_npcs)


def get_npc_player_id(table: Table) -> int | None:
    """Return the `player_id` of a new NPC. In a DM, every character belongs to the user."""
    return table.invocation.user_id if table.is_dm else None


def list_source_names(table: Table, support: NpcSupport) -> list[str]:
    """Return the names of the sheets that the user can copy: the table's, their library's and ready NPCs."""
    saved_names = sorted(
        character_search.index_visible_characters(library.get_library(table)), key=str.casefold
    )
    table_names = character_search.list_readable_names(table)
    ready_names = support.get_ready_stats(table) if table.is_gm else ()
    return [
        *table_names,
        *(name + library.LIBRARY_SUFFIX for name in saved_names),
        *(name for name in ready_names if not find_exact_name(name, [*table_names, *saved_names])),
    ]


def find_last_numbered_npc(table: Table, name: str) -> Character | None:
    numbered_npcs = index_numbered_npcs(table, name)
    return numbered_npcs[max(numbered_npcs)] if numbered_npcs else None


def find_saved_character(table: Table, name: str) -> Character | None:
    """Find `name` in the user's library. With the library suffix, raise `UserError` if it is missing."""
    user_library = library.get_library(table)
    if name.endswith(library.LIBRARY_SUFFIX):
        return library.get_saved_character(user_library, name)
    return character_search.find_by_name(user_library, name)


def find_library_template(table: Table, name: str) -> Character | None:
    """Find the saved sheet `name`. Numbered NPCs take precedence, unless `name` has the library suffix."""
    saved_character = find_saved_character(table, name)
    return saved_character if saved_character and not index_numbered_npcs(table, name) else None


def index_numbered_npcs(table: Table, name: str) -> dict[int, Character]:
    """Return the NPCs whose name is `name` plus a number, such as `Ganger 2`, keyed by that number."""
    name_key = to_name_key(truncate_text(name, _MAX_BASE_NAME_LENGTH))
    npcs_by_number = {}
    for character in table.list_rows(Character):
        if character.batch_name or character.player_id is None:
            match = re.fullmatch(r"(.+) ([0-9]{1,3})", character.name)
            if match and to_name_key(match[1]) == name_key:
                npcs_by_number[int(match[2])] = character
    return npcs_by_number

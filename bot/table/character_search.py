"""Finding the characters that a user can see, by name, mention or batch."""

from operator import attrgetter

from bot.core.name_matching import (
    build_ambiguous_name_error,
    build_unknown_name_error,
    find_exact_name,
    list_matching_names,
)
from bot.table import name_lookup
from bot.table.characters import (
    Character,
    find_player_character,
    list_characters,
    record_npc_selection,
    validate_not_retired,
)
from bot.table.fight_row import FightRow, can_see_fight
from bot.table.permissions import can_control
from bot.table.state import Table

MIN_PARTIAL_NAME_LENGTH = 4


def index_visible_characters(table: Table) -> dict[str, Character]:
    """Return the characters visible to the user, by name. To a player, a secret NPC's name is unused."""
    viewer = table.viewer
    visible_characters = (
        character
        for character in list_characters(table)
        if viewer.is_gm or not character.is_secret or viewer.can_see_character(character.participant)
    )
    return name_lookup.build_name_index(visible_characters, attrgetter("is_secret"))


def find_by_name(table: Table, name: str) -> Character | None:
    return name_lookup.find_in_index(name, index_visible_characters(table))


def find_by_name_or_mention(table: Table, name: str) -> Character | None:
    """Find a character by its full name or its player's @mention.

    A batch name matches only if a character also has that name, or a member is hidden. Otherwise the
    caller treats it as a bare name, whose dice are public.
    """
    player_id = name_lookup.parse_participant(name).player_id
    if player_id:
        return find_player_character(table, player_id)
    character = find_by_name(table, name) or find_unintroduced_npc(table, name)
    batch = find_batch(table, name)
    if batch and (character or any(member.hidden for member in batch)):
        return get_only_member(batch)
    if character:
        validate_not_retired(table, character.participant)
    return character


def find_unintroduced_npc(table: Table, name: str) -> Character | None:
    """Find an NPC that players can target only by its full `name`, which a GM must have told them."""
    npcs = {npc.name: npc for npc in table.list_rows(Character) if npc.is_secret and not npc.hidden}
    return name_lookup.find_in_index(name, npcs)


def find_batch(table: Table, name: str) -> list[Character]:
    """Return the numbered combatants that match `name`, as `Guard` or `Guards` matches Guard 1 and 2.

    A combatant or a player's character of that exact name takes precedence, but no other sheet does.
    """
    fight = table.find_row(FightRow)
    if fight is None or not can_see_fight(table):
        return []
    batch = []
    for character_id in sorted(fight.combatant_ids):
        character = table.find_row(Character, character_id)
        if character is None or not character.batch_name:
            continue
        is_match = find_exact_name(name, (character.batch_name, f"{character.batch_name}s"))
        if is_match and table.viewer.can_see_character(character.participant):
            batch.append(character)
    exact_match = find_by_name(table, name) if batch else None
    if exact_match and (exact_match.id in fight.combatant_ids or (exact_match.player_id and not table.is_dm)):
        return []
    return batch


def get_only_member(batch: list[Character]) -> Character:
    if len(batch) > 1:
        raise build_ambiguous_name_error("one", [member.name for member in batch])
    return batch[0]


def find_target(table: Table, name: str) -> Character | None:
    """Find the target of an action. An @ before `name` is ignored, as in a mention entered as plain text."""
    for query in dict.fromkeys((name, name.removeprefix("@"))):
        if batch := find_batch(table, query):
            return get_only_member(batch)
        if character := find_by_partial_name(table, query) or find_unintroduced_npc(table, query):
            return character
    return None


def list_readable_names(table: Table) -> list[str]:
    """Return the names of the characters whose sheets the user may read."""
    viewer = table.viewer
    return [
        name
        for name, character in index_visible_characters(table).items()
        if viewer.can_see_sheet(character.participant)
    ]


def find_by_partial_name(table: Table, name: str) -> Character | None:
    """Find a character by its full name, or an owned one that the user controls by a unique partial name."""
    if exact_match := find_by_name(table, name):
        return exact_match
    owned_characters = {
        character.name: character
        for character in table.list_rows(Character)
        if character.owner_id and can_control(table, character.participant)
    }
    matching_names = list_matching_names(name, owned_characters)
    if len(matching_names) == 1 and len(name) >= MIN_PARTIAL_NAME_LENGTH:
        return owned_characters[matching_names[0]]
    return None


def select_character(table: Table, name: str) -> Character:
    if character := find_by_partial_name(table, name):
        return record_npc_selection(table, character)
    if table.is_gm and (batch := find_batch(table, name)):
        return record_npc_selection(table, get_only_member(batch))
    advice = "/character list shows who is at this table."
    if not table.is_gm:  # Identical for every name, so that it does not disclose a secret NPC.
        advice += " Only a GM can see an NPC's sheet, or act for one."
    raise build_unknown_name_error("character here", name, list_readable_names(table), advice)

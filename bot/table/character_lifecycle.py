"""Creating, renaming, hiding, transferring, retiring and deleting characters."""

from msgspec.structs import replace

from bot.core.errors import UserError
from bot.core.name_matching import make_unique_name, to_name_key
from bot.table import character_access, character_search, characters, fights, pending_rolls
from bot.table.characters import ActiveCharacter, Character, SelectedNpc
from bot.table.encounter_rows import Encounter
from bot.table.fight_row import get_fight_channel_id
from bot.table.introductions import reveal_character
from bot.table.permissions import require_gm, require_gm_if_any
from bot.table.state import Table
from bot.table.visibility import Participant

MAX_CHARACTERS = 100


def add_character(table: Table, name: str, player_id: int | None, *, batch_name: str = "") -> Character:
    character = _insert_character(table, Character(name, player_id, batch_name=batch_name))
    return characters.record_npc_selection(table, character)


def add_owned_character(table: Table, owner: Participant, name: str) -> Character:
    """Add a character with the same player as `owner`, without changing the active or selected character."""
    is_hidden = characters.get_by_participant(table, owner).hidden
    unique_name = generate_unique_name(table, name)
    return _insert_character(
        table, Character(unique_name, owner.player_id, is_hidden, owner_id=owner.character_id)
    )


def create_character(table: Table, name: str) -> Character:
    """Create an NPC for a GM outside a DM. Otherwise create the user's new active character."""
    if characters.should_create_npcs(table):
        return add_character(table, name, None)
    return activate_character(table, add_character(table, name, table.invocation.user_id))


def copy_sheet(source_table: Table, source: Character, target_table: Table, target: Character) -> None:
    """Copy the sheet of `source` to `target`, without play state such as damage."""
    for component in characters.list_components(source_table, source):
        if copied_component := component.copy_for_character(source_table, target):
            target_table.put_row(copied_component)
    if source_table is target_table.library:
        for component in characters.list_components(target_table, target):
            component.adapt_library_copy(target_table, source.name)


def ensure_acting_character(table: Table, name: str | None) -> Character:
    """Return the acting character. If the user has none, create an empty one with their display name."""
    if character := character_access.find_acting_character(table, name):
        return character
    user_id = table.invocation.user_id
    character = add_character(table, generate_unique_name(table, table.invocation.user_name), user_id)
    table.put_row(ActiveCharacter(character.id, id=user_id))
    return character


def ensure_editable_character(table: Table, name: str | None) -> Character:
    """Return the character to edit, creating one if necessary, except for a GM at a table with NPCs.

    That GM's values are likely to be secret, and a new character would make them public.
    """
    if characters.should_create_npcs(table) and any(
        character.player_id is None for character in table.list_rows(Character)
    ):
        return character_access.get_editable_character(table, name)
    return ensure_acting_character(table, name)


def ensure_stats_target(table: Table, name: str | None) -> Character:
    """Return the character that receives entered stats. A GM's stats never create a public character."""
    if characters.should_create_npcs(table):
        return character_access.get_editable_character(table, name)
    return ensure_acting_character(table, name)


def activate_character(table: Table, character: Character) -> Character:
    characters.validate_not_retired(table, character.participant)
    table.put_row(ActiveCharacter(character.id, id=table.invocation.user_id))
    if npc_selection := table.find_row(SelectedNpc, table.invocation.user_id):
        table.delete_row(npc_selection)
    return character


def rename_character(table: Table, character: Character, name: str) -> Character:
    _validate_name(table, name, character)
    return characters.save_identity_change(table, replace(character, name=name, batch_name=""))


def renumber_npc(table: Table, npc: Character, name: str) -> None:
    """Rename `npc` within its batch. The caller ensures that `name` is unique when the action ends."""
    table.renumbered_npc_names.append((npc.name, name))
    characters.save_identity_change(table, replace(npc, name=name))


def set_hidden(table: Table, character: Character, hidden: bool | None) -> Character:
    """Hide or reveal `character`. If `hidden` is None, return it unchanged."""
    if hidden is None:
        return character
    if not hidden:
        return reveal_character(table, character, get_fight_channel_id(table))
    if character.player_id and not table.is_dm:
        raise UserError(f"{character.name} is a player's character, and only an NPC can be hidden.")
    return table.put_row(replace(character, hidden=True))


def transfer_character(table: Table, name: str | None, player_id: int) -> tuple[Character, Character]:
    """Assign a character and those it owns to `player_id`, ending any retirement.

    A retired NPC that is assigned to a GM stays an NPC. Return the previous and current rows.
    """
    require_gm(table, "hand a character to a player")
    previous = character_access.get_editable_character(table, name)
    if previous.is_retired and previous.player_id is None and player_id in table.setup.gm_ids:
        return previous, _restore_npc(table, previous)
    for source in (previous, *characters.get_owned_characters(table, previous.participant)):
        _unlink_encounters(table, source)
    character = reveal_character(table, previous)
    owner = table.find_row(Character, character.owner_id or 0)
    if owner and (character.player_id != player_id or owner.is_retired):
        character = _change_owner(table, character, characters.find_player_character(table, player_id))
    _deactivate_character(table, character)
    table.put_row(ActiveCharacter(character.id, id=player_id))
    for owned_character in characters.get_owned_characters(table, character.participant):
        characters.save_identity_change(
            table, replace(reveal_character(table, owned_character), player_id=player_id, is_retired=False)
        )
    current = characters.save_identity_change(
        table, replace(character, player_id=player_id, batch_name="", is_retired=False)
    )
    return previous, current


def _restore_npc(table: Table, npc: Character) -> Character:
    """End the retirement of `npc` and those it owns. It leaves an owner that is still retired."""
    owner = table.find_row(Character, npc.owner_id or 0)
    if owner and owner.is_retired:
        npc = _change_owner(table, npc, None)
    for owned_character in characters.get_owned_characters(table, npc.participant):
        table.put_row(replace(owned_character, is_retired=False))
    return table.put_row(replace(npc, is_retired=False))


def _deactivate_character(table: Table, character: Character) -> None:
    for selection in table.list_rows(ActiveCharacter):
        if selection.character_id == character.id:
            table.delete_row(selection)


def _change_owner(table: Table, character: Character, new_owner: Character | None) -> Character:
    """Return `character` with `new_owner`, since a character and its owner must have the same player."""
    for component in characters.list_components(table, character):
        component.change_owner(table, character, new_owner)
    return replace(character, owner_id=new_owner.id if new_owner else None)


def retire_character(table: Table, name: str | None) -> Character:
    """Retire a character and those it owns. A batch member leaves its batch, which is temporary."""
    character = character_access.get_editable_character(table, name)
    characters.validate_not_retired(table, character.participant)
    _require_removal_permission(table, character, "retire")
    for target in (*characters.get_owned_characters(table, character.participant), character):
        _deactivate_character(table, target)
        pending_rolls.delete_rolls_awaiting(table, target)
        for component in characters.list_components(table, target):
            component.end_activities(table, target)
        fights.remove_from_fight(table, target)
        table.put_row(replace(target, is_retired=True, batch_name=""))
    return character


def _require_removal_permission(table: Table, character: Character, verb: str) -> None:
    """Raise `UserError` if a player could avoid a roll or a loss by deleting or retiring `character`."""
    for target in (character, *characters.get_owned_characters(table, character.participant)):
        pending_rolls.require_no_pending_roll(table, target)
        if any(component.is_depleted for component in characters.list_components(table, target)):
            require_gm_if_any(table, f"{verb} {target.name}, who is hurt, or has spent or burnt Edge")


def delete_character(table: Table, name: str | None) -> Character:
    character = character_access.get_editable_character(table, name)
    _require_removal_permission(table, character, "delete")
    delete_character_rows(table, character)
    return character


def delete_character_rows(table: Table, character: Character) -> None:
    """Delete `character`, its components and the characters it owns, without checking permissions."""
    _unlink_encounters(table, character)
    for owned_character in characters.get_owned_characters(table, character.participant):
        delete_character_rows(table, owned_character)
    # Clear references before leaving the fight, because doing so can change which combatant acts next.
    for component in characters.list_components(table, character):
        component.clear_references(table, character)
    fights.remove_from_fight(table, character)
    for row in (character, *characters.list_components(table, character)):
        table.delete_row(row)


def _unlink_encounters(table: Table, source: Character) -> None:
    """Give each encounter entry that is linked to `source` a snapshot of its current sheet instead."""
    for encounter in table.list_rows(Encounter):
        for entry in encounter.entries:
            if entry.source_id == source.id:
                copy_sheet(table, source, table, encounter.build_template(replace(entry, source_id=0)))
                table.put_row(encounter.with_linked_entries_updated(source.id, source_id=0))


def end_fight(table: Table) -> None:
    """Delete the fight and every batch member."""
    table.delete_row(fights.get_fight_row(table))
    for character in table.list_rows(Character):
        if character.batch_name:
            delete_character_rows(table, character)


def _insert_character(table: Table, character: Character) -> Character:
    _validate_name(table, character.name)
    if len(table.list_rows(Character)) >= MAX_CHARACTERS:
        raise UserError(
            f"A table holds {MAX_CHARACTERS} characters at most. Make room with /character delete."
        )
    return table.put_row(replace(character, id=table.generate_id(Character)))


def generate_unique_name(table: Table, name: str) -> str:
    """Return `name`, with a numeric suffix if a character visible to the user already has it."""
    return make_unique_name(name, character_search.index_visible_characters(table))


def _validate_name(table: Table, name: str, renamed_character: Character | None = None) -> None:
    if not to_name_key(name):
        raise UserError("A character needs a name with a letter or a number in it.")
    if character_search.find_by_name(table, name) not in (None, renamed_character):
        raise UserError(f"The name {name} is taken at this table. Choose another.")

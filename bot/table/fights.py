"""A table's single fight: its combatants and the current one. Each game defines the initiative order."""

from msgspec.structs import replace

from bot.core.errors import UserError
from bot.core.name_matching import build_unknown_name_error, find_exact_name
from bot.table import character_access, character_search, characters, name_lookup
from bot.table.characters import Character
from bot.table.fight_row import (
    FightRow,
    can_see_fight,
    get_fight_channel_id,
    get_fight_viewer,
    require_fight_access,
)
from bot.table.permissions import can_control, require_control
from bot.table.state import Table
from bot.table.visibility import HIDDEN_CHARACTER_NAME, Participant

MAX_COMBATANTS = 50


def get_fight_row(table: Table) -> FightRow:
    if fight := table.find_row(FightRow):
        return fight
    raise UserError("There is no fight here: it has ended, or not begun. /init join opens one.")


def save_fight_row(table: Table, fight: FightRow, *, is_new_phase: bool) -> None:
    """Save `fight`. With `is_new_phase`, advance its revision, which invalidates the last phase's buttons."""
    event_id = table.invocation.event_id
    previous = table.find_row(FightRow)
    start_event_id = previous.start_event_id if previous else event_id
    revision = previous.revision if previous and not is_new_phase else event_id
    channel_id = get_fight_channel_id(table)
    table.put_row(replace(fight, start_event_id=start_event_id, revision=revision, channel_id=channel_id))


def validate_tracker_button(
    table: Table, *, revision: int | None = None, start_event_id: int | None = None
) -> None:
    """Raise `UserError` if a given `revision` or `start_event_id` is not that of the current fight."""
    fight = table.find_row(FightRow)
    if fight is None or start_event_id not in (None, fight.start_event_id):
        raise UserError("That fight has ended. /init join opens a new one.")
    if revision not in (None, fight.revision):
        raise UserError(
            "That button is out of date: the fight has moved on, or that step was undone. "
            "Use the newest board, or /init show."
        )


def is_new_phase(table: Table) -> bool:
    """Return whether this invocation began the current action phase."""
    return get_fight_row(table).revision == table.invocation.event_id


def list_combatant_ids(table: Table) -> list[int]:
    fight = table.find_row(FightRow)
    if fight is None:
        return []
    return [character_id for character_id in fight.combatant_ids if table.find_row(Character, character_id)]


def is_combatant(table: Table, character: Character) -> bool:
    fight = table.find_row(FightRow)
    return fight is not None and character.id in fight.combatant_ids


def validate_can_join(table: Table, character: Character) -> None:
    require_fight_access(table)
    characters.validate_not_retired(table, character.participant)
    if not is_combatant(table, character) and len(list_combatant_ids(table)) >= MAX_COMBATANTS:
        raise UserError(f"A fight holds {MAX_COMBATANTS} combatants at most. Make room with /init remove.")


def find_current_combatant(table: Table) -> Character | None:
    fight = table.find_row(FightRow)
    if fight and fight.current_combatant_id:
        return table.find_row(Character, fight.current_combatant_id)
    return None


def find_default_actor(table: Table) -> Character | None:
    """Return the current combatant if it is an NPC and the user a GM, or if the user's character owns it."""
    combatant = find_current_combatant(table)
    if combatant is None or not can_see_fight(table):
        return None
    if combatant.player_id is None:
        return combatant if table.is_gm else None
    if combatant.owner_id and combatant.player_id == table.invocation.user_id:
        return combatant
    return None


def get_acting_participant(table: Table, name: str | None) -> Participant:
    """Return the participant who takes a combat action. With no `name`, prefer the default actor."""
    default_actor = None if name else find_default_actor(table)
    return (
        default_actor.participant if default_actor else character_access.get_rolling_participant(table, name)
    )


def get_actor_with_sheet(table: Table, name: str | None) -> Participant:
    """Return the same as `get_acting_participant`, but raise `UserError` if there is no character."""
    default_actor = None if name else find_default_actor(table)
    return (default_actor or character_access.get_actor(table, name)).participant


def require_turn(table: Table) -> None:
    """Raise `UserError` unless the user controls the current combatant, or the table has no GM."""
    require_fight_access(table)
    combatant = find_current_combatant(table)
    combatant = combatant and characters.claim_character(table, combatant)
    if combatant and table.has_gm and not can_control(table, combatant.participant):
        name = table.viewer.get_visible_name(combatant.participant)
        raise UserError(f"{name} is acting. Only their player or a GM can do that.")


def get_controlled_combatant(table: Table, name: str | None) -> Character:
    """Return the combatant `name`, or the active character. Raise `UserError` unless the user controls it."""
    get_fight_row(table)  # Raises if there is no fight.
    require_fight_access(table)
    character = get_target(table, name) if name else character_access.get_actor(table, None)
    character = characters.claim_character(table, character)
    require_control(table, character.participant)
    if not is_combatant(table, character):
        raise UserError(f"{character.name} is not in this fight. /init join gets them in.")
    return characters.record_npc_selection(table, character)


def remove_from_fight(table: Table, character: Character) -> None:
    if is_combatant(table, character):
        get_fight_row(table).remove_combatant(table, character)


def index_visible_combatants(table: Table) -> dict[str, Character]:
    """Return the combatants visible to the user, by name. There are none if they cannot see the fight."""
    if not can_see_fight(table):
        return {}
    combatant_ids = set(list_combatant_ids(table))
    visible_characters = character_search.index_visible_characters(table)
    return {
        name: character for name, character in visible_characters.items() if character.id in combatant_ids
    }


def list_target_names(table: Table) -> list[str]:
    """Return the names to suggest as targets, combatants first."""
    visible_characters = character_search.index_visible_characters(table)
    names = dict.fromkeys([*index_visible_combatants(table), *character_search.list_readable_names(table)])
    return [name for name in names if not visible_characters[name].is_retired]


def get_target(table: Table, name: str) -> Character:
    """Return the character that `name` refers to: a name, a player's @mention, or `me`.

    Raise `UserError` if it is retired.
    """
    mentioned_user_id = name_lookup.parse_participant(name).player_id
    if mentioned_user_id:
        character = characters.find_player_character(table, mentioned_user_id)
    else:
        character = character_search.find_target(table, name)
    if character is None and find_exact_name(name, ("me", "myself", "self")):
        character = find_default_actor(table) or characters.find_active_character(table)
    if character:
        characters.validate_not_retired(table, character.participant)
        return character
    if find_exact_name(name, (HIDDEN_CHARACTER_NAME, "someone", "unseen")):
        raise UserError(
            "Someone unseen is hidden, and cannot be a target until the GM reveals them. "
            "Ask for a Perception test, or for the GM to roll your blind fire."
        )
    if mentioned_user_id:
        raise UserError("That person has no character at this table.")
    raise build_unknown_name_error(
        "character here",
        name,
        list_target_names(table),
        "A GM adds NPCs with /init add or /character create.",
    )


def has_public_combatant(table: Table) -> bool:
    combatants = index_visible_combatants(table).values()
    viewer = get_fight_viewer(table)
    return any(viewer.can_see_character(combatant.participant) for combatant in combatants)

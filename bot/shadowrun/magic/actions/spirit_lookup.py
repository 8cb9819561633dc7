"""Finding the spirit or sprite that a command refers to."""

from bot.core.errors import UserError
from bot.core.name_matching import build_ambiguous_name_error, list_matching_names
from bot.shadowrun.characters.actions.character_models import get_character_model
from bot.shadowrun.characters.rules.sheet import CharacterType
from bot.shadowrun.characters.rules.spirits import is_watcher
from bot.shadowrun.magic.actions.conjuring_types import ConjuringType
from bot.shadowrun.magic.rules.conjuring import ConjuringAction
from bot.table import character_search, characters, fights
from bot.table.characters import Character
from bot.table.permissions import can_control, require_control
from bot.table.state import Table
from bot.table.visibility import Participant


def index_visible_spirits(table: Table, conjuring_type: ConjuringType) -> dict[str, Character]:
    """Return the spirits that the viewer can target, by name.

    An NPC's spirit that is not in the fight is as hidden from players as its sheet.
    """
    target_names = set(fights.list_target_names(table))
    return {
        name: character
        for name, character in character_search.index_visible_characters(table).items()
        if name in target_names and _has_character_type(table, character, conjuring_type.character_type)
    }


def get_controlled_spirit(table: Table, conjuring_type: ConjuringType, name: str | None) -> Character:
    """Return the spirit called `name`, which the user must control.

    Without `name`, prefer the acting character or the spirits that it owns, and among those the unbound one.
    """
    controlled_spirits = [
        spirit
        for spirit in index_visible_spirits(table, conjuring_type).values()
        if can_control(table, spirit.participant)
    ]
    actor_id = fights.get_acting_participant(table, None).character_id
    actor_spirits = [spirit for spirit in controlled_spirits if actor_id in (spirit.id, spirit.owner_id)]
    candidates = actor_spirits or controlled_spirits
    unbound_spirits = [spirit for spirit in candidates if _is_unbound(table, spirit)]
    spirit = select_spirit(table, conjuring_type, name, unbound_spirits or candidates)
    require_control(table, spirit.participant)
    return spirit


def select_spirit(
    table: Table, conjuring_type: ConjuringType, name: str | None, candidates: list[Character]
) -> Character:
    """Return the spirit called `name`, or without `name` the only item of `candidates`."""
    character_type = conjuring_type.character_type
    if name:
        visible_spirits = index_visible_spirits(table, conjuring_type)
        matches = list_matching_names(name, visible_spirits)
        character = visible_spirits[matches[0]] if len(matches) == 1 else fights.get_target(table, name)
        if not _has_character_type(table, character, character_type):
            raise UserError(f"{character.name} is not a {character_type}.")
        return character
    if len(candidates) > 1:
        raise build_ambiguous_name_error(character_type, [spirit.name for spirit in candidates])
    if not candidates:
        verb = conjuring_type.verbs[ConjuringAction.SUMMON]
        raise UserError(f"There is no {character_type} here for that. /{character_type} {verb} calls one.")
    return candidates[0]


def _has_character_type(table: Table, character: Character, character_type: CharacterType) -> bool:
    return get_character_model(table, character.participant).sheet.character_type is character_type


def list_unbound_spirits(table: Table, owner: Participant, character_type: CharacterType) -> list[Character]:
    return [
        character
        for character in characters.get_owned_characters(table, owner)
        if _has_character_type(table, character, character_type) and _is_unbound(table, character)
    ]


def _is_unbound(table: Table, spirit: Character) -> bool:
    """Return whether `spirit` counts towards the limit of one unbound spirit. A watcher does not."""
    model = get_character_model(table, spirit.participant)
    return not (model.state.is_bound or is_watcher(model.sheet))

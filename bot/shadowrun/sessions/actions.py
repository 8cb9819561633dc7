"""Refresh Edge at the start of a session, and list the state that may have expired."""

from collections.abc import Iterator
from functools import partial

from bot.shadowrun.characters.actions import edge, effects
from bot.shadowrun.characters.actions.character_models import get_character_model
from bot.shadowrun.characters.rules.sheet import CharacterType
from bot.table import character_lifecycle, characters
from bot.table.session_support import Leftover, LeftoverType
from bot.table.state import Table
from bot.table.visibility import Participant

SUMMONED_TYPES = (CharacterType.SPIRIT, CharacterType.SPRITE)


def refresh_edge(table: Table) -> str:
    """Refill every Edge pool. The notice is constant, so it does not disclose that an NPC has one."""
    participants = (
        character.participant for character in characters.list_characters(table) if not character.is_retired
    )
    if any(get_character_model(table, participant).edge for participant in participants):
        edge.refresh_pools(table, None)
    return "Every Edge pool is full."


def list_leftovers(table: Table, participant: Participant) -> Iterator[Leftover]:
    """Yield the effects and sustained spells of `participant`, and itself if it is summoned and unbound."""
    model = get_character_model(table, participant)
    for effect in model.state.effects:
        if (effect.modifiers or effect.remaining_turns) and not effect.is_sustained:
            clear_effect = partial(effects.clear_effects, table, participant, [effect])
            yield Leftover(LeftoverType.EFFECT, participant, effect.source, clear_effect)
    for spell in model.state.sustained_spells:
        # Not `drop_sustained_spell`, which would revert a Heal that has had time to become permanent.
        end_spell = partial(effects.update_sustained_spell, table, participant, spell, None)
        yield Leftover(LeftoverType.SPELL, participant, spell.name, end_spell)
    character = characters.get_by_participant(table, participant)
    if character.owner_id and model.sheet.character_type in SUMMONED_TYPES and not model.state.is_bound:
        delete_character = partial(character_lifecycle.delete_character_rows, table, character)
        yield Leftover(LeftoverType.SPIRIT, participant, "departs", delete_character)

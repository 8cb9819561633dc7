"""The modifier for a delayed action, on tests that are not tracked as actions."""

from bot.shadowrun.characters.rules.character_model import CharacterModel
from bot.shadowrun.characters.rules.effects import Effect, ModifierTarget
from bot.table.fight_row import FightRow
from bot.table.state import Table
from bot.table.visibility import Participant

DELAY_SOURCE = "delayed"


class DelayFightRow(FightRow, frozen=True):
    """The part of the fight's row that pools depend on. The initiative subject implements it."""

    def get_delay_modifier(self, participant: Participant) -> int:
        """Return the pool modifier if `participant` is acting on a delayed action, or else 0."""
        raise NotImplementedError


def add_delay_effect(table: Table, participant: Participant, model: CharacterModel) -> CharacterModel:
    """Return `model` with any modifier for a delayed action as an effect. The result must not be saved."""
    fight_row = table.find_row(DelayFightRow)
    modifier = fight_row.get_delay_modifier(participant) if fight_row else 0
    return model.with_effects(Effect(DELAY_SOURCE, {ModifierTarget.DICE: modifier})) if modifier else model

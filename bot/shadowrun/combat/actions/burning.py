"""Putting out the fire on a burning character."""

from typing import Self

from bot.core.errors import UserError
from bot.shadowrun.characters.actions import character_models
from bot.shadowrun.characters.actions.actors import get_actor_model
from bot.shadowrun.characters.actions.character_models import get_character_model
from bot.shadowrun.characters.actions.pools import resolve_pool
from bot.shadowrun.characters.rules.effects import BURNING, Effect
from bot.shadowrun.characters.rules.skills import Stat
from bot.shadowrun.checks.actions.log_payloads import SubrollRole
from bot.shadowrun.checks.actions.pool_rolls import roll_subroll
from bot.shadowrun.combat.actions.resistance import SecondaryDamageRoll
from bot.shadowrun.dice.actions import presets
from bot.shadowrun.initiative.actions import action_tracking
from bot.shadowrun.initiative.rules.combatant import ActionType
from bot.table import characters, rolls
from bot.table.rolls import RollOptions
from bot.table.state import Table


class ExtinguishTest(SecondaryDamageRoll, frozen=True, kw_only=True, tag="shadowrun.extinguish"):
    """An Agility + Intuition test, each hit of which lowers the fire damage by 1."""

    previous_effect: Effect

    @property
    def remaining_damage(self) -> int:
        return max(0, self.previous_effect.fire_damage - self.count_hits(0))

    @property
    def _resulting_effect(self) -> Effect | None:
        return self.previous_effect.with_fire_damage(self.remaining_damage) if self.remaining_damage else None

    def get_role(self, subroll_index: int) -> SubrollRole:
        return SubrollRole.ROLL

    def validate_modifiable(self, table: Table, subroll_index: int) -> None:
        if get_character_model(table, self.initiator).find_effect(BURNING) != self._resulting_effect:
            raise UserError("It is too late to change that roll: the fire has changed since.")

    def apply_result(self, table: Table, subroll_index: int) -> Self:
        effects = filter(None, [self._resulting_effect])
        model = get_character_model(table, self.initiator).with_effects(*effects, removed_sources=[BURNING])
        character_models.save_model(table, self.initiator, model)
        return self if self.remaining_damage else self.with_subroll_changes(0, is_edge_allowed=False)


def roll_extinguish_test(table: Table, character_id: int) -> ExtinguishTest:
    """Spend a Complex Action to fight the fire on a character, whom the invoking user must control."""
    participant = characters.require_control_by_id(table, character_id)
    effect = get_actor_model(table, participant, "put out a fire").find_effect(BURNING)
    if not effect:
        raise UserError(f"{participant.name} is not burning.")
    if effect.due_count:
        raise UserError(f"{participant.name} has fire damage due. Use /resist damage:burning first.")
    pool = resolve_pool(table, participant, f"{Stat.AGILITY} + {Stat.INTUITION}")
    test = ExtinguishTest(
        previous_effect=effect,
        violation=action_tracking.spend_actions(table, participant, [ActionType.COMPLEX]),
        rule_set_name=presets.get_preset_name(table),
    )
    test = rolls.begin_roll(table, test, RollOptions(label="puts out the fire"))
    return rolls.commit_revision(table, roll_subroll(table, test, participant, pool))

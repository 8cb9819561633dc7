"""Resistance tests: reducing damage by hits, marking the remainder, and recomputing it after Edge."""

from typing import Self

from msgspec import field
from msgspec.structs import replace

from bot.core.errors import UserError
from bot.core.value import ValueObject
from bot.shadowrun.characters.actions import character_models
from bot.shadowrun.characters.actions.character_models import get_character_model
from bot.shadowrun.characters.rules.damage import DamageAmount, DamageTracks
from bot.shadowrun.characters.rules.effects import Effect
from bot.shadowrun.characters.rules.magic import SustainedSpell
from bot.shadowrun.characters.rules.pools import Pool
from bot.shadowrun.characters.rules.toxins import Toxin
from bot.shadowrun.checks.actions.log_payloads import SubrollRole, build_outcome
from bot.shadowrun.checks.actions.pool_rolls import PoolRoll, roll_subroll
from bot.shadowrun.checks.rules.violations import ActionViolation
from bot.shadowrun.combat.actions import damage_tracks
from bot.shadowrun.combat.rules import toxins
from bot.shadowrun.dice.rules.evaluation import Evaluation, evaluate_opposed_test
from bot.table import characters
from bot.table.log import Outcome
from bot.table.state import Table
from bot.table.visibility import Participant


class Resistance(ValueObject, frozen=True):
    subroll_index: int = field(name="side")
    amount: DamageAmount = field(name="harm")
    tracks_before: DamageTracks = field(name="before")
    tracks_after: DamageTracks = field(name="after", default=DamageTracks())
    role: SubrollRole = SubrollRole.RESISTANCE
    # The hits that negate all of the damage, as against a direct spell.
    hits_to_negate: int | None = field(name="enough", default=None)
    # The cap on damage taken. Set for Blackout, which never overflows.
    max_boxes: int | None = field(name="most", default=None)
    # The sustained spells and jumped-in drone before the damage, restored if Edge reverts a knockout.
    sustained_before: tuple[SustainedSpell, ...] = field(name="held", default=())
    drone_id: int = field(name="drone", default=0)
    toxin: Toxin | None = None  # If set, the value of `amount` is its Power.
    previous_effects: tuple[Effect, ...] = ()  # The toxin effects before the test.
    applied_effects: tuple[Effect, ...] = ()

    @classmethod
    def build_for_next_subroll(
        cls, roll: PoolRoll, table: Table, participant: Participant, amount: DamageAmount, role: SubrollRole
    ) -> Self:
        """Return the resistance for the next subroll that will be added to `roll`."""
        state = get_character_model(table, participant).state
        return cls(
            len(roll.subrolls),
            amount,
            state.damage,
            role=role,
            sustained_before=state.sustained_spells,
            drone_id=state.drone_id,
        )

    def is_fully_resisted(self, roll: PoolRoll) -> bool:
        required_hits = self.amount.value if self.hits_to_negate is None else self.hits_to_negate
        return roll.count_hits(self.subroll_index) >= required_hits

    def get_damage_taken(self, roll: PoolRoll) -> DamageAmount:
        boxes = 0
        if not self.is_fully_resisted(roll):
            boxes = max(0, self.amount.value - roll.count_hits(self.subroll_index))
        if self.max_boxes is not None:
            boxes = min(boxes, self.max_boxes)
        return self.amount._replace(value=boxes)

    def apply_damage(self, roll: PoolRoll, table: Table) -> Self:
        """Mark the damage taken on `tracks_before`, so that a call after Edge replaces the earlier result."""
        subroll = roll.subrolls[self.subroll_index]
        participant = characters.get_by_participant(table, subroll.participant).participant
        model = get_character_model(table, participant)
        if not model.is_conscious:  # Revert the knockout of an earlier call.
            damage_tracks.reapply_healing(table, self.sustained_before)
            restored_model = model.with_changes(
                damage=self.tracks_before, sustained_spells=self.sustained_before, drone_id=self.drone_id
            )
            character_models.save_model(table, participant, restored_model)
        change = damage_tracks.apply_damage(
            table,
            participant,
            self.get_damage_taken(roll),
            self.tracks_before,
            is_drain=self.role is SubrollRole.DRAIN,
        )
        resistance = replace(self, tracks_after=change.after.damage)
        if not self.toxin:
            return resistance
        model = get_character_model(table, participant)
        effects = toxins.list_toxin_effects(model, self.toxin, self.get_remaining_power(roll))
        model = model.with_effects(*self.previous_effects, removed_sources=toxins.EFFECT_SOURCES)
        character_models.save_model(table, participant, model.with_effects(*effects))
        return replace(resistance, applied_effects=tuple(effects))

    def get_remaining_power(self, roll: PoolRoll) -> int:
        return max(0, self.amount.value - roll.count_hits(self.subroll_index))

    def validate_tracks_unchanged(self, roll: PoolRoll, table: Table) -> None:
        model = get_character_model(table, roll.subrolls[self.subroll_index].participant)
        if model.damage != self.tracks_after:
            raise UserError("It is too late to change that roll: the damage tracks have changed since.")
        if any(model.find_effect(effect.source) != effect for effect in self.applied_effects):
            raise UserError("It is too late to change that roll: its effects have ended or run on since.")

    def is_final(self, roll: PoolRoll) -> bool:
        """Return whether Edge cannot improve the result: fully resisted, with no glitch."""
        return self.is_fully_resisted(roll) and not roll.subrolls[self.subroll_index].dice_result.is_glitch


class SecondaryDamageRoll(PoolRoll, frozen=True, kw_only=True):
    """An action that may cause secondary damage, such as drain, which is resisted in the same roll."""

    secondary_resistances: tuple[Resistance, ...] = field(name="tolls", default=())
    violation: ActionViolation | None = field(name="overstep", default=None)

    suppresses_blind_stub = True

    @property
    def logged_label(self) -> str:
        """Empty for an NPC, whose weapon and spell names are part of its hidden sheet."""
        return "" if self.initiator.is_npc else self.label

    def find_secondary_resistance(self, subroll_index: int) -> Resistance | None:
        for resistance in self.secondary_resistances:
            if resistance.subroll_index == subroll_index:
                return resistance
        return None

    def get_role(self, subroll_index: int) -> SubrollRole:
        resistance = self.find_secondary_resistance(subroll_index)
        assert resistance
        return resistance.role

    def get_damage_taken(self, subroll_index: int) -> DamageAmount | None:
        """Return the damage left after the test at `subroll_index`, or None if it resists no damage."""
        resistance = self.find_secondary_resistance(subroll_index)
        if not resistance or (resistance.toxin and not resistance.toxin.deals_damage):
            return None
        return resistance.get_damage_taken(self)

    def validate_modifiable(self, table: Table, subroll_index: int) -> None:
        if resistance := self.find_secondary_resistance(subroll_index):
            resistance.validate_tracks_unchanged(self, table)

    def apply_result(self, table: Table, subroll_index: int) -> Self:
        resistance = self.find_secondary_resistance(subroll_index)
        if not resistance:
            return self
        resistances = tuple(
            existing.apply_damage(self, table) if existing is resistance else existing
            for existing in self.secondary_resistances
        )
        roll = replace(self, secondary_resistances=resistances)
        if resistance.is_final(self) and not self.subrolls[subroll_index].participant.is_npc:
            return roll.with_subroll_changes(subroll_index, is_edge_allowed=False)
        return roll


class OpposedActionRoll(SecondaryDamageRoll, frozen=True, kw_only=True):
    """An opposed test of the initiator (subroll 0) against an opponent (subroll 1), who wins ties.

    Later subrolls resist secondary damage.
    """

    @property
    def outcomes(self) -> dict[int, Outcome]:
        is_tie = self.count_hits(0) == self.count_hits(1)
        return {
            self.get_outcome_key(subroll_index): build_outcome(self.evaluate_subroll(subroll_index), is_tie)
            for subroll_index in (0, 1)
        }

    def evaluate_subroll(self, subroll_index: int) -> Evaluation:
        if subroll_index > 1 or len(self.subrolls) < 2:
            return super().evaluate_subroll(subroll_index)
        hits = self.count_hits(subroll_index)
        glitch = self.subrolls[subroll_index].dice_result.glitch
        opposing_hits = self.count_hits(1 - subroll_index)
        return evaluate_opposed_test(
            hits, glitch, opposing_hits, self.rule_set, loses_ties=subroll_index == 0
        )

    def get_role(self, subroll_index: int) -> SubrollRole:
        return super().get_role(subroll_index) if subroll_index > 1 else SubrollRole.OPPOSED

    def apply_result(self, table: Table, subroll_index: int) -> Self:
        if subroll_index == 0 and len(self.subrolls) > 1:
            return self.apply_opposed_result(table)
        return super().apply_result(table, subroll_index)

    def is_increase_only(self, subroll_index: int) -> bool:
        return subroll_index == 0 and self.evaluate_subroll(subroll_index).success

    def apply_opposed_result(self, table: Table) -> Self:
        """Apply the initiator's result to `table`, and return the updated roll.

        Called after the dice are rolled, and again whenever the initiator's dice change.
        """
        raise NotImplementedError


def resist_secondary_damage[T: SecondaryDamageRoll](
    table: Table, roll: T, participant: Participant, amount: DamageAmount, pool: Pool, role: SubrollRole
) -> T:
    resistance = Resistance.build_for_next_subroll(roll, table, participant, amount, role)
    roll = replace(roll, secondary_resistances=(*roll.secondary_resistances, resistance))
    return roll_subroll(table, roll, participant, pool)

"""The attack roll: one profile, and a resolution per target or per attacking grunt."""

from functools import cached_property
from typing import Self

from bot.shadowrun.characters.rules.pools import Pool
from bot.shadowrun.checks.actions.log_payloads import SubrollRole, build_outcome
from bot.shadowrun.combat.actions.damage_resolution import DamageRoll, TargetResolution
from bot.shadowrun.combat.rules.attack_profiles import (
    DefenderTest,
    DirectSpellProfile,
)
from bot.shadowrun.combat.rules.attack_stages import PENDING_STAGES, AttackStage
from bot.shadowrun.combat.rules.defence import DefenceRules
from bot.shadowrun.combat.rules.fire_modes import Shot
from bot.shadowrun.dice.rules.evaluation import Evaluation, evaluate_opposed_test, evaluate_test
from bot.table import characters
from bot.table.log import Outcome
from bot.table.rolls import PendingResponse
from bot.table.state import Table
from bot.table.visibility import Participant

ATTACKER_INDEX = 0  # The attacker's subroll is first.


class Attack(DamageRoll, frozen=True, tag="shadowrun.attack"):
    shot: Shot = Shot()
    toxin_due_turn: int | None = None  # The Combat Turn at whose end the toxin test is due, in a fight.

    @property
    def initiator(self) -> Participant:
        return self.subrolls[ATTACKER_INDEX].participant

    @property
    def attacker_indexes(self) -> range:
        """The attackers' subroll indexes. In a squad attack, each has one target."""
        return range(self.targets[-1].attacker_index + 1)

    @cached_property
    def pending_stages(self) -> list[tuple[Participant, AttackStage]]:
        """The participant and stage of each pending response. Cached, as every tracker render reads it."""
        pending = []
        for target in self.targets:
            stage = self.get_stage(target)
            if stage in PENDING_STAGES:
                feedback = target.pending_feedback
                pending.append((feedback[0].participant if feedback else target.defender, stage))
        return pending

    @property
    def is_pending(self) -> bool:
        return bool(self.pending_stages)

    @property
    def outcomes(self) -> dict[int, Outcome]:
        indexes = [target.defence_index for target in self.targets if target.defence_index is not None]
        for attacker_index in self.attacker_indexes:
            evaluation = self.evaluate_subroll(attacker_index)
            if evaluation.success or evaluation.failure:
                indexes.append(attacker_index)
        return {
            self.get_outcome_key(index): build_outcome(self.evaluate_subroll(index), is_tie=False)
            for index in indexes
        }

    def get_pending_responses(self, table: Table) -> list[PendingResponse]:
        """Return the pending responses. Only resistance remains once an attacking PC is deleted."""
        can_defend = self.initiator.is_npc or not characters.is_deleted(table, self.initiator)
        responses = []
        for participant, stage in self.pending_stages:
            character = characters.find_by_participant(table, participant)
            if character and (can_defend or stage is AttackStage.RESIST):
                responses.append(PendingResponse(character.participant, stage.name.lower()))
        return responses

    def list_opposing_hits(self, participant: Participant) -> list[int]:
        return [
            self.count_hits(target.attacker_index)
            for target in self.targets
            if target.defender.key == participant.key and self.get_stage(target) is AttackStage.DEFEND
        ]

    def get_stage(self, target: TargetResolution) -> AttackStage:
        """Return the stage of `target`. A blast detonates even if the attack test failed."""
        if target.is_damage_resolved:
            has_next_test = target.pending_feedback or self.is_toxin_pending(target)
            return AttackStage.RESIST if has_next_test and not target.is_deleted else AttackStage.DEALT
        if target.is_deleted:
            return AttackStage.MISSED
        if self.profile.blast:
            is_scatter_known = target.defence_index is not None or not self.has_defence_test
            is_miss = is_scatter_known and not self.get_damage_value(target)
        else:
            is_miss = target.is_safe_from_suppression or self.evaluate_against_target(target).failure
        if is_miss:
            return AttackStage.MISSED
        if target.defence_index is None and self.has_defence_test:
            return AttackStage.DEFEND
        return AttackStage.RESIST

    @property
    def has_defence_test(self) -> bool:
        """False for a direct spell, and for a blast that is rolled against a threshold."""
        return not (isinstance(self.profile, DirectSpellProfile) or self.get_threshold(ATTACKER_INDEX))

    def is_graze(self, target: TargetResolution) -> bool:
        """Return whether the attack tied with the defence of `target`, in an edition that has grazes."""
        is_aimed = target.defence_index is not None and not self.profile.is_suppressive
        is_tie = 0 < self.count_hits(target.attacker_index) == self.count_defence_hits(target)
        return is_aimed and is_tie and DefenceRules.load(self.rule_set.edition).has_grazes

    @property
    def has_hit_any_target(self) -> bool:
        """Whether damage is resolved for any target, excluding a direct spell with no net hits."""
        return any(
            target.is_damage_resolved
            and (
                self.get_net_hits(target)
                or target.object_resistance
                or not isinstance(self.profile, DirectSpellProfile)
            )
            for target in self.targets
        )

    def find_defence_pool(self, table: Table, target: TargetResolution) -> Pool | None:
        """Return a pool that replaces the usual defence pool of `target`, or None."""
        return None

    def add_secondary_targets(self, table: Table) -> Self:
        """Return this attack with any targets that a resolved hit adds."""
        return self

    def count_attacker_hits(self, target: TargetResolution) -> int:
        return self.count_hits(target.attacker_index)

    def count_defence_hits(self, target: TargetResolution) -> int:
        """Return the hits rolled so far against the attacker, including Counterspelling."""
        opposing_index = self._find_opposing_subroll_index(target)
        hits = 0 if opposing_index is None else self.count_hits(opposing_index)
        return hits + target.object_resistance + self.get_counterspell_hits(target, DefenderTest.DEFENCE)

    def evaluate_against_target(self, target: TargetResolution) -> Evaluation:
        """Evaluate the attacker's subroll against `target`."""
        hits = self.count_hits(target.attacker_index)
        glitch = self.subrolls[target.attacker_index].dice_result.glitch
        defence_hits = self.count_defence_hits(target)
        if threshold := self.get_threshold(target.attacker_index):
            return evaluate_test(hits, glitch, threshold, self.rule_set)
        if target.object_resistance:
            return evaluate_test(hits, glitch, defence_hits, self.rule_set)
        if self._find_opposing_subroll_index(target) is None and defence_hits < max(1, hits):
            return evaluate_test(hits, glitch, None, self.rule_set)
        return evaluate_opposed_test(hits, glitch, defence_hits, self.rule_set, loses_ties=True)

    def get_net_hits(self, target: TargetResolution) -> int:
        """Return the net hits against `target`; 0 for suppressive fire."""
        if self.get_threshold(target.attacker_index):
            return self.count_hits(target.attacker_index)
        if isinstance(self.profile, DirectSpellProfile):
            return max(0, self.count_hits(target.attacker_index) - self.count_defence_hits(target))
        return 0 if self.profile.is_suppressive else self.evaluate_against_target(target).net_hits

    def get_damage_value(self, target: TargetResolution) -> int:
        if blast := self.profile.blast:
            return blast.compute_damage_value(
                self.profile.damage_value, self.get_net_hits(target), target.distance
            )
        return self.profile.damage_value + self.get_net_hits(target)

    def get_blast_distance(self, target: TargetResolution) -> int:
        """Return the metres from the detonation to `target`, after scatter. The attack must be a blast."""
        assert self.profile.blast
        return target.distance + self.profile.blast.get_scatter_distance(self.get_net_hits(target))

    def find_opponent(self, subroll_index: int) -> Participant | None:
        if len(self.attacker_indexes) == 1:
            return None
        for target in self.targets:
            resistance_index = target.resistance.subroll_index if target.resistance else None
            if subroll_index in (target.defence_index, resistance_index, target.element_test_index):
                return self.subrolls[target.attacker_index].participant
        return None

    def evaluate_subroll(self, subroll_index: int) -> Evaluation:
        """Evaluate a subroll. An attacker's evaluation is the best against any of their targets."""
        if subroll_index in self.attacker_indexes:
            evaluations = (
                self.evaluate_against_target(target)
                for target in self.targets
                if target.attacker_index == subroll_index
            )
            return max(evaluations, key=lambda evaluation: (evaluation.net_hits, not evaluation.failure))
        target = next((target for target in self.targets if target.defence_index == subroll_index), None)
        if target is None:
            return super().evaluate_subroll(subroll_index)
        dice_result = self.subrolls[subroll_index].dice_result
        counterspell_hits = self.get_counterspell_hits(target, DefenderTest.DEFENCE)
        attack_hits = self.count_hits(target.attacker_index) - counterspell_hits
        evaluation = evaluate_opposed_test(dice_result.hits, dice_result.glitch, attack_hits, self.rule_set)
        return evaluation._replace(success=dice_result.hits >= attack_hits)

    def get_threshold(self, subroll_index: int) -> int | None:
        if subroll_index not in self.attacker_indexes:
            return super().get_threshold(subroll_index)
        blast = self.profile.blast
        return blast.threshold if blast and blast.threshold else None

    def get_role(self, subroll_index: int) -> SubrollRole:
        if subroll_index in self.attacker_indexes:
            return SubrollRole.ATTACK
        if any(target.counterspell_index == subroll_index for target in self.targets):
            return SubrollRole.COUNTERSPELL
        if any(target.defence_index == subroll_index for target in self.targets):
            return SubrollRole.DEFENCE
        return super().get_role(subroll_index)

    def validate_modifiable(self, table: Table, subroll_index: int) -> None:
        if subroll_index == ATTACKER_INDEX and len(self.targets) == 1:
            characters.get_by_participant(table, self.targets[0].defender)
        super().validate_modifiable(table, subroll_index)

    def _find_opposing_subroll_index(self, target: TargetResolution) -> int | None:
        """Return the index of the defence subroll, or of the resistance subroll against a direct spell."""
        if isinstance(self.profile, DirectSpellProfile) and target.resistance:
            return target.resistance.subroll_index
        return target.defence_index

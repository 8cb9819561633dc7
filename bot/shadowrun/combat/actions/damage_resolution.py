"""The stored state of a hit, with or without an attacker, and how a test's result is applied to it."""

from typing import Self

from msgspec import field
from msgspec.structs import replace

from bot.core.errors import UserError
from bot.core.value import ValueObject
from bot.shadowrun.characters.actions import character_models
from bot.shadowrun.characters.actions.character_models import get_character_model
from bot.shadowrun.characters.rules.damage import (
    DamageAmount,
    Track,
    list_tracks,
)
from bot.shadowrun.characters.rules.driving import load_driving_rules
from bot.shadowrun.characters.rules.effects import PRONE, Effect
from bot.shadowrun.characters.rules.skills import Stat
from bot.shadowrun.characters.rules.weapons import Element
from bot.shadowrun.checks.actions.log_payloads import SubrollRole
from bot.shadowrun.combat.actions import damage_tracks, feedback_damage
from bot.shadowrun.combat.actions.feedback_damage import FeedbackDamage
from bot.shadowrun.combat.actions.resistance import Resistance, SecondaryDamageRoll
from bot.shadowrun.combat.rules import hit_effects
from bot.shadowrun.combat.rules.attack_profiles import (
    AttackProfile,
    DefenderTest,
    DirectSpellProfile,
    SpellProfile,
    can_deal_damage,
)
from bot.shadowrun.combat.rules.defence import DefenceOption
from bot.shadowrun.combat.rules.hit_effects import Hit, HitRules
from bot.shadowrun.initiative.actions import interrupts
from bot.table import characters
from bot.table.state import Table
from bot.table.visibility import Participant

HIT_SCORE_SOURCE = "hit"
CRASH_THRESHOLD = 3


class TargetResolution(ValueObject, frozen=True):
    """The state of an attack against one target. Each `*_index` field is a subroll index."""

    defender: Participant = field(name="victim")
    # Metres from a blast's aim point.
    distance: int = 0
    # Nonzero only in a squad attack.
    attacker_index: int = field(name="by", default=0)
    is_surprised: bool = field(name="surprised", default=False)
    cover: int = 0  # Defence pool modifier.
    full_defence: bool = False
    defence_option: DefenceOption = DefenceOption.PLAIN  # Never `FULL`, which `full_defence` records.
    defence_index: int | None = field(name="defence", default=None)
    counterspell_index: int | None = field(name="counter", default=None)  # An ally's Counterspelling.
    is_safe_from_suppression: bool = field(name="sheltered", default=False)  # Prone or unconscious.
    is_deleted: bool = field(name="gone", default=False)  # Deleted before responding.
    armor: int = 0  # After AP. This and the following fields are set when the damage is resisted.
    # True if the damage had no effect and needed no resistance test, as against hardened armour.
    is_blocked: bool = field(name="stopped", default=False)
    resistance: Resistance | None = None
    element_test_index: int | None = field(name="shock", default=None)
    # The effects from `HitRules.effect_sources` that the defender had before the hit.
    previous_effects: tuple[Effect, ...] = field(name="had", default=())
    applied_effects: tuple[Effect, ...] = field(name="brought", default=())
    pending_feedback: tuple[FeedbackDamage, ...] = field(name="jolts", default=())
    automatic_hits: int = 0  # From hardened armour.
    score_change: int = 0  # This and the following fields are those of the applied `HitOutcome`.
    matrix_boxes: int = 0
    is_knockdown_unknown: bool = False
    is_toxin_resolved: bool = False
    toxin_test_index: int | None = None  # None if the defender is immune.
    vehicle_armor: int = 0  # Before AP, of the vehicle that encloses the defender.
    shutdown_threshold: int = 0  # The threshold of a vehicle's test against electricity.
    object_resistance: int = 0  # The threshold of a direct spell against a vehicle.

    @property
    def is_damage_resolved(self) -> bool:
        return self.is_blocked or self.resistance is not None


class DamageRoll(SecondaryDamageRoll, frozen=True, kw_only=True):
    profile: AttackProfile = field(name="strike")
    targets: tuple[TargetResolution, ...]

    @property
    def expected_participants(self) -> list[Participant]:
        return [target.defender for target in self.targets]

    def get_net_hits(self, target: TargetResolution) -> int:
        """Return the attacker's net hits against `target`; 0 if there is no attacker."""
        return 0

    def get_damage_value(self, target: TargetResolution) -> int:
        """Return the modified damage value that is compared with armour. It excludes the burst bonus."""
        return self.profile.damage_value

    def get_total_damage_value(self, target: TargetResolution) -> int:
        """Return the modified damage value plus the burst bonus."""
        return self.get_damage_value(target) + self.profile.burst_bonus

    def is_toxin_pending(self, target: TargetResolution) -> bool:
        """Return whether a damaging weapon's toxin is unresisted. Ruling: it needs a box of damage."""
        if not (self.profile.toxin and target.resistance) or target.is_toxin_resolved:
            return False
        return target.resistance.get_damage_taken(self).value > 0

    def count_attacker_hits(self, target: TargetResolution) -> int:
        """Return the attacker's hits before any defence; 0 if there is no attacker."""
        return 0

    def count_element_net_hits(self, target: TargetResolution) -> int:
        """Return the net hits that an element test opposes, which exclude a blast's threshold."""
        blast = self.profile.blast
        return max(0, self.get_net_hits(target) - (blast.threshold if blast else 0))

    def get_element_threshold(self, target: TargetResolution) -> int:
        return target.shutdown_threshold or HitRules.load(self.rule_set.edition).get_element_threshold(
            self.count_element_net_hits(target)
        )

    def find_crash_threshold(self, table: Table, target: TargetResolution) -> int | None:
        """Return the crash test threshold for a vehicle that took more boxes than its Body, or None."""
        model = get_character_model(table, target.defender)
        if not (target.resistance and model.sheet.is_vehicle and model.is_conscious):
            return None
        boxes, track = target.resistance.get_damage_taken(self)
        is_forced = track is Track.PHYSICAL and boxes > model.get_effective_rating(Stat.BODY)
        return (
            CRASH_THRESHOLD
            if is_forced and load_driving_rules(model.sheet.edition).has_forced_crash_tests
            else None
        )

    def get_counterspell_hits(self, target: TargetResolution, test: DefenderTest) -> int:
        """Return the hits that a Counterspelling subroll adds to `test` for `target`."""
        if target.counterspell_index is None or not isinstance(self.profile, SpellProfile):
            return 0
        return self.count_hits(target.counterspell_index) if test is self.profile.counterspell_test else 0

    def can_self_counterspell(self, table: Table, target: TargetResolution, test: DefenderTest) -> bool:
        """Return whether the defender's own Counterspelling adds to their pool for `test`.

        It does not if they already rolled it as a separate subroll.
        """
        if not isinstance(self.profile, SpellProfile) or self.profile.is_counterspelling_declared:
            return False
        is_already_rolled = (
            target.counterspell_index is not None
            and self.subrolls[target.counterspell_index].participant == target.defender
        )
        counterspell_test = self.profile.counterspell_test
        if isinstance(self.profile, DirectSpellProfile):
            counterspell_test = DefenderTest.RESISTANCE
        if test is not counterspell_test or is_already_rolled or target.is_surprised:
            return False
        return get_character_model(table, target.defender).is_conscious

    def get_current_target(self, target: TargetResolution) -> TargetResolution:
        """Return this roll's resolution with the same defender and attacker as `target`."""
        return next(
            current
            for current in self.targets
            if current.defender.character_id == target.defender.character_id
            and current.attacker_index == target.attacker_index
        )

    def with_target(self, target: TargetResolution) -> Self:
        """Return a copy in which `target` replaces its previous state."""
        previous = self.get_current_target(target)
        return replace(
            self, targets=tuple(target if existing is previous else existing for existing in self.targets)
        )

    def get_role(self, subroll_index: int) -> SubrollRole:
        target = self._find_resisting_target(subroll_index)
        if target:
            if target.resistance and subroll_index != target.element_test_index:
                return target.resistance.role
            return SubrollRole.FIRE if self.profile.element is Element.FIRE else SubrollRole.SHOCK
        return super().get_role(subroll_index)

    def get_threshold(self, subroll_index: int) -> int | None:
        target = self._find_resisting_target(subroll_index)
        if not (target and subroll_index == target.element_test_index):
            return None
        return self.get_element_threshold(target)

    def get_damage_taken(self, subroll_index: int) -> DamageAmount | None:
        if can_deal_damage(self.profile):
            for target in self.targets:
                if target.resistance and target.resistance.subroll_index == subroll_index:
                    return target.resistance.get_damage_taken(self)
        return super().get_damage_taken(subroll_index)

    def validate_modifiable(self, table: Table, subroll_index: int) -> None:
        super().validate_modifiable(table, subroll_index)
        target = self._find_resisting_target(subroll_index)
        if not target:
            return
        if target.resistance:
            target.resistance.validate_tracks_unchanged(self, table)
        model = get_character_model(table, target.defender)
        expected_effects = hit_effects.select_longest_effects(
            *target.previous_effects, *target.applied_effects
        )
        if any(model.find_effect(effect.source) != effect for effect in expected_effects):
            raise UserError("It is too late to change that roll: its effects have ended or run on since.")

    def apply_result(self, table: Table, subroll_index: int) -> Self:
        """Apply the damage and its effects. Both are recomputed after Edge is spent."""
        target = self._find_resisting_target(subroll_index)
        if not target:
            return super().apply_result(table, subroll_index)
        if not target.resistance:  # An element test after blocked damage.
            return self.with_target(self.apply_hit_outcome(table, target, target.defender, 0))
        resistance = target.resistance.apply_damage(self, table)
        damage_taken = resistance.get_damage_taken(self)
        defender = characters.get_by_participant(table, target.defender).participant
        target = self.apply_hit_outcome(table, target, defender, damage_taken.value)
        if target.matrix_boxes and Track.MATRIX in list_tracks(get_character_model(table, defender).sheet):
            change = damage_tracks.apply_damage(
                table, defender, DamageAmount(target.matrix_boxes, Track.MATRIX)
            )
            resistance = replace(resistance, tracks_after=change.after.damage)
        feedback = feedback_damage.list_feedback_damage(table, defender, damage_taken)
        roll = self.with_target(replace(target, resistance=resistance, pending_feedback=feedback))
        if subroll_index == resistance.subroll_index:
            is_final = resistance.is_final(self)
        else:
            is_final = self.evaluate_subroll(subroll_index).success
        return roll.with_subroll_changes(subroll_index, is_edge_allowed=False) if is_final else roll

    def apply_hit_outcome(
        self, table: Table, target: TargetResolution, defender: Participant, boxes: int
    ) -> TargetResolution:
        """Apply the hit's effects and score change in place of those in `target`, and return it updated."""
        model = get_character_model(table, defender)
        test_index = target.element_test_index
        test_hits = None if test_index is None else self.count_hits(test_index)
        hit = Hit(
            model,
            self.profile,
            self.count_element_net_hits(target),
            boxes,
            test_hits,
            target.previous_effects,
            self.get_element_threshold(target),
        )
        outcome = HitRules.load(self.rule_set.edition).compute_outcome(hit)
        if model.occupied_vehicle:  # A seated character is not knocked down.
            effects = [effect for effect in outcome.effects if effect.source != PRONE]
            outcome = outcome._replace(effects=effects, is_knockdown_unknown=False)
        if outcome.effects or target.applied_effects:
            ended_sources = [effect.source for effect in target.applied_effects]
            active_effects = hit_effects.select_longest_effects(*target.previous_effects, *outcome.effects)
            character_models.save_model(
                table, defender, model.with_effects(*active_effects, removed_sources=ended_sources)
            )
        if score_delta := outcome.score_change - target.score_change:
            interrupts.change_score(table, defender, score_delta, HIT_SCORE_SOURCE)
        return replace(
            target,
            applied_effects=tuple(hit_effects.select_longest_effects(*outcome.effects)),
            score_change=outcome.score_change,
            matrix_boxes=outcome.matrix_boxes,
            is_knockdown_unknown=outcome.is_knockdown_unknown,
        )

    def _find_resisting_target(self, subroll_index: int) -> TargetResolution | None:
        """Return the target whose resistance or element test is at `subroll_index`, if any."""
        for target in self.targets:
            resistance_index = target.resistance.subroll_index if target.resistance else None
            if subroll_index in (resistance_index, target.element_test_index):
                return target
        return None

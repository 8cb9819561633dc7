"""The roll of a power on its targets, and their resistance tests."""

from typing import Self

from msgspec.structs import replace

from bot.core.errors import UserError
from bot.core.value import ValueObject
from bot.shadowrun.characters.actions import sustained_powers
from bot.shadowrun.characters.actions.character_models import get_character_model, save_model
from bot.shadowrun.characters.actions.pools import resolve_pool
from bot.shadowrun.characters.rules.effects import Effect
from bot.shadowrun.characters.rules.magic import SustainedSpell
from bot.shadowrun.characters.rules.powers import PowerDuration, PowerEntry, PowerKind, get_power_entry
from bot.shadowrun.characters.rules.sheet import Power
from bot.shadowrun.checks.actions.log_payloads import SubrollRole, build_outcome
from bot.shadowrun.checks.actions.pool_rolls import roll_subroll
from bot.shadowrun.combat.actions.resistance import SecondaryDamageRoll
from bot.shadowrun.dice.actions import presets
from bot.shadowrun.dice.rules.evaluation import Evaluation, evaluate_opposed_test
from bot.shadowrun.powers import rules
from bot.table import characters, rolls
from bot.table.log import Outcome
from bot.table.permissions import can_control, is_proxy
from bot.table.state import Table
from bot.table.visibility import Participant

CRITTER_INDEX = 0


class PowerTarget(ValueObject, frozen=True):
    participant: Participant
    subroll_index: int | None = None  # Of the resistance test.
    is_protected: bool = False  # By the power that `PowerEntry.blocked_by` names.
    # The effect with the power's condition, before and after this roll.
    previous_effect: Effect | None = None
    applied_effect: Effect | None = None
    previous_sustained_power: SustainedSpell | None = None


class PowerRoll(SecondaryDamageRoll, frozen=True, kw_only=True, tag="shadowrun.power"):
    """One use of a power. It has no subrolls if the power needs no test."""

    critter: Participant
    power: Power
    magic: int
    targets: tuple[PowerTarget, ...] = ()
    healed_boxes: int | None = None  # Set for Regeneration.

    @property
    def entry(self) -> PowerEntry:
        return get_power_entry(self.power, self.rule_set.edition)

    @property
    def expected_participants(self) -> list[Participant]:
        return [self.critter, *(target.participant for target in self.targets)]

    @property
    def is_pending(self) -> bool:
        return any(map(self.is_target_pending, self.targets))

    @property
    def is_interactive(self) -> bool:
        return bool(self.entry.escape_pool) or super().is_interactive

    @property
    def outcomes(self) -> dict[int, Outcome]:
        indexes = range(len(self.subrolls)) if len(self.subrolls) > 1 else ()
        return {
            self.get_outcome_key(index): build_outcome(self.evaluate_subroll(index), is_tie=False)
            for index in indexes
        }

    def is_target_pending(self, target: PowerTarget) -> bool:
        is_opposed = self.entry.kind is PowerKind.OPPOSED
        return is_opposed and target.subroll_index is None and self.count_hits(CRITTER_INDEX) > 0

    def count_net_hits(self, target: PowerTarget) -> int:
        if target.subroll_index is None or target.is_protected:
            return 0
        return max(0, self.count_hits(CRITTER_INDEX) - self.count_hits(target.subroll_index))

    def is_affected(self, target: PowerTarget) -> bool:
        return self.entry.kind is not PowerKind.OPPOSED or self.count_net_hits(target) > 0

    def get_pending_responses(self, table: Table) -> list[rolls.PendingResponse]:
        return [
            rolls.PendingResponse(character.participant, "resist")
            for target in filter(self.is_target_pending, self.targets)
            if (character := characters.find_by_participant(table, target.participant))
        ]

    def get_role(self, subroll_index: int) -> SubrollRole:
        return SubrollRole.OPPOSED if self.targets else SubrollRole.ROLL

    def evaluate_subroll(self, subroll_index: int) -> Evaluation:
        """Evaluate a subroll. The critter's is compared with the weakest resistance, and loses ties."""
        if len(self.subrolls) == 1:
            return super().evaluate_subroll(subroll_index)
        hits, glitch = self.count_hits(subroll_index), self.subrolls[subroll_index].dice_result.glitch
        if subroll_index == CRITTER_INDEX:
            fewest_hits = min(map(self.count_hits, range(1, len(self.subrolls))))
            return evaluate_opposed_test(hits, glitch, fewest_hits, self.rule_set, loses_ties=True)
        critter_hits = self.count_hits(CRITTER_INDEX)
        evaluation = evaluate_opposed_test(hits, glitch, critter_hits, self.rule_set)
        return evaluation._replace(success=hits >= critter_hits)

    def validate_modifiable(self, table: Table, subroll_index: int) -> None:
        for target in self.targets:
            effect = get_character_model(table, target.participant).find_effect(self.entry.condition)
            if target.subroll_index == subroll_index and effect != target.applied_effect:
                raise UserError("It is too late to change that roll: its effect has changed since.")

    def apply_result(self, table: Table, subroll_index: int) -> Self:
        for target_index, target in enumerate(self.targets):
            if target.subroll_index == subroll_index:
                return self.apply_effect(table, target_index)
        return self

    def apply_effect(self, table: Table, target_index: int) -> Self:
        """Apply the power to one target, replacing the result of an earlier call."""
        entry, target = self.entry, self.targets[target_index]
        if not entry.condition:
            return self
        subject = characters.get_by_participant(table, target.participant).participant
        model = get_character_model(table, subject)
        effect = None
        if self.is_affected(target):
            effect = rules.build_power_effect(entry, self.magic, self.count_net_hits(target), model)
            if entry.duration in (PowerDuration.MAGIC, PowerDuration.MAGIC_AND_NET_HITS):
                effect = replace(
                    effect, is_duration_secret=not table.public_viewer.can_see_sheet(self.critter)
                )
        if entry.is_sustained:
            sustained_power = target.previous_sustained_power
            if effect:
                # Each target's id is distinct, so that it can be dropped separately.
                spell_id, subject_id = self.id + target_index, subject.character_id or 0
                sustained_power = SustainedSpell(
                    spell_id, entry.name, subject_id, effect.modifiers, condition=entry.condition
                )
            sustained_powers.set_sustained_power(table, self.critter, entry.name, subject, sustained_power)
        elif effect := rules.select_stronger_effect(target.previous_effect, effect):
            save_model(table, subject, model.with_effects(effect))
        else:
            save_model(table, subject, model.with_effects(removed_sources=[entry.condition]))
        applied_effect = get_character_model(table, subject).find_effect(entry.condition)
        return self.with_target(target_index, replace(target, applied_effect=applied_effect))

    def with_target(self, target_index: int, target: PowerTarget) -> Self:
        targets = (*self.targets[:target_index], target, *self.targets[target_index + 1 :])
        return replace(self, targets=targets)


def resolve_targets(table: Table, roll: PowerRoll) -> PowerRoll:
    """Roll resistance for the user's pending targets. A GM rolls for players once no NPC is pending."""
    if presets.get_edition(table) is not roll.rule_set.edition:
        raise UserError("That power was used under another edition's rules.")
    controlled = {
        index: character.participant
        for index, target in enumerate(roll.targets)
        if roll.is_target_pending(target)
        and (character := characters.find_by_participant(table, target.participant))
        and can_control(table, character.participant)
    }
    if not controlled:
        raise UserError("Nobody that you run has to resist that power.")
    own = {index: subject for index, subject in controlled.items() if not is_proxy(table, subject)}
    roll = roll.finalize_subrolls(CRITTER_INDEX)
    for index, subject in (own or controlled).items():
        roll = _roll_resistance(table, roll, index, subject)
    return rolls.commit_revision(table, roll)


def _roll_resistance(table: Table, roll: PowerRoll, target_index: int, subject: Participant) -> PowerRoll:
    entry = roll.entry
    active_powers = sustained_powers.list_powers_on_subject(table, subject)
    target = PowerTarget(
        subject,
        len(roll.subrolls),
        is_protected=any(spell.name == entry.blocked_by for _, spell in active_powers),
        previous_effect=get_character_model(table, subject).find_effect(entry.condition),
        previous_sustained_power=sustained_powers.find_sustained_power(
            table, roll.critter, entry.name, subject
        ),
    )
    pool = resolve_pool(table, subject, entry.opposing_pool)
    return roll_subroll(table, roll.with_target(target_index, target), subject, pool)

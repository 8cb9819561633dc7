"""The stored roll of a Matrix action: its subrolls, what has happened, and the steps that remain."""

from enum import StrEnum
from typing import Self

from msgspec import field
from msgspec.structs import replace

from bot.core.value import ValueObject
from bot.shadowrun.characters.rules.damage import DamageAmount
from bot.shadowrun.checks.actions.log_payloads import SubrollRole, build_outcome
from bot.shadowrun.combat.actions.resistance import SecondaryDamageRoll
from bot.shadowrun.dice.rules.evaluation import Evaluation, evaluate_opposed_test
from bot.shadowrun.editions.sr5.rules.matrix_actions import MatrixAction, load_matrix_actions
from bot.table import characters, rolls
from bot.table.log import Outcome
from bot.table.state import Table
from bot.table.visibility import Participant

ACTOR_INDEX = 0


class StepType(StrEnum):
    DEFENCE = "defence"
    OUTCOME = "outcome"
    MATRIX_DAMAGE = "Matrix damage"
    BIOFEEDBACK = "biofeedback"
    CRASH = "crash"  # Skipped unless the Matrix track is full.
    CONVERGENCE = "convergence"  # Skipped unless convergence is due.
    REBOOT = "reboot"


class Step(ValueObject, frozen=True):
    type: StepType
    participant: Participant
    amount: DamageAmount | None = None


class EventType(StrEnum):
    MARKED = "marked"
    DETECTED = "detected"
    MARK_ERASED = "mark erased"
    DAMAGED = "damaged"  # With no resistance test.
    CRASHED = "crashed"
    LINK_LOCKED = "link-locked"
    ATTRIBUTE_REDUCED = "attribute reduced"
    LOCATED = "located"
    REBOOTED = "rebooted"
    SCORE_READ = "score read"
    SCORE_REDUCED = "score reduced"
    ENTERED = "entered"
    LEFT = "left"
    FULL_DEFENCE = "full defence"
    CONVERGED = "converged"
    HOST_CONVERGED = "host converged"


class MatrixEvent(ValueObject, frozen=True):
    type: EventType
    subject: Participant
    other: Participant | None = None
    amount: int = 0


class MatrixRoll(SecondaryDamageRoll, frozen=True, kw_only=True, tag="shadowrun.matrix_action"):
    action_name: str  # Empty for a convergence that no action caused.
    actor: Participant
    target: Participant | None = None
    mark_count: int = 1
    has_test: bool = True
    defence_index: int | None = None
    steps: tuple[Step, ...] = field(name="remaining_steps", default=())  # Those that remain, in order.
    responder: Participant | None = None  # Who presses Resolve to run `steps`.
    events: tuple[MatrixEvent, ...] = ()
    overwatch_score: int | None = None  # The actor's, after the defender's hits were added.

    @property
    def entry(self) -> MatrixAction:
        return load_matrix_actions().get(self.action_name) or MatrixAction("Convergence")

    @property
    def expected_participants(self) -> list[Participant]:
        return [self.actor, self.target] if self.target else [self.actor]

    @property
    def is_pending(self) -> bool:
        return bool(self.steps)

    @property
    def is_awaiting_defence(self) -> bool:
        return any(step.type is StepType.DEFENCE for step in self.steps)

    @property
    def has_converged(self) -> bool:
        return any(event.type in (EventType.CONVERGED, EventType.HOST_CONVERGED) for event in self.events)

    @property
    def has_secrets(self) -> bool:
        return self.entry.is_illegal or self.has_converged or super().has_secrets

    @property
    def net_hits(self) -> int:
        """The actor's hits minus the defender's, which is negative if the defender has more."""
        if not self.has_test:
            return 0
        defence_hits = 0 if self.defence_index is None else self.count_hits(self.defence_index)
        return self.count_hits(ACTOR_INDEX) - defence_hits

    @property
    def is_success(self) -> bool:
        return not self.has_test or self.net_hits > 0

    @property
    def outcomes(self) -> dict[int, Outcome]:
        """A tie is logged as a loss, because it would reveal the defender's hits."""
        indexes = () if self.defence_index is None else (ACTOR_INDEX, self.defence_index)
        return {
            self.get_outcome_key(index): build_outcome(self.evaluate_subroll(index), is_tie=False)
            for index in indexes
        }

    def get_pending_responses(self, table: Table) -> list[rolls.PendingResponse]:
        character = characters.find_by_participant(table, self.responder) if self.responder else None
        return [rolls.PendingResponse(character.participant, "resolve")] if character else []

    def get_role(self, subroll_index: int) -> SubrollRole:
        if self.find_secondary_resistance(subroll_index):
            return super().get_role(subroll_index)
        return SubrollRole.MATRIX_ACTION if subroll_index == ACTOR_INDEX else SubrollRole.MATRIX_DEFENCE

    def evaluate_subroll(self, subroll_index: int) -> Evaluation:
        if self.defence_index is None or subroll_index not in (ACTOR_INDEX, self.defence_index):
            return super().evaluate_subroll(subroll_index)
        is_actor = subroll_index == ACTOR_INDEX
        evaluation = evaluate_opposed_test(
            self.count_hits(subroll_index),
            self.subrolls[subroll_index].dice_result.glitch,
            self.count_hits(self.defence_index if is_actor else ACTOR_INDEX),
            self.rule_set,
            loses_ties=is_actor,
        )
        return evaluation._replace(success=self.is_success == is_actor)

    def apply_success(self, table: Table) -> Self:
        """Apply what a subclass adds to the effects of `entry`. Called once, if the action succeeds."""
        return self

    def with_event(
        self, event_type: EventType, subject: Participant, other: Participant | None = None, amount: int = 0
    ) -> Self:
        return replace(self, events=(*self.events, MatrixEvent(event_type, subject, other, amount)))

    def with_steps(self, *steps: Step) -> Self:
        """Return a copy with `steps` appended to those that remain."""
        return replace(self, steps=(*self.steps, *steps))

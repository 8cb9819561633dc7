"""The stored state of an extended test, and the roll of one interval."""

from typing import Self

from msgspec import field
from msgspec.structs import replace

from bot.core import validation
from bot.core.dice import roll_dice
from bot.core.durations import MAX_DURATION_SECONDS
from bot.core.errors import UserError
from bot.core.name_matching import MAX_EXPRESSION_LENGTH
from bot.shadowrun.characters.actions.pools import MAX_POOL_DICE
from bot.shadowrun.characters.parse.pools import parse_pool
from bot.shadowrun.characters.rules.sheet import Sheet
from bot.shadowrun.checks.actions.detection import DetectionTest
from bot.shadowrun.checks.actions.log_payloads import GlitchLossPayload, SubrollRole
from bot.shadowrun.checks.actions.pool_rolls import PoolRoll
from bot.shadowrun.checks.parse import (
    MAX_THRESHOLD,
    parse_interval_action,
)
from bot.shadowrun.checks.rules import extended
from bot.shadowrun.checks.rules.extended import Setback, TaskProgress, TaskStatus
from bot.shadowrun.checks.rules.violations import ActionViolation
from bot.shadowrun.dice.rules.dice_results import DiceResult
from bot.shadowrun.dice.rules.evaluation import Evaluation, evaluate_test
from bot.shadowrun.dice.rules.rulesets import RULE_SETS
from bot.table import characters, rolls
from bot.table.channels import OWN_CHANNEL_ID
from bot.table.log import DiceGroup
from bot.table.rows import Row
from bot.table.state import Table
from bot.table.visibility import Participant, Viewer, anonymize_user

MAX_OPEN_TASKS = 50


class Task(Row, frozen=True, tag="shadowrun.task"):
    name: str
    participant: Participant = field(name="who")
    pool_expression: str = field(name="pool")  # Resolved again for each roll, so that new wounds apply.
    threshold: int
    interval_seconds: float = field(name="interval")
    rule_set_name: str = field(name="rules")
    revision: int = field(name="step")  # The event id in its current Roll button.
    rushed: bool = False
    max_rolls: int | None = field(name="limit", default=None)
    is_threshold_secret: bool = field(name="secret", default=False)
    roll_count: int = field(name="rolls", default=0)
    # The total before the latest roll. Edge may still change the latest roll.
    previous_hits: int = field(name="banked", default=0)
    latest_dice_result: DiceResult | None = field(name="latest", default=None)
    lost_hits: int = field(name="loss", default=0)  # The d6 rolled for the latest roll's glitch.
    is_last_roll: bool = field(name="last", default=False)
    # The action that each roll takes; empty if the interval is a duration.
    interval_action: str = field(name="action", default="")
    detection: DetectionTest | None = field(name="watch", default=None)
    channel_id: int = field(name="channel", default=OWN_CHANNEL_ID)  # Where it began, and its rolls go.

    @property
    def setback(self) -> Setback:
        dice_result = self.latest_dice_result
        if dice_result is None:
            return Setback.NONE
        rule_set = RULE_SETS[self.rule_set_name]
        evaluation = evaluate_test(dice_result.hits, dice_result.glitch, None, rule_set)
        return extended.determine_setback(evaluation, rule_set)

    @property
    def progress(self) -> TaskProgress:
        setback = self.setback
        hits = self.previous_hits
        if self.latest_dice_result:
            hits += self.latest_dice_result.hits
        if setback is Setback.LOSE_HITS:
            hits -= self.lost_hits
        return extended.evaluate_progress(hits, setback, self.threshold, self.is_last_roll)

    @property
    def is_open(self) -> bool:
        return self.progress.status is TaskStatus.OPEN

    def is_visible_to(self, viewer: Viewer) -> bool:
        return viewer.can_see_sheet(self.participant) and viewer.can_see_channel(self.channel_id)

    def redact_user(self, user_id: int) -> Self | None:
        return None if user_id == self.participant.player_id else anonymize_user(self, user_id)

    def prepare_export(self, table: Table) -> Self | None:
        """Return an open task with its current participant. Omit a finished task or a deleted character's."""
        if not self.is_open or characters.is_deleted(table, self.participant):
            return None
        character = characters.find_by_participant(table, self.participant)
        return replace(self, participant=character.prepare_export(table).participant) if character else self

    def validate_import(self, table: Table) -> None:
        validation.validate_name(self.name, MAX_EXPRESSION_LENGTH)
        validation.validate_length("its roller's name", self.participant.name)
        validation.validate_length("its pool", self.pool_expression, MAX_EXPRESSION_LENGTH)
        validation.validate_choice("rule set", self.rule_set_name, RULE_SETS)
        if not self.participant.character_id:  # A character's pool may name a custom skill that was removed.
            parse_pool(self.pool_expression, Sheet(edition=RULE_SETS[self.rule_set_name].edition))
        validation.validate_choice(
            "action", self.interval_action, ("", parse_interval_action(self.interval_action))
        )
        validation.validate_range("its interval", self.interval_seconds, 0, MAX_DURATION_SECONDS)
        alert_penalty = self.detection.alert_penalty if self.detection else 0
        validation.validate_range("its threshold", self.threshold, 1, MAX_THRESHOLD + alert_penalty)
        validation.validate_range("its loss", self.lost_hits, 0, 6)
        validation.validate_counters(
            rolls=self.roll_count, hits=self.previous_hits, limit=self.max_rolls or 0, penalty=alert_penalty
        )
        if dice_result := self.latest_dice_result:
            faces = (*dice_result.initial_faces, *dice_result.additional_faces)
            validation.validate_range("the number of dice", len(faces), 0, 10 * MAX_POOL_DICE)
            validation.validate_counters(
                bought_hits=dice_result.bought_hits or 0, hit_limit=dice_result.limit or 0
            )
            for face in faces:
                validation.validate_range("a die", face, 1, 6)
        if self.detection:
            validation.validate_range("its detection pool", self.detection.pool_size, 0, MAX_POOL_DICE)
        tasks = table.list_rows(Task)
        validation.validate_range("the number of extended tests", len(tasks), 0, MAX_OPEN_TASKS)
        validation.validate_unique_names(
            task.name
            for task in tasks
            if task.participant.is_npc == self.participant.is_npc and task.channel_id == self.channel_id
        )

    def with_updated_identity(self, participant: Participant) -> Self:
        return (
            replace(self, participant=participant)
            if participant.character_id == self.participant.character_id
            else self
        )


class IntervalRoll(PoolRoll, frozen=True, tag="shadowrun.interval"):
    """One roll of an extended test. `task` is the task's state after this roll."""

    task: Task
    violation: ActionViolation | None = field(name="overstep", default=None)

    suppresses_blind_stub = True  # A stub would reveal that an NPC has a task.

    @property
    def has_secrets(self) -> bool:
        return self.task.is_threshold_secret or self.task.participant.is_npc

    def evaluate_subroll(self, subroll_index: int) -> Evaluation:
        """Return this roll's hits and glitch, combined with the whole task's success or failure."""
        dice_result = self.subrolls[subroll_index].dice_result
        total_hits, status = self.task.progress
        roll_evaluation = evaluate_test(dice_result.hits, dice_result.glitch, None, self.rule_set)
        task_evaluation = evaluate_test(total_hits, False, self.task.threshold, self.rule_set)
        is_done = status is TaskStatus.DONE
        return roll_evaluation._replace(
            success=is_done,
            failure=status not in (TaskStatus.DONE, TaskStatus.OPEN),
            critical_success=is_done and task_evaluation.critical_success,
        )

    def get_role(self, subroll_index: int) -> SubrollRole:
        return SubrollRole.INTERVAL

    def validate_modifiable(self, table: Table, subroll_index: int) -> None:
        task = table.find_row(Task, self.task.id)
        if task is None or task.revision != self.task.revision:
            raise UserError(
                "It is too late to change that roll: that task has since been rolled, corrected or stopped."
            )

    def apply_result(self, table: Table, subroll_index: int) -> Self:
        task = table.find_row(Task, self.task.id) or self.task
        task = replace(task, latest_dice_result=self.subrolls[subroll_index].dice_result)
        if task.setback is Setback.LOSE_HITS and not task.lost_hits:
            faces = roll_dice(table.rng, 1)
            task = replace(task, lost_hits=faces[0])
            rolls.log_dice(table, self, GlitchLossPayload(task.participant, (DiceGroup(6, faces),)))
        if task.detection:
            is_done = task.progress.status is TaskStatus.DONE
            task = replace(task, detection=task.detection.roll_if_due(table, self, task.roll_count, is_done))
        return replace(self, task=table.put_row(task))

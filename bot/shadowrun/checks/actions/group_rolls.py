"""Group tests: a success test that a GM requests from several characters."""

from typing import ClassVar, Self

from msgspec import field

from bot.core.errors import UserError
from bot.shadowrun.characters.actions.character_models import get_character_model
from bot.shadowrun.characters.parse.pools import parse_pool
from bot.shadowrun.checks.actions.log_payloads import SubrollRole
from bot.shadowrun.checks.actions.pool_rolls import PoolRoll, roll_subroll
from bot.shadowrun.checks.actions.success import parse_pool_and_threshold, resolve_participant_pool
from bot.shadowrun.dice.actions import presets
from bot.table import group_rolls, rolls
from bot.table.rolls import Roll, RollOptions
from bot.table.state import Table
from bot.table.visibility import Participant


class GroupTest(group_rolls.GroupRoll, PoolRoll, frozen=True, tag="shadowrun.call"):
    gm: Participant
    pool_expression: str = field(name="pool")
    requested_participants: tuple[Participant, ...] = field(name="called")
    threshold: int | None = None

    response_prompt: ClassVar[tuple[str, str]] = ("Your dice pool", "6, or intuition - 1")

    @property
    def initiator(self) -> Participant:
        return self.gm

    @property
    def expected_participants(self) -> list[Participant]:
        return list(self.requested_participants)

    @property
    def pending_participants(self) -> list[Participant]:
        rolled_ids = {subroll.participant.character_id for subroll in self.subrolls}
        return [
            participant
            for participant in self.requested_participants
            if participant.character_id not in rolled_ids
        ]

    def get_role(self, subroll_index: int) -> SubrollRole:
        return SubrollRole.ROLL

    def get_threshold(self, subroll_index: int) -> int | None:
        return self.threshold

    def apply_response(
        self, table: Table, participant: Participant, input_text: str | None, edge: bool = False
    ) -> Self | None:
        pool = resolve_participant_pool(table, participant, self.pool_expression, input_text, edge)
        if not pool:
            return None
        test = roll_subroll(table, self, participant, pool, edge)
        if self.is_announced:
            return test
        return test.with_subroll_changes(len(self.subrolls), is_edge_allowed=False)


def start_group_test(
    table: Table,
    pool_text: str,
    threshold_text: str | None,
    participant_names: str | None,
    options: RollOptions,
) -> Roll:
    participants = group_rolls.prepare_participants(table, participant_names, options.visibility)
    pool_expression, threshold = parse_pool_and_threshold(table, participants[0], pool_text, threshold_text)
    _validate_pool_expression(table, pool_expression, participants)
    test = GroupTest(
        table.invocation.participant,
        pool_expression,
        participants,
        threshold,
        rule_set_name=presets.get_preset_name(table),
    )
    test = rolls.begin_roll(table, test, options)
    return rolls.commit_revision(table, group_rolls.roll_automatic_responses(table, test))


def _validate_pool_expression(
    table: Table, pool_expression: str, participants: tuple[Participant, ...]
) -> None:
    """Raise `UserError` unless `pool_expression` parses for at least one of `participants`.

    One is enough because a knowledge skill may be on a single sheet.
    """
    for participant in participants:
        try:
            parse_pool(pool_expression, get_character_model(table, participant).sheet)
        except UserError:
            if participant is participants[-1]:
                raise
        else:
            return

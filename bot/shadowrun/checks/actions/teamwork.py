"""Teamwork tests: helpers roll first, and their hits add dice to the leader's pool."""

from msgspec import field
from msgspec.structs import replace

from bot.core.errors import UserError
from bot.shadowrun.characters.actions.character_models import get_character_model
from bot.shadowrun.characters.actions.pools import MAX_POOL_DICE, resolve_pool
from bot.shadowrun.characters.parse.pool_limits import append_limit
from bot.shadowrun.characters.parse.pools import parse_pool
from bot.shadowrun.characters.rules.pools import Pool
from bot.shadowrun.checks.actions.log_payloads import SubrollRole
from bot.shadowrun.checks.actions.pool_rolls import PoolRoll, roll_subroll
from bot.shadowrun.checks.actions.success import (
    parse_pool_and_threshold,
    resolve_participant_pool,
    resolve_pool_roller,
)
from bot.shadowrun.dice.actions import presets
from bot.shadowrun.dice.rules.evaluation import (
    Evaluation,
    compute_teamwork_dice,
    compute_teamwork_limit_bonus,
    compute_teamwork_threshold,
)
from bot.table import character_access, characters, rolls
from bot.table.rolls import RollOptions
from bot.table.state import Table
from bot.table.visibility import Participant

MAX_HELPERS = 10


class TeamworkTest(PoolRoll, frozen=True, tag="shadowrun.teamwork"):
    """`subrolls` holds the helpers' rolls, followed by the leader's once `has_leader_rolled`."""

    leader: Participant
    pool_expression: str = field(name="pool")
    # The leader's skill and attributes without modifiers; empty for a numeric pool.
    helper_pool_expression: str = field(name="shared")
    threshold: int | None = None
    has_leader_rolled: bool = field(name="led", default=False)

    is_cancellable = True

    @property
    def initiator(self) -> Participant:
        return self.leader

    @property
    def expected_participants(self) -> list[Participant]:
        return [self.leader]

    @property
    def is_pending(self) -> bool:
        return not self.has_leader_rolled

    @property
    def helper_evaluations(self) -> list[Evaluation]:
        helper_count = len(self.subrolls) - 1 if self.has_leader_rolled else len(self.subrolls)
        return [self.evaluate_subroll(index) for index in range(helper_count)]

    def is_leader_subroll(self, subroll_index: int) -> bool:
        return self.has_leader_rolled and subroll_index == len(self.subrolls) - 1

    def list_introduced_participants(self) -> list[Participant]:
        return self.participants

    def get_pending_responses(self, table: Table) -> list[rolls.PendingResponse]:
        if self.has_leader_rolled or characters.is_out_of_play(table, self.leader):
            return []
        return [rolls.PendingResponse(None, "help")]

    def get_role(self, subroll_index: int) -> SubrollRole:
        return SubrollRole.TEAMWORK if self.is_leader_subroll(subroll_index) else SubrollRole.HELP

    def get_threshold(self, subroll_index: int) -> int | None:
        if not self.is_leader_subroll(subroll_index):
            return None
        return compute_teamwork_threshold(self.threshold, self.helper_evaluations, self.rule_set)


def start_teamwork_test(
    table: Table, pool_text: str, threshold_text: str | None, options: RollOptions
) -> TeamworkTest:
    leader = resolve_pool_roller(table, options.character, pool_text)
    pool_expression, threshold = parse_pool_and_threshold(table, leader, pool_text, threshold_text)
    resolve_pool(table, leader, pool_expression)  # Reject an invalid pool before any helper rolls.
    pool_spec = parse_pool(pool_expression, get_character_model(table, leader).sheet)
    helper_expression = " + ".join(filter(None, (pool_spec.skill, *pool_spec.attributes)))
    if helper_expression:
        helper_expression = append_limit(helper_expression, pool_spec.limit_type)
    test = TeamworkTest(
        leader, pool_expression, helper_expression, threshold, rule_set_name=presets.get_preset_name(table)
    )
    return rolls.commit_revision(table, rolls.begin_roll(table, test, options))


def roll_for_helper(
    table: Table, test: TeamworkTest, input_text: str | None, edge: bool = False
) -> TeamworkTest | None:
    """Roll the invoking user's pool as a helper. Return None if they must be prompted for `input_text`."""
    helper = _get_eligible_helper(table, test)
    pool = resolve_participant_pool(table, helper, test.helper_pool_expression, input_text, edge)
    if not pool:
        return None
    return rolls.commit_revision(table, roll_subroll(table, test, helper, pool, edge))


def roll_for_leader(table: Table, test: TeamworkTest, edge: bool = False) -> TeamworkTest:
    _validate_test_open(test)
    leader = characters.require_current_control(table, test.leader)
    pool = resolve_pool(table, leader, test.pool_expression)
    bonus_dice = compute_teamwork_dice(
        test.helper_evaluations, _find_bonus_cap(table, test, pool), test.rule_set
    )
    pool = pool.with_term("teamwork", min(bonus_dice, MAX_POOL_DICE - pool.size))
    pool = pool.with_limit_bonus(compute_teamwork_limit_bonus(test.helper_evaluations))
    test = replace(test.as_closed(), has_leader_rolled=True)
    return rolls.commit_revision(table, roll_subroll(table, test, leader, pool, edge))


def _find_bonus_cap(table: Table, test: TeamworkTest, pool: Pool) -> int | None:
    """Return the leader's rating that can cap the bonus dice, or None if `pool` names none."""
    if pool.skill_rating is not None or not test.rule_set.attribute_caps_teamwork:
        return pool.skill_rating
    model = get_character_model(table, test.leader)
    attributes = map(model.resolve_rating_name, parse_pool(test.pool_expression, model.sheet).attributes)
    return max(map(model.get_effective_rating, attributes), default=None)


def _get_eligible_helper(table: Table, test: TeamworkTest) -> Participant:
    _validate_test_open(test)
    characters.resolve_optional_character(table, test.leader)
    helper = character_access.get_rolling_participant(table, None)
    if _is_same_participant(helper, test.leader):
        raise UserError("You lead this test. Press Roll once the others have helped.")
    if any(_is_same_participant(helper, subroll.participant) for subroll in test.subrolls):
        raise UserError("You have already helped, and each helper rolls once.")
    if len(test.subrolls) >= MAX_HELPERS:
        raise UserError(f"A test takes {MAX_HELPERS} helpers at most.")
    return helper


def _is_same_participant(first: Participant, second: Participant) -> bool:
    if first.character_id and second.character_id:
        return first.character_id == second.character_id
    return first.player_id == second.player_id


def _validate_test_open(test: TeamworkTest) -> None:
    if test.has_leader_rolled:
        raise UserError("The leader has already rolled this test.")

"""The success test: one pool against a threshold."""

from contextlib import suppress

from bot.core.errors import UserError
from bot.shadowrun.characters.actions import edge as edges
from bot.shadowrun.characters.actions.character_models import get_character_model
from bot.shadowrun.characters.actions.pools import resolve_pool
from bot.shadowrun.characters.parse.pool_limits import is_numeric_pool
from bot.shadowrun.characters.parse.pools import parse_pool, validate_unambiguous_pool
from bot.shadowrun.characters.rules.pools import Pool
from bot.shadowrun.checks.actions.log_payloads import SubrollRole
from bot.shadowrun.checks.actions.pool_rolls import PoolRoll, add_subroll, roll_subroll
from bot.shadowrun.checks.parse import parse_threshold, split_threshold
from bot.shadowrun.dice.actions import presets
from bot.shadowrun.dice.rules import dice_results
from bot.table import character_access, fights, rolls
from bot.table.rolls import RollOptions
from bot.table.state import Table
from bot.table.visibility import Participant


class SuccessTest(PoolRoll, frozen=True, tag="shadowrun.success"):
    threshold: int | None = None

    def get_role(self, subroll_index: int) -> SubrollRole:
        if self.subrolls[subroll_index].dice_result.bought_hits is None:
            return SubrollRole.ROLL
        return SubrollRole.BOUGHT

    def get_threshold(self, subroll_index: int) -> int | None:
        return self.threshold


def resolve_pool_roller(table: Table, name: str | None, pool_text: str) -> Participant:
    """Return the participant who rolls `pool_text`.

    Without `name`, a GM's pool that needs a sheet belongs to the acting NPC. A numeric pool stays the GM's.
    """
    if not name and not is_numeric_pool(pool_text):
        npc = fights.find_default_actor(table)
        if npc:
            sheet = get_character_model(table, npc.participant).sheet
            pool_expression, _ = split_threshold(pool_text, sheet)
            pool_spec = parse_pool(pool_expression, sheet)
            if pool_spec.skill or pool_spec.attributes:
                return npc.participant
    return character_access.get_rolling_participant(table, name)


def parse_pool_and_threshold(
    table: Table,
    participant: Participant,
    pool_text: str,
    threshold_text: str | None,
    *,
    extended: bool = False,
) -> tuple[str, int | None]:
    """Return the pool expression and the threshold, which may be in `pool_text` or in `threshold_text`."""
    if threshold_text is None and is_numeric_pool(pool_text):
        return pool_text, None
    rule_set = presets.get_rule_set(table)
    scale = rule_set.extended_thresholds if extended else rule_set.thresholds
    pool_expression, inline_text = split_threshold(pool_text, get_character_model(table, participant).sheet)
    thresholds = {
        parse_threshold(text, scale, rule_set.difficulties)
        for text in (inline_text, threshold_text)
        if text is not None
    }
    if len(thresholds) > 1:
        raise UserError(f"That gives two thresholds, {inline_text} and {threshold_text}. Leave one out.")
    return pool_expression, thresholds.pop() if thresholds else None


def resolve_participant_pool(
    table: Table, participant: Participant, pool_expression: str, input_text: str | None, edge: bool
) -> Pool | None:
    """Return the pool of a participant who joins a test: `input_text`, or else `pool_expression`.

    Return None if there is no `input_text` and their sheet cannot resolve `pool_expression`. The caller
    must then prompt for a pool.
    """
    if edge:
        edges.validate_edge_remaining(table, participant)
    if input_text is not None:
        return resolve_pool(table, participant, validate_unambiguous_pool(input_text))
    with suppress(UserError):
        return resolve_pool(table, participant, pool_expression)
    return None


def roll_success_test(
    table: Table, pool_text: str, threshold_text: str | None, buy: bool, options: RollOptions
) -> SuccessTest:
    if buy and options.edge:
        raise UserError("Bought hits take no Edge. Use buy or edge, not both.")
    participant = resolve_pool_roller(table, options.character, pool_text)
    pool_expression, threshold = parse_pool_and_threshold(table, participant, pool_text, threshold_text)
    pool = resolve_pool(table, participant, pool_expression)
    test = SuccessTest(threshold, rule_set_name=presets.get_preset_name(table))
    test = rolls.begin_roll(table, test, options)
    if buy:
        dice_result = dice_results.buy_hits(pool.size, pool.max_hits, test.rule_set.edition)
        test = add_subroll(table, test, participant, pool, dice_result)
    else:
        test = roll_subroll(table, test, participant, pool, options.edge)
    return rolls.commit_revision(table, test)

"""Edge spent on a subroll after it was rolled."""

from bot.core.errors import UserError
from bot.shadowrun.checks.actions.pool_rolls import (
    OWN_SUBROLL_INDEX,
    PoolRoll,
    log_subroll,
    spend_edge_on_pool,
)
from bot.shadowrun.checks.formatting import format_edge_use
from bot.shadowrun.dice.rules import dice_results
from bot.shadowrun.dice.rules.dice_rules import EdgeUse
from bot.table import characters, rolls
from bot.table.permissions import find_proxy
from bot.table.state import Table


def spend_edge[RollT: PoolRoll](table: Table, roll: RollT, subroll_index: int, use: EdgeUse) -> RollT:
    """Spend a point of Edge on a subroll after it was rolled. `subroll_index` may be `OWN_SUBROLL_INDEX`."""
    if subroll_index == OWN_SUBROLL_INDEX:
        subroll_index = _get_own_subroll_index(table, roll)
    subroll = roll.subrolls[subroll_index]
    rolls.require_roll_access(table, roll)
    participant = characters.require_current_control(table, subroll.participant)
    if subroll.dice_result.edge_use:
        raise UserError("Edge has already been spent on that test, and a test takes only one point.")
    if not subroll.is_edge_allowed:
        raise UserError(
            "It is too late for Edge on that roll: a newer roll, its result or a refresh came first."
        )
    available_uses = subroll.dice_result.available_edge_uses
    if use is EdgeUse.DICE and EdgeUse.LONG_SHOT in available_uses:
        use = EdgeUse.LONG_SHOT  # An NPC has no Long Shot button, which would reveal its empty pool.
    edition = roll.rule_set.edition
    if use not in available_uses:
        raise UserError(
            f"{format_edge_use(use, edition)} would change nothing on that roll, so no Edge was spent."
        )
    if use not in roll.list_edge_uses(subroll_index):
        raise UserError("More hits would not count on that roll, so no Edge was spent.")
    roll.validate_modifiable(table, subroll_index)

    edge_rating = spend_edge_on_pool(table, participant, subroll.pool, edition)
    dice_result = dice_results.apply_edge_use(
        table.rng, subroll.dice_result, use, edge_rating, subroll.pool.size
    )
    proxy = find_proxy(table, participant) or subroll.proxy
    roll = roll.with_subroll_changes(
        subroll_index, dice_result=dice_result, is_edge_allowed=False, proxy=proxy
    )
    roll = roll.apply_result(table, subroll_index)
    # Edge on an empty pool also rolls the initial faces.
    new_faces = (
        dice_result.initial_faces[len(subroll.dice_result.initial_faces) :] + dice_result.additional_faces
    )
    log_subroll(table, roll, subroll_index, new_faces, edge_use=use)
    return rolls.commit_revision(table, roll)


def _get_own_subroll_index(table: Table, roll: PoolRoll) -> int:
    """Return the index of the invoking user's latest subroll that allows Edge, or raise `UserError`."""
    for index in reversed(range(len(roll.subrolls))):
        subroll = roll.subrolls[index]
        if subroll.is_edge_allowed and subroll.participant.player_id == table.invocation.user_id:
            return index
    raise UserError(
        "That button is for your own dice in this roll, and you have none that Edge could change."
    )

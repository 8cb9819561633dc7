"""Amendments: changing the size of a pool after it has been rolled."""

from msgspec.structs import replace

from bot.core.errors import UserError
from bot.shadowrun.characters.actions.pools import validate_pool_size
from bot.shadowrun.checks.actions.log_payloads import PRIVATE_ROLES, SubrollRole
from bot.shadowrun.checks.actions.pool_rolls import Amendment, PoolRoll, log_subroll, should_offer_edge
from bot.shadowrun.dice.rules import dice_results
from bot.table import character_access, fights, rolls
from bot.table.rolls import Roll
from bot.table.state import Table

MAX_AMENDMENTS = 10


def amend_latest_roll(table: Table, name: str | None, dice_delta: int, reason: str) -> PoolRoll:
    """Add `dice_delta` dice (remove them if negative) to the latest subroll of the character `name`."""
    if not dice_delta:
        raise UserError(
            "The dice option cannot be 0. Use a positive number to add dice, "
            "or a negative one to remove them."
        )
    roll, subroll_index = _get_latest_subroll(table, name, reason)
    subroll = roll.subrolls[subroll_index]
    _validate_amendment(table, roll, subroll_index, dice_delta)
    pool = subroll.pool.with_term("amended", dice_delta)
    # The size error would reveal a hidden pool, so only a visible pool is validated.
    if table.viewer.can_see_dice(subroll.participant, subroll.dice_hidden):
        validate_pool_size(pool)
    dice_result, new_faces = dice_results.resize_dice_result(
        table.rng, subroll.dice_result, subroll.pool.size, dice_delta
    )
    amendments = (*subroll.amendments, Amendment(dice_delta, table.invocation.participant, reason))
    is_edge_allowed = (
        (subroll.is_edge_allowed or bool(roll.get_damage_taken(subroll_index)))
        and dice_result.can_use_edge
        and should_offer_edge(table, subroll.participant)
    )
    roll = roll.with_subroll_changes(
        subroll_index,
        pool=pool,
        dice_result=dice_result,
        amendments=amendments,
        is_edge_allowed=is_edge_allowed,
    )
    roll = roll.apply_result(table, subroll_index)
    log_subroll(table, roll, subroll_index, new_faces, dice_delta=dice_delta, reason=reason)
    table.is_undoable = True
    # Discarding the earlier revisions invalidates the buttons on the old cards.
    return rolls.commit_revision(table, replace(roll, revisions=(0,)))


def _validate_amendment(table: Table, roll: PoolRoll, subroll_index: int, dice_delta: int) -> None:
    """Raise `UserError` if the pool of the subroll cannot be changed by `dice_delta`."""
    subroll = roll.subrolls[subroll_index]
    roll.validate_modifiable(table, subroll_index)
    if dice_delta < 0 and roll.is_increase_only(subroll_index):
        raise UserError("That roll's result has been applied. A GM can take it back with /gm undo.")
    if subroll.dice_result.edge_use and min(subroll.pool.size, subroll.pool.size + dice_delta) < 1:
        raise UserError(
            "Edge was spent on that roll, and it works differently on a pool with no dice. "
            "A GM must first take it back, with /gm undo."
        )
    if len(subroll.amendments) >= MAX_AMENDMENTS:
        raise UserError(f"A roll is amended {MAX_AMENDMENTS} times at most.")


def _get_latest_subroll(table: Table, name: str | None, reason: str) -> tuple[PoolRoll, int]:
    """Return the roll and index of the latest visible, non-final subroll of the character `name`."""
    participants = (
        fights.get_acting_participant(table, name),
        character_access.get_rolling_participant(table, name),
    )
    participant_keys = {participant.key for participant in participants}
    candidates = [
        (roll, subroll_index)
        for roll in table.list_rows(Roll)
        if isinstance(roll, PoolRoll) and roll.is_visible_to(table.viewer)
        if table.viewer.can_see_channel(roll.channel_id)
        for subroll_index, subroll in enumerate(roll.subrolls)
        if subroll.participant.key in participant_keys and not subroll.is_final
        if _is_role_selected(roll.get_role(subroll_index), reason)
    ]
    if not candidates:
        raise UserError(
            f"{participants[0].name} has no dice pool to amend. It must be their latest roll, "
            "one that you can see, with no result applied and no Edge refresh since."
        )
    return max(candidates, key=lambda candidate: (candidate[0].revisions[-1], candidate[1]))


def _is_role_selected(role: SubrollRole, reason: str) -> bool:
    """Return whether `role` is amendable: a secondary test, such as drain, only if `reason` names it."""
    if role in PRIVATE_ROLES or role in (SubrollRole.SHOCK, SubrollRole.FIRE):
        return role.split()[0] in reason.casefold()
    return True

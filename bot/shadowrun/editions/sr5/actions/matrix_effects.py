"""The consequences of a Matrix action's success or failure. Damage to resist becomes further steps."""

from bot.core.errors import UserError
from bot.shadowrun.characters.actions.actors import get_actor_model
from bot.shadowrun.characters.actions.character_models import get_character_model, save_model
from bot.shadowrun.characters.rules.damage import DamageAmount, Track
from bot.shadowrun.characters.rules.effects import Effect
from bot.shadowrun.characters.rules.skills import Stat
from bot.shadowrun.combat.actions import damage_tracks
from bot.shadowrun.combat.rules import cybercombat
from bot.shadowrun.dice.rules.limits import LimitType
from bot.shadowrun.editions.sr5.actions import matrix_state
from bot.shadowrun.editions.sr5.actions.matrix_rolls import EventType, MatrixRoll, Step, StepType
from bot.shadowrun.editions.sr5.rules import matrix_pools
from bot.shadowrun.editions.sr5.rules.matrix_actions import DAMAGE_PER_MARK, MatrixEffect
from bot.shadowrun.initiative.actions import action_tracking, interrupts
from bot.table.state import Table
from bot.table.visibility import Participant

FULL_DEFENCE = "Full Matrix Defense"
FULL_DEFENCE_COST = 10


def apply_outcome[T: MatrixRoll](table: Table, roll: T, actor: Participant, target: Participant | None) -> T:
    """Apply the effects of a success or the penalty for a failure."""
    entry = roll.entry
    if roll.is_success:
        for effect in entry.effects:
            roll = _apply_effect(table, roll, effect, actor, target or actor)
        return roll.apply_success(table)
    if entry.limit is LimitType.ATTACK:
        return apply_unresisted_damage(table, roll, actor, -roll.net_hits)
    if entry.limit is LimitType.SLEAZE and target:
        matrix_state.add_marks(table, target, actor, 1, is_revealed=True)
        return roll.with_event(EventType.DETECTED, actor, target)
    return roll


def apply_unresisted_damage[T: MatrixRoll](table: Table, roll: T, participant: Participant, boxes: int) -> T:
    if not boxes or matrix_state.is_host(table, participant):
        return roll
    damage_tracks.apply_damage(table, participant, DamageAmount(boxes, Track.MATRIX))
    roll = roll.with_event(EventType.DAMAGED, participant, amount=boxes)
    return roll.with_steps(Step(StepType.CRASH, participant))


def add_matrix_damage[T: MatrixRoll](table: Table, roll: T, participant: Participant, damage_value: int) -> T:
    if not damage_value or matrix_state.is_host(table, participant):
        return roll
    amount = DamageAmount(damage_value, Track.MATRIX)
    return roll.with_steps(
        Step(StepType.MATRIX_DAMAGE, participant, amount), Step(StepType.CRASH, participant)
    )


def declare_full_defence(table: Table, participant: Participant) -> None:
    """Pay the Initiative, and add Willpower to Matrix defence for the rest of the turn."""
    model = get_actor_model(table, participant, f"declare {FULL_DEFENCE}")
    if not action_tracking.find_started_combatant(table, participant):
        raise UserError(f"{FULL_DEFENCE} costs Initiative, and {participant.name} is not in a started fight.")
    if model.find_effect(FULL_DEFENCE):
        raise UserError(f"{participant.name} is already on {FULL_DEFENCE} for this turn.")
    interrupts.pay_score(table, participant, FULL_DEFENCE_COST, FULL_DEFENCE)
    bonus = matrix_pools.build_rating_term(model, Stat.WILLPOWER).dice
    effect = Effect(FULL_DEFENCE, {matrix_pools.MATRIX_DEFENCE: bonus}, remaining_turns=1)
    save_model(table, participant, model.with_effects(effect))


def _apply_effect[T: MatrixRoll](
    table: Table, roll: T, effect: MatrixEffect, actor: Participant, target: Participant
) -> T:
    """Apply one `effect`. `target` is `actor` if the action has none."""
    match effect:
        case MatrixEffect.MARK:
            return _place_marks(table, roll, actor, target)
        case MatrixEffect.ERASE_MARK:
            erased_count = -matrix_state.add_marks(table, target, actor, -1, is_revealed=True)
            return roll.with_event(EventType.MARK_ERASED, actor, target, erased_count)
        case MatrixEffect.DAMAGE:
            return add_matrix_damage(table, roll, target, _compute_damage_value(table, roll, target))
        case MatrixEffect.HALF_NET_DAMAGE:
            return add_matrix_damage(table, roll, target, roll.net_hits // 2)
        case MatrixEffect.UNRESISTED_DAMAGE:
            return apply_unresisted_damage(table, roll, target, roll.net_hits)
        case MatrixEffect.BIOFEEDBACK | MatrixEffect.STUN_BIOFEEDBACK:
            return _add_biofeedback(table, roll, target, effect is MatrixEffect.STUN_BIOFEEDBACK)
        case MatrixEffect.LINK_LOCK_OR_MARK if matrix_state.find_link_locker(table, target):
            return _place_marks(table, roll, actor, target)
        case MatrixEffect.LINK_LOCK | MatrixEffect.LINK_LOCK_OR_MARK:
            matrix_state.set_link_lock(table, target, actor)
            return roll.with_event(EventType.LINK_LOCKED, target)
        case MatrixEffect.REDUCE_ATTRIBUTE:
            matrix_state.reduce_attribute(table, target, roll.entry.reduced_attribute, roll.entry.name)
            return roll.with_event(EventType.ATTRIBUTE_REDUCED, target)
        case MatrixEffect.LOCATE:
            return roll.with_event(EventType.LOCATED, actor, target)
        case MatrixEffect.REBOOT_TARGET:
            return roll.with_steps(Step(StepType.REBOOT, target))
        case MatrixEffect.REBOOT | MatrixEffect.JACK_OUT:
            return roll.with_steps(Step(StepType.REBOOT, actor))
        case MatrixEffect.CHECK_OVERWATCH:
            return roll.with_event(EventType.SCORE_READ, actor, amount=roll.overwatch_score or 0)
        case MatrixEffect.REDUCE_OVERWATCH:
            matrix_state.add_overwatch(table, target, -roll.net_hits)
            return roll.with_event(EventType.SCORE_REDUCED, target, amount=roll.net_hits)
        case MatrixEffect.ENTER_HOST:
            matrix_state.update_matrix_state(
                table, actor, host_id=target.character_id, has_host_converged=False
            )
            return roll.with_event(EventType.ENTERED, actor, target)
        case MatrixEffect.LEAVE_HOST:
            matrix_state.update_matrix_state(table, actor, host_id=0)
            return roll.with_event(EventType.LEFT, actor)
        case MatrixEffect.FULL_DEFENCE:
            declare_full_defence(table, actor)
            return roll.with_event(EventType.FULL_DEFENCE, actor)


def _place_marks[T: MatrixRoll](table: Table, roll: T, actor: Participant, target: Participant) -> T:
    """Mark `target`, and its master if it is a slave. Ruling: IC is not its host's slave."""
    master = None if matrix_state.is_ic(table, target) else matrix_state.find_master(table, target)
    for marked in (target, master):
        if marked and marked != actor:
            matrix_state.add_marks(table, actor, marked, roll.mark_count)
            total = matrix_state.count_marks(table, actor, marked)
            roll = roll.with_event(EventType.MARKED, actor, marked, total)
    return roll


def _compute_damage_value(table: Table, roll: MatrixRoll, target: Participant) -> int:
    attack = get_character_model(table, roll.actor).get_effective_rating(Stat.ATTACK)
    return attack + roll.net_hits + DAMAGE_PER_MARK * matrix_state.count_marks(table, roll.actor, target)


def _add_biofeedback[T: MatrixRoll](table: Table, roll: T, target: Participant, is_stun_only: bool) -> T:
    model = get_character_model(table, target)
    if not model.is_in_vr:
        return roll
    track = Track.STUN if is_stun_only else cybercombat.get_feedback_track(model)
    amount = DamageAmount(_compute_damage_value(table, roll, target), track)
    return roll.with_steps(Step(StepType.BIOFEEDBACK, target, amount))

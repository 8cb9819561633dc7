"""Runs the steps of a Matrix roll, pausing wherever a player could still spend Edge."""

from msgspec.structs import replace

from bot.core.errors import UserError
from bot.shadowrun.characters.actions.character_models import find_rigger, get_character_model
from bot.shadowrun.characters.rules.pools import Pool, Term
from bot.shadowrun.checks.actions.log_payloads import SubrollRole
from bot.shadowrun.checks.actions.pool_rolls import roll_subroll
from bot.shadowrun.combat.actions import feedback_damage
from bot.shadowrun.combat.actions.resistance import resist_secondary_damage
from bot.shadowrun.combat.rules import cybercombat
from bot.shadowrun.editions.sr5.actions import hosts, matrix_effects, matrix_state
from bot.shadowrun.editions.sr5.actions.matrix_rolls import ACTOR_INDEX, EventType, MatrixRoll, Step, StepType
from bot.shadowrun.editions.sr5.rules import matrix_pools
from bot.shadowrun.editions.sr5.rules.matrix_actions import CONVERGENCE_DAMAGE, CONVERGENCE_SCORE, MAX_MARKS
from bot.table import characters, rolls
from bot.table.state import Table
from bot.table.visibility import Participant

GRID_OVERWATCH = Participant("Grid Overwatch", is_npc=True)  # Rolls a fixed opposing pool.


def start_resolution[T: MatrixRoll](table: Table, roll: T) -> T:
    """Schedule the steps of a new `roll` that has the actor's dice, and commit it."""
    entry, actor = roll.entry, roll.actor
    defender = roll.target if entry.defence else None
    if defender or entry.defence_dice:
        roll = roll.with_steps(Step(StepType.DEFENCE, actor))
    if roll.target or entry.effects:
        roll = roll.with_steps(Step(StepType.OUTCOME, actor), Step(StepType.CONVERGENCE, actor))
    if defender:
        return rolls.commit_revision(table, replace(roll, responder=defender))
    if roll.steps and roll.has_test and _can_player_use_edge(roll, ACTOR_INDEX):
        return rolls.commit_revision(table, replace(roll, responder=actor))
    return run_steps(table, roll)


def resolve_roll[T: MatrixRoll](table: Table, roll: T, is_full_defence: bool = False) -> T:
    """Continue `roll` for its responder, whom the user must control."""
    matrix_state.require_matrix_actions(table)
    if not roll.responder:
        raise UserError("That Matrix action has already been resolved.")
    responder = characters.require_current_control(table, roll.responder)
    if is_full_defence:
        if not roll.is_awaiting_defence:
            raise UserError(f"It is too late for {matrix_effects.FULL_DEFENCE}: the defence has been rolled.")
        matrix_effects.declare_full_defence(table, responder)
    if not roll.is_awaiting_defence:
        roll = roll.as_closed(responder.key)
    return run_steps(table, roll)


def run_steps[T: MatrixRoll](table: Table, roll: T) -> T:
    """Run steps until none remains, or a player may want Edge on the latest one. Commit `roll`."""
    initial_subroll_count = len(roll.subrolls)
    while roll.steps:
        step, *later_steps = roll.steps
        participant = matrix_state.find_participant(table, step.participant.character_id)
        if not (participant and _is_step_due(table, roll, step)):
            roll = replace(roll, steps=tuple(later_steps))
            continue
        latest_index = len(roll.subrolls) - 1
        if latest_index >= initial_subroll_count and _should_pause_for_edge(roll, latest_index):
            return rolls.commit_revision(
                table, replace(roll, responder=roll.subrolls[latest_index].participant)
            )
        # The steps that this one adds run before `later_steps`.
        roll = _run_step(table, replace(roll, steps=()), step, participant).with_steps(*later_steps)
    return rolls.commit_revision(table, replace(roll, responder=None))


def is_convergence_due(table: Table, participant: Participant) -> bool:
    state = matrix_state.get_matrix_state(table, participant)
    is_sheltered = state.has_host_converged and matrix_state.find_host(table, participant)
    return state.overwatch_score >= CONVERGENCE_SCORE and not is_sheltered


def _can_player_use_edge(roll: MatrixRoll, subroll_index: int) -> bool:
    subroll = roll.subrolls[subroll_index]
    return subroll.is_edge_allowed and not subroll.participant.is_npc


def _should_pause_for_edge(roll: MatrixRoll, subroll_index: int) -> bool:
    has_defence_won = subroll_index == roll.defence_index and not roll.is_success
    return _can_player_use_edge(roll, subroll_index) and not has_defence_won


def _is_step_due(table: Table, roll: MatrixRoll, step: Step) -> bool:
    if step.type is StepType.CRASH:
        return get_character_model(table, step.participant).is_crashed
    if step.type is StepType.CONVERGENCE:
        return is_convergence_due(table, step.participant)
    is_target_deleted = roll.target is not None and characters.is_deleted(table, roll.target)
    return not (is_target_deleted and step.type in (StepType.DEFENCE, StepType.OUTCOME))


def _run_step[T: MatrixRoll](table: Table, roll: T, step: Step, participant: Participant) -> T:
    model = get_character_model(table, participant)
    match step.type:
        case StepType.DEFENCE:
            return _roll_defence(table, roll)
        case StepType.OUTCOME:
            return _apply_outcome(table, roll, participant)
        case StepType.MATRIX_DAMAGE:
            pool = matrix_pools.build_resistance_pool(model)
            return _resist_damage(table, roll, step, pool, SubrollRole.MATRIX_RESISTANCE)
        case StepType.BIOFEEDBACK:
            pool = cybercombat.build_biofeedback_filter_pool(model)
            return _resist_damage(table, roll, step, pool, SubrollRole.BIOFEEDBACK)
        case StepType.CRASH:
            roll = roll.as_closed(participant.key).with_event(EventType.CRASHED, participant)
            return roll.with_steps(Step(StepType.REBOOT, participant))
        case StepType.CONVERGENCE:
            return _converge(table, roll, participant)
        case StepType.REBOOT:
            return _reboot(table, roll, participant)


def _find_target(table: Table, roll: MatrixRoll) -> Participant | None:
    return characters.get_by_participant(table, roll.target).participant if roll.target else None


def _roll_defence[T: MatrixRoll](table: Table, roll: T) -> T:
    entry, target = roll.entry, _find_target(table, roll)
    roll = roll.finalize_subrolls(ACTOR_INDEX)
    if not target:
        pool = Pool((Term("", entry.defence_dice),))
    elif entry.is_defended_only_if_silent and not matrix_state.is_silent(table, target):
        return roll
    else:
        pool = matrix_pools.build_defence_pool(get_character_model(table, target), entry)
    roll = replace(roll, defence_index=len(roll.subrolls))
    return roll_subroll(table, roll, target or GRID_OVERWATCH, pool)


def _apply_outcome[T: MatrixRoll](table: Table, roll: T, actor: Participant) -> T:
    if roll.has_test:
        roll = roll.finalize_subrolls(ACTOR_INDEX, roll.defence_index)
    if roll.entry.is_illegal and roll.defence_index is not None and matrix_state.has_overwatch(table, actor):
        matrix_state.add_overwatch(table, actor, roll.count_hits(roll.defence_index))
        roll = replace(roll, overwatch_score=matrix_state.get_matrix_state(table, actor).overwatch_score)
    return matrix_effects.apply_outcome(table, roll, actor, _find_target(table, roll))


def _resist_damage[T: MatrixRoll](table: Table, roll: T, step: Step, pool: Pool, role: SubrollRole) -> T:
    assert step.amount
    participant = characters.get_by_participant(table, step.participant).participant
    roll = resist_secondary_damage(
        table, roll.as_closed(participant.key), participant, step.amount, pool, role
    )
    # An Edge button would reveal an NPC's damage.
    return roll.as_closed(participant.key) if participant.is_npc else roll


def _converge[T: MatrixRoll](table: Table, roll: T, participant: Participant) -> T:
    roll = replace(roll, overwatch_score=matrix_state.get_matrix_state(table, participant).overwatch_score)
    if host := matrix_state.find_host(table, participant):
        matrix_state.add_marks(table, host, participant, MAX_MARKS)
        matrix_state.update_matrix_state(table, participant, has_host_converged=True)
        ic = hosts.launch_ic_at_convergence(table, host)
        return roll.with_event(EventType.HOST_CONVERGED, participant, host, amount=1 if ic else 0)
    roll = roll.with_event(EventType.CONVERGED, participant)
    roll = matrix_effects.add_matrix_damage(table, roll, participant, CONVERGENCE_DAMAGE)
    return roll.with_steps(Step(StepType.REBOOT, participant))


def _reboot[T: MatrixRoll](table: Table, roll: T, participant: Participant) -> T:
    """Reboot the device of `participant`. Whoever is in VR through it resists dumpshock."""
    matrix_state.reboot_device(table, participant)
    if not get_character_model(table, participant).is_crashed:
        roll = roll.with_event(EventType.REBOOTED, participant)
    user = find_rigger(table, participant) or participant
    if not get_character_model(table, user).is_in_vr:
        return roll
    return feedback_damage.resist_feedback_damage(table, roll, feedback_damage.build_dumpshock(table, user))

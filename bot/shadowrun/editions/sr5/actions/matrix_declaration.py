"""Declaring a Matrix action: finding it, checking that it is allowed, and rolling the actor's dice."""

from typing import NamedTuple

from bot.core.errors import UserError
from bot.core.formatting import format_count
from bot.core.name_matching import build_ambiguous_name_error, build_unknown_name_error, list_matching_names
from bot.shadowrun.characters.actions.actors import get_actor_model
from bot.shadowrun.characters.actions.character_models import get_character_model
from bot.shadowrun.characters.actions.delays import add_delay_effect
from bot.shadowrun.characters.actions.pools import translate_missing_stat, validate_pool_size
from bot.shadowrun.characters.rules.character_model import CharacterModel
from bot.shadowrun.characters.rules.pools import MODIFIER_TERM_NAME, Pool
from bot.shadowrun.characters.rules.sheet import Sheet
from bot.shadowrun.checks.actions.pool_rolls import roll_subroll
from bot.shadowrun.dice.actions import presets
from bot.shadowrun.dice.rules.limits import LimitType
from bot.shadowrun.editions.sr5.actions import matrix_resolution, matrix_state
from bot.shadowrun.editions.sr5.actions.matrix_rolls import MatrixRoll
from bot.shadowrun.editions.sr5.rules import matrix_pools
from bot.shadowrun.editions.sr5.rules.matrix_actions import (
    MatrixAction,
    MatrixEffect,
    TargetUse,
    load_matrix_actions,
)
from bot.shadowrun.initiative.actions import action_tracking
from bot.table import character_access, fights, rolls
from bot.table.state import Table
from bot.table.visibility import Participant

MATRIX_PERCEPTION = "Matrix Perception"
_EFFECTS_BLOCKED_BY_LINK_LOCK = {MatrixEffect.REBOOT, MatrixEffect.ENTER_HOST, MatrixEffect.LEAVE_HOST}
_EFFECTS_THAT_HOSTS_IGNORE = {MatrixEffect.DAMAGE, MatrixEffect.UNRESISTED_DAMAGE, MatrixEffect.REBOOT_TARGET}


class MatrixOptions(NamedTuple):
    action_name: str
    target_name: str | None = None
    mark_count: int | None = None
    modifier: int = 0
    use_edge: bool = False


def list_action_names(sheet: Sheet) -> list[str]:
    """Return the actions open to `sheet`. IC has only its own attack, if any, and Matrix Perception."""
    actions = load_matrix_actions()
    if sheet.is_ic:
        return [name for name in (sheet.metatype, MATRIX_PERCEPTION) if name in actions]
    return [name for name, action in actions.items() if not action.is_ic_attack]


def declare_action(table: Table, actor: Participant, options: MatrixOptions) -> MatrixRoll:
    matrix_state.require_matrix_actions(table)
    model = get_persona_model(table, actor)
    action = _get_action(model.sheet, options.action_name)
    target = _resolve_target(table, actor, action, options.target_name)
    has_test = bool(action.limit) and (target is not None or MatrixEffect.JACK_OUT not in action.effects)
    _validate_options(action, options, has_test)
    _validate_actor_state(table, actor, action)
    mark_count = options.mark_count or 1
    if target and action.target_use is not TargetUse.NONE:
        validate_target(table, actor, action, target, mark_count)
    pool = _build_pool(table, actor, action, options) if has_test else None

    action_types = action.action_types_by_marks[mark_count - 1 : mark_count] or (action.action_type,)
    roll = MatrixRoll(
        action_name=action.name,
        actor=actor,
        target=target,
        mark_count=mark_count,
        has_test=has_test,
        violation=None if action.is_interrupt else action_tracking.spend_actions(table, actor, action_types),
        rule_set_name=presets.get_preset_name(table),
    )
    roll_options = rolls.build_default_options(table, *roll.expected_participants, label=action.name)
    roll = rolls.begin_roll(table, roll, roll_options)
    if pool:
        roll = roll_subroll(table, roll, actor, pool, options.use_edge)
    return matrix_resolution.start_resolution(table, roll)


def get_persona_model(table: Table, actor: Participant) -> CharacterModel:
    """Return the model of `actor`, or raise `UserError` if they cannot act in the Matrix."""
    model = get_actor_model(table, actor, "act in the Matrix")
    if model.is_astral:
        raise UserError(f"{actor.name} is astral, and cannot act in the Matrix. /mode changes that.")
    if not matrix_pools.has_icon(model):
        raise UserError(f"{actor.name} has no commlink or deck. Add one with /character set, as in device 3.")
    if model.is_crashed:
        raise UserError(f"{actor.name}'s device is bricked. /heal with track:matrix repairs it.")
    return model


def validate_target(
    table: Table, actor: Participant, action: MatrixAction, target: Participant, mark_count: int = 1
) -> None:
    """Raise `UserError` unless `actor` can reach `target`, and has the marks that `action` needs."""
    _validate_marks(table, actor, action, target, mark_count)
    model = get_character_model(table, target)
    if not matrix_pools.has_icon(model):
        message = f"{target.name} has no device ratings. Add them with /character set, as in device 4."
        raise character_access.build_sheet_error(table, target, message)
    if model.is_crashed:
        raise UserError(f"{target.name} is offline.")
    if MatrixEffect.ENTER_HOST in action.effects and not model.sheet.is_host:
        raise UserError(f"{target.name} is not a host.")
    if model.sheet.is_host and not _EFFECTS_THAT_HOSTS_IGNORE.isdisjoint(action.effects):
        raise UserError(f"{action.name} does nothing to a host. Mark it, or attack its IC.")
    for ic, persona in ((actor, target), (target, actor)):
        host = matrix_state.find_host(table, ic) if matrix_state.is_ic(table, ic) else None
        if host and host not in (persona, matrix_state.find_host(table, persona)):
            raise UserError(f"{ic.name} is inside a host, and {persona.name} has not entered it.")


def _get_action(sheet: Sheet, query: str) -> MatrixAction:
    names = list_action_names(sheet)
    matching_names = list_matching_names(query, names)
    if not matching_names:
        raise build_unknown_name_error("Matrix action", query, names, f"Choose one, such as {names[0]}.")
    # A query such as `brute` selects the action whose name the other matches only extend.
    if not all(name.startswith(matching_names[0]) for name in matching_names):
        raise build_ambiguous_name_error("Matrix action", matching_names)
    return load_matrix_actions()[matching_names[0]]


def _resolve_target(
    table: Table, actor: Participant, action: MatrixAction, name: str | None
) -> Participant | None:
    if name and action.target_use is TargetUse.NONE:
        raise UserError(f"{action.name} takes no target.")
    if MatrixEffect.JACK_OUT in action.effects:
        return matrix_state.find_link_locker(table, actor)
    if not name:
        if action.target_use is TargetUse.REQUIRED:
            raise UserError(f"{action.name} needs a target.")
        return None
    target = fights.get_target(table, name).participant
    if target.character_id == actor.character_id:
        raise UserError(f"{actor.name} cannot be their own target. Name who acts in the character option.")
    return target


def _validate_options(action: MatrixAction, options: MatrixOptions, has_test: bool) -> None:
    if options.mark_count and not action.accepts_marks:
        raise UserError(f"{action.name} places no marks. Leave out marks.")
    if not has_test and (options.modifier or options.use_edge):
        raise UserError(f"{action.name} needs no test here. Leave out modifier and edge.")


def _validate_actor_state(table: Table, actor: Participant, action: MatrixAction) -> None:
    is_blocked = not _EFFECTS_BLOCKED_BY_LINK_LOCK.isdisjoint(action.effects)
    if is_blocked and matrix_state.find_link_locker(table, actor):
        raise UserError(f"{actor.name} is link-locked. Only Jack Out breaks that.")
    host = matrix_state.find_host(table, actor)
    if MatrixEffect.LEAVE_HOST in action.effects and not host:
        raise UserError(f"{actor.name} is not in a host.")
    if MatrixEffect.ENTER_HOST in action.effects and host:
        raise UserError(f"{actor.name} is already in a host. Leave Host comes first.")


def _validate_marks(
    table: Table, actor: Participant, action: MatrixAction, target: Participant, mark_count: int
) -> None:
    if action.needs_unmarked_actor and matrix_state.count_marks(table, target, actor):
        raise UserError(f"{target.name} has a mark on {actor.name}. Erase Mark comes first.")
    master = matrix_state.find_master(table, target)
    if master == actor:  # An owner needs no marks.
        return
    required_count = mark_count if action.action_types_by_marks else action.required_marks
    marked = master if master and action.needs_marks_on_owner else target
    count = matrix_state.count_marks(table, actor, marked)
    if count < required_count:
        subject = f"the owner of {target.name}" if action.needs_marks_on_owner else target.name
        raise UserError(
            f"{action.name} needs {format_count(required_count, 'mark')} on {subject}, "
            f"and {actor.name} has {count}."
        )


def _build_pool(table: Table, actor: Participant, action: MatrixAction, options: MatrixOptions) -> Pool:
    model = add_delay_effect(table, actor, get_character_model(table, actor))
    connection = matrix_state.get_matrix_state(table, actor).connection
    with translate_missing_stat(actor):
        pool = matrix_pools.build_action_pool(model, action, connection, options.mark_count or 1)
    if not pool.max_hits and action.limit in (LimitType.ATTACK, LimitType.SLEAZE):
        raise UserError(
            f"{action.name} needs {action.limit.removesuffix(' limit')}, which {actor.name} lacks. "
            "A deck is added with /character set, as in attack 2, sleaze 5, data processing 4, firewall 3."
        )
    return validate_pool_size(pool.with_term(MODIFIER_TERM_NAME, options.modifier))

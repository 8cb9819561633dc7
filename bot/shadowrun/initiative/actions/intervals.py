"""Rolling an extended test whose interval is an action, such as a hack."""

from bot.shadowrun.characters.actions.actors import get_actor_model, validate_icon_not_crashed
from bot.shadowrun.checks.actions import extended
from bot.shadowrun.checks.actions.task_rows import IntervalRoll, Task
from bot.shadowrun.initiative.actions import action_tracking
from bot.shadowrun.initiative.rules.combatant import ActionType
from bot.table import characters
from bot.table.state import Table


def roll_interval(table: Table, task: Task, modifier: int = 0, edge: bool = False) -> IntervalRoll:
    """Roll `task` once. If its interval is an action, the roller must be able to act and spends it."""
    if not (task.detection or task.interval_action):
        return extended.roll_task(table, task, modifier, edge)
    participant = characters.require_current_control(table, task.participant)
    model = get_actor_model(table, participant, "hack" if task.detection else "act")
    if task.detection:
        validate_icon_not_crashed(participant, model)
    violation = action_tracking.spend_actions(table, participant, [ActionType.COMPLEX])
    return extended.roll_task(table, task, modifier, edge, violation)

"""The view of one roll of an extended test, which may take an action in a fight."""

from bot.shadowrun.checks.actions.task_rows import IntervalRoll
from bot.shadowrun.checks.rules.extended import Setback
from bot.shadowrun.checks.rules.violations import ActionViolation
from bot.shadowrun.checks.views.extended import TaskView, project_task
from bot.shadowrun.checks.views.pool_tests import ResultView, project_result
from bot.shadowrun.checks.views.subrolls import EdgeOfferView, project_edge_offers
from bot.shadowrun.combat.views.next_actions import NextActionsView, project_next_actions
from bot.table.state import Table
from bot.table.views import View
from bot.table.visibility import Viewer


class IntervalRollView(View, frozen=True):
    task: TaskView
    result: ResultView
    setback: Setback
    lost_hits: int
    violation: ActionViolation | None
    edge_offers: list[EdgeOfferView]
    next_actions: NextActionsView


def project_interval_roll(roll: IntervalRoll, table: Table, viewer: Viewer) -> IntervalRollView:
    task = roll.task
    has_next_actions = task.detection or task.interval_action
    return IntervalRollView(
        task=project_task(task, viewer),
        result=project_result(roll, 0, table, viewer),
        setback=task.setback,
        lost_hits=task.lost_hits,
        violation=roll.violation,
        edge_offers=project_edge_offers(roll, table, viewer),
        next_actions=project_next_actions(roll, table) if has_next_actions else NextActionsView(),
    )

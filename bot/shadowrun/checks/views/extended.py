"""Views of extended tests."""

from bot.shadowrun.checks.actions import extended
from bot.shadowrun.checks.actions.detection import ALREADY_ALERTED, DetectionTest
from bot.shadowrun.checks.actions.task_rows import Task
from bot.shadowrun.checks.rules.extended import TaskProgress
from bot.table.permissions import can_control
from bot.table.state import Table
from bot.table.views import View
from bot.table.visibility import Viewer


class IntervalView(View, frozen=True):
    """What one roll of a task takes."""

    action: str  # Empty if the interval is a duration.
    seconds: float
    is_rushed: bool


class DetectionView(View, frozen=True):
    name: str
    pool_size: int
    hits_per_roll: tuple[int, ...]
    threshold_stat: str
    threshold: int
    was_already_alerted: bool
    alert_roll_number: int
    alert_penalty: int


class TaskView(View, frozen=True):
    id: int
    revision: int
    name: str
    participant_name: str
    pool_expression: str | None
    progress: TaskProgress
    threshold: int | None
    roll_count: int
    max_rolls: int | None
    interval: IntervalView
    detection: DetectionView | None


def project_interval(task: Task) -> IntervalView:
    return IntervalView(task.interval_action, task.interval_seconds, task.rushed)


def project_task(task: Task, viewer: Viewer) -> TaskView:
    return TaskView(
        id=task.id,
        revision=task.revision,
        name=task.name,
        participant_name=viewer.get_visible_name(task.participant),
        pool_expression=task.pool_expression if viewer.can_see_sheet(task.participant) else None,
        progress=task.progress,
        threshold=task.threshold if viewer.can_see_threshold(task.is_threshold_secret) else None,
        roll_count=task.roll_count,
        max_rolls=task.max_rolls,
        interval=project_interval(task),
        detection=_project_detection(task.detection) if task.detection and viewer.is_gm else None,
    )


def project_task_summary(task: Task, table: Table, viewer: Viewer) -> TaskView | None:
    return project_task(task, viewer) if task.is_visible_to(viewer) else None


def is_task_public(table: Table, task: Task) -> bool:
    return task.is_visible_to(table.public_viewer)


def project_task_list(table: Table, viewer: Viewer) -> list[TaskView]:
    return [project_task(task, viewer) for task in extended.list_visible_tasks(table, viewer)]


def list_controlled_task_names(table: Table) -> list[str]:
    """Return the names of the tasks that the invoking user may roll, newest first."""
    return [
        name
        for name, task in reversed(extended.build_task_index(table).items())
        if can_control(table, task.participant)
    ]


def _project_detection(detection: DetectionTest) -> DetectionView:
    return DetectionView(
        name=detection.participant.name,
        pool_size=detection.pool_size,
        hits_per_roll=detection.hits_per_roll,
        threshold_stat=detection.threshold_stat,
        threshold=detection.threshold,
        was_already_alerted=detection.alert_roll_number == ALREADY_ALERTED,
        alert_roll_number=detection.alert_roll_number,
        alert_penalty=detection.alert_penalty,
    )

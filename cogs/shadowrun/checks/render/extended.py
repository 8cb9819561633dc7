"""Cards and progress lines for extended tests."""

from bot.core.durations import format_duration
from bot.core.formatting import format_count
from bot.shadowrun.checks.formatting import format_evaluation
from bot.shadowrun.checks.rules.extended import Setback, TaskStatus, compute_elapsed_seconds
from bot.shadowrun.checks.views.extended import DetectionView, IntervalView, TaskView
from bot.shadowrun.combat.views.intervals import IntervalRollView
from bot.shadowrun.dice.rules.rulesets import INITIATIVE_PASS
from cogs.shadowrun.checks.render.subrolls import (
    build_edge_button_rows,
    format_subroll_lines,
    get_evaluation_colour,
)
from cogs.shadowrun.combat.render.next_actions import build_next_action_buttons, format_violation_lines
from cogs.ui.cards import Card, format_heading
from cogs.ui.markdown import escape_markdown, format_bold, format_progress_bar, join_parts
from cogs.ui.reply import Button, ButtonStyle, Reply

PROGRESS_BAR_WIDTH = 10
FINAL_STATUS_LABELS = {
    TaskStatus.DONE: "**finished**",
    TaskStatus.RUINED: "**failed** on a glitch",
    TaskStatus.OUT_OF_ROLLS: "**failed**: no rolls left",
}


def render_interval_roll(roll: IntervalRollView) -> Card:
    evaluation = roll.result.evaluation
    lines = format_subroll_lines(roll.result.subroll, roll.task.name)
    if roll.setback is Setback.LOSE_HITS:
        lines.append(f"The glitch costs {format_count(roll.lost_hits, 'hit')} (1d6).")
    elif evaluation.glitch and roll.setback is Setback.NONE:
        lines.append("The GM decides what the glitch costs.")
    return Card(
        format_evaluation(evaluation),
        [*lines, *format_violation_lines(roll.violation), *_format_progress_lines(roll.task)],
        get_evaluation_colour(evaluation),
        build_task_buttons(roll.task),
        build_edge_button_rows(roll.edge_offers),
        build_next_action_buttons(roll.next_actions),
    )


def render_task(task: TaskView, title: str) -> Reply:
    pool_text = task.pool_expression and f"pool {escape_markdown(task.pool_expression)}"
    interval_text = f"{format_task_duration(task.interval, 1)} a roll"
    heading = format_heading(task.participant_name, "", pool_text, interval_text)
    return Reply(f"{title} · {escape_markdown(task.name, 150)}", [heading, *_format_progress_lines(task)])


def render_stopped_task(task: TaskView, user_name: str) -> Reply:
    lines = [f"{format_bold(user_name)} stopped it.", *_format_progress_lines(task)]
    return Reply(f"Stopped · {escape_markdown(task.name, 200)}", lines)


def format_task_summary(task: TaskView | None) -> str:
    return f"{task.name}: {_format_hits(task)}" if task else ""


def format_task_list(tasks: list[TaskView]) -> list[str]:
    return [
        "\n".join([format_heading(task.name, task.participant_name), *_format_progress_lines(task)])
        for task in tasks
    ]


def format_task_duration(interval: IntervalView, roll_count: float) -> str:
    """Format the time or actions that `roll_count` rolls take. A fractional count gives a rounded time."""
    if interval.action:
        unit = interval.action
        if roll_count != 1:
            unit += "es" if interval.action == INITIATIVE_PASS else "s"
        return f"{roll_count:.3g} {unit}"
    seconds = compute_elapsed_seconds(roll_count, interval.seconds, interval.is_rushed)
    if roll_count != int(roll_count):
        seconds = round(seconds / 60) * 60 if seconds >= 600 else round(seconds, 1)
    return format_duration(seconds)


def build_task_buttons(task: TaskView) -> list[Button]:
    if task.progress.status is not TaskStatus.OPEN:
        return []
    return [Button("Roll", ("task", task.id, task.revision), ButtonStyle.PRIMARY)]


def _format_hits(task: TaskView) -> str:
    return f"{task.progress.hits}/{task.threshold or '?'}"


def _format_progress_lines(task: TaskView) -> list[str]:
    hits, status = task.progress
    progress_text = f"**{_format_hits(task)}**"
    if task.threshold:
        progress_bar = format_progress_bar(hits * PROGRESS_BAR_WIDTH // task.threshold, PROGRESS_BAR_WIDTH)
        progress_text += f" {progress_bar}"
    if task.max_rolls:
        roll_count_text = f"{task.roll_count} of {format_count(task.max_rolls, 'roll')}"
    else:
        roll_count_text = format_count(task.roll_count, "roll")
    elapsed_text = format_task_duration(task.interval, task.roll_count) if task.roll_count else ""
    lines = [
        join_parts(
            progress_text,
            roll_count_text,
            elapsed_text,
            task.interval.is_rushed and "rushed",
            FINAL_STATUS_LABELS.get(status),
        )
    ]
    if task.detection:
        lines.append(_format_detection_line(task.detection))
    return lines


def _format_detection_line(detection: DetectionView) -> str:
    name = format_bold(detection.name)
    if detection.was_already_alerted:
        return f"{name} was on **alert** already, so the threshold includes its Firewall bonus."
    if not detection.hits_per_roll:
        return f"{name} tries to detect the hack with {format_count(detection.pool_size, 'die', 'dice')}."
    hits_text = " + ".join(map(str, detection.hits_per_roll))
    progress_text = f"{name} has {hits_text} of {detection.threshold_stat} {detection.threshold}"
    if not detection.alert_roll_number:
        return f"{progress_text}: **unseen**."
    return (
        f"{progress_text}: **alert** on roll {detection.alert_roll_number}. "
        f"From then on it has +{detection.alert_penalty} Firewall against them, in cybercombat too."
    )

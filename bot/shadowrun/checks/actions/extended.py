"""Extended tests: tasks that accumulate hits over many rolls."""

from typing import NamedTuple

from msgspec.structs import replace

from bot.core.errors import UserError
from bot.core.name_matching import build_unknown_name_error, to_name_key
from bot.shadowrun.characters.actions.pools import resolve_pool, validate_pool_size
from bot.shadowrun.characters.rules.pools import MODIFIER_TERM_NAME
from bot.shadowrun.checks.actions.pool_rolls import roll_subroll
from bot.shadowrun.checks.actions.success import parse_pool_and_threshold, resolve_pool_roller
from bot.shadowrun.checks.actions.task_rows import MAX_OPEN_TASKS, IntervalRoll, Task
from bot.shadowrun.checks.parse import (
    parse_interval_action,
    parse_interval_seconds,
    parse_threshold,
)
from bot.shadowrun.checks.rules import extended
from bot.shadowrun.checks.rules.violations import ActionViolation
from bot.shadowrun.dice.actions import presets
from bot.shadowrun.dice.rules.rulesets import RULE_SETS
from bot.table import characters, name_lookup, rolls
from bot.table.channels import OWN_CHANNEL_ID
from bot.table.permissions import require_gm
from bot.table.rolls import RollOptions
from bot.table.state import Table
from bot.table.visibility import Participant, Viewer, Visibility

MAX_FINISHED_TASKS = 10


def list_visible_tasks(table: Table, viewer: Viewer) -> list[Task]:
    """Return the tasks that `viewer` may list, oldest first."""
    return [task for task in _list_current_tasks(table) if task.is_visible_to(viewer)]


def build_task_index(table: Table) -> dict[str, Task]:
    return name_lookup.build_name_index(
        list_visible_tasks(table, table.viewer),
        lambda task: task.participant.is_npc or table.is_channel_restricted(task.channel_id),
    )


def get_task_by_name(table: Table, name: str | None) -> Task:
    """Return the task called `name`, or the invoking user's only open task if `name` is None."""
    tasks_by_name = build_task_index(table)
    if name is None:
        open_tasks = [
            task
            for task in tasks_by_name.values()
            if task.is_open and task.participant.player_id == table.invocation.user_id
        ]
        if len(open_tasks) != 1:
            raise UserError("Choose an extended test with the name option. /extended list shows them.")
        return open_tasks[0]
    if task := name_lookup.find_in_index(name, tasks_by_name):
        return task
    raise build_unknown_name_error("extended test here", name, tasks_by_name, "/extended list shows them.")


def get_task_at_revision(table: Table, task_id: int, revision: int) -> Task:
    task = table.find_row(Task, task_id)
    if task is None:
        raise UserError("That extended test has been stopped. /extended list shows the rest.")
    if task.revision != revision:
        raise UserError(
            "That extended test has moved on. Use the Roll button on its newest message, or /extended roll."
        )
    return task


class TaskOptions(NamedTuple):
    """The unparsed command options that describe a task."""

    pool: str
    threshold: str
    interval: str
    rush: bool = False
    max_rolls: int | None = None


def build_task(table: Table, participant: Participant, options: TaskOptions, name: str = "") -> Task:
    """Parse `options` into a new task, without storing it."""
    pool_expression, threshold = parse_pool_and_threshold(
        table, participant, options.pool, options.threshold, extended=True
    )
    pool_size = resolve_pool(table, participant, pool_expression).size
    if pool_size < 1:
        raise UserError(f"An extended test needs at least one die, and that pool comes to {pool_size}.")
    assert threshold
    interval_action = parse_interval_action(options.interval)
    if interval_action and options.rush:
        raise UserError(f"A {interval_action} cannot be halved. Leave out rush.")
    interval_seconds = 0.0 if interval_action else parse_interval_seconds(options.interval)
    return Task(
        id=table.invocation.event_id,
        name=name,
        participant=participant,
        pool_expression=pool_expression,
        threshold=threshold,
        interval_seconds=interval_seconds,
        rule_set_name=presets.get_preset_name(table),
        revision=table.invocation.event_id,
        rushed=options.rush,
        max_rolls=options.max_rolls,
        interval_action=interval_action,
        channel_id=table.origin_channel_id,
    )


def start_task(table: Table, name: str, options: TaskOptions, character: str | None, secret: bool) -> Task:
    if secret:
        require_gm(table, "keep a threshold secret")
    participant = resolve_pool_roller(table, character, options.pool)
    task = build_task(table, participant, options, name)
    return insert_task(table, replace(task, is_threshold_secret=secret))


def insert_task(table: Table, task: Task) -> Task:
    _allocate_task_slot(table, task.name, task.participant.is_npc)
    return table.put_row(task)


def roll_task(
    table: Table, task: Task, modifier: int, edge: bool, violation: ActionViolation | None = None
) -> IntervalRoll:
    """Roll the next interval of `task`, and store its progress."""
    participant = _resolve_task_roller(table, task)
    if not task.is_open:
        raise UserError(f"{task.name} is over. Begin another with /extended start.")
    rule_set = RULE_SETS[task.rule_set_name]
    if rule_set.edition is not presets.get_edition(table):
        raise UserError(
            f"{task.name} began in the {rule_set.edition.book_name}, so it waits until the table "
            "changes back with /gm rules. /extended stop gives it up."
        )
    base_pool = resolve_pool(table, participant, task.pool_expression)
    reduction = extended.compute_pool_reduction(task.roll_count, rule_set)
    pool = validate_pool_size(
        base_pool.with_term("earlier rolls", -reduction).with_term(MODIFIER_TERM_NAME, modifier)
    )
    # An alert raises the threshold once, on the roll after the one that caused it.
    if task.detection and task.roll_count > 0 and task.detection.alert_roll_number == task.roll_count:
        task = replace(task, threshold=task.threshold + task.detection.alert_penalty)
    is_last_roll = extended.is_last_roll(task.roll_count + 1, base_pool.size, task.max_rolls, rule_set)
    task = replace(
        _with_previous_hits(table, task, task.progress.hits),
        participant=participant,
        roll_count=task.roll_count + 1,
        is_last_roll=is_last_roll,
        channel_id=_resolve_task_channel_id(table, task),
    )
    options = RollOptions(None, task.name, Visibility.BLIND if participant.is_npc else Visibility.EVERYONE)
    roll = IntervalRoll(table.put_row(task), violation, rule_set_name=task.rule_set_name)
    roll = replace(rolls.begin_roll(table, roll, options), channel_id=task.channel_id)
    roll = roll_subroll(table, roll, participant, pool, edge, rushed=task.rushed)
    return rolls.commit_revision(table, roll)


def _resolve_task_channel_id(table: Table, task: Task) -> int:
    """Return the channel of `task`, or the invocation's if that channel is no longer at the table."""
    is_at_table = task.channel_id in (OWN_CHANNEL_ID, *table.list_linked_channel_ids())
    is_deleted = table.invocation.channel_directory.is_deleted(table.get_discord_channel_id(task.channel_id))
    return task.channel_id if is_at_table and not is_deleted else table.origin_channel_id


def _resolve_task_roller(table: Table, task: Task) -> Participant:
    """Return the participant of `task`, or their active character if they began it without one."""
    participant = characters.require_current_control(table, task.participant)
    if not participant.character_id:
        character = characters.find_active_character(table)
        if character and character.player_id == participant.player_id:
            return character.participant
    return participant


def stop_task(table: Table, name: str) -> Task:
    task = get_task_by_name(table, name)
    characters.resolve_controlled_participant(table, task.participant)
    table.delete_row(task)
    return task


def correct_task(table: Table, name: str, hits: int | None, threshold: str | None) -> Task:
    require_gm(table, "correct an extended test")
    task = get_task_by_name(table, name)
    if hits is None and threshold is None:
        raise UserError("Give the hits option, the threshold option or both.")
    if threshold is not None:
        rule_set = RULE_SETS[task.rule_set_name]
        task = replace(
            task, threshold=parse_threshold(threshold, rule_set.extended_thresholds, rule_set.difficulties)
        )
    return table.put_row(task if hits is None else _with_previous_hits(table, task, hits))


def _with_previous_hits(table: Table, task: Task, hits: int) -> Task:
    return replace(
        task, previous_hits=hits, latest_dice_result=None, lost_hits=0, revision=table.invocation.event_id
    )


def _list_current_tasks(table: Table) -> list[Task]:
    """Return the tasks with up-to-date participants, omitting those of deleted characters."""
    current_tasks = []
    for task in sorted(table.list_rows(Task), key=lambda task: task.id):
        if character := characters.find_by_participant(table, task.participant):
            current_tasks.append(replace(task, participant=character.participant))
        elif not task.participant.character_id:
            current_tasks.append(task)
    return current_tasks


def _allocate_task_slot(table: Table, name: str, is_npc: bool) -> None:
    """Make room for a task called `name`, or raise `UserError` if it cannot be added.

    A finished task is deleted when its name is reused, or when it is not among the newest
    `MAX_FINISHED_TASKS`.
    """
    current_tasks = _list_current_tasks(table)
    open_tasks = [task for task in current_tasks if task.is_open]
    same_name_tasks = [
        task
        for task in list_visible_tasks(table, table.viewer)
        if to_name_key(task.name) == to_name_key(name)
    ]
    if any(task.is_open for task in same_name_tasks):
        raise UserError(
            f"An extended test called {name} is already under way. Choose another name, or stop it first."
        )
    if len(open_tasks) >= MAX_OPEN_TASKS:
        raise UserError(
            f"A table holds {MAX_OPEN_TASKS} open extended tests at most. End one with /extended stop."
        )
    # NPC and player tasks never replace each other, which would reveal an NPC's secret task.
    replaced_tasks = [task for task in same_name_tasks if task.participant.is_npc == is_npc]
    finished_tasks = [task for task in current_tasks if not task.is_open and task not in replaced_tasks]
    kept_ids = {task.id for task in open_tasks + finished_tasks[-MAX_FINISHED_TASKS:]}
    for task in table.list_rows(Task):
        if task.id not in kept_ids:
            table.delete_row(task)

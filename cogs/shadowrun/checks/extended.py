"""/extended: tests that take many rolls."""

from typing import Annotated

from discord.ext import commands

from bot.shadowrun.checks.actions import extended
from bot.shadowrun.checks.actions.extended import TaskOptions
from bot.shadowrun.checks.actions.task_rows import Task
from bot.shadowrun.checks.parse import MAX_THRESHOLD
from bot.shadowrun.checks.views.extended import (
    is_task_public,
    list_controlled_task_names,
    project_task,
    project_task_list,
)
from bot.shadowrun.initiative.actions.intervals import roll_interval
from bot.table.state import Table
from cogs.shadowrun.checks.render.extended import (
    build_task_buttons,
    format_task_list,
    render_stopped_task,
    render_task,
)
from cogs.shadowrun.options import (
    EdgeOption,
    IntervalOption,
    MaxRollsOption,
    ModifierOption,
    PoolOption,
    RushOption,
    TaskThresholdOption,
)
from cogs.ui import roll_replies
from cogs.ui.buttons import ButtonContext, button
from cogs.ui.commands import command
from cogs.ui.markdown import escape_markdown
from cogs.ui.operations import Response
from cogs.ui.options import (
    ActingCharacterOption,
    BooleanOption,
    IntegerOption,
    NameOption,
    TextOption,
    build_name_suggester,
)
from cogs.ui.reply import Reply

TaskNameOption = Annotated[
    str, TextOption("Which extended test", build_name_suggester(list_controlled_task_names))
]


class ExtendedCommands(commands.GroupCog, name="extended", description="Tests that take many rolls"):
    @command
    def start(
        self,
        table: Table,
        name: Annotated[str, NameOption("What to call it, such as Maglock")],
        pool: PoolOption,
        threshold: TaskThresholdOption,
        interval: IntervalOption,
        rush: RushOption = False,
        limit: MaxRollsOption | None = None,
        character: ActingCharacterOption | None = None,
        secret: Annotated[bool, BooleanOption("GM: hide the threshold from the players")] = False,
    ) -> Response:
        """Begin an extended test"""
        task = extended.start_task(
            table, name, TaskOptions(pool, threshold, interval, rush, limit), character, secret
        )
        return render_task_announcement(table, task, "Extended test")

    @command
    def roll(
        self,
        table: Table,
        name: TaskNameOption | None = None,
        modifier: ModifierOption = 0,
        edge: EdgeOption = False,
    ) -> Response:
        """Roll the next interval"""
        return roll_replies.render_roll_reply(
            table, roll_interval(table, extended.get_task_by_name(table, name), modifier, edge)
        )

    @command
    def stop(self, table: Table, name: TaskNameOption) -> Reply:
        """Give up an extended test"""
        task = extended.stop_task(table, name)
        reply = render_stopped_task(project_task(task, table.public_viewer), table.invocation.user_name)
        reply.is_ephemeral = not is_task_public(table, task)
        return reply

    @command
    def set_(
        self,
        table: Table,
        name: TaskNameOption,
        hits: Annotated[int, IntegerOption("The hits so far", 0, MAX_THRESHOLD)] | None = None,
        threshold: TaskThresholdOption | None = None,
    ) -> Response:
        """GM: correct an extended test"""
        return render_task_announcement(
            table,
            extended.correct_task(table, name, hits, threshold),
            f"Corrected by {escape_markdown(table.invocation.user_name, 40)}",
        )

    @command
    def list_(self, table: Table) -> Response:
        """See every extended test's progress"""
        public_lines = format_task_list(project_task_list(table, table.public_viewer))
        private_lines = format_task_list(project_task_list(table, table.viewer))
        reply = Reply("Extended tests", public_lines or ["There are none. `/extended start` begins one."])
        if private_lines == public_lines:
            return reply
        return [reply, Reply("As you see them", private_lines, is_ephemeral=True)]


@button("task", "/extended roll")
def roll_next_interval(context: ButtonContext, task_id: int, revision: int) -> Reply:
    task = extended.get_task_at_revision(context.table, task_id, revision)
    roll = roll_interval(context.table, task)
    if roll.is_announced:
        return roll_replies.render_public_reply(context.table, roll)
    return roll_replies.render_ephemeral_reply(context.table, roll)


def render_task_announcement(table: Table, task: Task, title: str) -> Response:
    """Return the reply that announces `task`.

    Discord shows a command's options on a public reply, so a task with secrets gets an ephemeral reply
    first. The public one follows if the channel may see `task`.
    """
    public_view = project_task(task, table.public_viewer)
    public_reply = render_task(public_view, title)
    private_reply = render_task(project_task(task, table.viewer), title)
    button_rows = [build_task_buttons(public_view)]
    is_public = is_task_public(table, task)
    if is_public and private_reply == public_reply:
        public_reply.buttons = button_rows
        return public_reply
    private_reply.is_ephemeral = True
    if not is_public:
        private_reply.buttons = button_rows
        return private_reply
    public_reply.buttons = button_rows
    return [private_reply, public_reply]

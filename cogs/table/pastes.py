"""The form of /character paste, and the Create and Edit buttons of any preview of stats."""

import inspect
from functools import partial

from discord import app_commands

from bot.core.stat_reports import StatReport
from bot.table import stat_reviews
from bot.table.stat_reviews import StatSubmission
from bot.table.state import Table
from cogs.ui.buttons import button
from cogs.ui.context import InteractionContext
from cogs.ui.forms import MAX_PARAGRAPH_LENGTH, Form, TextField, parse_form_values
from cogs.ui.games import build_variant, get_game_id, run_table_command
from cogs.ui.operations import Response
from cogs.ui.options import StatBlockOption, TextOption, normalize_lines
from cogs.ui.registry import get_registry
from cogs.ui.reply import Reply
from cogs.ui.stat_reviews import run_with_review

PASTE_COMMAND_NAME = "character paste"
# Discord silently truncates a paste to the field's length, and then trims whitespace.
TRUNCATED_LENGTHS = range(MAX_PARAGRAPH_LENGTH - 5, MAX_PARAGRAPH_LENGTH + 1)
TRUNCATION_WARNING = (
    f"A field holds {MAX_PARAGRAPH_LENGTH:,} characters, so the end may be cut off. "
    "If it is, press Edit and put the rest in the second field."
)


def build_paste(name: str, text: str) -> StatSubmission:
    return StatSubmission(PASTE_COMMAND_NAME, {"name": name, "stats": normalize_lines(text)})


def render_stats_form(submission: StatSubmission, route: str = "paste") -> Form:
    first_part, second_part = split_text(submission.text)
    fields = [
        TextField("stats", "Stat block", default_value=first_part, is_multiline=True),
        TextField(
            "continuation",
            "The rest, if it does not fit above",
            is_required=False,
            default_value=second_part,
            is_multiline=True,
        ),
    ]
    if "name" in submission.options:
        is_paste = submission.command_name == PASTE_COMMAND_NAME
        label = "Name, if not the block's own" if is_paste else "Name"
        name = str(submission.options["name"])
        fields.insert(0, TextField("name", label, is_required=not is_paste, default_value=name))
    return Form("Paste a stat block", fields, route)


def split_text(text: str) -> tuple[str, str]:
    """Split `text` over two fields, at the separator that `join_text` restores if there is one in range."""
    if len(text) <= MAX_PARAGRAPH_LENGTH:
        return text, ""
    for separator in "\n ":
        # Prefer an index that leaves room for corrections in the first field.
        for end_index in (MAX_PARAGRAPH_LENGTH - 500, MAX_PARAGRAPH_LENGTH + 1):
            index = text.rfind(separator, len(text) - MAX_PARAGRAPH_LENGTH - 1, end_index)
            if index > 0:
                return text[:index], text[index + 1 :]
    return text[:MAX_PARAGRAPH_LENGTH], text[MAX_PARAGRAPH_LENGTH:]


def join_text(first_part: str, second_part: str) -> str:
    separator = "\n" if "\n" in first_part + second_part else " "
    return separator.join(filter(None, (first_part, second_part)))


@button("paste", "/character paste")
async def submit_paste(context: InteractionContext) -> Response:
    return await run_submission(context, _apply_form(context, build_paste("", "")))


@button("stats-create", "Create")
async def confirm_stats(context: InteractionContext, event_id: int) -> Response:
    submission = stat_reviews.get_submission(await context.get_table_snapshot(), event_id)
    return await run_submission(context, submission, event_id)


@button("stats-edit", "Edit")
async def edit_stats(context: InteractionContext, event_id: int) -> Response:
    submission = stat_reviews.get_submission(await context.get_table_snapshot(), event_id)
    if parse_form_values(context.interaction.data) is None:
        return render_stats_form(submission, route="")
    return await run_submission(context, _apply_form(context, submission), event_id)


async def run_submission(
    context: InteractionContext, submission: StatSubmission, preview_event_id: int = 0
) -> Response:
    """Run the command of `submission` with its stored options."""
    command_name = submission.command_name
    context.invocation = context.invocation._replace(command=f"/{command_name}")
    run_handler = partial(run_with_review, context, submission, preview_event_id=preview_event_id)
    if command_name == PASTE_COMMAND_NAME:
        return await run_handler(lambda table: _paste_sheet(table, submission))
    (command,) = (
        command
        for command in context.interaction.client.tree.walk_commands()
        if command.qualified_name == command_name and isinstance(command, app_commands.Command)
    )
    variant = build_variant(inspect.unwrap(command.callback))
    return await run_handler(
        lambda table: run_table_command(table, command.binding, command_name, variant, submission.options),
        needs_library=variant.needs_library,
    )


def _apply_form(context: InteractionContext, submission: StatSubmission) -> StatSubmission:
    """Return an unconfirmed copy of `submission` with the submitted name and text."""
    values = parse_form_values(context.interaction.data, normalize_lines) or {}
    values["stats"] = join_text(values.get("stats", ""), values.pop("continuation", ""))
    return StatSubmission(submission.command_name, {**submission.options, **values})


def _paste_sheet(table: Table, submission: StatSubmission) -> Reply:
    name = TextOption("").parse_value("name", str(submission.options["name"]))
    text = StatBlockOption("").parse_value("stats", submission.text)
    if len(text) in TRUNCATED_LENGTHS:
        stat_reviews.record_report(table, StatReport(warnings=(TRUNCATION_WARNING,)))
    paste_handler = get_registry(table).games[get_game_id(table)].paste_handler
    assert paste_handler
    return paste_handler(table, name, text)

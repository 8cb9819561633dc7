"""Runs any command with a `stats` option, and previews it instead if the stats have problems.

The handler runs to completion, so that the preview has every problem and the result. An exception then
discards its changes, and a second action stores the command for the buttons in `cogs.table.pastes`.
"""

from collections.abc import Callable
from hashlib import sha256

from msgspec.structs import replace

from bot.core.errors import UserError
from bot.core.name_matching import MAX_EXPRESSION_LENGTH
from bot.core.stat_reports import StatBlockError, StatReport, merge_reports
from bot.table import confirmations, stat_reviews
from bot.table.stat_reviews import StatSubmission
from bot.table.state import Table
from cogs.ui.context import InteractionContext
from cogs.ui.forms import Form
from cogs.ui.markdown import escape_markdown
from cogs.ui.operations import Edit, Operations, Response, list_operations
from cogs.ui.reply import Button, ButtonStyle, Colour, Reply

MAX_LISTED_PROBLEMS = 30
MAX_LISTED_NOTES = 12


class ReviewRequiredError(Exception):
    """Discards the changes of a handler. `result` is its reply, if that is a single card."""

    def __init__(self, report: StatReport, result: Reply | None) -> None:
        super().__init__()
        self.report = report
        self.result = result

    @property
    def digest(self) -> str:
        """A hash of the problems, the affected character and the reply's audience."""
        target = self.result and (self.result.title, self.result.is_ephemeral)
        return sha256(repr((self.report.problems, target)).encode()).hexdigest()


async def run_with_review(
    context: InteractionContext,
    submission: StatSubmission,
    handler: Callable[[Table], Response],
    *,
    needs_library: bool = False,
    is_command_option: bool = False,
    preview_event_id: int = 0,
) -> Operations:
    """Run `handler`, or store `submission` and return its preview.

    Unless `is_command_option`, any `UserError` gets a preview, so that the text is not lost.
    `preview_event_id` identifies the preview that this interaction answers, which the response overwrites.
    """

    def run_handler(table: Table) -> Operations:
        if preview_event_id:
            confirmations.consume_confirmation(table, preview_event_id)
        operations = _run_and_check(table, submission, handler, is_command_option)
        return _overwrite_preview(operations) if preview_event_id else operations

    def save_preview(table: Table, review: ReviewRequiredError) -> Operations:
        event_id = stat_reviews.save_submission(table, replace(submission, preview_digest=review.digest))
        preview = _render_preview(review.report, review.result, event_id)
        return [Edit(preview) if preview_event_id else preview]

    try:
        response = await context.run_action(run_handler, needs_library=needs_library)
    except ReviewRequiredError as error:
        review = error
        response = await context.run_action(lambda table: save_preview(table, review))
    assert isinstance(response, list)
    return response


def _run_and_check(
    table: Table, submission: StatSubmission, handler: Callable[[Table], Response], is_command_option: bool
) -> Operations:
    """Run `handler`. Raise `ReviewRequiredError` for any error, or for warnings that are not confirmed."""
    reports = table.stat_reports = list[StatReport]()
    response: Response = []
    refusal: UserError | None = None
    try:
        response = handler(table)
    except StatBlockError as error:
        reports.append(error.report)
    except UserError as error:
        refusal = error
    assert not isinstance(response, Form)
    report = merge_reports(reports)
    if is_command_option:
        if refusal and not report.errors:
            raise refusal
        if len(report.errors) == 1 and len(submission.text) <= MAX_EXPRESSION_LENGTH:
            raise StatBlockError(report)
    if refusal:
        report = report._replace(errors=(*report.errors, str(refusal)))
    operations = _add_notes(response, report.notes)
    review = ReviewRequiredError(report, response if isinstance(response, Reply) else None)
    if report.errors or (report.warnings and review.digest != submission.preview_digest):
        raise review
    return operations


def _add_notes(response: Reply | Operations, notes: tuple[str, ...]) -> Operations:
    """Name `notes` in an ephemeral message. It precedes a public card, which hides the command's options."""
    if not notes:
        return list_operations(response)
    if isinstance(response, Reply) and response.title and response.is_ephemeral:
        response.lines = [*response.lines, "", _format_notes(notes)]
        return [response]
    operations = list_operations(response)
    private_reply = Reply(content=_format_notes(notes), is_ephemeral=True)
    if isinstance(operations[0], Reply) and not operations[0].is_ephemeral:
        return [private_reply, *operations]
    return [*operations, private_reply]


def _overwrite_preview(operations: Operations) -> Operations:
    first_operation = operations[0]
    if isinstance(first_operation, Reply) and first_operation.is_ephemeral:
        return [Edit(first_operation), *operations[1:]]
    return [Edit(Reply(content="Done.", is_ephemeral=True)), *operations]


def _render_preview(report: StatReport, result: Reply | None, event_id: int) -> Reply:
    lines = [
        "Nothing has changed yet.",
        *_format_problems("To correct", report.errors),
        *_format_problems("To check", report.warnings),
    ]
    buttons = [Button("Edit", ("stats-edit", event_id))]
    if report.errors:
        return Reply("I cannot use this yet", lines, Colour.FAILURE, [buttons], is_ephemeral=True)
    if result:
        lines += ["", f"**After Create: {result.title}**", *result.lines]
    buttons.insert(0, Button("Create", ("stats-create", event_id), ButtonStyle.PRIMARY))
    return Reply("Check this first", lines, Colour.GLITCH, [buttons], is_ephemeral=True)


def _format_problems(heading: str, problems: tuple[str, ...]) -> list[str]:
    lines = [f"- {escape_markdown(problem, 500)}" for problem in problems[:MAX_LISTED_PROBLEMS]]
    if len(problems) > MAX_LISTED_PROBLEMS:
        lines.append(f"- And {len(problems) - MAX_LISTED_PROBLEMS} more.")
    return ["", f"**{heading}**", *lines] if lines else []


def _format_notes(notes: tuple[str, ...]) -> str:
    parts = [escape_markdown(note, 80) for note in notes[:MAX_LISTED_NOTES]]
    if len(notes) > MAX_LISTED_NOTES:
        parts.append(f"and {len(notes) - MAX_LISTED_NOTES} more")
    return f"**Kept as notes:** {'; '.join(parts)}"

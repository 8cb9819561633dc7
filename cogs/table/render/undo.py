"""Renders the descriptions of a change that /gm undo takes back."""

from collections.abc import Iterable

from bot.table.views import UndoView
from cogs.ui.markdown import escape_markdown, format_bold, join_parts
from cogs.ui.reply import Reply


def format_confirmation_lines(undo: UndoView) -> list[str]:
    return [f"This takes back {_format_command(undo)}.", *_format_later_entries(undo)]


def render_undo_notice(undo: UndoView, user_name: str, summaries: Iterable[str]) -> Reply:
    """Report that `user_name` undid a change. Empty and duplicate `summaries` of its rows are omitted."""
    lines = [
        f"{format_bold(user_name)} took back {_format_command(undo)}.",
        *_format_later_entries(undo),
        *(f"Back to {escape_markdown(summary)}" for summary in dict.fromkeys(summaries) if summary),
    ]
    return Reply("Undone", lines)


def _format_command(undo: UndoView) -> str:
    return f"{escape_markdown(undo.command)} by {format_bold(undo.author_name)}"


def _format_later_entries(undo: UndoView) -> list[str]:
    lines = []
    for entry in undo.later_entries:
        name = format_bold(entry.participant_name)
        lines.append(f"• {join_parts(name, entry.summary.kind, escape_markdown(entry.summary.result))}")
    return ["With it go the dice thrown in that test since:", *lines] if lines else []

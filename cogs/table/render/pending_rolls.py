"""Renders the reply to /waiting."""

from collections import Counter

from msgspec.structs import replace

from bot.core.formatting import format_count, format_list
from bot.table.views import PendingResponseView, PendingRollView
from cogs.ui.cards import format_pending_responses
from cogs.ui.markdown import escape_markdown, format_bold
from cogs.ui.operations import Operations
from cogs.ui.reply import Reply

MAX_LISTED_ROLLS = 15
MAX_LISTED_RESPONSES = 5


def format_pending_rolls(rolls: list[PendingRollView]) -> list[str]:
    """Return a line for each of `rolls`, which are newest first. Like rolls are numbered from the oldest."""
    descriptions = [_format_description(roll) for roll in rolls]
    total_counts = Counter(descriptions)
    remaining_counts = total_counts.copy()
    lines = []
    for roll, description in zip(rolls, descriptions, strict=True):
        total_count = total_counts[description]
        suffix = f", roll {remaining_counts[description]} of {total_count}" if total_count > 1 else ""
        remaining_counts[description] -= 1
        responses = format_pending_responses(map(_append_hits, roll.responses), MAX_LISTED_RESPONSES)
        lines.append(f"{responses} ({description}{suffix})")
    return lines


def _format_description(roll: PendingRollView) -> str:
    name = format_bold(roll.initiator_name, 40)
    return f"{name}: {escape_markdown(roll.label, 40)}" if roll.label else name


def _append_hits(response: PendingResponseView) -> PendingResponseView:
    """Return `response` with an action such as "defend against 3 and 2 hits"."""
    hits = response.opposing_hits
    if not hits:
        return response
    hits_text = format_count(hits[0], "hit") if len(hits) == 1 else f"{format_list(map(str, hits))} hits"
    return replace(response, action=f"{response.action} against {hits_text}")


def render_waiting_reply(prompts: list[Reply], other_lines: list[str]) -> Operations:
    """Send the `prompts` that the user can respond to, after `other_lines` about everything else."""
    leading_lines = other_lines[:MAX_LISTED_ROLLS]
    if prompts and other_lines:
        leading_lines.append("\n**You have a part in:**")
    elif not prompts and not other_lines:
        leading_lines.append("Nothing.")
    first_reply, *followups = prompts or [Reply(lines=[])]
    first_reply.title = "Waiting for"
    first_reply.lines = [*leading_lines, *first_reply.lines]
    for reply in (first_reply, *followups):
        reply.is_ephemeral = True
    return [first_reply, *followups]

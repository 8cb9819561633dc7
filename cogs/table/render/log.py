"""Renders a page of the roll log, and the luck statistics."""

from collections.abc import Iterable

from bot.core.formatting import format_count
from bot.reports.stats import MIN_FAIRNESS_SAMPLE_SIZE, Statistics
from bot.table.views import LogEntryView, format_dice_groups
from cogs.ui.markdown import escape_markdown, format_bold, join_parts
from cogs.ui.reply import Button, Reply

MAX_FACES_LENGTH = 70  # In characters.
SIGNIFICANCE_LEVEL = 0.01


def render_log_page(
    entries: Iterable[LogEntryView], buttons: list[Button], is_filtered: bool, is_session: bool
) -> Reply:
    if is_filtered:
        empty_message = f"Nobody of that name has rolled {'in that session' if is_session else 'here'}."
    else:
        empty_message = f"Nothing has been rolled {'in that session' if is_session else 'here yet'}."
    lines = [_format_entry(entry) for entry in entries] or [empty_message]
    return Reply("Roll log", lines, buttons=[buttons], is_ephemeral=True)


def render_statistics(statistics: Statistics) -> Reply:
    return Reply(
        "Luck at this table", [*_format_luck_lines(statistics), "", *_format_fairness_lines(statistics)]
    )


def _format_entry(entry: LogEntryView) -> str:
    summary = entry.summary
    heading = join_parts(
        format_bold(entry.participant_name, 30),
        summary.kind,
        escape_markdown(entry.label, 40),
        f"<t:{entry.timestamp}:R>",
        not entry.is_public and "hidden",
        entry.is_undone and "**undone**",
    )
    if entry.is_undone:
        result = f"~~{escape_markdown(summary.result, 80)}~~"
    else:
        result = format_bold(summary.result, 80)
    attribution = ""
    if summary.amendment:
        attribution = f"*{escape_markdown(f'By {entry.author_name}: {summary.amendment}', 90)}*"
    elif entry.is_by_proxy:
        attribution = f"*rolled by {escape_markdown(entry.author_name, 40)}*"
    details = join_parts(result, escape_markdown(summary.expression, 50), _format_faces(entry), attribution)
    return f"{heading}\n↳ {details}"


def _format_faces(entry: LogEntryView) -> str:
    """Return the faces, truncated to `MAX_FACES_LENGTH`. A single group of d6s has no die label."""
    text = format_dice_groups(entry.summary.dice)
    if ";" not in text:
        text = text.removeprefix("d6: ")
    if len(text) > MAX_FACES_LENGTH:
        return f"{text[:MAX_FACES_LENGTH].rpartition(' ')[0]} …"
    return text


def _format_luck_lines(statistics: Statistics) -> list[str]:
    """Return a line for each player's hits, then one for their pips on each die type."""

    def get_sort_key(luck_key: tuple[int, str, str]) -> tuple[str, int, str, int]:
        player_id, unit, die_label = luck_key
        return statistics.player_names[player_id], player_id, unit, len(die_label)

    lines = []
    for player_id, unit, die_label in sorted(statistics.luck_totals, key=get_sort_key):
        total = statistics.luck_totals[player_id, unit, die_label]
        name = format_bold(statistics.player_names[player_id])
        if die_label:
            dice_text = f"{total.dice_count:,} {die_label}"
        else:
            dice_text = format_count(total.dice_count, "die", "dice")
        score_text = format_count(total.actual_score, unit.removesuffix("s"))
        lines.append(
            f"{name}: {score_text} on {dice_text}, "
            f"{total.expected_score:,.1f} expected ({total.actual_score - total.expected_score:+,.1f})"
        )
    return lines or ["No player has rolled in the open yet."]


def _format_fairness_lines(statistics: Statistics) -> list[str]:
    dice_count = statistics.face_counts.total()
    p_value = statistics.fairness_p_value
    face_counts_text = join_parts(*(f"{face}s: {statistics.face_counts[face]:,}" for face in range(1, 7)))
    counts_text = f"**{format_count(dice_count, 'six-sided die', 'six-sided dice')}**\n{face_counts_text}"
    if p_value is None:
        return [
            counts_text,
            f"That is too few to say whether they are fair: the test needs {MIN_FAIRNESS_SAMPLE_SIZE}.",
        ]
    if p_value < 0.001:
        frequency = "less than 0.1%"
    elif p_value > 0.99:
        frequency = "more than 99%"
    else:
        frequency = f"{p_value:.1%}"
    conclusion = (
        "so nothing suggests that these are unfair" if p_value >= SIGNIFICANCE_LEVEL else "so this is unusual"
    )
    return [counts_text, f"Fair dice come out at least this uneven {frequency} of the time, {conclusion}."]

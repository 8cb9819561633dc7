"""The tracker's order: one line per combatant or squad."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache

from bot.core.formatting import format_count, format_list, format_signed
from bot.shadowrun.initiative.views.order import InitiativeGroupView, PhaseStatus, SurpriseView
from cogs.ui.group_cards import format_squad_name
from cogs.ui.markdown import escape_markdown, join_parts

MAX_ORDER_LENGTH = 3000  # In characters. Leaves space for notices, remaining actions and pending responses.
STATUS_MARKERS = {
    PhaseStatus.ACTING: "▶️",
    PhaseStatus.INTERRUPTED: "⏸️",
    PhaseStatus.HOLDING: "⏳",
    PhaseStatus.PENDING: "🔹",
    PhaseStatus.DONE: "▪️",
}


def format_order_lines(order: Iterable[InitiativeGroupView]) -> Iterator[str]:
    """Yield a line per group. `order` is not read until the first line is requested."""
    groups = list(order)
    # Rounded down to a multiple of 10, so that a new combatant rarely invalidates the cached lines.
    max_line_length = MAX_ORDER_LENGTH // max(1, len(groups)) // 10 * 10
    for group in groups:
        yield _format_group_line(group, max_line_length)


@lru_cache(maxsize=4096)
def _format_group_line(group: InitiativeGroupView, max_line_length: int) -> str:
    effects_text = escape_markdown(", ".join(group.effect_names), max(12, min(120, max_line_length - 60)))
    defender_count, defence_label = group.full_defence_count, group.full_defence_label
    details = join_parts(
        group.passes and group.passes > 1 and format_count(group.passes, "pass", "passes"),
        _format_wound_statuses(group.wound_statuses),
        effects_text,
        *(
            f"{source} {format_signed(amount)}"
            for source, amount in group.score_changes
            if source != defence_label
        ),
        group.is_holding and "holding",
        group.aim_count and f"aiming ×{group.aim_count}",
        group.is_morale_broken and "morale broken",
        group.delay_modifier and f"delayed, {format_signed(group.delay_modifier)} die",
        group.is_surprised and "surprised",
        "first" if group.goes_first else group.goes_first_next_pass and "first next",
        defender_count
        and (defence_label if len(group.names) == 1 else f"{defender_count} on {defence_label}"),
        group.is_glitch and ("critical glitch" if group.is_critical_glitch else "glitch"),
        group.surprise and _format_surprise(group.surprise, max_line_length),
        group.is_hidden_from_players and "hidden",
    )
    name = escape_markdown(format_squad_name(group.names), max(12, max_line_length - len(details) - 18))
    if group.phase_status is PhaseStatus.ACTING:
        name = f"**{name}**"
    elif not group.can_act:
        name = f"~~{name}~~"
    return join_parts(f"{STATUS_MARKERS[group.phase_status]} `{group.score:>2}` {name}", details)


def _format_wound_statuses(statuses: tuple[str, ...]) -> str:
    """Format one combatant's wound status, or the number of squad members with each status."""
    if len(statuses) == 1:
        return statuses[0]
    return ", ".join(f"{count} {status}" for status, count in Counter(statuses).items() if status)


def _format_surprise(surprise: SurpriseView, max_line_length: int) -> str:
    if surprise.opponent_names and max_line_length > 150:
        labels = (escape_markdown(format_squad_name(names), 20) for names in surprise.opponent_names)
        return f"surprised by {format_list(labels)}"
    return f"surprised by {format_count(surprise.opponent_count, 'opponent')}"

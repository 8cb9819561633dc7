"""The `Card` that a roll is rendered as, and the card parts that all games share."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.core.formatting import format_list, truncate_list
from bot.table.views import (
    ChallengeView,
    GroupRollView,
    HiddenRollView,
    PendingResponseView,
    RollReference,
    TurnView,
)
from cogs.ui.markdown import escape_markdown, format_bold, join_parts
from cogs.ui.reply import Button, ButtonStyle, Colour, Reply


@dataclass(slots=True)
class Card:
    title: str
    lines: list[str]
    colour: Colour = Colour.DEFAULT
    # Buttons for pending responses. They reveal nothing, so a hidden roll's stub has them too.
    response_buttons: Sequence[Button] = ()
    modification_buttons: Sequence[Sequence[Button]] = ()  # Buttons that change the roll.
    next_action_buttons: Sequence[Button] = ()  # The roller's follow-up actions.
    # If set, the public card shows these, and its Details button shows `lines`.
    summary_lines: Sequence[str] = ()


class RenderedTracker(NamedTuple):
    title: str  # Names the current combatant.
    notices: Sequence[str]  # Events at the start of this action phase.
    lines: Iterable[str]  # May be lazy, as some callers read only `title` and `notices`.
    buttons: Sequence[Sequence[Button]]  # The three arguments of `arrange_tracker_buttons`.


def format_heading(name: str, label: str = "", *details: object) -> str:
    return join_parts(format_bold(name), label and escape_markdown(label), *details)


def build_roll_button(
    roll: RollReference,
    label: str,
    route_name: str,
    *arguments: object,
    style: ButtonStyle = ButtonStyle.SECONDARY,
) -> Button:
    return Button(label, (route_name, roll.id, roll.revision, *arguments), style)


def format_proxy_credit(proxy_name: str) -> str:
    return f"rolled by {escape_markdown(proxy_name)}" if proxy_name else ""


def render_challenge_card(challenge: ChallengeView, score: str, lines: Sequence[str]) -> Card:
    name = escape_markdown(challenge.opponent_name, 100)
    card = Card(f"{score} · waiting for {name or 'an opponent'}", list(lines))
    if challenge.opponent_id and not name:
        # In an embed's description (not its title), a mention renders as the user's name without pinging.
        card.lines.append(f"Waiting for <@{challenge.opponent_id}>.")
    card.response_buttons = [build_roll_button(challenge.roll, "Oppose", "oppose", style=ButtonStyle.PRIMARY)]
    return card


def render_group_roll_card(
    group: GroupRollView, expression: str, successes: list[bool] | None, ranking_lines: Sequence[str]
) -> Card:
    """Render `group`. `successes` has a flag per completed roll, or is None without a pass condition."""
    score = f"{sum(successes)} of {len(successes)} succeed" if successes else ""
    lines = [escape_markdown(expression)] if group.label else []
    lines += ranking_lines
    if group.pending_names:
        prefix = "Waiting for" if group.is_pending else "No sheet has it for"
        lines += ["", f"{prefix} {format_list(format_bold(name, 40) for name in group.pending_names)}."]
    card = Card(join_parts(escape_markdown(group.label or expression, 150), score), lines)
    if group.pending_names and group.is_pending:
        card.response_buttons = [
            build_roll_button(group.roll, "Roll", "call", 0, style=ButtonStyle.PRIMARY),
            build_roll_button(group.roll, "Roll all", "call_all"),
        ]
    return card


def render_hidden_roll_stub(hidden_roll: HiddenRollView, buttons: Sequence[Sequence[Button]]) -> Reply:
    audience = "the GMs" if hidden_roll.is_blind else "the roller and the GMs"
    lines = [f"{format_bold(hidden_roll.initiator_name)} is rolling in secret. Only {audience} can view it."]
    return Reply("Hidden roll", lines, Colour.HIDDEN, buttons, subject_id=hidden_roll.roll.id)


def format_pending_responses(responses: Iterable[PendingResponseView], max_count: int) -> str:
    """Return text such as "**Kestrel** to defend, **Guard 1** to resist and 2 more"."""
    texts = dict.fromkeys(f"{_format_responder(response)} to {response.action}" for response in responses)
    return format_list(truncate_list(list(texts), max_count))


def format_turn(turn: TurnView) -> str:
    return f"{escape_markdown(turn.name) if turn.name else 'an NPC'} is up"


def _format_responder(response: PendingResponseView) -> str:
    if response.name:
        return format_bold(response.name, 30)
    return f"<@{response.user_id}>" if response.user_id else "anyone"

"""Shared parts of dice-pool cards: the pool, its faces and the Edge buttons."""

from collections.abc import Sequence
from functools import lru_cache

from bot.core.formatting import format_count, format_signed, truncate_text
from bot.shadowrun.characters.rules.pools import Pool
from bot.shadowrun.checks.formatting import format_edge_use, format_glitch
from bot.shadowrun.checks.views.subrolls import (
    DiceView,
    EdgeOddsView,
    EdgeOfferView,
    SubrollView,
    ThresholdView,
)
from bot.shadowrun.dice.rules.dice_results import LIMIT_REMOVING_EDGE_USES, DiceResult, get_glitch_faces
from bot.shadowrun.dice.rules.dice_rules import EdgeUse, Glitch
from bot.shadowrun.dice.rules.evaluation import Evaluation
from bot.shadowrun.dice.rules.limits import Limit, LimitType
from cogs.shadowrun.dice.faces import MAX_LISTED_FACES, format_faces
from cogs.ui import cards
from cogs.ui.button_layout import collapse_buttons
from cogs.ui.markdown import escape_markdown, format_italic, format_percent, join_parts
from cogs.ui.reply import Button, Colour

MAX_BRIEF_FACES = 20


def format_subroll_lines(
    subroll: SubrollView, label: str = "", *heading_parts: object, is_brief: bool = False
) -> list[str]:
    """Format the heading, dice and amendments of `subroll`."""
    proxy_credit = cards.format_proxy_credit(subroll.proxy_name)
    lines = [cards.format_heading(subroll.name, label, *heading_parts, subroll.edge, proxy_credit)]
    if subroll.dice and is_brief:
        lines.append(format_brief_dice(subroll.dice))
    elif subroll.dice:
        lines += format_dice_result_lines(subroll.dice.result)
        lines.append(format_italic(format_pool(subroll.dice.pool)))
        if subroll.dice.pool.limit:
            lines.append(_format_limit_line(subroll.dice.pool.limit, subroll.dice.result))
    elif subroll.is_sheet_visible:
        lines.append("The dice would show a secret, so they are for the GM alone.")
    if subroll.amendments:
        lines += format_amendment_lines(subroll)
    return [*lines, *map(escape_markdown, subroll.reminders)]


def format_brief_dice(dice: DiceView) -> str:
    size_text = format_count(dice.pool.size, "die", "dice")
    limit_text = dice.pool.limit and _format_limit_result(dice.pool.limit, dice.result)
    return join_parts(size_text, *format_dice_result_lines(dice.result, MAX_BRIEF_FACES), limit_text)


def format_pool_size_suffix(dice: DiceView | None) -> str:
    """Return text such as ` on 8 dice`, to follow a hit count, or an empty string if `dice` are secret."""
    return f" on {format_count(max(0, dice.pool.size), 'die', 'dice')}" if dice else ""


def format_limit(limit: Limit | None) -> str:
    """Return text such as `Physical limit 5`, or an empty string if `limit` is None."""
    if limit is None:
        return ""
    if limit.max_hits is None:
        return f"{limit.type} unknown, so none applied"
    return f"{'Limit' if limit.type is LimitType.MANUAL else limit.type} {limit.max_hits}"


def _format_limit_result(limit: Limit, dice_result: DiceResult) -> str:
    """Format `limit` with the hits that it dropped, or its removal by Edge."""
    if dice_result.edge_use in LIMIT_REMOVING_EDGE_USES:
        return "No limit" if limit.max_hits is None else f"{format_limit(limit)} lifted"
    if dice_result.dropped_hits:
        return f"{format_limit(limit)} drops {dice_result.dropped_hits} of {dice_result.rolled_hits} hits"
    return format_limit(limit)


def _format_limit_line(limit: Limit, dice_result: DiceResult) -> str:
    text = _format_limit_result(limit, dice_result)
    if limit.max_hits is None and dice_result.edge_use not in LIMIT_REMOVING_EDGE_USES:
        return f"{text}. To give one, end the pool with `[5]`."
    return text


def format_amendment_lines(subroll: SubrollView) -> list[str]:
    lines = []
    for amendment in subroll.amendments:
        text = amendment.author_name
        if amendment.dice_delta is not None:
            text += f": {format_signed(amendment.dice_delta)}"
        if amendment.reason:
            text += f", {amendment.reason}"
        lines.append(f"*Amended by {escape_markdown(text, 150)}*")
    return lines


def format_threshold_lines(threshold: ThresholdView | None) -> list[str]:
    """Format the net hits of a success, or a failure's shortfall and the odds of each Edge use."""
    if threshold is None:
        return []
    hits, evaluation = threshold.required_hits, threshold.evaluation
    if evaluation.success:
        return [f"Threshold {hits} · {format_count(evaluation.net_hits, 'net hit')}"]
    shortfall_line = f"Threshold {hits} · {format_count(hits - evaluation.hits, 'hit')} short"
    return [shortfall_line, *format_edge_odds_lines(threshold.edge_odds, "succeed")]


def format_edge_odds_lines(edge_odds: EdgeOddsView, goal_verb: str) -> list[str]:
    lines = []
    for use, probability in edge_odds.probabilities.items():
        outcome = "it still fails" if probability is None else f"{format_percent(probability)} to {goal_verb}"
        lines.append(f"{format_edge_use(use, edge_odds.edition)}: {outcome}")
    return lines


def build_edge_button_rows(offers: Sequence[EdgeOfferView]) -> list[list[Button]]:
    """Return a row for each of `offers`, or one Edge button if they require the menu."""
    rows = list(map(build_edge_button_row, offers))
    return collapse_buttons(rows)[:1] if offers and offers[0].requires_menu else rows


def build_edge_button_row(offer: EdgeOfferView) -> list[Button]:
    """Of two uses with the same label, keep `EdgeUse.DICE`, the later, which also serves an empty pool."""
    uses_by_label = {format_edge_use(use, offer.edition): use for use in offer.uses}
    menu_button = cards.build_roll_button(offer.roll, "Edge", "edge_menu")
    return [
        cards.build_roll_button(
            offer.roll, " · ".join((label, *offer.qualifiers)), "edge", offer.subroll_index, use
        )._replace(menu_button=menu_button)
        for label, use in uses_by_label.items()
    ]


@lru_cache(maxsize=256)
def format_pool(pool: Pool) -> str:
    """Return text such as `9 dice = Agility 5 + Pistols 4`."""
    size_text = format_count(pool.size, "die", "dice")
    if len(pool.terms) == 1 and not pool.terms[0].name:
        return size_text
    terms = (
        f"{'−' if dice < 0 else '+'} {escape_markdown(name, 40)} {abs(dice)}".replace("  ", " ")
        for name, dice in pool.terms
    )
    return f"{size_text} = {truncate_text(' '.join(terms).removeprefix('+ '), 600)}"


def format_dice_result_lines(dice_result: DiceResult, max_faces: int = MAX_LISTED_FACES) -> list[str]:
    """Format the initial faces, followed by the effect of any Edge use."""
    if dice_result.bought_hits is not None:
        return ["Bought at 4 dice a hit, with none thrown."]
    glitch_faces = get_glitch_faces(dice_result.rushed)
    initial_text = (
        format_faces(dice_result.initial_faces, glitch_faces=glitch_faces, max_faces=max_faces)
        or "No dice to throw."
    )
    if dice_result.edge_use is None:
        return [initial_text]
    additional_text = format_faces(dice_result.additional_faces, max_faces=max_faces)
    label = dice_result.rules.edge_result_labels[dice_result.edge_use]
    match dice_result.edge_use:
        case EdgeUse.BEFORE:
            edge_text = f"{label}: {len(dice_result.initial_faces)} dice in all"
            return [
                initial_text,
                join_parts(edge_text, additional_text and f"sixes again: {additional_text}"),
            ]
        case EdgeUse.LONG_SHOT:
            return [f"{label}: {initial_text}"]
        case EdgeUse.NEGATE:
            effect = (
                "made the critical glitch an ordinary one"
                if dice_result.is_glitch
                else "cancelled the glitch"
            )
            return [initial_text, f"{label} {effect}."]
    lines = [initial_text, f"{label}: {additional_text}"]
    if dice_result.hits and dice_result.glitch is Glitch.CRITICAL:
        lines.append("The critical glitch stays.")
    return lines


def format_hits_and_glitch(evaluation: Evaluation) -> str:
    """Format the hits and glitch of a subroll, for a card whose title shows the outcome."""
    return join_parts(format_count(evaluation.hits, "hit"), format_glitch(evaluation))


def get_evaluation_colour(evaluation: Evaluation) -> Colour:
    if evaluation.glitch:
        return Colour.CRITICAL_FAILURE if evaluation.critical_glitch else Colour.GLITCH
    if evaluation.success:
        return Colour.CRITICAL_SUCCESS if evaluation.critical_success else Colour.SUCCESS
    return Colour.FAILURE if evaluation.failure else Colour.DEFAULT

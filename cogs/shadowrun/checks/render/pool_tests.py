"""Cards of success, opposed, teamwork and group tests."""

from bot.core.formatting import format_count
from bot.shadowrun.checks.formatting import format_evaluation, format_glitch
from bot.shadowrun.checks.views.pool_tests import (
    GroupTestView,
    OpposedTestView,
    ResultView,
    SuccessTestView,
    TeamworkTestView,
)
from cogs.shadowrun.checks.render.subrolls import (
    build_edge_button_rows,
    format_amendment_lines,
    format_brief_dice,
    format_edge_odds_lines,
    format_hits_and_glitch,
    format_subroll_lines,
    format_threshold_lines,
    get_evaluation_colour,
)
from cogs.ui import cards
from cogs.ui.cards import Card, build_roll_button
from cogs.ui.markdown import escape_markdown, format_bold, join_parts
from cogs.ui.reply import ButtonStyle


def format_result_lines(result: ResultView, label: str = "", is_brief: bool = False) -> list[str]:
    """Format a subroll with its hits in the heading."""
    hits_text = format_hits_and_glitch(result.evaluation)
    return format_subroll_lines(result.subroll, label, hits_text, is_brief=is_brief)


def render_success_test(test: SuccessTestView) -> Card:
    return Card(
        format_evaluation(test.result.evaluation),
        format_subroll_lines(test.result.subroll, test.label) + format_threshold_lines(test.threshold),
        get_evaluation_colour(test.result.evaluation),
        modification_buttons=build_edge_button_rows(test.edge_offers),
    )


def render_opposed_test(test: OpposedTestView) -> Card:
    challenger = test.results[0]
    lines = format_result_lines(challenger, test.label)
    if test.challenge:
        card = cards.render_challenge_card(
            test.challenge, format_hits_and_glitch(challenger.evaluation), lines
        )
        edge_button = build_roll_button(test.challenge.roll, "Oppose with Edge", "oppose_edge")
        card.response_buttons = [*card.response_buttons, edge_button]
    else:
        odds_lines = [format_edge_odds_lines(odds, "win") for odds in test.edge_odds] or [[], []]
        lines += [*odds_lines[0], "", *format_result_lines(test.results[1]), *odds_lines[1]]
        card = Card(_format_opposed_title(test.results), lines, get_evaluation_colour(challenger.evaluation))
    card.modification_buttons = build_edge_button_rows(test.edge_offers)
    return card


def render_teamwork_test(test: TeamworkTestView) -> Card:
    helper_lines = _format_helper_lines(test)
    if test.leader_test:
        card = render_success_test(test.leader_test)
        card.lines += ["", *helper_lines]
        dice = test.leader_test.result.subroll.dice
        if dice and dice.pool.max_hits and test.limit_bonus:
            card.lines.append(f"The limit includes +{test.limit_bonus} for teamwork.")
        return card
    heading = cards.format_heading(
        test.leader_name,
        test.label,
        test.pool_expression and f"leads with {escape_markdown(test.pool_expression)}",
        test.base_threshold and f"threshold {test.base_threshold}",
    )
    return Card(
        f"Teamwork · {format_count(len(test.helper_results), 'helper')}",
        [heading, *(helper_lines or ["Helpers press **Help**. Then the leader presses **Roll**."])],
        response_buttons=[
            build_roll_button(test.roll, "Help", "assist"),
            build_roll_button(test.roll, "Roll", "lead", style=ButtonStyle.PRIMARY),
            build_roll_button(test.roll, "Help with Edge", "assist", 1),
            build_roll_button(test.roll, "Roll with Edge", "lead", 1),
        ],
        modification_buttons=build_edge_button_rows(test.edge_offers),
    )


def render_group_test(test: GroupTestView) -> Card:
    lines = [line for result in test.ranked_results for line in _format_ranking_lines(result)]
    title = join_parts(
        test.pool_expression[:1].upper() + test.pool_expression[1:],
        test.threshold and f"threshold {test.threshold}",
    )
    successes = [result.evaluation.success for result in test.ranked_results] if test.threshold else None
    card = cards.render_group_roll_card(test.group, title, successes, lines)
    card.modification_buttons = build_edge_button_rows(test.edge_offers)
    if card.response_buttons:
        edge_button = build_roll_button(test.group.roll, "Roll with Edge", "call", 1)
        card.response_buttons = [*card.response_buttons, edge_button]
    return card


def _format_opposed_title(results: list[ResultView]) -> str:
    """Format the winner's name and result, or a tie and the worse glitch of the two `results`."""
    for result in results:
        if result.evaluation.success:
            return join_parts(
                f"{escape_markdown(result.subroll.name, 100)} wins",
                format_count(result.evaluation.net_hits, "net hit"),
                result.evaluation.critical_success and "Critical success",
                format_glitch(result.evaluation),
            )
    worst_result = max(
        results, key=lambda result: (result.evaluation.critical_glitch, result.evaluation.glitch)
    )
    return join_parts("Tie", format_glitch(worst_result.evaluation))


def _format_helper_lines(test: TeamworkTestView) -> list[str]:
    """Format each helper's roll, and any threshold increase from their critical glitches."""
    lines = []
    for result in test.helper_results:
        lines += format_result_lines(result, "helps", is_brief=True)
    base, raised = test.base_threshold, test.raised_threshold
    if base and raised and raised > base:
        cause = format_count(raised - base, "critical glitch", "critical glitches")
        lines.append(f"The threshold rises from {base} to {raised}, for {cause}.")
    return lines


def _format_ranking_lines(result: ResultView) -> list[str]:
    subroll = result.subroll
    proxy_credit = cards.format_proxy_credit(subroll.proxy_name)
    lines = [join_parts(format_bold(subroll.name, 30), format_evaluation(result.evaluation), proxy_credit)]
    if subroll.dice:
        lines.append(f"↳ {format_brief_dice(subroll.dice)}")
    return lines + format_amendment_lines(subroll)

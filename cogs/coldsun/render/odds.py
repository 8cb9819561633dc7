"""Renders the odds of a check, with a chart."""

from collections.abc import Callable

from bot.coldsun.formatting import format_evaluation
from bot.coldsun.rules.checks import MAX_DEGREES, Evaluation, Take, evaluate_all_rolls, evaluate_check
from bot.coldsun.rules.modifiers import sum_modifiers
from bot.coldsun.views.checks import OddsView
from bot.core.formatting import format_signed
from bot.core.probability import Probability
from bot.reports.chart import Bar
from cogs.coldsun.render.formatting import format_dc, format_modifier_lines
from cogs.ui.charts import render_chart_upload
from cogs.ui.markdown import format_percent, join_parts
from cogs.ui.reply import Reply


def render_odds_reply(odds: OddsView, is_under_pressure: bool) -> Reply:
    difficulty, modifiers = odds.difficulty, odds.modifiers
    modifier = sum_modifiers(modifiers)
    evaluations = evaluate_all_rolls(modifier, difficulty.dc)

    def calculate_probability(predicate: Callable[[Evaluation], bool]) -> Probability:
        return Probability.from_cases((predicate(evaluation), 1) for evaluation in evaluations)

    def calculate_degree_probability(degrees: int) -> Probability:
        return calculate_probability(lambda result: result.is_success and result.degrees == degrees)

    success = calculate_probability(lambda result: result.is_success)
    critical_success = calculate_probability(lambda result: result.is_critical and result.is_success)
    critical_failure = calculate_probability(lambda result: result.is_critical and not result.is_success)
    negative_threshold = calculate_probability(lambda result: result.is_negative_threshold)
    plain_failure = calculate_probability(
        lambda result: not (result.is_success or result.is_negative_threshold)
    )
    success_by_degrees = {
        degrees: calculate_degree_probability(degrees) for degrees in range(MAX_DEGREES + 1)
    }

    threshold_texts = [
        f"+{degrees} {format_percent(probability)}"
        for degrees, probability in success_by_degrees.items()
        if degrees and probability.true_weight
    ]
    take_ten_text = format_evaluation(evaluate_check(Take.TEN, modifier, difficulty.dc), Take.TEN)
    lines = [
        f"3d6 {format_signed(modifier)} against {format_dc(difficulty)}",
        *format_modifier_lines(modifiers),
        f"Success {format_percent(success)}",
        f"Critical success {format_percent(critical_success)}",
        f"Critical failure {format_percent(critical_failure)}",
        f"Negative Threshold {format_percent(negative_threshold)}",
        f"Threshold {join_parts(*threshold_texts) or 'is out of reach'}",
        "",
        f"**Take 10**: {'not under pressure' if is_under_pressure else take_ten_text}",
    ]
    bars = [Bar("Neg.", negative_threshold.value, False), Bar("Fail", plain_failure.value, False)]
    bars += [
        Bar(f"+{degrees}" if degrees else "Pass", probability.value, True)
        for degrees, probability in success_by_degrees.items()
    ]
    chart = render_chart_upload("Chance of each outcome, %", "From Negative Threshold to Threshold +5", bars)
    return Reply(f"{format_percent(success)} to succeed", lines, upload=chart)

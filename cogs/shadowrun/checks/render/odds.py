"""Replies for Shadowrun's /odds commands: text and a chart."""

from math import ceil

from bot.core.formatting import format_count
from bot.core.probability import Probability
from bot.reports.chart import Bar, trim_tails
from bot.shadowrun.characters.rules.pool_rules import load_pool_rules
from bot.shadowrun.characters.rules.pools import Pool
from bot.shadowrun.checks.formatting import format_edge_use
from bot.shadowrun.checks.rules import odds as odds_rules
from bot.shadowrun.checks.rules.odds import ExtendedOdds, OpposedOdds, TestOdds
from bot.shadowrun.checks.views.extended import TaskView
from bot.shadowrun.dice.rules.dice_rules import EdgeUse
from bot.shadowrun.dice.rules.edge import EdgePool
from bot.shadowrun.dice.rules.editions import Edition
from bot.shadowrun.dice.rules.rulesets import RULE_SETS
from cogs.shadowrun.checks.render.extended import format_task_duration
from cogs.shadowrun.checks.render.subrolls import format_limit, format_pool
from cogs.ui.charts import render_chart_upload
from cogs.ui.markdown import format_percent, join_parts
from cogs.ui.reply import Reply

MAX_ROLLS_SHOWN = 12
AFTER_ROLL_USES = (EdgeUse.DICE, EdgeUse.REROLL, EdgeUse.NEGATE)


def render_success_odds(
    pool: Pool, threshold: int | None, edge: EdgePool, spends_edge: bool, rule_set_name: str
) -> Reply:
    """Render the odds of `pool`, with Edge spent before the roll if `spends_edge`, and compare Edge uses."""
    rule_set = RULE_SETS[rule_set_name]
    uses = _list_edge_uses(pool)
    distributions = {
        use: odds_rules.compute_pool_distribution(pool, rule_set.edition, use, edge.rating, threshold or 0)
        for use in [None, *(uses if edge.rating else ())]
    }
    odds_by_use = {
        use: odds_rules.compute_success_odds(distribution, threshold, rule_set)
        for use, distribution in distributions.items()
    }
    selected_use = uses[0] if spends_edge else None
    odds = odds_by_use[selected_use]

    lines = [
        join_parts(
            _format_pool_and_limit(pool),
            threshold and f"threshold {threshold}",
            selected_use and format_edge_use(selected_use, rule_set.edition),
            f"{rule_set_name} rules",
        )
    ]
    if threshold:
        title = f"{format_percent(odds.success)} to succeed"
        lines.append(f"Success {format_percent(odds.success)}")
        if rule_set.critical_net_hits:
            lines.append(f"Critical success {format_percent(odds.critical_success)}")
    else:
        title = f"{odds.expected_hits:.1f} hits expected"
        lines.append(f"Success (any hit) {format_percent(odds.success)}")
    lines += [
        f"Glitch {format_percent(odds.glitch)}",
        f"Critical glitch {format_percent(odds.critical_glitch)}",
        f"Expected hits {odds.expected_hits:.1f}",
    ]
    if edge.remaining:
        lines += [
            "",
            f"**With Edge {edge.rating}**",
            *_format_edge_comparison(odds_by_use, threshold, rule_set.edition),
        ]
    elif edge.rating:
        lines += ["", f"No Edge is left to spend ({edge})."]

    required_hits = threshold or 1
    bars = [
        Bar(str(hits), weight, hits >= required_hits)
        for hits, weight in enumerate(distributions[selected_use].hit_weights)
    ]
    chart = render_chart_upload(
        "Chance of each number of hits, %", f"Hits (green: {required_hits} or more)", trim_tails(bars)
    )
    return Reply(title, lines, upload=chart)


def _list_edge_uses(pool: Pool) -> list[EdgeUse]:
    """Return the uses of Edge on `pool`. The first is the one that applies before the roll."""
    if pool.size > 0:
        return [EdgeUse.BEFORE, *AFTER_ROLL_USES]
    return [EdgeUse.LONG_SHOT]


def _format_pool_and_limit(pool: Pool) -> str:
    return join_parts(format_pool(pool), format_limit(pool.limit))


def _format_edge_choice(use: EdgeUse | None, edition: Edition) -> str:
    return format_edge_use(use, edition) if use else "No Edge"


def _insert_after_roll_heading(lines_by_use: dict[EdgeUse | None, str]) -> list[str]:
    lines = [line for use, line in lines_by_use.items() if use not in AFTER_ROLL_USES]
    after_roll_lines = [line for use, line in lines_by_use.items() if use in AFTER_ROLL_USES]
    return [*lines, "*After the roll:*", *after_roll_lines] if after_roll_lines else lines


def _format_edge_comparison(
    odds_by_use: dict[EdgeUse | None, TestOdds], threshold: int | None, edition: Edition
) -> list[str]:
    lines_by_use = {}
    for use, odds in odds_by_use.items():
        label = _format_edge_choice(use, edition)
        if threshold:
            label += f": {format_percent(odds.success)}"
        summary = join_parts(label, f"{odds.expected_hits:.1f} hits")
        glitch_text = (
            f"glitch {format_percent(odds.glitch)} · critical glitch {format_percent(odds.critical_glitch)}"
        )
        lines_by_use[use] = f"{summary}\n↳ {glitch_text}"
    scores = {
        use: _compute_odds_ratio(odds.success) if threshold else odds.expected_hits
        for use, odds in odds_by_use.items()
    }
    return [*_insert_after_roll_heading(lines_by_use), _format_best_use(scores, edition)]


def _compute_odds_ratio(probability: Probability) -> float:
    """Near certainty, probabilities round to 1 but success-to-failure ratios still differ."""
    return probability.true_weight / (probability.false_weight or 1e-300)


def _format_best_use(scores: dict[EdgeUse | None, float], edition: Edition) -> str:
    """On a tie, prefer no Edge, then Edge after the roll, which may not need to be spent."""
    best_use = max(
        scores, key=lambda use: (float(f"{scores[use]:.9g}"), use is None, use is not EdgeUse.BEFORE)
    )
    timing_text = ", after the roll" if best_use in AFTER_ROLL_USES else ""
    return f"Best: **{_format_edge_choice(best_use, edition)}**{timing_text}"


def render_opposed_odds(
    pool: Pool, opposing_pool: Pool, edge: EdgePool, spends_edge: bool, rule_set_name: str
) -> Reply:
    """Render the odds of an opposed test, with Edge spent on `pool` before the roll if `spends_edge`."""
    rule_set = RULE_SETS[rule_set_name]
    edition = rule_set.edition
    opposing_distribution = odds_rules.compute_pool_distribution(opposing_pool, edition)

    def compute_odds(use: EdgeUse | None) -> OpposedOdds:
        distribution = odds_rules.compute_pool_distribution(
            pool, edition, use, edge.rating, opposing_pool.size
        )
        return odds_rules.compute_opposed_odds(distribution, opposing_distribution, rule_set)

    odds = compute_odds(EdgeUse.BEFORE if spends_edge else None)
    lines = [
        join_parts(
            format_pool(pool), f"with Edge {edge.rating}" if spends_edge else format_limit(pool.limit)
        ),
        f"against {_format_pool_and_limit(opposing_pool)}",
        f"Win {format_percent(odds.win)}",
        f"Tie {format_percent(odds.tie)}",
        f"Lose {format_percent(odds.lose)}",
    ]
    if edge.remaining and load_pool_rules(edition).has_limits:  # Limits make the best use hard to guess.
        uses: list[EdgeUse | None] = [
            use for use in (None, *_list_edge_uses(pool)) if use is not EdgeUse.NEGATE
        ]
        win_by_use = {use: compute_odds(use).win for use in uses}
        lines += ["", f"**To win with Edge {edge.rating}**", *_format_win_comparison(win_by_use, edition)]
    bars = [
        Bar(f"{margin:+}" if margin else "0", weight, margin > 0)
        for margin, weight in odds.margin_distribution.items()
    ]
    chart = render_chart_upload(
        "Chance of each margin, %", "Your hits minus theirs (green: you win)", trim_tails(bars)
    )
    return Reply(f"{format_percent(odds.win)} to win", lines, upload=chart)


def _format_win_comparison(win_by_use: dict[EdgeUse | None, Probability], edition: Edition) -> list[str]:
    lines_by_use = {
        use: f"{_format_edge_choice(use, edition)}: {format_percent(win)}" for use, win in win_by_use.items()
    }
    scores = {use: _compute_odds_ratio(win) for use, win in win_by_use.items()}
    return [*_insert_after_roll_heading(lines_by_use), _format_best_use(scores, edition)]


def render_extended_odds(pool: Pool, task: TaskView, rule_set_name: str) -> Reply:
    assert task.threshold is not None  # The user has just entered it.
    odds = odds_rules.compute_extended_odds(
        pool.size,
        task.threshold,
        task.max_rolls,
        task.interval.is_rushed,
        RULE_SETS[rule_set_name],
        pool.max_hits,
    )
    lines = [
        join_parts(
            _format_pool_and_limit(pool),
            f"threshold {task.threshold}",
            task.interval.is_rushed and "rushed",
            task.max_rolls and f"at most {format_count(task.max_rolls, 'roll')}",
            f"{rule_set_name} rules",
        )
    ]
    bars = []
    for roll_count in _select_roll_counts(odds):
        probability = odds.cumulative_success[roll_count - 1]
        duration = format_task_duration(task.interval, roll_count)
        lines.append(f"By roll {roll_count} ({duration}): {format_percent(probability)}")
        bars.append(Bar(str(roll_count), probability.value, True))
    if odds.failure.true_weight:
        lines.append(f"The task fails: {format_percent(odds.failure)}")
    if odds.expected_rolls:
        expected_duration = format_task_duration(task.interval, odds.expected_rolls)
        title = f"{odds.expected_rolls:.1f} rolls expected · {expected_duration}"
        if odds.failure.true_weight:
            lines.append("The expected time is that of a task that succeeds.")
    elif odds.failure.false_weight:
        title = "Next to no chance of finishing"
    else:
        title = "It cannot be finished"
    return Reply(title, lines, upload=render_chart_upload("Chance to have finished, %", "Rolls made", bars))


def _select_roll_counts(odds: ExtendedOdds) -> range:
    """Return at most `MAX_ROLLS_SHOWN` evenly spaced roll counts to list.

    They end where success reaches 99.9% of its final probability. If there are too many rolls to list
    them all, those with less than a 0.05% probability of success are omitted.
    """
    probabilities = [probability.value for probability in odds.cumulative_success]
    last_count = next(
        count for count, value in enumerate(probabilities, 1) if value >= probabilities[-1] * 0.999
    )
    first_count = 1
    if last_count > MAX_ROLLS_SHOWN:
        first_count = next(
            (count for count, value in enumerate(probabilities, 1) if value >= 0.0005), last_count
        )
    stride = ceil((last_count - first_count + 1) / MAX_ROLLS_SHOWN)
    return range(last_count, first_count - 1, -stride)[::-1]

"""The reply to /odds cast."""

from bot.core.formatting import format_count, format_list
from bot.reports.chart import Bar
from bot.shadowrun.characters.rules.damage import Track
from bot.shadowrun.magic.rules.casting_rules import CastingRules
from bot.shadowrun.magic.rules.odds import ForceOdds, OddsRequest
from bot.shadowrun.magic.views.odds import CastOddsView
from cogs.shadowrun.checks.render.subrolls import format_pool
from cogs.shadowrun.combat.render.secondary_damage import format_damage_code
from cogs.ui.charts import render_chart_upload
from cogs.ui.markdown import escape_markdown, format_italic, format_percent, join_parts
from cogs.ui.reply import Reply

LEGEND = "Force · it works · drain: the boxes to expect, and the chance of none"


def render_cast_odds(odds: CastOddsView, selected_force: int, edge_dice: int) -> Reply:
    request = OddsRequest(
        odds.pool.size,
        edge_dice,
        odds.threshold or 1,
        odds.resistance_pool_sizes,
        odds.drain_pool.size,
        odds.drains_by_force,
        odds.magic,
        odds.reagents,
    )
    rows = CastingRules.load(odds.edition).calculate_odds(request)
    (selected_row,) = (row for row in rows if row.force == selected_force)
    lines = [
        join_parts(
            format_pool(odds.pool),
            f"with Edge {edge_dice}" if edge_dice else "",
            f"limit {odds.reagents} from reagents" if odds.reagents and not edge_dice else "",
            f"threshold {odds.threshold}" if odds.threshold else "",
        )
    ]
    if odds.resistance_pool_sizes:
        lines.append(_format_resistance_line(odds.resistance_pool_sizes, odds.is_estimate))
    lines += [f"Drain: {format_pool(odds.drain_pool)}", "", format_italic(LEGEND)]
    lines += [_format_force_odds(row, is_selected=row is selected_row) for row in rows]
    bars = [
        Bar(
            str(row.force),
            row.success_probability.value,
            row.drain.track is Track.STUN and not row.physical_probability,
        )
        for row in rows
    ]
    percentage = format_percent(selected_row.success_probability)
    return Reply(
        f"{percentage} for {escape_markdown(odds.spell_name, 100)} to work at Force {selected_force}",
        lines,
        upload=render_chart_upload("Chance that it works, %", "Force (green: drain is Stun)", bars),
    )


def _format_resistance_line(pool_sizes: list[int], is_estimate: bool) -> str:
    if len(pool_sizes) > 1:
        line = f"Against {format_list(map(str, pool_sizes))} dice, to beat any one"
    else:
        line = f"Against {format_count(pool_sizes[0], 'die', 'dice')}"
    if is_estimate:
        line += ". That is a guess, which `against` changes."
    return line


def _format_force_odds(row: ForceOdds, is_selected: bool) -> str:
    drain_text = (
        f"{format_damage_code(row.drain)}: {row.expected_drain_boxes:.1f}, "
        f"none {format_percent(row.no_drain_probability)}"
    )
    if row.physical_probability is not None:
        drain_text += f", Physical {format_percent(row.physical_probability)}"
    line = join_parts(f"F{row.force}", format_percent(row.success_probability), drain_text)
    return f"**{line}**" if is_selected else line

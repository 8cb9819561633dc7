"""The card of a surprise test."""

from bot.shadowrun.initiative.views.surprise import SurpriseTestView
from cogs.shadowrun.checks.render.subrolls import (
    build_edge_button_rows,
    format_amendment_lines,
    format_dice_result_lines,
    format_hits_and_glitch,
    format_pool,
)
from cogs.ui.cards import Card
from cogs.ui.group_cards import format_squad_name
from cogs.ui.markdown import format_bold, format_italic, join_parts

THRESHOLD_RULE_TEXT = (
    "*Under {threshold} hits costs 10 Initiative, and all defence until your action phase; "
    "`/init edge` keeps the defence. A critical glitch also costs that phase. "
    "Ambushers can defend against their prey.*"
)
OPPOSED_RULE_TEXT = (
    "*Until this pass ends, nobody can act or defend against anyone with more hits. "
    "Ambushers are not surprised by their prey.*"
)


def render_surprise_test(test: SurpriseTestView) -> Card:
    lines = []
    for result in test.ranked_results:
        name = format_bold(format_squad_name(result.names), 40)
        has_failed = test.threshold and not result.evaluation.success
        hits_text = format_hits_and_glitch(result.evaluation)
        lines.append(join_parts(name, hits_text, result.is_ambusher and "in ambush", has_failed and "failed"))
        if dice := result.subroll.dice:
            if not result.is_npc_roll:
                lines += format_dice_result_lines(dice.result)
            lines.append(format_italic(format_pool(dice.pool)))
        lines += format_amendment_lines(result.subroll)
    rule_text = THRESHOLD_RULE_TEXT.format(threshold=test.threshold) if test.threshold else OPPOSED_RULE_TEXT
    return Card(
        "Surprise",
        [*lines, "", rule_text],
        modification_buttons=build_edge_button_rows(test.edge_offers),
    )

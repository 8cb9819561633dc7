"""The Extinguish button, and the card of its test."""

from bot.shadowrun.combat.views.burning import ExtinguishTestView
from cogs.shadowrun.checks.render.pool_tests import format_result_lines
from cogs.shadowrun.checks.render.subrolls import build_edge_button_rows
from cogs.shadowrun.combat.render.next_actions import build_next_action_buttons, format_violation_lines
from cogs.ui.cards import Card
from cogs.ui.markdown import join_parts
from cogs.ui.reply import Button


def build_extinguish_buttons(burning_character_id: int | None) -> list[Button]:
    return [Button("Extinguish", ("extinguish", burning_character_id))] if burning_character_id else []


def render_extinguish_test(test: ExtinguishTestView) -> Card:
    title = "The fire is out"
    if test.burning_character_id:
        title = join_parts("Still burning", test.remaining_damage and f"{test.remaining_damage}P")
    return Card(
        title,
        [*format_result_lines(test.result, "puts out the fire"), *format_violation_lines(test.violation)],
        modification_buttons=build_edge_button_rows(test.edge_offers),
        next_action_buttons=[
            *build_extinguish_buttons(test.burning_character_id),
            *build_next_action_buttons(test.next_actions),
        ],
    )

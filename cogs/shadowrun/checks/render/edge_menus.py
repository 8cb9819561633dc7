"""The ephemeral menu of a user's Edge choices."""

from bot.core.formatting import format_count
from bot.shadowrun.checks.formatting import format_edge_use
from bot.shadowrun.checks.views.edge_menus import EdgeChoiceView, EdgeMenuView
from cogs.shadowrun.checks.render.subrolls import build_edge_button_row, format_hits_and_glitch
from cogs.ui.cards import build_roll_button, format_heading
from cogs.ui.markdown import format_percent
from cogs.ui.reply import Reply


def render_edge_menu(menu: EdgeMenuView) -> Reply:
    lines = [line for choice in menu.choices for line in _format_choice_lines(choice)]
    rows = [build_edge_button_row(choice.offer) for choice in menu.choices]
    if menu.next_start_index:
        rows.append([build_roll_button(menu.roll, "More", "edge_menu", menu.next_start_index)])
    return Reply("Spend Edge", lines, buttons=rows, is_ephemeral=True)


def _format_choice_lines(choice: EdgeChoiceView) -> list[str]:
    label = f"{choice.role} against {choice.opponent_name}" if choice.opponent_name else choice.role
    lines = [format_heading(choice.name, label, format_hits_and_glitch(choice.evaluation), choice.edge)]
    for use, probabilities in choice.probabilities.items():
        odds_text = ", ".join(
            f"{format_percent(probability)} to add {format_count(count, 'hit')}"
            for count, probability in probabilities.items()
        )
        goal_text = " and succeed" if choice.has_required_hits else ""
        lines.append(f"{format_edge_use(use, choice.offer.edition)}: {odds_text}{goal_text}")
    return [*lines, ""]

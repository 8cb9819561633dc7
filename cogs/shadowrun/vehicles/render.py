"""The cards of vehicle tests, rams and chase turns."""

from bot.core.formatting import format_count
from bot.shadowrun.checks.formatting import format_evaluation
from bot.shadowrun.vehicles.rules import BREAK_OFFS_TO_ESCAPE, REQUIRED_RANGES, ChaseRange, Stunt
from bot.shadowrun.vehicles.views import ChaseTurnView, RamView, VehicleTestView
from cogs.shadowrun.checks.render.pool_tests import format_result_lines
from cogs.shadowrun.checks.render.subrolls import build_edge_button_rows, get_evaluation_colour
from cogs.shadowrun.combat.render.attacks import render_single_attack
from cogs.shadowrun.combat.render.damage import build_crash_test_button
from cogs.shadowrun.combat.render.next_actions import format_violation_lines
from cogs.ui.cards import Card, build_roll_button
from cogs.ui.markdown import escape_markdown, join_parts


def render_vehicle_test(test: VehicleTestView) -> Card:
    evaluation = test.results[0].evaluation
    vehicle_name = "" if test.vehicle_name == test.results[0].subroll.name else test.vehicle_name
    label = join_parts(vehicle_name, test.stunt, test.threshold and f"threshold {test.threshold}")
    lines = format_result_lines(test.results[0], label)
    for result in test.results[1:]:
        lines += ["", *format_result_lines(result)]
    buttons = [build_crash_test_button(test.crash_test)] if test.crash_test else []
    if test.can_crash:
        buttons.append(build_roll_button(test.roll, "Crash", "crash"))
    if test.crash_note:
        lines.append(f"*{test.crash_note}*")
    return Card(
        format_evaluation(evaluation),
        [*lines, *_format_stunt_lines(test)],
        get_evaluation_colour(evaluation),
        modification_buttons=[*build_edge_button_rows(test.edge_offers), buttons],
    )


def render_ram(ram: RamView) -> Card:
    view = ram.single_attack
    damage_text = ram.damage_value is not None and f"{ram.damage_value}P + net hits; the rammer resists half"
    label = join_parts(ram.vehicle_name, f"{ram.speed} m a turn", damage_text)
    lines = [*format_result_lines(view.attacker, label), *format_violation_lines(view.attack.violation)]
    card = render_single_attack(view, lines, "rams")
    if len(view.targets) > 1:  # Only the first was rammed. The others are the rammer and the occupants.
        attacker_name = escape_markdown(view.attacker.subroll.name, 100)
        card.title = f"{attacker_name} rams {escape_markdown(view.targets[0].defender.name, 100)}"
    return card


def render_chase_turn(view: ChaseTurnView) -> Card:
    lines = [
        line
        for result, name in zip(view.results, view.vehicle_names, strict=True)
        for line in format_result_lines(result, "" if name == result.subroll.name else name)
    ]
    title = f"Chase turn {view.turn}"
    if view.range:
        stunts = ", ".join(stunt for stunt in Stunt if REQUIRED_RANGES.get(stunt, view.range) is view.range)
        lines.append(f"Each driver has one stunt, with `/vehicle test` or `/vehicle ram`: {stunts}.")
        return Card(join_parts(title, f"{view.range} range"), lines)
    if view.winner_index is None:
        outcome_text = "Tie: a GM sets the range"
    else:
        outcome_text = f"{escape_markdown(view.results[view.winner_index].subroll.name, 100)} sets the range"
    buttons = [
        build_roll_button(view.roll, chase_range.title(), "chase_range", index)
        for index, chase_range in enumerate(ChaseRange)
    ]
    return Card(
        join_parts(title, outcome_text),
        lines,
        response_buttons=buttons,
        modification_buttons=build_edge_button_rows(view.edge_offers),
    )


def _format_stunt_lines(test: VehicleTestView) -> list[str]:
    evaluation = test.results[0].evaluation
    if test.break_off_count >= BREAK_OFFS_TO_ESCAPE:
        return [f"**{escape_markdown(test.vehicle_name)} escapes.**"]
    if test.break_off_count:
        return [f"That is {test.break_off_count} of the {BREAK_OFFS_TO_ESCAPE} turns in a row to escape."]
    if test.stunt is Stunt.MANEUVER and evaluation.net_hits > 0:
        return [f"+{format_count(evaluation.net_hits, 'die', 'dice')} on the next chase turn."]
    return []

"""Renders the cards of checks and group checks."""

from bot.coldsun.formatting import format_evaluation
from bot.coldsun.rules.checks import Take
from bot.coldsun.rules.modifiers import sum_modifiers
from bot.coldsun.views.checks import CheckDiceView, CheckView, DamageView, GroupCheckView
from bot.core.durations import format_duration
from bot.core.formatting import format_signed
from cogs.coldsun.render.formatting import format_dc, format_dice_sum, format_modifier_lines
from cogs.dice.render import format_result_lines
from cogs.ui import cards
from cogs.ui.cards import Card
from cogs.ui.markdown import escape_markdown, format_bold, join_parts
from cogs.ui.reply import Button, ButtonStyle, Colour

# Keyed by (is_success, is_critical).
RESULT_COLOURS = {
    (True, True): Colour.CRITICAL_SUCCESS,
    (True, False): Colour.SUCCESS,
    (False, False): Colour.FAILURE,
    (False, True): Colour.CRITICAL_FAILURE,
}


def render_check_card(check: CheckView) -> Card:
    lines = [_format_heading(check)]
    if check.dice:
        lines += [_format_total(check, check.dice), *format_modifier_lines(check.dice.modifiers)]
    lines += format_modifier_lines(check.defense_modifiers, "Defense includes")
    if not check.is_automatic_failure:
        if check.duration_seconds:
            lines.append(f"It takes {format_duration(check.duration_seconds)}.")
        if check.take is Take.EIGHTEEN:
            lines.append("Any penalty for failure is suffered first.")
    if check.damage:
        lines += _format_damage_lines(check.damage)
    elif check.is_critical and check.is_success:
        lines.append("Three sixes usually give the best result that the task allows.")
    colour = RESULT_COLOURS[check.is_success, check.is_critical]
    if check.damage and check.target:
        lines.append(join_parts(format_bold(check.target.name, 100), check.target.health_text))
        colour = Colour.DAMAGE
    card = Card(check.result_text, lines, colour)
    if check.turn_revision is not None:
        card.next_action_buttons = [Button("Next", ("round", check.turn_revision), ButtonStyle.PRIMARY)]
    return card


def render_group_check_card(group_check: GroupCheckView) -> Card:
    lines = []
    for result in group_check.ranked_results:
        name = format_bold(result.name, 30)
        result_text = format_evaluation(result.evaluation, None)
        lines.append(join_parts(name, result_text, cards.format_proxy_credit(result.proxy_name)))
        if result.dice and result.dice.faces:
            lines.append(f"↳ {format_dice_sum(result.dice.faces, sum_modifiers(result.dice.modifiers))}")
        if result.dice and any(modifier.is_effect for modifier in result.dice.modifiers):
            lines += format_modifier_lines(result.dice.modifiers)[:1]
    modifiers_text = group_check.modifiers_text[:1].upper() + group_check.modifiers_text[1:]
    request_text = join_parts(modifiers_text, format_dc(group_check.difficulty))
    successes = [result.evaluation.is_success for result in group_check.ranked_results]
    return cards.render_group_roll_card(group_check.group, request_text, successes, lines)


def _format_heading(check: CheckView) -> str:
    target_text = f"at {escape_markdown(check.target.name, 100)}" if check.target else ""
    if check.difficulty:
        dc_text = format_dc(check.difficulty)
    elif check.dc_adjustment:
        dc_text = f"against its Defense {format_signed(check.dc_adjustment)}"
    else:
        dc_text = "against its Defense"
    return cards.format_heading(
        check.name, check.label, target_text, dc_text, cards.format_proxy_credit(check.proxy_name)
    )


def _format_total(check: CheckView, dice: CheckDiceView) -> str:
    if check.is_automatic_failure:
        return "No dice are thrown: the DC is more than 20 above the modifiers."
    modifier = sum_modifiers(dice.modifiers)
    if check.take is Take.AUTO:
        return f"No roll is needed: {format_signed(modifier)} already reaches the DC."
    if check.take:
        return f"Take {check.take} {format_signed(modifier)} = **{check.take.roll_value + modifier}**"
    return format_dice_sum(dice.faces, modifier)


def _format_damage_lines(damage: DamageView) -> list[str]:
    line = f"**{damage.points} damage**{damage.tracks_text}"
    if not damage.includes_degrees:
        line += ", and 1 more for each degree"
    roll = damage.roll
    if not roll:
        return [line]
    if roll.degrees:
        line += f" ({roll.total} + {roll.degrees} for degrees)"
    dice_lines = format_result_lines(roll.expression, roll.results) if roll.results else ()
    return [*dice_lines, join_parts(line, escape_markdown(roll.expression.label))]

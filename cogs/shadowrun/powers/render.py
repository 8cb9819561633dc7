"""The cards of a power and an escape test, and the Power form."""

from bot.core.formatting import format_count
from bot.shadowrun.characters.rules.powers import PowerKind
from bot.shadowrun.combat.views.secondary_damage import OpposedActionView
from bot.shadowrun.powers.views import PowerFormView, PowerRollView, PowerTargetView, PowerView
from cogs.shadowrun.characters.render import format_effect_modifiers
from cogs.shadowrun.checks.render.pool_tests import format_result_lines
from cogs.shadowrun.checks.render.subrolls import build_edge_button_rows
from cogs.shadowrun.combat.render.forms import build_modifier_menu, build_target_menu
from cogs.shadowrun.combat.render.next_actions import build_next_action_buttons, format_violation_lines
from cogs.shadowrun.combat.render.secondary_damage import render_opposed_action
from cogs.ui.cards import Card, build_roll_button, format_heading
from cogs.ui.forms import MAX_SELECT_OPTIONS, Form, SelectField
from cogs.ui.markdown import escape_markdown, format_bold, join_parts
from cogs.ui.reply import Button, ButtonStyle, Reply

MAX_DETAILED_TARGETS = 3


def render_power_roll(roll: PowerRollView) -> Card:
    label = roll.power.label if roll.power else "a power"
    lines = format_result_lines(roll.result, label) if roll.result else []
    lines += _format_rule_lines(roll.power) if roll.power else []
    for target in roll.targets:
        lines += _format_target_lines(target, is_detailed=len(roll.targets) <= MAX_DETAILED_TARGETS)
    if roll.healed_boxes is not None:
        lines.append(f"**Heals {format_count(roll.healed_boxes, 'box', 'boxes')}**")
    buttons = []
    if roll.is_pending:
        buttons.append(build_roll_button(roll.roll, "Resolve", "resolve_power", style=ButtonStyle.PRIMARY))
    if roll.can_escape:
        buttons.append(build_roll_button(roll.roll, "Escape", "escape"))
    return Card(
        escape_markdown(f"{roll.critter_name} uses {label}", 200),
        [*lines, *format_violation_lines(roll.violation)],
        response_buttons=buttons,
        modification_buttons=build_edge_button_rows(roll.edge_offers),
        next_action_buttons=build_next_action_buttons(roll.next_actions),
    )


def _format_rule_lines(power: PowerView) -> list[str]:
    return list(filter(None, (power.summary, power.note and f"Left to the table: {power.note}")))


def _format_target_lines(target: PowerTargetView, is_detailed: bool) -> list[str]:
    if target.is_pending:
        return [format_heading(target.name, "", "to resist")]
    outcome = "**unaffected**"
    if target.is_affected:
        effect = target.effect
        outcome = join_parts(
            format_bold(target.outcome) + (f" for {target.duration}" if target.duration else ""),
            target.net_hits and format_count(target.net_hits, "net hit"),
            effect and effect.modifiers and format_effect_modifiers(effect),
        )
    result_lines = format_result_lines(target.result) if target.result and is_detailed else []
    return [*result_lines, format_heading(target.name, "", outcome)]


def render_escape(action: OpposedActionView) -> Card:
    name = escape_markdown(action.initiator.subroll.name, 100)
    if not action.initiator.evaluation.success:
        return render_opposed_action(action, f"{name} is still held", "Escape", "Hold")
    card = render_opposed_action(action, f"{name} escapes", "Escape", "Hold")
    card.lines += ["", f"**{name} is free.**"]
    return card


def render_spell_or_power_prompt(revision: int) -> Reply:
    buttons = [Button("Spell", ("cast", revision, 1)), Button("Power", ("power", revision))]
    return Reply(content="Cast a spell, or use a power?", buttons=[buttons], is_ephemeral=True)


def render_power_description(power: PowerView) -> Reply:
    kind_text = "is passive: it needs no action."
    if power.kind is PowerKind.NARRATIVE:
        kind_text = "is narrative: it is left to the table, and nothing is rolled."
    lines = [f"{format_bold(power.label)} {kind_text}", power.summary, power.note]
    return Reply("Power", list(filter(None, lines)), is_ephemeral=True)


def render_power_form(form: PowerFormView) -> Form:
    names = form.power_names[:MAX_SELECT_OPTIONS]
    fields = [
        SelectField("power", "Power", {name: name for name in names}, names[:1]),
        build_target_menu(form.targets, "One or several. None for yourself", is_required=False),
        build_modifier_menu(),
    ]
    return Form(f"Power: {form.critter_name}", fields)

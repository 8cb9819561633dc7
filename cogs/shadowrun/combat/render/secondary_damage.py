"""Formatting of secondary damage, and the card of an opposed action."""

from bot.core.formatting import format_count
from bot.shadowrun.characters.formatting import format_effect_name
from bot.shadowrun.characters.rules.damage import DamageAmount
from bot.shadowrun.checks.formatting import format_damage_amount, format_glitch
from bot.shadowrun.combat.rules.toxins import PARALYSIS
from bot.shadowrun.combat.views.secondary_damage import FeedbackView, OpposedActionView, SecondaryDamageView
from bot.shadowrun.dice.rules.evaluation import Evaluation
from cogs.shadowrun.characters.render import (
    format_dropped_spell_lines,
    format_track_lines,
    format_track_summary,
)
from cogs.shadowrun.checks.render.pool_tests import format_result_lines
from cogs.shadowrun.checks.render.subrolls import (
    build_edge_button_rows,
    format_hits_and_glitch,
    format_subroll_lines,
    get_evaluation_colour,
)
from cogs.shadowrun.combat.render.next_actions import build_next_action_buttons, format_violation_lines
from cogs.ui.cards import Card
from cogs.ui.markdown import format_bold, format_italic, join_parts
from cogs.ui.reply import Colour

MANUAL_REMOVAL_REMINDER = "Outside a fight, that lasts until `/effect remove`."
PARALYSIS_REMINDER = "*Paralysis stops only physical actions. `/effect remove` lets the others through.*"


def render_opposed_action(
    action: OpposedActionView, outcome: str, label: str, opponent_label: str = ""
) -> Card:
    evaluation = action.initiator.evaluation
    lines = [
        *format_result_lines(action.initiator, label),
        "",
        *format_result_lines(action.opponent, opponent_label),
        *format_secondary_damage_lines(action.secondary_damage),
        *format_violation_lines(action.violation),
    ]
    return Card(
        join_parts(outcome, format_glitch(evaluation)),
        lines,
        get_secondary_damage_colour(action.secondary_damage, evaluation),
        modification_buttons=build_edge_button_rows(action.edge_offers),
        next_action_buttons=build_next_action_buttons(action.next_actions),
    )


def format_secondary_damage_lines(secondary_damage: list[SecondaryDamageView]) -> list[str]:
    lines = []
    for damage in secondary_damage:
        damage_taken = damage.damage_taken
        lines += ["", *format_subroll_lines(damage.result.subroll, *_list_heading_parts(damage))]
        if damage_taken.value:
            lines += format_track_lines(damage.model)
            lines += format_dropped_spell_lines(damage.sustained_before, damage.model)
        if damage.effects:
            lines += [
                f"**{join_parts(*map(format_effect_name, damage.effects))}**",
                *format_toxin_notes(damage),
            ]
        if damage.disorientation_minutes and not damage.model.is_dead:
            duration_text = format_count(damage.disorientation_minutes, "minute")
            lines.append(f"Out of VR, and −2 dice for {duration_text}: `/effect remove` ends that.")
    return lines


def format_secondary_damage_summary(damage: SecondaryDamageView) -> str:
    """Format `damage` as one line, without its dice."""
    return join_parts(
        format_bold(damage.result.subroll.name, 40),
        *_list_heading_parts(damage),
        format_track_summary(damage.model) if damage.damage_taken.value else "",
        *map(format_effect_name, damage.effects),
        *format_dropped_spell_lines(damage.sustained_before, damage.model),
    )


def _list_heading_parts(damage: SecondaryDamageView) -> tuple[str, str, str]:
    """Return the label, hits and result of `damage`."""
    label = f"{damage.role} {format_damage_code(damage.amount)}"
    if damage.is_toxin:
        label = f"{damage.role}, Power {damage.amount.value}"
    return label, format_hits_and_glitch(damage.result.evaluation), _format_result(damage)


def _format_result(damage: SecondaryDamageView) -> str:
    if damage.damage_taken.value:
        return f"**takes {format_damage_amount(damage.damage_taken)}**"
    if damage.is_toxin and damage.remaining_power:
        return f"**Power {damage.remaining_power} left**"
    return "**resisted**"


def format_toxin_notes(damage: SecondaryDamageView) -> list[str]:
    """Format the parts of a toxin's effects that the bot does not apply."""
    notes = [PARALYSIS_REMINDER] if PARALYSIS in damage.effects else []
    if damage.toxin_note and damage.effects:
        notes.append(format_italic(damage.toxin_note))
    return [*notes, MANUAL_REMOVAL_REMINDER] if damage.needs_manual_removal else notes


def get_secondary_damage_colour(
    secondary_damage: list[SecondaryDamageView], evaluation: Evaluation
) -> Colour:
    """Return `Colour.DAMAGE` if any `secondary_damage` was taken, even if `evaluation` is a success."""
    if any(damage.damage_taken.value for damage in secondary_damage):
        return Colour.DAMAGE
    return get_evaluation_colour(evaluation)


def format_feedback_lines(feedback: FeedbackView) -> list[str]:
    return format_secondary_damage_lines(feedback.resisted) + format_pending_feedback_lines(feedback)


def format_pending_feedback_lines(feedback: FeedbackView) -> list[str]:
    return [
        f"{format_bold(pending.name)} has {pending.role} {format_damage_code(pending.amount)} to **Resist**."
        for pending in feedback.pending
    ]


def format_damage_code(amount: DamageAmount) -> str:
    return f"{amount.value}{amount.track[0].upper()}"

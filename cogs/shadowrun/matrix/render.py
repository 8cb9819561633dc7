"""The threading and jack-out cards, and the lines of a mode change."""

from bot.shadowrun.characters.rules.character_model import ASTRAL_ATTRIBUTES, HOT_SIM_DICE, Presence
from bot.shadowrun.characters.rules.magic import SUSTAINING_MODIFIER
from bot.shadowrun.checks.formatting import format_glitch
from bot.shadowrun.combat.views.secondary_damage import OpposedActionView
from bot.shadowrun.matrix.views import ComplexFormView, ModeChangeView, ThreadingView
from cogs.shadowrun.characters.render import format_initiative_and_passes
from cogs.shadowrun.checks.render.pool_tests import format_result_lines
from cogs.shadowrun.checks.render.subrolls import build_edge_button_rows, format_hits_and_glitch
from cogs.shadowrun.combat.render.secondary_damage import (
    format_secondary_damage_lines,
    get_secondary_damage_colour,
    render_opposed_action,
)
from cogs.shadowrun.magic.render.casting import build_drop_buttons
from cogs.ui.cards import Card
from cogs.ui.markdown import escape_markdown, format_bold, join_parts


def render_threading(view: ThreadingView) -> Card:
    evaluation = view.result.evaluation
    lines = format_result_lines(view.result, "threads")
    title = format_hits_and_glitch(evaluation)
    if view.form:
        title = join_parts(_format_form_rating(view.form), format_glitch(evaluation))
        if view.drop:
            lines.append(f"Sustaining it costs {-SUSTAINING_MODIFIER} dice.")
    return Card(
        title,
        [*lines, *format_secondary_damage_lines(view.fading)],
        get_secondary_damage_colour(view.fading, evaluation),
        modification_buttons=[*build_edge_button_rows(view.edge_offers), build_drop_buttons(view.drop)],
    )


def render_jack_out(action: OpposedActionView) -> Card:
    name = escape_markdown(action.initiator.subroll.name, 100)
    outcome = "jacks out" if action.initiator.evaluation.success else "is held"
    return render_opposed_action(action, f"{name} {outcome}", "Jacking out", "holds on")


def format_mode_change_lines(change: ModeChangeView) -> list[str]:
    initiative_line = format_initiative_and_passes(change.model)
    if initiative_line and change.is_initiative_deferred:
        initiative_line += ", from the next turn"
    lines = [initiative_line, *_format_mode_notes(change)]
    if change.exited_vehicle_name:
        lines.append(f"Jumped out of {format_bold(change.exited_vehicle_name)}.")
    return lines


def _format_form_rating(form: ComplexFormView) -> str:
    name = escape_markdown(form.name)
    if form.threaded_rating is None:
        return f"{name} stays at {form.base_rating}"
    return f"{name} is {form.threaded_rating}"


def _format_mode_notes(change: ModeChangeView) -> list[str]:
    if change.model.is_astral:
        substitutions = [f"{mental} for {physical}" for physical, mental in ASTRAL_ATTRIBUTES.items()]
        return [f"{', '.join(substitutions)}."]
    notes = []
    if change.model.state.presence is Presence.HOT:
        notes.append(f"+{HOT_SIM_DICE} dice on Matrix tests.")
    if change.vehicle_name:
        name = format_bold(change.vehicle_name)
        notes.append(f"Jumped into {name}, which acts in their place, with their skills and Edge.")
    return notes

"""The conjuring and watcher cards, the form for optional powers, and the services that a spirit owes."""

from bot.core.formatting import format_count
from bot.shadowrun.characters.rules.character_model import CharacterState
from bot.shadowrun.characters.rules.sheet import CharacterType
from bot.shadowrun.checks.formatting import format_glitch
from bot.shadowrun.magic.formatting import CONJURING_LABELS
from bot.shadowrun.magic.rules.conjuring import ConjuringAction
from bot.shadowrun.magic.views.conjuring import ConjuringView, SpiritOptionsView, SpiritSheetView, WatcherView
from cogs.shadowrun.checks.render.pool_tests import format_result_lines
from cogs.shadowrun.checks.render.subrolls import build_edge_button_rows
from cogs.shadowrun.combat.render.next_actions import build_next_action_buttons, format_violation_lines
from cogs.shadowrun.combat.render.secondary_damage import (
    format_secondary_damage_lines,
    get_secondary_damage_colour,
    render_opposed_action,
)
from cogs.ui.cards import Card
from cogs.ui.forms import Form, SelectField
from cogs.ui.markdown import escape_markdown, join_parts
from cogs.ui.reply import Button, ButtonStyle


def render_conjuring(view: ConjuringView) -> Card:
    label = view.skill or ""
    sheet = view.spirit_sheet
    if label and sheet:
        label = join_parts(label, sheet.name, f"{sheet.rules.rating_label} {sheet.force}")
    card = render_opposed_action(view.opposed_action, _format_outcome(view), label)
    if sheet:
        card.lines += [f"*{note}*" for note in _list_manual_rule_notes(view, sheet)]
    spirit = view.spirit
    is_summoned = view.conjuring_action is ConjuringAction.SUMMON
    if is_summoned and spirit and spirit.options_character_id and not spirit.is_deleted:
        button_label = f"Choose {CONJURING_LABELS[view.character_type].option}s"
        button = Button(button_label, ("spirit_options", spirit.options_character_id), ButtonStyle.PRIMARY)
        card.modification_buttons = [[button], *card.modification_buttons]
    return card


def render_watcher(view: WatcherView) -> Card:
    evaluation = view.result.evaluation
    outcome = "Nothing comes"
    if view.watcher_name:
        outcome = (
            f"{escape_markdown(view.watcher_name, 100)} serves for {format_count(evaluation.hits, 'hour')}"
        )
    lines = [
        *format_result_lines(view.result, "Summoning"),
        *format_secondary_damage_lines(view.drain),
        *format_violation_lines(view.violation),
    ]
    if view.watcher_name:
        lines.append("*It is astral. `/spirit dismiss` removes it when its time is up.*")
    return Card(
        join_parts(outcome, format_glitch(evaluation)),
        lines,
        get_secondary_damage_colour(view.drain, evaluation),
        modification_buttons=build_edge_button_rows(view.edge_offers),
        next_action_buttons=build_next_action_buttons(view.next_actions),
    )


def render_options_form(view: SpiritOptionsView) -> Form:
    fields = [
        SelectField(
            label.lower(),
            label,
            {name: name for name in names},
            is_multi_select=view.remaining_count > 1,
            is_required=len(view.names_by_label) == 1,
        )
        for label, names in view.names_by_label.items()
    ]
    return Form(f"Choose {view.remaining_count} for {view.name}", fields)


def format_services_owed(character_type: CharacterType, state: CharacterState) -> str:
    labels = CONJURING_LABELS[character_type]
    return join_parts(state.is_bound and labels.bound, f"owes {format_count(state.services, labels.service)}")


def _format_outcome(view: ConjuringView) -> str:
    spirit = view.spirit
    if not spirit:
        return f"No {view.character_type} comes" if view.spirit_sheet else "Nothing comes"
    name = escape_markdown(spirit.name, 100)
    if not view.opposed_action.initiator.evaluation.success:
        return f"{name} resists"
    if spirit.is_deleted:
        return f"{name} is gone"
    if spirit.state is not None:
        return join_parts(name, format_services_owed(view.character_type, spirit.state))
    return f"{name} is weakened" if view.conjuring_action is ConjuringAction.BANISH else f"{name} obeys"


def _list_manual_rule_notes(view: ConjuringView, sheet: SpiritSheetView) -> list[str]:
    """Return notes on the rules that the bot does not apply automatically."""
    rules = sheet.rules
    if view.conjuring_action is ConjuringAction.BIND:
        duration = format_count(sheet.force, "hour")
        if cost := rules.binding_cost_per_force * sheet.force:
            return [f"It takes {duration}, and {cost:,}{rules.binding_cost_unit}."]
        return [f"It takes {duration}."]
    notes = [f"It uses {format_count(sheet.reagents, 'dram')} of reagents."] if sheet.reagents else []
    if view.conjuring_action is ConjuringAction.SUMMON and view.spirit:
        notes.append(rules.duration_note)
    return notes

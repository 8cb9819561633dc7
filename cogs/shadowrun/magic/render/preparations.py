"""The card of an Alchemy test, and the Activate form."""

from bot.shadowrun.magic.rules.preparations import Preparation
from bot.shadowrun.magic.views.preparations import ActivationFormView, PreparationRollView
from cogs.shadowrun.combat.render.secondary_damage import render_opposed_action
from cogs.shadowrun.magic.render.spells import TARGET_HINT, format_reagents_note
from cogs.ui.cards import Card
from cogs.ui.forms import MAX_SELECT_OPTIONS, Form, SelectField
from cogs.ui.markdown import escape_markdown, format_italic, join_parts
from cogs.ui.reply import Button, ButtonStyle


def render_preparation_roll(view: PreparationRollView) -> Card:
    preparation = view.preparation
    if not preparation:
        return render_opposed_action(view.action, "Alchemy", "a preparation")
    title = f"Preparation · Potency {preparation.potency}" if preparation.potency else "The preparation fails"
    label = join_parts(preparation.spell.name, f"Force {preparation.force}", f"{preparation.trigger} trigger")
    card = render_opposed_action(view.action, title, label, "resists")
    if preparation.potency:
        card.lines.append(f"*After {preparation.full_strength_hours} hours, it loses 1 Potency an hour.*")
    if view.evicted:
        evicted_text = escape_markdown(format_preparation(view.evicted))
        card.lines.append(f"*The list was full, so the oldest preparation is gone: {evicted_text}.*")
    if view.reagents:
        card.lines.append(format_italic(format_reagents_note(view.reagents)))
    if view.can_activate:
        route = ("activate", view.alchemist_id, preparation.id)
        card.next_action_buttons = [Button("Activate", route, ButtonStyle.PRIMARY), *card.next_action_buttons]
    return card


def render_activation_form(form: ActivationFormView) -> Form:
    preparation = form.preparation
    first_age = preparation.full_strength_hours
    age_choices = {
        str(
            age
        ): f"{'Up to ' if age == first_age else ''}{age} hours · Potency {preparation.compute_potency(age)}"
        for age in range(first_age, first_age + min(preparation.potency, MAX_SELECT_OPTIONS))
    }
    fields = [
        SelectField(
            "target",
            "Target",
            {name: name for name in form.target_names[:MAX_SELECT_OPTIONS]},
            is_multi_select=preparation.spell.area,
            is_required=False,
            description=TARGET_HINT,
        ),
        SelectField("age", "Age", age_choices, [str(first_age)]),
    ]
    return Form(f"Activate: {preparation.spell.name}", fields)


def format_preparation(preparation: Preparation) -> str:
    return f"{preparation.spell.name}, Force {preparation.force}, Potency {preparation.potency}"

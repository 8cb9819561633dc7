"""The card of a complex form."""

from bot.core.formatting import format_signed
from bot.shadowrun.characters.rules.magic import SUSTAINING_MODIFIER
from bot.shadowrun.editions.sr5.views.complex_forms import ComplexFormRollView
from cogs.shadowrun.editions.sr5.render.matrix import render_matrix_roll
from cogs.shadowrun.magic.render.casting import build_drop_buttons
from cogs.ui.cards import Card


def render_complex_form(view: ComplexFormRollView) -> Card:
    card = render_matrix_roll(view.matrix_roll)
    if view.drop:
        card.lines += [f"**{name} {format_signed(amount)}**" for name, amount in view.modifiers.items()]
        card.lines.append(f"Sustaining it costs {-SUSTAINING_MODIFIER} dice.")
        card.modification_buttons = [*card.modification_buttons, build_drop_buttons(view.drop)]
    return card

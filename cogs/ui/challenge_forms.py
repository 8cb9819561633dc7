"""The form that answers an opposed roll: a menu of likely responses, and a field for anything else."""

from itertools import islice

from bot.core.errors import UserError
from bot.table.challenges import Challenge
from bot.table.state import Table
from cogs.ui.forms import MAX_SELECT_OPTIONS, Form, SelectField, TextField

SIGN_CHARACTERS = "+-−–"


def build_response_form(table: Table, challenge: Challenge, title: str) -> Form:
    label, example = challenge.response_prompt
    choices = dict(islice(challenge.get_response_choices(table).items(), MAX_SELECT_OPTIONS))
    if not choices:
        return Form(title, [TextField("answer", label, example)])
    return Form(
        title,
        [
            SelectField("choice", "From the sheet", choices, is_required=False),
            TextField("answer", "Or type your own. +2 adds to the choice", example, is_required=False),
        ],
    )


def parse_response(form_values: dict[str, str]) -> str:
    """Return the chosen response with any typed modifiers, or the typed response."""
    choice, typed_text = form_values.get("choice", ""), form_values["answer"]
    if not (choice or typed_text):
        raise UserError("Choose from the menu, or type what you roll. Press the button again.")
    if choice and typed_text and typed_text[0] not in SIGN_CHARACTERS:
        raise UserError(
            f"You chose {choice} and typed “{typed_text}”. Give only one, or begin a modifier with + or -."
        )
    return f"{choice} {typed_text}".strip()

"""Modal forms. Submitting one passes the field values to the handler of its route, or of its button."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, NamedTuple

from discord import SelectOption, TextStyle, ui

from bot.core.formatting import truncate_text
from bot.core.name_matching import normalize_text

MAX_FORM_FIELDS = 5
MAX_SELECT_OPTIONS = 25
MAX_OPTION_LENGTH = 100
MAX_FORM_TITLE_LENGTH = 45
MAX_INPUT_LENGTH = 300
MAX_PARAGRAPH_LENGTH = 4000


class TextField(NamedTuple):
    name: str
    label: str
    placeholder: str = ""
    is_required: bool = True
    default_value: str = ""
    is_multiline: bool = False


class SelectField(NamedTuple):
    """A select menu. Its submitted value has one line per selected option."""

    name: str
    label: str
    choices: Mapping[str, str]  # Value -> label.
    default_values: Collection[str] = ()
    is_multi_select: bool = False
    is_required: bool = True
    description: str | None = None


class Form(NamedTuple):
    title: str
    fields: Sequence[TextField | SelectField]
    route: str = ""  # Required if a command opens the form.


def build_modal_payload(form: Form, custom_id: str) -> dict[str, Any]:
    """Serialize `form`. The `Modal` is never registered with discord.py, so the form survives a restart."""
    modal = ui.Modal(title=truncate_text(form.title, MAX_FORM_TITLE_LENGTH), custom_id=custom_id)
    for field in form.fields:
        description = field.description if isinstance(field, SelectField) else None
        modal.add_item(ui.Label(text=field.label, description=description, component=_build_component(field)))
    return modal.to_dict()


def parse_form_values(data: Any, normalize: Callable[[str], str] = normalize_text) -> dict[str, str] | None:
    """Return a submitted form's values by field name, a select menu's as "choice", or None for a button."""
    if "components" not in data:
        return {"choice": data["values"][0]} if data.get("values") else None
    form_values = {}
    for container in data["components"]:
        component = container["component"]
        values = component.get("values") or [normalize(component.get("value") or "")]
        form_values[component["custom_id"]] = "\n".join(values)
    return form_values


def _build_component(field: TextField | SelectField) -> ui.Item[Any]:
    if isinstance(field, TextField):
        max_length = MAX_PARAGRAPH_LENGTH if field.is_multiline else MAX_INPUT_LENGTH
        return ui.TextInput(
            style=TextStyle.paragraph if field.is_multiline else TextStyle.short,
            custom_id=field.name,
            placeholder=field.placeholder or None,
            default=field.default_value[:max_length] or None,
            required=field.is_required,
            max_length=max_length,
        )
    if len(field.choices) > MAX_SELECT_OPTIONS or max(map(len, field.choices)) > MAX_OPTION_LENGTH:
        placeholder = truncate_text(
            f"Too many to list. Type one, such as {next(iter(field.choices))}", MAX_OPTION_LENGTH
        )
        return _build_component(
            TextField(
                field.name, field.label, placeholder, field.is_required, ", ".join(field.default_values)
            )
        )
    options = [
        SelectOption(
            label=truncate_text(label, MAX_OPTION_LENGTH), value=value, default=value in field.default_values
        )
        for value, label in field.choices.items()
    ]
    return ui.Select(
        custom_id=field.name,
        options=options,
        required=field.is_required,
        min_values=int(field.is_required),
        max_values=len(options) if field.is_multi_select else 1,
    )

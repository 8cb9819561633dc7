"""Choosing a spirit's optional powers or a sprite's optional forms."""

from collections.abc import Collection

from bot.core.errors import UserError
from bot.core.formatting import format_count
from bot.shadowrun.characters.actions.character_models import get_character_model, set_sheet
from bot.shadowrun.characters.rules import spirits
from bot.shadowrun.characters.rules.sheet import Sheet
from bot.table.characters import Character
from bot.table.permissions import require_control
from bot.table.state import Table
from bot.table.visibility import Participant


def get_spirit_with_options(table: Table, character_id: int) -> tuple[Participant, Sheet]:
    """Return the spirit `character_id` and its sheet. The user must control it, and a choice must remain."""
    character = table.find_row(Character, character_id)
    if not character:
        raise UserError("That spirit or sprite is gone.")
    require_control(table, character.participant)
    sheet = get_character_model(table, character.participant).sheet
    if not spirits.count_remaining_options(sheet):
        raise UserError(f"{character.name} has no choices left. /character set changes its sheet.")
    return character.participant, sheet


def index_available_options(sheet: Sheet) -> dict[str, list[str]]:
    """Return the options that `sheet` does not have yet, by category label."""
    chosen_names = spirits.list_chosen_options(sheet)
    return {
        label: available_names
        for label, names in spirits.index_options(sheet).items()
        if (available_names := [name for name in names if name not in chosen_names])
    }


def choose_options(table: Table, character_id: int, names: Collection[str]) -> tuple[Participant, int]:
    """Add the options `names` to the spirit `character_id`. Return it and its number of remaining choices."""
    spirit, sheet = get_spirit_with_options(table, character_id)
    remaining_count = spirits.count_remaining_options(sheet)
    if not 1 <= len(names) <= remaining_count:
        raise UserError(
            f"{spirit.name} has {format_count(remaining_count, 'choice')} left, and you chose {len(names)}."
        )
    available_names = {name for category in index_available_options(sheet).values() for name in category}
    if not available_names.issuperset(names):
        raise UserError(f"The options of {spirit.name} have changed. Press the button again.")
    set_sheet(table, spirit, spirits.add_options(sheet, names))
    return spirit, remaining_count - len(names)

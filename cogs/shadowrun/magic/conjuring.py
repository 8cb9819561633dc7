"""The command and button handlers that /spirit and /sprite share."""

from typing import Annotated

from bot.core.formatting import format_count, format_list
from bot.shadowrun.characters.rules.limits import MAX_RATING
from bot.shadowrun.magic.actions import spirit_lookup, spirit_options, spirit_services
from bot.shadowrun.magic.actions.conjuring_types import ConjuringType
from bot.shadowrun.magic.views.conjuring import project_spirit_options
from bot.table import character_lifecycle, pending_rolls
from bot.table.state import Table
from cogs.shadowrun.magic.render.conjuring import format_services_owed, render_options_form
from cogs.ui.buttons import ButtonContext, button
from cogs.ui.character_replies import render_character_change
from cogs.ui.operations import Response
from cogs.ui.options import IntegerOption
from cogs.ui.reply import Reply

ServiceCountOption = Annotated[int, IntegerOption("GM: set how many it owes", 0, MAX_RATING)]


def run_service_command(
    table: Table, conjuring_type: ConjuringType, name: str | None, remaining_services: int | None
) -> Reply:
    spirit, state = spirit_services.use_service(table, conjuring_type, name, remaining_services)
    lines = []
    if remaining_services is None and not state.services:
        command_name = f"/{conjuring_type.character_type} dismiss"
        lines.append(f"That is its last. `{command_name}` lets it go when it is done.")
    return render_character_change(
        table, spirit, format_services_owed(conjuring_type.character_type, state), lines
    )


def run_dismiss_command(table: Table, conjuring_type: ConjuringType, name: str | None) -> Reply:
    spirit = spirit_lookup.get_controlled_spirit(table, conjuring_type, name)
    pending_rolls.require_no_pending_roll(table, spirit)
    character_lifecycle.delete_character_rows(table, spirit)
    return render_character_change(table, spirit.participant, "dismissed", [])


@button("spirit_options", "/spirit summon")
def choose_spirit_options(context: ButtonContext, character_id: int) -> Response:
    table = context.table
    if context.form_values is None:
        return render_options_form(project_spirit_options(table, character_id))
    names = [name for value in context.form_values.values() for name in value.splitlines()]
    spirit, remaining_count = spirit_options.choose_options(table, character_id, names)
    lines = [f"It has {format_count(remaining_count, 'choice')} left."] if remaining_count else []
    return render_character_change(table, spirit, f"gains {format_list(names)}", lines, is_predicate=True)

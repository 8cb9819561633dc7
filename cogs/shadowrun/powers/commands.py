"""/power, the Power form, and a power's buttons."""

from typing import Annotated

from discord import app_commands
from discord.ext import commands

from bot.core.errors import UserError
from bot.shadowrun.characters.rules.sheet import Power
from bot.shadowrun.initiative.actions import turns
from bot.shadowrun.powers import views
from bot.shadowrun.powers.actions import holds, power_rolls, power_use
from bot.shadowrun.powers.actions.power_rolls import PowerRoll
from bot.shadowrun.powers.actions.power_use import PowerOptions
from bot.table import characters, fights, rolls
from bot.table.state import Table
from bot.table.visibility import Participant
from cogs.shadowrun.options import EdgeOption, ModifierOption
from cogs.shadowrun.powers.render import render_power_description, render_power_form
from cogs.ui import roll_replies
from cogs.ui.buttons import ButtonContext, button
from cogs.ui.commands import MAX_CHOICE_COUNT, command
from cogs.ui.operations import Response
from cogs.ui.options import (
    ActingCharacterOption,
    HintedTextOption,
    Suggestion,
    TextOption,
    build_list_suggester,
    filter_matching_names,
)


def _suggest_powers(table: Table, query: str, other_options: app_commands.Namespace) -> list[Suggestion]:
    names = filter_matching_names(query, views.project_power_names(table, other_options.character))
    return [(name[:100], name[:100]) for name in names[:MAX_CHOICE_COUNT]]


PowerNameOption = Annotated[str, HintedTextOption("A power on the sheet, or Escape", _suggest_powers)]
PowerTargetsOption = Annotated[
    str,
    TextOption(
        "One or several: Guard 1, Guard 2. For Search: object 3 km",
        build_list_suggester(fights.list_target_names),
        1000,
    ),
]


class PowerCommands(commands.Cog):
    @command
    def power(
        self,
        table: Table,
        name: PowerNameOption,
        target: PowerTargetsOption | None = None,
        modifier: ModifierOption = 0,
        edge: EdgeOption = False,
        character: ActingCharacterOption | None = None,
    ) -> Response:
        """Use a critter's or spirit's power, or escape from one"""
        critter = fights.get_actor_with_sheet(table, character)
        return _use_and_render(table, critter, PowerOptions(name, target, modifier, edge))


@button("power", "/power")
def open_power_form(context: ButtonContext, revision: int) -> Response:
    fights.validate_tracker_button(context.table, revision=revision)
    return run_power_form(context, turns.get_current_participant(context.table))


def run_power_form(context: ButtonContext, critter: Participant) -> Response:
    """Open the Power form for `critter`, or use the power if the form was submitted."""
    table, form_values = context.table, context.form_values
    if form_values is not None:
        options = PowerOptions(form_values["power"], form_values["target"], int(form_values["modifier"]))
        return _use_and_render(table, critter, options)
    form = views.project_power_form(critter, table, table.viewer)
    if not form.power_names:
        raise UserError(f"{critter.name} has no power to use.")
    return render_power_form(form)


@button("resolve_power", "resisting a power")
def resolve_power(context: ButtonContext, roll_id: int, revision: int) -> Response:
    roll = rolls.get_roll(context.table, PowerRoll, roll_id, revision)
    return roll_replies.render_updated_reply(context, power_rolls.resolve_targets(context.table, roll))


@button("escape", "Escape")
def escape_hold(context: ButtonContext, roll_id: int, revision: int) -> Response:
    table = context.table
    subject = holds.get_held_target(table, rolls.get_roll(table, PowerRoll, roll_id).expected_participants)
    return roll_replies.render_public_reply(table, holds.roll_escape(table, subject))


@button("escape_attack", "Escape")
def escape_attack_hold(context: ButtonContext, character_id: int) -> Response:
    subject = characters.require_control_by_id(context.table, character_id)
    return roll_replies.render_public_reply(context.table, holds.roll_escape(context.table, subject))


def _use_and_render(table: Table, critter: Participant, options: PowerOptions) -> Response:
    result = power_use.use_power(table, critter, options)
    if isinstance(result, Power):
        return render_power_description(views.project_own_power(result, critter, table))
    return roll_replies.render_roll_reply(table, result)

"""/mode."""

from typing import Annotated

from discord.ext import commands

from bot.shadowrun.characters.rules.character_model import (
    Presence,
)
from bot.shadowrun.dice.actions.presets import get_edition
from bot.shadowrun.matrix.actions import drones, modes
from bot.shadowrun.matrix.views import project_mode_change
from bot.table.state import Table
from cogs.shadowrun.matrix.drones import build_vehicle_suggester
from cogs.shadowrun.matrix.render import format_mode_change_lines
from cogs.ui import roll_replies
from cogs.ui.character_replies import render_character_change
from cogs.ui.commands import command
from cogs.ui.operations import Response
from cogs.ui.options import ActingCharacterOption, ChoiceOption, TextOption


class ModeCommands(commands.Cog):
    @command
    def mode(
        self,
        table: Table,
        mode: Annotated[Presence, ChoiceOption("Where your mind is. AR is physical", Presence)],
        drone: Annotated[
            str,
            TextOption(
                "A drone to jump into", build_vehicle_suggester(include_launched=True, include_stowed=True)
            ),
        ]
        | None = None,
        character: ActingCharacterOption | None = None,
    ) -> Response:
        """Go astral, into VR or into a drone, or come back to your body"""
        participant = drones.get_acting_owner(table, character)
        if mode is Presence.PHYSICAL and not drone:
            roll = modes.ModeRules.load(get_edition(table)).roll_exit_test(table, participant)
            if roll:
                return roll_replies.render_roll_reply(table, roll)
        change = modes.set_presence(table, participant, mode, drone)
        lines = format_mode_change_lines(project_mode_change(change, table))
        if mode is Presence.COLD and change.after.state.presence is Presence.HOT:
            lines = [*lines, "A technomancer's VR is always hot sim, so biofeedback is Physical."]
        return render_character_change(table, participant, change.after.state.presence, lines)

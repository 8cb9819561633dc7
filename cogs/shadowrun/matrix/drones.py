"""/drone: launching, stowing and remote control."""

from typing import Annotated

from discord import app_commands
from discord.ext import commands

from bot.shadowrun.characters.parse.catalog import get_catalog_index
from bot.shadowrun.dice.actions import presets
from bot.shadowrun.matrix.actions import drones
from bot.shadowrun.matrix.views import list_vehicle_names
from bot.shadowrun.sheets.views import project_sheet
from bot.table.state import Table
from cogs.shadowrun.catalog_suggestions import list_suggested_names
from cogs.shadowrun.sheets.render.sections import format_sheet_lines
from cogs.ui.character_replies import render_character_change
from cogs.ui.commands import command
from cogs.ui.markdown import format_bold
from cogs.ui.options import (
    ActingCharacterOption,
    BooleanOption,
    NameOption,
    StatBlockOption,
    Suggestion,
    SuggestionProvider,
    filter_matching_names,
)
from cogs.ui.reply import Reply


def build_vehicle_suggester(
    *, include_launched: bool = False, include_stowed: bool = False
) -> SuggestionProvider:
    def suggest_vehicles(table: Table, query: str, other_options: app_commands.Namespace) -> list[Suggestion]:
        names = list_vehicle_names(
            table, other_options.character, include_launched=include_launched, include_stowed=include_stowed
        )
        return [(name, name) for name in filter_matching_names(query, names)]

    return suggest_vehicles


def _suggest_launchable_vehicles(
    table: Table, query: str, other_options: app_commands.Namespace
) -> list[Suggestion]:
    stowed_names = list_vehicle_names(
        table, other_options.character, include_launched=False, include_stowed=True
    )
    return [
        (name, name)
        for name in list_suggested_names(
            query, stowed_names, get_catalog_index(presets.get_edition(table)).vehicles
        )
    ]


class DroneCommands(commands.GroupCog, name="drone", description="Drones and vehicles"):
    @command
    def launch(
        self,
        table: Table,
        name: Annotated[
            str,
            NameOption("One of yours, one from the core book, or a new name", _suggest_launchable_vehicles),
        ],
        stats: Annotated[str, StatBlockOption(f"For a new one: {drones.EXAMPLE_STATS}")] = "",
        character: ActingCharacterOption | None = None,
    ) -> Reply:
        """Send out a drone or a vehicle, as a character that you run"""
        owner = drones.get_acting_owner(table, character)
        drone = drones.launch_drone(table, owner, name, stats).participant
        lines = format_sheet_lines(project_sheet(drone, table))
        return render_character_change(table, drone, "launched", lines)

    @command
    def stow(
        self,
        table: Table,
        name: Annotated[
            str, NameOption("Any part of its name", build_vehicle_suggester(include_launched=True))
        ],
        character: ActingCharacterOption | None = None,
    ) -> Reply:
        """Put a drone or a vehicle away"""
        owner = drones.get_acting_owner(table, character)
        drone, stowed_name = drones.stow_drone(table, owner, name)
        line = f"It is on the sheet as {format_bold(stowed_name)}, with its damage and rounds."
        return render_character_change(table, drone.participant, "stowed", [line])

    @command
    def remote(
        self,
        table: Table,
        name: Annotated[
            str, NameOption("Any part of its name", build_vehicle_suggester(include_launched=True))
        ],
        end: Annotated[bool, BooleanOption("Leave it to its Pilot again")] = False,
        character: ActingCharacterOption | None = None,
    ) -> Reply:
        """Run a drone by remote control, with your own skills (fifth edition)"""
        drone = drones.set_remote_control(table, drones.get_acting_owner(table, character), name, not end)
        if end:
            return render_character_change(table, drone, "on its own", ["It rolls Pilot and autosofts."])
        line = "It rolls your skills and uses your actions. Name it in `character`."
        return render_character_change(table, drone, "under remote control", [line])

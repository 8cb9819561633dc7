"""/hack."""

from typing import Annotated

from discord.ext import commands

from bot.shadowrun.matrix.actions import hacking
from bot.shadowrun.matrix.rules import AccountLevel
from bot.table import fights
from bot.table.state import Table
from cogs.shadowrun.checks.extended import render_task_announcement
from cogs.ui.commands import command
from cogs.ui.operations import Response
from cogs.ui.options import (
    ActingCharacterOption,
    BooleanOption,
    ChoiceOption,
    TextOption,
    build_name_suggester,
)


class HackingCommands(commands.Cog):
    @command
    def hack(
        self,
        table: Table,
        target: Annotated[
            str,
            TextOption(
                "The node, by the name that the GM gave it", build_name_suggester(fights.list_target_names)
            ),
        ],
        account: Annotated[
            AccountLevel, ChoiceOption("user (the default), security or admin", AccountLevel)
        ] = AccountLevel.USER,
        probe: Annotated[bool, BooleanOption("Take hours or days, and be looked for only once")] = False,
        character: ActingCharacterOption | None = None,
    ) -> Response:
        """Break into a node"""
        hacker = fights.get_actor_with_sheet(table, character)
        node = fights.get_target(table, target).participant
        task = hacking.start_hack(table, hacker, node, account, probe)
        return render_task_announcement(table, task, "Hack")

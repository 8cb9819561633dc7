"""/check: a Cold Sun check."""

from typing import Annotated

from discord.ext import commands

from bot.coldsun.actions import checks
from bot.coldsun.actions.checks import CheckOptions
from bot.core.name_matching import MAX_EXPRESSION_LENGTH
from bot.table.rolls import RollOptions
from bot.table.state import Table
from bot.table.visibility import Visibility
from cogs.coldsun.options import DcOption, ModifiersOption, PressureOption, TakeOption, TargetOption
from cogs.ui import roll_replies
from cogs.ui.commands import command
from cogs.ui.games import allow_any_game
from cogs.ui.operations import Response
from cogs.ui.options import ActingCharacterOption, LabelOption, TextOption, VisibilityOption


class Checks(commands.Cog):
    @command
    @allow_any_game
    def check(
        self,
        table: Table,
        dc: DcOption,
        modifiers: ModifiersOption = "",
        take: TakeOption | None = None,
        pressure: PressureOption = False,
        time: Annotated[str, TextOption("How long one try takes, such as 1 round or 10 min")] | None = None,
        damage: Annotated[
            str, TextOption("For an attack: its damage, such as 7 or 2d6+1", max_length=MAX_EXPRESSION_LENGTH)
        ] = "",
        label: LabelOption = "",
        visibility: VisibilityOption = Visibility.EVERYONE,
        target: TargetOption | None = None,
        character: ActingCharacterOption | None = None,
    ) -> Response:
        """Make a Cold Sun check: 3d6 plus modifiers against a DC"""
        check_options = CheckOptions(dc, modifiers, take, pressure, time, damage, target)
        check = checks.perform_check(table, check_options, RollOptions(character, label, visibility))
        return roll_replies.render_roll_reply(table, check)

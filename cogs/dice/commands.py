"""/dice: plain dice for any game."""

from typing import Annotated

from discord.ext import commands

from bot.core.name_matching import MAX_EXPRESSION_LENGTH
from bot.dice import actions
from bot.table.state import Table
from bot.table.visibility import Visibility
from cogs.ui import roll_replies
from cogs.ui.commands import command
from cogs.ui.operations import Response
from cogs.ui.options import TextOption, VisibilityOption


class Dice(commands.Cog):
    @command
    def dice(
        self,
        table: Table,
        expression: Annotated[
            str, TextOption("Such as 2d6+3, 4d6kh3 or 1d20+5 to hit", max_length=MAX_EXPRESSION_LENGTH)
        ],
        visibility: VisibilityOption = Visibility.EVERYONE,
    ) -> Response:
        """Roll plain dice"""
        return roll_replies.render_roll_reply(table, actions.roll_plain_dice(table, expression, visibility))

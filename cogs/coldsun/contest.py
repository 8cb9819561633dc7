"""/contest: a Cold Sun opposed check."""

from typing import Annotated

from discord.ext import commands

from bot.coldsun.actions import contests
from bot.core.name_matching import MAX_EXPRESSION_LENGTH
from bot.table.rolls import RollOptions
from bot.table.state import Table
from cogs.coldsun.options import ModifiersOption, suggest_modifiers
from cogs.ui import roll_replies
from cogs.ui.commands import command
from cogs.ui.games import allow_any_game
from cogs.ui.operations import Response
from cogs.ui.options import ActingCharacterOption, LabelOption, TextOption

OpposingModifiersOption = Annotated[
    str,
    TextOption(
        "The other side's modifiers. Without them, someone presses Oppose",
        suggest_modifiers,
        MAX_EXPRESSION_LENGTH,
    ),
]


class Contests(commands.Cog):
    @command
    @allow_any_game
    def contest(
        self,
        table: Table,
        modifiers: ModifiersOption,
        against: OpposingModifiersOption | None = None,
        opponent: Annotated[str, TextOption("The other side: a name, a character or an @mention")] = "",
        label: LabelOption = "",
        character: ActingCharacterOption | None = None,
    ) -> Response:
        """Make a Cold Sun opposed check"""
        return roll_replies.render_roll_reply(
            table, contests.begin_contest(table, modifiers, against, opponent, RollOptions(character, label))
        )

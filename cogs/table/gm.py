"""/gm: table administration."""

from typing import TYPE_CHECKING, Annotated

import discord
from discord import app_commands
from discord.ext import commands

from bot.core.errors import UserError
from bot.table import games, gm
from bot.table.state import Table
from cogs.table.links import ChannelOption, set_link
from cogs.table.undo import undo_or_confirm
from cogs.ui import confirmations
from cogs.ui.buttons import ButtonContext, button
from cogs.ui.commands import command
from cogs.ui.context import InteractionContext
from cogs.ui.games import get_game_id, get_game_title
from cogs.ui.markdown import format_bold
from cogs.ui.operations import Response
from cogs.ui.options import BooleanOption, ChoiceOption, Option
from cogs.ui.reply import Reply

if TYPE_CHECKING:
    from bot.client import Edgewise

MemberOption = Annotated[discord.Member, Option("Who", discord.AppCommandOptionType.user)]


class Gm(commands.GroupCog, name="gm", description="Run this channel's table"):
    def __init__(self, bot: Edgewise) -> None:
        # The choices of /gm game are not known until the registry is assembled.
        self._game_option = ChoiceOption("", bot.registry.games)
        app_commands.choices(game=self._game_option.choices)(self.game)

    @command
    def claim(self, table: Table) -> Reply:
        """Become the GM of a table that has none"""
        gm.claim_gm_role(table)
        return Reply("This table has a GM", [f"{format_bold(table.invocation.user_name)} is the GM."])

    @command
    def add(self, table: Table, member: MemberOption) -> Reply:
        """Make someone a GM of this table"""
        if member.bot:
            raise UserError("A bot cannot be a GM. Choose a person.")
        gm.add_gm(table, member.id, member.display_name)
        return Reply(
            "GM added",
            [f"{format_bold(table.invocation.user_name)} made {format_bold(member.display_name)} a GM."],
        )

    @command
    def remove(self, table: Table, member: MemberOption) -> Reply:
        """Take someone off this table's GMs"""
        gm.remove_gm(table, member.id, member.display_name)
        lines = [
            f"{format_bold(table.invocation.user_name)} removed {format_bold(member.display_name)} as a GM."
        ]
        if not table.has_gm:
            lines.append("No GM is left. Whoever uses `/gm claim` will see the NPCs and the hidden rolls.")
        return Reply("GM removed", lines)

    @command
    def game(self, table: Table, game: Annotated[str, Option("What this table plays")]) -> Reply:
        """Choose the game that this table plays"""
        title = get_game_title(table, self._game_option.parse_value("game", game))
        if game == get_game_id(table):
            raise UserError(f"This table already plays {title}.")
        games.select_game(table, game)
        return Reply(
            f"This table plays {title}",
            ["Every character stays, with any sheet that they have. See `/help`."],
        )

    @command
    async def link(
        self,
        context: InteractionContext,
        channel: Annotated[app_commands.AppCommandChannel, ChannelOption("Whose table to play at")]
        | None = None,
        linked: Annotated[bool, BooleanOption("False parts them again")] = True,
    ) -> Response:
        """Join this channel or private thread to another channel's table"""
        return await set_link(context, channel, linked)

    @command
    async def undo(self, context: InteractionContext) -> Response:
        """Take back the table's last change"""
        return await context.run_action(undo_or_confirm, is_undo=True)

    @command
    def reset(self, table: Table) -> Reply:
        """Clear this table's characters, fight and extended tests"""
        confirmation = gm.request_reset(table)
        lines = [
            "Every character and encounter, the fight, extended tests and open rolls will go. "
            "GMs, rules and the log stay."
        ]
        return confirmations.render_confirmation_prompt(
            "Reset this table?", lines, "Reset", "reset", confirmation.event_id
        )


@button("reset", "/gm reset")
def confirm_reset(context: ButtonContext, confirmation_event_id: int) -> Response:
    gm.reset_table(context.table, confirmation_event_id)
    announcement = Reply(
        "Table reset",
        [f"{format_bold(context.table.invocation.user_name)} cleared the table. `/gm undo` brings it back."],
    )
    return confirmations.render_confirmation_result("Done.", announcement)

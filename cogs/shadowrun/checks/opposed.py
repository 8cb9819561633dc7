"""/opposed: one pool against another."""

from discord.ext import commands

from bot.shadowrun.characters.parse.pool_limits import append_limit
from bot.shadowrun.checks.actions import opposed
from bot.shadowrun.checks.actions.opposed import OpposedTest
from bot.table import challenges, rolls
from bot.table.rolls import RollOptions
from bot.table.state import Table
from bot.table.visibility import Visibility
from cogs.shadowrun.options import (
    EdgeOption,
    GroupSizeOption,
    LimitOption,
    OpponentOption,
    OpposingPoolOption,
    PoolOption,
)
from cogs.ui import roll_replies
from cogs.ui.buttons import ButtonContext, button
from cogs.ui.challenge_forms import build_response_form, parse_response
from cogs.ui.commands import command
from cogs.ui.operations import Response
from cogs.ui.options import ActingCharacterOption, LabelOption, VisibilityOption


class OpposedCommands(commands.Cog):
    @command
    def opposed(
        self,
        table: Table,
        pool: PoolOption,
        against: OpposingPoolOption | None = None,
        limit: LimitOption | None = None,
        opponent: OpponentOption | None = None,
        group: GroupSizeOption = 1,
        edge: EdgeOption = False,
        label: LabelOption = "",
        character: ActingCharacterOption | None = None,
        visibility: VisibilityOption = Visibility.EVERYONE,
    ) -> Response:
        """Roll against another pool, or leave it open for someone to oppose"""
        options = RollOptions(character, label, visibility, edge)
        return roll_replies.render_roll_reply(
            table,
            opposed.roll_opposed_test(table, append_limit(pool, limit), against, opponent, group, options),
        )


@button("oppose_edge", "Oppose")
def roll_opposition_with_edge(context: ButtonContext, roll_id: int, revision: int) -> Response:
    test = rolls.get_roll(context.table, OpposedTest, roll_id, revision)
    challenges.get_open_challenge(context.table, test)
    test.require_responder(context.table, edge=True)
    if context.form_values is None:
        return build_response_form(context.table, test, "Oppose with Edge")
    return roll_replies.render_updated_reply(
        context, test.apply_response(context.table, parse_response(context.form_values), edge=True)
    )

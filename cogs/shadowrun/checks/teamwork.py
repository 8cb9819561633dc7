"""/teamwork: helpers add dice to a leader's roll."""

from discord.ext import commands

from bot.shadowrun.characters.parse.pool_limits import append_limit
from bot.shadowrun.checks.actions import teamwork
from bot.shadowrun.checks.actions.teamwork import TeamworkTest
from bot.table import rolls
from bot.table.rolls import RollOptions
from bot.table.state import Table
from bot.table.visibility import Visibility
from cogs.shadowrun.options import LimitOption, PoolOption, ThresholdOption
from cogs.ui import roll_replies
from cogs.ui.buttons import ButtonContext, button
from cogs.ui.commands import command
from cogs.ui.forms import Form, TextField
from cogs.ui.operations import Response
from cogs.ui.options import ActingCharacterOption, LabelOption, VisibilityOption


class TeamworkCommands(commands.Cog):
    @command
    def teamwork(
        self,
        table: Table,
        pool: PoolOption,
        threshold: ThresholdOption | None = None,
        limit: LimitOption | None = None,
        label: LabelOption = "",
        character: ActingCharacterOption | None = None,
        visibility: VisibilityOption = Visibility.EVERYONE,
    ) -> Response:
        """Lead a test that others help with"""
        return roll_replies.render_roll_reply(
            table,
            teamwork.start_teamwork_test(
                table, append_limit(pool, limit), threshold, RollOptions(character, label, visibility)
            ),
        )


@button("assist", "Help")
def roll_for_helper(context: ButtonContext, roll_id: int, revision: int, edge: int = 0) -> Response:
    test = rolls.get_roll(context.table, TeamworkTest, roll_id, revision)
    input_text = context.form_values["pool"] if context.form_values else None
    if updated_test := teamwork.roll_for_helper(context.table, test, input_text, bool(edge)):
        return roll_replies.render_updated_reply(context, updated_test)
    return Form("Help", [TextField("pool", "Your dice pool", "6, or perception")])


@button("lead", "a teamwork roll")
def roll_for_leader(context: ButtonContext, roll_id: int, revision: int, edge: int = 0) -> Response:
    test = rolls.get_roll(context.table, TeamworkTest, roll_id, revision)
    return roll_replies.render_updated_reply(
        context, teamwork.roll_for_leader(context.table, test, bool(edge))
    )

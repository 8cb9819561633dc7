"""/call: a success test for several characters, on one card."""

from discord.ext import commands

from bot.shadowrun.checks.actions import group_rolls
from bot.table.rolls import RollOptions
from bot.table.state import Table
from bot.table.visibility import Visibility
from cogs.shadowrun.options import PoolOption, ThresholdOption
from cogs.ui import roll_replies
from cogs.ui.commands import command
from cogs.ui.group_rolls import GroupParticipantsOption, GroupVisibilityOption
from cogs.ui.operations import Response
from cogs.ui.options import LabelOption


class GroupRollCommands(commands.Cog):
    @command
    def call(
        self,
        table: Table,
        pool: PoolOption,
        threshold: ThresholdOption | None = None,
        who: GroupParticipantsOption | None = None,
        label: LabelOption = "",
        visibility: GroupVisibilityOption = Visibility.EVERYONE,
    ) -> Response:
        """GM: have everyone roll, on one card"""
        return roll_replies.render_roll_reply(
            table,
            group_rolls.start_group_test(table, pool, threshold, who, RollOptions(None, label, visibility)),
        )

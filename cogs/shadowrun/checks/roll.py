"""/roll and /amend, and the Edge buttons of every dice-pool test."""

from typing import Annotated

from discord.ext import commands

from bot.shadowrun.characters.parse.pool_limits import append_limit
from bot.shadowrun.characters.rules.limits import MAX_RATING
from bot.shadowrun.checks.actions import amendments, edge_uses, success
from bot.shadowrun.checks.actions.pool_rolls import PoolRoll
from bot.shadowrun.checks.views.edge_menus import project_edge_menu
from bot.shadowrun.dice.rules.dice_rules import EdgeUse
from bot.table import rolls
from bot.table.rolls import RollOptions
from bot.table.state import Table
from bot.table.visibility import Visibility
from cogs.shadowrun.checks.render.edge_menus import render_edge_menu
from cogs.shadowrun.options import EdgeOption, LimitOption, PoolOption, ThresholdOption
from cogs.ui import roll_replies
from cogs.ui.buttons import ButtonContext, button
from cogs.ui.commands import command
from cogs.ui.games import allow_any_game
from cogs.ui.operations import Edit, Response
from cogs.ui.options import (
    ActingCharacterOption,
    BooleanOption,
    IntegerOption,
    LabelOption,
    TextOption,
    VisibilityOption,
)


class RollCommands(commands.Cog):
    @command
    @allow_any_game
    def roll(
        self,
        table: Table,
        pool: PoolOption,
        threshold: ThresholdOption | None = None,
        limit: LimitOption | None = None,
        edge: EdgeOption = False,
        label: LabelOption = "",
        character: ActingCharacterOption | None = None,
        visibility: VisibilityOption = Visibility.EVERYONE,
        buy: Annotated[bool, BooleanOption("Buy one hit for every 4 dice, and throw none")] = False,
    ) -> Response:
        """Roll a Shadowrun dice pool"""
        test = success.roll_success_test(
            table, append_limit(pool, limit), threshold, buy, RollOptions(character, label, visibility, edge)
        )
        return roll_replies.render_roll_reply(table, test)

    @command
    @allow_any_game
    def amend(
        self,
        table: Table,
        dice: Annotated[
            int, IntegerOption("How many to add, or with a minus to take away", -MAX_RATING, MAX_RATING)
        ],
        reason: Annotated[str, TextOption("Why, such as smoke")] = "",
        character: ActingCharacterOption | None = None,
    ) -> Response:
        """Add dice to your latest roll, or take the last ones thrown away"""
        return roll_replies.render_replacement_reply(
            table, amendments.amend_latest_roll(table, character, dice, reason), "Amended"
        )


@button("edge_menu", "Edge on a roll")
def show_edge_menu(context: ButtonContext, roll_id: int, revision: int, start_index: int = 0) -> Response:
    table = context.table
    roll = rolls.get_roll(table, PoolRoll, roll_id, revision)
    reply = render_edge_menu(project_edge_menu(roll, start_index, table, table.viewer))
    return [Edit(reply)] if start_index else reply


@button("edge", "Edge on a roll")
def spend_edge(
    context: ButtonContext, roll_id: int, revision: int, subroll_index: int, use: EdgeUse
) -> Response:
    roll = rolls.get_roll(context.table, PoolRoll, roll_id, revision)
    return roll_replies.render_updated_reply(
        context, edge_uses.spend_edge(context.table, roll, subroll_index, use)
    )

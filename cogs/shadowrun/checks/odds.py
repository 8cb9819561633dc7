"""/odds for Shadowrun's tests."""

from functools import partial

from bot.core.errors import UserError
from bot.shadowrun.characters.actions.edge import find_usable_edge
from bot.shadowrun.characters.actions.pools import require_odds_access, resolve_pool
from bot.shadowrun.characters.parse.pool_limits import append_limit
from bot.shadowrun.checks.actions import extended, opposed, success
from bot.shadowrun.checks.actions.success import parse_pool_and_threshold
from bot.shadowrun.checks.views.extended import project_task
from bot.shadowrun.dice.actions import presets
from bot.shadowrun.dice.rules.edge import EdgePool
from bot.table.state import Table
from bot.table.visibility import Participant
from cogs.shadowrun.checks.render.odds import render_extended_odds, render_opposed_odds, render_success_odds
from cogs.shadowrun.options import (
    EdgeOption,
    GroupSizeOption,
    IntervalOption,
    LimitOption,
    MaxRollsOption,
    OpponentOption,
    OpposingPoolOption,
    PoolOption,
    RushOption,
    TaskThresholdOption,
    ThresholdOption,
)
from cogs.ui.character_replies import requires_ephemeral_reply
from cogs.ui.charts import render_in_thread
from cogs.ui.commands import command
from cogs.ui.context import InteractionContext
from cogs.ui.games import allow_any_game
from cogs.ui.options import ActingCharacterOption
from cogs.ui.reply import Reply


class OddsCommands:
    @command
    @allow_any_game
    async def roll(
        self,
        context: InteractionContext,
        pool: PoolOption,
        threshold: ThresholdOption | None = None,
        limit: LimitOption | None = None,
        edge: EdgeOption = False,
        character: ActingCharacterOption | None = None,
    ) -> Reply:
        """The chances of a roll, and of each way to spend Edge on it"""
        table = await context.get_table_snapshot()
        participant = success.resolve_pool_roller(table, character, pool)
        pool, threshold_hits = parse_pool_and_threshold(
            table, participant, append_limit(pool, limit), threshold
        )
        dice_pool = resolve_pool(table, participant, pool)
        edge_pool = get_edge_for_odds(table, participant, edge)
        render = partial(
            render_success_odds,
            dice_pool,
            threshold_hits,
            edge_pool,
            edge,
            presets.get_preset_name(table),
        )
        return await render_in_thread(
            context, render, is_ephemeral=requires_ephemeral_reply(table, participant)
        )

    @command
    async def opposed(
        self,
        context: InteractionContext,
        pool: PoolOption,
        against: OpposingPoolOption,
        opponent: OpponentOption | None = None,
        group: GroupSizeOption = 1,
        edge: EdgeOption = False,
        character: ActingCharacterOption | None = None,
    ) -> Reply:
        """The chances to win, tie and lose an opposed test"""
        table = await context.get_table_snapshot()
        participant = success.resolve_pool_roller(table, character, pool)
        opposing_participant = opposed.resolve_opponent(table, opponent, against)
        if opposing_participant:
            require_odds_access(table, opposing_participant)
        dice_pool = resolve_pool(table, participant, pool)
        opposing_pool = opposed.build_opposing_pool(table, opposing_participant, against, group, dice_pool)
        render = partial(
            render_opposed_odds,
            dice_pool,
            opposing_pool,
            get_edge_for_odds(table, participant, edge),
            edge,
            presets.get_preset_name(table),
        )
        is_ephemeral = requires_ephemeral_reply(table, participant, opposing_participant or participant)
        return await render_in_thread(context, render, is_ephemeral=is_ephemeral)

    @command
    async def extended(
        self,
        context: InteractionContext,
        pool: PoolOption,
        threshold: TaskThresholdOption,
        interval: IntervalOption,
        rush: RushOption = False,
        limit: MaxRollsOption | None = None,
        character: ActingCharacterOption | None = None,
    ) -> Reply:
        """The chance to finish an extended test by each roll, and how long it takes"""
        table = await context.get_table_snapshot()
        participant = success.resolve_pool_roller(table, character, pool)
        task = extended.build_task(
            table, participant, extended.TaskOptions(pool, threshold, interval, rush, limit)
        )
        render = partial(
            render_extended_odds,
            resolve_pool(table, participant, task.pool_expression),
            project_task(task, table.viewer),
            task.rule_set_name,
        )
        return await render_in_thread(
            context, render, is_ephemeral=requires_ephemeral_reply(table, participant)
        )


def get_edge_for_odds(table: Table, participant: Participant, is_required: bool) -> EdgePool:
    """Return the Edge of `participant`. Raise `UserError` if `is_required` and they have no rating."""
    edge = find_usable_edge(table, participant) or EdgePool(0, 0)
    if is_required and not edge.rating:
        raise UserError("Odds with Edge need an Edge rating. Give one with /edge set.")
    return edge

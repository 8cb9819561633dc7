"""/odds cast: the probability of success and the expected drain at each Force."""

from functools import partial
from typing import Annotated

from bot.shadowrun.characters.actions.pools import MAX_POOL_DICE
from bot.shadowrun.magic.actions import cast_plans
from bot.shadowrun.magic.actions.cast_options import CastOptions
from bot.shadowrun.magic.views.odds import project_cast_odds
from bot.table import fights
from cogs.shadowrun.checks.odds import get_edge_for_odds
from cogs.shadowrun.magic.options import (
    DamageValueOption,
    ForceOption,
    RecklessOption,
    SpellNameOption,
    SpellReagentsOption,
    SpellThresholdOption,
    TargetsOption,
)
from cogs.shadowrun.magic.render.odds import render_cast_odds
from cogs.shadowrun.magic.tradition_prompt import translate_missing_tradition
from cogs.shadowrun.options import CoverOption, EdgeOption, ModifierOption
from cogs.ui.charts import render_in_thread
from cogs.ui.commands import command
from cogs.ui.context import InteractionContext
from cogs.ui.options import ActingCharacterOption, IntegerOption
from cogs.ui.reply import Reply


class CastOddsCommands:
    @command
    async def cast(
        self,
        context: InteractionContext,
        spell: SpellNameOption,
        force: ForceOption | None = None,
        target: TargetsOption | None = None,
        modifier: ModifierOption = 0,
        edge: EdgeOption = False,
        character: ActingCharacterOption | None = None,
        cover: CoverOption = 0,
        threshold: SpellThresholdOption | None = None,
        dv: DamageValueOption | None = None,
        against: Annotated[int, IntegerOption("Your guess at each target's dice", 0, MAX_POOL_DICE)]
        | None = None,
        reagents: SpellReagentsOption | None = None,
        reckless: RecklessOption = False,
    ) -> Reply:
        """For each Force, the chance that a spell works and the drain to expect"""
        table = await context.get_table_snapshot()
        caster = fights.get_actor_with_sheet(table, character)
        options = CastOptions(spell, force, target, modifier, cover, threshold, dv, reagents, reckless)
        with translate_missing_tradition():
            plan = cast_plans.build_cast_plan(table, caster, options, default_to_max_force=True)
        odds = project_cast_odds(plan, against, table, table.viewer)
        edge_dice = get_edge_for_odds(table, caster, edge).rating if edge else 0
        selected_force = force or max(plan.magic, plan.force_range.start)
        render = partial(render_cast_odds, odds, selected_force, edge_dice)
        return await render_in_thread(context, render, is_ephemeral=odds.has_secrets)

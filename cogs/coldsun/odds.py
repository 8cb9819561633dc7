"""/odds check: Cold Sun's odds, with a chart."""

from functools import partial

from bot.coldsun.actions import sheets
from bot.coldsun.actions.checks import CheckOptions, prepare_check
from bot.coldsun.views.checks import project_odds
from cogs.coldsun.options import DcOption, ModifiersOption, PressureOption, TargetOption
from cogs.coldsun.render.odds import render_odds_reply
from cogs.ui.charts import render_in_thread
from cogs.ui.commands import command
from cogs.ui.context import InteractionContext
from cogs.ui.games import allow_any_game
from cogs.ui.options import ActingCharacterOption
from cogs.ui.reply import Reply


class Odds:
    @command
    @allow_any_game
    async def check(
        self,
        context: InteractionContext,
        dc: DcOption,
        modifiers: ModifiersOption = "",
        pressure: PressureOption = False,
        target: TargetOption | None = None,
        character: ActingCharacterOption | None = None,
    ) -> Reply:
        """The chances of a Cold Sun check, beside taking 10"""
        table = await context.get_table_snapshot()
        participant = sheets.resolve_roller(table, character, modifiers, is_attack=bool(target))
        check = prepare_check(table, participant, CheckOptions(dc, modifiers, target=target))
        odds = project_odds(check, table.viewer)
        render_reply = partial(render_odds_reply, odds, pressure)
        return await render_in_thread(context, render_reply, is_ephemeral=odds.involves_npc)

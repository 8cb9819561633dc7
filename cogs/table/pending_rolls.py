"""/waiting: lists pending rolls and the current action phase."""

from discord.ext import commands

from bot.table import fights, pending_rolls
from bot.table.fight_row import can_see_fight
from bot.table.permissions import can_control
from bot.table.state import Table
from bot.table.views import project_pending_roll
from cogs.table.render.pending_rolls import format_pending_rolls, render_waiting_reply
from cogs.ui import roll_replies, tracker
from cogs.ui.button_menus import arrange_tracker_buttons
from cogs.ui.buttons import ButtonContext, button
from cogs.ui.commands import command
from cogs.ui.operations import Response
from cogs.ui.reply import Reply

MAX_RESPONSE_PROMPTS = 4  # Each prompt is a separate message, because their buttons have identical labels.


class PendingRolls(commands.Cog):
    @command
    def waiting(self, table: Table) -> Response:
        """See what the table waits for, and answer what is yours"""
        return _render_pending_rolls(table)


@button("waiting", "/waiting")
def show_pending_rolls(context: ButtonContext) -> Response:
    return _render_pending_rolls(context.table)


def _render_pending_rolls(table: Table) -> Response:
    viewer = table.viewer
    prompts: list[Reply] = []  # Items that the user can respond to, with their buttons.
    other_lines: list[str] = []
    pending = pending_rolls.list_pending_rolls(table, viewer)
    views = [project_pending_roll(roll, responses, table, viewer) for roll, responses in pending]
    for (roll, _), view, line in zip(pending, views, format_pending_rolls(views), strict=True):
        if view.can_respond and len(prompts) < MAX_RESPONSE_PROMPTS:
            card = roll_replies.render_card(roll, table, table.public_viewer)
            prompts.append(Reply("", [line], buttons=[card.response_buttons]))
        else:
            other_lines.append(line)
    combatant = fights.find_current_combatant(table)
    if combatant and can_see_fight(table):
        tracker_view = tracker.build_tracker_view(fights.get_fight_row(table), table, viewer)
        line = f"The action phase: {tracker_view.title}"
        if can_control(table, combatant.participant):
            prompts.append(Reply("", [line], buttons=arrange_tracker_buttons(tracker_view.buttons[0])))
        else:
            other_lines.append(line)
    return render_waiting_reply(prompts, other_lines)

"""/host, and the menus on the sheet of a host or a decker."""

from typing import Annotated

from discord.ext import commands

from bot.core.errors import UserError
from bot.shadowrun.characters.rules.skills import Stat
from bot.shadowrun.dice.actions.presets import get_edition
from bot.shadowrun.dice.rules.editions import Edition
from bot.shadowrun.editions.sr5.actions import decks, hosts
from bot.shadowrun.editions.sr5.rules.hosts import IcType
from bot.shadowrun.editions.sr5.rules.sheet_menus import SWAP_SEPARATOR
from bot.shadowrun.editions.sr5.views.hosts import list_host_names
from bot.table import characters
from bot.table.permissions import require_gm
from bot.table.state import Table
from bot.table.visibility import Participant
from cogs.shadowrun.combat.render.next_actions import format_violation_lines
from cogs.shadowrun.sheets.pages import build_summary_reply
from cogs.ui.buttons import ButtonContext, button
from cogs.ui.commands import command
from cogs.ui.fights import format_join_notice
from cogs.ui.operations import Edit, Response
from cogs.ui.options import ChoiceOption, TextOption, build_name_suggester
from cogs.ui.tracker import build_tracker_reply


class HostCommands(commands.GroupCog, name="host", description="Matrix hosts, in fifth edition"):
    @command
    def launch(
        self,
        table: Table,
        ic: Annotated[IcType, ChoiceOption("The next type that is not running, by default", IcType)]
        | None = None,
        host: Annotated[str, TextOption("Which, if there are several", build_name_suggester(list_host_names))]
        | None = None,
    ) -> Response:
        """GM: have a host launch IC, which joins the fight"""
        if get_edition(table) is not Edition.SR5:
            raise UserError("Hosts are from fifth edition. Here, /init add with stats:IC 4 adds IC.")
        return _launch_ic(table, hosts.resolve_host(table, host), ic)


@button("launch_ic", "/host launch")
def launch_ic(context: ButtonContext, character_id: int) -> Response:
    assert context.form_values
    require_gm(context.table, "launch IC")
    host = characters.require_control_by_id(context.table, character_id)
    return _launch_ic(context.table, host, IcType(context.form_values["choice"]))


@button("swap_deck", "/character show")
def swap_deck_attributes(context: ButtonContext, character_id: int) -> Response:
    assert context.form_values
    table = context.table
    decker = characters.require_control_by_id(table, character_id)
    first, second = map(Stat, context.form_values["choice"].split(SWAP_SEPARATOR))
    violation = decks.swap_attributes(table, decker, first, second)
    reply = build_summary_reply(table, decker)
    reply.lines = [*reply.lines, f"*Swapped {first} and {second}.*", *format_violation_lines(violation)]
    # A public message must not show a sheet that has since become secret.
    return reply if reply.is_ephemeral and not context.is_ephemeral else [Edit(reply)]


def _launch_ic(table: Table, host: Participant, ic_type: IcType | None) -> Response:
    ic = hosts.launch_ic(table, host, ic_type)
    return build_tracker_reply(table, ic, format_join_notice([ic]))

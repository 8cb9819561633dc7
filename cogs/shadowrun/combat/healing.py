"""/treat and /rest."""

from typing import Annotated

from discord.ext import commands

from bot.core.errors import UserError
from bot.shadowrun.combat.actions import healing
from bot.shadowrun.combat.actions.rest import roll_rest
from bot.shadowrun.combat.views.healing import list_treatment_condition_names
from bot.table import character_groups, fights
from bot.table.state import Table
from cogs.shadowrun.options import EdgeOption, ModifierOption
from cogs.ui import roll_replies
from cogs.ui.character_replies import render_shared_roll
from cogs.ui.commands import command
from cogs.ui.group_rolls import CharacterGroupOption
from cogs.ui.operations import Response
from cogs.ui.options import (
    ActingCharacterOption,
    IntegerOption,
    TextOption,
    build_example_suggester,
    build_list_suggester,
    build_name_suggester,
)

DurationOption = Annotated[
    str,
    TextOption(
        "How long, such as 8 hours or 3 days", build_example_suggester("1 hour", "8 hours", "1 day", "1 week")
    ),
]
TreatmentConditionsOption = Annotated[
    str, TextOption("Such as street, no supplies", build_list_suggester(list_treatment_condition_names))
]


class Healing(commands.Cog):
    @command
    def treat(
        self,
        table: Table,
        patient: Annotated[str, TextOption("Who is hurt", build_name_suggester(fights.list_target_names))],
        modifier: ModifierOption = 0,
        edge: EdgeOption = False,
        character: ActingCharacterOption | None = None,
        conditions: TreatmentConditionsOption | None = None,
    ) -> Response:
        """Give first aid: it is rolled, and the boxes come off"""
        medic = fights.get_actor_with_sheet(table, character)
        target = fights.get_target(table, patient).participant
        return roll_replies.render_roll_reply(
            table, healing.roll_first_aid(table, medic, target, modifier, edge, conditions)
        )

    @command
    def rest(
        self,
        table: Table,
        time: DurationOption,
        modifier: ModifierOption = 0,
        character: CharacterGroupOption | None = None,
        boxes: Annotated[int, IntegerOption("Cold Sun only: the points that it restores", 1, 999)]
        | None = None,
    ) -> Response:
        """Heal with time: each hour or day is rolled, and the boxes come off"""
        if boxes is not None:
            raise UserError("Shadowrun rolls for rest, and has no use for boxes. /heal takes a number off.")
        members = character_groups.resolve_group(table, character)
        return render_shared_roll(table, roll_rest(table, members, time, modifier))

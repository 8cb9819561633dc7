"""Tracker replies that both commands and buttons send."""

from bot.shadowrun.initiative.views.notices import (
    is_change_immediate,
    is_character_public,
    project_initiative_roll,
)
from bot.table.state import Table
from bot.table.visibility import Participant
from cogs.shadowrun.initiative.render.notices import format_kept_roll_notice, format_roll_notice
from cogs.ui.markdown import format_bold
from cogs.ui.operations import Response
from cogs.ui.tracker import build_tracker_reply, render_gm_tracker, render_tracker


def render_join_reply(
    table: Table, participant: Participant, has_rolled: bool, is_edit: bool = False
) -> Response:
    if has_rolled:
        roll = project_initiative_roll(participant, table, table.public_viewer)
        notice = format_roll_notice(participant.name, roll)
    else:
        notice = format_kept_roll_notice(participant.name, is_change_immediate(participant, table))
    # The notice of a kept roll tells whether an NPC's Initiative was entered manually.
    return build_tracker_reply(table, participant, notice, is_secret=not has_rolled, is_edit=is_edit)


def render_delay_reply(table: Table, participant: Participant) -> Response:
    """Return the tracker, ephemeral for a hidden NPC because a public reply shows the command used."""
    if is_character_public(participant, table):
        return render_tracker(table)
    return render_gm_tracker(table, f"{format_bold(participant.name)} delays.")

"""/character show: a summary card, with menus to open other sections and to roll skills."""

from bot.shadowrun.checks.actions import success
from bot.shadowrun.sheets.views import SheetView, project_sheet, project_sheet_summary
from bot.table import character_access, character_search, characters
from bot.table.rolls import RollOptions
from bot.table.state import Table
from bot.table.visibility import Participant
from cogs.shadowrun.sheets.render.pages import list_sections, render_sheet_page, render_sheet_summary
from cogs.table.records import build_records_buttons
from cogs.ui import roll_replies
from cogs.ui.buttons import ButtonContext, button
from cogs.ui.character_replies import apply_sheet_visibility
from cogs.ui.operations import Edit, Response
from cogs.ui.reply import Reply


def build_summary_reply(table: Table, participant: Participant) -> Reply:
    summary = project_sheet_summary(participant, table)
    reply = render_sheet_summary(summary, _get_sections(table, summary.sheet))
    reply.buttons = [*reply.buttons, build_records_buttons(table, participant)]
    return apply_sheet_visibility(table, participant, reply)


@button("sheet", "/character show")
def show_sheet_page(context: ButtonContext, character_id: int, section: str = "", start: int = 0) -> Response:
    """Show `section` from entry index `start` in an ephemeral message, so each user pages independently."""
    table = context.table
    participant = _get_readable_participant(table, character_id)
    sheet = project_sheet(participant, table)
    if context.form_values:
        section = context.form_values["choice"]
    page = render_sheet_page(sheet, _get_sections(table, sheet), section, start)
    reply = page or build_summary_reply(table, participant)
    reply.is_ephemeral = True
    return [Edit(reply)] if context.is_ephemeral else reply


@button("skill", "/roll")
def roll_skill(context: ButtonContext, character_id: int) -> Response:
    assert context.form_values
    table = context.table
    participant = _get_readable_participant(table, character_id)
    # Use the unique name: for a GM, a player character's plain name may resolve to a hidden NPC.
    visible_characters = character_search.index_visible_characters(table)
    (unique_name,) = (
        name for name, character in visible_characters.items() if character.participant == participant
    )
    roll = success.roll_success_test(
        table, context.form_values["choice"], None, False, RollOptions(unique_name)
    )
    return roll_replies.render_roll_reply(table, roll)


def _get_readable_participant(table: Table, character_id: int) -> Participant:
    character = characters.get_by_id(table, character_id)
    character_access.require_sheet_access(table, character)
    return character.participant


def _get_sections(table: Table, sheet: SheetView) -> list[str]:
    return table.memoize(sheet.character_id, list_sections, sheet.model)

"""/character import and export at a Cold Sun table."""

from bot.coldsun.actions import files
from bot.coldsun.actions.files import CharacterExport
from bot.coldsun.rows import ColdSunLedger
from bot.table import character_access
from bot.table.ledger.rows import get_ledger
from bot.table.record_views import project_record_changes
from bot.table.state import Table
from cogs.coldsun.sheets import build_sheet_lines
from cogs.table import character_files
from cogs.table.character_files import CharacterFileOption, ImportNameOption
from cogs.table.records import add_private_import_report
from cogs.table.render.ledger import format_balance
from cogs.table.render.records import format_gear_change_lines
from cogs.ui.character_replies import render_sheet_edit
from cogs.ui.context import InteractionContext
from cogs.ui.games import variant
from cogs.ui.operations import Response
from cogs.ui.options import ViewedCharacterOption
from cogs.ui.reply import Reply


@variant("character import")
async def import_character(
    context: InteractionContext, file: CharacterFileOption, character: ImportNameOption | None = None
) -> Response:
    files.validate_upload(file.filename, file.size)
    return await character_files.import_file(
        context, file, character, files.read_character_file, _apply_import
    )


@variant("character export")
def export_character(table: Table, character: ViewedCharacterOption | None = None) -> Reply:
    participant = character_access.get_readable_character(table, character).participant
    return character_files.render_export(participant.name, files.export_character(table, participant))


def _apply_import(table: Table, export: CharacterExport, name: str | None) -> Response:
    previous_table = table.with_rows(table.rows)
    participant, is_new = files.import_character(table, export, name)
    changes = project_record_changes(participant, previous_table, table)
    lines = [*build_sheet_lines(table, participant), *format_gear_change_lines(changes)]
    if any(export.balance) and export.balance != get_ledger(table, ColdSunLedger, participant).balance:
        balance_text = format_balance(export.balance, ColdSunLedger.currency_names)
        lines.append(f"*The file has {balance_text}. The ledger here is kept.*")
    reply = render_sheet_edit(table, participant, "imported" if is_new else "updated", lines)
    return add_private_import_report(reply, export.records, changes)

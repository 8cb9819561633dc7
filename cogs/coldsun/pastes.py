"""/character paste at a Cold Sun table."""

from bot.coldsun.actions import pastes
from bot.coldsun.actions.sheets import get_health
from bot.coldsun.rules.sheet import Sheet
from bot.table.state import Table
from cogs.coldsun.render.sheets import format_change_lines, format_sheet_lines
from cogs.coldsun.sheets import format_weapon_warning_lines
from cogs.ui.character_replies import render_sheet_edit
from cogs.ui.reply import Reply


def paste_sheet(table: Table, name: str, text: str) -> Reply:
    participant, previous = pastes.paste_sheet(table, name, text)
    health = get_health(table, participant)
    lines = format_sheet_lines(health) if previous == Sheet() else format_change_lines(previous, health.sheet)
    return render_sheet_edit(
        table, participant, "pasted", [*lines, *format_weapon_warning_lines(health.sheet)]
    )

"""Creating a Cold Sun character from a pasted block."""

from msgspec.structs import replace

from bot.coldsun.actions.sheets import get_sheet, save_sheet
from bot.coldsun.parse.stats import read_stat_block
from bot.coldsun.rules.sheet import Sheet
from bot.core.stat_reports import StatReport
from bot.table import stat_reviews
from bot.table.state import Table
from bot.table.visibility import Participant


def paste_sheet(table: Table, name: str, text: str) -> tuple[Participant, Sheet]:
    """Create or replace the character `name`, which defaults to the name in `text`.

    Return the character and its previous sheet, whose weapons are kept.
    """
    block = read_stat_block(text, Sheet())
    stat_reviews.record_report(table, StatReport(errors=block.errors))
    participant = stat_reviews.ensure_paste_target(table, name or block.name).participant
    previous = get_sheet(table, participant)
    save_sheet(table, participant, replace(block.sheet, weapons=previous.weapons))
    return participant, previous

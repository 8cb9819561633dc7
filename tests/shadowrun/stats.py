"""Build a sheet from stats text, for tests."""

from bot.core.errors import UserError
from bot.shadowrun.characters.parse.stat_blocks import read_stat_block
from bot.shadowrun.characters.rules.sheet import Sheet


def parse_stats(text: str, sheet: Sheet) -> Sheet:
    """Return `sheet` with the stats in `text` applied. Raise one `UserError` that lists every error."""
    block = read_stat_block(text, sheet)
    errors = list(block.errors)
    if block.balances:
        errors.append("Set karma and nuyen with /character set, or use /ledger.")
    if errors:
        raise UserError(" ".join([*errors, "Nothing was set."]))
    return block.sheet

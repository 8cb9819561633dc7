"""Check a sheet against the bounds of its stored form."""

import msgspec

from bot.core.errors import UserError
from bot.shadowrun.characters.rules.sheet import Sheet


def validate_sheet(sheet: Sheet) -> Sheet:
    """Return `sheet`, or raise `UserError` if it would fail the bounds checks of decoding once stored."""
    try:
        msgspec.json.decode(msgspec.json.encode(sheet), type=Sheet)
    except msgspec.ValidationError as error:
        raise UserError(f"One value does not fit on a sheet: {error}.") from None
    return sheet

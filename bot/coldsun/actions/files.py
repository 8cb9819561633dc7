"""Exporting and importing a Cold Sun character."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from bot.coldsun.actions import sheets
from bot.coldsun.actions.gear import omit_disposed_weapons
from bot.coldsun.parse.validation import validate_sheet
from bot.coldsun.rows import ColdSunLedger
from bot.coldsun.rules.sheet import Sheet
from bot.core import character_files
from bot.core.character_files import EXPORT_VERSION, Balance
from bot.core.currency import CurrencyAmounts
from bot.core.errors import UserError
from bot.core.name_matching import MAX_NAME_LENGTH, normalize_text
from bot.core.records import CharacterRecords
from bot.core.value import ValueObject
from bot.table.character_imports import ensure_import_target
from bot.table.ledger.actions import add_opening_balance
from bot.table.ledger.rows import get_ledger
from bot.table.records import export_records, import_records
from bot.table.state import Table
from bot.table.visibility import Participant

GAME_TITLE = "Cold Sun"


class CharacterExport(ValueObject, frozen=True):
    """The file's contents. The first two fields are its `ExportHeader`."""

    edgewise: int
    game: str
    name: Annotated[str, Meta(max_length=MAX_NAME_LENGTH)]
    sheet: Sheet
    experience: Balance = 0
    money: Balance = 0
    records: CharacterRecords = CharacterRecords()

    @property
    def balance(self) -> CurrencyAmounts:
        return CurrencyAmounts(self.experience, self.money)


def export_character(table: Table, participant: Participant) -> bytes:
    if not sheets.has_sheet(table, participant):
        raise UserError(f"{participant.name} has no Cold Sun sheet. /character set makes one.")
    export = CharacterExport(
        EXPORT_VERSION,
        GAME_TITLE,
        participant.name,
        sheets.get_sheet(table, participant),
        *get_ledger(table, ColdSunLedger, participant).balance,
        export_records(table, participant),
    )
    return character_files.encode_json(export)


def validate_upload(filename: str, size: int) -> None:
    """Raise `UserError` if `filename` or `size` rules the file out before it is downloaded."""
    if filename.lower().endswith((".chum", ".chum5", ".chum5lz")):
        raise character_files.build_wrong_game_error("Shadowrun", GAME_TITLE)
    character_files.validate_upload_size(size, "Upload a file from /character export, or a stat block.")


def read_character_file(filename: str, data: bytes) -> CharacterExport:
    export = character_files.decode_export(data, CharacterExport, GAME_TITLE)
    return replace(export, name=normalize_text(export.name), sheet=validate_sheet(export.sheet))


def import_character(
    table: Table, export: CharacterExport, requested_name: str | None
) -> tuple[Participant, bool]:
    """Return the imported character and whether it is new. An existing one keeps its damage and effects."""
    participant, is_new = ensure_import_target(table, export.name, requested_name)
    sheets.save_sheet(table, participant, omit_disposed_weapons(table, participant, export.sheet))
    import_records(table, participant, export.records)
    # An export of this same character already includes its ledger entries in the balance.
    if any(export.balance) and not get_ledger(table, ColdSunLedger, participant).recent_entries:
        add_opening_balance(table, ColdSunLedger, participant, export.balance)
    return participant, is_new

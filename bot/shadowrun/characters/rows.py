"""Shadowrun's ledger rows, and the sheet that a character keeps for the other edition."""

from typing import Self

from msgspec.structs import replace

from bot.core.currency import CurrencyNames
from bot.core.errors import UserError
from bot.shadowrun.characters.parse.stored_values import validate_stored_sheet, validate_stored_state
from bot.shadowrun.characters.rules.character_model import CharacterState
from bot.shadowrun.characters.rules.sheet import Sheet
from bot.shadowrun.characters.rules.skills import Stat
from bot.shadowrun.dice.actions.presets import get_edition
from bot.table.characters import Character, CharacterComponent
from bot.table.ledger.rows import Ledger, LedgerPage
from bot.table.state import Table


class ShadowrunLedgerPage(LedgerPage, frozen=True, tag="shadowrun.ledger_page"):
    pass


class ShadowrunLedger(Ledger, frozen=True, tag="shadowrun.ledger"):
    currency_names = CurrencyNames("karma", "nuyen", money_suffix="¥")
    page_type = ShadowrunLedgerPage


class InactiveSheetRow(CharacterComponent, frozen=True, tag="shadowrun.inactive_sheet"):
    """The sheet and state of the edition that the table is not playing."""

    sheet: Sheet
    state: CharacterState

    def copy_for_character(self, source_table: Table, target: Character) -> Self:
        return replace(self, state=self.state.copy_loadout(), id=target.id, player_id=target.player_id)

    def validate_import(self, table: Table) -> None:
        validate_stored_sheet(self.sheet)
        validate_stored_state(self.state)
        if self.sheet.edition is get_edition(table) or self.sheet.squad_id or self.state.drone_id:
            raise UserError("it must be of the other edition, with no squad and no drone")
        if self.state.edge_spent > self.sheet.ratings.get(Stat.EDGE, 0):
            raise UserError("its spent Edge exceeds its rating")

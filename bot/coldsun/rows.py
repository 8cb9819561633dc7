"""Cold Sun's ledger rows."""

from bot.core.currency import CurrencyNames
from bot.table.ledger.rows import Ledger, LedgerPage


class ColdSunLedgerPage(LedgerPage, frozen=True, tag="coldsun.ledger_page"):
    pass


class ColdSunLedger(Ledger, frozen=True, tag="coldsun.ledger"):
    currency_names = CurrencyNames("experience", "money", money_suffix=" money")
    page_type = ColdSunLedgerPage

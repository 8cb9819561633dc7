"""Amounts of experience and money, and the transactions that change them."""

from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple


class CurrencyNames(NamedTuple):
    """One game's words for the fields of `CurrencyAmounts`."""

    experience: str
    money: str
    money_suffix: str  # Follows an amount of money.


class CurrencyAmounts(NamedTuple):
    """Experience and money, in any game. The field names match the command options and stored values."""

    karma: int = 0
    nuyen: int = 0

    def add_change(self, change: CurrencyAmounts) -> CurrencyAmounts:
        return CurrencyAmounts(self.karma + change.karma, self.nuyen + change.nuyen)


class LedgerEntry(NamedTuple):
    timestamp: int
    change: CurrencyAmounts
    reason: str


def merge_entries(entries: Sequence[LedgerEntry]) -> LedgerEntry:
    """Return one entry with the total of `entries` and the timestamp of the last."""
    total = reduce(CurrencyAmounts.add_change, (entry.change for entry in entries))
    return LedgerEntry(entries[-1].timestamp, total, "Earlier lines")

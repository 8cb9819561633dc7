"""Buying gear."""

from typing import NamedTuple

from bot.core.currency import CurrencyAmounts
from bot.table.gear import AvailabilityResult, GearChange, GearSupport, Order, Quote
from bot.table.ledger.actions import record_change
from bot.table.ledger.rows import Ledger
from bot.table.state import Table
from bot.table.visibility import Participant


class Purchase(NamedTuple):
    quote: Quote
    availability: AvailabilityResult
    change: GearChange | None  # None if no seller was found.


def buy_item(
    table: Table, support: GearSupport, ledger_type: type[Ledger], buyer: Participant, order: Order
) -> Purchase:
    """Debit the ledger and add the item, unless its availability test fails."""
    quote = support.quote_order(table, order)

    def settle_purchase(target_table: Table) -> GearChange:
        reason = quote.name if quote.quantity == 1 else f"{quote.name} × {quote.quantity:,}"
        record_change(target_table, ledger_type, buyer, CurrencyAmounts(nuyen=-quote.cost), reason)
        return support.add_item(target_table, buyer, quote.name, quote.quantity)

    settle_purchase(table.with_rows(table.rows))  # A dry run, so that any refusal precedes the dice.
    availability = support.roll_availability(table, buyer, quote)
    return Purchase(quote, availability, settle_purchase(table) if availability.is_available else None)

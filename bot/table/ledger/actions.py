"""Each character's ledger of transactions. `ledger_type` selects the game."""

from collections.abc import Collection

from msgspec.structs import replace

from bot.core.currency import CurrencyAmounts, LedgerEntry
from bot.core.errors import UserError
from bot.table import characters, group_rolls
from bot.table.ledger.rows import Ledger, append_entry, get_ledger
from bot.table.permissions import require_gm
from bot.table.recipients import get_recipient
from bot.table.session_tallies import CounterType, record_amounts
from bot.table.state import Table
from bot.table.visibility import Participant

# Per award or spend.
MAX_KARMA_CHANGE = 10_000
MAX_NUYEN_CHANGE = 1_000_000_000


def award_currency(
    table: Table, ledger_type: type[Ledger], names: str | None, change: CurrencyAmounts, reason: str
) -> tuple[Participant, ...]:
    """Add the full `change` to the ledger of each character in `names`, and return the recipients."""
    currency_names = ledger_type.currency_names
    require_gm(table, f"award {currency_names.experience} and {currency_names.money}")
    recipients = group_rolls.resolve_participants(table, names)
    for participant in recipients:
        characters.validate_not_retired(table, participant)
        record_change(table, ledger_type, participant, _validate_nonzero(change), reason or "Awarded")
        amounts = {currency_names.experience: change.karma, currency_names.money: change.nuyen}
        record_amounts(table, CounterType.AWARDED, participant, amounts)
    return recipients


def spend_currency(
    table: Table, ledger_type: type[Ledger], participant: Participant, cost: CurrencyAmounts, reason: str
) -> None:
    record_change(
        table,
        ledger_type,
        participant,
        _validate_nonzero(CurrencyAmounts(-cost.karma, -cost.nuyen)),
        reason or "Spent",
    )


def set_balances(
    table: Table, ledger_type: type[Ledger], participant: Participant, balances: dict[str, int]
) -> None:
    previous = get_ledger(table, ledger_type, participant).balance
    current = previous._replace(**balances)
    record_change(
        table,
        ledger_type,
        participant,
        CurrencyAmounts(current.karma - previous.karma, current.nuyen - previous.nuyen),
        "Set by hand",
    )
    _mark_initialized(table, ledger_type, participant, balances)


def add_opening_balance(
    table: Table, ledger_type: type[Ledger], participant: Participant, balance: CurrencyAmounts
) -> None:
    """Add an imported `balance`, skipping currencies that were already imported or set manually."""
    zeroed_currencies = dict.fromkeys(get_ledger(table, ledger_type, participant).initialized_currencies, 0)
    record_change(table, ledger_type, participant, balance._replace(**zeroed_currencies), "Opening balance")
    _mark_initialized(table, ledger_type, participant, CurrencyAmounts._fields)


def _mark_initialized(
    table: Table, ledger_type: type[Ledger], participant: Participant, currencies: Collection[str]
) -> None:
    if currencies:
        ledger = get_ledger(table, ledger_type, participant)
        initialized_currencies = tuple(sorted({*ledger.initialized_currencies, *currencies}))
        table.put_row(replace(ledger, initialized_currencies=initialized_currencies))


def _validate_nonzero(change: CurrencyAmounts) -> CurrencyAmounts:
    if not any(change):
        raise UserError("Say how much: the karma or nuyen option must have a value other than 0.")
    return change


def record_change(
    table: Table, ledger_type: type[Ledger], participant: Participant, change: CurrencyAmounts, reason: str
) -> None:
    """Record a nonzero `change`. Raise `UserError` if a balance would become negative."""
    if not any(change):
        return
    ledger = get_ledger(table, ledger_type, participant)
    currencies = (ledger.currency_names.experience, ledger.currency_names.money)
    for currency, balance, delta in zip(currencies, ledger.balance, change, strict=True):
        shortfall = -(balance + delta)
        if shortfall > 0:
            raise UserError(
                f"{participant.name} has {balance:,} {currency}, which is {shortfall:,} too little."
            )
    append_entry(table, ledger, LedgerEntry(table.invocation.timestamp, change, reason))


def pay_money(
    table: Table, ledger_type: type[Ledger], payer: Participant, recipient_name: str, amount: int, reason: str
) -> Participant:
    """Move `amount` of money from `payer` to the character `recipient_name`, and return the recipient.

    Anyone can read a player's ledger, so an entry names the other character only if the public can see it.
    """
    recipient = get_recipient(table, payer, recipient_name, "payer")
    suffix = f": {reason}" if reason else ""
    payer_reason = f"To {table.public_viewer.get_visible_name(recipient)}{suffix}"
    recipient_reason = f"From {table.public_viewer.get_visible_name(payer)}{suffix}"
    record_change(table, ledger_type, payer, CurrencyAmounts(nuyen=-amount), payer_reason)
    record_change(table, ledger_type, recipient, CurrencyAmounts(nuyen=amount), recipient_reason)
    return recipient

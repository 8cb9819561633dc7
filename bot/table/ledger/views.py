"""Views of a character's ledger, which is as secret as their sheet."""

from collections.abc import Iterable

from bot.core.currency import CurrencyAmounts, CurrencyNames, LedgerEntry
from bot.table import character_access
from bot.table.characters import Character
from bot.table.ledger.rows import Ledger, get_ledger, list_entries
from bot.table.permissions import is_proxy
from bot.table.state import Table
from bot.table.views import View
from bot.table.visibility import Participant, Viewer


class LedgerView(View, frozen=True):
    character_id: int
    name: str
    balance: CurrencyAmounts
    has_entries: bool
    currency_names: CurrencyNames


class LedgerHistoryView(View, frozen=True):
    ledger: LedgerView
    entries: list[LedgerEntry]  # Oldest first.


class PaymentView(View, frozen=True):
    payer_name: str
    recipient_name: str
    is_recipient_secret: bool
    ledgers: list[LedgerView]  # Only those that the viewer may see.
    proxy_name: str  # The GM who paid for a player's character, or "".


def project_payment(
    payer: Participant, recipient: Participant, table: Table, viewer: Viewer, ledger_type: type[Ledger]
) -> PaymentView:
    return PaymentView(
        viewer.get_visible_name(payer),
        viewer.get_visible_name(recipient),
        not viewer.can_see_character(recipient),
        project_ledgers((payer, recipient), table, viewer, ledger_type),
        table.invocation.user_name if is_proxy(table, payer) else "",
    )


def project_ledger(character: Character, table: Table, ledger_type: type[Ledger]) -> LedgerView:
    """Project a ledger for the invoking user. Raise `UserError` if they may not see it."""
    character_access.require_sheet_access(table, character)
    return _build_view(get_ledger(table, ledger_type, character.participant), character.name)


def project_ledger_history(
    character: Character, table: Table, ledger_type: type[Ledger]
) -> LedgerHistoryView:
    """Project a ledger with its entries. Raise `UserError` if the invoking user may not see it."""
    ledger_view = project_ledger(character, table, ledger_type)
    return LedgerHistoryView(
        ledger_view, list_entries(table, get_ledger(table, ledger_type, character.participant))
    )


def project_ledgers(
    participants: Iterable[Participant], table: Table, viewer: Viewer, ledger_type: type[Ledger]
) -> list[LedgerView]:
    return [
        _build_view(get_ledger(table, ledger_type, participant), participant.name)
        for participant in participants
        if viewer.can_see_sheet(participant)
    ]


def project_ledger_summary(row: Ledger, table: Table, viewer: Viewer) -> LedgerView | None:
    character = table.find_row(Character, row.id)
    if not (character and viewer.can_see_sheet(character.participant)):
        return None
    return _build_view(row, character.name)


def _build_view(ledger: Ledger, name: str) -> LedgerView:
    return LedgerView(ledger.id, name, ledger.balance, bool(ledger.recent_entries), ledger.currency_names)

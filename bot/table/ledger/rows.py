"""Ledger storage: a row with the balance and the newest entries, and pages of older entries.

Rows have a bounded size, so an entry costs the same to save and to undo in a ledger of any length.
"""

from operator import attrgetter
from typing import ClassVar, Self

from msgspec import field, json
from msgspec.structs import replace

from bot.core import validation
from bot.core.currency import CurrencyAmounts, CurrencyNames, LedgerEntry, merge_entries
from bot.core.errors import UserError
from bot.table.characters import Character, CharacterComponent
from bot.table.rows import Row
from bot.table.state import Table
from bot.table.visibility import Participant

ENTRIES_PER_PAGE = 20
MAX_PAGES = 50  # Per ledger.
MAX_AMOUNT = 10**18  # In a campaign file.
MAX_REASON_LENGTH = 300  # In a campaign file. A generated reason can quote several names.


class Ledger(CharacterComponent, frozen=True):
    """A balance and its newest entries. Each game stores its own subclass."""

    balance: CurrencyAmounts = CurrencyAmounts()
    # The entries that are not in a page, oldest first. Empty only if the ledger has no entries at all.
    recent_entries: tuple[LedgerEntry, ...] = field(name="lines", default=())
    # The currencies that have been imported or set manually.
    initialized_currencies: tuple[str, ...] = field(name="opened", default=())

    currency_names: ClassVar[CurrencyNames]
    page_type: ClassVar[type[LedgerPage]]

    def validate_import(self, table: Table) -> None:
        for currency, amount in self.balance._asdict().items():
            validation.validate_range(f"its {currency}", amount, 0, MAX_AMOUNT)
        for currency in self.initialized_currencies:
            validation.validate_choice("currency", currency, CurrencyAmounts._fields)
        _validate_entries(self.recent_entries, ENTRIES_PER_PAGE)
        page_count = len(_list_pages(table, self))
        validation.validate_range(
            "the number of pages", page_count, 0, MAX_PAGES if self.recent_entries else 0
        )
        for page in _list_pages(table, self):
            page.validate_lines()
        entries = list_entries(table, self)
        total = merge_entries(entries).change if entries else CurrencyAmounts()
        if self.balance != total:
            raise UserError(f"its balance is {list(self.balance)}, but its lines add up to {list(total)}")

    def clear_references(self, table: Table, character: Character) -> None:
        for page in _list_pages(table, self):
            table.delete_row(page)


class LedgerPage(Row, frozen=True):
    """Consecutive older entries of one ledger. A later page has a higher id."""

    character_id: int = field(name="character")
    player_id: int | None = field(name="player")
    entries_json: str = field(name="lines")  # A string, so that loading a table decodes no entries.

    def decode_entries(self) -> tuple[LedgerEntry, ...]:
        return json.decode(self.entries_json, type=tuple[LedgerEntry, ...])

    def validate_import(self, table: Table) -> None:
        ledgers = (rows.get(self.character_id) for rows in table.rows.values())
        if not any(isinstance(ledger, Ledger) and ledger.page_type is type(self) for ledger in ledgers):
            raise UserError("its ledger is not in the file")

    def validate_lines(self) -> None:
        try:
            _validate_entries(self.decode_entries(), ENTRIES_PER_PAGE + 1)  # One more if entries were merged.
        except ValueError as error:
            raise UserError(f"its lines are invalid: {error}") from None

    def redact_user(self, user_id: int) -> Self | None:
        return None if user_id == self.player_id else self

    def with_updated_identity(self, participant: Participant) -> Self:
        if participant.character_id != self.character_id:
            return self
        return replace(self, player_id=participant.player_id)


def get_ledger(table: Table, ledger_type: type[Ledger], participant: Participant) -> Ledger:
    character_id = participant.character_id or 0
    return table.find_row(ledger_type, character_id) or ledger_type(
        id=character_id, player_id=participant.player_id
    )


def list_entries(table: Table, ledger: Ledger) -> list[LedgerEntry]:
    """Return every entry of `ledger`, oldest first."""
    paged_entries = (entry for page in _list_pages(table, ledger) for entry in page.decode_entries())
    return [*paged_entries, *ledger.recent_entries]


def append_entry(table: Table, ledger: Ledger, entry: LedgerEntry) -> None:
    recent_entries = ledger.recent_entries
    if len(recent_entries) >= ENTRIES_PER_PAGE:
        _append_page(table, ledger)
        recent_entries = ()
    balance = ledger.balance.add_change(entry.change)
    table.put_row(replace(ledger, balance=balance, recent_entries=(*recent_entries, entry)))


def _append_page(table: Table, ledger: Ledger) -> None:
    """Save `ledger.recent_entries` as a page. Above `MAX_PAGES`, merge the oldest page into one entry."""
    entries_json = json.encode(ledger.recent_entries).decode()
    page_id = table.generate_id(ledger.page_type)
    table.put_row(ledger.page_type(ledger.id, ledger.player_id, entries_json, id=page_id))
    pages = _list_pages(table, ledger)
    if len(pages) > MAX_PAGES:
        oldest_page, next_page = pages[:2]
        entries = (merge_entries(oldest_page.decode_entries()), *next_page.decode_entries())
        table.delete_row(oldest_page)
        table.put_row(replace(next_page, entries_json=json.encode(entries).decode()))


def _validate_entries(entries: tuple[LedgerEntry, ...], max_count: int) -> None:
    validation.validate_range("the number of lines", len(entries), 0, max_count)
    for timestamp, change, reason in entries:
        validation.validate_range("a timestamp", timestamp, 0, validation.MAX_TIMESTAMP)
        validation.validate_range("an amount", max(map(abs, change)), 0, MAX_AMOUNT)
        validation.validate_length("a reason", reason, MAX_REASON_LENGTH)


def _list_pages(table: Table, ledger: Ledger) -> list[LedgerPage]:
    pages = (page for page in table.list_rows(ledger.page_type) if page.character_id == ledger.id)
    return sorted(pages, key=attrgetter("id"))

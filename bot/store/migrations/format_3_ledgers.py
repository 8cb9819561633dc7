"""Splits a format 2 ledger, which held every entry, into a format 3 ledger row and its pages."""

from itertools import batched

from bot.store.migrations.format_2 import CORRUPT_DATA_ERRORS, JsonObject, encode_json

LEDGER_KIND, PAGE_KIND = "shadowrun.ledger", "shadowrun.ledger_page"
CURRENCIES = ("karma", "nuyen")
ENTRIES_PER_PAGE = 20


def upgrade_ledger(row: JsonObject) -> None:
    """Add the balance to `row`, and remove the entries that `PageBuilder` puts in pages."""
    entries = row.get("lines", [])
    manual_changes = [change for _, change, reason in entries if reason == "Set by hand"]
    was_imported = row.pop("imported", False)
    row["opened"] = [
        currency
        for index, currency in enumerate(CURRENCIES)
        if was_imported or any(change[index] for change in manual_changes)
    ]
    row["balance"] = [sum(change[index] for _, change, _ in entries) for index in range(len(CURRENCIES))]
    row["lines"] = entries[_count_paged_entries(len(entries)) :]


class PageBuilder:
    """Builds one table's pages. A page has the same id in the state and in every undo record."""

    def __init__(self) -> None:
        self._page_ids: dict[tuple[int, int], int] = {}  # By character id and page index.

    def build_pages(self, ledger: JsonObject | None) -> dict[int, JsonObject]:
        """Return the pages of a format 2 `ledger` by id, or none if it is missing or corrupt."""
        if ledger is None:
            return {}
        try:
            upgrade_ledger(dict(ledger))  # Raises if the row is corrupt, in which case it keeps its entries.
            character_id, entries = int(ledger["id"]), ledger.get("lines", [])
        except CORRUPT_DATA_ERRORS:
            return {}
        paged_entries = entries[: _count_paged_entries(len(entries))]
        pages = {}
        for index, page_entries in enumerate(batched(paged_entries, ENTRIES_PER_PAGE, strict=True)):
            page_id = self._page_ids.setdefault((character_id, index), len(self._page_ids) + 1)
            pages[page_id] = {
                "type": PAGE_KIND,
                "character": character_id,
                "player": ledger.get("player"),
                "lines": encode_json(page_entries),
                "id": page_id,
            }
        return pages

    def list_previous_pages(
        self, previous_ledger: JsonObject | None, current_ledger: JsonObject | None
    ) -> list[tuple[str, int, JsonObject | None]]:
        """Return the undo record's items that restore the pages of `previous_ledger`."""
        previous, current = self.build_pages(previous_ledger), self.build_pages(current_ledger)
        return [
            (PAGE_KIND, page_id, previous.get(page_id))
            for page_id in previous | current
            if previous.get(page_id) != current.get(page_id)
        ]


def _count_paged_entries(entry_count: int) -> int:
    """Count the entries in full pages. At least one entry stays in the ledger's row."""
    return max(entry_count - 1, 0) // ENTRIES_PER_PAGE * ENTRIES_PER_PAGE

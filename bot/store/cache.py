"""An LRU cache of the committed rows of recently used tables."""

import time
from collections import OrderedDict
from collections.abc import Iterable
from typing import Any, NamedTuple

from msgspec import json
from msgspec.structs import replace

from bot.table.rows import Row, RowChange, Rows, get_row_kind
from bot.table.state import Memo

MAX_CACHED_TABLES = 24
MAX_CACHE_BYTES = 12 * 2**20  # Measured as JSON. Decoded rows take nearly five times as much memory.
# Busy tables have separate limits.
MAX_BUSY_TABLES = 4096
MAX_BUSY_BYTES = 96 * 2**20
BUSY_SECONDS = 60
ENTRY_BYTES = 35  # Estimated JSON size of one interned dict entry.


class _EntryInterner:
    """Deduplicates equal dict entries, such as the skill Pistols 3, across a table's rows."""

    def __init__(self) -> None:
        self._interned_entries: dict[Any, Any] = {}
        self._entry_count = 0

    def intern_entries(self, entries: dict[str, Any]) -> dict[str, Any]:
        self._entry_count += len(entries)
        pairs = list(entries.items())
        return dict(map(self._interned_entries.setdefault, pairs, pairs, strict=True))

    @property
    def saved_bytes(self) -> int:
        return ENTRY_BYTES * (self._entry_count - len(self._interned_entries))


class CachedTable(NamedTuple):
    rows: Rows
    size_bytes: int
    memo: Memo

    @classmethod
    def from_rows(cls, loaded_rows: Iterable[Row], size_bytes: int) -> CachedTable:
        """Index `loaded_rows`, whose JSON takes `size_bytes`, sharing equal data between them.

        Consecutive rows that differ only in id, such as a batch of NPCs, share all other fields. Other rows
        share equal dict entries. Shared data is subtracted from the size.
        """
        rows: Rows = {}
        template = Row()
        template_bytes = 0
        interner = _EntryInterner()
        for row in loaded_rows:
            template_copy = replace(template, id=row.id)
            if template_copy == row:
                template_bytes = template_bytes or len(json.encode(template))
                size_bytes -= template_bytes
                row = template_copy
            else:
                row = row.with_interned_dicts(interner.intern_entries)
                template = row
                template_bytes = 0
            rows.setdefault(get_row_kind(type(row)), {})[row.id] = row
        return cls(rows, size_bytes - interner.saved_bytes, {})

    def with_changes(self, rows: Rows, changes: Iterable[RowChange]) -> CachedTable:
        """Return a copy with `rows`. The size at most halves, as removed data may have been shared."""
        added_bytes = sum(
            [len(json.encode(change.current)) - len(json.encode(change.previous)) for change in changes]
        )
        return CachedTable(rows, max(self.size_bytes + added_bytes, self.size_bytes // 2), self.memo)


class _LruSegment:
    def __init__(self) -> None:
        self.tables: OrderedDict[int, CachedTable] = OrderedDict()  # Least recently used first.
        self.size_bytes = 0

    def add_table(self, table_id: int, cached_table: CachedTable) -> None:
        self.tables[table_id] = cached_table
        self.size_bytes += cached_table.size_bytes

    def remove_table(self, table_id: int) -> None:
        if cached_table := self.tables.pop(table_id, None):
            self.size_bytes -= cached_table.size_bytes

    def discard_oldest_table(self) -> int:
        """Remove the least recently used table, and return its id."""
        table_id, cached_table = self.tables.popitem(last=False)
        self.size_bytes -= cached_table.size_bytes
        cached_table.memo.clear()  # A `RowSelection` in it forms a reference cycle.
        return table_id

    def is_over_limit(self, max_table_count: int, max_bytes: int) -> bool:
        return len(self.tables) > max_table_count or (self.size_bytes > max_bytes and len(self.tables) > 1)


class TableCache:
    """A table that is needed again soon after its eviction is busy, and is retained until it is idle."""

    def __init__(self) -> None:
        self._recent = _LruSegment()
        self._busy = _LruSegment()
        self._eviction_times: OrderedDict[int, float] = OrderedDict()
        self._busy_use_times: dict[int, float] = {}  # When each busy table was last used.

    @property
    def size_bytes(self) -> int:
        return self._recent.size_bytes + self._busy.size_bytes

    def find_table(self, table_id: int) -> CachedTable | None:
        if table_id in self._busy_use_times or _is_recent(self._eviction_times.pop(table_id, None)):
            self._busy_use_times[table_id] = time.monotonic()
        tables = self._get_segment(table_id).tables
        if cached_table := tables.get(table_id):
            tables.move_to_end(table_id)
        return cached_table

    def put_table(self, table_id: int, cached_table: CachedTable) -> CachedTable:
        self.evict_table(table_id)
        self._eviction_times.pop(table_id, None)  # A cached table must not change its segment.
        self._get_segment(table_id).add_table(table_id, cached_table)
        while self._recent.is_over_limit(MAX_CACHED_TABLES, MAX_CACHE_BYTES):
            self._eviction_times[self._recent.discard_oldest_table()] = time.monotonic()
            if len(self._eviction_times) > MAX_BUSY_TABLES:
                self._eviction_times.popitem(last=False)
        while self._busy.tables:
            is_idle = not _is_recent(self._busy_use_times[next(iter(self._busy.tables))])
            if not (is_idle or self._busy.is_over_limit(MAX_BUSY_TABLES, MAX_BUSY_BYTES)):
                break
            del self._busy_use_times[self._busy.discard_oldest_table()]
        return cached_table

    def evict_table(self, table_id: int) -> None:
        self._get_segment(table_id).remove_table(table_id)

    def _get_segment(self, table_id: int) -> _LruSegment:
        return self._busy if table_id in self._busy_use_times else self._recent


def _is_recent(event_time: float | None) -> bool:
    return event_time is not None and time.monotonic() - event_time < BUSY_SECONDS

"""`Row`, the base class of a table's stored state. Saving, undo and deletion handle all row types alike."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Self

from bot.core.value import ValueObject
from bot.table.visibility import Participant

if TYPE_CHECKING:
    from bot.table.state import Table

DictInterner = Callable[[dict[str, Any]], dict[str, Any]]


class Row(ValueObject, frozen=True, kw_only=True):
    """A stored value. A subclass is stored under its `tag`, prefixed with its game. A singleton has id 0."""

    id: int = 0

    family: ClassVar[str] = ""  # Types in one family, such as all rolls, share a listing and an id space.
    is_undoable: ClassVar[bool] = True  # If False, changing only this row creates no undo record.
    is_setting: ClassVar[bool] = False  # If True, the row survives a reset.
    is_exported: ClassVar[bool] = True  # If False, or if not `is_undoable`, no campaign file holds the row.

    def redact_user(self, user_id: int) -> Self | None:
        """Return this row without the data of `user_id`, or None to delete it.

        A row that holds a user's data must also hold their id.
        """
        return self

    def with_updated_identity(self, participant: Participant) -> Self:
        """Return this row updated for the new name or player of `participant`, or `self` if unaffected."""
        return self

    def repair_references(self, table: Table) -> None:
        """Fix references to user data that has since been deleted. Called after undo restores this row."""

    def prepare_export(self, table: Table) -> Self | None:
        """Return this row as a campaign file holds it, or None to omit it. An import accepts only that."""
        return self

    def validate_import(self, table: Table) -> None:
        """Raise `UserError` if no command could have stored this row. `table` has the file's rows."""

    def with_interned_dicts(self, intern_dict: DictInterner) -> Self:
        """Return an equal row that saves memory by applying `intern_dict` to dicts similar to other rows'."""
        return self


# A table's rows by kind and id. The mappings are copy-on-write, so earlier snapshots stay valid.
Rows = dict[str, dict[int, Row]]


class RowChange(NamedTuple):
    kind: str
    id: int
    current: Row | None  # None if the row was deleted.
    previous: Row | None  # None if the row was inserted.


class UndoRecord(NamedTuple):
    """The data needed to undo one change to a table."""

    event_id: int
    author_id: int
    author_name: str
    command: str
    roll_id: int | None  # The roll that the change logged dice for or began, if any.
    previous_rows: list[tuple[str, int, Row | None]]  # Kind, id and row.
    announced_channel_id: int  # Id of the channel or thread that received the public reply; 0 if ephemeral.

    @property
    def subject_id(self) -> int:
        """The key of this change's messages in the message index."""
        return self.roll_id or self.event_id


@cache
def get_row_kind(row_type: type[Row]) -> str:
    return row_type.family or str(row_type.__struct_config__.tag)


def index_rows(rows: Iterable[Row]) -> Rows:
    indexed_rows: Rows = {}
    for row in rows:
        indexed_rows.setdefault(get_row_kind(type(row)), {})[row.id] = row
    return indexed_rows


def list_row_changes(previous_rows: Rows, current_rows: Rows) -> list[RowChange]:
    """Diff `previous_rows` against `current_rows`, which must have every kind in `previous_rows`."""
    changes = []
    for kind, current_by_id in current_rows.items():
        previous_by_id = previous_rows.get(kind, {})
        if previous_by_id is current_by_id:
            continue
        for row_id, current in current_by_id.items():
            previous = previous_by_id.get(row_id)
            if previous is not current and previous != current:
                changes.append(RowChange(kind, row_id, current, previous))
        for row_id in previous_by_id.keys() - current_by_id.keys():
            changes.append(RowChange(kind, row_id, None, previous_by_id[row_id]))
    return changes

"""`Table`, the working copy of a channel's state that one action reads and changes."""

from collections.abc import Callable, Collection, Hashable
from dataclasses import dataclass
from dataclasses import field as dataclass_field
from enum import Enum, auto
from random import Random
from typing import Any, NamedTuple, Self, cast

from msgspec import field
from msgspec.structs import replace

from bot.core.stat_reports import StatReport
from bot.table.channels import OWN_CHANNEL_ID, ChannelDirectory, ChannelLink
from bot.table.log import LogEntry, Outcome
from bot.table.rows import Row, Rows, UndoRecord, get_row_kind
from bot.table.visibility import OWN_CHANNEL_ONLY, PUBLIC_VIEWER, Participant, Viewer

Memo = dict[Hashable, tuple[Any, Any]]  # Maps a cache key to (inputs, result).
MAX_MEMO_ENTRIES = 500
_EMPTY_ROWS: dict[int, Row] = {}


class ThreadType(Enum):
    PUBLIC = auto()
    PRIVATE = auto()
    PUBLIC_OR_POST = auto()  # With no bot member in a server, Discord does not say if a parent is a forum.


class Channel(NamedTuple):
    id: int
    guild_id: int | None  # None in a DM.
    parent_id: int | None = None  # Set for a thread.
    thread_type: ThreadType | None = None
    is_group_dm: bool = False  # A DM between users, which behaves like a server channel.


class Invocation(NamedTuple):
    """The user, event and command of one interaction."""

    user_id: int
    user_name: str
    event_id: int  # The interaction's id. Ids increase with time.
    timestamp: int  # Unix time.
    command: str = ""  # The name that undo displays.
    can_manage_channel: bool = False
    channel_id: int = 0  # The interaction's channel, which may be a thread or a linked channel.
    user_aliases: tuple[str, ...] = ()  # The user's other Discord names.
    channel_directory: ChannelDirectory = ChannelDirectory()

    @property
    def participant(self) -> Participant:
        return Participant(self.user_name, self.user_id)


class UndoContext(NamedTuple):
    """The latest undo record, and the later activity that undo must account for."""

    undo_record: UndoRecord
    # Later log entries that are not undone: all those of the record's rolls, and some of each character's.
    later_entries: list[LogEntry]
    public_roll_ids: set[int]  # Ids of the record's rolls that are now public.


class TableSetup(Row, frozen=True, tag="setup"):
    gm_ids: tuple[int, ...] = field(name="gms", default=())
    # Whether this private thread uses its parent's table.
    is_linked: bool = field(name="linked", default=False)
    link: ChannelLink | None = None  # Set while this channel uses another channel's table.
    # The channels that use this table, and those that once did and may have log entries.
    linked_channel_ids: tuple[int, ...] = field(name="channels", default=())
    former_channel_ids: tuple[int, ...] = field(name="former_channels", default=())

    is_setting = True
    is_undoable = False  # If undo removed the GM, anyone could claim the role and read every secret.

    def redact_user(self, user_id: int) -> Self:
        return replace(self, gm_ids=tuple(gm_id for gm_id in self.gm_ids if gm_id != user_id))


def find_table_setup(rows: Rows) -> TableSetup | None:
    return cast("TableSetup | None", rows.get(get_row_kind(TableSetup), {}).get(0))


@dataclass(frozen=True, slots=True)
class RowSelection:
    """A table that has only `rows`. Selections are equal if their rows are."""

    table: Table = dataclass_field(compare=False)
    rows: Rows


class Table:
    """A working copy. The store saves an action's changes, or discards them if the action raises."""

    def __init__(
        self,
        channel: Channel,
        rows: Rows,
        invocation: Invocation,
        rng: Random,
        parent_gm_ids: tuple[int, ...] = (),
        is_linked: bool = False,
        link: ChannelLink | None = None,
    ) -> None:
        self.channel = channel
        self.rows = rows
        self.invocation = invocation
        self.rng = rng
        self.parent_gm_ids = parent_gm_ids
        self.is_linked = is_linked  # Whether the invocation came from a private thread linked to this table.
        self.link = link  # Set if the invocation came from a linked channel, or from one of its threads.
        self.origin_channel_id = link.channel_id if link else OWN_CHANNEL_ID
        self.undo_context: UndoContext | None = None  # Loaded only for an undo.
        self.library: Table | None = None  # The user's library, loaded only for commands that may read it.
        self.memo: Memo = {}  # Cached by the store for as long as the rows are.
        self.registry: Any = None  # Set by the store, and read only by `cogs.ui.registry.get_registry`.
        self.renumbered_npc_names: list[tuple[str, str]] = []  # Previous and current names, for the GM.
        self.stat_reports: list[StatReport] | None = None  # None unless the command's stats are reviewed.

        # The action's effects other than row changes:
        self.log_entries: list[LogEntry] = []
        self.revealed_roll_id: int | None = None
        self.cancelled_roll_id: int | None = None
        self.introduced_npc_ids: tuple[int, ...] = ()  # Ids of the NPCs that its roll names in public.
        self.undone_record: UndoRecord | None = None
        self.deleted_user_id: int | None = None
        self.updated_outcomes: tuple[int, dict[int, Outcome]] | None = None  # A roll's id and outcomes.
        self.is_undoable: bool | None = None  # Unless None, overrides `is_undoable` of the changed rows.
        self.announced_channel_id = 0  # Id of the channel or thread that receives the public reply.
        self.undo_record: UndoRecord | None = None  # Set by the store.

    def find_row[RowT: Row](self, row_type: type[RowT], row_id: int = 0) -> RowT | None:
        row = self.rows.get(get_row_kind(row_type), _EMPTY_ROWS).get(row_id)
        return row if isinstance(row, row_type) else None

    def list_rows[RowT: Row](self, row_type: type[RowT]) -> Collection[RowT]:
        """Return every row of `row_type`, and of the other types in its family."""
        return cast("Collection[RowT]", self.rows.get(get_row_kind(row_type), {}).values())

    def memoize[T](self, key: Hashable, compute: Callable[..., T], *arguments: object) -> T:
        """Return `compute(*arguments)`, reusing the last result for `key` if `arguments` are equal.

        `compute` must depend only on `arguments`.
        """
        entry = self.memo.get((compute, key))
        if entry is None or entry[0] != arguments:
            if len(self.memo) > MAX_MEMO_ENTRIES:
                self.memo.clear()
            entry = self.memo[compute, key] = arguments, compute(*arguments)
        return cast("T", entry[1])

    def select_rows(self, *row_types: type[Row]) -> RowSelection:
        """Return a table with only the rows of `row_types`, as an argument for `memoize`."""
        rows = {kind: self.rows.get(kind, _EMPTY_ROWS) for kind in map(get_row_kind, row_types)}
        return RowSelection(self.with_rows(rows), rows)

    def with_rows(self, rows: Rows) -> Table:
        table = Table(
            self.channel, rows, self.invocation, self.rng, self.parent_gm_ids, self.is_linked, self.link
        )
        table.memo = self.memo
        table.registry = self.registry
        return table

    def list_all_rows(self) -> list[Row]:
        return [row for rows in self.rows.values() for row in rows.values()]

    def put_row[RowT: Row](self, row: RowT) -> RowT:
        self.set_row(get_row_kind(type(row)), row.id, row)
        return row

    def delete_row(self, row: Row) -> None:
        self.set_row(get_row_kind(type(row)), row.id, None)

    def set_row(self, kind: str, row_id: int, row: Row | None) -> None:
        rows = self.rows.get(kind, {}).copy()
        if row is None:
            rows.pop(row_id, None)
        else:
            rows[row_id] = row
        self.rows = {**self.rows, kind: rows}

    def generate_id(self, row_type: type[Row]) -> int:
        """Return an unused id. It is at least the event id, so deleted or undone ids are not reused."""
        return max([self.invocation.event_id, *(row.id + 1 for row in self.list_rows(row_type))])

    @property
    def setup(self) -> TableSetup:
        return find_table_setup(self.rows) or TableSetup()

    @property
    def is_dm(self) -> bool:
        """Whether the channel is a DM between the user and the bot."""
        return self.channel.guild_id is None and not self.channel.is_group_dm

    @property
    def is_gm(self) -> bool:
        return self.invocation.user_id in self.setup.gm_ids or self.is_dm

    @property
    def has_gm(self) -> bool:
        return self.is_dm or bool(self.setup.gm_ids)

    @property
    def viewer(self) -> Viewer:
        """The viewer of an ephemeral reply."""
        return Viewer(self.invocation.user_id, self.is_gm, self.list_readable_channel_ids())

    @property
    def public_viewer(self) -> Viewer:
        """The viewer of a public reply."""
        if self.is_dm:
            return self.viewer
        return Viewer(channel_ids=self.list_public_channel_ids()) if self.has_links else PUBLIC_VIEWER

    def get_channel_viewer(self, channel_id: int) -> Viewer:
        """Return the viewer of a public message in the table's channel `channel_id`."""
        if not self.has_links:
            return self.public_viewer
        return Viewer(channel_ids=self.list_public_channel_ids(channel_id))

    @property
    def has_links(self) -> bool:
        """Whether any other channel uses this table, or ever did."""
        setup = self.setup
        return bool(self.link or setup.linked_channel_ids or setup.former_channel_ids)

    def get_discord_channel_id(self, channel_id: int) -> int:
        """Convert a stored `channel_id`, which may be `OWN_CHANNEL_ID`, to its Discord id."""
        return channel_id or self.channel.id

    def list_linked_channel_ids(self) -> tuple[int, ...]:
        """Return the other channels that use this table, except deleted ones."""
        is_deleted = self.invocation.channel_directory.is_deleted
        return tuple(channel_id for channel_id in self.setup.linked_channel_ids if not is_deleted(channel_id))

    def list_readable_channel_ids(self) -> frozenset[int]:
        """Return the channels that the invoking user is known to see. A GM may also read the others."""
        if not self.has_links:
            return OWN_CHANNEL_ONLY
        return self._select_channel_ids(
            self.origin_channel_id, self.invocation.channel_directory.can_user_view
        )

    def list_public_channel_ids(self, audience_channel_id: int | None = None) -> frozenset[int]:
        """Return the channels seen by everyone in `audience_channel_id`, by default the invocation's."""
        if audience_channel_id is None:
            audience_channel_id = self.origin_channel_id
        directory = self.invocation.channel_directory
        audience_id = self.get_discord_channel_id(audience_channel_id)
        return self._select_channel_ids(
            audience_channel_id, lambda channel_id: directory.can_audience_view(channel_id, audience_id)
        )

    def is_channel_restricted(self, channel_id: int) -> bool:
        """Return whether some of the table's players may be unable to see `channel_id`.

        The players are the audience of the table's own channel, unless a linked channel has a wider one.
        """
        if channel_id != OWN_CHANNEL_ID:
            return channel_id not in self.list_public_channel_ids(OWN_CHANNEL_ID)
        can_audience_view = self.invocation.channel_directory.can_audience_view
        own_id = self.channel.id
        return any(
            can_audience_view(linked_id, own_id) and not can_audience_view(own_id, linked_id)
            for linked_id in self.setup.linked_channel_ids
        )

    def _select_channel_ids(self, included_id: int, is_visible: Callable[[int], bool]) -> frozenset[int]:
        """Return `included_id`, and each present or former channel whose Discord id passes `is_visible`."""
        setup = self.setup
        return frozenset(
            channel_id
            for channel_id in (
                included_id,
                OWN_CHANNEL_ID,
                *setup.linked_channel_ids,
                *setup.former_channel_ids,
            )
            if channel_id == included_id or is_visible(self.get_discord_channel_id(channel_id))
        )

"""The row that stores an encounter: a named list of NPCs that a GM has prepared."""

from typing import Self

from msgspec import field
from msgspec.structs import replace

from bot.core import validation
from bot.core.errors import UserError
from bot.core.value import ValueObject
from bot.table.characters import Character
from bot.table.rows import Row
from bot.table.state import Table
from bot.table.visibility import Participant


class EncounterEntry(ValueObject, frozen=True):
    """`count` copies of one sheet: that of the character `source_id`, or the entry's snapshot if that is 0.

    A snapshot is a set of `CharacterComponent` rows with the id `snapshot_id` and no `Character` row.
    """

    name: str
    snapshot_id: int  # Negative, so that it never equals a character's id.
    source_id: int = 0
    count: int = 1
    is_squad: bool = False
    is_hidden: bool = False


class Encounter(Row, frozen=True, tag="encounter"):
    name: str
    entries: tuple[EncounterEntry, ...] = ()
    player_id: int | None = field(name="player", default=None)  # Set only in a DM, as for a character.

    @property
    def npc_count(self) -> int:
        return sum(entry.count for entry in self.entries)

    def build_template(self, entry: EncounterEntry) -> Character:
        """Return an unstored `Character` whose id is that of the components to copy for `entry`."""
        return Character(entry.name, self.player_id, id=entry.source_id or entry.snapshot_id)

    def with_linked_entries_updated(self, source_id: int | None, /, **changes: object) -> Self:
        """Return this row with `changes` applied to the entries of `source_id`, or `self` if it has none."""
        entries = tuple(
            replace(entry, **changes) if entry.source_id == source_id else entry for entry in self.entries
        )
        return self if entries == self.entries else replace(self, entries=entries)

    def with_updated_identity(self, participant: Participant) -> Self:
        return self.with_linked_entries_updated(participant.character_id, name=participant.name)

    def validate_import(self, table: Table) -> None:
        validation.validate_name(self.name)
        validation.validate_range("its id", self.id, 1, 2**63)
        if self.player_id is not None:
            raise UserError("an encounter has no player")
        for entry in self.entries:
            validation.validate_name(entry.name)
            validation.validate_range(f"the count of {entry.name}", entry.count, 1, validation.MAX_COUNTER)
            validation.validate_range("a snapshot_id", entry.snapshot_id, -(2**62), -1)
            source = table.find_row(Character, entry.source_id)
            if entry.source_id and (source is None or source.player_id):
                raise UserError(f"the source of {entry.name} is not an NPC in the file")

    def redact_user(self, user_id: int) -> Self | None:
        return None if user_id == self.player_id else self

"""A character's records: gear, contacts and notes. They are not rules, so all games share these rows.

Each row also has the values of its last import, which are the base of a three-way merge with the next.
"""

from typing import Self

from msgspec import field
from msgspec.structs import replace

from bot.core import validation
from bot.core.records import MAX_CONTACTS, MAX_GEAR_ITEMS, ContactsByName, GearItems, NotesText
from bot.table.characters import Character, CharacterComponent
from bot.table.state import Table
from bot.table.visibility import Participant


class RecordRow(CharacterComponent, frozen=True, kw_only=True):
    def copy_for_character(self, source_table: Table, target: Character) -> Self:
        return replace(self, id=target.id, player_id=target.player_id)


class GearRow(RecordRow, frozen=True, tag="gear"):
    """As visible as the sheet."""

    items: GearItems = {}  # A quantity of 0 marks an item that has run out or was given away.
    imported_items: GearItems = field(name="imported", default={})

    def validate_import(self, table: Table) -> None:
        validation.validate_names("items", self.items, MAX_GEAR_ITEMS)


class ContactsRow(RecordRow, frozen=True, tag="contacts"):
    """Visible only to the character's player and the GMs."""

    contacts: ContactsByName = {}
    imported_contacts: ContactsByName = field(name="imported", default={})

    def validate_import(self, table: Table) -> None:
        validation.validate_names("contacts", self.contacts, MAX_CONTACTS)


class NotesRow(RecordRow, frozen=True, tag="notes"):
    """Visible only to the character's player and the GMs."""

    text: NotesText = ""
    imported_text: NotesText = field(name="imported", default="")


def get_record_row[RowT: RecordRow](table: Table, row_type: type[RowT], participant: Participant) -> RowT:
    """Return the stored row of `participant`, or an empty one."""
    character_id = participant.character_id or 0
    return table.find_row(row_type, character_id) or row_type(
        id=character_id, player_id=participant.player_id
    )

"""The values of a character's records: gear, contacts and notes.

Decoding enforces their limits, so those also apply to an edited file.
"""

from typing import Annotated

from msgspec import Meta

from bot.core.name_matching import MAX_NAME_LENGTH
from bot.core.value import ValueObject

MAX_GEAR_ITEMS = 500
MAX_QUANTITY = 1_000_000
MAX_CONTACTS = 200
MAX_CONTACT_RATING = 12
MAX_NOTES_LENGTH = 12_000  # Any text of this length fits in the five fields of a form.

EntryName = Annotated[str, Meta(min_length=1, max_length=MAX_NAME_LENGTH)]
Quantity = Annotated[int, Meta(ge=0, le=MAX_QUANTITY)]
ContactRating = Annotated[int, Meta(ge=0, le=MAX_CONTACT_RATING)]
NotesText = Annotated[str, Meta(max_length=MAX_NOTES_LENGTH)]


class Contact(ValueObject, frozen=True):
    """A contact's ratings. 0 is unrated."""

    connection: ContactRating = 0
    loyalty: ContactRating = 0


GearItems = Annotated[dict[EntryName, Quantity], Meta(max_length=MAX_GEAR_ITEMS)]
ContactsByName = Annotated[dict[EntryName, Contact], Meta(max_length=MAX_CONTACTS)]


class CharacterRecords(ValueObject, frozen=True):
    """A character's records in a file. An export also has the base of the next three-way merge."""

    gear: GearItems = {}
    contacts: ContactsByName = {}
    notes: NotesText = ""
    imported_gear: GearItems = {}
    imported_contacts: ContactsByName = {}
    imported_notes: NotesText = ""

    @property
    def has_private_data(self) -> bool:
        return bool(self.contacts or self.notes or self.imported_contacts or self.imported_notes)


EMPTY_RECORDS = CharacterRecords()

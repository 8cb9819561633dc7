"""The interface of an edition's Chummer reader, and the choice of the reader for a file."""

from abc import abstractmethod
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element

from bot.core.errors import UserError
from bot.core.records import CharacterRecords
from bot.shadowrun.characters.rules.character_model import CharacterModel, CharacterState
from bot.shadowrun.characters.rules.limits import MAX_SHEET_ENTRIES
from bot.shadowrun.characters.rules.sheet import Sheet
from bot.shadowrun.dice.rules.editions import Edition, EditionStrategy

# The lists whose length is checked before a reader runs.
_LIST_PATHS = (
    ".//skill",
    ".//weapon",
    ".//quality",
    ".//spell",
    ".//armor[name]",
    "spirits/*",
    "critterpowers/*",
    "vehicles/*",
)


@dataclass(frozen=True, slots=True)
class ImportedCharacter:
    name: str
    sheet: Sheet
    state: CharacterState = field(default_factory=CharacterState)
    owned_characters: list[tuple[str, CharacterModel]] = field(default_factory=list)
    skipped_items: dict[str, list[str]] = field(default_factory=dict)
    balance: tuple[int, int] | None = None  # (karma, nuyen), if the file has them.
    is_export: bool = False  # True for an Edgewise export, False for a Chummer save.
    records: CharacterRecords = field(default_factory=CharacterRecords)


class ChummerReader(EditionStrategy):
    module_name = "parse.chummer.reader"

    @abstractmethod
    def can_read(self, root: Element) -> bool:
        """Return whether this edition's Chummer wrote the document `root`."""

    @abstractmethod
    def read_character(self, root: Element) -> ImportedCharacter:
        """Return the character in `root`. Raise `UserError` if a value is invalid."""


def read_chummer_document(root: Element) -> ImportedCharacter:
    """Return the character in `root`, with a sheet of the edition that the document is for."""
    reader = next((reader for reader in map(ChummerReader.load, Edition) if reader.can_read(root)), None)
    if reader is None:
        raise UserError("That file is not a Chummer save. Upload the file that Chummer saves a character in.")
    if any(len(root.findall(path)) > 5 * MAX_SHEET_ENTRIES for path in _LIST_PATHS):
        raise UserError(
            f"That save has too much in it: a sheet holds {MAX_SHEET_ENTRIES} skills, weapons or qualities."
        )
    return reader.read_character(root)

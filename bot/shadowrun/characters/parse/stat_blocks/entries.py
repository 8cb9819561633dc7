"""The output of the grammar."""

from typing import NamedTuple

from bot.core.name_matching import to_name_key
from bot.shadowrun.characters.parse.stat_blocks.vocabulary import Section

NATIVE = "N"  # Stands in `Entry.numbers` for a native language's rating.


class Entry(NamedTuple):
    """A name and its values, such as `Pistols (Revolvers) 4 (6)`."""

    name: str
    text: str  # The whole entry, as written.
    numbers: tuple[str, ...] = ()
    brackets: tuple[str, ...] = ()  # The content of each pair of brackets.
    value: str = ""  # The text after a label such as `Name:`, or a weapon's unbracketed fields.
    pool: int | None = None  # A dice pool printed after a skill's rating.
    section: Section = Section.STATS
    heading: str = ""
    starts_line: bool = False
    is_title: bool = False  # In the position of the block's name.
    figure: str | None = None  # The `Stat`, `Figure` or `LimitType` that `name` labels.

    @property
    def key(self) -> str:
        return to_name_key(self.name)


class Block(NamedTuple):
    entries: list[Entry]
    errors: list[str]
    is_pasted: bool  # Has a table, a heading or several lines, which a typed list of entries does not.
    has_structure: bool  # Has a table, or a heading other than one of notes.
    has_weapon_table: bool

"""The mutable state of one read: the sheet so far, and what to report."""

from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec.structs import replace

from bot.core.errors import UserError
from bot.core.formatting import format_list, truncate_list, truncate_text
from bot.core.name_matching import MAX_NAME_LENGTH, to_name_key
from bot.shadowrun.characters.parse.stat_blocks.entries import Entry
from bot.shadowrun.characters.parse.stat_blocks.lexicon import Lexicon, load_lexicon
from bot.shadowrun.characters.parse.stat_blocks.vocabulary import SKILL_SECTIONS, Section
from bot.shadowrun.characters.rules.damage import Track
from bot.shadowrun.characters.rules.limits import MAX_RATING
from bot.shadowrun.characters.rules.magic import Spell
from bot.shadowrun.characters.rules.sheet import CharacterType, Sheet
from bot.shadowrun.characters.rules.weapons import Weapon
from bot.shadowrun.dice.rules.limits import LimitType

_MAX_QUOTED_ENTRIES = 8


class ArmorPiece(NamedTuple):
    ratings: tuple[int, ...]  # In the order of the sheet's `armor_stats`.
    is_additive: bool
    entry: Entry
    is_worn: bool = True  # False for ware, powers and skin.


@dataclass
class Draft:
    sheet: Sheet
    is_pasted: bool  # As `Block.is_pasted`.
    is_block: bool  # Has enough attributes to describe a whole character or vehicle.
    smartlink_texts: list[str]  # The entries and notes that list a smartlink, each with its heading.
    notes: tuple[str, ...]  # The lines of the character's notes before this read.
    name: str = ""
    force: int = 0
    skill_numbers_are_pools: bool = False  # Under a heading that does not say which.
    stated_figures: set[str] = field(default_factory=set)
    rated_skills: set[str] = field(default_factory=set)
    # The key None is a single figure that does not name its track.
    track_sizes: dict[Track | None, int] = field(default_factory=dict)
    armor_pieces: list[ArmorPiece] = field(default_factory=list)
    unrated_armor: list[Entry] = field(default_factory=list)
    has_new_armor: bool = False  # `armor_pieces` replace the sheet's armour, instead of adding to it.
    stated_limits: dict[LimitType, int] = field(default_factory=dict)
    is_catalog_vehicle: bool = False
    has_killing_hands: bool = False
    critical_strike_rating: int = 0
    printed_unarmed_attack: Weapon | None = None
    balances: dict[str, int] = field(default_factory=dict)
    notes_by_heading: dict[str, list[str]] = field(default_factory=dict)
    unknown_entries: list[Entry] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    @property
    def lexicon(self) -> Lexicon:
        return load_lexicon(self.sheet.edition)

    def add_note(self, entry: Entry, default_heading: str = "") -> None:
        """Keep the text of `entry` under the heading of its list, or else under `default_heading`."""
        is_misplaced = entry.section is Section.STATS or (default_heading and entry.section in SKILL_SECTIONS)
        heading = default_heading if is_misplaced else entry.heading
        self.notes_by_heading.setdefault(heading[:1].upper() + heading[1:], []).append(entry.text)

    def add_figure_note(self, entry: Entry) -> None:
        self.add_note(entry._replace(section=Section.STATS))

    def add_warning(self, entry: Entry, predicate: str) -> None:
        self.warnings.append(f"{quote_entry(entry)} {predicate}")

    def update_sheet(self, **changes: object) -> None:
        self.sheet = replace(self.sheet, **changes)

    def validate_type_change(self, character_type: CharacterType) -> None:
        sheet = self.sheet
        if not (
            sheet.has_only_edge_and_initiative or sheet.character_type is character_type or sheet.is_software
        ):
            raise UserError(
                "That makes another kind of sheet, so it comes first, and only for a new character."
            )


def quote_entries(entries: list[Entry]) -> str:
    return format_list(truncate_list(list(map(quote_entry, entries)), _MAX_QUOTED_ENTRIES))


def quote_entry(entry: Entry) -> str:
    return f"“{truncate_text(entry.text, 80)}”"


def parse_rating(text: str, minimum: int = 0, maximum: int = MAX_RATING) -> int:
    digits = text.replace(",", "") if "," not in text[-3:] else text
    if not (digits.isdecimal() and len(digits) <= 10 and minimum <= int(digits) <= maximum):
        raise UserError(f"It needs a number from {minimum} to {maximum:,}.")
    return int(digits)


def parse_only_rating(entry: Entry, minimum: int = 0, maximum: int = MAX_RATING) -> int:
    return parse_rating(" ".join(entry.numbers), minimum, maximum)


def validate_name(name: str) -> str:
    if len(name) > MAX_NAME_LENGTH:
        raise UserError(f"A name has {MAX_NAME_LENGTH} characters at most.")
    return name


def upsert_by_name[Item: Weapon | Spell](items: tuple[Item, ...], item: Item) -> tuple[Item, ...]:
    key = to_name_key(item.name)
    return (*(other for other in items if to_name_key(other.name) != key), item)

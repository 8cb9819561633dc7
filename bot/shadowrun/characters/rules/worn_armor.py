"""The armour and encumbrance that a set of catalogue pieces gives."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

from bot.shadowrun.characters.rules.catalog import ArmorEntry
from bot.shadowrun.characters.rules.sheet import Sheet
from bot.shadowrun.dice.rules.editions import EditionStrategy

ENCUMBRANCE_SOURCE = "encumbrance"
_NATURAL_ARMOR_BY_METATYPE = {"Troll": 1}


class Outfit(NamedTuple):
    pieces: Sequence[ArmorEntry]
    ratings: tuple[int, ...]  # In the order of `Sheet.armor_stats`. Includes natural armour.
    encumbrance: int  # The penalty to Agility and Reaction, as a positive number.


class WornArmorRules(EditionStrategy):
    """Both methods raise `MissingStatError` if they need an attribute that `sheet` lacks."""

    module_name = "rules.worn_armor"

    @abstractmethod
    def compute_rating(self, sheet: Sheet, base_rating: int, added_rating: int) -> int:
        """Return the armour from a piece of `base_rating` and additive pieces that total `added_rating`."""

    @abstractmethod
    def compute_encumbrance(self, sheet: Sheet, base_rating: int, added_rating: int) -> int: ...


def iter_outfits(sheet: Sheet, pieces: Iterable[ArmorEntry]) -> Iterator[Outfit]:
    """Yield every outfit with at most one of `pieces` in each slot, including the empty outfit."""
    choices_by_slot: dict[str, list[ArmorEntry | None]] = {}
    for piece in sorted(pieces, key=lambda piece: piece.slot):
        choices_by_slot.setdefault(piece.slot, [None]).append(piece)
    for choices in product(*choices_by_slot.values()):
        yield build_outfit(sheet, [piece for piece in choices if piece])


def compute_total_encumbrance(sheet: Sheet) -> int:
    """Return the encumbrance if all the armour on `sheet`, except natural armour, is one worn piece."""
    rules = WornArmorRules.load(sheet.edition)
    natural_armor = _NATURAL_ARMOR_BY_METATYPE.get(sheet.metatype, 0)
    return max(
        rules.compute_encumbrance(sheet, sheet.ratings.get(stat, 0) - natural_armor, 0)
        for stat in sheet.armor_stats
    )


def build_outfit(sheet: Sheet, pieces: list[ArmorEntry]) -> Outfit:
    """Ruling: with several armour ratings, only the worst encumbrance applies."""
    rules = WornArmorRules.load(sheet.edition)
    natural_armor = _NATURAL_ARMOR_BY_METATYPE.get(sheet.metatype, 0)
    ratings, encumbrance = [], 0
    for index in range(len(sheet.armor_stats)):
        base_ratings = [piece.ratings[index] for piece in pieces if not piece.additive]
        added_rating = sum(piece.ratings[index] for piece in pieces if piece.additive)
        ratings.append(
            natural_armor + rules.compute_rating(sheet, max(base_ratings, default=0), added_rating)
        )
        encumbrance = max(encumbrance, rules.compute_encumbrance(sheet, sum(base_ratings), added_rating))
    return Outfit(pieces, tuple(ratings), encumbrance)

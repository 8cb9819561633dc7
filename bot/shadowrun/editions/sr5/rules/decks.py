"""A cyberdeck's attributes on a sheet."""

from collections.abc import Sequence
from itertools import combinations

from bot.shadowrun.characters.rules.catalog import EquipmentEntry, load_catalog
from bot.shadowrun.characters.rules.sheet import CharacterType, Sheet
from bot.shadowrun.characters.rules.skills import Stat
from bot.shadowrun.dice.rules.editions import Edition
from bot.shadowrun.editions.sr5.rules.hosts import MATRIX_ATTRIBUTES


def list_catalog_decks() -> list[EquipmentEntry]:
    return [entry for entry in load_catalog(Edition.SR5).equipment.values() if entry.matrix_attributes]


def has_deck(sheet: Sheet) -> bool:
    """Return whether `sheet` is a person with all four attributes, other than from a living persona."""
    is_decker = sheet.character_type is CharacterType.LIVING and not sheet.is_technomancer
    return is_decker and all(map(sheet.find_rating, MATRIX_ATTRIBUTES))


def set_attributes(sheet: Sheet, ratings: Sequence[int]) -> Sheet:
    """Return `sheet` with `ratings` assigned to `MATRIX_ATTRIBUTES`, in order."""
    for stat, rating in zip(MATRIX_ATTRIBUTES, ratings, strict=True):
        sheet = sheet.with_rating(stat, rating)
    return sheet


def find_device_rating(sheet: Sheet) -> int | None:
    """Return the Device Rating of the catalogue deck that has the attributes of `sheet`, in any order."""
    ratings = sorted(map(sheet.get_rating, MATRIX_ATTRIBUTES))
    decks = (deck for deck in list_catalog_decks() if sorted(deck.matrix_attributes) == ratings)
    return next((deck.device_rating for deck in decks), None)


def list_swaps(sheet: Sheet) -> list[tuple[Stat, Stat]]:
    """Return each pair of the deck's attributes whose ratings differ."""
    pairs = combinations(MATRIX_ATTRIBUTES, 2) if has_deck(sheet) else ()
    return [(first, second) for first, second in pairs if sheet.get_rating(first) != sheet.get_rating(second)]


def swap_attributes(sheet: Sheet, first: Stat, second: Stat) -> Sheet:
    return sheet.with_rating(first, sheet.get_rating(second)).with_rating(second, sheet.get_rating(first))

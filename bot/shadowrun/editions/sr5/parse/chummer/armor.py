"""The armour in a Chummer 5 save."""

from typing import NamedTuple
from xml.etree.ElementTree import Element

from bot.shadowrun.characters.rules.effects import Effect
from bot.shadowrun.characters.rules.sheet import Sheet
from bot.shadowrun.characters.rules.skills import Stat
from bot.shadowrun.characters.rules.worn_armor import ENCUMBRANCE_SOURCE, WornArmorRules
from bot.shadowrun.dice.rules.editions import Edition
from bot.shadowrun.editions.sr5.parse.chummer.improvements import Chummer5Improvements
from bot.shadowrun.sheets.parse.chummer.elements import read_boolean, read_integer, read_text

# The improvement kinds. In lower case, they are also an export's totals.
PROTECTION_STAT_BY_KIND = {"FireArmor": Stat.FIRE_RESISTANCE, "ElectricityArmor": Stat.NONCONDUCTIVITY}


class _Piece(NamedTuple):
    name: str
    base_rating: int  # 0 for an accessory.
    accessory_rating: int  # What it adds to any other piece.
    fitted_name: str  # The piece that its Custom Fit (Stack) mod names.
    fitted_rating: int  # What it adds to that piece.


def add_armor(root: Element, sheet: Sheet, improvements: Chummer5Improvements) -> Sheet:
    """Return `sheet` with its worn and implanted armour, encumbrance and elemental protection."""
    rules = WornArmorRules.load(Edition.SR5)
    base_rating, added_rating = max(
        _list_outfits(root), key=lambda outfit: rules.compute_rating(sheet, *outfit)
    )
    worn_rating = rules.compute_rating(sheet, base_rating, added_rating)
    sheet = sheet.with_rating(Stat.ARMOR, max(0, worn_rating + improvements.get_bonus("Armor")))
    ratings = {stat: improvements.get_bonus(kind) for kind, stat in PROTECTION_STAT_BY_KIND.items()}
    for stat, rating in (ratings | {Stat.ARMOR_ACCESSORIES: added_rating}).items():
        if rating > 0:
            sheet = sheet.with_rating(stat, rating)
    if penalty := rules.compute_encumbrance(sheet, base_rating, added_rating):
        return sheet.with_effect(
            Effect(ENCUMBRANCE_SOURCE, {Stat.AGILITY: -penalty, Stat.REACTION: -penalty})
        )
    return sheet


def _list_outfits(root: Element) -> list[tuple[int, int]]:
    """Return (base rating, added rating) with no base piece, and with each equipped piece as the base."""
    elements = (element for element in root.iterfind("armors/armor") if read_boolean(element, "equipped"))
    pieces = [*map(_read_piece, elements)]
    accessory_total = sum(piece.accessory_rating for piece in pieces)
    outfits = [(0, accessory_total)]
    for piece in pieces:
        fitted_total = sum(other.fitted_rating for other in pieces if other.fitted_name == piece.name)
        outfits.append((piece.base_rating, accessory_total + fitted_total))
    return outfits


def _read_piece(element: Element) -> _Piece:
    mods = [mod for mod in element.iterfind("armormods/armormod") if read_boolean(mod, "equipped", True)]
    modifier = sum(_read_rating(mod, "armor") for mod in mods) - read_integer(element, "damage")
    rating = max(0, _read_rating(element, "armor") + modifier)
    name = read_text(element, "name")
    if read_text(element, "armor").startswith("+"):
        return _Piece(name, 0, rating, "", 0)
    fitted_names = (read_text(mod, "extra") for mod in mods if read_text(mod, "name") == "Custom Fit (Stack)")
    if fitted_name := next(fitted_names, ""):
        return _Piece(name, rating, 0, fitted_name, max(0, _read_rating(element, "armoroverride") + modifier))
    return _Piece(name, rating, 0, "", 0)


def _read_rating(element: Element, path: str) -> int:
    """Return the number at `path`, where the word `Rating` stands for the rating of `element`."""
    return read_integer(element, "rating" if read_text(element, path).strip("+{}") == "Rating" else path)

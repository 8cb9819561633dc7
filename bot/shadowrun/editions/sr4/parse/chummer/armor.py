"""The armour in a Chummer save."""

from xml.etree.ElementTree import Element

from bot.shadowrun.characters.rules.skills import Stat
from bot.shadowrun.combat.rules.armor import ELEMENTAL_PROTECTION_STATS
from bot.shadowrun.sheets.parse.chummer.elements import Improvements, read_boolean, read_integer, read_text


def read_armor(root: Element, improvements: Improvements) -> dict[str, int]:
    pieces = [piece for piece in root.iterfind("armors/armor") if read_boolean(piece, "equipped")]
    ratings: dict[str, int] = {
        Stat.BALLISTIC: max(
            0, _calculate_armor_rating(pieces, "b") + improvements.get_bonus("BallisticArmor")
        ),
        Stat.IMPACT: max(0, _calculate_armor_rating(pieces, "i") + improvements.get_bonus("ImpactArmor")),
    }
    for stat in ELEMENTAL_PROTECTION_STATS.values():
        if rating := _get_best_mod_rating(pieces, stat):
            ratings[stat] = rating
    return ratings


def _calculate_armor_rating(pieces: list[Element], tag: str) -> int:
    """Return the best base rating in `tag` ("b" or "i") plus the ratings prefixed with +.

    Clothing prefixed with + is instead summed into an outfit, which counts as one base rating.
    """
    best_rating = outfit_rating = stacked_rating = 0
    for piece in pieces:
        rating = sum(read_integer(element, tag) for element in (piece, *_list_equipped_mods(piece)))
        rating -= read_integer(piece, f"{tag}damage")
        if not read_text(piece, tag).startswith("+"):
            best_rating = max(best_rating, rating)
        elif read_text(piece, "category") == "Clothing":
            outfit_rating += rating
        else:
            stacked_rating += rating
    return max(best_rating, outfit_rating) + stacked_rating


def _get_best_mod_rating(pieces: list[Element], name: str) -> int:
    mods = (mod for piece in pieces for mod in _list_equipped_mods(piece))
    return max((read_integer(mod, "rating") for mod in mods if read_text(mod, "name") == name), default=0)


def _list_equipped_mods(piece: Element) -> list[Element]:
    return [mod for mod in piece.iterfind("armormods/armormod") if read_boolean(mod, "equipped", True)]

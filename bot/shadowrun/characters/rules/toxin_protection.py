"""The gear, ware, metatypes and qualities that protect against toxins, and how a name is recognised."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from bot.shadowrun.characters.rules.character_model import CharacterModel
from bot.shadowrun.characters.rules.effects import Effect
from bot.shadowrun.characters.rules.passive_powers import TOXIN_SUBJECT, get_immunity_rating
from bot.shadowrun.characters.rules.pools import Term
from bot.shadowrun.characters.rules.sheet import CharacterType
from bot.shadowrun.characters.rules.toxins import Toxin, Vector

METATYPE_TERMS = {"Dwarf": Term("dwarf", 2)}
_RATING_PATTERN = r"(?: ?[(\[]? ?(?:rating|rtg|r)?\.? ?(?P<rating>[0-9]{1,2})(?![0-9/]))?"


class Protection(NamedTuple):
    name: str
    pattern: str
    vectors: tuple[Vector, ...] = tuple(Vector)
    grants_immunity: bool = False
    fixed_dice: int = 0  # If 0, it adds its rating, which Penetration lowers.


PROTECTIONS = (
    Protection("gas mask", r"gas\W?masks?", (Vector.INHALATION,), grants_immunity=True),
    Protection("internal air tank", "internal air tank", (Vector.INHALATION,), grants_immunity=True),
    Protection(
        "chemical seal", r"chem(?:ical)?\W?seal", (Vector.CONTACT, Vector.INHALATION), grants_immunity=True
    ),
    Protection("hazmat suit", r"hazmat\W?suit", (Vector.CONTACT, Vector.INHALATION), grants_immunity=True),
    Protection("respirator", "respirator(?!y)", (Vector.INHALATION,)),
    Protection("tracheal filter", "tracheal filter", (Vector.INHALATION,)),
    Protection("chemical protection", r"chem(?:ical)?\.? protection", (Vector.CONTACT,)),
    Protection("chemsuit", r"chem\W?suit", (Vector.CONTACT,)),
    Protection("toxin extractor", "toxin extractor"),
    Protection("resistance to toxins", r"resistance to (?:pathogens(?: and |\W+))?toxins", fixed_dice=1),
)


def find_protections(text: str) -> dict[Protection, int]:
    """Return the highest rating of each protection that `text` names. A missing rating counts as 1."""
    ratings = {}
    for protection in PROTECTIONS:
        matches = re.finditer(rf"\b{protection.pattern}{_RATING_PATTERN}", text, re.IGNORECASE)
        if rating := max((int(match["rating"] or 1) for match in matches), default=0):
            ratings[protection] = rating
    return ratings


def add_protection_effects(effects: tuple[Effect, ...], text: str) -> tuple[Effect, ...]:
    """Return a sheet's `effects` plus an effect with no modifiers for each protection that `text` names."""
    sources = (
        protection.name
        if protection.grants_immunity or protection.fixed_dice
        else f"{protection.name} {rating}"
        for protection, rating in find_protections(text).items()
    )
    return (*effects, *(Effect(source, {}) for source in sources))


def compute_protection_terms(
    model: CharacterModel, item_names: Iterable[str], toxin: Toxin
) -> list[Term] | None:
    """Return the terms against the least protected vector of `toxin`, or None if `model` is immune.

    Ruling: only living characters are affected, and everything in `item_names` is worn.
    """
    sheet = model.sheet
    immunity = get_immunity_rating(sheet, TOXIN_SUBJECT)
    if sheet.character_type is not CharacterType.LIVING or 0 < toxin.power <= immunity:
        return None
    names = (
        *(effect.source for effect in (*sheet.effects, *model.state.effects)),
        *(quality.name for quality in sheet.qualities),
        *item_names,
    )
    ratings = find_protections("; ".join(names))
    candidates = [
        _list_vector_terms(ratings, vector, toxin.penetration)
        for vector in toxin.vectors
        if not any(protection.grants_immunity and vector in protection.vectors for protection in ratings)
    ]
    if not candidates:
        return None
    terms = min(candidates, key=lambda terms: sum(term.dice for term in terms))
    if immunity:
        terms.append(Term("Immunity", immunity))
    return [*terms, METATYPE_TERMS[sheet.metatype]] if sheet.metatype in METATYPE_TERMS else terms


def _list_vector_terms(ratings: dict[Protection, int], vector: Vector, penetration: int) -> list[Term]:
    ratings = {protection: rating for protection, rating in ratings.items() if vector in protection.vectors}
    terms = [Term(protection.name, protection.fixed_dice or rating) for protection, rating in ratings.items()]
    rated_dice = sum(rating for protection, rating in ratings.items() if not protection.fixed_dice)
    if lost_dice := min(rated_dice, -penetration):
        terms.append(Term("penetration", -lost_dice))
    return terms

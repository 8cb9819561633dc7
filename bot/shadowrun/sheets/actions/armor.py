"""Wearing the best armour on a gear list, and unequipping a piece that leaves it.

A sheet stores only a total, which may include ware or pieces outside the catalogue. The total is replaced
only if listed pieces account for it, so that nothing is lost or counted twice.
"""

from collections.abc import Iterable
from contextlib import suppress

from bot.core.errors import UserError
from bot.shadowrun.characters.actions import character_models
from bot.shadowrun.characters.actions.character_models import get_character_model
from bot.shadowrun.characters.actions.pools import translate_missing_stat
from bot.shadowrun.characters.parse.catalog import find_armor
from bot.shadowrun.characters.rules.catalog import ArmorEntry
from bot.shadowrun.characters.rules.character_model import CharacterModel
from bot.shadowrun.characters.rules.effects import Effect
from bot.shadowrun.characters.rules.sheet import CharacterType
from bot.shadowrun.characters.rules.skills import Stat
from bot.shadowrun.characters.rules.worn_armor import (
    ENCUMBRANCE_SOURCE,
    Outfit,
    compute_total_encumbrance,
    iter_outfits,
)
from bot.table import gear
from bot.table.state import Table
from bot.table.visibility import Participant


def can_improve_armor(table: Table, participant: Participant) -> bool:
    try:
        _select_outfit(table, participant)
    except UserError:
        return False
    return True


def wear_best_armor(table: Table, participant: Participant) -> Outfit:
    """Set the armour ratings of `participant`, and replace their encumbrance effect."""
    outfit = _select_outfit(table, participant)
    _apply_outfit(table, participant, outfit)
    return outfit


def unequip_armor(table: Table, participant: Participant, removed_piece: ArmorEntry) -> list[str]:
    """Update the total and encumbrance after `removed_piece` left the gear list. Return the notices."""
    model = get_character_model(table, participant)
    sheet = model.sheet
    pieces = _list_pieces(table, participant)
    if removed_piece in pieces:
        return []
    worn_outfits = []
    if not sheet.squad_id and sheet.character_type is CharacterType.LIVING:
        with suppress(UserError), translate_missing_stat(participant):
            outfits = iter_outfits(sheet, [*pieces, removed_piece])
            worn_outfits = [outfit for outfit in outfits if _is_worn(model, outfit)]
    if not worn_outfits:
        return [
            f"{participant.name}'s armour is unchanged. If that was worn, give the new total with "
            "/character set, and end any encumbrance with /effect remove."
        ]
    if any(removed_piece not in outfit.pieces for outfit in worn_outfits):
        return []
    remaining_pieces = [piece for piece in _get_best_outfit(worn_outfits).pieces if piece != removed_piece]
    outfit = _get_best_outfit(iter_outfits(sheet, remaining_pieces))
    _apply_outfit(table, participant, outfit)
    encumbrance_text = f"encumbrance −{outfit.encumbrance}" if outfit.encumbrance else "no encumbrance"
    ratings_text = "/".join(map(str, outfit.ratings))
    return [f"{participant.name} wore it, and now has armour {ratings_text}, with {encumbrance_text}."]


def compute_unapplied_encumbrance(model: CharacterModel) -> int:
    """Return the penalty for the armour total of `model`; 0 if it has none or an effect already equals it."""
    sheet = model.sheet
    if sheet.squad_id or sheet.character_type is not CharacterType.LIVING or Stat.BODY not in sheet.ratings:
        return 0
    penalty = compute_total_encumbrance(sheet)
    modifiers = [effect.modifiers for effect in model.effects if effect.source == ENCUMBRANCE_SOURCE]
    return 0 if any(modifier.get(Stat.AGILITY) == -penalty for modifier in modifiers) else penalty


def apply_encumbrance(table: Table, participant: Participant) -> int:
    """Add the effect for the current armour total of `participant`, and return its penalty."""
    penalty = compute_unapplied_encumbrance(get_character_model(table, participant))
    if not penalty:
        raise UserError(f"{participant.name} has no encumbrance left to apply.")
    _set_encumbrance(table, participant, penalty)
    return penalty


def _apply_outfit(table: Table, participant: Participant, outfit: Outfit) -> None:
    sheet = get_character_model(table, participant).sheet
    for stat, rating in zip(sheet.armor_stats, outfit.ratings, strict=True):
        sheet = sheet.with_rating(stat, rating)
    character_models.set_sheet(table, participant, sheet)
    _set_encumbrance(table, participant, outfit.encumbrance)


def _set_encumbrance(table: Table, participant: Participant, penalty: int) -> None:
    modifiers: dict[str, int] = dict.fromkeys((Stat.AGILITY, Stat.REACTION), -penalty)
    effects = [Effect(ENCUMBRANCE_SOURCE, modifiers)] if penalty else []
    model = get_character_model(table, participant)
    model = model.with_effects(*effects, removed_sources=[ENCUMBRANCE_SOURCE])
    character_models.save_model(table, participant, model)


def _select_outfit(table: Table, participant: Participant) -> Outfit:
    """Return the listed outfit with the most armour. Raise `UserError` if it may not replace the total."""
    model = get_character_model(table, participant)
    sheet = model.sheet
    if sheet.squad_id or sheet.character_type is not CharacterType.LIVING:
        raise UserError(f"Give {participant.name}'s armour with /character set.")
    with translate_missing_stat(participant):
        outfits = list(iter_outfits(sheet, _list_pieces(table, participant)))
    ratings = _get_armor_ratings(model)
    if any(ratings) and not any(_is_worn(model, outfit) for outfit in outfits):
        raise UserError(
            "The gear list does not account for the sheet's armour, which may include ware. "
            "Give the new total with /character set."
        )
    best_outfit = _get_best_outfit(outfits)
    if not best_outfit.pieces or sum(best_outfit.ratings) <= sum(ratings):
        raise UserError(f"Nothing on the gear list improves {participant.name}'s armour.")
    return best_outfit


def _list_pieces(table: Table, participant: Participant) -> list[ArmorEntry]:
    edition = get_character_model(table, participant).sheet.edition
    names = [name for name, quantity in gear.get_items(table, participant).items() if quantity]
    return list({entry.name: entry for name in names if (entry := find_armor(name, edition))}.values())


def _get_best_outfit(outfits: Iterable[Outfit]) -> Outfit:
    return max(outfits, key=lambda outfit: (sum(outfit.ratings), -outfit.encumbrance))


def _get_armor_ratings(model: CharacterModel) -> tuple[int, ...]:
    return tuple(model.sheet.ratings.get(stat, 0) for stat in model.sheet.armor_stats)


def _is_worn(model: CharacterModel, outfit: Outfit) -> bool:
    """Encumbrance with no effect is a mismatch, because imported attributes may already include it."""
    has_encumbrance_effect = bool(model.find_effect(ENCUMBRANCE_SOURCE))
    return outfit.ratings == _get_armor_ratings(model) and (has_encumbrance_effect or not outfit.encumbrance)

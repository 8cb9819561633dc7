"""Reconcile armour, limits and Initiative with the attributes, once every entry is applied."""

from bot.shadowrun.characters.parse.stat_blocks.draft import Draft
from bot.shadowrun.characters.rules.character_model import CharacterModel
from bot.shadowrun.characters.rules.effects import Effect
from bot.shadowrun.characters.rules.limit_rules import LimitRules
from bot.shadowrun.characters.rules.sheet import Sheet
from bot.shadowrun.characters.rules.skills import Stat
from bot.shadowrun.characters.rules.worn_armor import ENCUMBRANCE_SOURCE, WornArmorRules
from bot.shadowrun.dice.rules.limits import LimitType


def apply_armor_accessories(draft: Draft, before: Sheet) -> None:
    """Cap the worn "+" pieces at Strength, and apply encumbrance. A stated total has neither."""
    accessory_armor = sum(
        piece.ratings[0] for piece in draft.armor_pieces if piece.is_additive and piece.is_worn
    )
    armor = draft.sheet.ratings.get(Stat.ARMOR, 0)
    if Stat.ARMOR in draft.stated_figures:
        _, penalty = _compute_accessory_effects(draft.sheet, accessory_armor)
        if penalty:
            draft.warnings.append(
                "The “+” pieces of armour exceed Strength. I used the stated total, with no encumbrance."
            )
        accessory_armor = 0
    elif not draft.has_new_armor:
        previous_accessory_armor = before.ratings.get(Stat.ARMOR_ACCESSORIES, 0)
        accessory_armor += previous_accessory_armor
        previous_excess, _ = _compute_accessory_effects(before, previous_accessory_armor)
        armor += previous_excess
    if accessory_armor or Stat.ARMOR_ACCESSORIES in before.ratings:
        draft.sheet = _set_worn_armor(draft.sheet, armor, accessory_armor)


def _compute_accessory_effects(sheet: Sheet, accessory_armor: int) -> tuple[int, int]:
    """Return the points of `accessory_armor` that the cap removes, and the encumbrance penalty."""
    if not sheet.has_rating(Stat.STRENGTH):
        return 0, 0
    rules = WornArmorRules.load(sheet.edition)
    excess = accessory_armor - rules.compute_rating(sheet, 0, accessory_armor)
    return excess, rules.compute_encumbrance(sheet, 0, accessory_armor)


def _set_worn_armor(sheet: Sheet, uncapped_armor: int, accessory_armor: int) -> Sheet:
    excess, penalty = _compute_accessory_effects(sheet, accessory_armor)
    modifiers: dict[str, int] = {Stat.AGILITY: -penalty, Stat.REACTION: -penalty} if penalty else {}
    sheet = sheet.with_rating(Stat.ARMOR, uncapped_armor - excess)
    sheet = sheet.with_effect(Effect(ENCUMBRANCE_SOURCE, modifiers))
    if not accessory_armor:
        return sheet.without_rating(Stat.ARMOR_ACCESSORIES)
    return sheet.with_rating(Stat.ARMOR_ACCESSORIES, accessory_armor)


def apply_stated_limits(draft: Draft) -> None:
    """Keep each stated limit's difference from the computed one as a permanent effect."""
    # Astral follows Mental and Social, on which it depends.
    for limit_type, stated in sorted(
        draft.stated_limits.items(), key=lambda item: item[0] is LimitType.ASTRAL
    ):
        source = f"stated {limit_type}"
        sheet = draft.sheet.with_effect(Effect(source, {}))
        limit = LimitRules.load(sheet.edition).compute_limit(CharacterModel(sheet), limit_type)
        if not (limit and limit.max_hits):
            draft.warnings.append(f"I left out {limit_type} {stated}, as the sheet lacks its attributes.")
            continue
        difference = stated - limit.max_hits
        draft.sheet = sheet.with_effect(Effect(source, {limit_type: difference} if difference else {}))
        if difference and draft.is_block:
            draft.warnings.append(
                f"The {limit_type} is {stated}, but the attributes give {limit.max_hits}. I used {stated}."
            )


def remove_redundant_initiative(draft: Draft) -> None:
    """Remove an explicit Initiative that equals Reaction + Intuition, so that it follows them."""
    reaction, intuition = map(draft.sheet.ratings.get, (Stat.REACTION, Stat.INTUITION))
    if reaction and intuition and draft.sheet.ratings.get(Stat.INITIATIVE) == reaction + intuition:
        draft.sheet = draft.sheet.without_rating(Stat.INITIATIVE)

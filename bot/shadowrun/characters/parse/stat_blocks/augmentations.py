"""Apply the ware and powers that a block's attributes do not include, and report those that are left out."""

import re

from msgspec.structs import replace

from bot.shadowrun.characters.parse.catalog import find_weapon, to_catalog_key
from bot.shadowrun.characters.parse.stat_blocks.draft import (
    ArmorPiece,
    Draft,
    quote_entries,
    upsert_by_name,
)
from bot.shadowrun.characters.parse.stat_blocks.entries import Entry
from bot.shadowrun.characters.parse.stat_blocks.vocabulary import SKILL_SECTIONS, Section
from bot.shadowrun.characters.rules.effects import Effect, ModifierTarget
from bot.shadowrun.characters.rules.skills import Stat
from bot.shadowrun.characters.rules.weapons import get_unarmed_attack

_SKIN_ARMOR_PATTERN = re.compile(r"(?i)dermal|orthoskin|natural|troll|^armou?r \(?\+?[0-9]")
# Both patterns match the catalogue key of an entry's text.
_ARMOR_PATTERN = re.compile(r"(?:mystic|natural)?armou?r(?:rating|level)?\d|dermalplating|orthoskin")
_UNAPPLIED_PATTERN = re.compile(
    r"improvedability|reflexrecorder|enhancedarticulation|enhancedperception|kinesics|painresistance|paineditor"
    r"|damagecompensator|tailoredpheromones|synthacardium|plateletfactor|traumadamper|spellresistance"
    r"|attributeboost|dermalsheath|dermalplating|orthoskin|bonedensity|bonelacing|mysticarmou?r|combatsense"
    r"|killinghands|criticalstrike|penetratingstrike|weaponfocus"
    r"|cyber(?:arm|leg|hand|foot|limb|torso|skull).*(?:bod|agi|str|armou?r)[a-z]*\d"
)


def apply_augmentations(draft: Draft, entries: list[Entry]) -> None:
    """Apply the effects of ware and powers in a whole block. Warn about each effect that is not applied."""
    unapplied_entries = []
    for entry in entries:
        if entry.section in (Section.SPELLS, Section.PROGRAMS, Section.VEHICLES, *SKILL_SECTIONS):
            continue
        if entry.figure and entry.section is not Section.POWERS:
            continue
        key = to_catalog_key(entry.text).replace("aluminium", "aluminum")
        is_applied = draft.is_block and _apply_augmentation(draft, entry, key)
        if not is_applied and has_effect_on_rolls(draft, key) and not _has_augmented_skill(draft, entry):
            unapplied_entries.append(entry)
    _add_troll_armor(draft)
    if unapplied_entries:
        draft.warnings.append(
            f"I kept {quote_entries(unapplied_entries)} only as a note, which changes no roll. "
            "Put any bonus in the figures, as in pistols 4 (5)."
        )


def has_effect_on_rolls(draft: Draft, key: str) -> bool:
    """Return whether the entry with the catalogue key `key` has an effect that the attributes omit."""
    lexicon, natural_ratings = draft.lexicon, draft.sheet.natural_ratings
    ware_names = (name for name, stat in lexicon.attributes_by_ware.items() if stat not in natural_ratings)
    names = (*lexicon.unapplied_names, *ware_names)
    return bool(_UNAPPLIED_PATTERN.search(key)) or any(to_catalog_key(name) in key for name in names)


def _apply_augmentation(draft: Draft, entry: Entry, key: str) -> bool:
    """Apply `entry`, whose catalogue key is `key`. Return False if its effect or rating is unknown."""
    material = next((material for material in draft.lexicon.bone_lacing if material in key), None)
    if material and "lacing" in key:
        _apply_bone_lacing(draft, entry, material)
        return True
    if key.startswith("killinghands"):
        draft.has_killing_hands = True
        return True
    match = re.fullmatch(r"\D*([0-9]{1,2})\D*", entry.text)
    if not match:
        return any(piece.entry.text == entry.text for piece in draft.armor_pieces)
    rating = int(match[1])
    if _ARMOR_PATTERN.match(key):
        _add_armor(draft, entry, (rating,) * len(draft.sheet.armor_stats))
    elif key.startswith("combatsense"):
        effect = Effect("Combat Sense", {ModifierTarget.DEFENCE: rating, ModifierTarget.SURPRISE: rating})
        draft.sheet = draft.sheet.with_effect(effect)
    elif key.startswith("criticalstrike"):
        draft.critical_strike_rating = rating
    else:
        return False
    return True


def _add_armor(draft: Draft, entry: Entry, ratings: tuple[int, ...]) -> None:
    draft.unrated_armor = [other for other in draft.unrated_armor if other.text != entry.text]
    if any(ratings) and all(piece.entry.text != entry.text for piece in draft.armor_pieces):
        draft.armor_pieces.append(ArmorPiece(ratings, True, entry, is_worn=False))


def _add_troll_armor(draft: Draft) -> None:
    """Add a troll's dermal armour to a block's pieces. Ruling: skin ware or an Armor power replaces it."""
    if not (draft.is_block and draft.sheet.metatype == "Troll" and draft.armor_pieces):
        return
    if not any(_SKIN_ARMOR_PATTERN.search(piece.entry.text) for piece in draft.armor_pieces):
        _add_armor(draft, Entry("Troll", "Troll"), (1,) * len(draft.sheet.armor_stats))


def _apply_bone_lacing(draft: Draft, entry: Entry, material: str) -> None:
    lacing = draft.lexicon.bone_lacing[material]
    _add_armor(draft, entry, lacing.armor)
    weapon = find_weapon(f"{material} bone lacing", draft.sheet.edition)
    if weapon and not draft.printed_unarmed_attack:
        draft.update_sheet(weapons=upsert_by_name(draft.sheet.weapons, weapon))
    if Stat.BODY not in draft.sheet.natural_ratings:  # An augmented Body already includes the dice.
        draft.update_sheet(bonuses=replace(draft.sheet.bonuses, resistance=lacing.resistance_dice))


def _has_augmented_skill(draft: Draft, entry: Entry) -> bool:
    """Return whether `entry` names a skill whose printed rating is augmented."""
    return any(
        skill.bonus and name.lower() in entry.text.lower() for name, skill in draft.sheet.skills.items()
    )


def apply_unarmed_powers(draft: Draft) -> None:
    """Apply Killing Hands and Critical Strike. A printed damage value already includes them."""
    if not (draft.has_killing_hands or draft.critical_strike_rating):
        return
    lacing = next((weapon for weapon in draft.sheet.weapons if "Lacing" in weapon.name), None)
    weapon = draft.printed_unarmed_attack or lacing or get_unarmed_attack(draft.sheet.edition)
    assert weapon.damage
    damage = replace(weapon.damage, magical=draft.has_killing_hands)
    if not draft.printed_unarmed_attack:
        value = damage.value + draft.critical_strike_rating
        damage = replace(damage, value=value, stun=damage.stun and not draft.has_killing_hands)
    weapon = replace(weapon, damage=damage, is_manual=True)
    draft.update_sheet(weapons=upsert_by_name(draft.sheet.weapons, weapon))

"""Apply a total of armour, or the pieces that make it up."""

import re

from bot.shadowrun.characters.parse.catalog import find_armor
from bot.shadowrun.characters.parse.stat_blocks import vocabulary
from bot.shadowrun.characters.parse.stat_blocks.draft import ArmorPiece, Draft, parse_rating
from bot.shadowrun.characters.parse.stat_blocks.entries import Entry
from bot.shadowrun.characters.parse.stat_blocks.notes import join_list_notes
from bot.shadowrun.characters.parse.stat_blocks.strategy import StatBlockRules
from bot.shadowrun.characters.parse.stat_blocks.vocabulary import Figure, Section
from bot.shadowrun.characters.rules.skills import Stat


def apply_total_armor(draft: Draft, entry: Entry) -> None:
    StatBlockRules.load(draft.sheet.edition).apply_total_armor(draft, entry)
    _apply_armor_modifications(draft, entry.text)


def has_armor_name(entry: Entry, name: str) -> bool:
    return entry.section is Section.ARMOR or bool(re.search(vocabulary.ARMOR_WORD_PATTERN, name))


def apply_armor_piece(draft: Draft, entry: Entry) -> bool:
    """Record worn or natural armour for `apply_worn_armor`. Return False if `entry` is neither."""
    name = re.split(r"(?i) (?:w/|with |[+&] )|[(\[]", entry.name)[0]
    catalog_entry = find_armor(name, draft.sheet.edition)
    if piece := StatBlockRules.load(draft.sheet.edition).parse_armor_piece(draft, entry, name):
        if entry.section is Section.POWERS:
            piece = piece._replace(is_additive=True, is_worn=False)
        elif re.search(vocabulary.ARMOR_ACCESSORY_PATTERN, name):
            piece = piece._replace(is_additive=True)
    elif catalog_entry and (not entry.numbers or name != entry.name):
        piece = ArmorPiece(catalog_entry.ratings, catalog_entry.additive, entry)
    else:
        is_listed = entry.section not in (Section.STATS, Section.PROGRAMS)
        if has_armor_name(entry, name) and is_listed and not entry.name.startswith("+"):
            draft.unrated_armor.append(entry)
        return False
    draft.armor_pieces.append(piece)
    _apply_armor_modifications(draft, entry.text)
    if re.search(vocabulary.ARMOR_ACCESSORY_PATTERN, entry.text.removeprefix(name)):
        draft.add_warning(entry, "counts as one piece. To add a helmet or a shield, list it after a comma.")
    draft.add_note(entry, "Gear")
    return True


def _apply_armor_modifications(draft: Draft, text: str) -> None:
    for stat in (Stat.NONCONDUCTIVITY, Stat.FIRE_RESISTANCE):
        if match := re.search(rf"(?i){stat}[ (]{{1,2}}(?:rating )?([0-9]+)", text):
            draft.sheet = draft.sheet.with_rating(stat, parse_rating(match[1]))


def apply_worn_armor(draft: Draft) -> None:
    """Set armour to the best piece plus the additive pieces, unless the text states a total."""
    armor_stats, example = draft.sheet.armor_stats, draft.lexicon.armor_example
    if not draft.stated_figures.isdisjoint((Figure.ARMOR, *armor_stats)):
        return
    for entry in draft.unrated_armor:
        draft.add_warning(
            entry, f"adds no armour, as I do not know its ratings. Put them after it, as in {example}."
        )
    base_pieces = [piece for piece in draft.armor_pieces if not piece.is_additive]
    if len(base_pieces) > 1:
        draft.warnings.append(
            f"Of several suits of armour, only the best counts. Armor {example} sets another total."
        )
    draft.has_new_armor = bool(base_pieces or (draft.is_block and draft.armor_pieces))
    if not draft.has_new_armor:  # A piece that the sheet already lists is already counted.
        notes = join_list_notes(draft.notes)
        draft.armor_pieces = [
            piece for piece in draft.armor_pieces if piece.entry.text.casefold() not in notes
        ]
    for index, stat in enumerate(armor_stats if draft.armor_pieces else ()):
        default = 0 if draft.has_new_armor else draft.sheet.ratings.get(stat, 0)
        rating = max((piece.ratings[index] for piece in base_pieces), default=default)
        bonus = sum(piece.ratings[index] for piece in draft.armor_pieces if piece.is_additive)
        draft.sheet = draft.sheet.with_rating(stat, rating + bonus)


def apply_default_armor(draft: Draft) -> None:
    """Give armour ratings of 0, or a troll's 1, to a sheet that has a body and no armour."""
    if not (draft.sheet.is_software or any(map(draft.sheet.has_rating, draft.sheet.armor_stats))):
        for stat in draft.sheet.armor_stats:
            draft.sheet = draft.sheet.with_rating(stat, int(draft.sheet.metatype == "Troll"))

"""Ballistic and Impact armour, sights and passes in a stat block."""

import re
from itertools import pairwise

from msgspec.structs import replace

from bot.core.errors import UserError
from bot.shadowrun.characters.parse.catalog import find_armor, get_catalog_index
from bot.shadowrun.characters.parse.stat_blocks.armor import has_armor_name
from bot.shadowrun.characters.parse.stat_blocks.draft import (
    ArmorPiece,
    Draft,
    parse_only_rating,
    parse_rating,
)
from bot.shadowrun.characters.parse.stat_blocks.entries import Entry
from bot.shadowrun.characters.parse.stat_blocks.strategy import StatBlockRules
from bot.shadowrun.characters.parse.stat_blocks.vocabulary import Figure, Section
from bot.shadowrun.characters.parse.stat_blocks.weapons import Sight, find_sight
from bot.shadowrun.characters.rules.metatypes import CORE_ATTRIBUTES
from bot.shadowrun.characters.rules.sheet import Sheet
from bot.shadowrun.characters.rules.skills import Stat
from bot.shadowrun.characters.rules.weapons import Weapon

_ARMOR_PAIR_PATTERN = re.compile(
    r"(?i)(?:(?:ballistic|B):? ?)?(\+?)([0-9]{1,3})"
    r"(?: ?/ ?|[ ,/]{1,3}(?:impact|I):? ?)\+?([0-9]{1,3})(?:,.*)?"
)
_DICE_BY_SIGHT = {Sight.SMARTLINK: 2, Sight.LASER: 1, None: 0}
_FIFTH_EDITION_COLUMN_ORDER = (Stat.STRENGTH, Stat.WILLPOWER, Stat.LOGIC, Stat.INTUITION, Stat.CHARISMA)


class Sr4StatBlockRules(StatBlockRules):
    def apply_total_armor(self, draft: Draft, entry: Entry) -> None:
        """Set Ballistic and Impact. For a vehicle, a single value sets both."""
        pairs = _list_armor_pairs(entry)
        if pairs:
            ratings = [parse_rating(text) for text in pairs[-1].group(2, 3)]
        elif draft.sheet.is_vehicle and not entry.brackets:
            ratings = [parse_only_rating(entry)] * 2
        else:
            raise UserError(
                "Armour is Ballistic/Impact, such as armor 8/6. The program is program armor 4. "
                "For fifth edition's single value, a GM can change the edition with /gm rules."
            )
        if len(re.findall(r"[0-9] ?/ ?\+?[0-9]", entry.text)) > 1 or len(pairs) > 1:
            draft.add_warning(entry, f"has several values. I used {ratings[0]}/{ratings[1]}.")
        if any(text.upper() != "B/I" and not _ARMOR_PAIR_PATTERN.fullmatch(text) for text in entry.brackets):
            draft.add_figure_note(entry)
        for stat, rating in zip(draft.sheet.armor_stats, ratings, strict=True):
            draft.sheet = draft.sheet.with_rating(stat, rating)

    def parse_armor_piece(self, draft: Draft, entry: Entry, name: str) -> ArmorPiece | None:
        pair = next(iter(_list_armor_pairs(entry)), None)
        if not pair:
            return None
        if not (has_armor_name(entry, name) or find_armor(name, draft.sheet.edition)):
            if entry.section is not Section.GEAR:
                return None
            draft.add_warning(entry, "was read as armour.")
        return ArmorPiece((parse_rating(pair[2]), parse_rating(pair[3])), bool(pair[1]), entry)

    def complete_weapon(self, draft: Draft, entry: Entry, weapon: Weapon, fields: dict[str, str]) -> Weapon:
        if "pool" in fields or weapon.melee:
            return weapon
        catalog_entry = get_catalog_index(draft.sheet.edition).weapons.find_entry(weapon.name)
        is_smartgun = "damage" not in fields and catalog_entry is not None and catalog_entry.smartgun
        return replace(weapon, bonus=max(weapon.bonus, _DICE_BY_SIGHT[find_sight(draft, entry, is_smartgun)]))

    def reconcile_figures(self, draft: Draft, entries: list[Entry], before: Sheet) -> None:
        _check_passes(draft)
        _check_other_mode_passes(draft, entries)
        figures = [entry.figure for entry in entries if entry.figure in CORE_ATTRIBUTES]
        if tuple(figures[3:8]) == _FIFTH_EDITION_COLUMN_ORDER and draft.is_pasted:
            draft.warnings.append("The attributes are in fifth edition's order. I read them by their labels.")


def _list_armor_pairs(entry: Entry) -> list[re.Match[str]]:
    return list(filter(None, map(_ARMOR_PAIR_PATTERN.fullmatch, (*entry.numbers, *entry.brackets))))


def _check_passes(draft: Draft) -> None:
    """Warn if a magician's `IP 1 (3)` may be astral passes, as Reaction is not augmented."""
    sheet = draft.sheet
    has_astral_passes = (sheet.natural_ratings.get(Stat.PASSES), sheet.passes) == (1, 3)
    is_magician = sheet.ratings.get(Stat.MAGIC) and Stat.REACTION not in sheet.natural_ratings
    if draft.is_block and Stat.PASSES in draft.stated_figures and has_astral_passes and is_magician:
        draft.warnings.append("I read 1 (3) as 3 physical passes. If they are astral, write IP 1.")


def _check_other_mode_passes(draft: Draft, entries: list[Entry]) -> None:
    """Warn about passes that follow an astral or Matrix Initiative on its line, as they may belong to it."""
    for previous, entry in pairwise(entries):
        is_after_other_mode = previous.figure == Figure.NOTE and "init" in previous.key
        has_extra_passes = entry.figure == Stat.PASSES and draft.sheet.passes > 1
        if is_after_other_mode and has_extra_passes and not entry.starts_line:
            draft.add_warning(entry, f"follows {previous.name}, but I read it as physical passes.")


STRATEGY = Sr4StatBlockRules()

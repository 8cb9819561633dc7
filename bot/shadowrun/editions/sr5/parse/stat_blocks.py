"""The single armour value, Accuracy and sights in a stat block."""

import re

from msgspec.structs import replace

from bot.core.errors import UserError
from bot.shadowrun.characters.parse.catalog import find_armor, get_catalog_index
from bot.shadowrun.characters.parse.stat_blocks.draft import (
    ArmorPiece,
    Draft,
    parse_only_rating,
    parse_rating,
)
from bot.shadowrun.characters.parse.stat_blocks.entries import Entry
from bot.shadowrun.characters.parse.stat_blocks.strategy import StatBlockRules
from bot.shadowrun.characters.parse.stat_blocks.vocabulary import SKILL_SECTIONS, Section
from bot.shadowrun.characters.parse.stat_blocks.weapons import Sight, find_sight
from bot.shadowrun.characters.rules.sheet import Sheet
from bot.shadowrun.characters.rules.skills import UNARMED, Stat
from bot.shadowrun.characters.rules.weapons import Weapon
from bot.shadowrun.editions.sr5.parse import derived_figures, matrix_entries

_ARMOR_VALUE_PATTERN = re.compile(r"(?i)(?:armou?r:? ?)?(\+?)([0-9]{1,3})(?:,.*)?")
# Whole words only, as a single number also follows names such as `Investigation`.
_ARMOR_NAME_PATTERN = re.compile(
    r"(?i)\b(?:armou?r(?:ed)?|jacket|coat|vest|(?:jump)?suit|clothes|clothing|duster|leathers?"
    r"|helmet|shield|ballistic mask|guards|hide)\b"
)
_INNATE_ARMOR_PATTERN = re.compile(r"(?i)mystic|natural|dermal|\bhide\b")
_IMPLANT_PATTERN = re.compile(r"(?i)ware\b|augment|implant|cyber")
_ACCURACY_BY_SIGHT = {Sight.SMARTLINK: 2, Sight.LASER: 1, None: 0}
_WORN_SMARTLINK_DICE, _IMPLANTED_SMARTLINK_DICE = 1, 2
_SKILLS_WITHOUT_ACCURACY = (UNARMED, "Throwing Weapons")

MAX_CONTROL_RIG_RATING = 3


class Sr5StatBlockRules(StatBlockRules):
    def apply_total_armor(self, draft: Draft, entry: Entry) -> None:
        """Set Armor. `12H` is hardened armour."""
        values = [*entry.numbers, *filter(str.isdecimal, entry.brackets)]
        if not values or not all(re.fullmatch(r"[0-9]+[Hh]?", value) for value in values):
            raise UserError("Armour is one total, such as armor 12.")
        rating = parse_rating(values[-1].rstrip("Hh"))
        if len(values) > 1:
            draft.add_warning(entry, f"has several values. I used {rating}.")
        if Stat.ARMOR in draft.stated_figures and draft.sheet.ratings[Stat.ARMOR] != rating:
            draft.add_warning(entry, "gives Armor a second time. I used the last value.")
        if not all(map(str.isdecimal, entry.brackets)):
            draft.add_figure_note(entry)
            if re.search(r"(?i)\+ ?[0-9]|hardened", entry.text):
                draft.add_warning(entry, f"was read as a total of {rating}. Its brackets are only a note.")
        draft.sheet = draft.sheet.with_rating(Stat.ARMOR, rating)
        if not values[-1].isdecimal():
            draft.sheet = draft.sheet.with_rating(Stat.HARDENED, rating)

    def parse_armor_piece(self, draft: Draft, entry: Entry, name: str) -> ArmorPiece | None:
        catalog_entry = find_armor(name, draft.sheet.edition)
        is_armor = catalog_entry or entry.section is Section.ARMOR or _ARMOR_NAME_PATTERN.search(name)
        # In `Armor Vest w/ fire resistance 4`, the number rates the modification.
        own_text = re.split(r"(?i) (?:w/|with )", entry.text)[0]
        values = [text for text in entry.brackets if f"{text})" in own_text or f"{text}]" in own_text]
        values += entry.numbers if name == entry.name else ()
        match = next(filter(None, map(_ARMOR_VALUE_PATTERN.fullmatch, values)), None)
        if not (match and is_armor and name) or name.startswith("+") or entry.section in SKILL_SECTIONS:
            return None
        if name.lower().startswith("hardened mystic"):  # It applies only to astral attacks.
            return None
        rating = parse_rating(match[2])
        if catalog_entry and catalog_entry.ratings != (rating,):
            draft.add_warning(entry, f"has armour {catalog_entry.ratings[0]} in the book. I used {rating}.")
        if re.search(r"\b[0-9]{1,2}[PS]\b", entry.text):
            draft.add_warning(entry, "was read as one piece of armour. Put a comma before a weapon.")
        is_innate = bool(_INNATE_ARMOR_PATTERN.search(name))
        return ArmorPiece((rating,), bool(match[1]) or is_innate, entry, is_worn=not is_innate)

    def complete_weapon(self, draft: Draft, entry: Entry, weapon: Weapon, fields: dict[str, str]) -> Weapon:
        """Ruling: a smartgun is wireless, so it adds dice as well as Accuracy."""
        catalog_entry = get_catalog_index(draft.sheet.edition).weapons.find_entry(weapon.name)
        accuracies = [int(text) for text in re.findall(r"[0-9]+", fields.get("accuracy", ""))]
        is_smartgun = bool(catalog_entry and catalog_entry.smartgun)
        if len(accuracies) > 1:
            is_smartgun = accuracies[1] - accuracies[0] >= _ACCURACY_BY_SIGHT[Sight.SMARTLINK]
        sight = (
            None
            if weapon.melee or fields.keys() >= {"pool", "accuracy"}
            else find_sight(draft, entry, is_smartgun)
        )
        if "accuracy" not in fields and catalog_entry and catalog_entry.weapon.accuracy:
            # The catalogue's Accuracy counts a built-in laser sight, which stacks with no other sight.
            built_in_bonus = _ACCURACY_BY_SIGHT[Sight.LASER if catalog_entry.laser_sight else None]
            bonus = max(0, _ACCURACY_BY_SIGHT[sight] - built_in_bonus)
            weapon = replace(weapon, accuracy=catalog_entry.weapon.accuracy + bonus)
        elif "accuracy" not in fields and not (catalog_entry or weapon.pool in _SKILLS_WITHOUT_ACCURACY):
            draft.add_warning(entry, "has no Accuracy, so its hits have no limit. Add it, as in Acc 5.")
        if "pool" in fields:
            return _subtract_innate_compensation(draft, entry, weapon) if "rc" in fields else weapon
        if sight is not Sight.SMARTLINK:
            return weapon
        is_implanted = any(map(_IMPLANT_PATTERN.search, draft.smartlink_texts))
        return replace(weapon, bonus=_IMPLANTED_SMARTLINK_DICE if is_implanted else _WORN_SMARTLINK_DICE)

    def apply_own_entry(self, draft: Draft, entry: Entry) -> bool:
        if entry.key == "controlrig" and entry.numbers:
            rating = parse_only_rating(entry, maximum=MAX_CONTROL_RIG_RATING)
            draft.sheet = draft.sheet.with_rating(Stat.CONTROL_RIG, rating)
            return True
        return matrix_entries.apply_matrix_entry(draft, entry)

    def reconcile_figures(self, draft: Draft, entries: list[Entry], before: Sheet) -> None:
        matrix_entries.complete_deck(draft, before)
        derived_figures.apply_armor_accessories(draft, before)
        derived_figures.apply_stated_limits(draft)
        derived_figures.remove_redundant_initiative(draft)


def _subtract_innate_compensation(draft: Draft, entry: Entry, weapon: Weapon) -> Weapon:
    """Return `weapon` without the shooter's recoil compensation, which Chummer prints as part of RC."""
    innate_compensation = 1 + -(-draft.sheet.ratings.get(Stat.STRENGTH, 0) // 3)
    if weapon.rc < innate_compensation:
        return weapon
    if not weapon.melee:
        draft.warnings.append("I read RC beside a dice pool as a total that includes 1 + Strength ÷ 3.")
    return replace(weapon, rc=weapon.rc - innate_compensation)


STRATEGY = Sr5StatBlockRules()

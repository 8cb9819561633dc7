"""Helmets and shields add up to Strength. Each full 2 points above it encumber."""

from bot.shadowrun.characters.rules.sheet import Sheet
from bot.shadowrun.characters.rules.skills import Stat
from bot.shadowrun.characters.rules.worn_armor import WornArmorRules


class Sr5WornArmorRules(WornArmorRules):
    def compute_rating(self, sheet: Sheet, base_rating: int, added_rating: int) -> int:
        return base_rating + added_rating - _compute_excess(sheet, added_rating)

    def compute_encumbrance(self, sheet: Sheet, base_rating: int, added_rating: int) -> int:
        return _compute_excess(sheet, added_rating) // 2


def _compute_excess(sheet: Sheet, added_rating: int) -> int:
    return max(0, added_rating - sheet.get_rating(Stat.STRENGTH)) if added_rating else 0


STRATEGY = Sr5WornArmorRules()

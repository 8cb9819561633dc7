"""Helmets and shields add in full. Each 2 points above twice Body encumber, rounded up."""

from bot.shadowrun.characters.rules.sheet import Sheet
from bot.shadowrun.characters.rules.skills import Stat
from bot.shadowrun.characters.rules.worn_armor import WornArmorRules


class Sr4WornArmorRules(WornArmorRules):
    def compute_rating(self, sheet: Sheet, base_rating: int, added_rating: int) -> int:
        return base_rating + added_rating

    def compute_encumbrance(self, sheet: Sheet, base_rating: int, added_rating: int) -> int:
        excess = base_rating + added_rating - 2 * sheet.get_rating(Stat.BODY)
        return max(0, (excess + 1) // 2)


STRATEGY = Sr4WornArmorRules()

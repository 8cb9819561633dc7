"""Fourth edition adds no menu to a sheet."""

from bot.shadowrun.characters.rules.sheet import Sheet
from bot.shadowrun.sheets.rules import SheetMenu, SheetMenuRules


class Sr4SheetMenuRules(SheetMenuRules):
    def list_menus(self, sheet: Sheet) -> list[SheetMenu]:
        return []


STRATEGY = Sr4SheetMenuRules()

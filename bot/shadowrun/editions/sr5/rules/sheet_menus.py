"""The menus on the sheet of a decker or a host."""

from bot.shadowrun.characters.rules.sheet import Sheet
from bot.shadowrun.editions.sr5.rules import decks
from bot.shadowrun.editions.sr5.rules.hosts import IcType
from bot.shadowrun.sheets.rules import SheetMenu, SheetMenuRules

SWAP_SEPARATOR = "/"


class Sr5SheetMenuRules(SheetMenuRules):
    def list_menus(self, sheet: Sheet) -> list[SheetMenu]:
        if sheet.is_host:
            return [SheetMenu("launch_ic", "Launch IC", {ic_type: ic_type.metatype for ic_type in IcType})]
        options = {
            SWAP_SEPARATOR.join(pair): " ⇄ ".join(f"{stat} {sheet.get_rating(stat)}" for stat in pair)
            for pair in decks.list_swaps(sheet)
        }
        return [SheetMenu("swap_deck", "Swap deck attributes (Free Action)", options)] if options else []


STRATEGY = Sr5SheetMenuRules()

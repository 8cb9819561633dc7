"""The tradition, spells and foci in a Chummer save."""

from xml.etree.ElementTree import Element

from msgspec.structs import replace

from bot.shadowrun.characters.parse.magic import find_tradition
from bot.shadowrun.characters.rules.sheet import Sheet
from bot.shadowrun.characters.rules.skills import Stat
from bot.shadowrun.sheets.parse.chummer.character import read_grades
from bot.shadowrun.sheets.parse.chummer.elements import read_boolean, read_integer, read_text
from bot.shadowrun.sheets.parse.chummer.magic import add_spells_and_foci, read_spell


def add_magic(root: Element, sheet: Sheet) -> tuple[Sheet, list[str]]:
    """Return `sheet` with the tradition, spells and foci added, and the names of any unreadable ones."""
    sheet, unreadable_elements = add_spells_and_foci(root, sheet, read_spell)
    if read_boolean(root, "magician") and read_boolean(root, "adept") and read_text(root, "magsplitmagician"):
        sheet = sheet.with_rating(Stat.CASTING_MAGIC, read_integer(root, "magsplitmagician"))
    sheet = replace(sheet, ratings=sheet.ratings | read_grades(root))
    tradition = find_tradition(read_text(root, "tradition")) or ""
    return replace(sheet, tradition=tradition), [
        read_text(element, "name") for element in unreadable_elements
    ]

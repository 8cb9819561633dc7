"""The reader of Chummer 5's saves and exports."""

from xml.etree.ElementTree import Element

from bot.core.errors import UserError
from bot.shadowrun.editions.sr5.parse.chummer.export import read_export
from bot.shadowrun.editions.sr5.parse.chummer.save import read_save
from bot.shadowrun.sheets.parse.chummer.elements import read_text
from bot.shadowrun.sheets.parse.chummer.save import ChummerReader, ImportedCharacter


class Chummer5Reader(ChummerReader):
    def can_read(self, root: Element) -> bool:
        if root.tag == "characters":
            return root.find("character/limitphysical") is not None
        edition_text = read_text(root, "gameedition")
        return edition_text == "SR5" or (not edition_text and root.find("newskills") is not None)

    def read_character(self, root: Element) -> ImportedCharacter:
        if root.tag != "characters":
            return read_save(root)
        characters = root.findall("character")
        if len(characters) > 1:
            raise UserError(f"That export has {len(characters):,} characters. Export one at a time.")
        return read_export(characters[0])


STRATEGY = Chummer5Reader()

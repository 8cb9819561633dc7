"""The spells, foci and spirits in a Chummer 5 file, where they differ from fourth edition's."""

import re
from xml.etree.ElementTree import Element

from msgspec.structs import replace

from bot.core.formatting import truncate_text
from bot.core.name_matching import MAX_NAME_LENGTH, to_name_key
from bot.shadowrun.characters.parse.catalog import find_spell
from bot.shadowrun.characters.rules.magic import FocusKind, Spell
from bot.shadowrun.characters.rules.sheet import Sheet
from bot.shadowrun.dice.rules.editions import Edition
from bot.shadowrun.magic.parse import parse_drain_code
from bot.shadowrun.sheets.parse.chummer import magic
from bot.shadowrun.sheets.parse.chummer.character import list_carried_gear, read_spell_name
from bot.shadowrun.sheets.parse.chummer.elements import read_boolean, read_text
from bot.shadowrun.sheets.parse.chummer.weapons import list_weapons


def add_magic(root: Element, sheet: Sheet) -> tuple[Sheet, list[Element]]:
    """Return `sheet` with its spells and bonded foci, and the spell and focus elements that are left out."""
    sheet, skipped_elements = magic.add_spells_and_foci(root, sheet, _read_spell)
    weapon_keys = {*map(to_name_key, list_weapons(root))}
    usable_foci = {
        focus
        for focus in magic.list_bonded_foci(root)
        if not magic.is_weapon_focus(focus) or to_name_key(read_text(focus, "extra")) in weapon_keys
    }
    foci = (gear for gear in list_carried_gear(root) if re.search("Foc(i|us)$", read_text(gear, "category")))
    return sheet, [*skipped_elements, *(focus for focus in foci if focus not in usable_foci)]


def remove_power_focus_dice(sheet: Sheet) -> Sheet:
    """Return `sheet` without the dice of its power foci in its skill bonuses, where an export has them."""
    effects = [focus.effect for focus in sheet.foci if focus.kind is FocusKind.POWER]
    skills = {}
    for name, skill in sheet.skills.items():
        focus_dice = sum(effect.modifiers.get(name, 0) for effect in effects)
        skills[name] = replace(skill, bonus=skill.bonus - min(focus_dice, max(0, skill.bonus)))
    return replace(sheet, skills=skills)


def _read_spell(element: Element, edition: Edition) -> Spell:
    """Return the catalogue's spell if there is one, or else the spell that `element` describes."""
    name = read_spell_name(element)
    if read_boolean(element, "extended") and not name.endswith("Extended"):
        name = truncate_text(f"{name}, Extended", MAX_NAME_LENGTH)
    if spell := find_spell(name, edition):
        return replace(spell, limited=read_boolean(element, "limited"), is_manual=False)
    spell = replace(magic.read_spell(element, edition), name=name)
    if element.find("dv_english") is None:
        return spell
    # An export's drain code already includes the modifiers for a fetish and an extended range.
    return replace(spell, drain=parse_drain_code(read_text(element, "dv"), edition)[1], limited=False)

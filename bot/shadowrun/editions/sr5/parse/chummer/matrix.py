"""The persona's device, the complex forms and the control rig in a Chummer 5 file, and a sprite's file."""

import re
from xml.etree.ElementTree import Element

from msgspec.structs import replace

from bot.core.name_matching import find_exact_name
from bot.shadowrun.characters.rules.complex_forms import load_complex_form_names
from bot.shadowrun.characters.rules.sheet import CharacterType, Sheet
from bot.shadowrun.characters.rules.skills import Stat
from bot.shadowrun.characters.rules.spirits import MAX_FORCE
from bot.shadowrun.sheets.parse.chummer.character import list_carried_gear, read_spell_name
from bot.shadowrun.sheets.parse.chummer.elements import list_installed, read_boolean, read_integer, read_text
from bot.shadowrun.sheets.parse.chummer.magic import build_named_sheet

_CYBERDECKS, _CONSOLES = "Cyberdecks", "Rigger Command Consoles"
_DEVICE_CATEGORIES = (_CYBERDECKS, _CONSOLES, "Commlinks")


def find_persona_device(root: Element, sheet: Sheet) -> Element | None:
    """Return a cyberdeck if there is one, or else the active device, a console or the best commlink."""
    ranks = {
        device: (
            read_text(device, "category") == _CYBERDECKS,
            read_boolean(device, "active"),
            read_text(device, "category") == _CONSOLES,
            sum(ratings.values()),
        )
        for device in _list_devices(root)
        if not sheet.is_technomancer and (ratings := _read_device_ratings(device, sheet))
    }
    return max(ranks, key=ranks.__getitem__, default=None)


def add_matrix(root: Element, sheet: Sheet, device: Element | None) -> tuple[Sheet, list[str]]:
    """Return `sheet` with the ratings of `device`, its control rig and forms, and the names left out."""
    if device is not None:
        sheet = replace(sheet, ratings=sheet.ratings | _read_device_ratings(device, sheet))
    if rigs := list_control_rigs(root):
        sheet = sheet.with_rating(Stat.CONTROL_RIG, max(1, *(read_integer(rig, "rating") for rig in rigs)))
    form_names = {
        name: find_exact_name(name, load_complex_form_names(sheet.edition))
        for name in map(read_spell_name, root.iterfind("complexforms/complexform"))
    }
    programs = (gear for gear in list_carried_gear(root) if read_text(gear, "category").endswith("Programs"))
    skipped_names = [
        *(name for name, catalog_name in form_names.items() if not catalog_name),
        *(read_text(gear, "name") for gear in (*_list_devices(root), *programs) if gear is not device),
    ]
    return replace(sheet, complex_forms=tuple(filter(None, form_names.values()))), skipped_names


def list_control_rigs(root: Element) -> list[Element]:
    return root.findall("cyberwares//cyberware[name='Control Rig']")


def convert_to_sprite(sheet: Sheet) -> Sheet:
    """Return the sprite that Chummer stores as `sheet`, with mental attributes for its Matrix attributes.

    A file can omit Resonance. Every sprite has Computer at its Level, so that is the fallback.
    """
    level = max(1, min(MAX_FORCE, sheet.ratings.get(Stat.RESONANCE) or sheet.get_skill("Computer").rating))
    sprite = build_named_sheet(CharacterType.SPRITE, sheet.metatype, level, sheet.edition)
    ratings = sprite.ratings | {
        stat: rating
        for stat, attribute in sheet.stat_table.persona_attributes.items()
        if attribute != Stat.RESONANCE and (rating := sheet.ratings.get(attribute))
    }
    ratings[Stat.INITIATIVE] = level + ratings[Stat.DATA_PROCESSING]
    return replace(sprite, ratings=ratings, skills=sprite.skills | sheet.skills, qualities=sheet.qualities)


def read_rated_value(element: Element, path: str) -> int | None:
    """Return the number or signed `Rating` at `path`, 0 if there is no text, or None for another formula."""
    text = re.sub(r"\{?Rating\}?", read_text(element, "rating") or "0", read_text(element, path)) or "0"
    return int(text) if re.fullmatch(r"[-+]?[0-9]{1,3}", text) else None


def _list_devices(root: Element) -> list[Element]:
    return [
        gear
        for gear in list_carried_gear(root)
        if read_text(gear, "category") in _DEVICE_CATEGORIES and read_text(gear, "name") != "Living Persona"
    ]


def _read_device_ratings(device: Element, sheet: Sheet) -> dict[str, int]:
    """Return the positive ratings of `device` with modifications, or an empty dict if one is a formula.

    A save has a deck's current configuration in the same tags as a commlink's ratings. An export has totals.
    """
    modifications = list_installed(device.iterfind("children/gear"))
    ratings = {}
    for stat in sheet.stat_table.persona_attributes:
        tag = stat.lower().replace(" ", "")
        terms = [
            read_rated_value(device, tag),
            *(read_rated_value(mod, f"mod{tag}") for mod in modifications),
        ]
        if None in terms:
            return {}
        rating = sum(filter(None, terms)) + (read_text(device, "overclocked") == stat)
        if rating > 0:
            ratings[stat] = rating
    return ratings

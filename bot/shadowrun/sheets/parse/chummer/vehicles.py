"""The parts of a vehicle that every version of Chummer stores in the same form."""

import re
from xml.etree.ElementTree import Element

from bot.core.name_matching import make_unique_name
from bot.shadowrun.characters.rules.damage import DamageTracks, Track, add_boxes
from bot.shadowrun.characters.rules.sheet import Sheet
from bot.shadowrun.sheets.parse.chummer.elements import read_integer, read_text


def index_vehicles(root: Element) -> dict[str, Element]:
    """Return the vehicles by unique name, which is the custom name if there is one."""
    elements: dict[str, Element] = {}
    for element in root.iterfind("vehicles/vehicle"):
        name = read_text(element, "vehiclename") or remove_size_suffix(read_text(element, "name"))
        elements[make_unique_name(name or "Vehicle", elements)] = element
    return elements


def remove_size_suffix(model_name: str) -> str:
    """Return `model_name` without a suffix such as `(Minidrone)`."""
    return re.sub(r" \([^()]*\)$", "", model_name)


def read_vehicle_damage(element: Element, sheet: Sheet) -> DamageTracks:
    box_count = max(0, read_integer(element, "physicalcmfilled"))
    return add_boxes(sheet, DamageTracks(), box_count, Track.PHYSICAL)

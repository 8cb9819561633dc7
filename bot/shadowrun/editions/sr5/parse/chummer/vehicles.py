"""The vehicles and autosofts in a Chummer 5 file. A save has base ratings and mods; an export has totals."""

import re
from collections.abc import Callable
from xml.etree.ElementTree import Element

from msgspec.structs import replace

from bot.core.errors import UserError
from bot.core.name_matching import to_name_key
from bot.shadowrun.characters.rules.character_model import CharacterState
from bot.shadowrun.characters.rules.damage import Track, compute_track_size
from bot.shadowrun.characters.rules.programs import Program
from bot.shadowrun.characters.rules.sheet import Bonuses, CharacterType, Sheet
from bot.shadowrun.characters.rules.skills import Stat
from bot.shadowrun.characters.rules.track_rules import load_track_rules
from bot.shadowrun.characters.rules.weapons import Weapon
from bot.shadowrun.dice.rules.editions import Edition
from bot.shadowrun.editions.sr5.parse.chummer.matrix import read_rated_value
from bot.shadowrun.editions.sr5.parse.chummer.weapons import read_loaded_guns
from bot.shadowrun.sheets.parse.chummer.character import list_carried_gear
from bot.shadowrun.sheets.parse.chummer.elements import list_installed, read_boolean, read_integer, read_text
from bot.shadowrun.sheets.parse.chummer.vehicles import (
    index_vehicles,
    read_vehicle_damage,
    remove_size_suffix,
)

type MountedWeaponReader = Callable[[Element, Sheet], tuple[Weapon, ...]]

MAX_AUTOSOFTS = 100
_STATS = (Stat.PILOT, Stat.BODY, Stat.SENSOR, Stat.ARMOR, Stat.HANDLING, Stat.SPEED)
_ANTHRO_DRONE_EXTRA_BOXES = 2
_DRONE_ARMOR_MOD = "Armor (Drone)"
_PROGRAM_BY_KEYWORD = {
    "Clearsight": Program.CLEARSIGHT,
    "Evasion": Program.DEFENSE,
    "Maneuvering": Program.MANEUVER,
    "Targeting": Program.TARGETING,
}


def add_vehicles(root: Element, owner: Sheet, weapon_reader: MountedWeaponReader) -> tuple[Sheet, list[str]]:
    """Return `owner` with its vehicles and autosofts, and the names of what is not applied.

    An autosoft for one model or weapon goes to the vehicles that match. Any other stays with its holder.
    """
    all_autosofts = _filter_autosofts(root.findall(".//gear"))
    if len(all_autosofts) > MAX_AUTOSOFTS:
        raise UserError(f"That file has too much in it: more than {MAX_AUTOSOFTS} autosofts.")
    carried_autosofts = _filter_autosofts(list_carried_gear(root))
    specific_autosofts = [*filter(_read_subject_key, carried_autosofts)]
    names_by_autosoft = {gear: name for gear in carried_autosofts if (name := _resolve_autosoft(gear))}
    programs = _index_highest_ratings(names_by_autosoft)
    vehicles = {}
    skipped_names = []
    for name, element in index_vehicles(root).items():
        sheet, formula_mod_names = _read_vehicle(element, name)
        sheet = replace(sheet, weapons=weapon_reader(element, sheet))
        vehicle_names = {
            gear: program_name
            for gear in (*specific_autosofts, *_filter_autosofts(element.findall("gears//gear")))
            if (program_name := _resolve_autosoft(gear, read_text(element, "name"), sheet.weapons))
        }
        names_by_autosoft |= vehicle_names
        vehicles[name] = replace(sheet, programs=_index_highest_ratings(vehicle_names))
        skipped_names += formula_mod_names + [
            f"Strength for {weapon.name}"
            for weapon in sheet.weapons
            if weapon.damage and weapon.damage.strength_divisor
        ]
    skipped_names += [read_text(gear, "name") for gear in all_autosofts if gear not in names_by_autosoft]
    return replace(owner, programs=programs, vehicles=vehicles), skipped_names


def read_vehicle_states(root: Element, owner: Sheet) -> dict[str, CharacterState]:
    states = {}
    for name, element in index_vehicles(root).items():
        sheet = owner.vehicles[name]
        guns, _ = read_loaded_guns(element, sheet)
        states[name] = CharacterState(read_vehicle_damage(element, sheet), guns=guns)
    return states


def _read_vehicle(element: Element, name: str) -> tuple[Sheet, list[str]]:
    """Return the sheet without weapons or programs, and the names of the mods whose bonus is a formula."""
    mods = list_installed(element.iterfind("mods/mod"))
    # A vehicle's base ratings include the mods that come with it.
    added_mods = [mod for mod in mods if not read_boolean(mod, "included")]
    sheet = Sheet(name, character_type=CharacterType.VEHICLE, edition=Edition.SR5)
    for stat in _STATS:
        sheet = sheet.with_rating(stat, _calculate_rating(element, stat, added_mods))
    formula_mod_names = [
        read_text(mod, "name")
        for mod in added_mods
        if any(read_rated_value(mod, f"bonus/{stat.lower()}") is None for stat in _STATS)
    ]
    if any(mod.findtext("name") == _DRONE_ARMOR_MOD and mod.find("bonus") is not None for mod in added_mods):
        sheet = _apply_armor_penalty(sheet)
    return replace(sheet, bonuses=_calculate_track_bonuses(element, sheet, mods)), formula_mod_names


def _calculate_rating(element: Element, stat: Stat, mods: list[Element]) -> int:
    """Return `stat` on a road. An unsigned bonus replaces a lower base, unless to Body or vehicle armour."""
    tag = stat.lower()
    on_road_match = re.match(r"([0-9]{1,3})/", read_text(element, tag))
    base = int(on_road_match[1]) if on_road_match else read_integer(element, tag)
    bonus = 0
    for mod in mods:
        value = read_rated_value(mod, f"bonus/{tag}") or 0
        is_additive = stat in (Stat.BODY, Stat.ARMOR) and read_text(mod, "name") != _DRONE_ARMOR_MOD
        if is_additive or read_text(mod, f"bonus/{tag}").startswith(("+", "-")):
            bonus += value
        else:
            base = max(base, value)
    return max(0, base + bonus)


def _apply_armor_penalty(drone: Sheet) -> Sheet:
    """Return `drone` with 1 less Handling and Speed for each 3 points of armour above 3 × Body."""
    penalty = max(0, drone.get_rating(Stat.ARMOR) // 3 - drone.get_rating(Stat.BODY))
    ratings = {stat: max(0, rating - penalty) for stat, rating in drone.vehicle_ratings.items()}
    return replace(drone, vehicle_ratings=ratings)


def _calculate_track_bonuses(element: Element, sheet: Sheet, mods: list[Element]) -> Bonuses:
    if track_size := read_integer(element, "physicalcm"):  # Only an export has the total.
        return Bonuses(physical=track_size - (compute_track_size(sheet, Track.PHYSICAL) or 0))
    category = read_text(element, "category")
    extra_boxes = load_track_rules(Edition.SR5).build_vehicle_bonuses("Drone" in category).physical
    if category == "Drones: Anthro":
        extra_boxes += _ANTHRO_DRONE_EXTRA_BOXES
    return Bonuses(physical=extra_boxes + sum(read_integer(mod, "conditionmonitor") for mod in mods))


def _filter_autosofts(gear_elements: list[Element]) -> list[Element]:
    return [gear for gear in gear_elements if read_text(gear, "category") == "Autosofts"]


def _read_subject_key(autosoft: Element) -> str:
    """Return the name key of the model or weapon of `autosoft`, or "" if it applies to all."""
    key = to_name_key(remove_size_suffix(read_text(autosoft, "extra")))
    return "" if key == "all" else key


def _resolve_autosoft(autosoft: Element, model_name: str = "", weapons: tuple[Weapon, ...] = ()) -> str:
    """Return the program name of `autosoft` on a vehicle with `model_name` and `weapons`, or "" if unused."""
    words = read_text(autosoft, "name").split()
    program = next((program for keyword, program in _PROGRAM_BY_KEYWORD.items() if keyword in words), "")
    subject_key = _read_subject_key(autosoft)
    if not subject_key:
        return str(program)
    if program == Program.TARGETING:
        return next(
            (f"{program} {weapon.pool}" for weapon in weapons if subject_key in to_name_key(weapon.name)), ""
        )
    return str(program) if subject_key in to_name_key(model_name) else ""


def _index_highest_ratings(names_by_autosoft: dict[Element, str]) -> dict[str, int]:
    entries = sorted((read_integer(gear, "rating"), name) for gear, name in names_by_autosoft.items())
    return {name: rating for rating, name in entries if rating > 0}

"""The commlink, programs, complex forms and vehicles in a Chummer save."""

import re
from xml.etree.ElementTree import Element

from msgspec.structs import replace

from bot.core.formatting import truncate_text
from bot.core.name_matching import MAX_NAME_LENGTH
from bot.shadowrun.characters.parse.names import find_program_name
from bot.shadowrun.characters.rules.character_model import CharacterState
from bot.shadowrun.characters.rules.programs import AUTOSOFTS, DEVICE_STATS
from bot.shadowrun.characters.rules.sheet import CharacterType, Sheet
from bot.shadowrun.characters.rules.skills import Stat, load_skill_table, load_stat_table
from bot.shadowrun.dice.rules.editions import Edition
from bot.shadowrun.editions.sr4.parse.chummer.weapons import read_gun_states, read_mounted_weapons
from bot.shadowrun.sheets.parse.chummer.character import list_carried_gear
from bot.shadowrun.sheets.parse.chummer.elements import list_installed, read_boolean, read_integer, read_text
from bot.shadowrun.sheets.parse.chummer.vehicles import index_vehicles, read_vehicle_damage

DEFAULT_DEVICE_RATING = 3  # For vehicles in old saves, which store no device rating.


def add_matrix(
    root: Element, sheet: Sheet, ammunition: dict[str, str]
) -> tuple[Sheet, dict[str, CharacterState]]:
    """Return `sheet` with device ratings, programs and vehicles added, and each vehicle's state by name."""
    gear = list_carried_gear(root)
    complex_forms = _read_program_ratings(root.findall("techprograms/techprogram"))
    programs = _read_programs(gear)
    if sheet.is_technomancer:
        autosofts = {name: rating for name, rating in programs.items() if name.startswith(AUTOSOFTS)}
        programs = autosofts | complex_forms
    else:
        sheet = replace(sheet, ratings=sheet.ratings | _read_commlink_ratings(gear))
    if any(read_text(cyberware, "name") == "Control Rig" for cyberware in root.iter("cyberware")):
        sheet = sheet.with_rating(Stat.CONTROL_RIG, 1)
    vehicles: dict[str, Sheet] = {}
    states: dict[str, CharacterState] = {}
    for name, element in index_vehicles(root).items():
        vehicles[name] = _read_vehicle(element, name)
        damage = read_vehicle_damage(element, vehicles[name])
        states[name] = CharacterState(damage, guns=read_gun_states(element, ammunition))
    return replace(sheet, programs=programs, vehicles=vehicles), states


def _read_commlink_ratings(gear: list[Element]) -> dict[str, int]:
    """Return the ratings of the active commlink, or else of the one with the highest total.

    A commlink's operating system and upgrades are gear elements nested inside it.
    """
    commlinks = [item for item in gear if read_text(item, "category") == "Commlink"]
    if not commlinks:
        return {}
    ratings = {
        commlink: {
            str(stat): max(read_integer(part, stat.lower()) for part in commlink.iter("gear"))
            for stat in DEVICE_STATS
        }
        for commlink in commlinks
    }
    selected = max(
        commlinks, key=lambda commlink: (read_boolean(commlink, "active"), sum(ratings[commlink].values()))
    )
    return ratings[selected]


def _read_programs(gear: list[Element]) -> dict[str, int]:
    return _read_program_ratings(
        [item for item in gear if re.search("Programs|Autosofts", read_text(item, "category"))]
    )


def _read_program_ratings(elements: list[Element]) -> dict[str, int]:
    """Return the highest rating per name. An autosoft's name includes its subject: Targeting Automatics."""
    ratings: dict[str, int] = {}
    for element in sorted(elements, key=lambda element: read_integer(element, "rating")):
        name = read_text(element, "name")
        extra = read_text(element, "extra")
        if name == "Autosoft":
            name = extra
        elif name in AUTOSOFTS:
            name = f"{name} {extra}".strip()
        rating = read_integer(element, "rating")
        if name and name not in load_skill_table(Edition.SR4).skills and rating > 0:
            ratings[
                find_program_name(name, Sheet(edition=Edition.SR4)) or truncate_text(name, MAX_NAME_LENGTH)
            ] = rating
    return ratings


def _read_vehicle(element: Element, name: str) -> Sheet:
    mods = list_installed(element.iterfind("mods/mod"))
    armor_mod_ratings = [
        read_integer(mod, "rating") for mod in mods if read_text(mod, "name").startswith("Armor")
    ]
    ratings: dict[str, int] = {
        stat: read_integer(element, stat.lower()) for stat in (Stat.PILOT, Stat.BODY, Stat.SENSOR)
    }
    armor = max([read_integer(element, "armor"), *armor_mod_ratings])
    ratings |= dict.fromkeys(load_stat_table(Edition.SR4).armor_stats, armor)
    ratings |= dict.fromkeys(DEVICE_STATS, read_integer(element, "devicerating", DEFAULT_DEVICE_RATING))
    programs = _read_programs(element.findall("gears//gear"))
    return Sheet(
        name,
        ratings,
        character_type=CharacterType.VEHICLE,
        programs=programs,
        weapons=read_mounted_weapons(element),
        vehicle_ratings=_read_handling_and_speed(element, mods),
        edition=Edition.SR4,
    )


def _read_handling_and_speed(element: Element, mods: list[Element]) -> dict[str, int]:
    """Return those of Handling and Speed that the vehicle `element` has, with the bonuses of `mods`.

    A mod's Handling bonus is a number, and its Speed bonus is a fraction of the base Speed.
    """
    ratings: dict[str, int] = {}
    if read_text(element, "handling"):
        ratings[Stat.HANDLING] = read_integer(element, "handling") + int(_sum_mod_bonuses(mods, "handling"))
    if read_text(element, "speed"):
        ratings[Stat.SPEED] = max(
            0, round(read_integer(element, "speed") * (1 + _sum_mod_bonuses(mods, "speed")))
        )
    return ratings


def _sum_mod_bonuses(mods: list[Element], tag: str) -> float:
    """Return the sum of the bonuses to `tag` that are plain numbers or the mod's rating."""
    texts = (read_text(mod, f"bonus/{tag}").replace("Rating", read_text(mod, "rating")) for mod in mods)
    return sum(float(text) for text in texts if re.fullmatch(r"[-+]?[0-9]{0,3}\.?[0-9]{1,3}", text))

"""The parts of a weapon that every version of Chummer stores in the same form."""

import re
from collections.abc import Iterable
from math import ceil, prod
from xml.etree.ElementTree import Element

from msgspec.structs import replace

from bot.core.name_matching import make_unique_name, to_name_key
from bot.shadowrun.characters.parse.weapons import infer_weapon_class
from bot.shadowrun.characters.rules.catalog import load_catalog
from bot.shadowrun.characters.rules.limits import MAX_AMMO_ROUNDS
from bot.shadowrun.characters.rules.ranges import AIRBURST_LAUNCHER, GRENADE_LAUNCHER
from bot.shadowrun.characters.rules.sheet import Sheet
from bot.shadowrun.characters.rules.weapons import Ammo, AmmoFeed, GunState, Weapon, WeaponMode
from bot.shadowrun.dice.rules.editions import Edition
from bot.shadowrun.sheets.parse.chummer.elements import Improvements, list_installed, read_text

# A weapon uses the first skill that has a keyword in the weapon's category.
CATEGORY_KEYWORDS_BY_SKILL = {
    "Exotic Melee Weapon": ("exotic melee",),
    "Exotic Ranged Weapon": ("exotic", "flamethrower", "laser", "special"),
    "Automatics": ("assault rifle", "battle rifle", "machine pistol", "submachine", "carbine"),
    "Heavy Weapons": ("machine gun", "launcher", "cannon", "mortar"),
    "Longarms": ("shotgun", "rifle"),
    "Archery": ("bow",),
    "Blades": ("blade",),
    "Clubs": ("club",),
    "Throwing Weapons": ("throwing", "grenade"),
    "Unarmed Combat": ("unarmed",),
}


def list_unknown_ammo_names(gear_names: Iterable[str], edition: Edition) -> list[str]:
    return [name for name in gear_names if name.startswith("Ammo") and not find_ammo(name, edition)]


def find_ammo(gear_name: str, edition: Edition) -> Ammo | None:
    """Return the ammunition type of `edition` with the longest name that `gear_name` contains."""
    ammo_types = (entry.ammo for entry in load_catalog(edition).ammunition.values() if entry.ammo)
    return max(
        (ammo for ammo in ammo_types if to_name_key(ammo) in to_name_key(gear_name)), key=len, default=None
    )


def list_weapons(owner: Element) -> dict[str, Element]:
    """Return the weapons of `owner`, a character or a vehicle, by unique name.

    A character's duplicates with identical attachments are listed once. A vehicle's are all kept,
    because each has its own mount.
    """
    is_vehicle = owner.tag == "vehicle"
    paths = (".//weapon",) if is_vehicle else ("weapons/weapon", "weapons/weapon/underbarrel/weapon")
    elements: dict[str, Element] = {}
    seen_signatures = set()
    for element in (element for path in paths for element in owner.iterfind(path)):
        name = read_text(element, "name")
        signature = (
            to_name_key(name),
            frozenset(read_text(attachment, "name") for attachment in list_attachments(element)),
        )
        if name and (is_vehicle or signature not in seen_signatures):
            seen_signatures.add(signature)
            elements[make_unique_name(name, elements)] = element
    return elements


def build_base_weapon(name: str, element: Element, sheet: Sheet, modes_text: str) -> Weapon:
    """Return the weapon with its pool, kind, capacity and reach, and the fire modes in `modes_text`."""
    rounds, feed = read_ammo_capacity(element)
    return Weapon(
        name,
        build_pool_expression(element, infer_weapon_skill(element, sheet), sheet),
        kind=read_weapon_kind(element, sheet.edition),
        modes=tuple(mode for mode in WeaponMode if mode in modes_text),
        rc=max(0, read_last_integer(element, "rc")),
        rounds=rounds,
        feed=feed,
        reach=read_last_integer(element, "reach"),
        is_manual=False,
    )


def build_gun_state(capacity: int, loaded_rounds: int, ammo_name: str, edition: Edition) -> GunState:
    return GunState(max(0, capacity - max(0, loaded_rounds)), find_ammo(ammo_name, edition) or Ammo.REGULAR)


def list_attachments(element: Element) -> list[Element]:
    attachments = (*element.iterfind("accessories/accessory"), *element.iterfind("weaponmods/weaponmod"))
    return list_installed(attachments)


def apply_unarmed_bonuses(weapon: Weapon, improvements: Improvements, power_names: list[str]) -> Weapon:
    if weapon.damage is None:
        return weapon
    is_physical = bool(improvements.list_by_kind("UnarmedDVPhysical"))
    damage = replace(
        weapon.damage,
        value=weapon.damage.value + improvements.get_bonus("UnarmedDV"),
        stun=weapon.damage.stun and not is_physical,
        magical=is_physical and "Killing Hands" in power_names,
    )
    return replace(weapon, damage=damage, ap=weapon.ap + improvements.get_bonus("UnarmedAP"))


def read_weapon_kind(element: Element, edition: Edition) -> str:
    if read_text(element, "type") == "Melee":
        return ""
    candidates = (
        infer_weapon_class(read_text(element, path), edition) for path in ("range", "category", "name")
    )
    kind = next(filter(None, candidates), "")
    if kind == GRENADE_LAUNCHER and any(
        read_text(attachment, "name").startswith("Airburst") for attachment in list_attachments(element)
    ):
        return AIRBURST_LAUNCHER
    return kind


def sum_recoil_compensation(attachments: list[Element]) -> int:
    """Sum the RC of `attachments`, counting only the highest in each `rcgroup`."""
    best_by_group: dict[object, int] = {}
    for attachment in attachments:
        group = read_last_integer(attachment, "rcgroup") or attachment
        best_by_group[group] = max(best_by_group.get(group, 0), read_last_integer(attachment, "rc"))
    return sum(best_by_group.values())


def read_ammo_capacity(element: Element) -> tuple[int, AmmoFeed]:
    """Parse a capacity such as `15(c)`, `10(ml)x4` or `2x12(c)` into (rounds, feed).

    Use the first alternative of `50(c) or 100(belt)`. An attachment's `ammoreplace` overrides the value.
    """
    attachments = list_attachments(element)
    replacement = next(
        filter(None, (read_text(attachment, "ammoreplace") for attachment in attachments)), None
    )
    capacity_text = re.split(r" or |/", replacement or read_text(element, "ammo"))[0]
    numbers = [*map(int, re.findall(r"[0-9]{1,4}", capacity_text))]
    feed_match = re.search(r"\((\w+)\)", capacity_text)
    feed = next((feed for feed in AmmoFeed if feed_match and feed == feed_match[1]), AmmoFeed.CLIP)
    if not numbers:
        return 0, feed
    percentage = 100 + sum(read_last_integer(attachment, "ammobonus") for attachment in attachments)
    *clip_counts, clip_size = sorted(numbers)
    return min(prod(clip_counts) * ceil(clip_size * percentage / 100), MAX_AMMO_ROUNDS), feed


def read_last_integer(element: Element, path: str) -> int:
    """Return the last integer in a value such as `2(3)`, or 0 if the value is a formula."""
    text = read_text(element, path)
    return int(re.findall(r"-?[0-9]+", text)[-1]) if re.fullmatch(r"[-+ ()0-9]{0,9}[0-9]\)?", text) else 0


def infer_weapon_skill(element: Element, sheet: Sheet) -> str:
    explicit_skill = read_text(element, "useskill")
    if explicit_skill in sheet.skill_table.skills:
        return explicit_skill
    category = read_text(element, "category").lower()
    for skill, keywords in CATEGORY_KEYWORDS_BY_SKILL.items():
        if any(keyword in category for keyword in keywords):
            return skill
    return "Unarmed Combat" if read_text(element, "type") == "Melee" else "Pistols"


def build_pool_expression(element: Element, skill: str, sheet: Sheet) -> str:
    """Return the pool text for `skill`, with the specialisation or exotic skill that matches the weapon."""
    names = (read_text(element, path) for path in ("name", "category", "spec", "spec2"))
    name_keys = [to_name_key(name) for name in names if name]
    exotic_prefix = f"{skill} ("
    exotic_skills = [name for name in sheet.skills if name.startswith(exotic_prefix)]
    if exotic_skills:
        for exotic_skill in exotic_skills:
            weapon_name = exotic_skill[len(exotic_prefix) : -1]
            if to_name_key(weapon_name) in name_keys[0]:
                return exotic_skill
        return skill
    specialisation = sheet.get_skill(skill).specialisation
    return f"{skill} ({specialisation})" if to_name_key(specialisation) in name_keys else skill

"""The weapons in a Chummer 5 file, and the bonuses that a save's accessories and improvements give them."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from msgspec.structs import replace

from bot.core.errors import UserError
from bot.shadowrun.characters.parse.catalog import find_weapon
from bot.shadowrun.characters.parse.weapons import parse_ap, parse_damage_code
from bot.shadowrun.characters.rules.character_model import CharacterModel
from bot.shadowrun.characters.rules.limit_rules import LimitRules
from bot.shadowrun.characters.rules.ranges import apply_skill_traits
from bot.shadowrun.characters.rules.sheet import Sheet
from bot.shadowrun.characters.rules.weapons import (
    UNARMED_ATTACK_NAME,
    DamageCode,
    GunState,
    Weapon,
)
from bot.shadowrun.dice.rules.editions import Edition
from bot.shadowrun.dice.rules.limits import LimitType
from bot.shadowrun.editions.sr5.parse.chummer.improvements import Chummer5Improvements
from bot.shadowrun.editions.sr5.rules.attacks import PHYSICAL_LIMIT_SKILLS
from bot.shadowrun.sheets.parse.chummer.elements import read_boolean, read_integer, read_text
from bot.shadowrun.sheets.parse.chummer.magic import apply_weapon_foci
from bot.shadowrun.sheets.parse.chummer.weapons import (
    apply_unarmed_bonuses,
    build_base_weapon,
    build_gun_state,
    infer_weapon_skill,
    list_attachments,
    list_weapons,
    read_last_integer,
    sum_recoil_compensation,
)

# With these skills, a `Weapon.accuracy` of 0 is the Physical limit.
_SIGHT_PATTERN = re.compile(r"Smartgun|Sight")  # Accessories whose Accuracy bonuses do not stack.


def read_base_weapon(name: str, element: Element, sheet: Sheet) -> Weapon:
    """Return the weapon with the figures that `element` states, except for Accuracy."""
    skill = infer_weapon_skill(element, sheet)
    model_name = read_text(element, "name")
    catalog_weapon = (
        find_weapon(model_name, Edition.SR5)
        or find_weapon(f"{model_name} {read_text(element, 'rating')}", Edition.SR5)
        or Weapon(name, skill)
    )
    damage: DamageCode | None
    try:
        damage = parse_damage_code(re.sub(r"[{}]", "", _read_replaceable(element, "damage")))
        ap, halves_armor = parse_ap(_read_replaceable(element, "ap") or "0")
    except UserError:  # A formula, as for a bow, or a word such as `Grenade`.
        damage, ap, halves_armor = catalog_weapon.damage, catalog_weapon.ap, False
    weapon = build_base_weapon(name, element, sheet, _read_modes_text(element))
    weapon = replace(
        weapon, damage=damage, ap=ap, halves_armor=halves_armor, kind=catalog_weapon.kind or weapon.kind
    )
    return replace(
        apply_skill_traits(weapon, skill), melee=read_text(element, "type") == "Melee", impact=False
    )


def read_saved_weapons(root: Element, sheet: Sheet, improvements: Chummer5Improvements) -> tuple[Weapon, ...]:
    power_names = [read_text(power, "name") for power in root.iterfind("powers/power")]
    weapons = []
    for name, element in list_weapons(root).items():
        weapon = read_base_weapon(name, element, sheet)
        weapon = _apply_bonuses(weapon, element, sheet, improvements)
        if name == UNARMED_ATTACK_NAME:
            weapon = apply_unarmed_bonuses(weapon, improvements, power_names)
            weapon = replace(weapon, reach=weapon.reach + improvements.get_bonus("UnarmedReach"))
        weapons.append(weapon)
    return apply_weapon_foci(root, weapons)


def read_mounted_weapons(vehicle: Element, sheet: Sheet) -> tuple[Weapon, ...]:
    """Return the weapons of `vehicle`, whose sheet is `sheet`. Its owner's improvements do not apply."""
    no_improvements = Chummer5Improvements(Element("none"))
    return tuple(
        _apply_bonuses(read_base_weapon(name, element, sheet), element, sheet, no_improvements)
        for name, element in list_weapons(vehicle).items()
    )


def list_unapplied_bonuses(root: Element, improvements: Chummer5Improvements) -> list[str]:
    """Return the weapon bonuses that `read_saved_weapons` omits."""
    names = [
        f"{read_text(element, 'name')} (wireless)"
        for weapon in list_weapons(root).values()
        for element in (weapon, *list_attachments(weapon))
        if element.find("wirelessweaponbonus/*") is not None
    ]
    if improvements.list_by_kind("Smartlink") and not improvements.get_bonus("Smartlink"):
        names.append("Smartlink (the save gives it 0 dice)")
    return names


def read_loaded_guns(owner: Element, sheet: Sheet) -> tuple[dict[str, GunState], set[Element]]:
    """Return the state of each loaded gun of `owner`, a character or a vehicle, and the gear that is loaded.

    Newer versions store the loaded rounds as an item of gear, which is not spare ammunition.
    """
    capacities = {weapon.name: weapon.rounds for weapon in sheet.weapons}
    guns = {}
    loaded_gear = set()
    for name, clip, gear in _iter_loaded_clips(owner):
        if name in capacities:
            ammo_name = "" if gear is None else read_text(gear, "name")
            guns[name] = build_gun_state(
                capacities[name], read_integer(clip, "count"), ammo_name, Edition.SR5
            )
        if gear is not None and read_text(gear, "qty").partition(".")[0] == read_text(clip, "count"):
            loaded_gear.add(gear)
    return guns, loaded_gear


def list_loaded_ammo_names(root: Element) -> list[str]:
    owners = (root, *root.iterfind("vehicles/vehicle"))
    loaded_gear = (gear for owner in owners for _, _, gear in _iter_loaded_clips(owner))
    return [read_text(gear, "name") for gear in loaded_gear if gear is not None]


def _iter_loaded_clips(owner: Element) -> Iterator[tuple[str, Element, Element | None]]:
    """Yield the name of each loaded weapon, its active clip, and the gear that the clip refers to."""
    gear_by_guid = {gear.findtext("guid", ""): gear for gear in owner.iterfind("gears//gear[guid]")}
    for name, element in list_weapons(owner).items():
        clips = element.findall("clips/clip")
        slot_index = read_integer(element, "activeammoslot", 1) - 1
        if clips:
            clip = clips[slot_index if 0 <= slot_index < len(clips) else 0]
            yield name, clip, gear_by_guid.get(read_text(clip, "id"))


def _apply_bonuses(
    weapon: Weapon, element: Element, sheet: Sheet, improvements: Chummer5Improvements
) -> Weapon:
    accessories = list_attachments(element)
    skill = infer_weapon_skill(element, sheet)
    categories = {skill, read_text(element, "category")}
    damage_bonus, dice_bonus = (
        sum(improvements.get_named_bonus(kind, category) for category in categories)
        for kind in ("WeaponCategoryDV", "WeaponCategoryDice")
    )
    damage_bonus += _sum_values(accessories, "damage")
    if any(map(_is_wireless_smartgun, accessories)):
        dice_bonus += improvements.get_bonus("Smartlink")
    accuracy_bonus = _sum_accuracy(accessories) + improvements.get_named_bonus("WeaponSkillAccuracy", skill)
    return replace(
        weapon,
        damage=weapon.damage and replace(weapon.damage, value=weapon.damage.value + damage_bonus),
        ap=weapon.ap + _sum_values(accessories, "ap"),
        rc=max(0, weapon.rc + sum_recoil_compensation(accessories)),
        reach=weapon.reach + _sum_values(accessories, "reach"),
        bonus=dice_bonus + _sum_values(accessories, "dicepool"),
        accuracy=_compute_accuracy(element, skill, sheet, accuracy_bonus),
    )


def _compute_accuracy(element: Element, skill: str, sheet: Sheet, bonus: int) -> int:
    """Return the Accuracy for a value such as `5`, `Physical` or `Physical-1`, or 0 for any other formula."""
    match = re.fullmatch(r"\{?Physical\}?([-+][0-9])?", read_text(element, "accuracy").replace(" ", ""))
    if match is None:
        accuracy = read_last_integer(element, "accuracy")
        return max(1, accuracy + bonus) if accuracy else 0
    bonus += int(match[1] or 0)
    if not bonus and skill in PHYSICAL_LIMIT_SKILLS:
        return 0
    limit = LimitRules.load(Edition.SR5).compute_limit(CharacterModel(sheet), LimitType.PHYSICAL)
    return max(1, limit.max_hits + bonus) if limit and limit.max_hits else 0


def _sum_accuracy(accessories: list[Element]) -> int:
    sights = [accessory for accessory in accessories if _SIGHT_PATTERN.search(read_text(accessory, "name"))]
    best_sight = max((read_last_integer(sight, "accuracy") for sight in sights), default=0)
    return _sum_values(accessories, "accuracy") - _sum_values(sights, "accuracy") + best_sight


def _sum_values(accessories: list[Element], path: str) -> int:
    return sum(read_last_integer(accessory, path) for accessory in accessories)


def _is_wireless_smartgun(accessory: Element) -> bool:
    return read_text(accessory, "name").startswith("Smartgun") and read_boolean(accessory, "wirelesson", True)


def _read_replaceable(element: Element, path: str, replacement_path: str = "") -> str:
    """Return the text at `path`, unless an accessory replaces it."""
    replacement_path = replacement_path or f"{path}replace"
    replacements = (read_text(accessory, replacement_path) for accessory in list_attachments(element))
    return next(filter(None, replacements), read_text(element, path))


def _read_modes_text(element: Element) -> str:
    modes_text = _read_replaceable(element, "mode", "firemodereplace")
    for accessory in list_attachments(element):
        modes_text += f"/{read_text(accessory, 'firemode')}/{read_text(accessory, 'addmode')}"
    return modes_text

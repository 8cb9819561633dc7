"""The weapons in a Chummer save, including bonuses from attachments and their owner's powers."""

from contextlib import suppress
from xml.etree.ElementTree import Element

from msgspec.structs import replace

from bot.core.errors import UserError
from bot.core.name_matching import to_name_key
from bot.shadowrun.characters.parse.weapons import parse_ap, parse_damage_code
from bot.shadowrun.characters.rules.ranges import apply_skill_traits
from bot.shadowrun.characters.rules.sheet import Sheet
from bot.shadowrun.characters.rules.weapons import (
    UNARMED_ATTACK_NAME,
    GunState,
    Weapon,
    get_unarmed_attack,
)
from bot.shadowrun.combat.rules.fire_modes import LASER_DICE, SMARTLINK_DICE
from bot.shadowrun.dice.rules.editions import Edition
from bot.shadowrun.sheets.parse.chummer.elements import Improvements, read_boolean, read_integer, read_text
from bot.shadowrun.sheets.parse.chummer.magic import apply_weapon_foci
from bot.shadowrun.sheets.parse.chummer.weapons import (
    apply_unarmed_bonuses,
    build_base_weapon,
    build_gun_state,
    infer_weapon_skill,
    list_attachments,
    list_weapons,
    read_ammo_capacity,
    read_last_integer,
    sum_recoil_compensation,
)

UNARMED_BONUSES = {"UnarmedDV", "UnarmedDVPhysical", "UnarmedAP"}


def read_weapons(root: Element, sheet: Sheet, improvements: Improvements) -> tuple[Weapon, ...]:
    has_smartlink = _has_smartlink(root, improvements)
    weapons = {
        to_name_key(name): _read_weapon(name, element, sheet, improvements, has_smartlink)
        for name, element in list_weapons(root).items()
    }
    if UNARMED_BONUSES & {*improvements.kinds}:
        unarmed_key = to_name_key(UNARMED_ATTACK_NAME)
        unarmed_attack = weapons.get(unarmed_key, replace(get_unarmed_attack(Edition.SR4), is_manual=False))
        power_names = [read_text(power, "name") for power in root.iterfind("powers/power")]
        weapons[unarmed_key] = apply_unarmed_bonuses(unarmed_attack, improvements, power_names)
    return apply_weapon_foci(root, weapons.values())


def _has_smartlink(root: Element, improvements: Improvements) -> bool:
    if "Smartlink" in improvements.kinds:
        return True
    items = (item for tag in ("gear", "cyberware") for item in root.iter(tag))
    return any(
        item.findtext("name") == "Smartlink" and read_boolean(item, "equipped", True) for item in items
    )


def read_mounted_weapons(vehicle: Element) -> tuple[Weapon, ...]:
    """Return the weapons of `vehicle`. Each keeps its class's skill, which selects the Targeting autosoft."""
    no_improvements = Improvements(Element("none"))
    elements = list_weapons(vehicle).items()
    return tuple(
        _read_weapon(name, element, Sheet(edition=Edition.SR4), no_improvements, has_smartlink=False)
        for name, element in elements
    )


def index_loaded_ammo_names(root: Element) -> dict[str, str]:
    """Return the name of each item of gear that is loaded in a weapon, by its guid."""
    loaded_guids = {read_text(weapon, "ammoloaded") for weapon in root.iter("weapon")}
    loaded_gear = (gear for gear in root.iter("gear") if gear.findtext("guid") in loaded_guids)
    names_by_guid = {}
    for gear in loaded_gear:
        guid = read_text(gear, "guid")
        if guid.strip("0-"):  # An all-zero guid means that nothing is loaded.
            names_by_guid[guid] = read_text(gear, "name")
    return names_by_guid


def read_gun_states(owner: Element, ammunition: dict[str, str]) -> dict[str, GunState]:
    """Return the state of each loaded gun of `owner`, a character or a vehicle."""
    guns = {}
    for weapon_name, element in list_weapons(owner).items():
        if gear_name := ammunition.get(read_text(element, "ammoloaded")):
            capacity, loaded_rounds = read_ammo_capacity(element)[0], read_integer(element, "ammoremaining")
            guns[weapon_name] = build_gun_state(capacity, loaded_rounds, gear_name, Edition.SR4)
    return guns


def _read_weapon(
    name: str, element: Element, sheet: Sheet, improvements: Improvements, has_smartlink: bool
) -> Weapon:
    skill = infer_weapon_skill(element, sheet)
    attachments = list_attachments(element)
    modes_text = "/".join(
        [read_text(element, "mode"), *(read_text(attachment, "addmode") for attachment in attachments)]
    )
    weapon = replace(
        build_base_weapon(name, element, sheet, modes_text),
        rc=_read_recoil_compensation(element),
        bonus=_calculate_dice_bonus(attachments, has_smartlink),
    )
    # Values such as `Grenade` and `Special` do not parse; the user enters the damage with each attack.
    with suppress(UserError):
        ap, halves_armor = parse_ap(read_text(element, "ap") or "0")
        damage_code = parse_damage_code(read_text(element, "damage"))
        damage_value = damage_code.value + improvements.get_named_bonus(
            "WeaponCategoryDV", read_text(element, "category")
        )
        damage_value += sum(read_last_integer(attachment, "dvbonus") for attachment in attachments)
        ap += sum(read_last_integer(attachment, "apbonus") for attachment in attachments)
        weapon = replace(
            weapon, damage=replace(damage_code, value=damage_value), ap=ap, halves_armor=halves_armor
        )
    return replace(apply_skill_traits(weapon, skill), melee=read_text(element, "type") == "Melee")


def _read_recoil_compensation(element: Element) -> int:
    """Return the total RC. In old saves, the 3 in `2(3)` already counts the included attachments."""
    attachments = list_attachments(element)
    compensation = max(0, read_last_integer(element, "rc")) + sum_recoil_compensation(attachments)
    if "(" in read_text(element, "rc"):
        compensation -= sum_recoil_compensation(
            [attachment for attachment in attachments if read_boolean(attachment, "included")]
        )
    return compensation


def _calculate_dice_bonus(attachments: list[Element], has_smartlink: bool) -> int:
    """Return the dice bonus from `attachments`. A laser sight does not stack with a smartlink."""
    has_smartgun = has_laser_sight = False
    bonus = 0
    for attachment in attachments:
        name = read_text(attachment, "name")
        if name.startswith("Smartgun System"):
            has_smartgun = True
        elif name.startswith("Laser Sight"):
            has_laser_sight = True
        else:
            bonus += read_last_integer(attachment, "dicepool")
    if has_smartgun and has_smartlink:
        bonus += SMARTLINK_DICE
    elif has_laser_sight:
        bonus += LASER_DICE
    return bonus

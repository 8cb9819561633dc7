"""The critter powers in a Chummer file of either edition."""

import re
from xml.etree.ElementTree import Element

from msgspec.structs import replace

from bot.core.errors import UserError
from bot.shadowrun.characters.parse.magic import find_summoned_type
from bot.shadowrun.characters.parse.weapons import parse_damage_code
from bot.shadowrun.characters.rules import powers
from bot.shadowrun.characters.rules.sheet import CharacterType, Power, Sheet
from bot.shadowrun.characters.rules.skills import UNARMED
from bot.shadowrun.characters.rules.weapons import Weapon
from bot.shadowrun.sheets.parse.chummer.elements import read_text

_NATURAL_WEAPON = "Natural Weapon"
_DAMAGE_PATTERN = re.compile(r"\(STR[^()]*\)(?:\+\d+)?[PS]|\b\d+[PS]\b")


def add_critter_powers(root: Element, sheet: Sheet) -> tuple[Sheet, list[str]]:
    """Return `sheet` with the critter powers in `root`, and the names of those whose rules are not applied.

    Call this after the weapons are read, because a power can add one.
    """
    spirit_type = find_summoned_type(sheet.metatype, CharacterType.SPIRIT, sheet.edition) or ""
    unapplied_names = []
    for element in root.iterfind("critterpowers/critterpower"):
        name = read_text(element, "name")
        if not name:
            continue
        power = powers.build_power(name, sheet.edition, read_text(element, "extra"))
        entry = powers.find_power_entry(power.name, sheet.edition)
        if entry and entry.damage_by_subject and not power.subject:
            power = replace(power, subject=spirit_type)
        # Chummer stores an armour power's rating apart from the armour that is read.
        is_applied = entry is not None and not power.name.endswith("Armor")
        if power.name == _NATURAL_WEAPON and not spirit_type:
            weapon = _parse_natural_weapon(power)
            weapons = (*sheet.weapons, weapon) if weapon and not _has_weapon(sheet, weapon) else sheet.weapons
            sheet = replace(powers.add_powers(sheet, [power]), weapons=weapons)
            is_applied = weapon is not None
        elif entry or read_text(element, "category") != "Weakness":
            sheet = powers.add_powers(sheet, [power])
        if power.name == "Materialization":
            sheet = powers.add_powers(sheet, ["Immunity (Normal Weapons)"])
        if not is_applied:
            unapplied_names.append(name)
    return sheet, unapplied_names


def _has_weapon(sheet: Sheet, weapon: Weapon) -> bool:
    return any(other.name.casefold() == weapon.name.casefold() for other in sheet.weapons)


def _parse_natural_weapon(power: Power) -> Weapon | None:
    """Parse a subject such as `Bite: (STR/2+1)P, AP 0, -1 Reach`. Return None if it has no damage code."""
    damage_match = _DAMAGE_PATTERN.search(power.subject)
    try:
        damage = parse_damage_code(damage_match[0] if damage_match else "")
    except UserError:
        return None
    name_match = re.match(r"([^:]+):", power.subject)
    return Weapon(
        name_match[1] if name_match else power.name,
        UNARMED,
        damage,
        ap=_find_modifier("AP", power.subject),
        melee=True,
        impact=True,
        reach=_find_modifier("Reach", power.subject),
        is_manual=False,
    )


def _find_modifier(label: str, text: str) -> int:
    """Return the number before or after `label` in `text`, or 0."""
    match = re.search(rf"\b{label} ([-+]?\d)\b|([-+]?\d) {label}\b", text)
    return int(match[1] or match[2]) if match else 0

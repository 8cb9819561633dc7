"""What passive powers do to attacks, and reminders of the parts that the bot does not apply."""

import re

from msgspec.structs import replace

from bot.shadowrun.characters.rules.limits import MAX_RATING
from bot.shadowrun.characters.rules.powers import (
    NATURAL_WEAPON,
    PowerKind,
    compute_immunity_rating,
    format_rule_text,
    get_power_entry,
    get_subject_key,
)
from bot.shadowrun.characters.rules.sheet import Power, Sheet
from bot.shadowrun.characters.rules.skills import Stat
from bot.shadowrun.characters.rules.weapons import DamageCode, Element, Weapon

TOXIN_SUBJECT = "toxin"
SUBJECTS_BY_ELEMENT = {Element.FIRE: "fire", Element.ELECTRICITY: "electric"}
# The subjects of Immunity that the bot applies, and those that no attack involves.
_HANDLED_SUBJECT_PATTERN = re.compile(r"(?i)normal ?weapon|fire|electric|toxin|\bage\b|pathogen|disease")
_NATURAL_WEAPON_PATTERN = re.compile(r"(?i)(?:natural weapon|bite|claw|fang|sting(?:er)?|talon|tusk)s?\b")


def is_natural_weapon(weapon: Weapon, sheet: Sheet) -> bool:
    """Return whether `weapon` has a name such as Bite, or is named in a Natural Weapon power."""
    subjects = (power.subject.casefold() for power in sheet.powers if power.name == NATURAL_WEAPON)
    is_listed = any(weapon.name.casefold() in subject for subject in subjects)
    return is_listed or bool(_NATURAL_WEAPON_PATTERN.match(weapon.name))


def find_power_weapon(power: Power, sheet: Sheet) -> Weapon | None:
    """Return the weapon named after `power`. For Natural Weapon, fall back to the first natural weapon."""
    weapons = [weapon for weapon in sheet.weapons if weapon.name == power.name]
    if power.name == NATURAL_WEAPON:
        weapons += [weapon for weapon in sheet.weapons if is_natural_weapon(weapon, sheet)]
    return next(iter(weapons), None)


def apply_passive_powers(weapon: Weapon, sheet: Sheet) -> Weapon:
    """Return `weapon` with the venom and the aura of `sheet`, where they apply to it."""
    magic = sheet.ratings.get(Stat.MAGIC, 0)
    for power in sheet.powers:
        entry = get_power_entry(power, sheet.edition)
        if entry.venom and not weapon.toxin and is_natural_weapon(weapon, sheet):
            toxin = replace(entry.venom, power=entry.venom.power or min(MAX_RATING, magic))
            weapon = replace(weapon, toxin=toxin)
        if entry.is_aura and weapon.melee:
            weapon = _apply_aura(weapon, power, sheet)
    return weapon


def _apply_aura(weapon: Weapon, power: Power, sheet: Sheet) -> Weapon:
    if not weapon.damage or weapon.is_toxin_only:
        return weapon
    entry, magic = get_power_entry(power, sheet.edition), sheet.ratings.get(Stat.MAGIC, 0)
    aura = entry.damage_by_subject.get(get_subject_key(power, sheet), DamageCode(0))
    value = weapon.damage.value + (entry.melee_damage_bonus or magic)
    damage = replace(weapon.damage, value=value, element=aura.element)
    if entry.has_magic_ap:
        return replace(weapon, damage=damage, ap=min(weapon.ap, -magic))
    return replace(weapon, damage=replace(damage, impact=True, stun=aura.stun), halves_armor=True)


def get_immunity_rating(sheet: Sheet, subject: str | None) -> int:
    """Return the rating of an Immunity whose subject contains `subject`, or 0."""
    subjects = (power.subject.casefold() for power in sheet.powers if power.name == Stat.IMMUNITY)
    return compute_immunity_rating(sheet) if subject and any(subject in text for text in subjects) else 0


def can_regenerate(sheet: Sheet) -> bool:
    return any(get_power_entry(power, sheet.edition).kind is PowerKind.HEALING for power in sheet.powers)


def list_hit_reminders(sheet: Sheet, is_melee: bool) -> list[str]:
    """Return the rules that the table applies when an attack hits the owner of `sheet`."""
    reminders = []
    for power in sheet.powers:
        entry = get_power_entry(power, sheet.edition)
        if entry.is_aura and is_melee:
            aura = entry.damage_by_subject.get(get_subject_key(power, sheet), DamageCode(0))
            suffix = ("S" if aura.stun else "P") + (f"({aura.element})" if aura.element else "")
            text = format_rule_text(entry.reminder, sheet.ratings.get(Stat.MAGIC, 0), damage_suffix=suffix)
            reminders.append(f"{power.name}: {text}")
        elif power.name == Stat.IMMUNITY:
            reminders += [
                f"Immunity to {subject} is hardened armour {compute_immunity_rating(sheet)}, if it applies."
                for subject in re.split(r", ?| and ", power.subject)
                if subject and not _HANDLED_SUBJECT_PATTERN.search(subject)
            ]
    return reminders

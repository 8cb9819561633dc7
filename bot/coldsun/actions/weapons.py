"""Saved weapons, and attacks that use them."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from bot.coldsun.actions import checks, sheets
from bot.coldsun.actions.checks import Check, CheckOptions, LastAttack
from bot.coldsun.parse.modifiers import UnknownModifierError, parse_damage, parse_modifiers
from bot.coldsun.rules.sheet import MAX_WEAPONS, Sheet, Weapon
from bot.core.errors import UserError
from bot.core.name_matching import (
    build_ambiguous_name_error,
    build_unknown_name_error,
    find_exact_name,
    list_matching_names,
)
from bot.table.character_access import build_sheet_error
from bot.table.rolls import RollOptions
from bot.table.state import Table
from bot.table.visibility import Participant


class AttackOptions(NamedTuple):
    target: str
    weapon: str = ""  # If this and `damage` are empty, the default weapon is used.
    modifiers: str = ""  # Added to the weapon's modifiers.
    damage: str = ""  # Replaces the weapon's damage.


def set_weapon(
    table: Table, participant: Participant, name: str, modifiers: str | None, damage: str | None
) -> None:
    """Add or update the weapon `name`. A new one defaults to the sheet's modifier of the same name."""
    sheet = sheets.get_sheet(table, participant)
    name = find_exact_name(name, sheet.weapons) or name
    previous = sheet.weapons.get(name) or Weapon(find_exact_name(name, sheet.modifiers) or "", "")
    weapon = Weapon(modifiers or previous.modifiers, damage or previous.damage)
    if not (weapon.modifiers and weapon.damage):
        raise UserError("A new weapon needs its modifiers and its damage, as in pool:+4 damage:2d6+1.")
    parse_modifiers(weapon.modifiers, sheet)
    parse_damage(weapon.damage)
    save_weapon(table, participant, name, weapon)


def save_weapon(table: Table, participant: Participant, name: str, weapon: Weapon) -> None:
    sheet = sheets.get_sheet(table, participant)
    weapons = {**sheet.weapons, name: weapon}
    if len(weapons) > MAX_WEAPONS:
        raise UserError(f"A sheet holds {MAX_WEAPONS} weapons at most. Take one off with /character remove.")
    sheets.save_sheet(table, participant, replace(sheet, weapons=weapons))


def list_weapon_warnings(sheet: Sheet, names: Iterable[str]) -> list[str]:
    """Return a warning for each weapon in `names` that refers to a modifier that `sheet` lacks."""
    warnings = []
    for name in names:
        modifiers = sheet.weapons[name].modifiers
        try:
            parse_modifiers(modifiers, sheet)
        except UnknownModifierError:
            warnings.append(
                f"{name} cannot attack: its pool “{modifiers}” names a modifier that is not on the sheet. "
                "Add it with /character set, or change the pool with /character weapon."
            )
    return warnings


def find_default_weapon_name(table: Table, participant: Participant) -> str | None:
    """Return the weapon of the last public attack if the sheet still has it, or else the first weapon."""
    weapons = sheets.get_sheet(table, participant).weapons
    last_attack = table.find_row(LastAttack, participant.character_id or 0) or LastAttack()
    return last_attack.weapon_name if last_attack.weapon_name in weapons else next(iter(weapons), None)


def perform_attack(table: Table, attacker_name: str | None, options: AttackOptions) -> Check:
    """Roll a check against the Defense of `options.target`, and apply its damage."""
    attacker = sheets.resolve_roller(table, attacker_name, "", is_attack=True)
    weapon_name = _resolve_weapon_name(table, attacker, options)
    sheet = sheets.get_sheet(table, attacker)
    if weapon_name and (warnings := list_weapon_warnings(sheet, [weapon_name])):
        raise build_sheet_error(table, attacker, warnings[0])
    weapon = sheet.weapons.get(weapon_name, Weapon("", ""))
    check_options = CheckOptions(
        "defense",
        ", ".join(filter(None, (weapon.modifiers, options.modifiers))),
        damage=options.damage or weapon.damage,
        target=options.target,
        weapon_name=weapon_name,
    )
    label = weapon_name if table.public_viewer.can_see_sheet(attacker) else ""
    return checks.perform_check(table, check_options, RollOptions(attacker_name, label))


def _resolve_weapon_name(table: Table, attacker: Participant, options: AttackOptions) -> str:
    """Return the name of the weapon to use, or "" if `options` has only its own damage."""
    hint = "Save one with /character weapon, or give the damage, such as 2d6+1."
    if options.weapon:
        weapons = sheets.get_sheet(table, attacker).weapons
        names = list_matching_names(options.weapon, weapons)
        if not names:
            raise build_unknown_name_error("weapon on the sheet", options.weapon, weapons, hint)
        if len(names) > 1:
            raise build_ambiguous_name_error("weapon", names)
        return names[0]
    if options.damage:
        return ""
    if name := find_default_weapon_name(table, attacker):
        return name
    raise UserError(f"{attacker.name} has no weapon. {hint}")

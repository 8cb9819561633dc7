"""Selecting the weapon for an attack, and applying the user's overrides to it."""

from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from bot.core.errors import UserError
from bot.core.name_matching import (
    build_ambiguous_name_error,
    build_unknown_name_error,
    find_exact_name,
    list_matching_names,
)
from bot.shadowrun.characters.parse.catalog import get_catalog_index
from bot.shadowrun.characters.parse.pools import parse_pool
from bot.shadowrun.characters.parse.toxins import is_toxin_text, parse_toxin
from bot.shadowrun.characters.parse.weapons import infer_weapon_class, parse_ap, parse_damage_code
from bot.shadowrun.characters.rules.character_model import CharacterModel
from bot.shadowrun.characters.rules.pools import PoolSpec
from bot.shadowrun.characters.rules.programs import CYBERCOMBAT, OFFENSIVE_PROGRAMS, Program
from bot.shadowrun.characters.rules.ranges import apply_skill_traits, load_weapon_classes
from bot.shadowrun.characters.rules.sheet import Sheet
from bot.shadowrun.characters.rules.skills import ASTRAL_COMBAT, SPELLCASTING, UNARMED, Stat
from bot.shadowrun.characters.rules.weapons import (
    UNARMED_ATTACK_NAME,
    Ammo,
    DamageCode,
    Weapon,
    get_unarmed_attack,
)
from bot.shadowrun.combat.actions import weapon_state
from bot.shadowrun.combat.rules import ammunition, attack_profiles, cybercombat
from bot.shadowrun.combat.rules.attack_rules import AttackRules
from bot.shadowrun.combat.rules.settings import load_combat_settings
from bot.shadowrun.dice.rules.editions import Edition

UNARMED_NAMES = (UNARMED_ATTACK_NAME, "unarmed", UNARMED, "punch", "kick", "fist", "fists")
_MISSING_WEAPON_HINT = "Give both pool and damage, or save a weapon with /character weapon."


class WeaponOverrides(NamedTuple):
    """Parsed `WeaponOptions`. `pool` stays text, because it is resolved against each attacker's sheet."""

    name: str | None
    pool: str | None
    damage: DamageCode | None
    ap: tuple[int, bool] | None  # The modifier, and whether it is -half.
    melee: bool | None
    toxin_text: str = ""  # The damage option, if it is a toxin. Its figures depend on the edition.


class WeaponOptions(NamedTuple):
    """The weapon options as entered, which are stored to prefill the next form."""

    weapon: str | None = None
    pool: str | None = None
    damage: str | None = None
    ap: str | None = None
    melee: bool | None = None

    def parse_overrides(self) -> WeaponOverrides:
        toxin_text = self.damage if self.damage and is_toxin_text(self.damage) else ""
        damage = parse_damage_code(self.damage) if self.damage and not toxin_text else None
        ap = None if self.ap is None else parse_ap(self.ap)
        return WeaponOverrides(self.weapon, self.pool, damage, ap, self.melee, toxin_text)


def select_weapon(model: CharacterModel, overrides: WeaponOverrides, is_target_icon: bool = False) -> Weapon:
    """Return the named weapon on the sheet, else one built from the pool and damage options, else the named
    catalogue weapon. With no name, return the default.

    The default is the last used or only weapon that matches the pool's skill.
    """
    name = overrides.name
    sheet = model.sheet
    pool_spec = parse_pool(overrides.pool, sheet) if overrides.pool else PoolSpec()
    if program := _find_attack_program(model, overrides, pool_spec, is_target_icon):
        return program
    if pool_spec.skill == SPELLCASTING:
        raise UserError("A spell is cast with /cast, which knows Force, the cap on hits, and drain.")
    if model.is_astral and not overrides.damage:
        astral_weapons = {weapon.name: weapon for weapon in _list_astral_weapons(model)}
        if astral_name := find_exact_name(name or ASTRAL_COMBAT, astral_weapons):
            return astral_weapons[astral_name]
    weapon_names = [weapon.name for weapon in sheet.weapons]
    if name:
        if find_exact_name(name, UNARMED_NAMES) and not find_exact_name(name, weapon_names):
            return _get_unarmed_weapon(sheet)
        if weapon := weapon_state.find_weapon_by_name(sheet.weapons, name):
            return (
                AttackRules.load(sheet.edition).adapt_weapon_focus(weapon)
                if model.is_astral and _is_weapon_focus(weapon)
                else weapon
            )
    if overrides.pool and overrides.damage:
        weapon = Weapon(
            name or "", overrides.pool, overrides.damage, kind=infer_weapon_class(name or "", sheet.edition)
        )
        return apply_skill_traits(weapon, pool_spec.skill)
    if name:
        if weapon := _find_catalog_weapon(name, sheet):
            return weapon
        raise build_unknown_name_error("weapon on the sheet", name, weapon_names, _MISSING_WEAPON_HINT)
    return _get_default_weapon(model, pool_spec.skill)


def list_available_weapons(model: CharacterModel) -> list[Weapon]:
    """Return the weapons that need no further input: the last used first, then guns."""
    if model.is_astral:
        return _list_astral_weapons(model)
    weapons = [weapon for weapon in model.sheet.weapons if weapon.damage and not model.is_in_vr]
    if weapons and not model.sheet.squad_id and Stat.STRENGTH in model.sheet.ratings:
        unarmed_weapon = _get_unarmed_weapon(model.sheet)
        if unarmed_weapon not in weapons:
            weapons.append(unarmed_weapon)
    weapons += cybercombat.list_attack_programs(model)
    return sorted(
        weapons,
        key=lambda weapon: (
            weapon.name != model.state.last_weapon_name,
            weapon.is_program,
            weapon.melee,
            bool(weapon.blast),
        ),
    )


def _is_weapon_focus(weapon: Weapon) -> bool:
    return bool(weapon.melee and weapon.damage and weapon.damage.magical)


def _list_astral_weapons(model: CharacterModel) -> list[Weapon]:
    return list(AttackRules.load(model.sheet.edition).astral_attacks)


def apply_ammo_and_overrides(
    weapon: Weapon, ammo: Ammo, overrides: WeaponOverrides, edition: Edition
) -> Weapon:
    """Return `weapon` modified by `ammo`.

    Values in `overrides` replace the modified values, so no modifier is counted twice.
    """
    weapon = ammunition.apply_ammo(weapon, ammo, edition)
    if overrides.toxin_text:
        weapon = _load_toxin(weapon, overrides.toxin_text, edition)
    damage = overrides.damage or weapon.damage
    if (
        damage is None
        and (entry := get_catalog_index(edition).weapons.find_entry(weapon.name))
        and entry.toxin_vector
    ):
        raise UserError(f"{weapon.name} delivers a toxin. Name the toxin in the damage option.")
    if damage is None and weapon.is_non_damaging:
        raise UserError(
            f"{weapon.name} does no damage. Roll the throw with /roll pool:{weapon.pool}, "
            "and the GM applies its effect."
        )
    if damage is None:
        raise UserError(f"{weapon.name} has no damage value of its own. Give one with the damage option.")
    weapon = attack_profiles.apply_elemental_ap(replace(weapon, damage=damage), edition)
    if overrides.ap is not None:
        ap, halves_armor = overrides.ap
        weapon = replace(weapon, ap=ap, halves_armor=halves_armor)
    if not overrides.pool:
        return weapon
    if weapon.is_program and find_exact_name(overrides.pool, [CYBERCOMBAT]):
        return weapon  # The program's pool already has the skill, plus its own rating.
    return replace(weapon, pool=overrides.pool, bonus=0)


def _load_toxin(weapon: Weapon, toxin_text: str, edition: Edition) -> Weapon:
    """Return `weapon` with the toxin `toxin_text`. An ordinary weapon keeps its own damage too."""
    toxin = parse_toxin(toxin_text, edition)
    entry = get_catalog_index(edition).weapons.find_entry(weapon.name)
    if not (entry and entry.toxin_vector):
        return replace(weapon, damage=weapon.damage or DamageCode(0), toxin=toxin)
    if entry.toxin_vector not in toxin.vectors:
        raise UserError(f"{weapon.name} needs a toxin with the {entry.toxin_vector} vector.")
    return entry.load_toxin(weapon, toxin)


def _find_catalog_weapon(query: str, sheet: Sheet) -> Weapon | None:
    """Return the one catalogue weapon that matches `query`, or None. Its rounds are not tracked.

    A weapon with a note is rejected, because the attack card would not show the note. A non-damaging one
    is left to `apply_ammo_and_overrides`, whose error says how to use it.
    """
    index = get_catalog_index(sheet.edition).weapons
    matches = index.list_matching_names(query)
    if len(matches) != 1 or (
        find_exact_name(query, load_weapon_classes(sheet.edition)) and not index.find_entry(query)
    ):
        return None
    entry = index.entries_by_name[matches[0]]
    if weapon := next((weapon for weapon in sheet.weapons if weapon.name == entry.name), None):
        return weapon
    if entry.note and not (entry.weapon.is_non_damaging or entry.toxin_vector):
        raise UserError(f"{entry.name} has special rules. Add it with /character weapon, which shows them.")
    return replace(entry.build_weapon(sheet), rounds=0)


def _get_default_weapon(model: CharacterModel, skill: str | None) -> Weapon:
    last_weapon_name = model.state.last_weapon_name
    candidates = _list_weapons_for_skill(model.sheet, skill) if skill else list(model.sheet.weapons)
    is_unarmed = skill == UNARMED or (not skill and last_weapon_name == UNARMED_ATTACK_NAME)
    if is_unarmed and not any(weapon.name == last_weapon_name for weapon in candidates):
        return _get_unarmed_weapon(model.sheet)
    if weapon := weapon_state.find_default_weapon(model, candidates):
        return weapon
    skill_hint = f"No weapon on the sheet uses {skill}. " if skill else ""
    raise UserError(f"What is the attack made with? {skill_hint}{_MISSING_WEAPON_HINT}")


def _find_attack_program(
    model: CharacterModel, overrides: WeaponOverrides, pool_spec: PoolSpec, is_target_icon: bool
) -> Weapon | None:
    """Return the named program, or the default program for a Matrix attack that names no weapon."""
    if not load_combat_settings(model.sheet.edition).has_attack_programs:
        is_in_matrix = model.is_in_vr or model.sheet.is_software
        if pool_spec.skill == CYBERCOMBAT or is_in_matrix:
            raise UserError(
                f"/attack does not resolve Cybercombat in {model.sheet.edition.book_name}. "
                "Use /matrix, as in action:Data Spike. For a drone, name it in the character option."
            )
        return None
    programs = {program.name: program for program in cybercombat.list_attack_programs(model)}
    query = overrides.name
    if (
        query
        and weapon_state.find_weapon_by_name(model.sheet.weapons, query)
        and not find_exact_name(query, programs)
    ):
        return None
    if query:
        names = list_matching_names(query, OFFENSIVE_PROGRAMS)
    else:
        names = [attribute for attribute in pool_spec.attributes if attribute in OFFENSIVE_PROGRAMS]
    names = [name for name in names if name in programs] or names
    if len(names) > 1:
        raise build_ambiguous_name_error("program", names)
    if names and names[0] in programs:
        return programs[names[0]]

    uses_cybercombat = pool_spec.skill == CYBERCOMBAT
    if overrides.pool and overrides.damage and (names or uses_cybercombat or model.sheet.is_software):
        program_name = str(names[0] if names else Program.ATTACK)
        return Weapon(program_name, overrides.pool, overrides.damage, is_program=True)
    if names or (uses_cybercombat and not programs):
        raise UserError(
            f"The sheet has no {(names or OFFENSIVE_PROGRAMS)[0]} program. Add it with /character set."
        )
    if query or not programs:
        return None

    last_program = programs.get(model.state.last_weapon_name)
    is_in_matrix = is_target_icon or model.is_in_vr or model.sheet.is_software
    defaults_to_program = is_in_matrix or last_program is not None or not model.sheet.weapons
    is_matrix_attack = uses_cybercombat if overrides.pool else defaults_to_program
    if not is_matrix_attack:
        return None
    default_program = last_program or next(iter(programs.values()))
    return programs.get(Program.ATTACK, default_program) if is_target_icon else default_program


def _get_unarmed_weapon(sheet: Sheet) -> Weapon:
    return next(
        (weapon for weapon in sheet.weapons if find_exact_name(weapon.name, UNARMED_NAMES)),
        get_unarmed_attack(sheet.edition),
    )


def _list_weapons_for_skill(sheet: Sheet, skill: str) -> list[Weapon]:
    """Return the weapons that use `skill`.

    A weapon whose pool has no skill matches any but Unarmed Combat.
    """
    matching_weapons = []
    for weapon in sheet.weapons:
        with suppress(UserError):
            weapon_skill = parse_pool(weapon.pool, sheet).skill
            if weapon_skill == skill or (weapon_skill is None and skill != UNARMED):
                matching_weapons.append(weapon)
    return matching_weapons

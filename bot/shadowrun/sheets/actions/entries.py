"""Adding and removing a sheet's qualities, weapons and spells."""

from collections import Counter
from typing import NamedTuple

from msgspec.structs import replace

from bot.core.errors import UserError
from bot.core.name_matching import (
    build_ambiguous_name_error,
    build_unknown_name_error,
    find_exact_name,
    find_full_name,
    to_name_key,
)
from bot.shadowrun.characters.actions import character_models
from bot.shadowrun.characters.actions.character_models import CharacterChange, get_character_model
from bot.shadowrun.characters.parse.catalog import get_catalog_index
from bot.shadowrun.characters.parse.names import find_attribute_name, find_skill_name
from bot.shadowrun.characters.parse.pools import parse_pool
from bot.shadowrun.characters.parse.weapons import (
    WeaponInputRules,
    infer_weapon_class,
    parse_ap,
    parse_damage_code,
    parse_fire_modes,
)
from bot.shadowrun.characters.rules.catalog import WeaponEntry
from bot.shadowrun.characters.rules.limits import MAX_SHEET_ENTRIES
from bot.shadowrun.characters.rules.magic import Spell
from bot.shadowrun.characters.rules.powers import find_power, remove_power
from bot.shadowrun.characters.rules.ranges import apply_skill_traits, load_weapon_classes
from bot.shadowrun.characters.rules.sheet import Quality, Sheet
from bot.shadowrun.characters.rules.skills import Stat
from bot.shadowrun.characters.rules.vehicles import remove_vehicle
from bot.shadowrun.characters.rules.weapons import Weapon
from bot.shadowrun.combat.actions import ammo_stock
from bot.shadowrun.dice.rules.editions import Edition
from bot.shadowrun.magic.parse import parse_spell
from bot.shadowrun.matrix.actions import drones
from bot.table import records
from bot.table.permissions import require_gm_if_any
from bot.table.state import Table
from bot.table.visibility import Participant

CONTACT_SUFFIX = " (contact)"


def set_quality(table: Table, participant: Participant, quality: Quality, skills: str) -> CharacterChange:
    """Add or replace `quality`. `skills` lists the skills or groups that its modifier applies to."""
    sheet = get_character_model(table, participant).sheet
    skill_names: list[str] = []
    for query in filter(None, map(str.strip, skills.replace(";", ",").split(","))):
        if not (name := find_skill_name(query, sheet) or find_exact_name(query, sheet.skill_table.groups)):
            known_names = [*sheet.skills, *sheet.skill_table.skills, *sheet.skill_table.groups]
            raise build_unknown_name_error(
                "skill or group", query, known_names, "List skills with commas between them."
            )
        skill_names += sheet.skill_table.groups.get(name, [name])
    if bool(skill_names) != bool(quality.modifier):
        raise UserError("The modifier and skills options go together. Give both, or neither.")
    qualities = _upsert_by_name(sheet.qualities, replace(quality, skills=tuple(dict.fromkeys(skill_names))))
    return character_models.set_sheet(table, participant, replace(sheet, qualities=qualities))


class WeaponInput(NamedTuple):
    """The options of /character weapon. A None field keeps the value of the existing weapon, if any."""

    name: str
    pool: str | None = None
    damage: str | None = None
    ap: str | None = None
    melee: bool | None = None
    modes: str | None = None
    rc: int | None = None
    rounds: int | None = None
    reach: int | None = None
    bonus: int | None = None
    kind: str | None = None
    accuracy: int | None = None


class EntryChange(NamedTuple):
    change: CharacterChange
    notes: list[str]  # Side effects, and the rules of a catalogue weapon that the bot does not apply.


def set_weapon(table: Table, participant: Participant, weapon_input: WeaponInput) -> EntryChange:
    """Add or change a weapon. A new one comes from the catalogue, unless `weapon_input` has `damage`."""
    sheet = get_character_model(table, participant).sheet
    name, entry = weapon_input.name, None
    weapon = find_weapon(sheet, name)
    if not weapon and weapon_input.damage is None:
        entry = _get_weapon_entry(name, sheet.edition)
        weapon = find_weapon(sheet, entry.name) or entry.build_weapon(sheet)
    weapon = _apply_weapon_input(
        weapon or Weapon(name, "", kind=infer_weapon_class(name, sheet.edition)), weapon_input, sheet
    )
    WeaponInputRules.load(sheet.edition).validate_weapon(weapon)
    sheet = replace(sheet, weapons=_upsert_by_name(sheet.weapons, weapon))
    notes = list_weapon_notes(entry, weapon, sheet.edition) if entry else []
    return EntryChange(character_models.set_sheet(table, participant, sheet), notes)


def find_weapon(sheet: Sheet, name: str) -> Weapon | None:
    return next((weapon for weapon in sheet.weapons if to_name_key(weapon.name) == to_name_key(name)), None)


def _get_weapon_entry(query: str, edition: Edition) -> WeaponEntry:
    """Return the one catalogue weapon that matches `query`. A weapon class matches all of its weapons."""
    index = get_catalog_index(edition).weapons
    weapon_class = find_exact_name(query, load_weapon_classes(edition))
    matches = [name for name, entry in index.entries_by_name.items() if entry.weapon.kind == weapon_class]
    if not matches or index.find_entry(query):
        matches = index.list_matching_names(query)
    if len(matches) > 1:
        raise build_ambiguous_name_error("weapon", matches)
    if not matches:
        error = build_unknown_name_error("weapon that I know", query, index.entries_by_name, "")
        raise UserError(f"{str(error).strip()} For another weapon, give its pool and damage.")
    return index.entries_by_name[matches[0]]


def _apply_weapon_input(weapon: Weapon, weapon_input: WeaponInput, sheet: Sheet) -> Weapon:
    pool = weapon_input.pool or weapon.pool
    if not pool:
        raise UserError("A new weapon with damage also needs pool, such as pistols.")
    if weapon_input.ap is not None:
        ap, halves_armor = parse_ap(weapon_input.ap)
        weapon = replace(weapon, ap=ap, halves_armor=halves_armor)
    if weapon_input.damage is not None:
        weapon = replace(weapon, damage=parse_damage_code(weapon_input.damage))
    modes = None if weapon_input.modes is None else parse_fire_modes(weapon_input.modes)
    overrides = weapon_input._asdict() | {
        "name": None,
        "pool": pool,
        "damage": None,
        "ap": None,
        "modes": modes,
        "kind": _parse_weapon_class(weapon_input.kind, sheet.edition) if weapon_input.kind else None,
    }
    skill = parse_pool(pool, sheet).skill
    # Keep `melee` unless the option is given or a changed pool names a skill.
    if weapon_input.melee is None and (not skill or pool == weapon.pool):
        overrides["melee"] = weapon.melee
    weapon = replace(apply_skill_traits(weapon, skill), is_manual=True)
    return replace(weapon, **{name: value for name, value in overrides.items() if value is not None})


def _parse_weapon_class(text: str, edition: Edition) -> str:
    classes = load_weapon_classes(edition)
    if weapon_class := find_exact_name(text, classes):
        return weapon_class
    raise build_unknown_name_error("weapon class", text, classes, "The kind option suggests them.")


def list_weapon_notes(entry: WeaponEntry, weapon: Weapon, edition: Edition) -> list[str]:
    sight_notes = WeaponInputRules.load(edition).list_sight_notes(entry, weapon)
    return [entry.note, *sight_notes] if entry.note else sight_notes


def set_spell(
    table: Table, participant: Participant, name: str, drain: str | None, kind: str | None
) -> CharacterChange:
    sheet = get_character_model(table, participant).sheet
    spells = _upsert_by_name(sheet.spells, parse_spell(name, drain, kind, sheet))
    return character_models.set_sheet(table, participant, replace(sheet, spells=spells))


def remove_entry(table: Table, participant: Participant, query: str) -> EntryChange:
    """Remove the entry matching `query`, which may be an explicit Initiative figure."""
    sheet = get_character_model(table, participant).sheet
    match _resolve_removable_entry(sheet, query, records.list_contact_names(table, participant)):
        case "quality", name:
            sheet = replace(sheet, qualities=_remove_by_name(sheet.qualities, name))
        case "weapon", name:
            sheet = replace(sheet, weapons=_remove_by_name(sheet.weapons, name))
        case "spell", name:
            sheet = replace(sheet, spells=_remove_by_name(sheet.spells, name))
        case "power", name:
            sheet = remove_power(sheet, next(power for power in sheet.powers if power.label == name))
        case "focus", name:
            sheet = replace(sheet, foci=tuple(focus for focus in sheet.foci if focus.name != name))
        case "complex form", name:
            sheet = replace(sheet, complex_forms=tuple(form for form in sheet.complex_forms if form != name))
        case "program", name:
            sheet = replace(sheet, programs=_drop_key(sheet.programs, name))
        case "vehicle", name:
            validate_vehicle_removal(table, participant, name)
            sheet = remove_vehicle(sheet, name)
        case "figure", name:
            sheet = replace(sheet, ratings=_drop_key(sheet.ratings, name))
        case _, name:
            sheet = _remove_skill(sheet, name)
    notes = ammo_stock.unload_removed_weapons(table, participant, sheet)
    return EntryChange(character_models.set_sheet(table, participant, sheet.with_inferred_type()), notes)


def validate_vehicle_stowed(table: Table, owner: Participant, name: str) -> None:
    if name not in drones.list_stowed_names(table, owner):
        raise UserError(f"{name} is out. Use /drone stow first.")


def validate_vehicle_removal(table: Table, owner: Participant, name: str) -> None:
    validate_vehicle_stowed(table, owner, name)
    vehicle_state = get_character_model(table, owner).state.stowed_vehicles.get(name)
    if vehicle_state and vehicle_state.damage:
        require_gm_if_any(table, f"remove {name}, which is damaged")


def remove_contact(table: Table, participant: Participant, query: str) -> str | None:
    """Remove the contact that `query` names, and return its name. A sheet entry takes precedence."""
    if find_exact_name(query, get_removable_entries(get_character_model(table, participant).sheet)):
        return None
    return records.remove_contact(table, participant, query.removesuffix(CONTACT_SUFFIX))


def _resolve_removable_entry(sheet: Sheet, query: str, contact_names: list[str]) -> tuple[str, str]:
    """Return the (kind, name) matching `query`. Raise `UserError` if it is unknown or ambiguous."""
    entries = get_removable_entries(sheet)
    display_name = find_full_name(query, entries) or find_exact_name(
        find_skill_name(query, sheet) or "", entries
    )
    if display_name:
        return entries[display_name]
    candidates = [key for key, (_, name) in entries.items() if to_name_key(name) == to_name_key(query)]
    if candidates:
        raise build_ambiguous_name_error("entry", candidates)
    if (attribute := find_attribute_name(query)) and attribute in sheet.ratings:
        raise UserError(f"{attribute} cannot be removed. Change it with /character set, or use /gm undo.")
    raise build_unknown_name_error(
        "entry on this sheet", query, [*entries, *contact_names], "See /character show."
    )


def _remove_skill(sheet: Sheet, name: str) -> Sheet:
    """Remove the skill `name`. Qualities keep their references to it only if it is a rulebook skill."""
    qualities = sheet.qualities
    if name not in sheet.skill_table.skills:
        qualities = tuple(
            replace(quality, skills=tuple(skill for skill in quality.skills if skill != name))
            for quality in qualities
        )
    return replace(sheet, skills=_drop_key(sheet.skills, name), qualities=qualities)


def get_removable_entries(sheet: Sheet) -> dict[str, tuple[str, str]]:
    """Return the (kind, name) of each entry, keyed by a unique display name."""
    entries = [
        *(("quality", quality.name) for quality in sheet.qualities),
        *(("weapon", weapon.name) for weapon in sheet.weapons if not find_power(sheet, weapon.name)),
        *(("power", power.label) for power in sheet.powers),
        *(("spell", spell.name) for spell in sheet.spells),
        *(("focus", focus.name) for focus in sheet.foci),
        *(("complex form", name) for name in sheet.complex_forms),
        *(("program", name) for name in sheet.programs),
        *(("vehicle", name) for name in sheet.vehicles),
        *(("skill", name) for name in sheet.skills),
        *(
            ("figure", name)
            for name in (Stat.INITIATIVE, Stat.PASSES, Stat.INITIATIVE_DICE)
            if name in sheet.ratings
        ),
    ]
    name_counts = Counter(to_name_key(name) for _, name in set(entries))
    return {
        f"{name} ({kind})" if name_counts[to_name_key(name)] > 1 else name: (kind, name)
        for kind, name in entries
    }


def _drop_key[T](entries: dict[str, T], name: str) -> dict[str, T]:
    return {key: value for key, value in entries.items() if key != name}


def _upsert_by_name[Entry: Quality | Weapon | Spell](
    entries: tuple[Entry, ...], entry: Entry
) -> tuple[Entry, ...]:
    other_entries = _remove_by_name(entries, entry.name)
    if len(other_entries) >= MAX_SHEET_ENTRIES:
        raise UserError(
            f"A sheet holds {MAX_SHEET_ENTRIES} of those at most. Make room with /character remove."
        )
    return (*other_entries, entry)


def _remove_by_name[Entry: Quality | Weapon | Spell](
    entries: tuple[Entry, ...], name: str
) -> tuple[Entry, ...]:
    return tuple(entry for entry in entries if to_name_key(entry.name) != to_name_key(name))

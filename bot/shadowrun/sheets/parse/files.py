"""Character files: Edgewise's JSON export, and format detection for uploads."""

import msgspec
from msgspec.structs import replace

from bot.core import character_files
from bot.core.character_files import EXPORT_VERSION, Balance
from bot.core.errors import UserError
from bot.core.name_matching import find_exact_name, normalize_text
from bot.core.records import EMPTY_RECORDS, CharacterRecords
from bot.shadowrun.characters.parse.magic import find_tradition
from bot.shadowrun.characters.parse.names import (
    SPENDING_CATEGORIES,
    find_attribute_name,
    find_program_name,
    find_skill_name,
    get_stats_by_alias,
)
from bot.shadowrun.characters.parse.validation import validate_sheet
from bot.shadowrun.characters.rules.character_model import CharacterModel, CharacterState
from bot.shadowrun.characters.rules.limits import MAX_EDGE_RATING, MAX_INITIATIVE_DICE, MAX_PASSES, Name
from bot.shadowrun.characters.rules.metatypes import METATYPES
from bot.shadowrun.characters.rules.sheet import CharacterType, Quality, Sheet
from bot.shadowrun.characters.rules.skills import Stat
from bot.shadowrun.characters.rules.weapons import Ammo, GunState
from bot.shadowrun.dice.rules.editions import Edition
from bot.shadowrun.sheets.parse.chummer import documents
from bot.shadowrun.sheets.parse.chummer.save import ImportedCharacter, read_chummer_document

_MAXIMUM_BY_COUNT_STAT = {Stat.PASSES: MAX_PASSES, Stat.INITIATIVE_DICE: MAX_INITIATIVE_DICE}


class CharacterExport(msgspec.Struct, omit_defaults=True):
    """Formats 1 and 2 have only the first three fields."""

    edgewise: int
    name: Name
    sheet: Sheet
    karma: Balance = 0
    nuyen: Balance = 0
    ammunition: dict[Name, Ammo] = {}  # The loaded ammunition type, by weapon name.
    vehicle_ammunition: dict[Name, dict[Name, Ammo]] = {}
    records: CharacterRecords = EMPTY_RECORDS


class ChummerExport(msgspec.Struct):
    characters: dict[str, object] | None = None  # None in any other JSON.


def encode_export(
    name: str, model: CharacterModel, karma: int, nuyen: int, records: CharacterRecords = EMPTY_RECORDS
) -> bytes:
    vehicle_ammunition = {
        vehicle: _get_ammunition(state) for vehicle, state in model.state.stowed_vehicles.items()
    }
    export = CharacterExport(
        EXPORT_VERSION,
        name,
        model.sheet,
        karma,
        nuyen,
        _get_ammunition(model.state),
        vehicle_ammunition,
        records,
    )
    return character_files.encode_json(export)


def _get_ammunition(state: CharacterState) -> dict[str, Ammo]:
    return {weapon: gun.ammo for weapon, gun in state.guns.items()}


def _build_gun_states(ammunition: dict[str, Ammo]) -> dict[str, GunState]:
    return {weapon: GunState(ammo=ammo) for weapon, ammo in ammunition.items()}


def validate_upload(size: int) -> None:
    """Raise `UserError` if `size` rules the file out before it is downloaded."""
    character_files.validate_upload_size(size, documents.OVERSIZE_ADVICE)


def validate_edition(imported: ImportedCharacter, table_edition: Edition) -> None:
    """Raise `UserError` unless the sheet of `imported` is for `table_edition`."""
    edition = imported.sheet.edition
    if edition is not table_edition:
        raise UserError(
            f"That file is a character for the {edition.book_name}, and this table plays the "
            f"{table_edition.book_name}. A GM changes that with /gm rules."
        )


def read_character_file(filename: str, data: bytes) -> ImportedCharacter:
    """Return the character in `data`, which may be for any edition."""
    if filename.lower().endswith(".json") or data.lstrip().startswith(b"{"):
        imported = _read_json(data)
    else:
        imported = read_chummer_document(documents.parse_save(data))
    sheet = validate_sheet(imported.sheet)
    for stat, maximum in _MAXIMUM_BY_COUNT_STAT.items():
        if not 1 <= sheet.ratings.get(stat, 1) <= maximum:
            raise UserError(f"That file is out of range: {stat.lower()} go from 1 to {maximum}.")
    if sheet.ratings.get(Stat.EDGE, 0) > MAX_EDGE_RATING:
        raise UserError(f"That file is out of range: a sheet holds Edge to {MAX_EDGE_RATING}.")
    return imported


def _read_json(data: bytes) -> ImportedCharacter:
    characters = character_files.decode_json(data, ChummerExport).characters
    if characters is None:
        return _read_export(data)
    return read_chummer_document(documents.convert_json("characters", characters))


def _read_export(data: bytes) -> ImportedCharacter:
    export = character_files.decode_export(data, CharacterExport, "Shadowrun")
    stowed_vehicles = {
        name: CharacterState(guns=_build_gun_states(ammunition))
        for name, ammunition in export.vehicle_ammunition.items()
    }
    state = CharacterState(guns=_build_gun_states(export.ammunition), stowed_vehicles=stowed_vehicles)
    balance = (export.karma, export.nuyen) if export.karma or export.nuyen else None
    sheet = _normalize_names(export.sheet).with_inferred_type()
    return ImportedCharacter(
        normalize_text(export.name), sheet, state, balance=balance, is_export=True, records=export.records
    )


def _normalize_names(sheet: Sheet) -> Sheet:
    """Resolve the names in `sheet` like command input, because an export may have been edited manually."""
    stats_by_alias = get_stats_by_alias(sheet.edition)
    skills = {}
    for name, skill in sheet.skills.items():
        attribute = _validate_name(find_attribute_name(skill.attribute), skill.attribute, "an attribute")
        skills[find_exact_name(name, sheet.skill_table.skills) or name] = replace(skill, attribute=attribute)
    sheet = replace(sheet, skills=skills)
    return replace(
        sheet,
        metatype=find_exact_name(sheet.metatype, METATYPES) or sheet.metatype,
        ratings=_normalize_keys(sheet.ratings, stats_by_alias),
        natural_ratings=_normalize_keys(sheet.natural_ratings, stats_by_alias),
        skill_groups=_normalize_keys(sheet.skill_groups, {name: name for name in sheet.skill_table.groups}),
        spending=_normalize_keys(sheet.spending, SPENDING_CATEGORIES),
        qualities=tuple(_normalize_quality(quality, sheet) for quality in sheet.qualities),
        squad_id=0,
        programs={
            find_program_name(name, Sheet(edition=sheet.edition)) or name: rating
            for name, rating in sheet.programs.items()
        },
        vehicles={
            name: _normalize_vehicle(name, replace(vehicle, edition=sheet.edition))
            for name, vehicle in sheet.vehicles.items()
        },
        tradition=_normalize_tradition(sheet.tradition),
    )


def _normalize_quality(quality: Quality, sheet: Sheet) -> Quality:
    skills = tuple(_validate_name(find_skill_name(name, sheet), name, "a skill") for name in quality.skills)
    return replace(quality, skills=skills)


def _normalize_vehicle(name: str, vehicle: Sheet) -> Sheet:
    return replace(
        _normalize_names(vehicle), metatype=name, character_type=CharacterType.VEHICLE, vehicles={}
    )


def _normalize_tradition(tradition: str) -> str:
    return _validate_name(find_tradition(tradition), tradition, "a tradition") if tradition else ""


def _normalize_keys(values: dict[str, int], names_by_alias: dict[str, str]) -> dict[str, int]:
    """Return `values` keyed by canonical name. Raise `UserError` for unknown or conflicting keys."""
    normalized: dict[str, int] = {}
    for key, value in values.items():
        alias = _validate_name(find_exact_name(key, names_by_alias), key, "a number that a sheet has")
        name = names_by_alias[alias]
        if normalized.setdefault(name, value) != value:
            raise UserError(f"That file has two numbers for {name}. Remove one of them.")
    return normalized


def _validate_name(resolved_name: str | None, input_text: str, expected_kind: str) -> str:
    if resolved_name is None:
        raise UserError(f"That file has “{input_text}”, which is not {expected_kind}.")
    return resolved_name

"""Launching and stowing vehicles. A launched vehicle is a character owned by its rigger."""

import re

from msgspec.structs import replace

from bot.core.errors import UserError
from bot.core.name_matching import (
    build_ambiguous_name_error,
    build_unknown_name_error,
    find_exact_name,
    list_matching_names,
    to_name_key,
)
from bot.shadowrun.characters.actions import actors, character_models, stat_input
from bot.shadowrun.characters.actions.character_models import get_character_model
from bot.shadowrun.characters.parse.catalog import find_vehicle, get_catalog_index
from bot.shadowrun.characters.parse.validation import validate_sheet
from bot.shadowrun.characters.rules import vehicles
from bot.shadowrun.characters.rules.character_model import CharacterModel, CharacterState
from bot.shadowrun.characters.rules.sheet import CharacterType, Sheet
from bot.shadowrun.characters.rules.skills import Stat
from bot.shadowrun.dice.actions import presets
from bot.shadowrun.dice.rules.editions import Edition
from bot.shadowrun.initiative.actions import combatants
from bot.shadowrun.magic.actions.conjuring import create_owned_character
from bot.table import character_lifecycle, characters, fights, pending_rolls, records
from bot.table.characters import Character
from bot.table.state import Table
from bot.table.visibility import Participant

EXAMPLE_STATS = "pilot 3, body 3, armor 6, sensor 3, targeting 4"


def get_acting_owner(table: Table, name: str | None) -> Participant:
    """Return the acting character, or its owner if it is a vehicle. Owners launch, stow and jump in."""
    actor = fights.get_actor_with_sheet(table, name)
    if get_character_model(table, actor).sheet.is_vehicle:
        return character_models.find_owner(table, actor) or actor
    return actor


def get_launched_drones(table: Table, owner: Participant) -> dict[str, Character]:
    return {
        character.name: character
        for character in characters.get_owned_characters(table, owner)
        if get_character_model(table, character.participant).sheet.is_vehicle
    }


def list_stowed_names(table: Table, owner: Participant) -> list[str]:
    # A vehicle's `metatype` holds its key in the owner's `sheet.vehicles`.
    launched_names = {
        get_character_model(table, drone.participant).sheet.metatype
        for drone in get_launched_drones(table, owner).values()
    }
    return [name for name in get_character_model(table, owner).sheet.vehicles if name not in launched_names]


def launch_drone(table: Table, owner: Participant, query: str, stats: str = "") -> Character:
    """Launch the stowed vehicle that matches `query`, or create one from the catalogue and `stats`."""
    owner_model = get_character_model(table, owner)
    owner_sheet = owner_model.sheet
    if owner_sheet.is_vehicle or owner_sheet.is_software:
        raise UserError(f"{owner.name} is a machine, and has no drones.")
    name = _resolve_launch_name(table, owner, query, has_stats=bool(stats))
    if name in owner_sheet.vehicles and name not in list_stowed_names(table, owner):
        raise UserError(f"{name} is already out under another name.")
    base_sheet = owner_sheet.vehicles.get(name) or _build_new_sheet(name, owner_sheet.edition)
    sheet, notes = stat_input.apply_stats(table, stats, base_sheet)
    sheet = replace(sheet, metatype=name)
    # Stowing deletes a drone's rows, so its owner keeps its notes.
    records.append_notes(table, owner, (f"{name} · {note}" for note in notes))
    if not (sheet.is_vehicle and sheet.has_rating(Stat.PILOT) and sheet.has_rating(Stat.BODY)):
        raise UserError(f"A drone needs Pilot and Body at least, as in {EXAMPLE_STATS}.")
    character_models.store_vehicle(table, owner, sheet)
    model = CharacterModel(
        validate_sheet(vehicles.add_autosofts(sheet, owner_sheet)),
        owner_model.state.stowed_vehicles.get(name, CharacterState()),
    )
    drone = create_owned_character(table, owner, name, model)
    combatants.add_owned_characters(table, owner)
    return drone


def stow_drone(table: Table, owner: Participant, query: str) -> tuple[Character, str]:
    """Stow a drone without its owner's autosofts. Return it and its name on the owner's sheet."""
    drone = get_drone_by_name(table, owner, query)
    pending_rolls.require_no_pending_roll(table, drone)
    model = get_character_model(table, drone.participant)
    character_lifecycle.delete_character_rows(table, drone)
    sheet = vehicles.remove_autosofts(model.sheet, get_character_model(table, owner).sheet)
    character_models.store_vehicle(table, owner, sheet, model.state)
    return drone, sheet.metatype


def set_remote_control(table: Table, owner: Participant, query: str, is_remote: bool) -> Participant:
    """Start or end remote control of the launched drone that matches `query`, and return that drone."""
    owner_model = get_character_model(table, owner)
    if not owner_model.rigging_rules.has_remote_mode:
        raise UserError(
            f"In {owner_model.sheet.edition.book_name}, remote control is a pool. "
            "Give the drone a pool such as command + gunnery."
        )
    drone = get_drone_by_name(table, owner, query).participant
    model = get_character_model(table, drone)
    if model.state.is_remote is is_remote:
        raise UserError(f"{drone.name} is {'already' if is_remote else 'not'} under remote control.")
    if is_remote:
        _validate_remote_control(table, owner, drone)
    character_models.save_model(table, drone, model.with_changes(is_remote=is_remote))
    return drone


def _validate_remote_control(table: Table, owner: Participant, drone: Participant) -> None:
    model = actors.get_actor_model(table, owner, "control a drone")
    actors.get_actor_model(table, drone, "be controlled")
    actors.validate_icon_not_crashed(owner, model)
    if model.is_astral or model.state.drone_id:
        raise UserError(f"{owner.name} is {'astral' if model.is_astral else 'jumped in'}. /mode ends that.")
    if not model.get_effective_rating(Stat.DATA_PROCESSING):
        raise UserError(
            f"{owner.name} has no device to control it with. /character set adds one, as in device rating 4."
        )


def get_drone_by_name(table: Table, owner: Participant, query: str) -> Character:
    launched_drones = get_launched_drones(table, owner)
    matches = list_matching_names(query, launched_drones)
    if len(matches) > 1:
        raise build_ambiguous_name_error("drone", matches)
    if not matches:
        raise build_unknown_name_error(
            f"launched drone of {owner.name}'s", query, launched_drones, "/drone launch sends one out."
        )
    return launched_drones[matches[0]]


def _resolve_launch_name(table: Table, owner: Participant, query: str, has_stats: bool) -> str:
    """Return the name of the vehicle to launch.

    If `has_stats`, only an exact name matches, and any other `query` is the name of a new vehicle.
    A catalogue alias also matches a vehicle on the sheet that has the entry's full name.
    """
    stowed_names = list_stowed_names(table, owner)
    owned_names = get_character_model(table, owner).sheet.vehicles
    catalog_sheet = find_vehicle(query, presets.get_edition(table))
    if (
        catalog_sheet
        and not find_exact_name(query, owned_names)
        and list_matching_names(catalog_sheet.metatype, owned_names)
    ):
        query, has_stats = catalog_sheet.metatype, False
    if not has_stats or find_exact_name(query, stowed_names):
        name = _find_drone_name(query, stowed_names)
        if name is not None:
            return name
    launched_matches = list_matching_names(query, get_launched_drones(table, owner))
    if launched_matches and (not has_stats or find_exact_name(query, launched_matches)):
        raise UserError(f"{launched_matches[0]} is already out. /character set changes it.")
    return query if has_stats else _resolve_catalog_name(table, owner, query)


def _resolve_catalog_name(table: Table, owner: Participant, query: str) -> str:
    """Return the name for the new catalogue vehicle that `query` matches, or raise `UserError`.

    A whole name or alias, with or without a number, is kept as entered.
    """
    if _build_new_sheet(query, presets.get_edition(table)).ratings:
        return query
    index = get_catalog_index(presets.get_edition(table)).vehicles
    matches = index.list_matching_names(query)
    if len(matches) > 1:
        raise build_ambiguous_name_error("vehicle", matches)
    if matches:
        return _resolve_launch_name(table, owner, matches[0], has_stats=False)
    names = [*list_stowed_names(table, owner), *index.entries_by_name]
    hint = f"For a new one give its stats, such as {EXAMPLE_STATS}."
    raise build_unknown_name_error("vehicle on the sheet", query, names, hint)


def _build_new_sheet(name: str, edition: Edition) -> Sheet:
    """Return the catalogue's sheet for `name`, which may end in a number, or else an empty vehicle."""
    catalog_sheet = find_vehicle(name, edition) or find_vehicle(_remove_number(name), edition)
    return catalog_sheet or Sheet(character_type=CharacterType.VEHICLE, edition=edition)


def _remove_number(name: str) -> str:
    return re.sub(r" \d+$", "", name)


def _find_drone_name(query: str, names: list[str]) -> str | None:
    """Return the match for `query`; the lowest-numbered if the matches differ only by a numeric suffix."""
    matches = list_matching_names(query, names)
    base_names = {to_name_key(_remove_number(name)) for name in matches}
    if len(base_names) > 1:
        raise build_ambiguous_name_error("drone", matches)
    return min(matches, key=lambda name: (len(name), name), default=None)

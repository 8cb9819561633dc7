"""Entering and leaving vehicles, and finding who controls one."""

from bot.core.errors import UserError
from bot.core.name_matching import build_unknown_name_error, list_matching_names
from bot.shadowrun.characters.actions import character_models
from bot.shadowrun.characters.actions.character_models import get_character_model
from bot.shadowrun.characters.parse.catalog import find_vehicle_entry
from bot.shadowrun.characters.rules import driving
from bot.shadowrun.characters.rules.catalog import DEFAULT_VEHICLE_SKILL
from bot.shadowrun.characters.rules.character_model import CharacterModel, Seat
from bot.shadowrun.characters.rules.skills import Stat, load_skill_table
from bot.shadowrun.dice.actions import presets
from bot.shadowrun.matrix.actions import drones
from bot.table import character_search, characters, fights
from bot.table.state import Table
from bot.table.visibility import Participant


def list_vehicles(table: Table) -> list[Participant]:
    """Return the vehicles in play that the user can see."""
    return [
        character.participant
        for character in character_search.index_visible_characters(table).values()
        if not character.is_retired and get_character_model(table, character.participant).sheet.is_vehicle
    ]


def list_vehicle_skills(table: Table) -> list[str]:
    skills = load_skill_table(presets.get_edition(table)).skills
    return [name for name in skills if name.startswith(driving.VEHICLE_SKILL_PREFIX)]


def get_usual_skill(vehicle: CharacterModel) -> str:
    entry = find_vehicle_entry(vehicle.sheet)
    return entry.skill if entry else DEFAULT_VEHICLE_SKILL


def get_or_launch_vehicle(table: Table, query: str, members: list[Participant]) -> Participant:
    """Return the vehicle in play that matches `query`, or launch it from the sheet of one of `members`."""
    if not list_matching_names(query, [vehicle.name for vehicle in list_vehicles(table)]):
        for member in members:
            if list_matching_names(query, drones.list_stowed_names(table, member)):
                return drones.launch_drone(table, member, query).participant
    vehicle = fights.get_target(table, query).participant
    if not get_character_model(table, vehicle).sheet.is_vehicle:
        raise UserError(f"{vehicle.name} is not a vehicle. /drone launch brings one into play.")
    return vehicle


def resolve_driver_skill(table: Table, vehicle: Participant, query: str | None) -> str:
    if not query:
        return get_usual_skill(get_character_model(table, vehicle))
    skills = list_vehicle_skills(table)
    matches = list_matching_names(query, skills)
    if len(matches) != 1:
        raise build_unknown_name_error("vehicle skill", query, skills, "")
    return matches[0]


def enter_vehicle(
    table: Table, participant: Participant, vehicle: Participant, skill: str, uses_ar: bool
) -> None:
    """Seat `participant` in `vehicle`, as its driver if `skill` is given."""
    model = get_character_model(table, participant)
    if model.sheet.is_vehicle or model.sheet.is_software:
        raise UserError(f"{participant.name} is a machine, and cannot enter a vehicle.")
    if not character_models.can_occupy(participant, vehicle, is_driver=bool(skill)):
        raise UserError(
            f"{participant.name} cannot take that seat, as the dice would show an NPC's stats. "
            f"A GM's /character give changes who has {vehicle.name}."
        )
    if uses_ar and not driving.load_driving_rules(model.sheet.edition).ar_dice:
        raise UserError(f"AR adds no dice in {model.sheet.edition.book_name}. Leave out the ar option.")
    if skill and not model.has_rating(Stat.REACTION):
        raise UserError(
            f"{participant.name}'s sheet has no Reaction to drive with. Add it with /character set."
        )
    driver = character_models.find_driver(table, vehicle)
    if skill and driver and driver != participant:
        if get_character_model(table, driver).can_act:
            raise UserError(f"{vehicle.name} already has a driver, who must use /vehicle exit first.")
        _save_seat(table, driver, Seat(vehicle.character_id or 0))
    _save_seat(table, participant, Seat(vehicle.character_id or 0, skill, uses_ar))


def exit_vehicle(table: Table, participant: Participant) -> Participant:
    """Return the vehicle that `participant` has left."""
    vehicle = character_models.find_occupied_vehicle(table, participant)
    if not vehicle:
        raise UserError(f"{participant.name} is not in a vehicle.")
    _save_seat(table, participant, None)
    return vehicle


def get_controlled_vehicle(table: Table, participant: Participant) -> Participant:
    """Return `participant` if it is a vehicle, or else the vehicle that they have jumped into or drive."""
    model = get_character_model(table, participant)
    if model.sheet.is_vehicle:
        return participant
    if model.state.drone_id:
        return characters.get_by_id(table, model.state.drone_id).participant
    vehicle = character_models.find_occupied_vehicle(table, participant)
    if not (vehicle and driving.get_driving_skill(model)):
        raise UserError(f"{participant.name} is not driving. Use /vehicle enter with driver:True.")
    return vehicle


def get_roller(table: Table, vehicle: Participant) -> Participant:
    """Return who rolls for `vehicle`: its driver, or itself if that driver is hidden or there is none."""
    driver = character_models.find_driver(table, vehicle)
    return driver if driver and get_character_model(table, vehicle).driver and not driver.hidden else vehicle


def _save_seat(table: Table, participant: Participant, seat: Seat | None) -> None:
    character_models.save_model(
        table, participant, get_character_model(table, participant).with_changes(seat=seat)
    )


def is_secret_occupant(occupant: Participant) -> bool:
    """Return whether public attacks on the vehicle leave `occupant` out, so as not to reveal them."""
    return occupant.hidden

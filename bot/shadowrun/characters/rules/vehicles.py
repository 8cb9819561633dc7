"""The vehicles on an owner's sheet. Each is keyed by its `metatype`."""

from msgspec.structs import replace

from bot.shadowrun.characters.rules.character_model import CharacterModel, CharacterState
from bot.shadowrun.characters.rules.programs import AUTOSOFTS
from bot.shadowrun.characters.rules.sheet import Sheet


def add_autosofts(vehicle: Sheet, owner: Sheet) -> Sheet:
    """Return `vehicle` with the autosofts of `owner`. Its own programs take precedence."""
    return replace(vehicle, programs=_get_autosofts(owner) | vehicle.programs)


def remove_autosofts(vehicle: Sheet, owner: Sheet) -> Sheet:
    owner_autosofts = _get_autosofts(owner)
    programs = {
        name: rating for name, rating in vehicle.programs.items() if owner_autosofts.get(name) != rating
    }
    return replace(vehicle, programs=programs)


def store_vehicle(owner: CharacterModel, sheet: Sheet, state: CharacterState) -> CharacterModel:
    """Return `owner` with the vehicle `sheet` listed. Only damage and weapon state are kept from `state`."""
    name = sheet.metatype
    stowed_state = CharacterState(state.damage, guns=state.guns, last_weapon_name=state.last_weapon_name)
    owner_sheet = replace(owner.sheet, vehicles=owner.sheet.vehicles | {name: sheet})
    return replace(owner, sheet=owner_sheet).with_changes(
        stowed_vehicles=owner.state.stowed_vehicles | {name: stowed_state}
    )


def stow_vehicle(owner: CharacterModel, vehicle: CharacterModel) -> CharacterModel:
    return store_vehicle(owner, remove_autosofts(vehicle.sheet, owner.sheet), vehicle.state)


def remove_vehicle(owner: Sheet, name: str) -> Sheet:
    return replace(
        owner,
        vehicles={
            vehicle_name: sheet for vehicle_name, sheet in owner.vehicles.items() if vehicle_name != name
        },
    )


def _get_autosofts(owner: Sheet) -> dict[str, int]:
    return {name: rating for name, rating in owner.programs.items() if name.startswith(AUTOSOFTS)}

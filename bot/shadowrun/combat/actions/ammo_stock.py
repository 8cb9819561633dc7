"""The spare rounds on a gear list, which reloading counts down."""

from typing import NamedTuple

from msgspec.structs import replace

from bot.core.errors import UserError
from bot.core.formatting import format_list
from bot.shadowrun.characters.actions.character_models import find_owner, get_character_model, save_model
from bot.shadowrun.characters.parse.catalog import get_catalog_index
from bot.shadowrun.characters.rules.catalog import load_catalog
from bot.shadowrun.characters.rules.character_model import CharacterState
from bot.shadowrun.characters.rules.sheet import Sheet
from bot.shadowrun.characters.rules.weapons import Ammo, Element, Weapon
from bot.shadowrun.dice.actions.presets import get_edition
from bot.shadowrun.dice.rules.editions import Edition
from bot.table import gear
from bot.table.state import Table
from bot.table.visibility import Participant


class LoadedRounds(NamedTuple):
    loaded_count: int  # The rounds in the weapon afterwards.
    spare_count: int | None = None  # The rounds of that type left on the list. None if they are not counted.


def draw_rounds(
    table: Table, participant: Participant, weapon: Weapon, loaded_ammo: Ammo, loaded_count: int, ammo: Ammo
) -> LoadedRounds:
    """Return the `loaded_count` rounds in `weapon` to the gear list, and take as many of `ammo` as fit.

    Rounds are not counted if the list has no ammunition for `weapon`. A drone uses its owner's list.
    """
    participant = _get_stock_holder(table, participant)
    names = _get_stock_names(table, participant, weapon)
    if not names:
        return LoadedRounds(weapon.rounds)
    items = gear.get_items(table, participant)
    if not items.get(names[ammo]):
        stocked_types = [ammo_type for ammo_type, name in names.items() if items.get(name)]
        advice = "/gear buy or /gear add puts more on the gear list."
        if stocked_types:
            advice = f"Reload with ammo:{format_list(stocked_types, 'or')}. {advice}"
        raise UserError(f"{participant.name} has no spare {names[ammo]}. {advice}")
    if loaded_count and (returned_name := names.get(loaded_ammo)):
        gear.set_quantity(table, participant, returned_name, items.get(returned_name, 0) + loaded_count)
    available_count = gear.get_items(table, participant)[names[ammo]]
    drawn_count = min(weapon.rounds, available_count)
    gear.set_quantity(table, participant, names[ammo], available_count - drawn_count)
    return LoadedRounds(drawn_count, available_count - drawn_count)


def has_listed_ammunition(table: Table, participant: Participant) -> bool:
    return any(
        map(get_catalog_index(get_edition(table)).ammunition.find_entry, gear.get_items(table, participant))
    )


def unload_weapon(table: Table, participant: Participant, weapon: Weapon) -> list[str]:
    """Empty `weapon` into the gear list if its rounds are counted. Return the notices."""
    model = get_character_model(table, participant)
    notices = _return_rounds(table, _get_stock_holder(table, participant), weapon, model.state)
    if notices:
        gun_state = replace(model.state.guns[weapon.name], spent_rounds=weapon.rounds)
        save_model(table, participant, model.with_changes(guns=model.state.guns | {weapon.name: gun_state}))
    return notices


def unload_removed_weapons(table: Table, participant: Participant, new_sheet: Sheet) -> list[str]:
    """Unload the weapons that `new_sheet` lacks, including those of vehicles. Return the notices."""
    model = get_character_model(table, participant)
    kept_names = {weapon.name for weapon in new_sheet.weapons}
    notices = []
    for weapon in model.sheet.weapons:
        if weapon.name not in kept_names:
            notices += unload_weapon(table, participant, weapon)
    for name, state in model.state.stowed_vehicles.items():
        if name in model.sheet.vehicles and name not in new_sheet.vehicles:
            for weapon in model.sheet.vehicles[name].weapons:
                notices += _return_rounds(table, participant, weapon, state)
    return notices


def _return_rounds(table: Table, holder: Participant, weapon: Weapon, state: CharacterState) -> list[str]:
    """List the counted rounds in `weapon`. One that was never fired or reloaded took none from the list."""
    gun_state = state.guns.get(weapon.name)
    if gun_state is None:
        return []
    name = _get_stock_names(table, holder, weapon).get(gun_state.ammo)
    round_count = weapon.rounds - gun_state.spent_rounds
    if not name or round_count <= 0:
        return []
    gear.set_quantity(table, holder, name, gear.get_items(table, holder).get(name, 0) + round_count)
    return [f"Unloaded first: {name} × {round_count} went back on the gear list."]


def _get_stock_holder(table: Table, participant: Participant) -> Participant:
    if get_character_model(table, participant).sheet.is_vehicle:
        return find_owner(table, participant) or participant
    return participant


def _get_stock_names(table: Table, holder: Participant, weapon: Weapon) -> dict[Ammo, str]:
    """Return the gear list's name for each type of rounds for `weapon`. Empty if it lists none of them."""
    catalog_names = _get_catalog_names(weapon, get_edition(table))
    index = get_catalog_index(get_edition(table)).ammunition
    listed_names = {
        entry.name: name for name in gear.get_items(table, holder) if (entry := index.find_entry(name))
    }
    if listed_names.keys().isdisjoint(catalog_names.values()):
        return {}
    return {ammo_type: listed_names.get(name, name) for ammo_type, name in catalog_names.items()}


def _get_catalog_names(weapon: Weapon, edition: Edition) -> dict[Ammo, str]:
    """Return the catalogue name of each type of rounds for `weapon`. Empty if its rounds are not counted."""
    code = weapon.damage
    if not weapon.rounds or weapon.melee or code is None or code.is_blast:
        return {}
    entries = load_catalog(edition).ammunition.values()
    names = {entry.ammo: entry.name for entry in entries if entry.ammo and not entry.weapon_class}
    if special_entry := next((entry for entry in entries if entry.weapon_class == weapon.kind != ""), None):
        return dict.fromkeys(Ammo, special_entry.name)
    if code.element is Element.FLECHETTE:
        return dict.fromkeys((Ammo.FLECHETTE, Ammo.REGULAR), names[Ammo.FLECHETTE])
    return {} if code.element else names

"""Shadowrun's gear: the catalogue, and keeping a sheet's weapons and vehicles consistent with its gear list.

A weapon or vehicle on the sheet counts as one item unless the list has more. One that was given away or
removed keeps an empty entry, so that a re-import does not restore it.
"""

from typing import override

from msgspec.structs import replace

from bot.core.errors import UserError
from bot.core.formatting import format_list
from bot.core.name_matching import find_exact_name, make_unique_name
from bot.shadowrun.characters.actions import character_models
from bot.shadowrun.characters.actions.character_models import get_character_model
from bot.shadowrun.characters.parse.catalog import NameIndex, get_catalog_index
from bot.shadowrun.characters.parse.pools import parse_pool
from bot.shadowrun.characters.parse.weapons import WeaponInputRules
from bot.shadowrun.characters.rules.catalog import ArmorEntry, ItemEntry, VehicleEntry, WeaponEntry
from bot.shadowrun.characters.rules.character_model import CharacterModel, CharacterState
from bot.shadowrun.characters.rules.limits import MAX_SHEET_ENTRIES
from bot.shadowrun.characters.rules.sheet import Sheet
from bot.shadowrun.characters.rules.vehicles import remove_vehicle
from bot.shadowrun.characters.rules.weapons import UNARMED_ATTACK_NAME, GunState, Weapon
from bot.shadowrun.combat.actions import ammo_stock
from bot.shadowrun.dice.actions import presets
from bot.shadowrun.sheets.actions import armor, entries, purchases
from bot.table import gear
from bot.table.gear import AvailabilityResult, GearChange, GearSupport, Order, Quote
from bot.table.state import Table
from bot.table.visibility import Participant

_SQUAD_NOTICE = "Their squad shares one sheet, so all of them can use that weapon."


class ShadowrunGearSupport(GearSupport):
    @override
    def list_items(self, table: Table, participant: Participant) -> dict[str, int]:
        """Ammunition that has run out is listed with quantity 0, because /reload still counts it."""
        sheet = get_character_model(table, participant).sheet
        stored_items = gear.get_items(table, participant)
        items = {
            name: quantity
            for name, quantity in stored_items.items()
            if quantity or get_catalog_index(sheet.edition).ammunition.find_entry(name)
        }
        for weapon in sheet.weapons:
            is_looted = sheet.squad_id and stored_items.get(weapon.name) == 0
            is_item = not weapon.is_program and weapon.name != UNARMED_ATTACK_NAME
            if is_item and not (is_looted or find_exact_name(weapon.name, items)):
                items[weapon.name] = 1
        return items | dict.fromkeys(sheet.vehicles, 1)

    @override
    def search_catalog(self, table: Table, query: str) -> list[str]:
        return _get_item_index(table).search_names(query)

    @override
    def resolve_name(self, table: Table, participant: Participant, query: str) -> str:
        index, names = _get_item_index(table), self.list_items(table, participant)
        exact_name, entry = find_exact_name(query, names), index.find_entry(query)
        if exact_name or not entry:
            return exact_name or query
        return next((name for name in names if index.find_entry(name) is entry), entry.name)

    @override
    def add_item(
        self, table: Table, participant: Participant, query: str, quantity: int | None
    ) -> GearChange:
        _validate_holder(table, participant)
        entry = _get_item_index(table).find_entry(query)
        quantity = quantity or purchases.get_pack_size(entry)
        if isinstance(entry, VehicleEntry):
            return _add_catalog_vehicles(table, participant, entry, quantity)
        change = super().add_item(table, participant, query, quantity)
        notices = [entry.note] if entry and entry.note else []
        if isinstance(entry, ArmorEntry):
            notices.append(_format_armor_notice(entry))
            change = change._replace(is_wearable=armor.can_improve_armor(table, participant))
        if isinstance(entry, WeaponEntry):
            weapon = replace(
                entry.build_weapon(get_character_model(table, participant).sheet), name=change.name
            )
            notices = [
                *_add_weapon(table, participant, weapon, None),
                *entries.list_weapon_notes(entry, weapon, presets.get_edition(table)),
            ]
            if weapon.blast or weapon.is_non_damaging:
                notices.append("Attacks do not count these down. Use /gear remove.")
        return change._replace(notices=notices)

    @override
    def remove_item(
        self, table: Table, participant: Participant, query: str, quantity: int | None
    ) -> GearChange:
        name, held_quantity = self.get_held_item(table, participant, query, quantity or 0)
        sheet = get_character_model(table, participant).sheet
        quantity, notices = quantity or held_quantity, []
        if name in sheet.vehicles:
            entries.validate_vehicle_removal(table, participant, name)
            notices = ammo_stock.unload_removed_weapons(table, participant, remove_vehicle(sheet, name))
        elif not (weapon := entries.find_weapon(sheet, name)):
            change = super().remove_item(table, participant, name, quantity)
            return change._replace(notices=_unequip_if_armor(table, participant, name))
        elif quantity == held_quantity:
            notices = ammo_stock.unload_weapon(table, participant, weapon)
        notices += _set_sheet_item_quantity(table, participant, name, held_quantity - quantity)
        return GearChange(name, quantity, notices)

    @override
    def transfer_item(
        self, table: Table, giver: Participant, recipient: Participant, query: str, quantity: int | None
    ) -> GearChange:
        """Move an item. The result omits the sheet of `recipient`, which the user may not see."""
        _validate_holder(table, recipient)
        name, held_quantity = self.get_held_item(table, giver, query, quantity or 1)
        quantity = quantity or min(
            held_quantity, purchases.get_pack_size(_get_item_index(table).find_entry(name))
        )
        model = get_character_model(table, giver)
        if name in model.sheet.vehicles:
            entries.validate_vehicle_stowed(table, giver, name)
            state = model.state.stowed_vehicles.get(name, CharacterState())
            _add_vehicle(table, recipient, model.sheet.vehicles[name], state)
            notices: list[str] = []
        elif weapon := entries.find_weapon(model.sheet, name):
            recipient_name = super().add_item(table, recipient, name, quantity).name
            notices, gun_state = [], None
            if quantity == held_quantity:
                if _requires_unloading(table, giver, recipient, recipient_name):
                    notices = ammo_stock.unload_weapon(table, giver, weapon)
                gun_state = get_character_model(table, giver).state.guns.get(weapon.name)
            pool = _convert_pool(weapon, model, get_character_model(table, recipient).sheet)
            _add_weapon(
                table, recipient, replace(weapon, name=recipient_name, pool=pool, is_manual=True), gun_state
            )
            notices += WeaponInputRules.load(model.sheet.edition).list_transfer_notes(weapon)
        else:
            change = super().transfer_item(table, giver, recipient, name, quantity)
            return change._replace(notices=[*change.notices, *_unequip_if_armor(table, giver, name)])
        notices += _set_sheet_item_quantity(table, giver, name, held_quantity - quantity)
        return GearChange(name, quantity, notices)

    @override
    def quote_order(self, table: Table, order: Order) -> Quote:
        return purchases.quote_order(order, presets.get_edition(table))

    @override
    def roll_availability(self, table: Table, participant: Participant, quote: Quote) -> AvailabilityResult:
        return purchases.roll_availability(table, participant, quote)


def _get_item_index(table: Table) -> NameIndex[ItemEntry]:
    return get_catalog_index(presets.get_edition(table)).items


def _validate_holder(table: Table, participant: Participant) -> None:
    """Refuse a launched drone, whose list would be deleted when it is stowed."""
    is_vehicle = get_character_model(table, participant).sheet.is_vehicle
    if is_vehicle and character_models.find_owner(table, participant):
        raise UserError(f"{participant.name} has no gear list of its own. Use its owner's.")


def _format_armor_notice(entry: ArmorEntry) -> str:
    prefix = "+" if entry.additive else ""
    ratings = "/".join(f"{prefix}{rating}" for rating in entry.ratings)
    return f"Its armour of {ratings} is not applied until it is worn. /character set changes the total."


def _unequip_if_armor(table: Table, participant: Participant, name: str) -> list[str]:
    entry = _get_item_index(table).find_entry(name)
    return armor.unequip_armor(table, participant, entry) if isinstance(entry, ArmorEntry) else []


def _add_weapon(
    table: Table, participant: Participant, weapon: Weapon, gun_state: GunState | None
) -> list[str]:
    """Put `weapon` on the sheet, unless it has one of that name. Return the notices."""
    model = get_character_model(table, participant)
    if entries.find_weapon(model.sheet, weapon.name):
        return []
    sheet = replace(model.sheet, weapons=(*model.sheet.weapons, weapon))
    model = character_models.set_sheet(table, participant, sheet).after
    if gun_state:
        model = model.with_changes(guns=model.state.guns | {weapon.name: gun_state})
        character_models.save_model(table, participant, model)
    return ["It is ready for /attack.", *([_SQUAD_NOTICE] if sheet.squad_id else [])]


def _requires_unloading(table: Table, giver: Participant, recipient: Participant, weapon_name: str) -> bool:
    """Return whether `recipient` already has `weapon_name`, as a sheet holds one load for each weapon.

    A player's gift to an NPC is always unloaded, so that the result does not reveal the NPC's weapons.
    """
    can_see_sheet = table.public_viewer.can_see_sheet
    if can_see_sheet(giver) and not can_see_sheet(recipient):
        return True
    return bool(entries.find_weapon(get_character_model(table, recipient).sheet, weapon_name))


def _convert_pool(weapon: Weapon, giver: CharacterModel, recipient_sheet: Sheet) -> str:
    """Return the pool of `weapon` for `recipient_sheet`, without the specialisation or dice of `giver`."""
    if entry := get_catalog_index(recipient_sheet.edition).weapons.find_entry(weapon.name):
        return entry.build_weapon(recipient_sheet).pool
    return parse_pool(weapon.pool, giver.sheet).skill or weapon.pool


def _add_vehicle(table: Table, owner: Participant, sheet: Sheet, state: CharacterState) -> str:
    """Stow `sheet` under a unique name, and return that name."""
    name = make_unique_name(sheet.metatype, get_character_model(table, owner).sheet.vehicles)
    character_models.store_vehicle(table, owner, replace(sheet, metatype=name), state)
    gear.set_quantity(table, owner, name, None)
    return name


def _add_catalog_vehicles(table: Table, owner: Participant, entry: VehicleEntry, quantity: int) -> GearChange:
    if len(get_character_model(table, owner).sheet.vehicles) + quantity > MAX_SHEET_ENTRIES:
        raise UserError(f"A sheet holds {MAX_SHEET_ENTRIES} vehicles at most.")
    names = [
        _add_vehicle(table, owner, entry.build_sheet(presets.get_edition(table)), CharacterState())
        for _ in range(quantity)
    ]
    notices = [f"Ready for /drone launch: {format_list(names)}.", *filter(None, [entry.note])]
    return GearChange(entry.name, quantity, notices)


def _set_sheet_item_quantity(table: Table, participant: Participant, name: str, quantity: int) -> list[str]:
    """Set the quantity of a weapon or vehicle, and take it off the sheet at 0. Return the notices."""
    gear.set_quantity(table, participant, name, quantity)
    sheet = get_character_model(table, participant).sheet
    if quantity:
        return []
    if name in sheet.vehicles:
        sheet = remove_vehicle(sheet, name)
    elif sheet.squad_id:
        return [_SQUAD_NOTICE]
    else:
        removed_weapon = entries.find_weapon(sheet, name)
        sheet = replace(sheet, weapons=tuple(weapon for weapon in sheet.weapons if weapon != removed_weapon))
    character_models.set_sheet(table, participant, sheet)
    return []

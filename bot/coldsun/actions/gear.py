"""Keeping a Cold Sun sheet's saved weapons consistent with its gear list.

A saved weapon counts as one item unless the list has more. One that was given away or removed keeps an
empty entry, so that an import does not restore it.
"""

from typing import override

from msgspec.structs import replace

from bot.coldsun.actions import sheets, weapons
from bot.coldsun.rules.sheet import Sheet
from bot.core.name_matching import find_exact_name
from bot.table import gear
from bot.table.gear import GearChange, GearSupport
from bot.table.state import Table
from bot.table.visibility import Participant


class ColdSunGearSupport(GearSupport):
    @override
    def list_items(self, table: Table, participant: Participant) -> dict[str, int]:
        items = super().list_items(table, participant)
        weapon_names = sheets.get_sheet(table, participant).weapons
        return items | {name: 1 for name in weapon_names if not find_exact_name(name, items)}

    @override
    def remove_item(
        self, table: Table, participant: Participant, query: str, quantity: int | None
    ) -> GearChange:
        name, held_quantity = self.get_held_item(table, participant, query, quantity or 0)
        weapon_name = find_exact_name(name, sheets.get_sheet(table, participant).weapons)
        if not weapon_name:
            return super().remove_item(table, participant, name, quantity)
        quantity = quantity or held_quantity
        gear.set_quantity(table, participant, name, held_quantity - quantity)
        return GearChange(name, quantity, [_remove_weapon_if_last(table, participant, weapon_name)])

    @override
    def transfer_item(
        self, table: Table, giver: Participant, recipient: Participant, query: str, quantity: int | None
    ) -> GearChange:
        """Move an item with its saved weapon. A `recipient` with a weapon of that name keeps their own."""
        change = super().transfer_item(table, giver, recipient, query, quantity)
        saved_weapons = sheets.get_sheet(table, giver).weapons
        name = find_exact_name(change.name, saved_weapons)
        if not name:
            return change
        notices = [_remove_weapon_if_last(table, giver, name)]
        if not find_exact_name(name, sheets.get_sheet(table, recipient).weapons):
            weapons.save_weapon(table, recipient, name, saved_weapons[name])
            if table.viewer.can_see_sheet(recipient):
                notices += weapons.list_weapon_warnings(sheets.get_sheet(table, recipient), [name])
        return change._replace(notices=notices)


def omit_disposed_weapons(table: Table, participant: Participant, imported_sheet: Sheet) -> Sheet:
    """Return `imported_sheet` without the weapons that /gear gave away or removed."""
    empty_names = [name for name, quantity in gear.get_items(table, participant).items() if not quantity]
    saved_names = sheets.get_sheet(table, participant).weapons
    kept_weapons = {
        name: weapon
        for name, weapon in imported_sheet.weapons.items()
        if find_exact_name(name, saved_names) or not find_exact_name(name, empty_names)
    }
    return replace(imported_sheet, weapons=kept_weapons)


def _remove_weapon_if_last(table: Table, participant: Participant, name: str) -> str:
    """Take the weapon `name` off the sheet if its listed quantity is 0. Return the notice."""
    items = gear.get_items(table, participant)
    if quantity := items[find_exact_name(name, items) or name]:
        return f"{participant.name} has {quantity:,} more, and keeps the saved weapon."
    sheets.remove_entry(table, participant, name)
    return f"The saved weapon is off {participant.name}'s sheet."

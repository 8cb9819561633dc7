"""A character's gear list, and the `GearSupport` through which a game adds its rules."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from bot.core.errors import UserError
from bot.core.formatting import format_list
from bot.core.name_matching import (
    MAX_LISTED_NAMES,
    build_unknown_name_error,
    find_exact_name,
    find_full_name,
    list_matching_names,
)
from bot.core.records import MAX_GEAR_ITEMS
from bot.table.record_rows import GearRow, get_record_row
from bot.table.records import save_record_row
from bot.table.state import Table
from bot.table.visibility import Participant


class GearChange(NamedTuple):
    name: str
    quantity: int  # How many were added, removed or moved.
    notices: Sequence[str] = ()  # What the game applied to the sheet, or left out.
    is_wearable: bool = False  # Whether the reply offers the game's `wear` button.


class Order(NamedTuple):
    """The unparsed options of /gear buy."""

    name: str
    quantity: int | None = None
    price: int | None = None
    availability: str = ""


class Quote(NamedTuple):
    name: str
    quantity: int
    cost: int  # What the buyer pays for all of `quantity`.
    list_cost: int
    availability: str = ""  # In the game's notation.


class AvailabilityResult(NamedTuple):
    is_available: bool
    lines: Sequence[str] = ()  # Plain text that reports the test.


def get_items(table: Table, participant: Participant) -> dict[str, int]:
    return get_record_row(table, GearRow, participant).items


def set_quantity(table: Table, participant: Participant, name: str, quantity: int | None) -> None:
    """Set the quantity of `name`, or delete its entry if None. A full list drops its other empty entries."""
    row = get_record_row(table, GearRow, participant)
    name = find_exact_name(name, row.items) or name
    items = row.items | {name: quantity or 0}
    if quantity is None:
        del items[name]
    if len(items) > MAX_GEAR_ITEMS:
        items = {item_name: count for item_name, count in items.items() if count}
    save_record_row(table, replace(row, items=items))


class GearSupport:
    """Gear as a plain list. A game overrides these methods if items have rules. None checks permissions."""

    def list_items(self, table: Table, participant: Participant) -> dict[str, int]:
        """Return the quantity of each item that `participant` has."""
        return {name: quantity for name, quantity in get_items(table, participant).items() if quantity}

    def search_catalog(self, table: Table, query: str) -> list[str]:
        return []

    def resolve_name(self, table: Table, participant: Participant, query: str) -> str:
        """Return the name that `participant` lists the item `query` under, or would."""
        return find_exact_name(query, self.list_items(table, participant)) or query

    def add_item(
        self, table: Table, participant: Participant, query: str, quantity: int | None
    ) -> GearChange:
        name, quantity = self.resolve_name(table, participant, query), quantity or 1
        set_quantity(table, participant, name, self.list_items(table, participant).get(name, 0) + quantity)
        return GearChange(name, quantity)

    def remove_item(
        self, table: Table, participant: Participant, query: str, quantity: int | None
    ) -> GearChange:
        """Remove `quantity` of an item, or all of it if None."""
        name, held_quantity = self.get_held_item(table, participant, query, quantity or 0)
        quantity = quantity or held_quantity
        set_quantity(table, participant, name, held_quantity - quantity or None)
        return GearChange(name, quantity)

    def transfer_item(
        self, table: Table, giver: Participant, recipient: Participant, query: str, quantity: int | None
    ) -> GearChange:
        """Move an item. `giver` keeps an empty entry, so that an import does not restore the item."""
        quantity = quantity or 1
        name, held_quantity = self.get_held_item(table, giver, query, quantity)
        set_quantity(table, giver, name, held_quantity - quantity)
        return self.add_item(table, recipient, name, quantity)._replace(name=name)

    def quote_order(self, table: Table, order: Order) -> Quote:
        if order.availability:
            raise UserError("This game has no availability test. Please leave that option out.")
        if order.price is None:
            raise UserError("This game has no catalogue. Give the price of one in the price option.")
        quantity = order.quantity or 1
        return Quote(order.name, quantity, order.price * quantity, order.price * quantity)

    def roll_availability(self, table: Table, participant: Participant, quote: Quote) -> AvailabilityResult:
        return AvailabilityResult(True)

    def get_held_item(
        self, table: Table, participant: Participant, query: str, minimum_quantity: int
    ) -> tuple[str, int]:
        """Return the name and quantity of the item whose full name is `query`. A partial name is refused."""
        items = self.list_items(table, participant)
        name = find_full_name(query, items)
        if not name:
            noun = f"item of {participant.name}'s"
            if partial_matches := list_matching_names(query, items)[:MAX_LISTED_NAMES]:
                hint = f"Did you mean {format_list(partial_matches, 'or')}?"
                raise build_unknown_name_error(noun, query, (), hint)
            raise build_unknown_name_error(noun, query, items, "/character show has a Gear button.")
        if items[name] < minimum_quantity:
            raise UserError(f"{participant.name} has {items[name]:,} of {name}, not {minimum_quantity:,}.")
        return name, items[name]

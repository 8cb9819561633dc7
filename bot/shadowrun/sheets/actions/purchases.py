"""Pricing an order from the catalogue, and rolling its availability test."""

import re
from abc import abstractmethod
from math import ceil

from bot.core.errors import UserError
from bot.core.name_matching import build_ambiguous_name_error, build_unknown_name_error
from bot.shadowrun.characters.parse.catalog import get_catalog_index
from bot.shadowrun.characters.rules.catalog import AmmunitionEntry, ItemEntry
from bot.shadowrun.checks.rules.availability import (
    AVAILABILITY_POOL,
    Availability,
)
from bot.shadowrun.dice.actions import presets
from bot.shadowrun.dice.rules.editions import Edition, EditionStrategy
from bot.table.gear import AvailabilityResult, Order, Quote
from bot.table.state import Table
from bot.table.visibility import Participant

GLITCH_NOTICE = "A glitch drew unwanted attention. The GM decides whose."


class AvailabilityTest(EditionStrategy):
    module_name = "actions.availability"

    @abstractmethod
    def is_required(self, availability: Availability) -> bool: ...

    @abstractmethod
    def roll_test(
        self, table: Table, buyer: Participant, quote: Quote, availability: Availability
    ) -> AvailabilityResult:
        """Roll and log the whole test. No roll is stored, so neither Edge nor an amendment can change it."""


def parse_availability(text: str) -> Availability:
    match = re.fullmatch(r"([0-9]{1,2}) ?([RF]?)|[-–—]?", text.upper())
    if not match:
        raise UserError(
            f"The availability option must be a number up to 99, as in 4, 8R or 12F, not “{text}”."
        )
    return Availability(int(match[1] or 0), match[2] or "")


def get_pack_size(entry: ItemEntry | None) -> int:
    """Return the quantity that the price of `entry` is for, which is also its default quantity."""
    return entry.pack_size if isinstance(entry, AmmunitionEntry) else 1


def quote_order(order: Order, edition: Edition) -> Quote:
    """Price `order`. Its `price` for a catalogue item is an offer, which leaves the list price unchanged."""
    entry = _find_ordered_entry(order, edition)
    list_price = entry.price if entry and entry.price else order.price
    if list_price is None:
        raise UserError(
            f"{entry.name if entry else order.name} is not sold by itself. Give the price option."
        )
    quantity = order.quantity or get_pack_size(entry)
    price = list_price if order.price is None else order.price
    return Quote(
        name=entry.name if entry else order.name,
        quantity=quantity,
        cost=ceil(price * quantity / get_pack_size(entry)),
        list_cost=ceil(list_price * quantity / get_pack_size(entry)),
        availability=str(parse_availability(order.availability or (entry.availability if entry else ""))),
    )


def _find_ordered_entry(order: Order, edition: Edition) -> ItemEntry | None:
    """Return the entry for `order`. A partial name matches only if `order` has no price."""
    index = get_catalog_index(edition).items
    if order.price is not None:
        return index.find_entry(order.name)
    names = index.list_matching_names(order.name)
    if len(names) > 1:
        raise build_ambiguous_name_error("item", names)
    if not names:
        error = build_unknown_name_error("item in the catalogue", order.name, index.entries_by_name, "")
        raise UserError(f"{str(error).strip()} For another item, give its price.")
    return index.entries_by_name[names[0]]


def roll_availability(table: Table, participant: Participant, quote: Quote) -> AvailabilityResult:
    """Roll the availability test for `quote`, if it needs one."""
    edition = presets.get_edition(table)
    test, availability = AvailabilityTest.load(edition), parse_availability(quote.availability)
    entry = get_catalog_index(edition).items.find_entry(quote.name)
    catalog_availability = parse_availability(entry.availability) if entry else availability
    lines = []
    if catalog_availability != availability:
        lines.append(f"The catalogue's availability is {catalog_availability}, and this used {availability}.")
    if test.is_required(availability):
        result = test.roll_test(table, participant, quote, availability)
        return result._replace(lines=[*lines, *result.lines])
    if (lines or not entry) and availability.rating:
        lines.append(f"With no R or F, {availability} means legal goods, so there was no test.")
    elif lines:
        lines.append("There was no test.")
    return AvailabilityResult(True, lines)


def format_pool_expression(offer_dice: int) -> str:
    return f"{AVAILABILITY_POOL} + {offer_dice}" if offer_dice else AVAILABILITY_POOL

"""/gear: adding, removing, giving and buying items."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Annotated

from discord import app_commands
from discord.ext import commands

from bot.core.currency import CurrencyAmounts
from bot.core.errors import UserError
from bot.core.records import MAX_QUANTITY
from bot.table import character_access, character_search, gear_trades
from bot.table.characters import Character
from bot.table.gear import GearChange, Order
from bot.table.gear_trades import Purchase
from bot.table.ledger.actions import MAX_NUYEN_CHANGE
from bot.table.ledger.views import project_ledger
from bot.table.recipients import get_recipient
from bot.table.record_views import project_gear
from bot.table.state import Table
from bot.table.visibility import Participant
from cogs.table.records import get_gear_support
from cogs.table.render.ledger import format_balance, format_balance_change
from cogs.table.render.records import format_item
from cogs.ui.character_replies import render_character_change, requires_ephemeral_reply
from cogs.ui.commands import command
from cogs.ui.games import get_ledger_type
from cogs.ui.markdown import escape_markdown, format_bold, format_italic, join_parts
from cogs.ui.operations import Operations, Response
from cogs.ui.options import (
    ActingCharacterOption,
    IntegerOption,
    NameOption,
    Suggestion,
    TextOption,
    build_name_suggester,
    filter_matching_names,
)
from cogs.ui.reply import Button, Colour, Reply


def _suggest_held_items(table: Table, query: str, other_options: app_commands.Namespace) -> list[Suggestion]:
    character = character_access.get_editable_character(table, other_options.character)
    items = project_gear(character, table, get_gear_support(table)).items
    return [(name, name) for name in filter_matching_names(query, items)]


def _suggest_items(table: Table, query: str, other_options: app_commands.Namespace) -> list[Suggestion]:
    suggestions = []
    with suppress(UserError):  # The user has no such character.
        suggestions = _suggest_held_items(table, query, other_options)
    suggestions += [(name, name) for name in get_gear_support(table).search_catalog(table, query)]
    return list(dict.fromkeys(suggestions))


ItemOption = Annotated[str, NameOption("Such as Medkit, or a core book item", _suggest_items)]
HeldItemOption = Annotated[str, NameOption("Which item", _suggest_held_items)]
QuantityOption = Annotated[int, IntegerOption("How many: 1 by default, or 10 rounds", 1, MAX_QUANTITY)]
RecipientOption = Annotated[
    str, TextOption("To whom", build_name_suggester(character_search.index_visible_characters))
]


class GearCommands(commands.GroupCog, name="gear", description="What a character owns"):
    @command
    def add(
        self,
        table: Table,
        name: ItemOption,
        quantity: QuantityOption | None = None,
        character: ActingCharacterOption | None = None,
    ) -> Reply:
        """Put an item on your gear list, without paying"""
        holder = character_access.get_editable_character(table, character)
        change = get_gear_support(table).add_item(table, holder.participant, name, quantity)
        return _render_new_item(table, holder, change, "gear added", _format_change(table, holder, change))

    @command
    def remove(
        self,
        table: Table,
        name: HeldItemOption,
        quantity: Annotated[int, IntegerOption("How many, if not all", 1, MAX_QUANTITY)] | None = None,
        character: ActingCharacterOption | None = None,
    ) -> Reply:
        """Take an item off your gear list"""
        holder = character_access.get_editable_character(table, character)
        change = get_gear_support(table).remove_item(table, holder.participant, name, quantity)
        return render_character_change(
            table, holder.participant, "gear removed", _format_change(table, holder, change)
        )

    @command
    def give(
        self,
        table: Table,
        name: HeldItemOption,
        who: RecipientOption,
        quantity: QuantityOption | None = None,
        character: ActingCharacterOption | None = None,
    ) -> Response:
        """Give an item to another character"""
        giver = character_access.get_editable_character(table, character).participant
        recipient = get_recipient(table, giver, who, "giver")
        change = get_gear_support(table).transfer_item(table, giver, recipient, name, quantity)
        return _render_gift(table, giver, recipient, change)

    @command
    def buy(
        self,
        table: Table,
        name: ItemOption,
        quantity: QuantityOption | None = None,
        price: Annotated[
            int, IntegerOption("For one, or for 10 rounds, if not the book's", 0, MAX_NUYEN_CHANGE)
        ]
        | None = None,
        availability: Annotated[str, TextOption("Such as 8R or 12F, if not the book's")] = "",
        character: ActingCharacterOption | None = None,
    ) -> Reply:
        """Pay for an item from your ledger, with any availability test"""
        buyer = character_access.get_editable_character(table, character)
        order = Order(name, quantity, price, availability)
        purchase = gear_trades.buy_item(
            table, get_gear_support(table), get_ledger_type(table), buyer.participant, order
        )
        return _render_purchase(table, buyer, purchase)


def _format_notices(notices: Iterable[str]) -> list[str]:
    return [format_italic(escape_markdown(notice.replace("`", ""), 600)) for notice in notices]


def _format_change(table: Table, holder: Character, change: GearChange) -> list[str]:
    held_quantity = project_gear(holder, table, get_gear_support(table)).items.get(change.name, 0)
    total_text = (
        f"{held_quantity:,} on the list" if held_quantity > 1 or held_quantity != change.quantity else ""
    )
    return [
        join_parts(format_item(change.name, change.quantity), total_text),
        *_format_notices(change.notices),
    ]


def _render_new_item(
    table: Table,
    holder: Character,
    change: GearChange,
    title: str,
    lines: list[str],
    is_predicate: bool = False,
) -> Reply:
    reply = render_character_change(table, holder.participant, title, lines, is_predicate)
    if change.is_wearable:
        reply.buttons = [[Button("Wear", ("wear", holder.id))]]
    return reply


def _render_gift(table: Table, giver: Participant, recipient: Participant, change: GearChange) -> Operations:
    """Render a gift. If it involves an NPC, the channel sees only the side of the player's character."""
    item_text = format_item(change.name, change.quantity)
    lines = [f"{item_text} to {format_bold(recipient.name)}", *_format_notices(change.notices)]
    reply = render_character_change(table, giver, "gives", lines, is_predicate=True)
    if not requires_ephemeral_reply(table, giver, recipient):
        return [reply]
    reply.is_ephemeral = True
    side_replies = (
        render_character_change(table, giver, "gives away", [item_text], is_predicate=True),
        render_character_change(table, recipient, "receives", [item_text], is_predicate=True),
    )
    return [reply, *(side_reply for side_reply in side_replies if not side_reply.is_ephemeral)]


def _render_purchase(table: Table, buyer: Character, purchase: Purchase) -> Reply:
    quote, availability, change = purchase
    lines = [
        format_item(quote.name, quote.quantity),
        *(escape_markdown(line, 600) for line in availability.lines),
    ]
    if change is None:
        reply = render_character_change(
            table, buyer.participant, "finds no seller", [*lines, "Nothing was paid."], is_predicate=True
        )
        reply.colour = Colour.FAILURE
        return reply
    ledger = project_ledger(buyer, table, get_ledger_type(table))
    payment_line = join_parts(
        format_balance_change(CurrencyAmounts(nuyen=-quote.cost), ledger.currency_names)
        if quote.cost
        else "Free",
        quote.cost != quote.list_cost and f"list price {quote.list_cost:,}",
        f"{format_balance(ledger.balance, ledger.currency_names)} left",
    )
    return _render_new_item(
        table,
        buyer,
        change,
        "buys",
        [*lines, payment_line, *_format_notices(change.notices)],
        is_predicate=True,
    )

"""/ledger: experience and money, in any game."""

from typing import Annotated

from discord.ext import commands

from bot.core.currency import CurrencyAmounts
from bot.table import character_access, character_search, characters
from bot.table.ledger import actions as ledgers
from bot.table.ledger.actions import MAX_KARMA_CHANGE, MAX_NUYEN_CHANGE
from bot.table.ledger.views import project_ledger, project_ledger_history, project_ledgers, project_payment
from bot.table.state import Table
from cogs.table.render.ledger import (
    format_balance,
    format_balance_change,
    format_character_balance,
    render_award,
    render_ledger_page,
    render_payment,
)
from cogs.ui.buttons import ButtonContext, button
from cogs.ui.character_replies import render_character_change, render_character_list, requires_ephemeral_reply
from cogs.ui.commands import command
from cogs.ui.games import get_ledger_type
from cogs.ui.group_rolls import GroupParticipantsOption
from cogs.ui.markdown import escape_markdown
from cogs.ui.operations import Edit, Response
from cogs.ui.options import (
    ActingCharacterOption,
    IntegerOption,
    TextOption,
    ViewedCharacterOption,
    build_name_suggester,
)
from cogs.ui.reply import Reply

ReasonOption = Annotated[str, TextOption("What for")]
RecipientOption = Annotated[
    str, TextOption("Who receives it", build_name_suggester(character_search.index_visible_characters))
]


class LedgerCommands(
    commands.GroupCog, name="ledger", description="Karma and nuyen, or experience and money"
):
    @command
    def award(
        self,
        table: Table,
        karma: Annotated[
            int,
            IntegerOption(
                "Karma or experience for each. A minus takes it away", -MAX_KARMA_CHANGE, MAX_KARMA_CHANGE
            ),
        ] = 0,
        nuyen: Annotated[
            int,
            IntegerOption(
                "Nuyen or money for each. A minus takes it away", -MAX_NUYEN_CHANGE, MAX_NUYEN_CHANGE
            ),
        ] = 0,
        who: GroupParticipantsOption | None = None,
        reason: ReasonOption = "",
    ) -> Response:
        """GM: give karma and nuyen, or experience and money, to the whole team, or to some"""
        change, ledger_type = CurrencyAmounts(karma, nuyen), get_ledger_type(table)
        recipients = ledgers.award_currency(table, ledger_type, who, change, reason)
        reply = render_award(change, reason, project_ledgers(recipients, table, table.viewer, ledger_type))
        reply.is_ephemeral = requires_ephemeral_reply(table, *recipients)
        public_ledgers = project_ledgers(recipients, table, table.public_viewer, ledger_type)
        if reply.is_ephemeral and public_ledgers:
            return [reply, render_award(change, reason, public_ledgers)]
        return reply

    @command
    def spend(
        self,
        table: Table,
        karma: Annotated[int, IntegerOption("How much karma or experience", 0, MAX_KARMA_CHANGE)] = 0,
        nuyen: Annotated[int, IntegerOption("How much nuyen or money", 0, MAX_NUYEN_CHANGE)] = 0,
        reason: ReasonOption = "",
        character: ActingCharacterOption | None = None,
    ) -> Reply:
        """Spend your karma and nuyen, or experience and money"""
        actor = character_access.get_actor(table, character)
        participant, ledger_type = actor.participant, get_ledger_type(table)
        ledgers.spend_currency(table, ledger_type, participant, CurrencyAmounts(karma, nuyen), reason)
        ledger = project_ledger(actor, table, ledger_type)
        balance_line = f"{format_balance(ledger.balance, ledger.currency_names)} left"
        return render_character_change(
            table,
            participant,
            format_balance_change(CurrencyAmounts(-karma, -nuyen), ledger.currency_names),
            [escape_markdown(reason), balance_line],
        )

    @command
    def pay(
        self,
        table: Table,
        who: RecipientOption,
        nuyen: Annotated[int, IntegerOption("How much nuyen or money", 1, MAX_NUYEN_CHANGE)],
        reason: ReasonOption = "",
        character: ActingCharacterOption | None = None,
    ) -> Response:
        """Give some of your nuyen or money to another character"""
        payer, ledger_type = character_access.get_actor(table, character).participant, get_ledger_type(table)
        recipient = ledgers.pay_money(table, ledger_type, payer, who, nuyen, reason)
        payment = project_payment(payer, recipient, table, table.viewer, ledger_type)
        public_payment = project_payment(payer, recipient, table, table.public_viewer, ledger_type)
        reply = render_payment(nuyen, reason, payment)
        # A public reply would also show the `who` option.
        reply.is_ephemeral = payment != public_payment or public_payment.is_recipient_secret
        if reply.is_ephemeral and public_payment.ledgers:
            return [reply, render_payment(nuyen, reason, public_payment)]
        return reply

    @command
    def show(self, table: Table, character: ViewedCharacterOption | None = None) -> Response:
        """See a character's ledger. A GM who names nobody sees the team's balances"""
        ledger_type = get_ledger_type(table)
        if character or not characters.should_create_npcs(table):
            target = character_access.get_readable_character(table, character)
            return render_ledger_page(project_ledger_history(target, table, ledger_type), 0)
        lines = {
            player_character.participant: format_character_balance(
                project_ledger(player_character, table, ledger_type)
            )
            for player_character in characters.list_player_characters(table)
        }
        return render_character_list(table, "Balances", lines.get, "No player has a character here yet.")


@button("ledger", "/ledger show")
def show_ledger_page(context: ButtonContext, character_id: int, offset: int) -> Response:
    character = characters.get_by_id(context.table, character_id)
    history = project_ledger_history(character, context.table, get_ledger_type(context.table))
    return [Edit(render_ledger_page(history, offset))]

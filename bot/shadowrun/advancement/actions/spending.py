"""Prompt for an advancement, and apply it to the sheet and the ledger together."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from msgspec import json

from bot.core.currency import CurrencyAmounts
from bot.core.errors import UserError
from bot.shadowrun.advancement.actions.pricing import price_improvement
from bot.shadowrun.advancement.parse import parse_improvement
from bot.shadowrun.advancement.rules.improvements import Advancement
from bot.shadowrun.characters.actions import character_models
from bot.shadowrun.characters.actions.character_models import get_character_model
from bot.shadowrun.characters.parse.validation import validate_sheet
from bot.shadowrun.characters.rows import ShadowrunLedger
from bot.shadowrun.characters.rules.skills import Stat
from bot.shadowrun.dice.actions.presets import get_rule_set
from bot.shadowrun.dice.rules.edge import EdgePool
from bot.table import character_access, characters, confirmations
from bot.table.ledger import actions as ledgers
from bot.table.ledger.rows import get_ledger
from bot.table.state import Table
from bot.table.visibility import Participant


class AdvancementPrompt(NamedTuple):
    participant: Participant
    advancement: Advancement
    remaining_karma: int  # After the advancement.
    confirmation_id: int


def request_confirmation(table: Table, name: str | None, text: str) -> AdvancementPrompt:
    character = character_access.get_editable_character(table, name)
    advancement = _price_text(table, character.participant, text)
    validate_sheet(advancement.sheet)
    karma = get_ledger(table, ShadowrunLedger, character.participant).balance.karma
    if advancement.cost > karma:
        raise UserError(
            f"{advancement.description} costs {advancement.cost} karma, and {character.name} has {karma:,}."
        )
    payload = json.encode((text, advancement.description, advancement.cost)).decode()
    confirmation = confirmations.create_confirmation(table, character.id, payload)
    return AdvancementPrompt(
        character.participant, advancement, karma - advancement.cost, confirmation.event_id
    )


def spend_karma(table: Table, confirmation_id: int) -> tuple[Participant, Advancement]:
    """Price the confirmed improvement again, and apply it if its description and cost are unchanged."""
    confirmation = confirmations.consume_confirmation(table, confirmation_id)
    participant = characters.require_control_by_id(table, confirmation.subject_id)
    text, description, cost = json.decode(confirmation.payload, type=tuple[str, str, int])
    advancement = _price_text(table, participant, text)
    if (advancement.description, advancement.cost) != (description, cost):
        raise UserError("The sheet or the rule set has changed since I asked. Use /character advance again.")
    ledgers.spend_currency(table, ShadowrunLedger, participant, CurrencyAmounts(karma=cost), description)
    model = get_character_model(table, participant)
    if model.edge and (added_edge := advancement.sheet.get_rating(Stat.EDGE) - model.edge.rating):
        # Ruling: each new point is available at once, and replaces a burnt point if there is one.
        remaining, rating, burnt = model.edge
        edge = EdgePool(remaining + added_edge, rating + added_edge, max(0, burnt - added_edge))
        character_models.save_model(table, participant, model.with_edge(edge))
    character_models.set_sheet(table, participant, advancement.sheet)
    return participant, advancement


def iter_allowed_advancements(
    table: Table, participant: Participant, texts: Iterable[str]
) -> Iterator[tuple[str, Advancement]]:
    """Yield each of `texts` that the rules allow, with its advancement. The karma balance is ignored."""
    for text in texts:
        with suppress(UserError):
            yield text, _price_text(table, participant, text)


def _price_text(table: Table, participant: Participant, text: str) -> Advancement:
    sheet = get_character_model(table, participant).sheet
    return price_improvement(sheet, parse_improvement(text, sheet), get_rule_set(table).karma_costs)

"""The availability test: Negotiation + Charisma against the item's availability, which sets the wait."""

from bot.core.durations import format_duration
from bot.core.formatting import format_count
from bot.shadowrun.characters.actions.pools import resolve_pool
from bot.shadowrun.checks.actions.opposed import OpposedTest
from bot.shadowrun.checks.actions.pool_rolls import Subroll, roll_subroll
from bot.shadowrun.checks.rules.availability import Availability
from bot.shadowrun.dice.actions import presets
from bot.shadowrun.editions.sr5.rules.availability import compute_offer_dice, compute_wait_minutes
from bot.shadowrun.sheets.actions.purchases import GLITCH_NOTICE, AvailabilityTest, format_pool_expression
from bot.table import rolls
from bot.table.gear import AvailabilityResult, Quote
from bot.table.rolls import RollOptions
from bot.table.state import Table
from bot.table.visibility import Participant, Visibility


class Sr5AvailabilityTest(AvailabilityTest):
    def is_required(self, availability: Availability) -> bool:
        """Ruling: legal goods need the test too, if they have a rating."""
        return bool(availability.rating)

    def roll_test(
        self, table: Table, buyer: Participant, quote: Quote, availability: Availability
    ) -> AvailabilityResult:
        expression = format_pool_expression(compute_offer_dice(quote.list_cost, quote.cost))
        buyer_roll, item_roll = _roll_pools(table, buyer, expression, availability, quote.name).subrolls
        dice_result, item_hits = buyer_roll.dice_result, item_roll.dice_result.hits
        is_critical_glitch = dice_result.is_glitch and not dice_result.hits
        net_hits = dice_result.hits - item_hits
        is_available = net_hits >= 0 and not is_critical_glitch
        duration = format_duration(60 * compute_wait_minutes(quote.list_cost, net_hits))
        dice_text = format_count(buyer_roll.pool.size, "die", "dice")
        lines = [
            f"Availability {availability} · {dice_text}: {expression}",
            f"Hits: {_format_hits(buyer_roll)} against {item_hits}",
            f"Delivery takes {duration}." if is_available else f"Try again after {duration}.",
        ]
        if dice_result.is_glitch:
            lines.append(GLITCH_NOTICE)
        return AvailabilityResult(is_available, lines)


def _roll_pools(
    table: Table, buyer: Participant, expression: str, availability: Availability, label: str
) -> OpposedTest:
    pool = resolve_pool(table, buyer, expression)
    item_pool = resolve_pool(table, rolls.UNNAMED_OPPONENT, str(availability.rating))
    options = RollOptions(None, label, Visibility.BLIND if buyer.is_npc else Visibility.EVERYONE)
    test = rolls.begin_roll(table, OpposedTest(rule_set_name=presets.get_preset_name(table)), options)
    test = roll_subroll(table, test, buyer, pool)
    test = rolls.commit_revision(table, roll_subroll(table, test, rolls.UNNAMED_OPPONENT, item_pool))
    table.delete_row(test)
    return test


def _format_hits(subroll: Subroll) -> str:
    dice_result, limit = subroll.dice_result, subroll.pool.limit
    if not (limit and limit.max_hits):
        return f"{dice_result.hits} (the sheet gives no Social limit)"
    if dice_result.rolled_hits > dice_result.hits:
        return f"{dice_result.hits} ({dice_result.rolled_hits} rolled, {limit.type} {limit.max_hits})"
    return str(dice_result.hits)


STRATEGY = Sr5AvailabilityTest()

"""The figures of the availability test, which is an extended test."""

from bot.shadowrun.checks.rules.availability import compute_uncapped_offer_dice

MAX_OFFER_DICE = 10
_INTERVAL_HOURS_BY_MAX_PRICE = {100: 12, 1_000: 24, 10_000: 48}
_MAX_INTERVAL_HOURS = 7 * 24


def get_interval_hours(list_price: int) -> int:
    intervals = (
        hours for max_price, hours in _INTERVAL_HOURS_BY_MAX_PRICE.items() if list_price <= max_price
    )
    return next(intervals, _MAX_INTERVAL_HOURS)


def compute_offer_dice(list_price: int, offer: int) -> int:
    return min(MAX_OFFER_DICE, compute_uncapped_offer_dice(list_price, offer))

"""The figures of the availability test, which is an opposed test."""

from bisect import bisect_left

from bot.shadowrun.checks.rules.availability import compute_uncapped_offer_dice

MAX_OFFER_DICE = 12
_MAX_PRICES = (100, 1_000, 10_000, 100_000)
_DELIVERY_HOURS = (6, 24, 2 * 24, 7 * 24, 30 * 24)  # Up to each of `_MAX_PRICES`, and then above the last.


def compute_wait_minutes(list_price: int, net_hits: int) -> int:
    """Return the time until delivery, or until the next attempt if `net_hits` is negative."""
    base_minutes = 60 * _DELIVERY_HOURS[bisect_left(_MAX_PRICES, list_price)]
    return round(base_minutes / net_hits) if net_hits > 0 else 2 * base_minutes


def compute_offer_dice(list_price: int, offer: int) -> int:
    return min(MAX_OFFER_DICE, compute_uncapped_offer_dice(list_price, offer))

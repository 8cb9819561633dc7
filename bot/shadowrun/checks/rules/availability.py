"""What every edition's availability test uses."""

from typing import NamedTuple

AVAILABILITY_POOL = "Negotiation + Charisma"
_OFFER_DICE_PER_LIST_PRICE = 4  # One die for each further 25%.


class Availability(NamedTuple):
    rating: int = 0
    legality: str = ""  # R (restricted), F (forbidden), or empty if legal.

    def __str__(self) -> str:
        return f"{self.rating}{self.legality}"


def compute_uncapped_offer_dice(list_price: int, offer: int) -> int:
    """Return the bonus dice for an `offer` above `list_price`, before the edition's maximum."""
    if not list_price or offer <= list_price:
        return 0
    return _OFFER_DICE_PER_LIST_PRICE * (offer - list_price) // list_price

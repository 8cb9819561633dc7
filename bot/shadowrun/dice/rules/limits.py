"""Limits, which cap the hits of a fifth-edition test."""

from enum import StrEnum
from typing import NamedTuple

MAX_LIMIT = 100


class LimitType(StrEnum):
    """What sets a limit. Each value is also the modifier target through which an effect changes it."""

    PHYSICAL = "Physical limit"
    MENTAL = "Mental limit"
    SOCIAL = "Social limit"
    ASTRAL = "Astral limit"
    ACCURACY = "Accuracy limit"
    HANDLING = "Handling limit"
    SENSOR = "Sensor limit"
    FORCE = "Force limit"
    LEVEL = "Level limit"
    ATTACK = "Attack limit"
    SLEAZE = "Sleaze limit"
    DATA_PROCESSING = "Data Processing limit"
    FIREWALL = "Firewall limit"
    MANUAL = "limit"  # A number that the user typed.


class Limit(NamedTuple):
    type: LimitType
    max_hits: int | None  # None if it is unknown. No hits are then dropped, and the card says so.


NO_LIMIT = Limit(LimitType.MANUAL, 0)  # In a `PoolSpec`, it overrides the skill's usual limit.

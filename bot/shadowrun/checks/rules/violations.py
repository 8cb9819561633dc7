"""Violations of the turn order, which a roll records."""

from enum import StrEnum


class ActionViolation(StrEnum):
    """A violation for the GM to rule on. The bot reports it, and never blocks the action."""

    OUT_OF_TURN = "out of turn"
    NO_ACTION_LEFT = "no action left"
    SURPRISED = "surprised"

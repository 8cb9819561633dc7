"""The called shots."""

from enum import StrEnum

CALLED_SHOT_MODIFIER = -4
VITALS_DAMAGE = 2
SHAKE_UP_SCORE_CHANGE = -5


class CalledShot(StrEnum):
    VITALS = "vitals"
    HARDER_KNOCK = "harder knock"
    SHAKE_UP = "shake up"
    DIRTY_TRICK = "dirty trick"  # Also the name of the condition that it causes.
    KNOCK_DOWN = "knock down"

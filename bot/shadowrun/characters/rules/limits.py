"""Bounds on a sheet's values. Decoding enforces them, so they also apply to an edited export."""

from typing import Annotated

from msgspec import Meta

FULL_ESSENCE = 6
MAX_RATING = 50
MAX_EDGE_RATING = 20
MAX_SPEED = 5000
MAX_PASSES = 4
MAX_INITIATIVE_DICE = 5
MAX_ESSENCE = 24  # A critter's may exceed 6.
MAX_NOTE_LENGTH = 500
MAX_EFFECTS = 30
MAX_SUSTAINED_SPELLS = 20
MAX_AMMO_ROUNDS = 1000
MAX_SHEET_ENTRIES = 200  # Per collection, such as skills, qualities or weapons.

Name = Annotated[str, Meta(max_length=100)]
Rating = Annotated[int, Meta(ge=0, le=MAX_RATING)]
Modifier = Annotated[int, Meta(ge=-MAX_RATING, le=MAX_RATING)]
VehicleRating = Annotated[int, Meta(ge=-MAX_RATING, le=MAX_SPEED)]
ENTRY_COUNT_CONSTRAINT = Meta(max_length=MAX_SHEET_ENTRIES)

"""Initiative order. Ruling: it is rolled once per fight, and ties are resolved as in a contest."""

from collections import Counter
from collections.abc import Container, Iterable
from random import Random

from msgspec import field
from msgspec.structs import replace

from bot.coldsun.rules.checks import CHECK_DICE_COUNT, calculate_opposed_rank
from bot.core.dice import Faces, roll_dice
from bot.core.value import ValueObject

MAX_TIEBREAKER_ROLLS = 10  # A tie that remains after these rolls is resolved by join order.


class InitiativeEntry(ValueObject, frozen=True):
    character_id: int = field(name="id")
    modifier: int
    # The first result determines the score; the others are tiebreakers.
    rolled_faces: tuple[Faces, ...] = field(name="throws")
    correction: int = 0
    has_acted: bool = field(name="done", default=False)  # In the current round.
    # The entry is kept after leaving, so that rejoining does not reroll initiative.
    has_left: bool = field(name="left", default=False)

    @property
    def score(self) -> int:
        return calculate_opposed_rank(self.rolled_faces[0], self.modifier)[0] + self.correction

    @property
    def rank(self) -> tuple[int, ...]:
        return self.score, self.modifier, *map(sum, self.rolled_faces[1:])


def resolve_ties(entries: Iterable[InitiativeEntry], rng: Random) -> tuple[InitiativeEntry, ...]:
    """Roll tiebreakers for entries with equal score and modifier, until their ranks differ."""
    entries = tuple(entries)
    for depth in range(2, 2 + MAX_TIEBREAKER_ROLLS):
        rank_counts = Counter(entry.rank[:depth] for entry in entries if len(entry.rank) >= depth)
        entries = tuple(
            _roll_tiebreaker(entry, rng) if rank_counts[entry.rank] > 1 else entry for entry in entries
        )
    return entries


def _roll_tiebreaker(entry: InitiativeEntry, rng: Random) -> InitiativeEntry:
    return replace(entry, rolled_faces=(*entry.rolled_faces, roll_dice(rng, CHECK_DICE_COUNT)))


def sort_by_initiative(entries: Iterable[InitiativeEntry]) -> list[InitiativeEntry]:
    """Return the entries that are still in the fight, highest rank first."""
    active_entries = (entry for entry in entries if not entry.has_left)
    return sorted(active_entries, key=lambda entry: entry.rank, reverse=True)


def delay_entry(entry: InitiativeEntry, next_entry: InitiativeEntry) -> InitiativeEntry:
    """Ruling: a delay lowers the score to 1 below that of `next_entry`, for the rest of the fight."""
    return replace(entry, correction=entry.correction + min(0, next_entry.score - 1 - entry.score))


def find_next_entry(
    entries: Iterable[InitiativeEntry], eligible_ids: Container[int]
) -> InitiativeEntry | None:
    """Return the highest-ranked entry in `eligible_ids` that has not acted in this round."""
    for entry in sort_by_initiative(entries):
        if entry.character_id in eligible_ids and not entry.has_acted:
            return entry
    return None

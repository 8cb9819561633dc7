"""Random sources and `roll_dice`, through which every die is rolled."""

from collections.abc import Iterable
from typing import Protocol

Faces = tuple[int, ...]


class RandomSource(Protocol):
    def randint(self, a: int, b: int, /) -> int: ...


class ReplaySource:
    """A `RandomSource` that returns the recorded `faces` of an earlier roll, in order."""

    def __init__(self, faces: Iterable[int]) -> None:
        self._faces = iter(faces)

    def randint(self, a: int, b: int, /) -> int:
        return next(self._faces)


def roll_dice(rng: RandomSource, count: int, sides: int = 6) -> Faces:
    """Roll `count` dice, with exactly one `rng.randint` call per die."""
    return tuple([rng.randint(1, sides) for _ in range(count)])

"""A probability type that distinguishes certainty from near-certainty."""

from collections.abc import Iterable
from typing import NamedTuple, Self


class Probability(NamedTuple):
    """The weights for and against an event. Both are stored because 1 - 1e-20 rounds to 1.0."""

    true_weight: float
    false_weight: float

    @classmethod
    def from_cases(cls, cases: Iterable[tuple[bool, float]]) -> Self:
        """Sum `cases`, each a pair of whether the event occurs and its weight."""
        weights = [0.0, 0.0]
        for occurs, weight in cases:
            weights[occurs] += weight
        return cls(true_weight=weights[True], false_weight=weights[False])

    @property
    def value(self) -> float:
        return self.true_weight / (self.true_weight + self.false_weight)

"""A character's Edge pool."""

from typing import NamedTuple, Self


class EdgePool(NamedTuple):
    remaining: int
    rating: int
    burnt: int = 0

    def __str__(self) -> str:
        return f"Edge {self.remaining}/{self.rating}"

    def with_remaining(self, points: int) -> Self:
        """Return a copy with `points` remaining, capped at the rating."""
        return self._replace(remaining=min(points, self.rating))

    def burn_point(self) -> Self:
        """Return a copy with the rating permanently reduced by 1. No remaining points are required."""
        return self._replace(rating=self.rating - 1, burnt=self.burnt + 1).with_remaining(self.remaining)

    def with_rating(self, rating: int) -> Self:
        """Return a copy with a new `rating` and no added points. Burnt points reduce any increase."""
        if rating > self.rating:
            rating = max(self.rating, rating - self.burnt)
        return self._replace(rating=rating).with_remaining(self.remaining)

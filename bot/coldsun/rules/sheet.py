"""A character sheet (named modifiers, Defense, vitality and wound points) and its current health."""

from typing import NamedTuple

from bot.coldsun.rules.checks import DamageAmount
from bot.coldsun.rules.modifiers import Modifier
from bot.core.value import ValueObject

MAX_WEAPONS = 25  # The capacity of the Attack form's select menu.


class Weapon(ValueObject, frozen=True):
    modifiers: str  # Parsed at each attack, so that it follows changes to the sheet.
    damage: str


class Sheet(ValueObject, frozen=True):
    modifiers: dict[str, tuple[Modifier, ...]] = {}
    vitality: int = 0
    wounds: int = 0
    defense: int | None = None
    initiative: int | None = None
    weapons: dict[str, Weapon] = {}


class LostPoints(ValueObject, frozen=True):
    vitality: int = 0
    wounds: int = 0


class Health(NamedTuple):
    sheet: Sheet
    lost_points: LostPoints

    @property
    def vitality(self) -> int:
        return max(0, self.sheet.vitality - self.lost_points.vitality)

    @property
    def wounds(self) -> int:
        return max(0, self.sheet.wounds - self.lost_points.wounds)

    @property
    def has_points(self) -> bool:
        return bool(self.sheet.vitality or self.sheet.wounds)

    @property
    def is_down(self) -> bool:
        """Ruling: a character is down at 0 wound points, or at 0 vitality if the sheet has no wounds."""
        return self.has_points and not (self.wounds if self.sheet.wounds else self.vitality)

    def split_damage(self, amount: DamageAmount) -> LostPoints:
        """Return the points of `amount` per track, including any excess over the last track."""
        if not self.sheet.wounds:
            return LostPoints(vitality=amount.points)
        vitality_damage = 0 if amount.is_wound_damage else min(amount.points, self.vitality)
        return LostPoints(vitality_damage, amount.points - vitality_damage)

    def calculate_total_loss(self, amount: DamageAmount) -> LostPoints:
        """Return all lost points after `amount`. Ruling: damage beyond vitality goes to wound points."""
        split = self.split_damage(amount)
        vitality_damage = min(split.vitality, self.vitality)
        wound_damage = min(split.wounds, self.wounds)
        return LostPoints(
            self.sheet.vitality - self.vitality + vitality_damage,
            self.sheet.wounds - self.wounds + wound_damage,
        )

"""Alchemical preparations."""

from bot.core.value import ValueObject
from bot.shadowrun.characters.rules.magic import Spell

ALCHEMY = "Alchemy"
COMMAND_TRIGGER = "command"
FULL_STRENGTH_HOURS_PER_POTENCY = 2


class Preparation(ValueObject, frozen=True):
    id: int  # Id of the roll that created it.
    spell: Spell
    force: int
    potency: int
    trigger: str

    @property
    def full_strength_hours(self) -> int:
        return FULL_STRENGTH_HOURS_PER_POTENCY * self.potency

    def compute_potency(self, age_hours: int) -> int:
        """Return the Potency, which falls by 1 for each of `age_hours` beyond `full_strength_hours`."""
        return max(0, self.potency - max(0, age_hours - self.full_strength_hours))

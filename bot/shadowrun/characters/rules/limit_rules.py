"""The interface through which a pool gets its limit."""

from abc import abstractmethod

from bot.shadowrun.characters.rules.character_model import CharacterModel
from bot.shadowrun.dice.rules.editions import EditionStrategy
from bot.shadowrun.dice.rules.limits import Limit, LimitType


class LimitRules(EditionStrategy):
    module_name = "rules.limits"

    @abstractmethod
    def compute_limit(self, model: CharacterModel, limit_type: LimitType, skill: str = "") -> Limit | None:
        """Return the limit of `model`, including effects, or None if the edition has no limits.

        `skill` selects the weapon whose Accuracy applies.
        """

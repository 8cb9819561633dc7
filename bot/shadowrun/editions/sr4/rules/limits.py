"""Fourth edition has no limits."""

from bot.shadowrun.characters.rules.character_model import CharacterModel
from bot.shadowrun.characters.rules.limit_rules import LimitRules
from bot.shadowrun.dice.rules.limits import Limit, LimitType


class Sr4LimitRules(LimitRules):
    def compute_limit(self, model: CharacterModel, limit_type: LimitType, skill: str = "") -> Limit | None:
        return None


STRATEGY = Sr4LimitRules()

"""Biofeedback and dumpshock, which Firewall helps to resist unless the device is bricked."""

from bot.shadowrun.characters.rules.character_model import CharacterModel
from bot.shadowrun.characters.rules.pools import Pool, PoolPurpose
from bot.shadowrun.characters.rules.skills import Stat
from bot.shadowrun.combat.rules.cybercombat import FeedbackRules
from bot.shadowrun.editions.sr5.rules.matrix_pools import build_rating_pool


class Sr5FeedbackRules(FeedbackRules):
    dumpshock_value = 6

    def build_resistance_pool(self, model: CharacterModel, purpose: PoolPurpose) -> Pool:
        rating_names = (Stat.WILLPOWER,) if model.is_crashed else (Stat.WILLPOWER, Stat.FIREWALL)
        return build_rating_pool(model, rating_names, purpose)


STRATEGY = Sr5FeedbackRules()

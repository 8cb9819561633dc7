"""Biofeedback and dumpshock, which the Biofeedback Filter program helps to resist."""

from bot.shadowrun.characters.rules.character_model import CharacterModel
from bot.shadowrun.characters.rules.pools import Pool, PoolPurpose
from bot.shadowrun.characters.rules.programs import Program
from bot.shadowrun.characters.rules.skills import Stat
from bot.shadowrun.combat.rules.cybercombat import FeedbackRules, build_pool_with_program


class Sr4FeedbackRules(FeedbackRules):
    dumpshock_value = 5

    def build_resistance_pool(self, model: CharacterModel, purpose: PoolPurpose) -> Pool:
        return build_pool_with_program(model, Stat.WILLPOWER, Program.BIOFEEDBACK, purpose)


STRATEGY = Sr4FeedbackRules()

"""Fourth edition has no noise."""

from bot.shadowrun.characters.actions.noise import NoiseRules
from bot.table.state import Table
from bot.table.visibility import Participant


class Sr4NoiseRules(NoiseRules):
    def get_noise(self, table: Table, participant: Participant) -> int:
        return 0


STRATEGY = Sr4NoiseRules()

"""The noise that a persona's connection records."""

from bot.shadowrun.characters.actions.noise import NoiseRules
from bot.shadowrun.editions.sr5.actions.matrix_state import get_matrix_state
from bot.table.state import Table
from bot.table.visibility import Participant


class Sr5NoiseRules(NoiseRules):
    def get_noise(self, table: Table, participant: Participant) -> int:
        return get_matrix_state(table, participant).connection.noise


STRATEGY = Sr5NoiseRules()

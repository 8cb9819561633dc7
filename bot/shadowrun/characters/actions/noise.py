"""The interface through which a rigger's model gets the noise on their connection."""

from abc import abstractmethod

from bot.shadowrun.dice.rules.editions import EditionStrategy
from bot.table.state import Table
from bot.table.visibility import Participant


class NoiseRules(EditionStrategy):
    module_name = "actions.noise"

    @abstractmethod
    def get_noise(self, table: Table, participant: Participant) -> int:
        """Return the dice that noise subtracts from the wireless actions of `participant`."""

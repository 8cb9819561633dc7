"""The interface for called shots."""

from abc import abstractmethod
from typing import ClassVar

from bot.core.errors import UserError
from bot.shadowrun.characters.rules.pools import Pool
from bot.shadowrun.combat.actions.attack_setup import AttackSetup
from bot.shadowrun.combat.rules.attack_profiles import WeaponProfile
from bot.shadowrun.dice.rules.editions import EditionStrategy
from bot.table.state import Table
from bot.table.visibility import Participant


class CalledShotActions(EditionStrategy):
    module_name = "actions.called_shots"

    hints_by_value: ClassVar[dict[str, str]]  # The suggestions for the `called` option.

    @abstractmethod
    def apply_called_shot(
        self, table: Table, setup: AttackSetup, profile: WeaponProfile, pool: Pool, text: str
    ) -> tuple[WeaponProfile, Pool]:
        """Return `profile` and `pool` for the shot that `text` names. Raise `UserError` if it is invalid."""


def get_called_shot_target(setup: AttackSetup) -> Participant:
    if not setup.single_target:
        raise UserError("A called shot is at one target, and never with a blast.")
    return setup.single_target

"""The interface for recoil and rate of fire."""

from abc import abstractmethod

from bot.shadowrun.characters.rules.character_model import CharacterModel
from bot.shadowrun.characters.rules.weapons import FireMode, Weapon
from bot.shadowrun.dice.rules.editions import EditionStrategy
from bot.shadowrun.initiative.rules.combatant import Combatant


class RecoilRules(EditionStrategy):
    """`round_count` is this attack's rounds that cause recoil, and `previous_round_count` earlier ones'."""

    module_name = "rules.recoil"

    def count_recoil_rounds(self, weapon: Weapon, fire_mode: FireMode, rounds_fired: int) -> int:
        """Return how many of `rounds_fired` cause recoil."""
        has_recoil = weapon.modes and not (weapon.melee or fire_mode is FireMode.SUPPRESS)
        return rounds_fired if has_recoil else 0

    @abstractmethod
    def get_previous_round_count(self, combatant: Combatant) -> int:
        """Return the rounds whose recoil still affects `combatant`."""

    @abstractmethod
    def compute_modifier(
        self, model: CharacterModel, weapon: Weapon, round_count: int, previous_round_count: int
    ) -> int:
        """Return the recoil penalty. Raise `MissingStatError` if it depends on a stat that `model` lacks."""

    @abstractmethod
    def is_fire_rate_exceeded(self, weapon: Weapon, round_count: int, previous_round_count: int) -> bool:
        """Return whether `weapon` cannot fire `round_count` more rounds in this action phase."""

"""The interface for the parts of an attack pool that differ by edition."""

from abc import abstractmethod
from typing import ClassVar

from bot.shadowrun.characters.rules.character_model import CharacterModel
from bot.shadowrun.characters.rules.pools import Term
from bot.shadowrun.characters.rules.ranges import RangeBand
from bot.shadowrun.characters.rules.weapons import Weapon
from bot.shadowrun.combat.rules.attack_profiles import WeaponProfile
from bot.shadowrun.dice.rules.editions import EditionStrategy
from bot.shadowrun.dice.rules.limits import Limit
from bot.shadowrun.dice.rules.rulesets import RuleSet


class AttackRules(EditionStrategy):
    module_name = "rules.attacks"

    range_bands: ClassVar[tuple[RangeBand, ...]]
    astral_attacks: ClassVar[tuple[Weapon, ...]]  # Those that need no weapon. The first is the default.

    @abstractmethod
    def adapt_weapon_focus(self, weapon: Weapon) -> Weapon:
        """Return the weapon focus `weapon` as an astral attacker uses it."""

    @abstractmethod
    def compute_max_aim_count(self, model: CharacterModel, skill_rating: int | None) -> int | None:
        """Return how many Take Aim actions count, or None if the rating that limits them is unknown."""

    @abstractmethod
    def compute_limit(self, model: CharacterModel, weapon: Weapon, skill: str | None) -> Limit | None:
        """Return the limit of an attack with `weapon`, or None if the edition has no limits."""

    @abstractmethod
    def apply_melee_modifiers(
        self, profile: WeaponProfile, reach: int, defender: CharacterModel
    ) -> tuple[WeaponProfile, list[Term]]:
        """Return `profile` and the attack pool's terms, given the attacker's total `reach`."""

    @abstractmethod
    def list_range_terms(self, band: RangeBand, rule_set: RuleSet) -> list[Term]:
        """Return the terms for `band` that the environment's terms do not include."""

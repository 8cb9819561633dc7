"""The interface for drones: what they roll on their own, by remote control and with a jumped-in rigger."""

from abc import abstractmethod
from typing import TYPE_CHECKING, ClassVar

from bot.shadowrun.characters.rules.damage import Track
from bot.shadowrun.characters.rules.effects import Effect, ModifierTarget
from bot.shadowrun.dice.rules.editions import EditionStrategy
from bot.shadowrun.dice.rules.limits import Limit

if TYPE_CHECKING:  # Both modules import this one.
    from bot.shadowrun.characters.rules.character_model import CharacterModel
    from bot.shadowrun.characters.rules.pools import PoolSpec

# A controller's modifiers to skills and to these targets also apply to their vehicle.
_INHERITED_MODIFIER_TARGETS = {ModifierTarget.DICE, ModifierTarget.SCORE}


class RiggingRules(EditionStrategy):
    module_name = "rules.rigging"

    has_remote_mode: ClassVar[bool]  # If false, remote control is a pool with the Command program.
    damage_modifier_targets: ClassVar[tuple[str, ...]]  # What a vehicle's own wound modifier lowers.

    @abstractmethod
    def list_inherited_effects(self, controller: CharacterModel) -> list[Effect]:
        """Return the effects that apply to a vehicle because `controller` operates it."""

    @abstractmethod
    def substitute_skill(self, vehicle: CharacterModel, pool_spec: PoolSpec) -> PoolSpec:
        """Return what `vehicle` rolls for `pool_spec`: an autosoft, or the skill of its controller."""

    @abstractmethod
    def is_rolled_by_vehicle(self, pool_spec: PoolSpec) -> bool:
        """Return whether a jumped-in rigger rolls `pool_spec` through their vehicle."""

    @abstractmethod
    def adjust_limit(self, vehicle: CharacterModel, limit: Limit | None) -> Limit | None:
        """Return `limit` as the controller of `vehicle`, if any, changes it."""

    @abstractmethod
    def compute_threshold_reduction(self, vehicle: CharacterModel) -> int:
        """Return the amount to subtract from the threshold of a vehicle test."""

    @abstractmethod
    def find_biofeedback_track(self, rigger: CharacterModel) -> Track | None:
        """Return the track of the biofeedback that `rigger` takes from a vehicle, or None for no damage."""


def list_inherited_modifiers(controller: CharacterModel, effect: Effect) -> list[Effect]:
    """Return the part of `effect` that applies to the vehicle of `controller`, as a list of at most one."""
    modifiers = {
        target: amount
        for target, amount in effect.modifiers.items()
        if target in _INHERITED_MODIFIER_TARGETS or target in controller.sheet.skill_table.skills
    }
    return [Effect(f"rigger's {effect.source}", modifiers)] if modifiers else []

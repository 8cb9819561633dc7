"""The interface for a hit's secondary effects, such as knockdown and electric shock."""

from abc import abstractmethod
from collections.abc import Sequence
from math import inf
from typing import ClassVar, NamedTuple

from bot.shadowrun.characters.rules.character_model import CharacterModel
from bot.shadowrun.characters.rules.effects import Effect
from bot.shadowrun.characters.rules.pools import Pool
from bot.shadowrun.combat.rules.attack_profiles import AttackProfile, ProgramProfile, WeaponProfile
from bot.shadowrun.dice.rules.editions import EditionStrategy

AUTOMATIC_KNOCKDOWN_BOXES = 10


class Hit(NamedTuple):
    model: CharacterModel  # The target.
    profile: AttackProfile
    net_hits: int
    boxes: int  # After resistance.
    element_test_hits: int | None  # None if no element test was rolled.
    previous_effects: Sequence[Effect]  # Those of `HitRules.effect_sources` that the target already had.
    element_threshold: int = 0


class HitOutcome(NamedTuple):
    effects: Sequence[Effect] = ()
    score_change: int = 0
    matrix_boxes: int = 0  # Unresisted Matrix damage to a vehicle.
    is_knockdown_unknown: bool = False  # True if the sheet lacks a stat that the knockdown check needs.


class HitRules(EditionStrategy):
    """An element test follows the resistance test, to avoid the effect of the damage's element."""

    module_name = "rules.hit_effects"

    effect_sources: ClassVar[tuple[str, ...]]  # Every effect that a hit can cause.

    @abstractmethod
    def list_required_stats(self, profile: AttackProfile) -> list[str]:
        """Return the stats that the effects of `profile` need, beyond those of the resistance test."""

    @abstractmethod
    def build_element_pool(self, model: CharacterModel, profile: AttackProfile, net_hits: int) -> Pool | None:
        """Return the element test's pool, or None if `profile` calls for no such test."""

    @abstractmethod
    def get_element_threshold(self, net_hits: int) -> int:
        """Return the element test's threshold, given the attack's `net_hits`."""

    @abstractmethod
    def compute_outcome(self, hit: Hit) -> HitOutcome:
        """Return the consequences of `hit` other than its boxes."""


def is_knocked_down(hit: Hit, min_boxes: int) -> bool:
    """Return whether `hit` deals `min_boxes`, less the ammunition's penalty, or enough for any target."""
    if isinstance(hit.profile, ProgramProfile) or hit.model.sheet.is_vehicle or hit.boxes <= 0:
        return False
    if isinstance(hit.profile, WeaponProfile):
        min_boxes -= hit.profile.knockdown_penalty
    return hit.boxes >= min(AUTOMATIC_KNOCKDOWN_BOXES, min_boxes)


def select_longest_effects(*effects: Effect) -> list[Effect]:
    """Return the effect with the longest duration for each source."""
    shortest_first = sorted(effects, key=lambda effect: effect.remaining_turns or inf)
    return list({effect.source: effect for effect in shortest_first}.values())

"""Grenades and missiles: scatter, and damage that falls off with distance."""

from math import ceil
from random import Random

from msgspec import field

from bot.core.dice import Faces, roll_dice
from bot.core.value import ValueObject
from bot.shadowrun.characters.rules.ranges import GRENADE, WeaponClass, load_weapon_classes
from bot.shadowrun.characters.rules.weapons import DamageCode
from bot.shadowrun.combat.rules.settings import load_combat_settings
from bot.shadowrun.dice.rules.rulesets import RuleSet

BLAST_DEFENCE_MODIFIER = -2


class Blast(ValueObject, frozen=True):
    falloff: int
    radius: int
    scatter_faces: Faces = field(name="scatter")
    direction: int
    # Scatter reduction per net hit.
    metres_per_hit: int = field(name="per_hit")
    excess_hits_add_damage: bool = field(name="spare_hits_count")
    is_rocket: bool = False  # True for a missile too.
    # If nonzero, these hits prevent scatter, there is no defence test, and every hit is a net hit.
    threshold: int = 0
    direction_faces: Faces = ()  # Set only if `direction` is the sum of several dice.

    def get_scatter_distance(self, net_hits: int) -> int:
        if self.threshold and net_hits >= self.threshold:
            return 0
        return max(0, sum(self.scatter_faces) - net_hits * self.metres_per_hit)

    def count_excess_hits(self, net_hits: int) -> int:
        """Return the net hits beyond the threshold or the scatter, or 0 if they add no damage."""
        if not self.excess_hits_add_damage:
            return 0
        if self.threshold:
            return max(0, net_hits - self.threshold)
        return max(0, net_hits - ceil(sum(self.scatter_faces) / self.metres_per_hit))

    def compute_damage_value(self, base_value: int, net_hits: int, distance: int) -> int:
        """Return the damage value for a target `distance` metres from the aim point.

        Ruling: the scatter left after the `net_hits` against that target is added to `distance`.
        """
        metres = distance + self.get_scatter_distance(net_hits)
        if self.radius and metres > self.radius:
            return 0
        return max(0, base_value + self.count_excess_hits(net_hits) - metres * self.falloff)


def roll_scatter(rng: Random, code: DamageCode, weapon_class: WeaponClass, rule_set: RuleSet) -> Blast:
    if not weapon_class.scatter:
        weapon_class = load_weapon_classes(rule_set.edition)[GRENADE]
    scatter = (rule_set.revised_scatter and weapon_class.revised_scatter) or weapon_class.scatter
    assert scatter
    faces = roll_dice(rng, scatter.dice_count)
    settings = load_combat_settings(rule_set.edition)
    direction_faces = roll_dice(rng, settings.direction_dice)
    return Blast(
        code.falloff,
        code.radius,
        scatter_faces=faces,
        direction=sum(direction_faces),
        metres_per_hit=scatter.metres_per_hit,
        excess_hits_add_damage=not rule_set.revised_scatter,
        is_rocket=weapon_class.is_rocket,
        threshold=settings.blast_threshold,
        direction_faces=direction_faces if len(direction_faces) > 1 else (),
    )

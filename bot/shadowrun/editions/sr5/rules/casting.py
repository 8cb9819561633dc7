"""Spellcasting: Force is the limit, and the hits determine the track of drain."""

from types import MappingProxyType

from msgspec.structs import replace

from bot.core.probability import Probability
from bot.shadowrun.characters.rules.damage import DamageAmount, Track
from bot.shadowrun.characters.rules.magic import Spell, SpellMechanic
from bot.shadowrun.characters.rules.sheet import CharacterType, Sheet
from bot.shadowrun.characters.rules.skills import Stat
from bot.shadowrun.combat.rules.attack_profiles import DefenderTest, SpellProfile
from bot.shadowrun.combat.rules.blasts import Blast
from bot.shadowrun.dice.rules.dice_results import DiceResult
from bot.shadowrun.dice.rules.dice_rules import EdgeUse
from bot.shadowrun.dice.rules.editions import Edition
from bot.shadowrun.dice.rules.limits import Limit, LimitType
from bot.shadowrun.dice.rules.odds import compute_hit_distribution
from bot.shadowrun.dice.rules.rulesets import RuleSet
from bot.shadowrun.magic.rules import odds
from bot.shadowrun.magic.rules.casting import build_direct_profile, build_indirect_profile
from bot.shadowrun.magic.rules.casting_rules import CastingRules, DrainFactors
from bot.shadowrun.magic.rules.odds import ForceOdds, OddsRequest

MIN_DRAIN = 2
FETISH_DRAIN_MODIFIER = -2
AREA_THRESHOLD = 3
VEHICLE_RESISTANCE_DICE = 15
MAX_AUGMENTATION = 4
HITS_PER_INITIATIVE_DIE = 2


class Sr5CastingRules(CastingRules):
    option_names = frozenset({"reagents", "reckless", "trigger", "against"})
    threshold_mechanics = (SpellMechanic.UNRESISTED, SpellMechanic.INDIRECT)
    object_option_name = "against"
    object_dice = MappingProxyType(
        {"natural": 3, "low-tech": 6, "high-tech": 9, "computer or drone": VEHICLE_RESISTANCE_DICE}
    )
    area_threshold = AREA_THRESHOLD
    fetish_drain_dice = 0
    reckless_drain = 3
    drain_by_trigger = MappingProxyType({"command": 2, "contact": 1, "timer": 2})
    spell_defence_cost = 5
    permanence_label = "its Force"

    def build_limit(self, force: int, reagents: int | None) -> Limit:
        return Limit(LimitType.MANUAL, reagents) if reagents else Limit(LimitType.FORCE, force)

    def get_hit_cap(self, force: int) -> None:
        return None

    def count_hits(self, dice_result: DiceResult, pool_size: int, force: int) -> int:
        return dice_result.hits

    def calculate_drain(self, factors: DrainFactors, force: int, hits: int) -> DamageAmount:
        """Ruling: the minimum applies after every modifier."""
        spell = factors.spell
        value = force + spell.drain + factors.modifier + (FETISH_DRAIN_MODIFIER if spell.limited else 0)
        return DamageAmount(max(MIN_DRAIN, value), self.get_drain_track(force, hits, factors.magic))

    def get_drain_track(self, force: int, hits: int, magic: int) -> Track:
        return Track.PHYSICAL if hits > magic else Track.STUN

    def build_profile(self, spell: Spell, force: int, is_astral: bool, rule_set: RuleSet) -> SpellProfile:
        """Ruling: an indirect area spell has no defence test, so Counterspelling reduces its damage."""
        if spell.mechanic is not SpellMechanic.INDIRECT:
            return replace(
                build_direct_profile(spell, 0, is_astral, rule_set.edition),
                vehicle_dice=VEHICLE_RESISTANCE_DICE,
                is_counterspelling_declared=True,
            )
        counterspell_test = DefenderTest.RESISTANCE if spell.area else DefenderTest.DEFENCE
        return replace(
            build_indirect_profile(spell, force, is_astral, counterspell_test),
            ap=-force,
            blast=_build_unscattered_blast(force) if spell.area else None,
            is_counterspelling_declared=True,
        )

    def calculate_reflex_modifiers(self, hits: int, subject: Sheet) -> dict[str, int]:
        """Only the better of the spell and an enhancement counts.

        Ruling: each extra Initiative die of a living `subject` is an enhancement that also gives +1.
        """
        is_living = subject.character_type is CharacterType.LIVING
        enhancement_rating = subject.ratings.get(Stat.INITIATIVE_DICE, 1) - 1 if is_living else 0
        dice_count = hits // HITS_PER_INITIATIVE_DIE - enhancement_rating
        if dice_count < 0:
            return {}
        return {Stat.INITIATIVE: hits - enhancement_rating, Stat.INITIATIVE_DICE: dice_count}

    def get_max_attribute_bonus(self, attribute: str, subject: Sheet) -> int:
        rating = subject.get_rating(attribute)
        return MAX_AUGMENTATION - max(0, rating - subject.natural_ratings.get(attribute, rating))

    def count_turns_to_permanence(self, force: int, drain_value: int) -> int:
        return force

    def calculate_odds(self, request: OddsRequest) -> list[ForceOdds]:
        """Edge before the roll removes the limit."""
        distribution = compute_hit_distribution(
            request.pool_size,
            EdgeUse.BEFORE if request.edge_dice else None,
            request.edge_dice,
            max_exact_hits=max(request.magic, request.threshold, *request.resistance_pool_sizes),
            edition=Edition.SR5,
        )
        resistance_tails = [*map(odds.compute_tail_probabilities, request.resistance_pool_sizes)]
        failure_by_hits = [
            odds.compute_failure_probability(hits, request.threshold, resistance_tails)
            for hits in range(len(distribution.hit_weights))
        ]
        force_odds = []
        for force, drains in request.drains_by_force.items():
            limit = len(failure_by_hits) if request.edge_dice else request.reagents or force
            cases = [(min(hits, limit), weight) for hits, weight in enumerate(distribution.hit_weights)]
            success_probability = Probability(
                sum(weight * (1 - failure_by_hits[hits]) for hits, weight in cases),
                sum(weight * failure_by_hits[hits] for hits, weight in cases),
            )
            row = odds.build_force_odds(force, success_probability, drains[0], request.drain_pool_size)
            physical = Probability.from_cases((hits > request.magic, weight) for hits, weight in cases)
            force_odds.append(row._replace(physical_probability=physical if physical.value else None))
        return force_odds


def _build_unscattered_blast(force: int) -> Blast:
    return Blast(
        falloff=0,
        radius=force,
        scatter_faces=(),
        direction=0,
        metres_per_hit=1,
        excess_hits_add_damage=True,
        threshold=AREA_THRESHOLD,
    )


STRATEGY = Sr5CastingRules()

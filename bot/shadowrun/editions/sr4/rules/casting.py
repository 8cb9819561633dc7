"""Spellcasting: Force caps the hits, and determines the value and the track of drain."""

from types import MappingProxyType

from msgspec.structs import replace

from bot.shadowrun.characters.rules.damage import DamageAmount, Track
from bot.shadowrun.characters.rules.magic import Spell, SpellMechanic
from bot.shadowrun.characters.rules.metatypes import get_attribute_range
from bot.shadowrun.characters.rules.pools import Term
from bot.shadowrun.characters.rules.sheet import Sheet
from bot.shadowrun.characters.rules.skills import Stat
from bot.shadowrun.combat.rules.attack_profiles import DefenderTest, SpellProfile
from bot.shadowrun.combat.rules.blasts import BLAST_DEFENCE_MODIFIER
from bot.shadowrun.dice.rules.dice_results import DiceResult, count_edge_hits
from bot.shadowrun.dice.rules.rulesets import RuleSet
from bot.shadowrun.magic.rules import odds
from bot.shadowrun.magic.rules.casting import build_direct_profile, build_drain_amount, build_indirect_profile
from bot.shadowrun.magic.rules.casting_rules import CastingRules, DrainFactors
from bot.shadowrun.magic.rules.odds import ForceOdds, OddsRequest

MAX_REFLEXES_BONUS = 3


def calculate_spell_drain(spell: Spell, force: int, magic: int, base: int | None = None) -> DamageAmount:
    """Return the drain of `spell`, at least 1. `base` is the damage or DV that replaces F/2, if any."""
    if base is None:
        base = force // 2
    return build_drain_amount(max(1, base + spell.drain), force, magic)


def count_capped_hits(dice_result: DiceResult, pool_size: int, force: int) -> int:
    """Return the hits, capped at `force`. Hits on Edge dice are exempt. Ruling: rerolled misses are not."""
    edge_hits = count_edge_hits(dice_result, pool_size)
    return min(force, dice_result.hits - edge_hits) + edge_hits


def build_spell_profile(spell: Spell, force: int, is_astral: bool, rule_set: RuleSet) -> SpellProfile:
    if spell.mechanic is not SpellMechanic.INDIRECT:
        return build_direct_profile(spell, force, is_astral, rule_set.edition)
    counterspell_test = (
        DefenderTest.DEFENCE if rule_set.counterspelling_helps_defence else DefenderTest.RESISTANCE
    )
    return replace(
        build_indirect_profile(spell, force, is_astral, counterspell_test),
        halves_armor=True,
        defence_modifiers=(Term("area", BLAST_DEFENCE_MODIFIER),) if spell.area else (),
    )


class Sr4CastingRules(CastingRules):
    option_names = frozenset({"dv"})
    threshold_mechanics = tuple(SpellMechanic)
    object_option_name = "threshold"
    object_dice = MappingProxyType({})
    area_threshold = None
    fetish_drain_dice = 2
    reckless_drain = 0
    drain_by_trigger = MappingProxyType({})
    spell_defence_cost = None
    permanence_label = "twice its drain"

    def build_limit(self, force: int, reagents: int | None) -> None:
        return None

    def get_hit_cap(self, force: int) -> int:
        return force

    def count_hits(self, dice_result: DiceResult, pool_size: int, force: int) -> int:
        return count_capped_hits(dice_result, pool_size, force)

    def calculate_drain(self, factors: DrainFactors, force: int, hits: int) -> DamageAmount:
        return calculate_spell_drain(factors.spell, force, factors.magic, factors.base)

    def get_drain_track(self, force: int, hits: int, magic: int) -> Track:
        return build_drain_amount(0, force, magic).track

    def build_profile(self, spell: Spell, force: int, is_astral: bool, rule_set: RuleSet) -> SpellProfile:
        return build_spell_profile(spell, force, is_astral, rule_set)

    def calculate_reflex_modifiers(self, hits: int, subject: Sheet) -> dict[str, int]:
        """Ruling: the bonus is reduced by the extra passes that `subject` already has."""
        bonus = min(MAX_REFLEXES_BONUS, hits - 1) - (subject.passes - 1)
        return dict.fromkeys((Stat.INITIATIVE, Stat.PASSES), bonus)

    def get_max_attribute_bonus(self, attribute: str, subject: Sheet) -> int:
        _, natural_maximum = get_attribute_range(subject, attribute)
        return natural_maximum * 3 // 2 - subject.get_rating(attribute)

    def count_turns_to_permanence(self, force: int, drain_value: int) -> int:
        return 2 * drain_value

    def calculate_odds(self, request: OddsRequest) -> list[ForceOdds]:
        return odds.calculate_force_odds(
            request.pool_size,
            request.edge_dice,
            request.threshold,
            request.resistance_pool_sizes,
            request.drain_pool_size,
            {force: drains[0] for force, drains in request.drains_by_force.items()},
        )


STRATEGY = Sr4CastingRules()

"""Knockdown against Body, and the shock test."""

from msgspec.structs import replace

from bot.shadowrun.characters.rules.character_model import CharacterModel
from bot.shadowrun.characters.rules.effects import (
    INCAPACITATED,
    PRONE,
    SHOCKED,
    load_conditions,
)
from bot.shadowrun.characters.rules.pools import Pool, PoolPurpose, PoolSpec, Term, build_pool
from bot.shadowrun.characters.rules.skills import Stat
from bot.shadowrun.characters.rules.weapons import Element
from bot.shadowrun.combat.rules import armor
from bot.shadowrun.combat.rules.attack_profiles import AttackProfile
from bot.shadowrun.combat.rules.hit_effects import (
    Hit,
    HitOutcome,
    HitRules,
    is_knocked_down,
)

SHOCK_THRESHOLD = 3
BASE_SHOCK_TURNS = 2  # The attack's net hits are added.


class Sr4HitRules(HitRules):
    effect_sources = (PRONE, SHOCKED, INCAPACITATED)

    def list_required_stats(self, profile: AttackProfile) -> list[str]:
        return [Stat.WILLPOWER] if profile.element is Element.ELECTRICITY else []

    def build_element_pool(self, model: CharacterModel, profile: AttackProfile, net_hits: int) -> Pool | None:
        """Return the shock test's pool, in which half of Impact armour is rounded down."""
        if profile.element is not Element.ELECTRICITY:
            return None
        if model.sheet.is_vehicle:  # The test against shutting down, which uses all of its armour.
            terms = (
                Term(
                    "armour",
                    armor.get_armor_before_ap(model, profile)
                    + armor.get_elemental_protection(model, profile),
                ),
            )
            return build_pool(
                model, PoolSpec(attributes=(Stat.BODY,), modifiers=terms), PoolPurpose.ENDURANCE
            )
        armor_dice = armor.get_elemental_protection(model, profile)
        if not profile.ignores_armor:
            armor_dice += armor.get_armor_before_ap(model, profile) // 2
        pool_spec = PoolSpec(attributes=(Stat.BODY, Stat.WILLPOWER), modifiers=(Term("armour", armor_dice),))
        return build_pool(model.physical_model, pool_spec, PoolPurpose.ENDURANCE)

    def get_element_threshold(self, net_hits: int) -> int:
        return SHOCK_THRESHOLD

    def compute_outcome(self, hit: Hit) -> HitOutcome:
        conditions = load_conditions(hit.model.sheet.edition)
        body = hit.model.get_effective_rating(Stat.BODY)
        effects = [conditions[PRONE]] if is_knocked_down(hit, body) else []
        if hit.element_test_hits is None:
            return HitOutcome(effects)
        turns = BASE_SHOCK_TURNS + hit.net_hits
        if hit.model.sheet.is_vehicle:
            if hit.element_test_hits < hit.element_threshold:
                effects.append(replace(conditions[INCAPACITATED], remaining_turns=turns))
        elif hit.element_test_hits >= SHOCK_THRESHOLD:
            effects.append(replace(conditions[SHOCKED], remaining_turns=turns))
        else:
            effects += [conditions[PRONE], replace(conditions[INCAPACITATED], remaining_turns=turns)]
        return HitOutcome(effects)


STRATEGY = Sr4HitRules()

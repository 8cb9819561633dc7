"""Melee modifiers, Take Aim and range in the attack pool."""

from bot.shadowrun.characters.rules.character_model import CharacterModel
from bot.shadowrun.characters.rules.effects import PRONE
from bot.shadowrun.characters.rules.pools import Term
from bot.shadowrun.characters.rules.ranges import RangeBand
from bot.shadowrun.characters.rules.skills import ASTRAL_COMBAT
from bot.shadowrun.characters.rules.weapons import DamageCode, Weapon
from bot.shadowrun.combat.rules.attack_profiles import WeaponProfile, get_defender_reach
from bot.shadowrun.combat.rules.attack_rules import AttackRules
from bot.shadowrun.dice.rules.rulesets import RuleSet

PRONE_TARGET_DICE = 3


class Sr4AttackRules(AttackRules):
    range_bands = tuple(RangeBand)
    astral_attacks = (Weapon(ASTRAL_COMBAT, ASTRAL_COMBAT, DamageCode(0, strength_divisor=2), melee=True),)

    def adapt_weapon_focus(self, weapon: Weapon) -> Weapon:
        return weapon

    def compute_max_aim_count(self, model: CharacterModel, skill_rating: int | None) -> int | None:
        return None if skill_rating is None else skill_rating // 2

    def compute_limit(self, model: CharacterModel, weapon: Weapon, skill: str | None) -> None:
        return None

    def apply_melee_modifiers(
        self, profile: WeaponProfile, reach: int, defender: CharacterModel
    ) -> tuple[WeaponProfile, list[Term]]:
        """Ruling: the reach difference modifies the attack pool."""
        terms = [Term("reach", reach - get_defender_reach(defender))]
        if defender.find_effect(PRONE):
            terms.append(Term("target prone", PRONE_TARGET_DICE))
        return profile, terms

    def list_range_terms(self, band: RangeBand, rule_set: RuleSet) -> list[Term]:
        return [Term(f"{band.label} range", rule_set.range_modifiers[band])]


STRATEGY = Sr4AttackRules()

"""Accuracy, Take Aim and the melee modifiers."""

from msgspec.structs import replace

from bot.shadowrun.characters.rules.character_model import CharacterModel
from bot.shadowrun.characters.rules.effects import PRONE
from bot.shadowrun.characters.rules.limit_rules import LimitRules
from bot.shadowrun.characters.rules.pools import Term
from bot.shadowrun.characters.rules.powers import find_power
from bot.shadowrun.characters.rules.ranges import RangeBand
from bot.shadowrun.characters.rules.skills import ASTRAL_COMBAT, UNARMED, Stat
from bot.shadowrun.characters.rules.weapons import DamageCode, Weapon
from bot.shadowrun.combat.rules.attack_profiles import WeaponProfile
from bot.shadowrun.combat.rules.attack_rules import AttackRules
from bot.shadowrun.dice.rules.limits import Limit, LimitType
from bot.shadowrun.dice.rules.rulesets import RuleSet

PHYSICAL_LIMIT_SKILLS = (UNARMED, "Throwing Weapons")
PRONE_TARGET_DICE = 1


class Sr5AttackRules(AttackRules):
    range_bands = (RangeBand.SHORT, RangeBand.MEDIUM, RangeBand.LONG, RangeBand.EXTREME)
    # In astral space, Charisma replaces Strength.
    astral_attacks = (
        Weapon(ASTRAL_COMBAT, ASTRAL_COMBAT, DamageCode(0, strength_divisor=1), melee=True),
        Weapon(
            f"{ASTRAL_COMBAT} (Stun)", ASTRAL_COMBAT, DamageCode(0, stun=True, strength_divisor=1), melee=True
        ),
    )

    def adapt_weapon_focus(self, weapon: Weapon) -> Weapon:
        return replace(weapon, pool=ASTRAL_COMBAT)

    def compute_max_aim_count(self, model: CharacterModel, skill_rating: int | None) -> int | None:
        willpower = (model.controller or model).get_effective_rating(Stat.WILLPOWER)
        return (willpower + 1) // 2 if willpower else None

    def compute_limit(self, model: CharacterModel, weapon: Weapon, skill: str | None) -> Limit | None:
        if weapon.accuracy:
            accuracy = weapon.accuracy + model.sum_modifiers(LimitType.ACCURACY)
            return model.rigging_rules.adjust_limit(model, Limit(LimitType.ACCURACY, max(1, accuracy)))
        if skill == ASTRAL_COMBAT:
            return LimitRules.load(model.sheet.edition).compute_limit(model, LimitType.ASTRAL)
        if skill in PHYSICAL_LIMIT_SKILLS or find_power(model.sheet, weapon.name):
            return LimitRules.load(model.sheet.edition).compute_limit(model, LimitType.PHYSICAL)
        return Limit(LimitType.ACCURACY, None)

    def apply_melee_modifiers(
        self, profile: WeaponProfile, reach: int, defender: CharacterModel
    ) -> tuple[WeaponProfile, list[Term]]:
        terms = [Term("target prone", PRONE_TARGET_DICE)] if defender.find_effect(PRONE) else []
        return replace(profile, reach=reach), terms

    def list_range_terms(self, band: RangeBand, rule_set: RuleSet) -> list[Term]:
        """Range is an environmental modifier."""
        return []


STRATEGY = Sr5AttackRules()

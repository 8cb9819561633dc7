"""Ballistic and Impact armour, which damage must exceed."""

from bot.shadowrun.characters.rules.damage import Track
from bot.shadowrun.characters.rules.skills import Stat
from bot.shadowrun.combat.rules.armor import ArmorRules
from bot.shadowrun.combat.rules.attack_profiles import AttackProfile, WeaponProfile


class Sr4ArmorRules(ArmorRules):
    def get_armor_stat(self, profile: AttackProfile) -> Stat:
        is_impact_weapon = isinstance(profile, WeaponProfile) and (profile.impact or profile.melee)
        return Stat.IMPACT if is_impact_weapon or profile.halves_armor else Stat.BALLISTIC

    def is_penetrated(self, armor: int, damage_value: int) -> bool:
        return damage_value > armor

    def count_automatic_hits(self, hardened_armor: int) -> int:
        return 0

    def get_vehicle_track(self, profile: AttackProfile) -> Track:
        return profile.track


STRATEGY = Sr4ArmorRules()

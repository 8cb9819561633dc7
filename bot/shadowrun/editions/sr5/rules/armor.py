"""One armour value, which damage must equal."""

from math import ceil

from bot.shadowrun.characters.rules.damage import Track
from bot.shadowrun.characters.rules.skills import Stat
from bot.shadowrun.characters.rules.weapons import Element
from bot.shadowrun.combat.rules.armor import ArmorRules
from bot.shadowrun.combat.rules.attack_profiles import AttackProfile


class Sr5ArmorRules(ArmorRules):
    def get_armor_stat(self, profile: AttackProfile) -> Stat:
        return Stat.ARMOR

    def is_penetrated(self, armor: int, damage_value: int) -> bool:
        return damage_value >= armor

    def count_automatic_hits(self, hardened_armor: int) -> int:
        return ceil(hardened_armor / 2)

    def get_vehicle_track(self, profile: AttackProfile) -> Track:
        return Track.PHYSICAL if profile.element is Element.ELECTRICITY else profile.track


STRATEGY = Sr5ArmorRules()

"""Progressive recoil, which lasts until the shooter does something other than fire."""

from math import ceil

from bot.shadowrun.characters.rules.character_model import CharacterModel
from bot.shadowrun.characters.rules.skills import Stat
from bot.shadowrun.characters.rules.weapons import FireMode, Weapon, WeaponMode
from bot.shadowrun.combat.rules.recoil import RecoilRules
from bot.shadowrun.initiative.rules.combatant import Combatant

BASE_COMPENSATION = 1
STRENGTH_PER_COMPENSATION = 3


class Sr5RecoilRules(RecoilRules):
    def count_recoil_rounds(self, weapon: Weapon, fire_mode: FireMode, rounds_fired: int) -> int:
        if fire_mode is FireMode.SINGLE and WeaponMode.SS in weapon.modes:
            return 0
        return super().count_recoil_rounds(weapon, fire_mode, rounds_fired)

    def get_previous_round_count(self, combatant: Combatant) -> int:
        return combatant.recoil_rounds

    def compute_modifier(
        self, model: CharacterModel, weapon: Weapon, round_count: int, previous_round_count: int
    ) -> int:
        if not round_count:
            return 0
        recoil = previous_round_count + round_count - weapon.rc
        if model.sheet.is_vehicle:
            return -max(0, recoil - model.get_effective_rating(Stat.BODY))
        recoil -= BASE_COMPENSATION
        if recoil <= 1:  # Any Strength compensates 1, so the sheet need not have it.
            return 0
        strength = model.effective_sheet.get_rating(Stat.STRENGTH)
        return -max(0, recoil - ceil(strength / STRENGTH_PER_COMPENSATION))

    def is_fire_rate_exceeded(self, weapon: Weapon, round_count: int, previous_round_count: int) -> bool:
        """The limit is one attack per phase, whatever the weapon, and the fight enforces that."""
        return False


STRATEGY = Sr5RecoilRules()

"""Recoil, which lasts for one action phase."""

from bot.shadowrun.characters.rules.character_model import CharacterModel
from bot.shadowrun.characters.rules.ranges import SHOTGUN, get_weapon_class
from bot.shadowrun.characters.rules.weapons import Weapon, WeaponMode
from bot.shadowrun.combat.rules.recoil import RecoilRules
from bot.shadowrun.initiative.rules.combatant import Combatant

MAX_ROUNDS_PER_PHASE = 10


class Sr4RecoilRules(RecoilRules):
    def get_previous_round_count(self, combatant: Combatant) -> int:
        return combatant.rounds_fired

    def compute_modifier(
        self, model: CharacterModel, weapon: Weapon, round_count: int, previous_round_count: int
    ) -> int:
        """Recoil compensation applies once per phase."""
        if not round_count:
            return 0
        recoil = max(0, previous_round_count + round_count - 1 - weapon.rc)
        is_heavy = get_weapon_class(weapon, model.sheet.edition).is_heavy
        is_doubled = is_heavy or (weapon.kind == SHOTGUN and round_count > 1)
        return -2 * recoil if is_doubled else -recoil

    def is_fire_rate_exceeded(self, weapon: Weapon, round_count: int, previous_round_count: int) -> bool:
        """A phase allows one shot from an SS gun, and one long burst."""
        if not previous_round_count:
            return False
        return weapon.modes == (WeaponMode.SS,) or previous_round_count + round_count > MAX_ROUNDS_PER_PHASE


STRATEGY = Sr4RecoilRules()

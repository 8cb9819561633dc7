"""The weapon, shot and targets of one attacker's attack."""

from typing import NamedTuple

from bot.shadowrun.characters.rules.weapons import FireMode, Weapon
from bot.shadowrun.combat.actions.damage_resolution import TargetResolution
from bot.shadowrun.combat.rules.fire_modes import Shot
from bot.table.visibility import Participant


class AttackSetup(NamedTuple):
    """An attack with its weapon and targets resolved."""

    attacker: Participant
    weapon: Weapon
    shot: Shot
    targets: list[TargetResolution]

    @property
    def single_target(self) -> Participant | None:
        """The only target, or None for an area attack."""
        is_area_attack = (
            self.weapon.blast or self.shot.fire_mode is FireMode.SUPPRESS or len(self.targets) > 1
        )
        return None if is_area_attack else self.targets[0].defender

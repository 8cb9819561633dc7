"""Called shots, which trade dice for damage or bypass armour."""

import re
from typing import ClassVar

from msgspec.structs import replace

from bot.core.errors import UserError
from bot.core.name_matching import find_exact_name
from bot.shadowrun.characters.actions.character_models import (
    get_character_model,
)
from bot.shadowrun.characters.rules.pools import Pool, Term
from bot.shadowrun.characters.rules.weapons import FireMode, Weapon, WeaponMode
from bot.shadowrun.combat.actions.attack_setup import AttackSetup
from bot.shadowrun.combat.actions.called_shots import CalledShotActions, get_called_shot_target
from bot.shadowrun.combat.rules import armor
from bot.shadowrun.combat.rules.attack_profiles import (
    WeaponProfile,
)
from bot.table.state import Table

MAX_CALLED_SHOT_DICE = 4


class Sr4CalledShotActions(CalledShotActions):
    hints_by_value: ClassVar = {
        **{str(dice): f"−{dice} dice, +{dice} damage" for dice in range(1, MAX_CALLED_SHOT_DICE + 1)},
        "armor": "bypasses armour",
    }

    def apply_called_shot(
        self, table: Table, setup: AttackSetup, profile: WeaponProfile, pool: Pool, text: str
    ) -> tuple[WeaponProfile, Pool]:
        """Trade dice for damage, or bypass armour."""
        traded_dice = _parse_called_shot(text)
        fire_mode = setup.shot.fire_mode
        if not _can_call_shot(setup.weapon, fire_mode):
            raise UserError(
                f"A called shot needs SS, SA or BF fire, and this is {fire_mode}. "
                "Use fire:single or fire:short."
            )
        defender = get_called_shot_target(setup)
        if traded_dice is not None:
            profile = replace(profile, damage_value=profile.damage_value + traded_dice)
            return profile, pool.with_term("called shot", -traded_dice)
        model = get_character_model(table, defender)
        if not armor.is_armor_known(model, profile):
            if table.viewer.can_see_sheet(defender):
                armor_stat = armor.get_armor_stat(model, profile)
                raise UserError(
                    f"That needs {defender.name}'s {armor_stat} armour, which is not on their sheet yet."
                )
            pool = replace(pool, terms=(*pool.terms, Term("called shot (no armour on the sheet)", 0)))
        pool = pool.with_term("called shot", -armor.get_armor_before_ap(model, profile))
        return replace(profile, ignores_armor=True), pool


def _parse_called_shot(text: str) -> int | None:
    """Return the number of dice traded for damage, or None for a shot that bypasses armour."""
    if find_exact_name(text, ("armor", "armour")):
        return None
    pattern = rf"[-+−]?([1-{MAX_CALLED_SHOT_DICE}])(?: ?(?:dv|dice|damage))?\.?"
    if match := re.fullmatch(pattern, text, re.IGNORECASE):
        return int(match[1])
    raise UserError(
        f"The called option must be 1 to {MAX_CALLED_SHOT_DICE} (dice traded for damage) "
        f"or armor (to bypass it), not “{text}”."
    )


def _can_call_shot(weapon: Weapon, fire_mode: FireMode) -> bool:
    """Return whether `fire_mode` allows a called shot, which full auto does not."""
    is_short_burst = fire_mode in (FireMode.SHORT, FireMode.WIDE_SHORT) and (
        WeaponMode.BF in weapon.modes or not weapon.modes
    )
    return fire_mode is FireMode.SINGLE or is_short_burst


STRATEGY = Sr4CalledShotActions()

"""Entered weapons. A sight adds dice."""

from bot.core.errors import UserError
from bot.core.formatting import format_signed
from bot.shadowrun.characters.parse.weapons import WeaponInputRules
from bot.shadowrun.characters.rules.catalog import WeaponEntry
from bot.shadowrun.characters.rules.weapons import Weapon
from bot.shadowrun.combat.rules.fire_modes import SMARTLINK_DICE


class Sr4WeaponInputRules(WeaponInputRules):
    def validate_weapon(self, weapon: Weapon) -> None:
        if weapon.accuracy:
            raise UserError("Fourth edition has no Accuracy. Leave out the accuracy option.")

    def list_sight_notes(self, entry: WeaponEntry, weapon: Weapon) -> list[str]:
        notes = []
        if entry.smartgun and weapon.bonus < SMARTLINK_DICE:
            notes.append(
                "Its smartgun system adds dice only with a smartlink. "
                f"With one, use `/character weapon` with `bonus:{SMARTLINK_DICE}`."
            )
        if entry.weapon.bonus and weapon.bonus == entry.weapon.bonus:
            notes.append("The bonus is from its laser sight.")
        return notes

    def list_transfer_notes(self, weapon: Weapon) -> list[str]:
        if weapon.bonus < SMARTLINK_DICE:
            return []
        bonus_text = format_signed(weapon.bonus)
        return [f"It keeps its {bonus_text} dice. Without a smartlink, change that with /character weapon."]


STRATEGY = Sr4WeaponInputRules()

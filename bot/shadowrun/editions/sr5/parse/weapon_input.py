"""Entered weapons. A sight adds Accuracy."""

from bot.core.errors import UserError
from bot.shadowrun.characters.parse.catalog import find_weapon
from bot.shadowrun.characters.parse.weapons import WeaponInputRules
from bot.shadowrun.characters.rules.catalog import WeaponEntry
from bot.shadowrun.characters.rules.weapons import Weapon
from bot.shadowrun.dice.rules.editions import Edition

SMARTGUN_ACCURACY = 2


class Sr5WeaponInputRules(WeaponInputRules):
    def validate_weapon(self, weapon: Weapon) -> None:
        if weapon.halves_armor:
            raise UserError("In fifth edition, AP is always a number. Write it like -5.")
        if weapon.damage and weapon.damage.strength_divisor > 1:
            raise UserError("In fifth edition, damage uses full Strength. Write it like (STR+2)P.")

    def list_sight_notes(self, entry: WeaponEntry, weapon: Weapon) -> list[str]:
        if weapon.accuracy != entry.weapon.accuracy:
            return []
        if entry.smartgun:
            return [
                "Its smartgun system adds Accuracy only with a smartlink. "
                f"With one, use `/character weapon` with `accuracy:{weapon.accuracy + SMARTGUN_ACCURACY}`."
            ]
        return ["Its Accuracy includes 1 from its laser sight."] if entry.laser_sight else []

    def list_transfer_notes(self, weapon: Weapon) -> list[str]:
        catalog_weapon = find_weapon(weapon.name, Edition.SR5)
        has_raised_accuracy = catalog_weapon and weapon.accuracy > catalog_weapon.accuracy
        if not (weapon.bonus or has_raised_accuracy):
            return []
        return ["It keeps its Accuracy and dice. Without a smartlink, change them with /character weapon."]


STRATEGY = Sr5WeaponInputRules()

"""Ammunition types and their modifiers to a weapon's damage and AP."""

from functools import cache

from msgspec import convert
from msgspec.structs import replace

from bot.core.value import ValueObject
from bot.shadowrun.characters.rules.character_model import CharacterModel
from bot.shadowrun.characters.rules.ranges import SHOTGUN
from bot.shadowrun.characters.rules.weapons import Ammo, DamageCode, Element, GunState, Weapon
from bot.shadowrun.combat.rules.settings import load_combat_settings
from bot.shadowrun.dice.rules.editions import Edition

# Per flechette target after the first: subtracted from the damage and the defence, and added to the AP.
SPREAD_MODIFIER_PER_TARGET = 2


class AmmoModifiers(ValueObject, frozen=True):
    damage: int = 0
    ap: int = 0
    replaces_damage: bool = False  # If false, `damage` is added to the weapon's.
    replaces_ap: bool = False
    stun: bool = False
    impact: bool = False
    element: Element | None = None
    knockdown_penalty: int = 0


@cache
def load_ammo_modifiers(edition: Edition) -> dict[Ammo, AmmoModifiers]:
    return convert(edition.read_toml("ammo_modifiers"), dict[Ammo, AmmoModifiers])


def list_compatible_ammo(weapon: Weapon, edition: Edition) -> list[Ammo]:
    """Return the ammunition that `weapon` accepts.

    A damage code with an element or a blast already includes its ammunition.
    """
    code = weapon.damage
    if code is None or code.is_blast:
        return [Ammo.REGULAR]
    if code.element is Element.FLECHETTE:
        return [Ammo.REGULAR, Ammo.FLECHETTE]
    if weapon.melee or code.element:
        return [Ammo.REGULAR]
    return list(load_ammo_modifiers(edition))


def apply_ammo(weapon: Weapon, ammo: Ammo, edition: Edition) -> Weapon:
    """Return `weapon` with the damage and AP modifiers of `ammo`."""
    code = weapon.damage
    if (
        code is None
        or code.element
        or ammo is Ammo.REGULAR
        or ammo not in list_compatible_ammo(weapon, edition)
    ):
        return weapon
    modifiers = load_ammo_modifiers(edition)[ammo]
    if modifiers.replaces_damage:
        code = DamageCode(0)
    if modifiers.replaces_ap:
        weapon = replace(weapon, ap=0, halves_armor=False)
    code = replace(
        code,
        value=code.value + modifiers.damage,
        stun=code.stun or modifiers.stun,
        impact=code.impact or modifiers.impact,
        element=modifiers.element,
    )
    return replace(weapon, damage=code, ap=weapon.ap + modifiers.ap)


def can_spread_flechettes(weapon: Weapon) -> bool:
    """Return whether `weapon` fires flechettes that spread. A gun of unknown class counts as a shotgun."""
    has_flechettes = weapon.damage is not None and weapon.damage.element is Element.FLECHETTE
    return has_flechettes and weapon.kind in (SHOTGUN, "") and not (weapon.melee or weapon.blast)


def get_max_shot_targets(weapon: Weapon, edition: Edition) -> int:
    """Return the number of targets that one shot of the loaded `weapon` can hit."""
    return load_combat_settings(edition).max_spread_targets if can_spread_flechettes(weapon) else 1


def get_gun_state(model: CharacterModel, weapon: Weapon) -> GunState:
    return model.state.guns.get(weapon.name, GunState())


def count_remaining_rounds(model: CharacterModel, weapon: Weapon) -> int:
    return max(0, weapon.rounds - get_gun_state(model, weapon).spent_rounds)

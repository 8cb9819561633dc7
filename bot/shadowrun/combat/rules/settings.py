"""The combat figures in each edition's combat.toml."""

from functools import cache

from msgspec import convert

from bot.core.value import ValueObject
from bot.shadowrun.characters.rules.weapons import Element
from bot.shadowrun.dice.rules.editions import Edition


class CombatSettings(ValueObject, frozen=True):
    has_attack_programs: bool  # Whether cybercombat uses programs as weapons.
    range_band_names: tuple[str, ...]  # The values that autocomplete and hints list for `range`.
    half_ap_elements: tuple[Element, ...]  # The elements whose AP defaults to -half.
    toxin_attributes: tuple[str, ...]  # The attributes that resist a toxin.
    hazard_armor_types: tuple[str, ...]  # The values of /resist's `armor` option, default first.
    additional_target_modifier: int  # Per target after the first in an action phase.
    max_spread_targets: int  # For a shotgun's flechettes.
    blast_threshold: int  # The hits that prevent scatter. If 0, a blast is an opposed test.
    direction_dice: int  # For scatter.
    sight_names: dict[int, str]  # The pool term's name, by `Weapon.bonus`.
    suppression_reminder: str  # A format string with the field `hits`.
    grenade_reminder: str
    full_defence_duration: str


@cache
def load_combat_settings(edition: Edition) -> CombatSettings:
    return convert(edition.read_toml("combat")["settings"], CombatSettings, str_keys=True)

"""Attack profiles: a weapon's damage, AP and traits for a specific attacker."""

from enum import StrEnum
from math import ceil

from msgspec import field
from msgspec.structs import replace

from bot.core.value import ValueObject
from bot.shadowrun.characters.rules.character_model import CharacterModel
from bot.shadowrun.characters.rules.damage import Track
from bot.shadowrun.characters.rules.passive_powers import apply_passive_powers
from bot.shadowrun.characters.rules.pools import Term
from bot.shadowrun.characters.rules.sheet import CharacterType
from bot.shadowrun.characters.rules.skills import Stat
from bot.shadowrun.characters.rules.toxins import Toxin
from bot.shadowrun.characters.rules.weapons import Element, Weapon
from bot.shadowrun.combat.rules.blasts import Blast
from bot.shadowrun.combat.rules.settings import load_combat_settings
from bot.shadowrun.dice.rules.editions import Edition


class DefenderTest(StrEnum):
    DEFENCE = "defence"
    RESISTANCE = "resistance"


class _BaseProfile(ValueObject, frozen=True):
    """The values of any attack. The properties are defaults for the fields of `WeaponProfile`."""

    damage_value: int = field(name="value")
    track: Track
    ap: int = 0
    halves_armor: bool = field(name="halves", default=False)
    element: Element | None = None
    defence_modifiers: tuple[Term, ...] = field(name="against", default=())
    # Whether the range is 5 m or less; None if unknown.
    is_close_range: bool | None = field(name="close", default=None)
    ignores_armor: bool = field(name="past_armor", default=False)
    magical: bool = False
    astral: bool = False

    @property
    def melee(self) -> bool:
        return False

    @property
    def burst_bonus(self) -> int:
        return 0

    @property
    def is_suppressive(self) -> bool:
        return False

    @property
    def blast(self) -> Blast | None:
        return None

    @property
    def toxin(self) -> Toxin | None:
        return None


class WeaponProfile(_BaseProfile, frozen=True, tag="weapon"):
    """A weapon, an unarmed attack or a hazard."""

    melee: bool = False
    impact: bool = False
    # Added to the damage after the comparison with armour.
    burst_bonus: int = field(name="burst", default=0)
    # Subtracted from the target's knockdown threshold.
    knockdown_penalty: int = field(name="knocks", default=0)
    is_suppressive: bool = field(name="suppresses", default=False)
    blast: Blast | None = None
    # The attacker's reach, which the defence pool is compared with. None if the attack pool includes it.
    reach: int | None = None
    called_shot: str = ""  # The name of a called shot whose effect `HitRules` applies.
    strength: int = 0  # The attacker's, if `called_shot` depends on it.
    is_non_damaging: bool = False
    toxin: Toxin | None = None  # With `is_non_damaging`, `damage_value` is its Power.
    is_collision: bool = False  # `ap` and `halves_armor` then apply only to people.


class SpellProfile(_BaseProfile, frozen=True, kw_only=True, tag="spell"):
    """A spell that is defended against and resisted like a weapon, unless it is a `DirectSpellProfile`."""

    counterspell_test: DefenderTest = field(name="countered")  # The test that Counterspelling adds to.
    category: str | None = None
    is_area: bool = False  # Set only for an indirect spell.
    blast: Blast | None = None  # Set if the spell is rolled against a threshold, and scatters.
    # If true, a target's Counterspelling is a separate subroll instead of a term of their pool.
    is_counterspelling_declared: bool = False


class DirectSpellProfile(SpellProfile, frozen=True, kw_only=True, tag="direct_spell"):
    """A spell that has no defence test."""

    resistance_attribute: str = field(name="direct")  # One attribute, or a sum such as `Logic + Willpower`.
    vehicle_dice: int = 0  # The object resistance pool of a vehicle. 0 if a vehicle rolls no dice.
    is_non_damaging: bool = field(name="harmless", default=False)
    is_physical: bool = False  # A physical spell cannot reach an astral form.


class ProgramProfile(_BaseProfile, frozen=True, kw_only=True, tag="program"):
    program: str
    # True for a black program against a target that was not in VR.
    is_ineffective: bool = field(name="futile", default=False)


type AttackProfile = WeaponProfile | SpellProfile | DirectSpellProfile | ProgramProfile


def can_deal_damage(profile: AttackProfile) -> bool:
    return not (isinstance(profile, DirectSpellProfile | WeaponProfile) and profile.is_non_damaging)


def is_toxin_only(profile: AttackProfile) -> bool:
    return bool(profile.toxin) and not can_deal_damage(profile)


def is_collision(profile: AttackProfile) -> bool:
    return isinstance(profile, WeaponProfile) and profile.is_collision


def is_armor_bypassed(profile: AttackProfile) -> bool:
    """Return whether `profile` ignores armour, other than by being an astral or Matrix attack."""
    return profile.ignores_armor and not (profile.astral or isinstance(profile, ProgramProfile))


def list_resistance_attributes(profile: AttackProfile) -> list[str]:
    return (
        profile.resistance_attribute.split(" + ") if isinstance(profile, DirectSpellProfile) else [Stat.BODY]
    )


def apply_elemental_ap(weapon: Weapon, edition: Edition) -> Weapon:
    """Return `weapon` with AP -half if its element has that in `edition`."""
    element = weapon.damage and weapon.damage.element
    if element in load_combat_settings(edition).half_ap_elements:
        return replace(weapon, halves_armor=True)
    return weapon


def build_attack_profile(weapon: Weapon, model: CharacterModel) -> WeaponProfile | ProgramProfile:
    profile = build_weapon_profile(weapon, model)
    if not weapon.is_program:
        return profile
    return ProgramProfile(
        profile.damage_value,
        profile.track,
        profile.ap,
        profile.halves_armor,
        profile.element,
        ignores_armor=True,
        program=weapon.name,
    )


def build_weapon_profile(weapon: Weapon, model: CharacterModel) -> WeaponProfile:
    if not model.is_astral:
        weapon = apply_passive_powers(weapon, model.sheet)
    assert weapon.damage
    code = weapon.damage
    damage_value = code.value
    if code.strength_divisor:
        strength = model.effective_sheet.get_rating(model.resolve_rating_name(Stat.STRENGTH))
        if code.strength_cap:
            strength = min(strength, code.strength_cap)
        damage_value += ceil(strength / code.strength_divisor)
    profile = WeaponProfile(
        damage_value=max(0, damage_value),
        track=Track.STUN if code.stun else Track.PHYSICAL,
        ap=weapon.ap,
        halves_armor=weapon.halves_armor,
        melee=weapon.melee,
        impact=weapon.impact or code.impact,
        element=code.element,
        toxin=weapon.toxin,
    )
    if weapon.toxin and weapon.is_toxin_only:
        profile = replace(profile, damage_value=weapon.toxin.power, is_non_damaging=True)

    if model.is_astral:
        return replace(profile, magical=True, astral=True, ignores_armor=True)
    return replace(profile, magical=code.magical or model.sheet.character_type is CharacterType.SPIRIT)


def get_targeted_model(model: CharacterModel, profile: AttackProfile) -> CharacterModel:
    """Return `model` for an astral attack, and its physical model for any other."""
    return model if profile.astral else model.physical_model


def get_defender_reach(defender: CharacterModel) -> int:
    """Return the reach of `defender`. Ruling: they hold the weapon that they last used."""
    weapon_reaches = (
        weapon.reach
        for weapon in defender.sheet.weapons
        if weapon.melee and weapon.name == defender.state.last_weapon_name
    )
    return defender.effective_sheet.reach + next(weapon_reaches, 0)

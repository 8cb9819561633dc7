"""Armour: the type that applies to an attack, its effect on damage, and the resistance pool."""

from abc import abstractmethod
from enum import Enum, auto
from math import ceil

from bot.shadowrun.characters.rules.character_model import CharacterModel
from bot.shadowrun.characters.rules.damage import DamageAmount, Track
from bot.shadowrun.characters.rules.passive_powers import SUBJECTS_BY_ELEMENT, get_immunity_rating
from bot.shadowrun.characters.rules.pools import Pool, PoolPurpose, PoolSpec, Term, build_pool
from bot.shadowrun.characters.rules.powers import get_mystic_armor
from bot.shadowrun.characters.rules.sheet import Sheet
from bot.shadowrun.characters.rules.skills import Stat
from bot.shadowrun.characters.rules.weapons import Element
from bot.shadowrun.combat.rules import cybercombat
from bot.shadowrun.combat.rules.attack_profiles import (
    AttackProfile,
    DirectSpellProfile,
    ProgramProfile,
    get_targeted_model,
    is_collision,
    list_resistance_attributes,
)
from bot.shadowrun.combat.rules.defence import add_counterspelling
from bot.shadowrun.dice.rules.editions import EditionStrategy

ELEMENTAL_PROTECTION_STATS = {Element.ELECTRICITY: Stat.NONCONDUCTIVITY, Element.FIRE: Stat.FIRE_RESISTANCE}


class BlockReason(Enum):
    """Why damage is blocked without a resistance test."""

    NOT_IN_VR = auto()
    VEHICLE_IGNORES_STUN = auto()
    VEHICLE_ARMOR = auto()
    HARDENED_ARMOR = auto()


class ArmorRules(EditionStrategy):
    module_name = "rules.armor"

    @abstractmethod
    def get_armor_stat(self, profile: AttackProfile) -> Stat:
        """Return the armour that applies to `profile`."""

    @abstractmethod
    def is_penetrated(self, armor: int, damage_value: int) -> bool:
        """Return whether `damage_value` stays Physical against `armor`, or passes it if it is hardened."""

    @abstractmethod
    def count_automatic_hits(self, hardened_armor: int) -> int:
        """Return the resistance hits that `hardened_armor`, after AP, adds without a roll."""

    @abstractmethod
    def get_vehicle_track(self, profile: AttackProfile) -> Track:
        """Return the type of the damage that `profile` deals to a vehicle."""


def get_armor_stat(model: CharacterModel, profile: AttackProfile) -> Stat:
    return ArmorRules.load(model.sheet.edition).get_armor_stat(profile)


def is_armor_known(model: CharacterModel, profile: AttackProfile) -> bool:
    armor_stats = (get_armor_stat(model, profile), Stat.HARDENED, Stat.IMMUNITY)
    return profile.ignores_armor or model.sheet.is_vehicle or any(map(model.sheet.has_rating, armor_stats))


def get_hardened_armor(model: CharacterModel, profile: AttackProfile) -> int:
    """Return the hardened armour rating.

    Vehicle armour is hardened, as are immunity to the element of `profile`, and immunity to normal weapons
    unless `profile` is magical.
    """
    ratings = model.effective_sheet.ratings
    if model.sheet.is_vehicle:
        return model.sheet.ratings.get(get_armor_stat(model, profile), 0)
    return max(
        ratings.get(Stat.HARDENED, 0),
        0 if profile.magical else ratings.get(Stat.IMMUNITY, 0),
        get_immunity_rating(model.sheet, SUBJECTS_BY_ELEMENT.get(profile.element)) if profile.element else 0,
    )


def get_armor_before_ap(model: CharacterModel, profile: AttackProfile) -> int:
    """Return the armour rating before AP.

    Ruling: hardened and worn armour do not stack. Effect modifiers are added to the higher of the two.
    """
    armor_stat = get_armor_stat(model, profile)
    base_rating = max(model.sheet.ratings.get(armor_stat, 0), get_hardened_armor(model, profile))
    return max(0, base_rating + model.sum_modifiers(armor_stat))


def get_elemental_protection(model: CharacterModel, profile: AttackProfile) -> int:
    if profile.ignores_armor or profile.element is None or profile.element not in ELEMENTAL_PROTECTION_STATS:
        return 0
    return model.sheet.ratings.get(ELEMENTAL_PROTECTION_STATS[profile.element], 0)


def get_modified_armor(model: CharacterModel, profile: AttackProfile, vehicle_armor: int = 0) -> int:
    """Return the armour after AP. `vehicle_armor` is that of a vehicle that encloses `model`."""
    if profile.astral:
        return get_mystic_armor(model.sheet)
    if model.sheet.is_vehicle and is_collision(profile):
        return get_armor_before_ap(model, profile)
    return _apply_ap(get_armor_before_ap(model, profile) + vehicle_armor, profile) + get_elemental_protection(
        model, profile
    )


def is_damage_blocked(model: CharacterModel, profile: AttackProfile, damage_value: int) -> bool:
    """Return whether the damage has no effect, as when it does not penetrate hardened armour.

    `damage_value` excludes the burst bonus.
    """
    if isinstance(profile, ProgramProfile):
        return profile.is_ineffective
    rules = ArmorRules.load(model.sheet.edition)
    if model.sheet.is_vehicle:
        is_stun = rules.get_vehicle_track(profile) is Track.STUN
        return is_stun or not rules.is_penetrated(get_modified_armor(model, profile), damage_value)
    hardened_armor = _apply_ap(get_hardened_armor(model, profile), profile)
    return hardened_armor > 0 and not rules.is_penetrated(hardened_armor, damage_value)


def count_automatic_hits(model: CharacterModel, profile: AttackProfile) -> int:
    """Return the resistance hits from hardened armour. A vehicle's armour gives none."""
    if model.sheet.is_vehicle:
        return 0
    hardened_armor = _apply_ap(get_hardened_armor(model, profile), profile)
    return ArmorRules.load(model.sheet.edition).count_automatic_hits(hardened_armor)


def get_block_reason(model: CharacterModel, profile: AttackProfile) -> BlockReason:
    """Return the reason for damage that `is_damage_blocked` reported as blocked."""
    if isinstance(profile, ProgramProfile):
        return BlockReason.NOT_IN_VR
    if not model.sheet.is_vehicle:
        return BlockReason.HARDENED_ARMOR
    track = ArmorRules.load(model.sheet.edition).get_vehicle_track(profile)
    return BlockReason.VEHICLE_IGNORES_STUN if track is Track.STUN else BlockReason.VEHICLE_ARMOR


def compute_damage_amount(
    profile: AttackProfile, damage_value: int, armor: int, sheet: Sheet
) -> DamageAmount:
    """Return the damage to resist: Stun unless `damage_value` penetrates the modified `armor`.

    The burst bonus is added after that comparison.
    """
    rules = ArmorRules.load(sheet.edition)
    track = rules.get_vehicle_track(profile) if sheet.is_vehicle else profile.track
    if not rules.is_penetrated(armor, damage_value):
        track = Track.STUN
    return DamageAmount(damage_value + profile.burst_bonus, track)


def build_resistance_pool(
    model: CharacterModel, profile: AttackProfile, armor: int, can_counterspell: bool = False
) -> Pool:
    """Return the resistance pool. Ruling: wound modifiers apply against a direct spell, as to a defence."""
    if isinstance(profile, ProgramProfile):
        return cybercombat.build_matrix_resistance_pool(model, profile.program)
    if isinstance(profile, DirectSpellProfile):
        if model.sheet.is_vehicle and profile.vehicle_dice:
            return Pool((Term("object resistance", profile.vehicle_dice),))
        pool_spec = PoolSpec(attributes=tuple(list_resistance_attributes(profile)))
        purpose = PoolPurpose.TEST
    else:
        pool_spec = PoolSpec(attributes=(Stat.BODY,), modifiers=(Term("armour", armor),))
        purpose = PoolPurpose.RESISTANCE
    if can_counterspell:
        pool_spec = add_counterspelling(pool_spec, model, profile)
    return build_pool(get_targeted_model(model, profile), pool_spec, purpose)


def _apply_ap(armor: int, profile: AttackProfile) -> int:
    """Return `armor` modified by the attack's AP. A positive AP has no effect if `armor` is 0."""
    if profile.ignores_armor or not armor:
        return 0
    if profile.halves_armor:
        armor = ceil(armor / 2)
    return max(0, armor + profile.ap)

"""Cybercombat pools, biofeedback and dumpshock."""

from abc import abstractmethod

from bot.shadowrun.characters.rules.character_model import CharacterModel, Presence
from bot.shadowrun.characters.rules.damage import DamageAmount, Track
from bot.shadowrun.characters.rules.pools import Pool, PoolPurpose, PoolSpec, build_pool
from bot.shadowrun.characters.rules.programs import (
    BLACK_PROGRAMS,
    CYBERCOMBAT,
    HACKING,
    OFFENSIVE_PROGRAMS,
    Program,
)
from bot.shadowrun.characters.rules.skills import Stat
from bot.shadowrun.characters.rules.weapons import DamageCode, Weapon
from bot.shadowrun.combat.rules.settings import load_combat_settings
from bot.shadowrun.dice.rules.editions import EditionStrategy

BASE_DISORIENTATION_MINUTES = 10  # Reduced by Willpower.
DEFENCE_ATTRIBUTES = (Stat.RESPONSE, Stat.FIREWALL)


class FeedbackRules(EditionStrategy):
    """How biofeedback and dumpshock are dealt and resisted."""

    module_name = "rules.feedback"
    dumpshock_value: int

    @abstractmethod
    def build_resistance_pool(self, model: CharacterModel, purpose: PoolPurpose) -> Pool: ...


def list_attack_programs(model: CharacterModel) -> list[Weapon]:
    """Return the attack programs as weapons, default first: a black program for IC, otherwise Attack."""
    if not load_combat_settings(model.sheet.edition).has_attack_programs:
        return []
    names = OFFENSIVE_PROGRAMS[::-1] if model.sheet.is_software else OFFENSIVE_PROGRAMS
    return [
        Weapon(
            name.value,
            f"{CYBERCOMBAT} + {name}",
            DamageCode(model.get_effective_rating(name)),
            is_program=True,
        )
        for name in names
        if model.has_rating(name)
    ]


def has_icon(model: CharacterModel) -> bool:
    return all(map(model.has_rating, (*DEFENCE_ATTRIBUTES, Stat.SYSTEM)))


def get_damage_track(program: str, defender: CharacterModel) -> Track:
    if program not in BLACK_PROGRAMS:
        return Track.MATRIX
    if program == Program.BLACK_HAMMER and defender.state.presence is Presence.HOT:
        return Track.PHYSICAL
    return Track.STUN


def build_matrix_defence_pool(model: CharacterModel, is_full_defence: bool) -> Pool:
    skills = (HACKING,) if is_full_defence else ()
    pool_spec = PoolSpec(attributes=DEFENCE_ATTRIBUTES, additional_skills=skills)
    return build_pool(CharacterModel(model.sheet, model.state), pool_spec, PoolPurpose.TEST)


def build_matrix_resistance_pool(model: CharacterModel, program: str) -> Pool:
    if program in BLACK_PROGRAMS:
        return build_biofeedback_filter_pool(model)
    return build_pool_with_program(model, Stat.SYSTEM, Program.ARMOR, PoolPurpose.ENDURANCE)


def build_biofeedback_filter_pool(
    model: CharacterModel, purpose: PoolPurpose = PoolPurpose.ENDURANCE
) -> Pool:
    return FeedbackRules.load(model.sheet.edition).build_resistance_pool(model, purpose)


def get_dumpshock_damage(model: CharacterModel) -> DamageAmount:
    return DamageAmount(FeedbackRules.load(model.sheet.edition).dumpshock_value, get_feedback_track(model))


def get_feedback_track(model: CharacterModel) -> Track:
    return Track.PHYSICAL if model.state.presence is Presence.HOT else Track.STUN


def get_disorientation_minutes(model: CharacterModel) -> int:
    return max(0, BASE_DISORIENTATION_MINUTES - model.get_effective_rating(Stat.WILLPOWER))


def compute_biofeedback_damage(boxes: int, track: Track = Track.STUN) -> DamageAmount:
    """Return the damage to a rigger whose vehicle took `boxes`: half, rounded up."""
    return DamageAmount((boxes + 1) // 2, track)


def build_pool_with_program(
    model: CharacterModel, attribute: str, program: str, purpose: PoolPurpose
) -> Pool:
    attributes = (attribute, program) if model.has_rating(program) else (attribute,)
    return build_pool(model, PoolSpec(attributes=attributes), purpose)

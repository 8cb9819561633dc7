"""The interface for defence, and the parts of a defence pool that the editions share."""

from abc import abstractmethod
from enum import IntEnum
from typing import ClassVar, NamedTuple

from bot.shadowrun.characters.rules.character_model import CharacterModel
from bot.shadowrun.characters.rules.effects import PRONE, ModifierTarget
from bot.shadowrun.characters.rules.pools import (
    SPECIALISATION_DICE,
    Pool,
    PoolPurpose,
    PoolSpec,
    Term,
    build_pool,
    build_skill_pool_spec,
)
from bot.shadowrun.characters.rules.skills import (
    COUNTERSPELLING,
    Stat,
)
from bot.shadowrun.combat.rules.attack_profiles import AttackProfile, SpellProfile
from bot.shadowrun.dice.rules.editions import EditionStrategy


class DefenceOption(IntEnum):
    """How a target defends. Each value is part of a button's `custom_id`."""

    PLAIN = 0
    FULL = 1
    DODGE = 2
    BLOCK = 3
    PARRY = 4
    HIT_THE_DIRT = 5


class DefenceOptionSpec(NamedTuple):
    label: str
    score_cost: int = 0  # The Initiative score that it costs.


class DefenceChoice(NamedTuple):
    """The circumstances of one defence test."""

    option: DefenceOption = DefenceOption.PLAIN
    is_on_full_defence: bool = False  # True if `option` is `FULL`, too.
    defence_count: int = 0  # Defences since the defender last acted.
    can_counterspell: bool = False


class DefenceRules(EditionStrategy):
    module_name = "rules.defence"

    option_specs: ClassVar[dict[DefenceOption, DefenceOptionSpec]]  # Every option but `PLAIN`.
    has_grazes: ClassVar[bool]  # Whether a tie is reported as a graze instead of a miss.
    # Whether to omit the buttons of options that a visible defender cannot use.
    hides_unusable_options: ClassVar[bool]

    @abstractmethod
    def list_options(self, profile: AttackProfile) -> list[DefenceOption]:
        """Return the options other than `PLAIN` that apply to `profile`, whoever defends."""

    @abstractmethod
    def find_missing_requirement(
        self, model: CharacterModel, profile: AttackProfile, option: DefenceOption
    ) -> str | None:
        """Return the name of what `option` needs and `model` lacks, or None."""

    @abstractmethod
    def list_missing_stats(
        self, model: CharacterModel, profile: AttackProfile, option: DefenceOption
    ) -> list[str]:
        """Return the stats to ask for before defending. A sheet with any skill lists all of its skills."""

    @abstractmethod
    def build_pool(self, model: CharacterModel, profile: AttackProfile, choice: DefenceChoice) -> Pool:
        """Return the defence pool, without cover."""


def add_counterspelling(pool_spec: PoolSpec, model: CharacterModel, profile: AttackProfile) -> PoolSpec:
    """Return `pool_spec` plus the Counterspelling skill of `model`, without its linked attribute."""
    skill = model.sheet.get_skill(COUNTERSPELLING)
    if not (skill.rating and isinstance(profile, SpellProfile)):
        return pool_spec
    skill_spec = build_skill_pool_spec(model.sheet, COUNTERSPELLING, profile.category)
    modifiers = pool_spec.modifiers
    if skill_spec.is_specialised:
        modifiers = (*modifiers, Term(skill.specialisation, SPECIALISATION_DICE))
    return pool_spec._replace(
        additional_skills=(*pool_spec.additional_skills, COUNTERSPELLING),
        modifiers=modifiers,
        modifier_targets=(*pool_spec.modifier_targets, *skill_spec.modifier_targets),
    )


def add_range_modifiers(pool_spec: PoolSpec, model: CharacterModel, profile: AttackProfile) -> PoolSpec:
    """Return `pool_spec` with the modifier targets for close and ranged defence that apply to `profile`."""
    modifier_targets = list(pool_spec.modifier_targets)
    if profile.melee or profile.is_close_range:
        modifier_targets.append(ModifierTarget.CLOSE_DEFENCE)
    modifier_targets.append(ModifierTarget.MELEE_DEFENCE if profile.melee else ModifierTarget.RANGED_DEFENCE)
    modifiers = pool_spec.modifiers
    if model.find_effect(PRONE) and profile.is_close_range is None and not profile.melee:
        modifiers = (*modifiers, Term("prone (counts within 5 m)", 0))
    return pool_spec._replace(modifiers=modifiers, modifier_targets=tuple(modifier_targets))


def build_suppression_pool(model: CharacterModel, pool_spec: PoolSpec) -> Pool:
    """Return `pool_spec` as a Reaction + Edge test, to which earlier defences do not apply."""
    attributes = (Stat.REACTION, Stat.EDGE) if model.edge else (Stat.REACTION,)
    return build_pool(model, pool_spec._replace(attributes=attributes), PoolPurpose.DEFENCE)

"""Build a dice pool from a `PoolSpec` and a character's ratings and effects."""

from collections.abc import Iterable
from enum import Enum
from typing import NamedTuple

from msgspec import field
from msgspec.structs import replace

from bot.core.value import ValueObject
from bot.shadowrun.characters.rules import driving
from bot.shadowrun.characters.rules.character_model import CharacterModel
from bot.shadowrun.characters.rules.effects import ModifierTarget
from bot.shadowrun.characters.rules.limit_rules import LimitRules
from bot.shadowrun.characters.rules.magic import format_qualified_skill, list_weaker_focus_effects
from bot.shadowrun.characters.rules.pool_rules import load_pool_rules
from bot.shadowrun.characters.rules.programs import MATRIX_RATINGS, MATRIX_SKILLS
from bot.shadowrun.characters.rules.sheet import Sheet
from bot.shadowrun.characters.rules.skills import Stat
from bot.shadowrun.dice.rules.limits import NO_LIMIT, Limit, LimitType

MODIFIER_TERM_NAME = "modifier"  # The term for a command's `modifier` option.
SPECIALISATION_DICE = 2


class UntrainedSkillError(Exception):
    """The skill that the argument names has no rating and does not allow defaulting."""


class PoolPurpose(Enum):
    """The type of test, which determines the effects that apply to the pool."""

    TEST = "test"
    ATTACK = "attack"
    DEFENCE = "defence"
    RESISTANCE = "resistance"
    ENDURANCE = "endurance"  # Resisting drain or shock, or resting. Wound modifiers do not apply.


MODIFIER_TARGETS_BY_PURPOSE: dict[PoolPurpose, tuple[ModifierTarget, ...]] = {
    PoolPurpose.TEST: (ModifierTarget.DICE,),
    PoolPurpose.ATTACK: (ModifierTarget.DICE, ModifierTarget.ATTACK),
    PoolPurpose.DEFENCE: (ModifierTarget.DICE, ModifierTarget.DEFENCE),
    PoolPurpose.RESISTANCE: (ModifierTarget.RESISTANCE,),
    PoolPurpose.ENDURANCE: (),
}


class Term(NamedTuple):
    name: str
    dice: int


class Pool(ValueObject, frozen=True):
    terms: tuple[Term, ...]
    skill_rating: int | None = field(name="skill", default=None)  # None if no skill is known.
    limit: Limit | None = None

    @property
    def size(self) -> int:
        return sum([term.dice for term in self.terms])

    @property
    def max_hits(self) -> int | None:
        """The value of the limit, or None if there is no limit or it is unknown."""
        return self.limit.max_hits if self.limit else None

    def with_limit_bonus(self, bonus: int) -> Pool:
        """Return a copy whose limit, if it has a known one, is higher by `bonus`."""
        if self.limit is None or self.limit.max_hits is None:
            return self
        return replace(self, limit=Limit(self.limit.type, self.limit.max_hits + bonus))

    def with_term(self, name: str, dice: int) -> Pool:
        return replace(self, terms=(*self.terms, Term(name, dice))) if dice else self


class PoolSpec(NamedTuple):
    skill: str | None = None
    is_specialised: bool = False
    attributes: tuple[str, ...] = ()  # With `skill`, an attribute here replaces the linked attribute.
    modifiers: tuple[Term, ...] = ()
    attribute_override: int | None = None  # The rating of the skill's attribute, if the input gave one.
    additional_skills: tuple[str, ...] = ()  # Skills that add no attribute, as in a defence test.
    # True if `modifiers` state the character's ratings, as in `agility 5`.
    has_explicit_ratings: bool = False
    # Additional targets whose modifiers apply, such as the name of the test.
    modifier_targets: tuple[str, ...] = ()
    limit: Limit | None = None  # If None, the skill's usual limit applies.
    limit_type: LimitType | None = None  # The character's limit to use instead of the skill's usual one.


def build_pool(model: CharacterModel, pool_spec: PoolSpec, purpose: PoolPurpose) -> Pool:
    """Return a pool with terms for the attributes, skills, modifiers and applicable effects, in that order.

    Effects do not apply to a pool of bare numbers, unless `purpose` is an attack.
    """
    if model.vehicle or model.occupied_vehicle or model.sheet.is_vehicle:
        model, pool_spec = _apply_vehicle_rules(model, pool_spec)
    sheet = (model.controller or model).sheet
    attributes = pool_spec.attributes
    skills = pool_spec.additional_skills
    skill_rating = None
    if pool_spec.skill:
        skill = sheet.get_skill(pool_spec.skill)
        if not skill.rating and not skill.allows_defaulting:
            raise UntrainedSkillError(pool_spec.skill)
        attributes = attributes or (skill.attribute,)
        skills = (pool_spec.skill, *skills)
        skill_rating = skill.rating
    rating_names = [*map(model.resolve_rating_name, attributes)]
    if pool_spec.skill and Stat.CASTING_MAGIC in sheet.ratings:
        # A mystic adept's skills use only that part of Magic.
        rating_names = [Stat.CASTING_MAGIC if name == Stat.MAGIC else name for name in rating_names]
    override = pool_spec.attribute_override
    terms = [
        Term(name, model.get_base_rating(name) if override is None else override) for name in rating_names
    ]
    for name in skills:
        terms += _build_skill_terms(name, sheet, pool_spec.is_specialised and name == pool_spec.skill)
    limit = _resolve_limit(model, pool_spec)
    if model.controller and not pool_spec.limit:
        limit = model.rigging_rules.adjust_limit(model, limit)
    pool = Pool((*terms, *pool_spec.modifiers), skill_rating, limit)
    if not (terms or pool_spec.has_explicit_ratings or purpose is PoolPurpose.ATTACK):
        return pool
    targets = (*rating_names, *skills, *pool_spec.modifier_targets, *MODIFIER_TARGETS_BY_PURPOSE[purpose])
    is_matrix_test = pool_spec.skill in MATRIX_SKILLS
    if sheet.stat_table.has_program_ratings:
        is_matrix_test = not MATRIX_RATINGS.isdisjoint(rating_names)
    if is_matrix_test and ModifierTarget.DICE in targets and ModifierTarget.MATRIX not in targets:
        targets += (ModifierTarget.MATRIX,)
    return _add_effect_terms(pool, model, targets, pool_spec.modifiers)


def _resolve_limit(model: CharacterModel, pool_spec: PoolSpec) -> Limit | None:
    if pool_spec.limit:
        return None if pool_spec.limit == NO_LIMIT else pool_spec.limit
    skill = pool_spec.skill or ""
    if not skill and pool_spec.has_explicit_ratings:  # As in `agility 5 + pistols 4`.
        skill = next(filter(model.sheet.skill_table.skills.__contains__, pool_spec.modifier_targets), "")
    limit_type = pool_spec.limit_type or _find_usual_limit_type(model.sheet, skill)
    if limit_type is None:
        return None
    return LimitRules.load(model.sheet.edition).compute_limit(model, limit_type, skill)


def _find_usual_limit_type(sheet: Sheet, skill: str) -> LimitType | None:
    """Return the limit type of `skill`. A knowledge skill or language uses the Mental limit."""
    if not skill:
        return None
    entry = sheet.skill_table.skills.get(skill.partition(" (")[0])  # An exotic skill names its weapon.
    return entry.limit if entry else LimitType.MENTAL


def add_vehicle_terms(pool_spec: PoolSpec, model: CharacterModel) -> PoolSpec:
    """Add Handling and the other vehicle modifiers of `model`, except those that `pool_spec` names."""
    terms = [
        Term(name, dice)
        for name, dice in driving.list_vehicle_modifiers(model)
        if not has_term_label(pool_spec.modifiers, name)
    ]
    return pool_spec._replace(
        modifiers=(*terms, *pool_spec.modifiers), limit_type=pool_spec.limit_type or LimitType.HANDLING
    )


def _apply_vehicle_rules(model: CharacterModel, pool_spec: PoolSpec) -> tuple[CharacterModel, PoolSpec]:
    """Return the model that rolls and its pool. A jumped-in rigger's vehicle skills roll as the vehicle."""
    skill = pool_spec.skill
    if model.vehicle and model.rigging_rules.is_rolled_by_vehicle(pool_spec):
        model = replace(model.vehicle, rigger=model)
    if skill and skill.startswith(driving.VEHICLE_SKILL_PREFIX):
        model = model.driver or model
        pool_spec = add_vehicle_terms(pool_spec, model)
    if not model.sheet.is_vehicle:
        return model, pool_spec
    substitute = model.rigging_rules.substitute_skill(model, pool_spec)
    return model, substitute._replace(is_specialised=pool_spec.is_specialised and substitute.skill == skill)


def _add_effect_terms(
    pool: Pool, model: CharacterModel, targets: tuple[str, ...], modifiers: tuple[Term, ...]
) -> Pool:
    """Add a term for each effect on `targets`, unless `modifiers` has one with its label and sign."""
    sheet = model.sheet
    is_one_focus = len(sheet.foci) > 1 and not load_pool_rules(sheet.edition).foci_stack
    unused_effects = list_weaker_focus_effects(sheet.foci, targets) if is_one_focus else []
    for effect in model.effects:
        dice = sum([effect.modifiers.get(target, 0) for target in targets])
        if not dice or effect in unused_effects:
            continue
        same_sign_terms = (term for term in modifiers if term.dice * dice > 0)
        if not has_term_label(same_sign_terms, effect.source):
            pool = pool.with_term(effect.source, dice)
    return pool


def build_skill_pool_spec(sheet: Sheet, skill: str, subject: str | None) -> PoolSpec:
    """Return the pool spec for `skill` applied to `subject`, a spell category or spirit type."""
    if not subject:
        return PoolSpec(skill)
    is_specialised = _normalize_label(subject) in _normalize_label(sheet.get_skill(skill).specialisation)
    return PoolSpec(skill, is_specialised, modifier_targets=(format_qualified_skill(skill, subject),))


def has_term_label(terms: Iterable[Term], word: str) -> bool:
    """Return whether a name in `terms` contains `word`, ignoring case and a plural `s`."""
    return any(_normalize_label(word) in _normalize_label(term.name) for term in terms)


def _normalize_label(label: str) -> str:
    return f" {label.casefold()} ".replace("s ", " ")


def _build_skill_terms(name: str, sheet: Sheet, is_specialised: bool) -> list[Term]:
    skill = sheet.get_skill(name)
    terms = [Term(name, skill.rating) if skill.rating else Term(f"defaulting on {name}", -1)]
    if is_specialised:
        terms.append(Term(skill.specialisation, SPECIALISATION_DICE))
    if skill.bonus:
        terms.append(Term("augmentation" if skill.bonus > 0 else "hindrance", skill.bonus))
    return terms

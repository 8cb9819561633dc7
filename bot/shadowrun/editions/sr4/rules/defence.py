"""Defence pools: Reaction, plus a skill in melee or on full defence."""

from typing import ClassVar

from bot.shadowrun.characters.rules.character_model import CharacterModel
from bot.shadowrun.characters.rules.driving import get_driving_skill, remove_occupant_effects
from bot.shadowrun.characters.rules.pools import (
    SPECIALISATION_DICE,
    Pool,
    PoolPurpose,
    PoolSpec,
    Term,
    add_vehicle_terms,
    build_pool,
)
from bot.shadowrun.characters.rules.programs import HACKING, Program
from bot.shadowrun.characters.rules.ranges import CLOSE_COMBAT_SKILLS
from bot.shadowrun.characters.rules.skills import (
    ASTRAL_COMBAT,
    DODGE,
    GYMNASTICS,
    Stat,
)
from bot.shadowrun.combat.rules import cybercombat
from bot.shadowrun.combat.rules.attack_profiles import AttackProfile, ProgramProfile, is_collision
from bot.shadowrun.combat.rules.defence import (
    DefenceChoice,
    DefenceOption,
    DefenceOptionSpec,
    DefenceRules,
    add_counterspelling,
    add_range_modifiers,
    build_suppression_pool,
)


class Sr4DefenceRules(DefenceRules):
    option_specs: ClassVar = {DefenceOption.FULL: DefenceOptionSpec("Full defence")}
    has_grazes = False
    hides_unusable_options = False

    def list_options(self, profile: AttackProfile) -> list[DefenceOption]:
        return [DefenceOption.FULL]

    def find_missing_requirement(
        self, model: CharacterModel, profile: AttackProfile, option: DefenceOption
    ) -> str | None:
        if find_full_defence_skill(model, profile):
            return None
        if isinstance(profile, ProgramProfile):
            return HACKING
        if model.driver:
            return get_driving_skill(model.driver)
        return "Dodge or Defense" if model.sheet.is_vehicle else "Dodge or Gymnastics"

    def list_missing_stats(
        self, model: CharacterModel, profile: AttackProfile, option: DefenceOption
    ) -> list[str]:
        if model.driver and not isinstance(profile, ProgramProfile):
            return []  # /vehicle enter requires the driver's Reaction.
        if isinstance(profile, ProgramProfile) or model.sheet.is_vehicle:
            return [] if model.has_rating(Stat.RESPONSE) else [Stat.RESPONSE]
        missing_stats = []
        reaction_name = model.resolve_rating_name(Stat.REACTION)
        if reaction_name not in model.sheet.ratings:
            missing_stats.append(reaction_name)
        has_skills = model.sheet.skills or model.sheet.skill_groups
        if (option is DefenceOption.FULL or profile.melee) and not has_skills:
            missing_stats.append(DODGE)
        return missing_stats

    def build_pool(self, model: CharacterModel, profile: AttackProfile, choice: DefenceChoice) -> Pool:
        return build_defence_pool(
            model, profile, choice.is_on_full_defence, choice.defence_count, choice.can_counterspell
        )


def find_full_defence_skill(model: CharacterModel, profile: AttackProfile) -> str | None:
    """Return the skill or autosoft that full defence adds, if any.

    For a character, it is the best of Dodge, Gymnastics and, in melee, the parry skills.
    """
    if isinstance(profile, ProgramProfile):
        return HACKING if model.sheet.get_skill(HACKING).rating else None
    if model.driver:
        return _find_best_skill(model.driver, profile, (get_driving_skill(model.driver),))
    if model.sheet.is_vehicle:
        if model.rigger:
            return _find_best_skill(model.rigger, profile, (DODGE,))
        return Program.DEFENSE.value if model.has_rating(Program.DEFENSE) else None
    parry_skills = CLOSE_COMBAT_SKILLS if profile.melee else ()
    return _find_best_skill(model, profile, (DODGE, GYMNASTICS, *parry_skills))


def build_defence_pool(
    model: CharacterModel,
    profile: AttackProfile,
    is_full_defence: bool,
    defence_count: int = 0,
    can_counterspell: bool = False,
) -> Pool:
    """Return the defence pool: Reaction, plus a skill in melee.

    `defence_count` is the number of defences since the defender last acted.
    """
    if isinstance(profile, ProgramProfile):
        adds_hacking = is_full_defence and bool(find_full_defence_skill(model, profile))
        return cybercombat.build_matrix_defence_pool(model, adds_hacking)
    if model.driver:
        evasion_skill = find_full_defence_skill(model, profile) if is_full_defence else None
        skills = (evasion_skill,) if evasion_skill else ()
        pool_spec = PoolSpec(
            attributes=(Stat.REACTION,), additional_skills=skills, modifiers=profile.defence_modifiers
        )
        model = remove_occupant_effects(model.driver)
        pool_spec = add_vehicle_terms(pool_spec, model)
    elif model.sheet.is_vehicle:
        pool_spec = _build_vehicle_defence_spec(model, profile, is_full_defence)
    else:
        pool_spec = _build_character_defence_spec(model, profile, is_full_defence)
        if can_counterspell:
            pool_spec = add_counterspelling(pool_spec, model, profile)
        if profile.is_suppressive:
            return build_suppression_pool(model, pool_spec)
        pool_spec = add_range_modifiers(pool_spec, model, profile)
    return build_pool(model, pool_spec, PoolPurpose.DEFENCE).with_term("earlier defences", -defence_count)


def _build_character_defence_spec(
    model: CharacterModel, profile: AttackProfile, is_full_defence: bool
) -> PoolSpec:
    skills: list[str] = []
    terms: list[Term] = []
    if profile.melee:
        if melee_skill := _find_best_skill(model, profile, _list_melee_defence_skills(profile)):
            skills.append(melee_skill)
        else:
            terms.append(Term("defaulting", -1))
    if is_full_defence and (full_defence_skill := find_full_defence_skill(model, profile)):
        skills.append(full_defence_skill)
    for skill in dict.fromkeys(skills):
        terms += _list_specialisation_terms(model, profile, skill)
    return PoolSpec(
        attributes=(Stat.REACTION,),
        additional_skills=tuple(skills),
        modifiers=(*terms, *profile.defence_modifiers),
    )


def _build_vehicle_defence_spec(
    model: CharacterModel, profile: AttackProfile, is_full_defence: bool
) -> PoolSpec:
    """Return Response, or Pilot + Defense in melee without a rigger. A rigger's skills replace Defense."""
    full_defence_skill = find_full_defence_skill(model, profile)
    added_skill = full_defence_skill if is_full_defence else None
    if model.rigger:
        melee_skill = (
            _find_best_skill(model.rigger, profile, (DODGE, *CLOSE_COMBAT_SKILLS)) if profile.melee else None
        )
        skills = tuple(filter(None, (melee_skill, added_skill)))
        return PoolSpec(
            attributes=(Stat.RESPONSE,), additional_skills=skills, modifiers=profile.defence_modifiers
        )
    base_attributes = (Stat.PILOT, full_defence_skill) if profile.melee else (Stat.RESPONSE,)
    attributes = tuple(filter(None, (*base_attributes, added_skill)))
    return PoolSpec(attributes=attributes, modifiers=profile.defence_modifiers)


def _list_melee_defence_skills(profile: AttackProfile) -> tuple[str, ...]:
    if is_collision(profile):
        return (DODGE,)
    return (DODGE, ASTRAL_COMBAT) if profile.astral else (DODGE, *CLOSE_COMBAT_SKILLS)


def _find_best_skill(model: CharacterModel, profile: AttackProfile, names: tuple[str, ...]) -> str | None:
    def count_skill_dice(name: str) -> int:
        skill = model.sheet.get_skill(name)
        specialisation_dice = sum(term.dice for term in _list_specialisation_terms(model, profile, name))
        return skill.rating + skill.bonus + model.sum_modifiers(name) + specialisation_dice

    trained_skills = (name for name in names if model.sheet.get_skill(name).rating)
    return max(trained_skills, key=count_skill_dice, default=None)


def _list_specialisation_terms(model: CharacterModel, profile: AttackProfile, name: str) -> list[Term]:
    """Return the term for the specialisation of skill `name`, if it applies to `profile`.

    Those that can apply are Dodge (Ranged Combat or Melee Combat), Gymnastics (Dodging) and a weapon skill's
    Parrying.
    """
    specialisation = model.sheet.get_skill(name).specialisation
    keyword = {DODGE: "melee" if profile.melee else "range", GYMNASTICS: "dodg"}.get(name, "parr")
    return [Term(specialisation, SPECIALISATION_DICE)] if keyword in specialisation.casefold() else []


STRATEGY = Sr4DefenceRules()

"""Defence pools: Reaction + Intuition, and the interrupts that add to them."""

from typing import ClassVar

from bot.shadowrun.characters.rules.character_model import CharacterModel
from bot.shadowrun.characters.rules.driving import remove_occupant_effects
from bot.shadowrun.characters.rules.limit_rules import LimitRules
from bot.shadowrun.characters.rules.pools import (
    SPECIALISATION_DICE,
    Pool,
    PoolPurpose,
    PoolSpec,
    Term,
    add_vehicle_terms,
    build_pool,
)
from bot.shadowrun.characters.rules.programs import Program
from bot.shadowrun.characters.rules.skills import GYMNASTICS, UNARMED, Stat
from bot.shadowrun.combat.rules.attack_profiles import (
    AttackProfile,
    WeaponProfile,
    get_defender_reach,
    is_collision,
)
from bot.shadowrun.combat.rules.defence import (
    DefenceChoice,
    DefenceOption,
    DefenceOptionSpec,
    DefenceRules,
    add_range_modifiers,
    build_suppression_pool,
)
from bot.shadowrun.dice.rules.limits import LimitType
from bot.shadowrun.editions.sr5.rules.rigging import build_attribute_term

DEFENCE_ATTRIBUTES = (Stat.REACTION, Stat.INTUITION)
ASTRAL_DEFENCE_ATTRIBUTES = (Stat.INTUITION, Stat.LOGIC)
SKILL_BY_OPTION = {DefenceOption.DODGE: GYMNASTICS, DefenceOption.BLOCK: UNARMED}
# A specialisation applies if it contains the option's keyword.
KEYWORD_BY_OPTION = {DefenceOption.DODGE: "dodg", DefenceOption.BLOCK: "block", DefenceOption.PARRY: "parr"}


class Sr5DefenceRules(DefenceRules):
    option_specs: ClassVar = {
        DefenceOption.FULL: DefenceOptionSpec("Full Defense", 10),
        DefenceOption.DODGE: DefenceOptionSpec("Dodge", 5),
        DefenceOption.BLOCK: DefenceOptionSpec("Block", 5),
        DefenceOption.PARRY: DefenceOptionSpec("Parry", 5),
        DefenceOption.HIT_THE_DIRT: DefenceOptionSpec("Hit the Dirt", 5),
    }
    has_grazes = True
    hides_unusable_options = True

    def list_options(self, profile: AttackProfile) -> list[DefenceOption]:
        if profile.is_suppressive:
            return [DefenceOption.HIT_THE_DIRT]
        if is_collision(profile):
            return [DefenceOption.FULL, DefenceOption.DODGE]
        is_physical_melee = profile.melee and not profile.astral
        return [DefenceOption.FULL, *KEYWORD_BY_OPTION] if is_physical_melee else [DefenceOption.FULL]

    def find_missing_requirement(
        self, model: CharacterModel, profile: AttackProfile, option: DefenceOption
    ) -> str | None:
        if model.controller and option is DefenceOption.FULL and not is_collision(profile):
            return None
        if model.sheet.is_vehicle:
            return (
                "interrupts of its own" if model.driver or model.controller else "driver to take an interrupt"
            )
        if option in KEYWORD_BY_OPTION and not _find_interrupt_skill(model, option):
            return SKILL_BY_OPTION.get(option, "melee weapon with a rating in its skill")
        return None

    def list_missing_stats(
        self, model: CharacterModel, profile: AttackProfile, option: DefenceOption
    ) -> list[str]:
        if option is DefenceOption.HIT_THE_DIRT:
            return []
        if model.sheet.is_vehicle:
            return [] if model.driver or model.has_rating(Stat.PILOT) else [Stat.PILOT]
        attributes = [Stat.REACTION] if profile.is_suppressive else [*_get_defence_attributes(profile)]
        if option is DefenceOption.FULL:
            attributes.append(Stat.WILLPOWER)
        missing_stats = [
            name for name in map(model.resolve_rating_name, attributes) if not model.has_rating(name)
        ]
        if option in SKILL_BY_OPTION and not (model.sheet.skills or model.sheet.skill_groups):
            missing_stats.append(SKILL_BY_OPTION[option])
        return missing_stats

    def build_pool(self, model: CharacterModel, profile: AttackProfile, choice: DefenceChoice) -> Pool:
        if model.driver:
            model = remove_occupant_effects(model.driver)
            attributes = tuple(filter(model.has_rating, DEFENCE_ATTRIBUTES))
            missing_terms = [
                Term(f"{name} (not on the sheet)", 0) for name in DEFENCE_ATTRIBUTES if name not in attributes
            ]
            pool_spec = add_vehicle_terms(
                PoolSpec(attributes=attributes, modifiers=(*missing_terms, *profile.defence_modifiers)), model
            )
        elif model.controller:
            pool_spec = _build_controller_spec(model.controller, profile, choice)
        elif model.sheet.is_vehicle:
            pool_spec = _build_vehicle_spec(model, profile)
        elif profile.is_suppressive:
            return build_suppression_pool(model, PoolSpec())
        else:
            pool_spec = add_range_modifiers(_build_character_spec(model, profile, choice), model, profile)
        pool = build_pool(model, pool_spec, PoolPurpose.DEFENCE)
        if isinstance(profile, WeaponProfile) and profile.reach is not None:
            pool = pool.with_term("reach", get_defender_reach(model) - profile.reach)
        return pool.with_term("earlier defences", -choice.defence_count)


def _get_defence_attributes(profile: AttackProfile) -> tuple[Stat, ...]:
    return ASTRAL_DEFENCE_ATTRIBUTES if profile.astral else DEFENCE_ATTRIBUTES


def _build_character_spec(model: CharacterModel, profile: AttackProfile, choice: DefenceChoice) -> PoolSpec:
    attributes = _get_defence_attributes(profile)
    if choice.is_on_full_defence:
        attributes += (Stat.WILLPOWER,)
    pool_spec = PoolSpec(attributes=attributes, modifiers=profile.defence_modifiers)
    skill = _find_interrupt_skill(model, choice.option)
    if not skill:
        return pool_spec
    modifiers = pool_spec.modifiers
    specialisation = model.sheet.get_skill(skill).specialisation
    if KEYWORD_BY_OPTION[choice.option] in specialisation.casefold():
        modifiers = (Term(specialisation, SPECIALISATION_DICE), *modifiers)
    limit = LimitRules.load(model.sheet.edition).compute_limit(model, LimitType.PHYSICAL)
    return pool_spec._replace(additional_skills=(skill,), modifiers=modifiers, limit=limit)


def _build_controller_spec(
    controller: CharacterModel, profile: AttackProfile, choice: DefenceChoice
) -> PoolSpec:
    attributes = (*DEFENCE_ATTRIBUTES, Stat.WILLPOWER) if choice.is_on_full_defence else DEFENCE_ATTRIBUTES
    terms = (build_attribute_term(controller, name) for name in attributes)
    return PoolSpec(modifiers=(*terms, *profile.defence_modifiers), has_explicit_ratings=True)


def _build_vehicle_spec(model: CharacterModel, profile: AttackProfile) -> PoolSpec:
    """Return Pilot + autosoft, limited by Handling."""
    autosofts = [Program.DEFENSE] if model.has_rating(Program.DEFENSE) else []
    return PoolSpec(
        attributes=(Stat.PILOT, *autosofts),
        modifiers=profile.defence_modifiers,
        limit_type=LimitType.HANDLING,
    )


def _find_interrupt_skill(model: CharacterModel, option: DefenceOption) -> str | None:
    """Return the skill that `option` adds, or None if it adds none or `model` has no rating in it."""
    if option is DefenceOption.PARRY:
        skills = _list_parry_skills(model)
    else:
        skills = [SKILL_BY_OPTION[option]] if option in SKILL_BY_OPTION else []
    ratings = {name: rating for name in skills if (rating := model.sheet.get_skill(name).rating)}
    return max(ratings, key=ratings.__getitem__, default=None)


def _list_parry_skills(model: CharacterModel) -> list[str]:
    """Return the skills of the melee weapon last used, or else of every melee weapon on the sheet."""
    skills_by_weapon = {
        weapon.name: [
            name
            for name in ("Blades", "Clubs", *model.sheet.skills)
            if name != UNARMED and name.casefold() in weapon.pool.casefold()
        ]
        for weapon in model.sheet.weapons
        if weapon.melee
    }
    all_skills = [name for names in skills_by_weapon.values() for name in names]
    return skills_by_weapon.get(model.state.last_weapon_name) or all_skills


STRATEGY = Sr5DefenceRules()

"""The current value, maximum, cost and result of raising a rating."""

from msgspec.structs import replace

from bot.shadowrun.advancement.rules.improvements import (
    ATTRIBUTE_BY_GRADE,
    GRADE_BY_ATTRIBUTE,
    Improvement,
    ImprovementKind,
)
from bot.shadowrun.characters.rules import metatypes
from bot.shadowrun.characters.rules.qualities import load_quality_table
from bot.shadowrun.characters.rules.sheet import Sheet, Skill, get_rulebook_skill
from bot.shadowrun.characters.rules.skills import Stat
from bot.shadowrun.dice.rules.karma_costs import KarmaCosts


def get_skill(sheet: Sheet, improvement: Improvement) -> Skill:
    if improvement.name in sheet.skills or improvement.name in sheet.skill_table.skills:
        return sheet.get_skill(improvement.name)
    return Skill(improvement.linked_attribute, is_knowledge=improvement.is_knowledge)


def get_current_rating(sheet: Sheet, improvement: Improvement) -> int:
    name = improvement.name
    match improvement.kind:
        case ImprovementKind.SKILL:
            return get_skill(sheet, improvement).rating
        case ImprovementKind.GROUP:
            return min(sheet.get_skill(skill).rating for skill in sheet.skill_table.groups[name])
        case ImprovementKind.COMPLEX_FORM:
            return sheet.programs.get(name, 0)
    return _get_natural_rating(sheet, name) - compute_recorded_magic_loss(sheet, name)


def _get_natural_rating(sheet: Sheet, name: str) -> int:
    return sheet.natural_ratings.get(name, sheet.ratings.get(name, 0))


def compute_recorded_magic_loss(sheet: Sheet, name: str) -> int:
    """Return the points that lost Essence took from Magic or Resonance, which a sheet records as 6 (5)."""
    if name not in GRADE_BY_ATTRIBUTE:
        return 0
    return max(0, _get_natural_rating(sheet, name) - sheet.ratings.get(name, 0))


def compute_maximum(sheet: Sheet, improvement: Improvement, costs: KarmaCosts) -> int:
    name = improvement.name
    match improvement.kind:
        case ImprovementKind.SKILL:
            return costs.max_skill_rating + _has_aptitude(sheet, improvement, costs)
        case ImprovementKind.GROUP:
            return costs.max_skill_rating
        case ImprovementKind.COMPLEX_FORM:
            return sheet.ratings.get(Stat.RESONANCE, 0)
        case ImprovementKind.GRADE:
            return sheet.ratings.get(ATTRIBUTE_BY_GRADE[name], 0)
    maximum = metatypes.compute_attribute_maximum(sheet, name)
    if name not in GRADE_BY_ATTRIBUTE:
        return maximum
    essence_lost = sheet.ratings.get(Stat.MAGIC_LOST, sheet.ratings.get(Stat.ESSENCE_LOST, 0))
    loss = max(essence_lost, compute_recorded_magic_loss(sheet, name))
    return maximum + sheet.ratings.get(GRADE_BY_ATTRIBUTE[name], 0) - loss


def _has_aptitude(sheet: Sheet, improvement: Improvement, costs: KarmaCosts) -> bool:
    """An Aptitude that names no skill applies to the first skill that exceeds the usual maximum."""
    above_maximum = [name for name, skill in sheet.skills.items() if skill.rating > costs.max_skill_rating]
    return metatypes.find_aptitude_skill(sheet, [*above_maximum, improvement.name]) == improvement.name


def find_doubling_quality(sheet: Sheet, improvement: Improvement) -> str | None:
    if improvement.kind not in (ImprovementKind.SKILL, ImprovementKind.GROUP):
        return None
    quality_names = {quality.name.casefold() for quality in sheet.qualities}
    names = {improvement.name, sheet.skill_table.get_group(improvement.name)}
    quality_table = load_quality_table(sheet.edition)
    candidates = [name for name, skills in quality_table.doubled_skills.items() if names.intersection(skills)]
    if improvement.kind is ImprovementKind.SKILL and (skill := get_skill(sheet, improvement)).is_knowledge:
        candidates = [
            name
            for name, attribute in quality_table.doubled_knowledge.items()
            if attribute == skill.attribute
        ]
    return next((name for name in candidates if name.casefold() in quality_names), None)


def compute_cost(sheet: Sheet, improvement: Improvement, target: int, costs: KarmaCosts) -> int:
    """Return the total karma of every step from the current rating to `target`."""
    is_skill = improvement.kind is ImprovementKind.SKILL
    is_active_skill = is_skill and not get_skill(sheet, improvement).is_knowledge
    rating_cost = {
        ImprovementKind.ATTRIBUTE: costs.attribute,
        ImprovementKind.SKILL: costs.active_skill if is_active_skill else costs.knowledge_skill,
        ImprovementKind.GROUP: costs.skill_group,
        ImprovementKind.COMPLEX_FORM: costs.complex_form,
        ImprovementKind.GRADE: costs.grade,
    }[improvement.kind]
    assert rating_cost
    total = 0
    for rating in range(get_current_rating(sheet, improvement) + 1, target + 1):
        multiplier = costs.aptitude_multiplier if is_active_skill and rating > costs.max_skill_rating else 1
        total += rating_cost.compute_step(rating) * multiplier
    return 2 * total if find_doubling_quality(sheet, improvement) else total


def raise_rating(sheet: Sheet, improvement: Improvement, target: int, costs: KarmaCosts) -> Sheet:
    name = improvement.name
    match improvement.kind:
        case ImprovementKind.SKILL:
            return set_skill(sheet, name, replace(get_skill(sheet, improvement), rating=target))
        case ImprovementKind.GROUP:
            return _raise_group(sheet, name, target)
        case ImprovementKind.COMPLEX_FORM:
            return replace(sheet, programs={**sheet.programs, name: target})
        case ImprovementKind.GRADE:
            return sheet.with_rating(name, target)
    return _raise_attribute(sheet, name, target - get_current_rating(sheet, improvement), costs)


def _raise_attribute(sheet: Sheet, name: str, step_count: int, costs: KarmaCosts) -> Sheet:
    """Raise the natural and augmented ratings, the latter up to its maximum, and any explicit Initiative."""
    natural = _get_natural_rating(sheet, name) + step_count
    previous = sheet.ratings[name]
    augmented = previous + step_count
    if name in metatypes.CORE_ATTRIBUTES and costs.augmented_maximum_percent:
        maximum = metatypes.compute_attribute_maximum(sheet, name) * costs.augmented_maximum_percent // 100
        augmented = min(augmented, max(maximum, previous))
    sheet = sheet.with_rating(name, augmented)
    if natural != augmented:
        sheet = replace(sheet, natural_ratings={**sheet.natural_ratings, name: natural})
    if name in (Stat.REACTION, Stat.INTUITION):
        sheet = replace(
            sheet,
            ratings=_add_initiative(sheet.ratings, augmented - previous),
            natural_ratings=_add_initiative(sheet.natural_ratings, step_count),
        )
    return sheet


def _add_initiative(ratings: dict[str, int], amount: int) -> dict[str, int]:
    return {name: rating + amount if name == Stat.INITIATIVE else rating for name, rating in ratings.items()}


def find_intact_group(sheet: Sheet, skill_name: str) -> str | None:
    """Return the group on `sheet` that includes `skill_name`, if any."""
    group = sheet.skill_table.get_group(skill_name)
    return group if sheet.skill_groups.get(group) else None


def set_skill(sheet: Sheet, name: str, skill: Skill) -> Sheet:
    """Return a copy with `skill`. Its group, if on the sheet, is broken into individual skills."""
    group = find_intact_group(sheet, name)
    members = {member: sheet.get_skill(member) for member in sheet.skill_table.groups.get(group or "", ())}
    return replace(
        sheet,
        skills={**sheet.skills, **members, name: skill},
        skill_groups={other: rating for other, rating in sheet.skill_groups.items() if other != group},
    )


def is_group_broken(sheet: Sheet, group: str) -> bool:
    """Ruling: individual skills form a group again if they are equal and none has a specialisation."""
    skills = [sheet.get_skill(name) for name in sheet.skill_table.groups[group]]
    if len({skill.rating for skill in skills}) > 1:
        return True
    return not sheet.skill_groups.get(group) and any(skill.specialisation for skill in skills)


def _raise_group(sheet: Sheet, group: str, target: int) -> Sheet:
    """Set the group's rating. A member stays in `skills` only if it differs from the rulebook's skill."""
    skills = dict(sheet.skills)
    for name in skills.keys() & sheet.skill_table.groups[group]:
        skills[name] = replace(skills[name], rating=0)
        if skills[name] == get_rulebook_skill(name, sheet.edition):
            del skills[name]
    return replace(sheet, skills=skills, skill_groups={**sheet.skill_groups, group: target})

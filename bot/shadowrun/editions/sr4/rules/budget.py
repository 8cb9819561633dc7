"""Compute a sheet's cost in build points, and the character creation limits that it violates."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from math import ceil
from typing import NamedTuple

from bot.shadowrun.characters.rules.metatypes import (
    CORE_ATTRIBUTES,
    NUYEN_PER_POINT,
    SPECIAL_ATTRIBUTES,
    compute_attribute_ranges,
    find_aptitude_skill,
    get_natural_ratings,
)
from bot.shadowrun.characters.rules.sheet import Sheet
from bot.shadowrun.characters.rules.skills import Stat

MAX_BUILD_POINTS = 400
MAX_SKILL_RATING = 6
COST_BY_METATYPE = {"Ork": 20, "Dwarf": 25, "Elf": 30, "Troll": 40}


class BuildLimit(Enum):
    TOTAL = auto()
    ATTRIBUTE_POINTS = auto()
    ATTRIBUTE_RANGE = auto()
    ONE_AT_MAXIMUM = auto()
    SKILL_RATINGS = auto()
    GROUP_RATING = auto()
    POSITIVE_QUALITIES = auto()
    NEGATIVE_QUALITIES = auto()
    MONEY = auto()


class CostCategory(StrEnum):
    METATYPE = "Metatype"
    ATTRIBUTES = "Attributes"
    ACTIVE_SKILLS = "Active skills"
    SPECIALISATIONS = "Specialisations"
    SKILL_GROUPS = "Skill groups"
    KNOWLEDGE_SKILLS = "Knowledge and languages"
    POSITIVE_QUALITIES = "Positive qualities"
    NEGATIVE_QUALITIES = "Negative qualities"
    MONEY = "Money"
    SPELLS = "Spells"
    CONTACTS = "Contacts"


class LimitViolation(NamedTuple):
    limit: BuildLimit
    stat_names: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Budget:
    costs_by_category: dict[str, int]
    violations: list[LimitViolation]

    @property
    def total(self) -> int:
        return sum(self.costs_by_category.values())


def compute_budget(sheet: Sheet, burnt_edge: int = 0) -> Budget:
    """Return the cost of `sheet` at character creation. An unknown metatype is treated as Human."""
    natural_ratings = get_natural_ratings(sheet)
    if Stat.EDGE in natural_ratings:
        natural_ratings[Stat.EDGE] += burnt_edge
    ranges = compute_attribute_ranges(sheet, natural_ratings)
    attribute_costs = {
        name: _compute_attribute_cost(rating, *ranges[name]) for name, rating in natural_ratings.items()
    }
    active_skills = {name: skill for name, skill in sheet.skills.items() if not skill.is_knowledge}
    points_above_group = [
        skill.rating - sheet.skill_groups.get(sheet.skill_table.get_group(name), 0)
        for name, skill in active_skills.items()
    ]
    # Points above MAX_SKILL_RATING cost double, so they are counted a second time.
    points_above_maximum = sum(max(0, skill.rating - MAX_SKILL_RATING) for skill in active_skills.values())
    knowledge_points = sum(
        skill.rating + bool(skill.specialisation) for skill in sheet.skills.values() if skill.is_knowledge
    )
    free_knowledge_points = 3 * (natural_ratings.get(Stat.LOGIC, 0) + natural_ratings.get(Stat.INTUITION, 0))
    costs_by_category = {
        CostCategory.METATYPE: COST_BY_METATYPE.get(sheet.metatype, 0),
        CostCategory.ATTRIBUTES: sum(attribute_costs.get(name, 0) for name in CORE_ATTRIBUTES),
        **{name: attribute_costs[name] for name in SPECIAL_ATTRIBUTES if name in attribute_costs},
        CostCategory.ACTIVE_SKILLS: 4
        * (sum(max(0, points) for points in points_above_group) + points_above_maximum),
        CostCategory.SPECIALISATIONS: 2 * sum(bool(skill.specialisation) for skill in active_skills.values()),
        CostCategory.SKILL_GROUPS: 10 * sum(sheet.skill_groups.values()),
        CostCategory.KNOWLEDGE_SKILLS: 2 * max(0, knowledge_points - free_knowledge_points),
        CostCategory.POSITIVE_QUALITIES: sum(
            quality.cost for quality in sheet.qualities if not quality.negative
        ),
        CostCategory.NEGATIVE_QUALITIES: -sum(
            quality.cost for quality in sheet.qualities if quality.negative
        ),
        CostCategory.MONEY: ceil(sheet.spending.get(CostCategory.MONEY, 0) / NUYEN_PER_POINT),
        CostCategory.SPELLS: 3 * sheet.spending.get(CostCategory.SPELLS, 0),
        CostCategory.CONTACTS: sheet.spending.get(CostCategory.CONTACTS, 0),
    }
    return Budget(
        costs_by_category,
        [
            *_list_point_violations(costs_by_category),
            *_iter_rating_violations(sheet, natural_ratings, ranges),
        ],
    )


def _compute_attribute_cost(rating: int, minimum: int, maximum: int) -> int:
    """Return 10 per point above `minimum`, except 25 for the point that reaches `maximum`."""
    return 10 * max(0, rating - minimum) + (15 if rating >= maximum else 0)


def _list_point_violations(costs_by_category: dict[str, int]) -> list[LimitViolation]:
    is_exceeded = {
        BuildLimit.TOTAL: sum(costs_by_category.values()) > MAX_BUILD_POINTS,
        BuildLimit.ATTRIBUTE_POINTS: costs_by_category[CostCategory.ATTRIBUTES] > 200,
        BuildLimit.POSITIVE_QUALITIES: costs_by_category[CostCategory.POSITIVE_QUALITIES] > 35,
        BuildLimit.NEGATIVE_QUALITIES: costs_by_category[CostCategory.NEGATIVE_QUALITIES] < -35,
        BuildLimit.MONEY: costs_by_category[CostCategory.MONEY] > 50,
    }
    return [LimitViolation(limit) for limit in is_exceeded if is_exceeded[limit]]


def _iter_rating_violations(
    sheet: Sheet, natural_ratings: dict[str, int], ranges: dict[str, tuple[int, int]]
) -> Iterator[LimitViolation]:
    out_of_range = tuple(
        name for name, (minimum, maximum) in ranges.items() if not minimum <= natural_ratings[name] <= maximum
    )
    if out_of_range:
        yield LimitViolation(BuildLimit.ATTRIBUTE_RANGE, out_of_range)
    at_maximum = tuple(
        name
        for name in CORE_ATTRIBUTES
        if name in natural_ratings and natural_ratings[name] >= ranges[name][1]
    )
    if len(at_maximum) > 1:
        yield LimitViolation(BuildLimit.ONE_AT_MAXIMUM, at_maximum)
    high_skills = {
        name: skill.rating
        for name, skill in sheet.skills.items()
        if skill.rating > 4 and not skill.is_knowledge
    }
    aptitude_skill = find_aptitude_skill(sheet, list(high_skills))
    is_within_limit = sorted(high_skills.values()) in ([], [5], [5, 5], [MAX_SKILL_RATING])
    is_allowed_by_aptitude = high_skills == {aptitude_skill: MAX_SKILL_RATING + 1}
    if not (is_within_limit or is_allowed_by_aptitude):
        yield LimitViolation(BuildLimit.SKILL_RATINGS, tuple(high_skills))
    if high_groups := tuple(name for name, rating in sheet.skill_groups.items() if rating > 4):
        yield LimitViolation(BuildLimit.GROUP_RATING, high_groups)

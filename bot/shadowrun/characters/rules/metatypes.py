"""The metatypes, and the range of ratings that a metatype and its qualities allow."""

import re
from collections.abc import Sequence
from functools import cache

import msgspec

from bot.shadowrun.characters.rules.sheet import Sheet
from bot.shadowrun.characters.rules.skills import ATTRIBUTES, Stat
from bot.shadowrun.dice.rules.editions import Edition

CORE_ATTRIBUTES = tuple(ATTRIBUTES.values())[:8]
SPECIAL_ATTRIBUTES = tuple(ATTRIBUTES.values())[8:]
METATYPES = ("Human", "Ork", "Dwarf", "Elf", "Troll")
NUYEN_PER_POINT = 5000


@cache
def _load_attribute_ranges(edition: Edition) -> dict[str, dict[str, tuple[int, int]]]:
    return msgspec.convert(edition.read_toml("metatypes"), dict[str, dict[str, tuple[int, int]]])


def get_attribute_range(sheet: Sheet, attribute: str) -> tuple[int, int]:
    """Return the minimum and maximum of `attribute`. An unknown metatype is treated as Human."""
    ranges_by_metatype = _load_attribute_ranges(sheet.edition)
    return ranges_by_metatype.get(sheet.metatype, ranges_by_metatype["Human"]).get(attribute, (1, 6))


def get_natural_ratings(sheet: Sheet) -> dict[str, int]:
    return {
        name: sheet.natural_ratings.get(name, sheet.ratings[name])
        for name in CORE_ATTRIBUTES + SPECIAL_ATTRIBUTES
        if name in sheet.ratings
    }


def compute_attribute_maximum(sheet: Sheet, name: str) -> int:
    """Return the natural maximum of the attribute `name`, which must be on `sheet`.

    An Exceptional Attribute that names no attribute applies to `name`, unless another already uses it.
    """
    candidates = [name] if name in CORE_ATTRIBUTES else []
    return compute_attribute_ranges(sheet, get_natural_ratings(sheet), candidates)[name][1]


def find_aptitude_skill(sheet: Sheet, fallback_skills: list[str]) -> str | None:
    skills_by_alias = {name: name for name in (*sheet.skill_table.skills, *sheet.skills)}
    return _find_quality_target(sheet, "aptitude", skills_by_alias, fallback_skills)


def compute_attribute_ranges(
    sheet: Sheet, natural_ratings: dict[str, int], fallback_attributes: Sequence[str] = ()
) -> dict[str, tuple[int, int]]:
    """Return each attribute's minimum and maximum. Lucky and Exceptional Attribute each raise one maximum."""
    ranges = {name: get_attribute_range(sheet, name) for name in natural_ratings}
    above_maximum = [
        name
        for name in CORE_ATTRIBUTES
        if name in natural_ratings and natural_ratings[name] > ranges[name][1]
    ]
    attributes_by_alias = {**ATTRIBUTES, **{name: name for name in CORE_ATTRIBUTES}}
    raised_attributes = (
        _find_quality_target(sheet, "lucky", {}, [Stat.EDGE]),
        _find_quality_target(
            sheet, "exceptional attribute", attributes_by_alias, [*above_maximum, *fallback_attributes]
        ),
    )
    return {
        name: (minimum, maximum + 1 if name in raised_attributes else maximum)
        for name, (minimum, maximum) in ranges.items()
    }


def _find_quality_target(
    sheet: Sheet, quality_name: str, targets_by_alias: dict[str, str], fallback_targets: list[str]
) -> str | None:
    """Return the stat that the quality `quality_name` applies to, or None if `sheet` lacks the quality.

    The stat is read from the quality's name, as in `Aptitude: Pistols`, or else is the first of
    `fallback_targets`, if any.
    """
    for quality in sheet.qualities:
        if match := re.fullmatch(rf"{quality_name}(?: ?[:(,-] ?| |$)(.*?)\)?", quality.name.casefold()):
            named_targets = [name for alias, name in targets_by_alias.items() if alias.casefold() == match[1]]
            return next(iter(named_targets or fallback_targets), None)
    return None

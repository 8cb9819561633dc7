"""The skills in a Chummer 5 file. A save stores the points spent on them, and an export their ratings."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple
from xml.etree.ElementTree import Element

import msgspec
from msgspec.structs import replace

from bot.core.formatting import truncate_text
from bot.core.name_matching import MAX_NAME_LENGTH, make_unique_name
from bot.shadowrun.characters.parse.names import parse_knowledge_skill
from bot.shadowrun.characters.rules.sheet import Sheet, Skill, get_rulebook_skill
from bot.shadowrun.characters.rules.skills import ATTRIBUTES, KNOWLEDGE_CATEGORIES, Stat
from bot.shadowrun.dice.rules.editions import Edition
from bot.shadowrun.editions.sr5.parse.chummer.improvements import Chummer5Improvements
from bot.shadowrun.sheets.parse.chummer.elements import read_boolean, read_integer, read_text

MAX_SKILL_RATING = 12
MAX_STARTING_SKILL_RATING = 6
_ABBREVIATION_BY_ATTRIBUTE = {name: abbreviation for abbreviation, name in ATTRIBUTES.items()}


class SkillListing(NamedTuple):
    """A skill as a file lists it."""

    name: str  # Without the subject of an exotic skill.
    category: str
    is_knowledge: bool
    specialisations: list[str]
    subject: str = ""  # An exotic skill's weapon or vehicle.
    rating: int = 0
    bonus: int = 0
    is_native: bool = False

    @property
    def full_name(self) -> str:
        return truncate_text(f"{self.name} ({self.subject})", MAX_NAME_LENGTH) if self.subject else self.name


@cache
def load_skill_names_by_id() -> dict[str, str]:
    return msgspec.convert(Edition.SR5.read_toml("chummer_skill_ids"), dict[str, str])


def add_saved_skills(
    root: Element, sheet: Sheet, improvements: Chummer5Improvements
) -> tuple[Sheet, list[str]]:
    """Return the result of `add_skills` for the save `root`, with Chummer's Standard settings."""
    groups = {read_text(group, "name"): group for group in root.iterfind("newskills/groups/group")}
    group_ratings = {
        name: _sum_points(group, improvements, name, ("SkillGroupBase", "SkillGroupLevel"))
        for name, group in groups.items()
    }
    is_in_creation = not (read_boolean(root, "created") or read_boolean(root, "ignorerules"))
    max_rating = MAX_STARTING_SKILL_RATING if is_in_creation else MAX_SKILL_RATING
    listings = []
    for element in (*root.iterfind("newskills/skills/skill"), *root.iterfind("newskills/knoskills/skill")):
        listing = _read_listing(element)
        group = "" if listing.is_knowledge else sheet.skill_table.get_group(listing.name)
        rating = _sum_points(element, improvements, listing.full_name, ("SkillBase", "SkillLevel"))
        if group in groups and read_integer(groups[group], "base"):
            rating -= read_integer(element, "base")  # The group's priority points replace the skill's.
        aptitude = sum(
            read_integer(improvement, "max")
            for improvement in improvements.list_named("Skill", (listing.full_name,))
        )
        rating = min(rating + group_ratings.get(group, 0), max_rating + aptitude)
        is_native = read_boolean(element, "isnativelanguage", listing.category == "Language" and not rating)
        bonus = _sum_bonuses(listing, group, sheet, improvements)
        listings.append(listing._replace(rating=rating, bonus=bonus, is_native=is_native))
    group_ratings = {name: min(rating, max_rating) for name, rating in group_ratings.items()}
    return add_skills(sheet, listings, group_ratings)


def add_skills(
    sheet: Sheet, listings: Iterable[SkillListing], group_ratings: dict[str, int]
) -> tuple[Sheet, list[str]]:
    """Return `sheet` with the groups and skills, and the skills and specialisations that it cannot store."""
    groups = {name: group_ratings[name] for name in sheet.skill_table.groups if group_ratings.get(name)}
    sheet = replace(sheet, skill_groups=groups)
    skills: dict[str, Skill] = {}
    skipped_names = []
    for listing in listings:
        name = listing.full_name
        if listing.is_knowledge and name:
            attribute, name = _resolve_knowledge_skill(listing)
            name = make_unique_name(name, skills) if name in skills else name
            skill = Skill(attribute, is_knowledge=True, is_native=listing.is_native)
        elif listing.name in sheet.skill_table.skills:
            skill = get_rulebook_skill(listing.name, Edition.SR5)
        else:
            if listing.rating:
                skipped_names.append(f"{name or 'a custom skill'} {listing.rating}")
            continue
        specialisation, *other_specialisations = listing.specialisations or [""]
        skipped_names += [f"{name} ({other})" for other in other_specialisations]
        is_from_group = listing.rating == groups.get(sheet.skill_table.get_group(name))
        listed_skill = replace(
            skill,
            rating=0 if is_from_group else listing.rating,
            specialisation=specialisation,
            bonus=listing.bonus if listing.rating or skill.allows_defaulting else 0,
        )
        if listed_skill != skill or listing.is_knowledge:
            skills[name] = listed_skill
    return replace(sheet, skills=skills), skipped_names


def _read_listing(element: Element) -> SkillListing:
    name = read_text(element, "name")
    # Only a knowledge skill has a `type`.
    is_knowledge = read_boolean(element, "isknowledge", element.find("type") is not None)
    return SkillListing(
        name if is_knowledge else load_skill_names_by_id().get(read_text(element, "suid").lower(), name),
        read_text(element, "type") or read_text(element, "skillcategory"),
        is_knowledge,
        [read_text(specialisation, "name") for specialisation in element.iterfind("specs/spec")],
        read_text(element, "specific"),
    )


def _sum_points(element: Element, improvements: Chummer5Improvements, name: str, kinds: Iterable[str]) -> int:
    """Return the levels bought for the skill or group `element`, plus free levels from `kinds`."""
    free_levels = sum(improvements.get_named_bonus(kind, name) for kind in kinds)
    return read_integer(element, "base") + read_integer(element, "karma") + free_levels


def _sum_bonuses(listing: SkillListing, group: str, sheet: Sheet, improvements: Chummer5Improvements) -> int:
    """Return the dice from improvements to the skill, and to its group, category and attribute."""
    entry = None if listing.is_knowledge else sheet.skill_table.skills.get(listing.name)
    attribute = entry.attribute if entry else KNOWLEDGE_CATEGORIES.get(listing.category.lower(), "")
    abbreviation = _ABBREVIATION_BY_ATTRIBUTE.get(attribute)
    is_shadowed = listing.is_knowledge and listing.name in sheet.skill_table.skills
    names_by_kind = {
        "Skill": () if is_shadowed else (listing.name, listing.full_name),
        "SkillGroup": (group,),
        "SkillCategory": (listing.category,),
        "SkillAttribute": (abbreviation,),
        "SkillLinkedAttribute": (abbreviation,),
    }
    return sum(
        read_integer(improvement, "val")
        for kind, names in names_by_kind.items()
        for improvement in improvements.list_named(kind, [name for name in names if name])
        if listing.name not in improvement.findtext("exclude", "")
    )


def _resolve_knowledge_skill(listing: SkillListing) -> tuple[str, str]:
    """Return the attribute and the sheet's name for `listing`. An unknown category uses Logic."""
    parsed = parse_knowledge_skill(f"academic knowledge: {listing.name}", Edition.SR5)
    return KNOWLEDGE_CATEGORIES.get(listing.category.lower(), Stat.LOGIC), parsed[
        1
    ] if parsed else listing.name

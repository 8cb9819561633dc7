"""Generate a spirit's or a sprite's sheet from its type and rating, with each edition's templates."""

import re
from collections.abc import Collection
from functools import cache

import msgspec
from msgspec.structs import replace

from bot.core.value import ValueObject
from bot.shadowrun.characters.rules.powers import add_powers
from bot.shadowrun.characters.rules.programs import MATRIX_SKILLS
from bot.shadowrun.characters.rules.sheet import CharacterType, Quality, Sheet, Skill, get_rulebook_skill
from bot.shadowrun.characters.rules.skills import Stat
from bot.shadowrun.characters.rules.weapons import get_unarmed_attack
from bot.shadowrun.dice.rules.editions import Edition

MAX_FORCE = 20
RATING_PER_OPTION = 3
FLIGHT = "Flight"
WATCHER = "Watcher"
RATING_STATS = {CharacterType.SPIRIT: Stat.MAGIC, CharacterType.SPRITE: Stat.RESONANCE}
_FORMULA_PATTERN = re.compile(r"(?P<factor>\d?)F(?:/(?P<divisor>\d))?(?P<offset>[-+]\d)?")


class Template(ValueObject, frozen=True):
    """One type of spirit or sprite. Its skills and programs have its Force or rating."""

    ratings: dict[str, str] = {}  # By `Stat`: a number, or a formula such as `F-2`, `2F+3` or `F/2`.
    skills: tuple[str, ...] = ()
    programs: tuple[str, ...] = ()
    powers: tuple[str, ...] = ()
    weaknesses: tuple[str, ...] = ()
    optional_powers: tuple[str, ...] = ()
    optional_programs: tuple[str, ...] = ()
    optional_skills: dict[str, tuple[str, ...]] = {}  # By category label.
    inherits_common: bool = True
    fixed_rating: int | None = None


class TemplateTable(ValueObject, frozen=True):
    common: Template
    types: dict[str, Template]
    # Applies to any type that is not in `types`. If None, a sprite that a user creates needs a type.
    untyped: Template | None = None

    def get_template(self, type_name: str) -> Template:
        """Return the template for `type_name`, merged with `common` if it inherits that."""
        template = self.types.get(type_name) or self.untyped or Template()
        if not template.inherits_common:
            return template
        return replace(
            template,
            ratings=self.common.ratings | template.ratings,
            skills=self.common.skills + template.skills,
            programs=self.common.programs + template.programs,
            powers=template.powers + self.common.powers,
        )


@cache
def load_templates(character_type: CharacterType, edition: Edition) -> TemplateTable:
    return msgspec.convert(edition.read_toml(f"{character_type}s"), TemplateTable)


def build_summoned_sheet(
    character_type: CharacterType, type_name: str, rating: int, edition: Edition
) -> Sheet:
    """Return the sheet of a materialised spirit or a sprite, with none of its options."""
    template = load_templates(character_type, edition).get_template(type_name)
    rating = template.fixed_rating or rating
    sheet = Sheet(
        metatype=f"{type_name} {character_type}" if type_name else character_type.title(),
        character_type=character_type,
        ratings={stat: _evaluate_formula(formula, rating) for stat, formula in template.ratings.items()},
        programs=dict.fromkeys(template.programs, rating),
        qualities=tuple(Quality(name, negative=True) for name in template.weaknesses),
        weapons=() if character_type is CharacterType.SPRITE else (get_unarmed_attack(edition),),
        edition=edition,
    )
    if sheet.is_software and template.skills:
        # `Sheet.get_skill` substitutes Pilot for any Matrix skill that is not listed.
        sheet = _add_skills(sheet, sorted(MATRIX_SKILLS & sheet.skill_table.skills.keys()), 0)
    return add_powers(_add_skills(sheet, template.skills, rating), template.powers)


def get_type_name(sheet: Sheet) -> str:
    return sheet.metatype.removesuffix(f" {sheet.character_type}")


def has_known_type(sheet: Sheet) -> bool:
    return get_type_name(sheet) in load_templates(sheet.character_type, sheet.edition).types


def is_watcher(sheet: Sheet) -> bool:
    return sheet.character_type is CharacterType.SPIRIT and get_type_name(sheet) == WATCHER


def get_summoned_rating(sheet: Sheet) -> int:
    """Return a spirit's Force or a sprite's rating, or 0 for any other `sheet`."""
    return sheet.ratings.get(RATING_STATS.get(sheet.character_type, ""), 0)


def index_options(sheet: Sheet) -> dict[str, tuple[str, ...]]:
    """Return the optional powers, forms and skills of the type of `sheet`, by category label."""
    template = _get_sheet_template(sheet)
    options = {"Powers": template.optional_powers, "Forms": template.optional_programs}
    return {label: names for label, names in (options | template.optional_skills).items() if names}


def list_chosen_options(sheet: Sheet) -> list[str]:
    power_names = {power.name for power in sheet.powers}
    present_names = {*power_names, *sheet.programs, *sheet.trained_skills}
    return [name for names in index_options(sheet).values() for name in names if name in present_names]


def count_remaining_options(sheet: Sheet) -> int:
    if not index_options(sheet):
        return 0
    return max(0, get_summoned_rating(sheet) // RATING_PER_OPTION - len(list_chosen_options(sheet)))


def add_options(sheet: Sheet, names: Collection[str]) -> Sheet:
    """Return `sheet` with those of `names` that are options of its type, at its Force or rating."""
    template = _get_sheet_template(sheet)
    rating = get_summoned_rating(sheet)
    programs = {name: rating for name in template.optional_programs if name in names}
    skills = [name for category in template.optional_skills.values() for name in category if name in names]
    sheet = _add_skills(replace(sheet, programs=sheet.programs | programs), skills, rating)
    return add_powers(sheet, [name for name in template.optional_powers if name in names])


def _get_sheet_template(sheet: Sheet) -> Template:
    if sheet.character_type not in RATING_STATS:
        return Template()
    return load_templates(sheet.character_type, sheet.edition).get_template(get_type_name(sheet))


def _add_skills(sheet: Sheet, names: Collection[str], rating: int) -> Sheet:
    """Return `sheet` with `names` at `rating`. A skill that the edition does not list uses Agility."""
    skills = {
        name: replace(get_rulebook_skill(name, sheet.edition), rating=rating)
        if name in sheet.skill_table.skills
        else Skill(Stat.AGILITY, rating)
        for name in names
    }
    return replace(sheet, skills=sheet.skills | skills)


def _evaluate_formula(formula: str, rating: int) -> int:
    """Return a constant, or the value of `formula` with F as `rating`, rounded up and at least 1."""
    match = _FORMULA_PATTERN.fullmatch(formula)
    if not match:
        return int(formula)
    scaled_rating = -(-rating * int(match["factor"] or 1) // int(match["divisor"] or 1))
    return max(1, scaled_rating + int(match["offset"] or 0))

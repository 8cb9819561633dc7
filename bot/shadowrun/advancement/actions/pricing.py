"""Validate and price an `Improvement` for a sheet."""

from msgspec.structs import replace

from bot.core.errors import UserError
from bot.core.formatting import format_list
from bot.core.name_matching import find_exact_name, to_name_key
from bot.shadowrun.advancement.actions.foci import price_focus
from bot.shadowrun.advancement.parse import find_core_quality, format_improvement_name
from bot.shadowrun.advancement.rules import ratings
from bot.shadowrun.advancement.rules.improvements import (
    ATTRIBUTE_BY_GRADE,
    GRADE_BY_ATTRIBUTE,
    Advancement,
    Improvement,
    ImprovementKind,
)
from bot.shadowrun.characters.parse.catalog import find_spell
from bot.shadowrun.characters.parse.stat_blocks.vocabulary import NEGATIVE_QUALITIES
from bot.shadowrun.characters.rules.metatypes import METATYPES
from bot.shadowrun.characters.rules.qualities import QualityTable, load_quality_table
from bot.shadowrun.characters.rules.sheet import CharacterType, Quality, Sheet
from bot.shadowrun.characters.rules.skills import SPELLCASTING, Stat
from bot.shadowrun.dice.rules.karma_costs import KarmaCosts

_QUALITY_NOTE = "Check whether it changes a dice pool: `/character quality` and `/character set` edit those."


def price_improvement(sheet: Sheet, improvement: Improvement, costs: KarmaCosts) -> Advancement:
    """Return the cost and result of `improvement`. Raise `UserError` if the rules do not allow it."""
    if sheet.character_type is not CharacterType.LIVING:
        raise UserError(f"A {sheet.character_type} sheet does not advance with karma. Use /character set.")
    if improvement.kind is ImprovementKind.FOCUS:
        return price_focus(sheet, improvement, costs)
    price_unrated = {
        ImprovementKind.UNRATED_COMPLEX_FORM: _price_unrated_complex_form,
        ImprovementKind.SPECIALISATION: _price_specialisation,
        ImprovementKind.SPELL: _price_spell,
        ImprovementKind.POSITIVE_QUALITY: _price_positive_quality,
        ImprovementKind.NEGATIVE_QUALITY: _price_negative_quality,
    }.get(improvement.kind)
    if not price_unrated:
        return _price_rating(sheet, improvement, costs)
    if improvement.rating is not None:
        raise UserError(f"A {improvement.kind} has no rating. Leave out the {improvement.rating}.")
    return price_unrated(sheet, improvement, costs)


def _price_rating(sheet: Sheet, improvement: Improvement, costs: KarmaCosts) -> Advancement:
    _validate_prerequisites(sheet, improvement)
    name = format_improvement_name(improvement)
    current = ratings.get_current_rating(sheet, improvement)
    target = current + 1 if improvement.rating is None else improvement.rating
    if target <= current:
        raise UserError(f"{name} is already {current}. Give a higher rating, or no number for one higher.")
    maximum = ratings.compute_maximum(sheet, improvement, costs)
    if target > maximum:
        message = f"{name} cannot reach {target}: this character's maximum is {maximum}."
        raise UserError(" ".join([message, *_list_metatype_notes(sheet, improvement)]))
    result = ratings.raise_rating(sheet, improvement, target, costs)
    notes = [*_list_metatype_notes(sheet, improvement), *_list_group_notes(sheet, improvement)]
    if quality_name := ratings.find_doubling_quality(sheet, improvement):
        notes.append(f"{quality_name} doubles the cost.")
    if improvement.kind is ImprovementKind.ATTRIBUTE:
        notes += _list_attribute_notes(sheet, result, improvement.name, target - current, target == maximum)
    if improvement.kind is ImprovementKind.GRADE:
        notes.append("Choose its metamagic or echo with the GM. The sheet holds only the grade.")
    cost = ratings.compute_cost(sheet, improvement, target, costs)
    return Advancement(f"{name} {current} → {target}", cost, result, tuple(notes), target)


def _validate_prerequisites(sheet: Sheet, improvement: Improvement) -> None:
    name = improvement.name
    match improvement.kind:
        case ImprovementKind.ATTRIBUTE:
            if name not in sheet.ratings:
                raise UserError(f"The sheet has no {name} to raise. /character set adds it.")
            required_attribute = name
        case ImprovementKind.SKILL:
            skill = ratings.get_skill(sheet, improvement)
            if skill.is_native:
                raise UserError(f"{name} is a native language, which has no rating.")
            required_attribute = skill.attribute
        case ImprovementKind.GROUP:
            if ratings.is_group_broken(sheet, name):
                members_text = format_list(sheet.skill_table.groups[name])
                raise UserError(
                    f"The {name} group is broken: {members_text} need equal ratings "
                    "and no specialisation. Raise them one at a time."
                )
            required_attribute = sheet.get_skill(next(iter(sheet.skill_table.groups[name]))).attribute
        case ImprovementKind.GRADE:
            required_attribute = ATTRIBUTE_BY_GRADE[name]
        case _:
            required_attribute = Stat.RESONANCE
    if required_attribute in GRADE_BY_ATTRIBUTE and not sheet.ratings.get(required_attribute):
        raise UserError(f"{format_improvement_name(improvement)} needs {required_attribute} 1 or more.")


def _list_metatype_notes(sheet: Sheet, improvement: Improvement) -> list[str]:
    if improvement.kind is not ImprovementKind.ATTRIBUTE or sheet.metatype in METATYPES:
        return []
    if not sheet.metatype:
        return ["I used a human's maximum, as the sheet has no metatype set. /character set adds one."]
    return [f"I used a human's maximum, as the sheet's metatype is not {format_list(METATYPES, 'or')}."]


def _list_group_notes(sheet: Sheet, improvement: Improvement) -> list[str]:
    is_skill = improvement.kind in (ImprovementKind.SKILL, ImprovementKind.SPECIALISATION)
    group = ratings.find_intact_group(sheet, improvement.name) if is_skill else None
    return [f"This breaks the {group} group. Its other skills keep their ratings."] if group else []


def _list_attribute_notes(
    sheet: Sheet, result: Sheet, name: str, step_count: int, reaches_maximum: bool
) -> list[str]:
    notes = []
    if result.ratings[name] < sheet.ratings[name] + step_count:
        notes.append(f"Augmented {name} stops at {result.ratings[name]}, because of its maximum.")
    if name == Stat.MAGIC and Stat.CASTING_MAGIC in sheet.ratings:
        notes.append("Casting Magic does not change. If the point is for spells, use `/character set`.")
    has_unknown_fraction = Stat.ESSENCE_LOST in sheet.ratings and not (
        Stat.MAGIC_LOST in sheet.ratings or name in sheet.natural_ratings
    )
    if name in GRADE_BY_ATTRIBUTE and reaches_maximum and has_unknown_fraction:
        notes.append(
            "The sheet has lost Essence in whole points. A further fraction would forbid this rating."
        )
    return notes


def _price_specialisation(sheet: Sheet, improvement: Improvement, costs: KarmaCosts) -> Advancement:
    name, skill = improvement.name, sheet.get_skill(improvement.name)
    if not (skill.rating or skill.is_native):
        raise UserError(f"A specialisation needs {name} 1 or more. Advance the skill first.")
    if skill.specialisation:
        raise UserError(f"{name} already has a specialisation, {skill.specialisation}. One is the most.")
    result = ratings.set_skill(sheet, name, replace(skill, specialisation=improvement.specialisation))
    notes = tuple(_list_group_notes(sheet, improvement))
    return Advancement(f"{name} ({improvement.specialisation})", costs.specialisation, result, notes)


def _price_spell(sheet: Sheet, improvement: Improvement, costs: KarmaCosts) -> Advancement:
    spell = find_spell(improvement.name, sheet.edition)
    assert spell
    skill_ratings = (sheet.get_skill(name).rating for name in (SPELLCASTING, "Ritual Spellcasting"))
    if not (sheet.ratings.get(Stat.MAGIC) and any(skill_ratings)):
        raise UserError(f"Learning {spell.name} needs Magic, and Spellcasting or Ritual Spellcasting.")
    if find_exact_name(spell.name, (known_spell.name for known_spell in sheet.spells)):
        raise UserError(f"{spell.name} is already on the sheet.")
    return Advancement(f"Learn {spell.name}", costs.spell, replace(sheet, spells=(*sheet.spells, spell)))


def _price_unrated_complex_form(sheet: Sheet, improvement: Improvement, costs: KarmaCosts) -> Advancement:
    name = improvement.name
    if not sheet.is_technomancer:
        raise UserError(f"Learning {name} needs Resonance 1 or more.")
    if name in sheet.complex_forms:
        raise UserError(f"{name} is already on the sheet.")
    result = replace(sheet, complex_forms=(*sheet.complex_forms, name))
    return Advancement(f"Learn {name}", costs.unrated_complex_form, result)


def _price_positive_quality(sheet: Sheet, improvement: Improvement, costs: KarmaCosts) -> Advancement:
    quality_table = load_quality_table(sheet.edition)
    name, core_name = improvement.name, find_core_quality(improvement.name, quality_table)
    if to_name_key(name).startswith(NEGATIVE_QUALITIES):
        raise UserError(
            f"{name} is a negative quality, and the sheet has none of that exact name to buy off."
        )
    if find_exact_name(name, quality_table.creation_only):
        raise UserError(f"{name} can be taken only at character creation.")
    for quality in sheet.qualities:
        if to_name_key(find_core_quality(quality.name, quality_table) or quality.name) == to_name_key(
            core_name or name
        ):
            raise UserError(f"{quality.name} is already on the sheet.")
    book_cost = quality_table.costs.get(core_name or "", 0)
    listed_cost = _get_listed_cost(improvement, book_cost, quality_table)
    result = replace(sheet, qualities=(*sheet.qualities, Quality(name, cost=listed_cost)))
    cost = listed_cost * costs.per_quality_point
    cost_text = _format_listed_cost(listed_cost, book_cost, "book", quality_table.cost_unit)
    return Advancement(f"Gain {name} ({cost_text})", cost, result, (_QUALITY_NOTE,))


def _price_negative_quality(sheet: Sheet, improvement: Improvement, costs: KarmaCosts) -> Advancement:
    quality_table = load_quality_table(sheet.edition)
    qualities = list(sheet.qualities)
    quality = next(quality for quality in qualities if quality.negative and quality.name == improvement.name)
    qualities.remove(quality)
    listed_cost = _get_listed_cost(improvement, quality.cost, quality_table)
    result = replace(sheet, qualities=tuple(qualities))
    cost = listed_cost * costs.per_quality_point
    cost_text = _format_listed_cost(listed_cost, quality.cost, "sheet", quality_table.cost_unit)
    return Advancement(f"Buy off {quality.name} ({cost_text})", cost, result, (_QUALITY_NOTE,))


def _format_listed_cost(listed_cost: int, known_cost: int, source: str, unit: str) -> str:
    """Format `listed_cost`, with the `known_cost` of `source` if they differ. 0 is unknown."""
    if known_cost in (0, listed_cost):
        return f"{listed_cost} {unit}"
    return f"{listed_cost} {unit}, not the {source}'s {known_cost} {unit}"


def _get_listed_cost(improvement: Improvement, known_cost: int, quality_table: QualityTable) -> int:
    """Return the entered cost, or else `known_cost`. Raise `UserError` if the result is 0."""
    listed_cost = known_cost if improvement.quality_cost is None else improvement.quality_cost
    if not listed_cost:
        example = f"{format_improvement_name(improvement)} 10 {quality_table.cost_unit}"
        raise UserError(f"Give the quality's {quality_table.cost_name}, 1 or more, as in {example}.")
    return listed_cost

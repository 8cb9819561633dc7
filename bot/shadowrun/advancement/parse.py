"""Parse the `improvement` option, such as `pistols 5`, `pistols (revolvers)` or `quality Catlike 10 BP`."""

import re

from bot.core.errors import UserError
from bot.core.name_matching import (
    build_ambiguous_name_error,
    build_unknown_name_error,
    find_exact_name,
    to_name_key,
)
from bot.shadowrun.advancement.rules.improvements import (
    ATTRIBUTE_BY_GRADE,
    WEAPON_FOCUS,
    Improvement,
    ImprovementKind,
)
from bot.shadowrun.characters.parse.catalog import find_spell, get_catalog_index
from bot.shadowrun.characters.parse.complex_forms import find_complex_form_name
from bot.shadowrun.characters.parse.magic import parse_focus
from bot.shadowrun.characters.parse.names import (
    find_attribute_name,
    find_program_name,
    find_skill_name,
    parse_knowledge_skill,
    validate_edition_name,
)
from bot.shadowrun.characters.parse.stat_blocks.vocabulary import LANGUAGES
from bot.shadowrun.characters.rules.complex_forms import load_complex_form_names
from bot.shadowrun.characters.rules.magic import Focus, FocusKind
from bot.shadowrun.characters.rules.programs import AUTOSOFTS, LIVING_PERSONA, Program
from bot.shadowrun.characters.rules.qualities import QualityTable, load_quality_table
from bot.shadowrun.characters.rules.sheet import Sheet
from bot.shadowrun.characters.rules.skills import ATTRIBUTES, Stat
from bot.shadowrun.dice.rules.editions import Edition

_GRADES_BY_KEY = {
    **{to_name_key(grade): grade for grade in ATTRIBUTE_BY_GRADE},
    **dict.fromkeys(("initiation", "initiate"), Stat.INITIATE_GRADE),
    "submersion": Stat.SUBMERSION_GRADE,
}
_KIND_SUFFIXES = {
    ImprovementKind.GROUP: " group",
    ImprovementKind.COMPLEX_FORM: " form",
    ImprovementKind.UNRATED_COMPLEX_FORM: " form",
    ImprovementKind.SPELL: " spell",
}
_KIND_PREFIXES = {ImprovementKind.POSITIVE_QUALITY: "Quality ", ImprovementKind.NEGATIVE_QUALITY: "Buy off "}
_USAGE_HINT = (
    "Write it like pistols 5, pistols (revolvers), street Gangs, language Japanese or quality Catlike 10 {}."
)


def parse_improvement(text: str, sheet: Sheet) -> Improvement:
    if quality := _find_quality(text, sheet):
        return quality
    _validate_single_improvement(text, sheet)
    name, rating = text, None
    match = re.fullmatch(r"(?i)(.*?[^\d\s:+-])(?: to |[ :]*)([0-9]{1,9})", text)
    if match and not find_exact_name(text, sheet.skills):
        name, rating = match[1], int(match[2])
    elif re.search(r"[+-] ?[0-9]+$", text):
        raise UserError("Give the new rating, as in pistols 5, or no number for one higher.")
    matches = _list_matches(name, sheet)
    if len(matches) > 1:
        raise build_ambiguous_name_error("improvement", map(format_improvement_name, matches))
    improvement = matches[0] if matches else _find_skill_addition(name, sheet)
    if not improvement:
        validate_edition_name(name, sheet.edition)
        known_names = map(format_improvement_name, list_improvements(sheet))
        hint = _USAGE_HINT.format(load_quality_table(sheet.edition).cost_unit)
        raise build_unknown_name_error("improvement", name, known_names, hint)
    return improvement._replace(rating=rating)


def find_focus(text: str, edition: Edition) -> Focus | None:
    """Return the focus, with Force 0, in text such as `power focus` or `sustaining focus (health)`."""
    match = re.fullmatch(r"(?i)(?:(\w+) )?(\w+) focus ?(?:\(([^()]+)\)|(\w+))?", text)
    if not match or not find_exact_name(match[2], FocusKind):
        return None
    return parse_focus(match[2], match[1] or match[3] or match[4] or "", 0, edition)


def _find_focus_name(text: str, edition: Edition) -> str | None:
    text = re.sub(r"(?i)^bond:? |,? force$", "", text)
    focus = find_focus(text, edition)
    return focus.name if focus else find_exact_name(text, [WEAPON_FOCUS])


def _validate_single_improvement(text: str, sheet: Sheet) -> None:
    """Raise `UserError` if `text` has both a rating and a specialisation, in either order."""
    match = re.fullmatch(r"([^()]+?) ?([0-9]{1,9})? ?(\([^()]+\)) ?([0-9]{1,9})?", text)
    if not match or not (rating := match[2] or match[4]):
        return
    specialisation_text = f"{match[1]} {match[3]}"
    improvement = _find_skill_addition(specialisation_text, sheet)
    if improvement and improvement.kind is ImprovementKind.SPECIALISATION:
        raise UserError(
            f"Buy the rating and the specialisation separately: "
            f"{match[1]} {rating}, then {specialisation_text}."
        )


def format_improvement_name(improvement: Improvement) -> str:
    """Return the unambiguous option text of an item of `list_improvements`, without a rating."""
    kind = improvement.kind
    return f"{_KIND_PREFIXES.get(kind, '')}{improvement.name}{_KIND_SUFFIXES.get(kind, '')}"


def list_improvements(sheet: Sheet) -> list[Improvement]:
    """Return the improvements that need no free text, starting with those that `sheet` has a rating in."""
    names_by_kind = {
        ImprovementKind.ATTRIBUTE: [name for name in ATTRIBUTES.values() if name in sheet.ratings],
        ImprovementKind.SKILL: [*sheet.trained_skills, *sheet.skill_table.skills],
        ImprovementKind.GROUP: [*sheet.skill_groups, *sheet.skill_table.groups],
        ImprovementKind.GRADE: list(ATTRIBUTE_BY_GRADE),
        ImprovementKind.NEGATIVE_QUALITY: [quality.name for quality in sheet.qualities if quality.negative],
        ImprovementKind.POSITIVE_QUALITY: list(load_quality_table(sheet.edition).costs),
    }
    if sheet.is_technomancer:
        names_by_kind[ImprovementKind.UNRATED_COMPLEX_FORM] = list(load_complex_form_names(sheet.edition))
    if sheet.is_technomancer and sheet.stat_table.has_program_ratings:
        programs = (*sheet.programs, *Program)
        names_by_kind[ImprovementKind.COMPLEX_FORM] = list(filter(_is_complex_form, programs))
    if sheet.ratings.get(Stat.MAGIC):
        names_by_kind[ImprovementKind.SPELL] = list(get_catalog_index(sheet.edition).spells.entries_by_name)
        foci = (*sheet.foci, *(Focus(kind, 0) for kind in FocusKind))
        names_by_kind[ImprovementKind.FOCUS] = [*(focus.name for focus in foci), WEAPON_FOCUS]
    return [Improvement(kind, name) for kind, names in names_by_kind.items() for name in dict.fromkeys(names)]


def _is_complex_form(program: str) -> bool:
    return not (program.startswith(AUTOSOFTS) or program in LIVING_PERSONA)


def _list_matches(text: str, sheet: Sheet) -> list[Improvement]:
    """Return each reading of `text`. A form or spell that `sheet` cannot learn is only a fallback."""
    program = find_program_name(re.sub(r"(?i)^(?:complex )?form:? | (?:complex )?form$", "", text), sheet)
    is_rated_form = program and sheet.stat_table.has_program_ratings and _is_complex_form(program)
    spell = find_spell(text, sheet.edition) or find_spell(
        re.sub(r"(?i)^spell:? | spell$", "", text), sheet.edition
    )
    names_by_kind = {
        ImprovementKind.ATTRIBUTE: find_attribute_name(text),
        ImprovementKind.SKILL: find_skill_name(text, sheet),
        ImprovementKind.GROUP: _find_group_name(text, sheet),
        ImprovementKind.GRADE: _GRADES_BY_KEY.get(to_name_key(text)),
        ImprovementKind.COMPLEX_FORM: program if is_rated_form else None,
        ImprovementKind.UNRATED_COMPLEX_FORM: find_complex_form_name(text, sheet.edition),
        ImprovementKind.FOCUS: _find_focus_name(text, sheet.edition),
        ImprovementKind.SPELL: spell.name if spell else None,
    }
    is_available = {
        ImprovementKind.COMPLEX_FORM: sheet.is_technomancer,
        ImprovementKind.UNRATED_COMPLEX_FORM: sheet.is_technomancer,
        ImprovementKind.SPELL: bool(sheet.ratings.get(Stat.MAGIC)),
    }
    matches = [Improvement(kind, name) for kind, name in names_by_kind.items() if name]
    return [match for match in matches if is_available.get(match.kind, True)] or matches[:1]


def _find_group_name(text: str, sheet: Sheet) -> str | None:
    key = re.sub(r"(?:skillgroup|group|sg|grp)$", "", to_name_key(text))
    return find_exact_name(key, sheet.skill_table.groups)


def _find_skill_addition(text: str, sheet: Sheet) -> Improvement | None:
    """Read `text` as a specialisation, or as an exotic skill, knowledge skill or language that is new."""
    if match := re.fullmatch(r"([^()]+?) ?\( ?([^() ][^()]*?) ?\)", text):
        subject = match[2][0].upper() + match[2][1:]
        if skill_name := find_skill_name(match[1], sheet):
            if skill_name in sheet.skill_table.skills and "Exotic" in skill_name:
                attribute = sheet.skill_table.skills[skill_name].attribute
                return Improvement(
                    ImprovementKind.SKILL, f"{skill_name} ({subject})", linked_attribute=attribute
                )
            return Improvement(ImprovementKind.SPECIALISATION, skill_name, specialisation=subject)
        if _find_group_name(match[1], sheet):
            raise UserError("A skill group has no specialisation. Name one of its skills.")
        return None
    if knowledge := parse_knowledge_skill(
        f"language {text}" if to_name_key(text) in LANGUAGES else text, sheet.edition
    ):
        attribute, name = knowledge
        return Improvement(ImprovementKind.SKILL, name, linked_attribute=attribute, is_knowledge=True)
    return None


def _find_quality(text: str, sheet: Sheet) -> Improvement | None:
    """Read `text` as a quality if it has a keyword, a cost, or the name of a known quality."""
    match = re.fullmatch(
        r"(?i)(?:(quality|buy ?off):? )?(.+?)(?:,? ([-+−]?[0-9][0-9.,]*) ?(BP|karma))?", text
    )
    if not match:
        return None
    qualities = load_quality_table(sheet.edition)
    keyword, name = (match[1] or "").casefold(), match[2]
    negative_names = [quality.name for quality in sheet.qualities if quality.negative]
    negative_name = find_exact_name(name, negative_names)
    if keyword.startswith("buy") and not negative_name:
        raise build_unknown_name_error(
            "negative quality on this sheet", name, negative_names, "See /character show."
        )
    cost = _parse_quality_cost(match[3], match[4], bool(negative_name), qualities) if match[3] else None
    if negative_name:
        return Improvement(ImprovementKind.NEGATIVE_QUALITY, negative_name, quality_cost=cost)
    if (
        keyword
        or cost is not None
        or (find_core_quality(name, qualities) and not find_skill_name(text, sheet))
    ):
        name = find_exact_name(name, qualities.costs) or name[0].upper() + name[1:]
        return Improvement(ImprovementKind.POSITIVE_QUALITY, name, quality_cost=cost)
    return None


def _parse_quality_cost(text: str, unit: str, is_negative_quality: bool, qualities: QualityTable) -> int:
    """Parse a quality's listed cost. Only a negative quality's may have a minus sign."""
    if unit.casefold() != qualities.cost_unit.casefold():
        raise UserError(f"This edition lists a quality's cost in {qualities.cost_unit}, not {unit}.")
    digits = text.lstrip("+-−")
    if text.startswith(("-", "−")) and not is_negative_quality:
        raise UserError(
            f"Karma buys only positive qualities, so {text} {qualities.cost_unit} must be 1 or more. "
            "/character quality adds a negative one."
        )
    if not re.fullmatch(r"[0-9]{1,3}", digits):
        raise UserError(
            f"{qualities.cost_name.capitalize()} must be a whole number of up to 3 digits, not {text}."
        )
    return int(digits)


def find_core_quality(name: str, qualities: QualityTable) -> str | None:
    """Return the key of `qualities.costs` for `name`, which may have a subject after it."""
    matches = (
        core_name
        for core_name in qualities.costs
        if to_name_key(name) == to_name_key(core_name) or re.match(rf"(?i){core_name}\b", name)
    )
    return next(matches, None)

"""Apply skills, skill groups, knowledge skills and languages."""

import re

from msgspec.structs import replace

from bot.core.errors import UserError
from bot.core.formatting import truncate_text
from bot.core.name_matching import MAX_NAME_LENGTH, find_exact_name, to_name_key
from bot.shadowrun.characters.parse.names import find_attribute_name, find_skill_name, parse_knowledge_skill
from bot.shadowrun.characters.parse.stat_blocks import vocabulary
from bot.shadowrun.characters.parse.stat_blocks.draft import (
    Draft,
    parse_only_rating,
    parse_rating,
    validate_name,
)
from bot.shadowrun.characters.parse.stat_blocks.entries import NATIVE, Entry
from bot.shadowrun.characters.parse.stat_blocks.vocabulary import Section
from bot.shadowrun.characters.rules.pools import SPECIALISATION_DICE
from bot.shadowrun.characters.rules.sheet import Sheet, Skill
from bot.shadowrun.characters.rules.skills import KNOWLEDGE_CATEGORIES, Stat

_CONDITIONAL_NUMBER_PATTERN = re.compile(r"[^ ,:+][ ,:]{1,3}[0-9]{1,2}$|^[0-9]{1,2} [A-Za-z]")
_BRACKET_HINT = "Brackets hold one specialisation, which is always +2, or the augmented rating: 4 (6)."


def apply_skill(draft: Draft, entry: Entry) -> bool:
    """Apply a skill or a skill group. Return False if `entry` names neither."""
    if draft.lexicon.has_limit_notation and entry.key in draft.lexicon.skill_labels:
        entry = _remove_limit(draft, entry)
    if entry.key in draft.lexicon.groups_by_label and entry.section is not Section.KNOWLEDGE:
        _apply_group(draft, entry, draft.lexicon.groups_by_label[entry.key])
    elif named_skill := _find_skill(draft.sheet, entry):
        _apply_named_skill(draft, entry, *named_skill)
    elif entry.section is Section.KNOWLEDGE and entry.numbers:
        apply_uncategorized_knowledge(draft, entry)
        if _find_linked_attribute(draft.sheet, entry.name) not in (None, Stat.LOGIC):
            draft.add_warning(entry, f"is under {entry.heading}, so I read it as a knowledge skill.")
    else:
        return False
    return True


def _remove_limit(draft: Draft, entry: Entry) -> Entry:
    """Return `Pistols 9 [5]` as the dice pool 9, or any other `entry` unchanged."""
    match = re.search(r"\[([0-9][0-9 ()]*)\]", entry.text)
    if not (match and entry.numbers):
        return entry
    draft.warnings.append(
        "I read skills such as Pistols 9 [5] as dice pools, and left out the limits in their square brackets."
    )
    brackets = tuple(text for text in entry.brackets if text != match[1].strip())
    return entry._replace(brackets=brackets, section=Section.POOLS)


def _find_linked_attribute(sheet: Sheet, input_name: str) -> str | None:
    """Return the attribute of the rulebook's active skill `input_name`, or None."""
    name = find_skill_name(input_name, Sheet(edition=sheet.edition))
    return sheet.skill_table.skills[name].attribute if name else None


def apply_uncategorized_knowledge(draft: Draft, entry: Entry) -> None:
    """Apply a knowledge skill, with the category that its heading, brackets or pool imply."""
    logic, intuition = (draft.sheet.ratings.get(stat, 0) for stat in (Stat.LOGIC, Stat.INTUITION))
    hints = map(to_name_key, (*entry.brackets, entry.heading.partition(" ")[0]))
    category = next((hint for hint in hints if hint in KNOWLEDGE_CATEGORIES), None)
    if category:
        entry = entry._replace(
            brackets=tuple(text for text in entry.brackets if to_name_key(text) != category)
        )
    elif entry.pool is not None:
        category = "academic" if entry.pool == logic + parse_only_rating(entry) else "street"
    elif logic != intuition:
        draft.warnings.append(
            "Knowledge skills without a category roll Intuition. "
            "For Logic, put academic or professional before the skill's name."
        )
    _apply_named_skill(
        draft, entry, *_build_knowledge_skill(draft.sheet, f"{category or 'street'} {entry.name}")
    )


def infer_pool_reading(draft: Draft, entries: list[Entry], has_weapon_table: bool) -> None:
    """Decide whether the numbers under a Skills heading are ratings or dice pools, and warn if unsure."""
    pairs = []
    for entry in entries:
        attribute = (
            _find_linked_attribute(draft.sheet, entry.name) if entry.section is Section.SKILLS else None
        )
        if attribute and entry.pool is None and re.fullmatch(r"[0-9]{1,2}", " ".join(entry.numbers)):
            pairs.append((int(entry.numbers[0]), draft.sheet.ratings.get(attribute, 0)))
    if not pairs or draft.force or any(entry.section is Section.POOLS for entry in entries):
        return
    highest = max(number for number, _ in pairs)
    max_rating = draft.lexicon.max_skill_rating
    can_be_pools = all(0 < attribute < number for number, attribute in pairs)
    if can_be_pools and (has_weapon_table or highest > max_rating):
        draft.skill_numbers_are_pools = True
        if not (has_weapon_table and highest > max_rating):
            draft.warnings.append(
                "I read the skills' numbers as dice pools, and subtracted the attributes. "
                "If they are ratings, change their heading to “Skill Ratings:”."
            )
    elif (
        highest > max_rating
        or has_weapon_table
        or (can_be_pools and highest >= draft.lexicon.min_suspected_pool)
    ):
        draft.warnings.append(
            "I read the skills' numbers as ratings. "
            "If they are dice pools, change their heading to “Dice Pools:”."
        )


def _find_skill(sheet: Sheet, entry: Entry) -> tuple[str, Skill] | None:
    is_knowledge_section = entry.section in (Section.KNOWLEDGE, Section.LANGUAGES)
    is_active_section = entry.section in vocabulary.ACTIVE_SKILL_SECTIONS
    alias_target = vocabulary.SKILLS_BY_ALIAS.get(entry.key) if is_active_section else None
    if name := find_skill_name(alias_target or entry.name, sheet):
        skill = sheet.get_skill(name)
        return (name, skill) if skill.is_knowledge or entry.section is not Section.KNOWLEDGE else None
    if entry.key in vocabulary.CRITTER_SKILLS and not is_knowledge_section:
        name, stat = vocabulary.CRITTER_SKILLS[entry.key]
        return name, sheet.skills.get(name) or Skill(stat)
    if not _has_rating(entry):
        return None
    # In a list of knowledge skills, `Street Gangs` is a whole name.
    if parse_knowledge_skill(entry.name, sheet.edition) and (
        entry.section is not Section.KNOWLEDGE or ":" in entry.name
    ):
        return _build_knowledge_skill(sheet, entry.name)
    if entry.key in vocabulary.LANGUAGES or _is_native(entry) or entry.section is Section.LANGUAGES:
        return _build_knowledge_skill(sheet, f"language {entry.name}")
    if parse_knowledge_skill(entry.name, sheet.edition):
        attribute = _build_knowledge_skill(sheet, entry.name)[1].attribute
        name, skill = _build_knowledge_skill(
            sheet, entry.name if entry.name[0].islower() else f"street {entry.name}"
        )
        return name, replace(skill, attribute=attribute)
    return None


def _has_rating(entry: Entry) -> bool:
    return bool(entry.name) and (bool(entry.numbers) or _is_native(entry))


def _is_native(entry: Entry) -> bool:
    return entry.numbers == (NATIVE,) or any(text.lower() in ("n", "native") for text in entry.brackets)


def _build_knowledge_skill(sheet: Sheet, categorized_name: str) -> tuple[str, Skill]:
    result = parse_knowledge_skill(categorized_name, sheet.edition)
    if not result:
        raise UserError("It needs a name.")
    attribute, name = result
    name = find_exact_name(name, sheet.skills) or validate_name(name)
    return name, sheet.skills.get(name) or Skill(attribute, is_knowledge=True)


def _is_pool(draft: Draft, entry: Entry) -> bool:
    return entry.section is Section.POOLS or (
        entry.section is Section.SKILLS and draft.skill_numbers_are_pools
    )


def _apply_group(draft: Draft, entry: Entry, group: str) -> None:
    if (draft.is_pasted or entry.brackets) and not entry.numbers and not draft.force:
        draft.add_note(entry, "Skills")  # A subheading above the group's skills.
        return
    brackets = [text for text in entry.brackets if not re.fullmatch(r"(?i)(?:skill )?group", text)]
    augmented_text = brackets.pop() if draft.is_block and brackets and brackets[-1].isdecimal() else ""
    if any(not find_attribute_name(text) for text in brackets):
        raise UserError("A skill group has no specialisation.")
    if _is_pool(draft, entry):
        for name in draft.sheet.skill_table.groups[group]:
            _apply_named_skill(draft, entry._replace(brackets=()), name, draft.sheet.get_skill(name))
        return
    rating = parse_only_rating(entry) if entry.numbers or not draft.force else draft.force
    draft.update_sheet(skill_groups={**draft.sheet.skill_groups, group: rating})
    if augmented_text:
        bonus = parse_rating(augmented_text) - rating
        for name in sorted({*draft.sheet.trained_skills} & {*draft.sheet.skill_table.groups[group]}):
            skill = replace(draft.sheet.get_skill(name), bonus=bonus)
            draft.update_sheet(skills={**draft.sheet.skills, name: skill})
        draft.add_warning(entry, f"was read as {rating}, with {bonus:+} dice for each of its skills.")


def _apply_named_skill(draft: Draft, entry: Entry, name: str, skill: Skill) -> None:
    if skill.is_knowledge and _is_native(entry):
        draft.update_sheet(skills={**draft.sheet.skills, name: replace(skill, rating=0, is_native=True)})
        return
    number, specialisation, second_number = _split_values(draft, entry)
    if name in draft.sheet.skill_table.skills and "Exotic" in name and specialisation:
        name = truncate_text(f"{name} ({specialisation})", MAX_NAME_LENGTH)
        name = find_exact_name(name, draft.sheet.skills) or name
        specialisation = ""
    if specialisation:
        is_removed = to_name_key(specialisation) == "none"
        skill = replace(
            skill, specialisation="" if is_removed else specialisation[0].upper() + specialisation[1:]
        )
    if second_number is not None and specialisation and second_number == number + SPECIALISATION_DICE:
        second_number = None
    is_pool = _is_pool(draft, entry) and not skill.is_knowledge
    if name in draft.rated_skills and not is_pool and draft.sheet.skills[name].rating != number:
        draft.add_warning(entry, f"gives {name} a second time. I used the last value.")
    if is_pool:
        skill = _apply_pool(draft, entry, name, skill, number if second_number is None else second_number)
    else:
        skill = _apply_rating(draft, entry, replace(skill, rating=number, is_native=False), second_number)
    if skill.rating or not draft.is_pasted or name in draft.sheet.skills:
        draft.update_sheet(skills={**draft.sheet.skills, name: skill})
        draft.rated_skills.add(name)


def _split_values(draft: Draft, entry: Entry) -> tuple[int, str, int | None]:
    """Return the number of `entry`, its specialisation, and its second number if it has one."""
    number_text, _, second_text = " ".join(entry.numbers).partition("/")
    number = draft.force if draft.force and not entry.numbers else parse_rating(number_text.strip())
    specialisation = ""
    has_specialisation_bonus = False
    for bracket in entry.brackets:
        # Strip the `+2` that stat blocks print after a specialisation.
        text = re.sub(rf"(?<=[^ ,:])[ ,:]{{0,3}}\+ ?{SPECIALISATION_DICE}$", "", validate_name(bracket))
        # In `Infiltration 4 (Urban 6)`, 6 is the rating with the specialisation.
        total = number + SPECIALISATION_DICE
        text = re.sub(rf"(?<=[^ ,:+])[ ,:]{{1,3}}{total}$|^{total} (?!w/|with )(?=[A-Za-z])", "", text)
        if draft.is_pasted and _CONDITIONAL_NUMBER_PATTERN.search(text):
            draft.add_note(entry, "Skills")
            draft.add_warning(entry, f"was read as {number}. Its brackets are only a note.")
        elif text.isdecimal() and not second_text:
            second_text = text
        elif text.replace(" ", "") == f"+{SPECIALISATION_DICE}":
            has_specialisation_bonus = True
        elif specialisation or re.search(r"^-|\+ ?\d|^\+|^\d+$", text):
            raise UserError(_BRACKET_HINT)
        elif not (draft.is_pasted and find_attribute_name(text)):
            specialisation = text
    if has_specialisation_bonus and not specialisation:
        raise UserError(_BRACKET_HINT)
    return number, specialisation, parse_rating(second_text.strip()) if second_text else None


def _apply_rating(draft: Draft, entry: Entry, skill: Skill, second_number: int | None) -> Skill:
    """Return `skill` with the bonus that an augmented rating or a printed pool implies."""
    attribute_rating = draft.sheet.ratings.get(skill.attribute)
    pool = entry.pool
    # An augmented rating is at most 1.5 times the natural one.
    min_pool = max(skill.rating * 3 // 2 + 1, skill.rating + (attribute_rating or 0))
    if draft.is_pasted and attribute_rating and pool is None and second_number and second_number >= min_pool:
        draft.warnings.append("I read the large numbers in brackets after skills as their dice pools.")
        pool, second_number = second_number, None
    if pool is not None and attribute_rating is not None and skill.rating:
        return _match_pool(draft, entry, skill, pool)
    if second_number is None:
        return skill
    if skill.specialisation and len(entry.brackets) > 1:
        draft.add_warning(entry, f"was read as augmented to {second_number}, before its specialisation.")
    return replace(skill, bonus=second_number - skill.rating)


def _apply_pool(draft: Draft, entry: Entry, name: str, skill: Skill, pool: int) -> Skill:
    attribute_rating = draft.sheet.ratings.get(skill.attribute)
    if attribute_rating is None:
        raise UserError(f"A dice pool needs {skill.attribute}, which the sheet lacks.")
    if name in draft.rated_skills or skill.rating > draft.sheet.skills.get(name, Skill("")).rating:
        return _match_pool(draft, entry, skill, pool)
    if pool < attribute_rating - 1:
        raise UserError(f"That dice pool is less than {skill.attribute} {attribute_rating} alone.")
    if pool == attribute_rating:
        draft.add_warning(entry, f"equals {skill.attribute}, so I read the skill as untrained.")
    return replace(skill, rating=max(0, pool - attribute_rating), bonus=0)


def _match_pool(draft: Draft, entry: Entry, skill: Skill, pool: int) -> Skill:
    bonus = pool - skill.rating - draft.sheet.ratings[skill.attribute]
    if bonus:
        draft.add_warning(
            entry, f"differs from rating plus {skill.attribute}. I added {bonus:+} dice to match."
        )
    return replace(skill, bonus=bonus)


def apply_specialisation(draft: Draft, entry: Entry, skill_entry: Entry) -> bool:
    """Apply `Urban +2` to the skill in `skill_entry`, which precedes it. Return False for other entries."""
    name = find_skill_name(skill_entry.name, draft.sheet)
    if entry.numbers != (f"+{SPECIALISATION_DICE}",) or not entry.name or name not in draft.rated_skills:
        return False
    skill = replace(draft.sheet.skills[name], specialisation=validate_name(entry.name))
    draft.update_sheet(skills={**draft.sheet.skills, name: skill})
    return True

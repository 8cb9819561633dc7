"""Decide what an entry means, from its name and its section, and apply it."""

import re

from bot.core.errors import UserError
from bot.core.formatting import format_list
from bot.core.name_matching import MAX_NAME_LENGTH, find_exact_name, list_similar_names
from bot.shadowrun.characters.parse.catalog import get_catalog_index
from bot.shadowrun.characters.parse.names import (
    SPENDING_CATEGORIES,
    find_skill_name,
    get_stats_by_alias,
    parse_knowledge_skill,
    validate_edition_name,
)
from bot.shadowrun.characters.parse.stat_blocks import armor, equipment, identity, skills, vocabulary, weapons
from bot.shadowrun.characters.parse.stat_blocks.draft import Draft, parse_rating, validate_name
from bot.shadowrun.characters.parse.stat_blocks.entries import Entry
from bot.shadowrun.characters.parse.stat_blocks.figures import apply_figure
from bot.shadowrun.characters.parse.stat_blocks.grammar import parse_block
from bot.shadowrun.characters.parse.stat_blocks.strategy import StatBlockRules
from bot.shadowrun.characters.parse.stat_blocks.vocabulary import Figure, Section
from bot.shadowrun.characters.rules.metatypes import METATYPES
from bot.shadowrun.characters.rules.programs import Program
from bot.shadowrun.characters.rules.sheet import Sheet
from bot.shadowrun.characters.rules.skills import KNOWLEDGE_CATEGORIES, Stat

_RATING_BRACKET_PATTERN = re.compile(r"(?i)(?:force|rating|level|[FR]):? ?([0-9]+)")
_MAX_NAME_WORDS = 4
_MAX_TITLE_WORDS = 8


def apply_entry(draft: Draft, entry: Entry) -> None:
    """Apply `entry` to `draft`. Raise `UserError` if it cannot be used."""
    entry = _extract_bracketed_rating(entry)
    if StatBlockRules.load(draft.sheet.edition).apply_own_entry(draft, entry):
        return
    field = vocabulary.TEXT_FIELDS_BY_LABEL.get(entry.key)
    is_unrated_program = entry.section is Section.PROGRAMS and not (
        draft.sheet.stat_table.has_program_ratings or entry.numbers
    )
    if entry.section is Section.VEHICLES or is_unrated_program:
        draft.add_note(entry)
    elif entry.text.lower() == "none" and entry.heading:
        if entry.heading.lower() == "notes" and not draft.is_block:
            draft.notes = ()
    elif field and (entry.value or entry.text == entry.name):
        identity.apply_text_field(draft, entry, field)
    elif entry.figure and _is_figure(draft, entry):
        apply_figure(draft, entry, entry.figure)
    elif entry.section is Section.STATS or entry.section in vocabulary.SKILL_SECTIONS:
        _apply_general_entry(draft, entry)
    else:
        _apply_list_item(draft, entry)


def _extract_bracketed_rating(entry: Entry) -> Entry:
    """Return `entry` with the number of a bracket such as `(Force 4)` as its number."""
    for bracket in entry.brackets if not entry.numbers else ():
        if match := _RATING_BRACKET_PATTERN.fullmatch(bracket):
            return entry._replace(
                numbers=(match[1],), brackets=tuple(text for text in entry.brackets if text != bracket)
            )
    return entry


def _is_figure(draft: Draft, entry: Entry) -> bool:
    """Return whether `entry` is the figure that its name labels, rather than an item of the same name."""
    if entry.figure == Figure.ARMOR:
        if entry.section is Section.PROGRAMS and draft.sheet.stat_table.has_program_ratings:
            return "/" in entry.text
        if entry.section is Section.SPELLS and re.search(
            "F/2|Force", entry.text
        ):  # The Armor spell, with its drain code.
            return False
        return entry.section is not Section.POWERS and bool(re.search("[0-9]", entry.text))
    if entry.figure == Figure.NOTE and find_exact_name(entry.name, draft.sheet.skills):
        return False
    if entry.section is Section.KNOWLEDGE and entry.figure in (Stat.MAGIC, Stat.RESONANCE):
        return entry.starts_line and entry.figure not in draft.stated_figures
    if entry.section is Section.POWERS and entry.figure == Stat.HARDENED:
        draft.add_note(entry)
    is_keyword = entry.is_title or entry.key in vocabulary.KEYWORDS
    return bool(entry.numbers) or (entry.section is Section.STATS and not is_keyword)


def _apply_general_entry(draft: Draft, entry: Entry) -> None:
    if not entry.numbers and identity.apply_keyword(draft, entry):
        return
    is_skill = (
        entry.section in (Section.KNOWLEDGE, Section.LANGUAGES)
        or find_skill_name(entry.name, draft.sheet)
        or parse_knowledge_skill(entry.name, draft.sheet.edition)
    )
    if entry.numbers and not is_skill and _apply_rated_item(draft, entry):
        return
    if entry.is_title and draft.is_block and draft.is_pasted and not entry.numbers:
        _apply_title(draft, entry)
    elif skills.apply_skill(draft, entry) or armor.apply_armor_piece(draft, entry):
        return
    elif entry.key in vocabulary.WARE:
        draft.add_note(entry._replace(section=Section.STATS), "Ware")
    elif not (weapons.apply_weapon(draft, entry) or identity.apply_catalog_vehicle(draft, entry)):
        _apply_unknown_entry(draft, entry)


def _apply_rated_item(draft: Draft, entry: Entry) -> bool:
    category = find_exact_name(entry.name, SPENDING_CATEGORIES)
    if category and not entry.brackets:
        amount = parse_rating(" ".join(entry.numbers).strip("¥ "), 0, 10**9)
        draft.update_sheet(spending={**draft.sheet.spending, SPENDING_CATEGORIES[category]: amount})
        return True
    appliers = (
        equipment.apply_focus,
        identity.apply_generated_sheet,
        equipment.apply_device,
        equipment.apply_program,
    )
    return any(apply_item(draft, entry) for apply_item in appliers)


def _apply_title(draft: Draft, entry: Entry) -> None:
    """Apply the name of a block, and the metatype or Professional Rating that it may have in brackets."""
    name = entry.text.partition("(")[0].partition("[")[0].strip()
    if len(name.split()) > _MAX_TITLE_WORDS:
        draft.unknown_entries.append(entry)
        return
    draft.name = validate_name(name.title() if name.isupper() and len(name) > 4 else name)
    if re.search(r"(?i)\bforce", entry.text) and entry.numbers:
        identity.apply_spirit(draft, entry, draft.name)
    elif entry.numbers and "(" in entry.text:
        draft.add_figure_note(entry)
    if not draft.force:
        identity.apply_metatype_words(draft, entry.text)
    for bracket in entry.brackets:
        for part in parse_block(bracket, draft.lexicon).entries:
            if part.figure and part.numbers:
                apply_figure(draft, part, part.figure)
            elif not (part.key in vocabulary.METATYPES_BY_WORD or identity.apply_description(draft, part)):
                draft.add_figure_note(part)


def _apply_unknown_entry(draft: Draft, entry: Entry) -> None:
    if entry.numbers:
        validate_edition_name(entry.name, draft.sheet.edition)
    similar_names = []
    if entry.name and len(entry.name.split()) <= _MAX_NAME_WORDS:
        names = _list_known_names(draft.sheet)
        similar_names = list_similar_names(
            entry.name[:MAX_NAME_LENGTH], names, 0.8 if draft.is_pasted else 0.7
        )
    if entry.is_title and draft.is_block and not (similar_names and entry.numbers):
        _apply_title(draft, entry)
    elif similar_names and (entry.numbers or not draft.is_pasted or entry.section is not Section.STATS):
        raise UserError(f"Did you mean {format_list(similar_names, 'or')}?")
    elif not draft.is_pasted:
        raise UserError(_format_unknown_entry_hint(draft, entry))
    elif entry.section in vocabulary.ACTIVE_SKILL_SECTIONS and entry.name and entry.numbers:
        skills.apply_uncategorized_knowledge(draft, entry)
        draft.add_warning(entry, "is not an active skill that I know, so I read it as a knowledge skill.")
    elif not (entry.section is Section.STATS and identity.apply_description(draft, entry)):
        if not (draft.sheet.metatype or draft.stated_figures):
            identity.apply_metatype_words(draft, entry.text)
        draft.unknown_entries.append(entry)


def _list_known_names(sheet: Sheet) -> list[str]:
    stats = (*get_stats_by_alias(sheet.edition).values(), Figure.ARMOR, Figure.ESSENCE)
    programs = Program if sheet.stat_table.has_program_ratings else ()
    skills = (*sheet.skill_table.skills, *sheet.skill_table.groups)
    return list(dict.fromkeys((*stats, *skills, *programs, *sheet.skills, *METATYPES)))


def _format_unknown_entry_hint(draft: Draft, entry: Entry) -> str:
    index = get_catalog_index(draft.sheet.edition)
    names = (*index.armor.entries_by_name, *index.weapons.entries_by_name)
    if entry.name and (similar_names := list_similar_names(entry.name[:MAX_NAME_LENGTH], names, 0.8)):
        return f"Did you mean {format_list(similar_names, 'or')}?"
    if entry.name and entry.numbers:
        return f"I know no such stat. Begin a knowledge skill with {format_list(KNOWLEDGE_CATEGORIES, 'or')}."
    return draft.lexicon.syntax_hint


def _apply_list_item(draft: Draft, entry: Entry) -> None:
    """Apply an entry under a heading such as Gear or Spells."""
    if entry.section is Section.PROGRAMS and equipment.apply_program(draft, entry):
        return
    if entry.numbers and entry.key in draft.lexicon.skill_labels:
        skills.apply_skill(draft, entry._replace(section=Section.STATS))
        if draft.is_block:
            draft.add_warning(entry, f"is under {entry.heading}, but I read it as a skill.")
    elif entry.key in vocabulary.METATYPES_BY_WORD and not (draft.is_block or entry.numbers):
        identity.apply_keyword(draft, entry)
    elif entry.section is Section.QUALITIES:
        _apply_quality_or_gear(draft, entry)
    elif entry.section is Section.SPELLS and not entry.value:
        equipment.apply_spell(draft, entry)
    elif entry.section is Section.WEAPONS:
        if not weapons.apply_weapon(draft, entry):
            weapons.add_unknown_weapon_note(draft, entry)
    elif entry.section is Section.NOTES or not _apply_gear(draft, entry):
        draft.add_note(entry)
        if entry.section is Section.PROGRAMS:
            draft.add_warning(entry, "is not a program that I know, so it is only a note.")
        elif re.search(r"\b[0-9]{1,2}[PS]\b", entry.text):
            draft.add_warning(entry, "has a damage value, but is only a note. A weapon goes under Weapons.")
        elif entry.section is Section.GEAR and (
            weapon_name := weapons.find_partial_weapon_name(entry.text, draft.sheet.edition)
        ):
            draft.add_warning(entry, f"is only a note. Did you mean the weapon {weapon_name}?")


def _apply_quality_or_gear(draft: Draft, entry: Entry) -> None:
    """Apply a quality, or armour or a weapon that follows the qualities with no heading of its own."""
    gear_entry = entry._replace(section=Section.STATS)
    if not (armor.apply_armor_piece(draft, gear_entry) or weapons.apply_weapon(draft, gear_entry)):
        equipment.apply_quality(draft, entry)


def _apply_gear(draft: Draft, entry: Entry) -> bool:
    """Apply an item of gear or a power. Return False if it should also be kept as a note."""
    if armor.apply_armor_piece(draft, entry) or weapons.apply_weapon(draft, entry):
        return True
    if entry.section is Section.POWERS:
        return False
    if entry.numbers and (equipment.apply_focus(draft, entry) or equipment.apply_device(draft, entry)):
        return True
    if entry.key == "controlrig":
        identity.apply_keyword(draft, entry._replace(brackets=()))
    elif re.search(r"(?i)comm|deck|link\b|firewall", f"{entry.heading} {entry.text}"):
        for part in parse_block(", ".join(entry.brackets), draft.lexicon).entries:
            if part.numbers and part.figure in draft.sheet.stat_table.device_stats:
                apply_figure(draft, part, part.figure)
            elif part.numbers and not equipment.apply_device(draft, part):
                equipment.apply_program(draft, part._replace(section=Section.PROGRAMS))
    if entry.numbers:
        return equipment.apply_program(draft, entry)
    return False

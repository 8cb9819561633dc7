"""Apply programs, devices, foci, spells and qualities."""

import re
from itertools import combinations

from bot.core.errors import UserError
from bot.core.formatting import format_list
from bot.core.name_matching import build_unknown_name_error, find_exact_name, list_similar_names, to_name_key
from bot.shadowrun.characters.parse import catalog
from bot.shadowrun.characters.parse.magic import parse_focus
from bot.shadowrun.characters.parse.names import find_program_name
from bot.shadowrun.characters.parse.stat_blocks import vocabulary
from bot.shadowrun.characters.parse.stat_blocks.draft import (
    Draft,
    parse_only_rating,
    upsert_by_name,
    validate_name,
)
from bot.shadowrun.characters.parse.stat_blocks.entries import Entry
from bot.shadowrun.characters.parse.stat_blocks.vocabulary import Section
from bot.shadowrun.characters.rules.effects import Effect
from bot.shadowrun.characters.rules.magic import DrainBase, Spell
from bot.shadowrun.characters.rules.programs import AUTOSOFTS, Program
from bot.shadowrun.characters.rules.qualities import load_quality_table
from bot.shadowrun.characters.rules.sheet import Quality

_SENTENCE_PATTERN = re.compile(r"(?i:he|she|they|it|his|her|this|has|is) .*|[A-Z][a-z]+(?: [a-z']+){2,}")
_DRAIN_CODE_PATTERN = re.compile(
    r"(?i)(?:drain|DV)?(?:(?P<force>F/2|Force)|DV|damagevalue)(?P<modifier>[-+][0-9])?"
)
_MAX_QUALITY_WORDS = 6
_MAX_USUAL_QUALITY_WORDS = 3


def apply_focus(draft: Draft, entry: Entry) -> bool:
    """Apply a focus; a Force of 0 removes it. Return False if `entry` is not one."""
    match = re.fullmatch(r"(?i)(?:(\w+) )?(\w+) focus(?: (\w+))?(?: \(.*)?", entry.name)
    if not match or (
        match[2].lower() in ("weapon", "qi") and (draft.is_pasted or entry.section is not Section.STATS)
    ):
        return False
    subject = match[1] or match[3] or " ".join(entry.brackets)
    new_focus = parse_focus(match[2], subject, parse_only_rating(entry), draft.sheet.edition)
    foci = [focus for focus in draft.sheet.foci if focus.name != new_focus.name]
    draft.update_sheet(foci=(*foci, new_focus) if new_focus.force else tuple(foci))
    return True


def apply_device(draft: Draft, entry: Entry) -> bool:
    """Apply a rating to every device stat. Return False if `entry` is not a rated device."""
    if entry.key not in ("device", "devicerating", "commlink") or not entry.numbers:
        return False
    for stat in draft.lexicon.device_rating_stats:
        draft.sheet = draft.sheet.with_rating(stat, parse_only_rating(entry))
    return True


def apply_program(draft: Draft, entry: Entry) -> bool:
    """Apply a program, a complex form or an autosoft. Return False if `entry` is none of them."""
    name, keyword_count = re.subn(
        r"(?i)^(?:program|complex form|form|autosoft):? | (?:program|autosoft)$", "", entry.name
    )
    program = find_program_name(name, draft.sheet)
    is_autosoft = program in AUTOSOFTS or (program == Program.STEALTH and "autosoft" in entry.text.lower())
    if not (is_autosoft or draft.sheet.stat_table.has_program_ratings):
        return False
    if keyword_count and not program and not draft.is_pasted:
        raise build_unknown_name_error("program", name, Program, f"I know {format_list(Program)}.")
    is_explicit = keyword_count or entry.section is Section.PROGRAMS
    if not program or (not is_explicit and entry.key in draft.lexicon.groups_by_label):
        return False
    if entry.brackets:
        if program not in AUTOSOFTS or len(entry.brackets) > 1 or entry.brackets[0].isdecimal():
            raise UserError("A program has only a rating.")
        subject = entry.brackets[0].title()
        if program == Program.TARGETING and subject not in vocabulary.WEAPON_PATTERNS_BY_SKILL:
            draft.add_warning(entry, "names no weapon skill, so it applies to every weapon.")
        else:
            program = validate_name(f"{program} {subject}")
    draft.update_sheet(programs={**draft.sheet.programs, program: parse_only_rating(entry)})
    return True


def _has_only_drain_code(entry: Entry, spell: Spell) -> bool:
    """Return whether the text after the name of `entry` is the drain code of `spell`."""
    match = _DRAIN_CODE_PATTERN.fullmatch(re.sub(r"[][(): ]", "", entry.text.removeprefix(entry.name)))
    if not match:
        return False
    is_force_based = spell.drain_base in (DrainBase.FORCE, DrainBase.FULL_FORCE)
    return bool(match["force"]) == is_force_based and int(match["modifier"] or 0) == spell.drain


def apply_spell(draft: Draft, entry: Entry) -> None:
    edition = draft.sheet.edition
    spell = catalog.find_spell(entry.text, edition)
    if (
        not spell
        and (spell := catalog.find_spell(entry.name, edition))
        and not _has_only_drain_code(entry, spell)
    ):
        draft.add_note(entry)
        draft.add_warning(entry, f"was read as the core book's {spell.name}. The rest is only a note.")
    if spell:
        draft.update_sheet(spells=upsert_by_name(draft.sheet.spells, spell))
        return
    draft.add_note(entry)
    similar_names = list_similar_names(
        entry.name[:40], catalog.get_catalog_index(edition).spells.entries_by_name, 0.8
    )
    hint = (
        f"Did you mean {similar_names[0]}?" if similar_names else "/character spell adds it with its drain."
    )
    draft.add_warning(entry, f"is not a spell that I know, so it is only a note. {hint}")


def _may_be_several_qualities(entry: Entry) -> bool:
    """Return whether the name of `entry` has a core quality among other words, or is unusually long."""
    words = list(map(to_name_key, entry.name.partition(":")[0].split()))
    if "".join(words) in vocabulary.CORE_QUALITIES:
        return False
    phrases = {"".join(words[start:end]) for start, end in combinations(range(len(words) + 1), 2)}
    return len(words) > _MAX_USUAL_QUALITY_WORDS or not phrases.isdisjoint(vocabulary.CORE_QUALITIES)


def apply_quality(draft: Draft, entry: Entry) -> None:
    is_sentence = entry.key not in vocabulary.CORE_QUALITIES and _SENTENCE_PATTERN.fullmatch(entry.name)
    if len(entry.name.split()) > _MAX_QUALITY_WORDS or is_sentence or not entry.name:
        draft.unknown_entries.append(entry)
        return
    cost_unit = load_quality_table(draft.sheet.edition).cost_unit
    cost_match = re.search(rf"(?i) ?[(\[]([-+]?)([0-9]{{1,2}}) ?{cost_unit}[)\]]", entry.text)
    name = validate_name(entry.text.replace(cost_match[0], "") if cost_match else entry.text)
    if _may_be_several_qualities(entry):
        draft.add_warning(entry, "was read as one quality. Put a comma between qualities.")
    heading_key = entry.heading.replace(" ", "").lower()
    is_negative = heading_key in vocabulary.NEGATIVE_QUALITY_HEADINGS or entry.key.startswith(
        (*vocabulary.NEGATIVE_QUALITIES, *map(to_name_key, draft.lexicon.negative_qualities))
    )
    quality = Quality(name, is_negative, int(cost_match[2]) if cost_match else 0)
    if not find_exact_name(name, (other.name for other in draft.sheet.qualities)):  # Keep its modifier.
        draft.update_sheet(qualities=(*draft.sheet.qualities, quality))
    if source := find_exact_name(name, draft.lexicon.modifiers_by_quality):
        draft.sheet = draft.sheet.with_effect(Effect(source, draft.lexicon.modifiers_by_quality[source]))

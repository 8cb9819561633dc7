"""Read a stat block, typed or pasted, into a sheet."""

from typing import NamedTuple

from bot.core.errors import UserError
from bot.shadowrun.characters.parse.stat_blocks import (
    augmentations,
    checks,
    powers,
    refusals,
    skills,
    vocabulary,
)
from bot.shadowrun.characters.parse.stat_blocks.armor import apply_default_armor, apply_worn_armor
from bot.shadowrun.characters.parse.stat_blocks.dispatch import apply_entry
from bot.shadowrun.characters.parse.stat_blocks.draft import Draft, quote_entries, quote_entry
from bot.shadowrun.characters.parse.stat_blocks.entries import Block, Entry
from bot.shadowrun.characters.parse.stat_blocks.grammar import parse_block
from bot.shadowrun.characters.parse.stat_blocks.lexicon import Lexicon, load_lexicon
from bot.shadowrun.characters.parse.stat_blocks.notes import join_list_notes, merge_notes
from bot.shadowrun.characters.parse.stat_blocks.strategy import StatBlockRules
from bot.shadowrun.characters.parse.stat_blocks.tokens import normalize_block
from bot.shadowrun.characters.parse.stat_blocks.vehicles import apply_vehicle_track
from bot.shadowrun.characters.parse.stat_blocks.vocabulary import Section
from bot.shadowrun.characters.parse.validation import validate_sheet
from bot.shadowrun.characters.rules.limits import MAX_SHEET_ENTRIES
from bot.shadowrun.characters.rules.metatypes import CORE_ATTRIBUTES
from bot.shadowrun.characters.rules.programs import DEVICE_STATS
from bot.shadowrun.characters.rules.sheet import CharacterType, Sheet
from bot.shadowrun.characters.rules.skills import Stat

_MIN_BLOCK_ATTRIBUTES = 6
_MAX_PROBLEM_COUNT = 40


class StatBlock(NamedTuple):
    sheet: Sheet
    name: str  # The block's own name, or "".
    notes: tuple[str, ...]  # All lines of the character's notes after this read.
    new_notes: tuple[str, ...]  # The parts of this text that are kept as notes.
    warnings: tuple[str, ...]  # Whole sentences; the user may confirm these.
    errors: tuple[str, ...]  # Whole sentences; these entries could not be used.
    balances: dict[str, int]  # "karma" and "nuyen", where the text gives a current balance.


def read_stat_block(text: str, sheet: Sheet, notes: tuple[str, ...] = ()) -> StatBlock:
    """Apply `text` to `sheet` and `notes`. Raise `UserError` only if `text` as a whole is refused."""
    block = _parse_validated_block(text, load_lexicon(sheet.edition))
    draft = _build_draft(block, sheet, notes)
    errors = list(block.errors)
    # Skills and weapons may be printed as dice pools, so they follow the attributes, in that order.
    stat_entries = [entry for entry in block.entries if not _get_phase(entry)]
    _apply_entries(draft, stat_entries, errors)
    skills.infer_pool_reading(draft, block.entries, block.has_weapon_table)
    _apply_entries(draft, sorted(filter(_get_phase, block.entries), key=_get_phase), errors)
    errors += _list_stealth_errors(block.entries, draft.sheet)
    power_entries = powers.select_power_entries(draft, block.entries)
    # Unlike an adept's, a critter's Mystic Armor is not physical armour.
    astral_armor = [entry for entry in power_entries if powers.is_mystic_armor(draft, entry)]
    augmentations.apply_augmentations(draft, [entry for entry in block.entries if entry not in astral_armor])
    errors += powers.apply_powers(draft, power_entries, sheet)
    augmentations.apply_unarmed_powers(draft)
    apply_worn_armor(draft)
    if sheet.has_only_edge_and_initiative and (block.has_structure or (draft.is_block and block.is_pasted)):
        apply_default_armor(draft)
    checks.adjust_explicit_initiative(draft, sheet)
    checks.check_initiative(draft)
    StatBlockRules.load(sheet.edition).reconcile_figures(draft, block.entries, sheet)
    apply_vehicle_track(draft, block.entries, sheet)
    checks.apply_track_sizes(draft)
    checks.check_attributes(draft, block.entries)
    checks.check_initiative_ware(draft, block.entries)
    _keep_unknown_entries(draft)
    notes, new_notes = merge_notes(draft)
    warnings = tuple(dict.fromkeys(draft.warnings))
    return StatBlock(
        validate_sheet(draft.sheet), draft.name, notes, new_notes, warnings, tuple(errors), draft.balances
    )


def _parse_validated_block(text: str, lexicon: Lexicon) -> Block:
    refusals.validate_length(text)
    text = normalize_block(text, lexicon)
    refusals.validate_game_and_language(text, lexicon)
    block = parse_block(text, lexicon)
    refusals.validate_single_character(block.entries)
    refusals.validate_not_prose(block.entries)
    return block


def _build_draft(block: Block, sheet: Sheet, notes: tuple[str, ...]) -> Draft:
    entries = [entry for entry in block.entries if entry.section is not Section.VEHICLES]
    figures = {entry.figure for entry in entries if entry.numbers}
    attributes = figures.intersection(CORE_ATTRIBUTES)
    has_vehicle_figures = Stat.PILOT in figures and attributes == {Stat.BODY}
    is_block = len(attributes) >= _MIN_BLOCK_ATTRIBUTES or (has_vehicle_figures and len(figures) > 3)
    texts = (
        *(join_list_notes((note,)) for note in notes),
        *(f"{entry.heading or 'Ware'}: {entry.text}" for entry in entries),
    )
    smartlink_texts = [text for text in texts if "smartlink" in text.lower()]
    draft = Draft(sheet, block.is_pasted, is_block, smartlink_texts, notes)
    has_vehicle_keyword = any(
        entry.section is Section.STATS and entry.text.lower() in vocabulary.VEHICLE_KEYWORDS
        for entry in entries
    )
    if has_vehicle_keyword or (has_vehicle_figures and sheet.has_only_edge_and_initiative):
        draft.validate_type_change(CharacterType.VEHICLE)
        draft.update_sheet(character_type=CharacterType.VEHICLE)
    return draft


def _get_phase(entry: Entry) -> int:
    if entry.figure and entry.numbers:
        return 0
    if entry.section in (Section.POOLS, Section.WEAPONS):
        return 2 if entry.section is Section.POOLS else 3
    return int(entry.section is not Section.STATS or entry.pool is not None)


def _apply_entries(draft: Draft, entries: list[Entry], errors: list[str]) -> None:
    """Apply `entries`, and append to `errors` a sentence for each that cannot be used."""
    for previous, entry in zip([None, *entries], entries, strict=False):
        try:
            is_unknown = not entry.figure and entry.key not in draft.lexicon.skill_labels
            if not (previous and is_unknown and skills.apply_specialisation(draft, entry, previous)):
                apply_entry(draft, entry)
            draft.sheet = draft.sheet.with_inferred_type()
        except UserError as error:
            errors.append(f"I could not use {quote_entry(entry)}. {error}")
        if len(draft.sheet.skills) > MAX_SHEET_ENTRIES:
            raise UserError(f"A sheet holds {MAX_SHEET_ENTRIES} skills at most.")
        if len(errors) + len(draft.unknown_entries) + len(set(draft.warnings)) > _MAX_PROBLEM_COUNT:
            raise UserError(
                f"That does not read as a stat block: it has more than {_MAX_PROBLEM_COUNT} problems."
            )


def _list_stealth_errors(entries: list[Entry], sheet: Sheet) -> list[str]:
    """Return an error for each bare `stealth 4` that could mean the program as well as the skill group."""
    has_matrix_stats = sheet.programs or any(map(sheet.has_rating, (*DEVICE_STATS, Stat.RESONANCE)))
    if not (has_matrix_stats and sheet.stat_table.has_program_ratings):
        return []
    return [
        f"Say which: program stealth {entry.numbers[0]}, or stealth group {entry.numbers[0]}."
        for entry in entries
        if entry.key == "stealth" and entry.numbers and not entry.brackets
        if entry.section in (Section.STATS, Section.GEAR)
    ]


def _keep_unknown_entries(draft: Draft) -> None:
    if not draft.unknown_entries:
        return
    for entry in draft.unknown_entries:
        draft.add_note(entry, "Notes")
    quotes = quote_entries(draft.unknown_entries)
    draft.warnings.append(f"I did not recognise {quotes}, and kept that text as a note.")

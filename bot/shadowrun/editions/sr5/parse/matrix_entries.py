"""Cyberdecks, commlinks, hosts, IC, agents and complex forms in a stat block."""

import re

from bot.core.errors import UserError
from bot.core.formatting import format_list
from bot.core.name_matching import build_unknown_name_error, find_exact_name
from bot.shadowrun.characters.parse.catalog import to_catalog_key
from bot.shadowrun.characters.parse.complex_forms import find_complex_form_name
from bot.shadowrun.characters.parse.stat_blocks.draft import Draft, parse_only_rating, parse_rating
from bot.shadowrun.characters.parse.stat_blocks.entries import Entry
from bot.shadowrun.characters.parse.stat_blocks.vocabulary import Section
from bot.shadowrun.characters.rules.complex_forms import load_complex_form_names
from bot.shadowrun.characters.rules.sheet import CharacterType, Sheet
from bot.shadowrun.characters.rules.skills import Stat
from bot.shadowrun.editions.sr5.rules import decks, hosts
from bot.shadowrun.editions.sr5.rules.hosts import MATRIX_ATTRIBUTES, MAX_HOST_RATING, IcType

_ARRAY_PATTERN = re.compile(r"(?i)\b(?:atts|ASDF|array)\b:? ?([0-9]+(?:[ /]+[0-9]+)*)")
_DEVICE_RATING_PATTERN = re.compile(r"(?i)\b(?:DR|rating|(?:cyber)?deck):? ?([0-9]+)\b")
_SOFTWARE_KEY_PATTERN = re.compile(r"(host|agent|(?:.* )?ic)(?: rating)?")
_FORM_PREFIX_PATTERN = re.compile(r"(?i)^(?:complex )?form:? ")
_DEVICE_SECTIONS = (Section.STATS, Section.GEAR)


def apply_matrix_entry(draft: Draft, entry: Entry) -> bool:
    """Apply `entry` if it is one of this module's subjects. Otherwise return False."""
    appliers = (_apply_software, _apply_deck, _apply_spare_commlink, _apply_complex_form)
    return any(apply_subject(draft, entry) for apply_subject in appliers)


def complete_deck(draft: Draft, before: Sheet) -> None:
    """Infer a new deck's missing Device Rating, and warn of a deck that has no effect."""
    sheet = draft.sheet
    if all(sheet.ratings.get(stat) == before.ratings.get(stat) for stat in MATRIX_ATTRIBUTES):
        return
    if sheet.is_technomancer and Stat.ATTACK in sheet.ratings:
        draft.warnings.append(
            "A technomancer uses their living persona, so the deck's attributes do nothing."
        )
    elif all(map(sheet.has_rating, MATRIX_ATTRIBUTES)) and not sheet.has_rating(Stat.DEVICE_RATING):
        if device_rating := decks.find_device_rating(sheet):
            draft.sheet = sheet.with_rating(Stat.DEVICE_RATING, device_rating)
        else:
            draft.warnings.append("The Matrix track needs a Device Rating. Add it, as in device rating 3.")


def _apply_software(draft: Draft, entry: Entry) -> bool:
    match = _SOFTWARE_KEY_PATTERN.fullmatch(entry.name.lower())
    is_rated = entry.numbers or not draft.is_pasted
    if not (match and is_rated and entry.section is Section.STATS):
        return False
    draft.validate_type_change(CharacterType.SOFTWARE)
    generated = _build_software_sheet(match[1], parse_only_rating(entry, 1, MAX_HOST_RATING))
    # Attributes that the same text states earlier take precedence.
    stated_ratings = {
        stat: value for stat, value in draft.sheet.ratings.items() if stat in draft.stated_figures
    }
    draft.update_sheet(
        metatype=generated.metatype,
        character_type=generated.character_type,
        ratings=draft.sheet.ratings | generated.ratings | stated_ratings,
    )
    if not _apply_array(draft, entry) and entry.brackets:
        raise UserError("Give its attributes after a comma, as in host 6, atts 8 7 6 9.")
    return True


def _build_software_sheet(name: str, rating: int) -> Sheet:
    if name == "agent":
        return hosts.build_agent_sheet(rating)
    host_sheet = hosts.build_host_sheet(rating)
    if name == "host":
        return host_sheet
    type_name = find_exact_name(name.removesuffix("ic"), IcType)
    if not type_name:
        raise UserError(f"Give a type of IC, as in killer IC 4: {format_list(IcType, 'or')}.")
    return hosts.build_ic_sheet(IcType(type_name), host_sheet)


def _apply_deck(draft: Draft, entry: Entry) -> bool:
    """Apply a deck's catalogue name, then any array and Device Rating that `entry` prints."""
    if entry.section not in _DEVICE_SECTIONS and not _ARRAY_PATTERN.search(entry.text):
        return False
    text_key = to_catalog_key(entry.text)
    deck = next((deck for deck in decks.list_catalog_decks() if to_catalog_key(deck.name) in text_key), None)
    if deck:
        sheet = decks.set_attributes(draft.sheet, deck.matrix_attributes)
        draft.sheet = sheet.with_rating(Stat.DEVICE_RATING, deck.device_rating)
    if not (_apply_array(draft, entry) or deck):
        if entry.key in ("deck", "cyberdeck") and not (draft.is_pasted or entry.brackets):
            raise UserError("Give its model, as in Hermes Chariot, or its attributes, as in atts 5 4 4 2.")
        return False
    if match := _DEVICE_RATING_PATTERN.search(entry.text):
        draft.sheet = draft.sheet.with_rating(Stat.DEVICE_RATING, parse_rating(match[1], 1))
    elif entry.section is Section.GEAR and not deck:  # The previous rating may be a commlink's.
        draft.sheet = draft.sheet.without_rating(Stat.DEVICE_RATING)
    for stat in MATRIX_ATTRIBUTES:
        if match := re.search(rf"(?i)\b{stat}:? ?([0-9]+)", entry.text):
            draft.sheet = draft.sheet.with_rating(stat, parse_rating(match[1]))
    if entry.section is not Section.STATS or entry.brackets:
        draft.add_note(entry)
    return True


def _apply_array(draft: Draft, entry: Entry) -> bool:
    match = _ARRAY_PATTERN.search(entry.text)
    ratings = re.findall("[0-9]+", match[1]) if match else ()
    if not match or (match[0].lower().startswith("array") and len(ratings) == 1):  # `Sensor array 3`.
        return False
    if len(ratings) != len(MATRIX_ATTRIBUTES):
        raise UserError(f"It needs four numbers, for {format_list(MATRIX_ATTRIBUTES)}, as in atts 8 7 6 5.")
    draft.sheet = decks.set_attributes(draft.sheet, list(map(parse_rating, ratings)))
    draft.stated_figures.update(MATRIX_ATTRIBUTES)
    return True


def _apply_spare_commlink(draft: Draft, entry: Entry) -> bool:
    """Keep a decker's commlink as a note, so that it does not replace the deck's ratings."""
    is_commlink = entry.section in _DEVICE_SECTIONS and re.search(
        r"(?i)comm|link\b(?<!smartlink)", entry.text
    )
    is_rated = entry.key == "commlink" or "rating" in entry.text.lower()
    if not (is_commlink and is_rated and draft.sheet.ratings.get(Stat.ATTACK)):
        return False
    draft.add_note(entry, "Gear")
    if not draft.is_pasted:
        draft.add_warning(entry, "is only a note, as the sheet has a deck. attack 0, sleaze 0 removes that.")
    return True


def _apply_complex_form(draft: Draft, entry: Entry) -> bool:
    is_title = entry.is_title and draft.is_block  # Such as an NPC called Cleaner.
    if entry.section not in (Section.STATS, Section.PROGRAMS) or is_title or entry.text.lower() == "none":
        return False
    edition = draft.sheet.edition
    if name := find_complex_form_name(entry.text.replace("[", "(").replace("]", ")"), edition):
        draft.update_sheet(complex_forms=tuple(dict.fromkeys((*draft.sheet.complex_forms, name))))
        return True
    input_name, prefix_count = _FORM_PREFIX_PATTERN.subn("", entry.name)
    if prefix_count and not draft.is_pasted:
        names = load_complex_form_names(edition)
        raise build_unknown_name_error("complex form", input_name, names, "I know those of the core book.")
    if entry.section is not Section.PROGRAMS or "form" not in entry.heading.lower():
        return False
    draft.add_note(entry)
    draft.add_warning(entry, "is not a complex form that I know, so it is only a note.")
    return True

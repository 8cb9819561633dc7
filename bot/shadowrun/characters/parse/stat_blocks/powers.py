"""Read the critter powers under a Powers heading. An adept's powers stay notes."""

import re

from msgspec.structs import replace

from bot.core.errors import UserError
from bot.core.name_matching import MAX_NAME_LENGTH
from bot.shadowrun.characters.parse.catalog import to_catalog_key
from bot.shadowrun.characters.parse.pools import parse_pool
from bot.shadowrun.characters.parse.stat_blocks.augmentations import has_effect_on_rolls
from bot.shadowrun.characters.parse.stat_blocks.draft import (
    ArmorPiece,
    Draft,
    parse_rating,
    quote_entry,
    validate_name,
)
from bot.shadowrun.characters.parse.stat_blocks.entries import Entry
from bot.shadowrun.characters.parse.stat_blocks.vocabulary import Figure, Section
from bot.shadowrun.characters.rules.passive_powers import is_natural_weapon
from bot.shadowrun.characters.rules.powers import (
    MYSTIC_ARMOR,
    add_powers,
    build_power,
    find_power,
    find_power_entry,
    get_natural_armor,
    get_power_entry,
    remove_power,
    rescale_powers,
)
from bot.shadowrun.characters.rules.sheet import Power, Sheet

_ADEPT_POWER_PATTERN = re.compile(r"(?i)improved|astral perception|boost")
_POOLS_PATTERN = re.compile(r"(?i)(.+?) (?:vs?\.?|versus) (.+)")
_IMMUNITY_PATTERN = re.compile(r"(?i)^immunity to ([^(]+)")


def select_power_entries(draft: Draft, entries: list[Entry]) -> list[Entry]:
    """Return the entries that are critter powers. A list with only an adept's known powers has none."""
    listed = [
        entry
        for entry in entries
        if entry.section is Section.POWERS and "adept" not in entry.heading.lower()
        if entry.text.lower() != "none" and (not entry.figure or _is_known(draft, entry))
        if not (entry.numbers and entry.key in draft.lexicon.skill_labels)
    ]
    known = [entry for entry in listed if _is_known(draft, entry)]
    critter_entries = [entry for entry in known if not _is_adept_power(draft, entry)]
    if critter_entries:
        return [entry for entry in listed if entry in known or not _is_adept_power(draft, entry)]
    return [] if any(_is_adept_power(draft, entry) for entry in listed) else listed


def apply_powers(draft: Draft, entries: list[Entry], previous: Sheet) -> list[str]:
    """Add the powers in `entries` in place of their notes. Return a sentence for each that is unusable."""
    errors = []
    draft.sheet = rescale_powers(previous, draft.sheet)
    for entry in entries:
        try:
            power = _parse_power(draft, entry)
        except UserError as error:
            errors.append(f"I could not use {quote_entry(entry)}. {error}")
            continue
        if power.name == MYSTIC_ARMOR:
            draft.unrated_armor = [other for other in draft.unrated_armor if other.text != entry.text]
            draft.armor_pieces = [piece for piece in draft.armor_pieces if piece.entry.text != entry.text]
        _apply_natural_armor(draft, entry, power)
        draft.sheet = add_powers(draft.sheet, [power])
        if len(", ".join(entry.brackets)) <= MAX_NAME_LENGTH:  # Longer details do not fit on the power.
            for texts in draft.notes_by_heading.values():
                texts[:] = [text for text in texts if text != entry.text]
    _check_venom(draft, entries)
    return errors


def _apply_natural_armor(draft: Draft, entry: Entry, power: Power) -> None:
    """Count an armour power as an additive piece, in place of the sheet's power of that name."""
    ratings = get_natural_armor(power, draft.sheet)
    if not any(ratings) or not draft.stated_figures.isdisjoint((Figure.ARMOR, *draft.sheet.armor_stats)):
        return
    if previous_power := find_power(draft.sheet, power.name):
        draft.sheet = remove_power(draft.sheet, previous_power)
    draft.unrated_armor = [other for other in draft.unrated_armor if other.text != entry.text]
    if all(piece.entry.text != entry.text for piece in draft.armor_pieces):
        draft.armor_pieces.append(ArmorPiece(ratings, True, entry, is_worn=False))


def _check_venom(draft: Draft, entries: list[Entry]) -> None:
    sheet = draft.sheet
    if any(is_natural_weapon(weapon, sheet) for weapon in sheet.weapons):
        return
    for entry in entries:
        if get_power_entry(_build_named_power(draft, entry), sheet.edition).venom:
            draft.add_warning(
                entry, "needs a weapon to deliver it, as in Natural Weapon (Bite: DV 5P, AP 0)."
            )


def is_mystic_armor(draft: Draft, entry: Entry) -> bool:
    return _build_named_power(draft, entry).name == MYSTIC_ARMOR


def _is_known(draft: Draft, entry: Entry) -> bool:
    return find_power_entry(_build_named_power(draft, entry).name, draft.sheet.edition) is not None


def _is_adept_power(draft: Draft, entry: Entry) -> bool:
    key = to_catalog_key(entry.text)
    return bool(_ADEPT_POWER_PATTERN.match(entry.text)) or has_effect_on_rolls(draft, key)


def _build_named_power(draft: Draft, entry: Entry) -> Power:
    return build_power(_IMMUNITY_PATTERN.sub(r"Immunity (\1)", entry.name or entry.text), draft.sheet.edition)


def _parse_power(draft: Draft, entry: Entry) -> Power:
    """Parse text such as `Armor 4`, `Immunity (Fire, Toxins)` or `Dread (Magic + Charisma vs Willpower)`."""
    power = _build_named_power(draft, entry)
    validate_name(power.name)
    subjects = [power.subject] if power.subject else []
    for text in (*entry.numbers[:1], *entry.brackets):
        if text.isdecimal():
            power = replace(power, rating=parse_rating(text))
        elif match := _POOLS_PATTERN.fullmatch(text):
            pool, opposing_pool = map(validate_name, match.groups())
            parse_pool(pool, draft.sheet)
            parse_pool(opposing_pool, draft.sheet)
            power = replace(power, pool=pool, opposing_pool=opposing_pool)
        else:
            subjects.append(text)
    return replace(power, subject=", ".join(subjects)[:MAX_NAME_LENGTH])

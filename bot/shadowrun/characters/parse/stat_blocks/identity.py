"""Apply what says who or what the character is: a name, a metatype, a tradition or a kind of sheet."""

import re

from bot.core.errors import UserError
from bot.core.name_matching import find_exact_name, to_name_key
from bot.shadowrun.characters.parse.catalog import find_vehicle
from bot.shadowrun.characters.parse.magic import (
    find_summoned_type,
    parse_sprite_type,
    parse_summoned_type,
    parse_tradition,
)
from bot.shadowrun.characters.parse.stat_blocks import vocabulary
from bot.shadowrun.characters.parse.stat_blocks.draft import Draft, parse_only_rating, validate_name
from bot.shadowrun.characters.parse.stat_blocks.entries import Entry
from bot.shadowrun.characters.parse.stat_blocks.vocabulary import TextField
from bot.shadowrun.characters.rules.constructs import (
    MAX_CONSTRUCT_RATING,
    build_ic_sheet,
    merge_generated_sheet,
)
from bot.shadowrun.characters.rules.sheet import CharacterType
from bot.shadowrun.characters.rules.skills import Stat
from bot.shadowrun.characters.rules.spirits import MAX_FORCE, WATCHER, build_summoned_sheet, load_templates

_SPIRIT_PATTERN = re.compile(r"(?i)(\w+) (?:spirit|elemental)|spirit of (\w+)")
_SPRITE_PATTERN = re.compile(r"(?i)(?:(\w+) )?sprite(?: rating| level)?")


def apply_text_field(draft: Draft, entry: Entry, field: TextField) -> None:
    value = validate_name(entry.value)
    if field is TextField.METATYPE:
        if not re.fullmatch(r"\D{1,50}", value):
            raise UserError("Write a metatype like metatype: Pixie, with a comma after it.")
        draft.update_sheet(metatype=vocabulary.METATYPES_BY_WORD.get(to_name_key(value), value))
    elif field is TextField.TRADITION:
        draft.update_sheet(tradition=parse_tradition(value))
    elif field is not TextField.DESCRIPTION and value and not draft.name:
        draft.name = value
    elif value:
        draft.add_figure_note(entry)
        return
    if entry.brackets:
        draft.add_figure_note(entry)


def apply_keyword(draft: Draft, entry: Entry) -> bool:
    """Apply an entry that has no number, such as `ork` or `drone`. Return False if `entry` is not one."""
    if match := re.fullmatch(r"(hermetic|shaman(?:ic)?)(?:tradition)?", entry.key):
        draft.update_sheet(tradition=parse_tradition(match[1]))
    elif entry.key == "controlrig":
        draft.sheet = draft.sheet.with_rating(Stat.CONTROL_RIG, 1)
    elif entry.key in vocabulary.METATYPES_BY_WORD:
        draft.update_sheet(metatype=vocabulary.METATYPES_BY_WORD[entry.key])
    elif entry.key in vocabulary.GENDER_WORDS:
        draft.add_figure_note(entry)
        return True
    elif entry.key not in vocabulary.VEHICLE_KEYWORDS:  # The reader has already set the sheet's type.
        return False
    if entry.brackets:
        draft.add_figure_note(entry)
    return True


def apply_description(draft: Draft, entry: Entry) -> bool:
    """Apply a description such as `elf hermetic mage`. Return False if `entry` has any other word."""
    keys = list(map(to_name_key, entry.text.split()))
    known_keys = {*vocabulary.METATYPES_BY_WORD, *vocabulary.GENDER_WORDS, *vocabulary.ROLE_WORDS}
    if not known_keys.issuperset(keys):
        return False
    for key in keys:
        if key not in vocabulary.GENDER_WORDS and not draft.force:
            apply_keyword(draft, Entry(key, key))
    draft.add_figure_note(entry)
    return True


def apply_metatype_words(draft: Draft, text: str) -> None:
    """Set the metatype that is a word of `text`, such as a block's title."""
    for word in re.findall(r"\w+", text):
        if metatype := vocabulary.METATYPES_BY_WORD.get(to_name_key(word)):
            draft.update_sheet(metatype=metatype)


def apply_generated_sheet(draft: Draft, entry: Entry) -> bool:
    """Apply a spirit, IC, an agent or a sprite. Return False if `entry` is none of them."""
    edition = draft.sheet.edition
    if match := _SPIRIT_PATTERN.fullmatch(entry.name):
        input_type = match[1] or match[2]
        # A block of an unknown type gives its own attributes.
        if draft.is_block and not find_summoned_type(input_type, CharacterType.SPIRIT, edition):
            apply_spirit(draft, entry, input_type.title())
        else:
            apply_spirit(draft, entry, parse_summoned_type(input_type, CharacterType.SPIRIT, edition))
    elif find_summoned_type(entry.name, CharacterType.SPIRIT, edition) == WATCHER:
        apply_spirit(draft, entry, WATCHER)
    elif match := _SPRITE_PATTERN.fullmatch(entry.name):
        draft.validate_type_change(CharacterType.SPRITE)
        type_name = parse_sprite_type(match[1], edition)
        rating = parse_only_rating(entry, 1, MAX_CONSTRUCT_RATING)
        generated = build_summoned_sheet(CharacterType.SPRITE, type_name, rating, edition)
        draft.sheet = merge_generated_sheet(draft.sheet, generated)
    elif kind := find_exact_name(entry.key.removesuffix("rating"), ("IC", "Black IC", "Agent")):
        draft.validate_type_change(CharacterType.SOFTWARE)
        rating = parse_only_rating(entry, 1, MAX_CONSTRUCT_RATING)
        draft.sheet = merge_generated_sheet(draft.sheet, build_ic_sheet(rating, kind == "Black IC"))
    else:
        return False
    if entry.is_title and draft.is_block:
        draft.name = entry.name
    return True


def apply_spirit(draft: Draft, entry: Entry, spirit_type: str) -> None:
    edition = draft.sheet.edition
    template = load_templates(CharacterType.SPIRIT, edition).get_template(spirit_type)
    force = parse_only_rating(entry, 1, template.fixed_rating or MAX_FORCE)
    if entry.figure and force == draft.force:
        return
    if entry.figure and not draft.is_block:
        raise UserError("Give the spirit's type too, as in fire spirit 4.")
    draft.validate_type_change(CharacterType.SPIRIT)
    generated = build_summoned_sheet(CharacterType.SPIRIT, spirit_type[:50], force, edition)
    draft.sheet = merge_generated_sheet(draft.sheet, generated)
    draft.force = force


def apply_catalog_vehicle(draft: Draft, entry: Entry) -> bool:
    """Apply the catalogue's vehicle that `entry` names. Return False if there is none."""
    vehicle = find_vehicle(entry.text, draft.sheet.edition)
    if not vehicle:
        return False
    draft.validate_type_change(CharacterType.VEHICLE)
    draft.update_sheet(
        metatype=vehicle.metatype,
        character_type=vehicle.character_type,
        ratings=draft.sheet.ratings | vehicle.ratings,
        vehicle_ratings=vehicle.vehicle_ratings,
        bonuses=vehicle.bonuses,
    )
    draft.is_catalog_vehicle = True
    return True

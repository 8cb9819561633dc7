"""Parse the names of traditions, foci and spirit and sprite types, from user input or Chummer files."""

import re

from bot.core.errors import UserError
from bot.core.formatting import format_list
from bot.core.name_matching import build_unknown_name_error, find_exact_name
from bot.shadowrun.characters.rules.magic import TRADITIONS, Focus, FocusKind, SpellCategory
from bot.shadowrun.characters.rules.sheet import CharacterType
from bot.shadowrun.characters.rules.spirits import WATCHER, load_templates
from bot.shadowrun.dice.rules.editions import Edition

_TRADITIONS_BY_ALIAS = {name: name for name in TRADITIONS} | {"Shaman": "Shamanic", "Chaos": "Chaos Magic"}
_TYPE_NAMES_BY_ALIAS = {"Beast": "Beasts", "Plants": "Plant", "Watchers": "Watcher"}
_SPELL_FOCUS_KINDS = (FocusKind.SUSTAINING, FocusKind.SPELLCASTING, FocusKind.COUNTERSPELLING)


def find_tradition(input_text: str) -> str | None:
    return _TRADITIONS_BY_ALIAS.get(find_exact_name(input_text, _TRADITIONS_BY_ALIAS) or "")


def parse_tradition(input_text: str) -> str:
    if name := find_tradition(input_text):
        return name
    hint = "Give hermetic, shamanic, or the attribute that yours uses: logic, charisma or intuition."
    raise build_unknown_name_error("tradition", input_text, TRADITIONS, hint)


def find_summoned_type(input_text: str, character_type: CharacterType, edition: Edition) -> str | None:
    """Return the type in text such as `fire`, `Spirit of Man` or `Fault Sprite`, or None."""
    name = re.sub(r"(?i)^spirits? of | (?:spirit|elemental|sprite)s?$", "", input_text)
    name = _TYPE_NAMES_BY_ALIAS.get(name.title(), name)
    return find_exact_name(name, load_templates(character_type, edition).types)


def parse_summoned_type(input_text: str, character_type: CharacterType, edition: Edition) -> str:
    if name := find_summoned_type(input_text, character_type, edition):
        return name
    if character_type is CharacterType.SPIRIT and find_exact_name(input_text, [WATCHER]):
        raise UserError(f"A watcher is not summoned in {edition.book_name}. Add one with /character create.")
    names = load_templates(character_type, edition).types
    raise build_unknown_name_error(
        f"type of {character_type}", input_text, names, f"The types are {format_list(names)}."
    )


def parse_sprite_type(input_text: str | None, edition: Edition) -> str:
    """Return the type in `input_text`, or "" for none if `edition` has a sprite without a type."""
    if input_text:
        return parse_summoned_type(input_text, CharacterType.SPRITE, edition)
    templates = load_templates(CharacterType.SPRITE, edition)
    if not templates.untyped:
        raise UserError(f"Give the sprite's type too: {format_list(templates.types, 'or')}.")
    return ""


def parse_focus(kind: str, subject: str, force: int, edition: Edition) -> Focus:
    name = find_exact_name(kind, FocusKind)
    if not name:
        raise build_unknown_name_error(
            "kind of focus", kind, FocusKind, f"I know {format_list(FocusKind)} foci."
        )
    if not subject or name == FocusKind.POWER:
        return Focus(FocusKind(name), force)
    if name not in _SPELL_FOCUS_KINDS:
        spirit_type = parse_summoned_type(subject, CharacterType.SPIRIT, edition)
        return Focus(FocusKind(name), force, spirit_type)
    if category := find_exact_name(re.sub(r"(?i) spells?$", "", subject), SpellCategory):
        return Focus(FocusKind(name), force, str(category))
    raise UserError(f"That focus takes a spell category: {format_list(SpellCategory, 'or')}.")

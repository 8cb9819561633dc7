"""The senses and sights that reduce environmental modifiers, and how they are recognised in a name."""

import re
from collections.abc import Iterable
from enum import StrEnum

from bot.shadowrun.characters.rules.effects import Effect


class Sense(StrEnum):
    LOW_LIGHT = "low-light vision"
    THERMOGRAPHIC = "thermographic vision"
    ULTRASOUND = "ultrasound"
    FLARE_COMPENSATION = "flare compensation"
    MAGNIFICATION = "vision magnification"
    SMARTLINK = "smartlink"


SENSES_BY_METATYPE = {
    **dict.fromkeys(("Elf", "Ork"), Sense.LOW_LIGHT),
    **dict.fromkeys(("Dwarf", "Troll"), Sense.THERMOGRAPHIC),
}
_PATTERNS_BY_SENSE = {
    Sense.LOW_LIGHT: re.compile(r"\blow\W?light|\bnight\W?vision|\bcat.?s eyes"),
    Sense.THERMOGRAPHIC: re.compile(r"\bthermo(?:graphics?)?\b|\bthermal (?:vision|goggles|imag)"),
    Sense.ULTRASOUND: re.compile(r"\bultra\W?sound"),
    Sense.FLARE_COMPENSATION: re.compile(r"\bflare comp"),
    Sense.MAGNIFICATION: re.compile(r"\bmagnification|\b(?:vision|image) mag\b|\bscoped?\b"),
    Sense.SMARTLINK: re.compile(r"\bsmart\W?link"),
}
# The headings under which a stat block's equipment is kept in the notes.
_EQUIPMENT_HEADING_PATTERN = re.compile(
    r"(?i)(?:\b|cyber|bio|nano)ware\b|gear|equipment|augmentation|implant|upgrade|armou?r|helmet|senses"
    r"|^(?!optional).*powers"
)


def list_equipment_notes(note_lines: Iterable[str]) -> list[str]:
    """Return the `note_lines` such as `Gear: low-light goggles`. Free text is not equipment."""
    matches = (re.match(r"([\w /&-]{1,30}): (.*)", line) for line in note_lines)
    return [match[2] for match in matches if match and _EQUIPMENT_HEADING_PATTERN.search(match[1])]


def find_senses(text: str) -> tuple[Sense, ...]:
    """Return the senses that `text` names, such as `Cybereyes 2 (low-light, smartlink)`."""
    folded_text = text.casefold()
    return tuple(sense for sense, pattern in _PATTERNS_BY_SENSE.items() if pattern.search(folded_text))


def add_sense_effects(effects: tuple[Effect, ...], text: str) -> tuple[Effect, ...]:
    """Return a sheet's `effects` plus an effect with no modifiers for each new sense that `text` names."""
    sources = {effect.source for effect in effects}
    return (*effects, *(Effect(sense.value, {}) for sense in find_senses(text) if sense not in sources))

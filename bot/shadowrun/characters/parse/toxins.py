"""Parse a toxin: a catalogue name, figures such as `power 6, inhalation, stun`, or both."""

import re

from msgspec.structs import replace

from bot.core.errors import UserError
from bot.core.formatting import format_list, truncate_text
from bot.core.name_matching import build_ambiguous_name_error, build_unknown_name_error, normalize_text
from bot.shadowrun.characters.parse.catalog import get_catalog_index
from bot.shadowrun.characters.rules.toxins import Toxin, ToxinEffect, Vector
from bot.shadowrun.dice.rules.editions import Edition

TOXIN_EXAMPLE = "power 6, inhalation, stun, nausea"
FIGURE_RANGES = {"power": range(1, 51), "speed": range(21), "penetration": range(-20, 1)}

_FIELD_PATTERN = re.compile(
    r"\b(?:(?P<figure>power|speed|penetration)\s*[:=]?\s*(?P<value>[-−–]?[0-9]{1,6})"
    rf"|(?<!-)(?P<keyword>{'|'.join((*Vector, *ToxinEffect))}|immediate)(?!\s*gas))\b"
)
_FILLER_PATTERN = re.compile(r"\b(?:and|damage|vectors?|effects?|speed|combat|turns?)\b|[\s,;:.]")
_NAME_END_PATTERN = re.compile(r"[,;]|\b(?:power|speed|penetration|vector|effect)\b")


def is_toxin_text(text: str) -> bool:
    """Return whether the damage option `text` is a toxin of any edition, and so not a damage code."""
    name, fields_text = _split_name(text)
    return "power" in fields_text or any(
        len(name) > 3 and get_catalog_index(edition).toxins.list_matching_names(name) for edition in Edition
    )


def parse_toxin(text: str, edition: Edition) -> Toxin:
    """Parse `text`. Figures, vectors and effects that follow a catalogue name replace its own."""
    name, fields_text = _split_name(text)
    toxin = _get_catalog_toxin(name, edition) if name else Toxin("Toxin", 0, (), ())
    if unknown_text := _FILLER_PATTERN.sub(" ", _FIELD_PATTERN.sub("", fields_text)).strip():
        raise UserError(
            f"“{truncate_text(unknown_text, 40)}” is not part of a toxin. Write it like {TOXIN_EXAMPLE}."
        )
    matches = list(_FIELD_PATTERN.finditer(fields_text))
    keywords = {match["keyword"] for match in matches}
    toxin = replace(
        toxin,
        vectors=tuple(vector for vector in Vector if vector in keywords) or toxin.vectors,
        effects=tuple(effect for effect in ToxinEffect if effect in keywords) or toxin.effects,
        speed=0 if "immediate" in keywords else toxin.speed,
    )
    figures = {match["figure"]: _parse_figure(match) for match in matches if match["figure"]}
    return _validate_toxin(replace(toxin, **figures))


def _split_name(text: str) -> tuple[str, str]:
    """Return the leading catalogue name in `text`, which may be empty, and the remaining text."""
    text = normalize_text(text).casefold()
    name = "" if _FIELD_PATTERN.match(text) else _NAME_END_PATTERN.split(text)[0]
    return name.strip(), text.removeprefix(name)


def _get_catalog_toxin(name: str, edition: Edition) -> Toxin:
    index = get_catalog_index(edition).toxins
    names = index.list_matching_names(name)
    if len(names) > 1:
        raise build_ambiguous_name_error("toxin", names)
    if not names:
        raise build_unknown_name_error("toxin", name, index.entries_by_name, f"Or write {TOXIN_EXAMPLE}.")
    return index.entries_by_name[names[0]].toxin


def _parse_figure(match: re.Match[str]) -> int:
    value, allowed_values = int(re.sub("[−–]", "-", match["value"])), FIGURE_RANGES[match["figure"]]
    if value not in allowed_values:
        raise UserError(
            f"A toxin's {match['figure']} must be from {allowed_values[0]} to {allowed_values[-1]}, "
            f"not {value}."
        )
    return value


def _validate_toxin(toxin: Toxin) -> Toxin:
    if not toxin.power:
        raise UserError(f"The toxin needs a power, as in {TOXIN_EXAMPLE}.")
    if not toxin.vectors:
        raise UserError(f"The toxin needs a vector: {format_list(list(Vector), 'or')}.")
    if not toxin.effects:
        raise UserError(f"The toxin needs an effect: {format_list(list(ToxinEffect), 'or')}.")
    if {ToxinEffect.STUN, ToxinEffect.PHYSICAL} <= set(toxin.effects):
        raise UserError("A toxin's damage is stun or physical, not both.")
    return toxin

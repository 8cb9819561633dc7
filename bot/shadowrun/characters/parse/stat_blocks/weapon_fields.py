"""The grammar of a weapon's figures, whether labelled, in brackets or in a table."""

import re
from functools import lru_cache

_MODE_PATTERN = r"(?:SS|SA|BF|FA)\*?"
_DAMAGE_PATTERN = (
    r"(?:\({0,2}STR(?: ?/ ?\d)?\)?(?: ?[-+] ?\d\d?)?\)? ?|\d{1,3})[PS]\b"
    r"(?: ?\((?:e|f|fire)\))?(?: ?\((?:-\d\d? ?/ ?m|\d\d? ?m radius)\))?"
)
_AMMO_PATTERN = r"\d{1,4} ?(?:\((?:c|d|belt|cy|m|b|ml)\)|(?:rds|rounds|shots)\b(?! [a-z]))"
_MODES_PATTERN = rf"{_MODE_PATTERN}(?: ?/ ?{_MODE_PATTERN}){{0,3}}"
_NUMBER_PATTERN = r"\d\d?(?: ?\(\d\d?\))?"
_VALUE_PATTERNS = {
    "pool": _NUMBER_PATTERN,
    "accuracy": rf"{_NUMBER_PATTERN}|physical(?: limit)?|-",
    "damage": _DAMAGE_PATTERN,
    "ap": r"-? ?half|-1/2|[-+]?\d\d?|-",
    "modes": rf"{_MODES_PATTERN}|[-0]",
    "rc": rf"{_NUMBER_PATTERN}|\(\d\d?\)|-",
    "reach": r"\+?\d|-",
    "ammo": rf"{_AMMO_PATTERN}|\d{{1,4}}|-",
}
_LABEL_PATTERNS = {
    "pool": "(?:dice )?pool",
    "accuracy": "acc(?:uracy)?",
    "damage": "DV|DMG|damage",
    "modes": "modes?",
    "rc": r"RC|recoil comp(?:ensation)?",
    "ammo": "ammo|clip",
}
# The name of the group that matches is the field's name, with `bare_` before it if it has no label.
FIELD_PATTERN = re.compile(
    r"(?<![\w/])(?:"
    + "".join(
        rf"(?:{_LABEL_PATTERNS.get(field, field)})[\s:=]{{0,3}}(?P<{field}>{pattern})|"
        for field, pattern in _VALUE_PATTERNS.items()
    )
    + rf"(?P<bare_damage>{_DAMAGE_PATTERN})|(?-i:(?P<bare_modes>{_MODES_PATTERN}))"
    rf"|(?P<bare_ammo>{_AMMO_PATTERN})|(?P<bare_ap>-half|[-+]\d\d?(?= ?AP\b(?![ :]{{0,2}}[-+\d]))"
    r"|(?<=[PS)][ /])[-+]\d(?! ?/ ?m)|(?<=[PS)], )[-+]\d(?! ?[\w/]))(?: ?AP\b)?)(?!\w)"
    r"|(?<=[PS)]/)(?P<slash_ap>[-+]\d)|(?:blast:? ?)?(?P<bare_blast>-\d\d? ?/ ?m|\d\d? ?m radius)\b",
    re.IGNORECASE,
)
# A semicolon or a comma, before a word that is not a field's label.
_WEAPON_SEPARATOR_PATTERN = re.compile(
    rf"(?i)[;,] ?(?!(?:{'|'.join((*_VALUE_PATTERNS, *_LABEL_PATTERNS.values()))}|STR)\b)(?=[a-z])"
)


def split_weapon_fields(text: str) -> tuple[dict[str, str], list[str]]:
    """Return the first value of each field in `text`, and the parts of `text` that were not used."""
    fields: dict[str, str] = {}

    def extract_field(match: re.Match[str]) -> str:
        group = match.lastgroup or ""
        field = group.rpartition("_")[2]
        if field in fields:
            return match[0]
        fields[field] = match[group]
        return ","

    parts = (part.strip(" :/-") for part in re.split(r"[,;|]", FIELD_PATTERN.sub(extract_field, text)))
    return fields, [part for part in parts if part]


def split_weapon_list(text: str) -> list[str]:
    """Split `text` such as `Bite: DV 5P; Claws: DV 4P` into parts that each have a damage value."""
    weapon_texts: list[str] = []
    for part in _WEAPON_SEPARATOR_PATTERN.split(text):
        if weapon_texts and not (_has_damage(weapon_texts[-1]) and _has_damage(part)):
            weapon_texts[-1] += f", {part}"
        else:
            weapon_texts.append(part)
    return weapon_texts


def _has_damage(text: str) -> bool:
    return "damage" in split_weapon_fields(text)[0]


@lru_cache(maxsize=32)
def compile_row_pattern(fields: tuple[str, ...]) -> re.Pattern[str]:
    """Return the pattern of a table row's cells for `fields`. Cells after the damage may be empty."""
    damage_index = fields.index("damage")
    cells = (
        rf"(?:[ |]{{0,3}}(?P<{field}>{_VALUE_PATTERNS[field]})(?![^\s|])){'?' * (index > damage_index)}"
        for index, field in enumerate(fields)
    )
    return re.compile(r"(?<![^\s|])" + "".join(cells), re.IGNORECASE)

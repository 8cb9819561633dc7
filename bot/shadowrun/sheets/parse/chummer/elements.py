"""Typed accessors for the values and improvements in a Chummer save's XML."""

import re
from collections.abc import Iterable
from xml.etree.ElementTree import Element

from bot.core.errors import UserError
from bot.core.formatting import truncate_text
from bot.core.name_matching import MAX_NAME_LENGTH, normalize_text


def read_text(element: Element, path: str) -> str:
    return truncate_text(normalize_text(element.findtext(path, "")), MAX_NAME_LENGTH)


def read_boolean(element: Element, path: str, default: bool = False) -> bool:
    text = read_text(element, path)
    return text.lower() in ("true", "1") if text else default


def read_integer(element: Element, path: str, default: int = 0) -> int:
    """Return the integer part of the value at `path`. Chummer writes some with locale-specific decimals."""
    text = read_text(element, path)
    if not text:
        return default
    if match := re.fullmatch(r"([-+]?[0-9]{1,9})(?:[.,][0-9]*)?", text):
        return int(match[1])
    owner_name = read_text(element, "name") or element.tag
    raise UserError(f"In that save, the {path} of {owner_name} must be a number, not “{text}”.")


def list_installed(elements: Iterable[Element]) -> list[Element]:
    """Return the `elements` that are in use. The flag's tag depends on Chummer's version."""
    return [
        element
        for element in elements
        if read_boolean(element, "installed", True) and read_boolean(element, "equipped", True)
    ]


class Improvements:
    """The enabled bonuses from ware, powers and qualities."""

    def __init__(self, root: Element) -> None:
        self.elements = [
            improvement
            for improvement in root.iterfind("improvements/improvement")
            if read_boolean(improvement, "enabled", True)
        ]

    def list_by_kind(self, kind: str) -> list[Element]:
        # Chummer spells this tag with three t's.
        return [
            improvement for improvement in self.elements if improvement.findtext("improvementttype") == kind
        ]

    def list_values(self, kind: str) -> list[int]:
        """Return the values of `kind`, keeping only the highest of those that share a `unique` tag."""
        values_by_group: dict[object, list[int]] = {}
        for improvement in self.list_by_kind(kind):
            group = read_text(improvement, "unique") or improvement
            values_by_group.setdefault(group, []).append(read_integer(improvement, "val"))
        return [max(values) for values in values_by_group.values()]

    def get_bonus(self, kind: str) -> int:
        return sum(self.list_values(kind))

    @property
    def kinds(self) -> list[str]:
        return list(
            dict.fromkeys(read_text(improvement, "improvementttype") for improvement in self.elements)
        )

    def get_named_bonus(self, kind: str, name: str) -> int:
        return sum(
            read_integer(improvement, "val")
            for improvement in self.list_by_kind(kind)
            if read_text(improvement, "improvedname") == name
        )

    def list_gear_bonuses(self, kind: str, name: str) -> list[int]:
        """Return the terms of `get_named_bonus(kind, name)` whose source is gear or unspecified."""
        return [
            read_integer(improvement, "val")
            for improvement in self.list_by_kind(kind)
            if read_text(improvement, "improvedname") == name
            and read_text(improvement, "improvementsource") in ("Gear", "")
        ]

    def get_attribute_bonus(self, abbreviation: str) -> int:
        matching = [
            improvement
            for improvement in self.list_by_kind("Attribute")
            if read_text(improvement, "improvedname") == abbreviation
        ]
        return sum(
            read_integer(improvement, "aug") * read_integer(improvement, "rating", 1)
            for improvement in matching
        )

    @property
    def wound_modifier(self) -> int:
        """The wound modifier at the time of saving, which Chummer includes in every skill total."""
        return sum(
            read_integer(improvement, "val")
            for improvement in self.elements
            if read_text(improvement, "improvementsource") == "ConditionMonitor"
        )

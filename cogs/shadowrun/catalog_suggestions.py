"""Autocomplete for options that accept a catalogue name."""

from collections.abc import Iterable
from typing import Any

from bot.shadowrun.characters.parse.catalog import NameIndex
from cogs.ui.commands import MAX_CHOICE_COUNT
from cogs.ui.options import filter_matching_names


def list_suggested_names(query: str, sheet_names: Iterable[str], index: NameIndex[Any]) -> list[str]:
    """Return the `sheet_names` that match `query`, and then the matching names in `index`."""
    names = (*filter_matching_names(query, sheet_names), *index.search_names(query))
    return list(dict.fromkeys(names))[:MAX_CHOICE_COUNT]

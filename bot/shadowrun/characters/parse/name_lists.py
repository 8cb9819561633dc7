"""Parse a list of names from a fixed set, such as `partial light, heavy rain`."""

import re
from collections.abc import Collection

from bot.core.errors import UserError
from bot.core.formatting import format_list
from bot.core.name_matching import build_unknown_name_error, list_matching_names, to_name_key


def parse_name_list(text: str, noun: str, names: Collection[str]) -> tuple[str, ...]:
    """Return the distinct `names` that `text` lists, whole or in part. `noun` describes them in an error."""
    queries = [query.strip(" .") for query in re.split(r"(?i)[,;+&]|\band\b", text) if to_name_key(query)]
    if not queries:
        raise UserError(f"That names no {noun}. I know {format_list(names)}.")
    return tuple(dict.fromkeys(_resolve_name(query, noun, names) for query in queries))


def _resolve_name(query: str, noun: str, names: Collection[str]) -> str:
    matching_names = list_matching_names(query.casefold().replace("armour", "armor"), names)
    if not matching_names:
        raise build_unknown_name_error(noun, query, names, f"I know {format_list(names)}.")
    if len(matching_names) > 1:
        raise UserError(f"“{query}” could be {format_list(matching_names, 'or')}. Give the whole name.")
    return matching_names[0]

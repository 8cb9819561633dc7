"""Parse a power's name, and the target of a search."""

import re

from bot.core.errors import UserError
from bot.core.formatting import format_list
from bot.core.name_matching import build_ambiguous_name_error, build_unknown_name_error, list_matching_names
from bot.shadowrun.characters.rules.powers import build_power
from bot.shadowrun.characters.rules.sheet import Power, Sheet

_SEARCH_PATTERN = re.compile(
    r"(?i)(?:an? )?(person|object|place)?[ ,]*(?:([0-9]{1,2}) ?(?:km|kilomet(?:re|er)s?)(?: away)?)?"
)


def parse_power(query: str, sheet: Sheet, owner_name: str) -> Power:
    """Return the power on `sheet` that `query` names."""
    powers = {power.name: power for power in sheet.powers} | {power.label: power for power in sheet.powers}
    names = list_matching_names(build_power(query, sheet.edition).label, powers)
    if len({powers[name] for name in names}) > 1:
        raise build_ambiguous_name_error("power", names)
    if names:
        return powers[names[0]]
    labels = [power.label for power in sheet.powers]
    hint = f"They have {format_list(labels[:25] or ['none'])}. /character set adds one, as in powers: Fear."
    raise build_unknown_name_error(f"power of {owner_name}", query, labels, hint)


def parse_search_target(text: str) -> tuple[int, bool]:
    """Return the kilometres in `text`, and whether it is an object or a place."""
    match = _SEARCH_PATTERN.fullmatch(text.strip())
    if not match:
        raise UserError("For a search, target is person, object or place, and a distance: object 3 km.")
    return int(match[2] or 0), (match[1] or "person").lower() != "person"

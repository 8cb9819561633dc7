"""Parse a list of environmental conditions, such as `partial light, heavy rain`."""

from bot.core.errors import UserError
from bot.core.name_matching import find_exact_name
from bot.shadowrun.characters.parse.name_lists import parse_name_list
from bot.shadowrun.characters.rules.environment import load_conditions
from bot.shadowrun.dice.rules.editions import Edition

NO_CONDITIONS = "none"


def parse_condition_names(text: str, edition: Edition) -> tuple[str, ...]:
    """Return the full names of the conditions in `text`. `none` gives an empty tuple."""
    if find_exact_name(text, (NO_CONDITIONS, "clear")):
        return ()
    names = parse_name_list(text, "condition", load_conditions(edition))
    validate_distinct_categories(names, edition)
    return names


def validate_distinct_categories(names: tuple[str, ...], edition: Edition) -> None:
    """Raise `UserError` if two of the conditions `names` have the same category."""
    names_by_category: dict[str, str] = {}
    for name in names:
        category = load_conditions(edition)[name].category
        if category in names_by_category:
            raise UserError(f"Both {names_by_category[category]} and {name} set the {category}. Keep one.")
        names_by_category[category] = name

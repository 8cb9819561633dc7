"""The names of the complex forms that `Sheet.complex_forms` can hold."""

from functools import cache

from bot.shadowrun.dice.rules.editions import Edition


@cache
def load_complex_form_names(edition: Edition) -> tuple[str, ...]:
    """Return the names in the catalogue of `edition`, which is empty if its forms are rated programs."""
    return tuple(edition.read_toml("complex_forms"))

"""Parse the name of a complex form that has no rating."""

import re

from bot.core.name_matching import find_exact_name
from bot.shadowrun.characters.rules.complex_forms import load_complex_form_names
from bot.shadowrun.dice.rules.editions import Edition


def find_complex_form_name(input_text: str, edition: Edition) -> str | None:
    """Return the name in text such as `puppeteer`, `form Editor` or `Diffusion (Firewall)`, or None."""
    name = re.sub(r"(?i)^(?:complex )?form:? | (?:complex )?form$", "", input_text)
    name = re.sub(r"(?i)^(diffusion|infusion)(?: of)? ?\(?([^()]+)\)?$", r"\1 of \2", name)
    return find_exact_name(name, load_complex_form_names(edition))

"""Professional Rating as a bonus against social tests."""

from bot.shadowrun.characters.rules.character_model import CharacterModel
from bot.shadowrun.characters.rules.pools import Pool
from bot.shadowrun.characters.rules.skills import Stat

SOCIAL_SKILLS = {
    "Animal Handling",
    "Con",
    "Etiquette",
    "Impersonation",
    "Instruction",
    "Intimidation",
    "Leadership",
    "Negotiation",
    "Performance",
}


def compute_social_resistance_dice(opponent: CharacterModel, challenger_pool: Pool) -> int:
    """Return the Professional Rating of `opponent` if `challenger_pool` has a social skill, or else 0."""
    if any(term.name.removeprefix("defaulting on ") in SOCIAL_SKILLS for term in challenger_pool.terms):
        return opponent.get_effective_rating(Stat.PROFESSIONAL_RATING)
    return 0

"""Rules for hacking a node and for threading."""

from enum import StrEnum

from bot.shadowrun.characters.rules.character_model import CharacterModel
from bot.shadowrun.characters.rules.programs import Program
from bot.shadowrun.characters.rules.skills import Stat


class AccountLevel(StrEnum):
    USER = "user"
    SECURITY = "security"
    ADMIN = "admin"


ACCOUNT_THRESHOLD_MODIFIERS = {AccountLevel.USER: 0, AccountLevel.SECURITY: 3, AccountLevel.ADMIN: 6}


def calculate_hacking_threshold(node: CharacterModel, account: AccountLevel, is_probing: bool) -> int:
    threshold = node.get_effective_rating(Stat.FIREWALL) + ACCOUNT_THRESHOLD_MODIFIERS[account]
    if is_probing:
        threshold += node.get_effective_rating(Stat.SYSTEM)
    return max(1, threshold)


def count_detection_dice(node: CharacterModel) -> int:
    return node.get_effective_rating(Program.ANALYZE) + node.get_effective_rating(Stat.FIREWALL)


def cap_threading_hits(hits: int, rating: int, resonance: int) -> int:
    """Return how many of `hits` can be added to `rating` without exceeding twice `resonance`."""
    return max(0, min(hits, 2 * resonance - rating))

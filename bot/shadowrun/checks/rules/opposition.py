"""The pools that usually oppose a skill."""

from collections.abc import Iterable, Sequence

from bot.shadowrun.characters.rules.pool_rules import load_pool_rules
from bot.shadowrun.dice.rules.editions import Edition

MAX_LIKELY_POOLS = 25
_COMMON_POOLS = ("Perception", "Composure", "Judge Intentions", "Strength + Body")


def list_likely_pools(
    challenger_terms: Iterable[str], trained_skills: Sequence[str], edition: Edition
) -> list[str]:
    """Return pool expressions, beginning with those that oppose a skill in `challenger_terms`.

    A skill with no usual opponent is opposed by the same skill, if that is one of `trained_skills`.
    """
    opposing_pools = load_pool_rules(edition).opposing_pools
    pools: list[str] = []
    for term in challenger_terms:
        pools += opposing_pools.get(term, [term] if term in trained_skills else [])
    return list(dict.fromkeys([*pools, *_COMMON_POOLS, *trained_skills]))[:MAX_LIKELY_POOLS]

"""Each edition's data about the parts of a pool."""

from functools import cache

import msgspec

from bot.core.value import ValueObject
from bot.shadowrun.dice.rules.editions import Edition


class PoolRules(ValueObject, frozen=True):
    has_limits: bool
    foci_stack: bool  # If false, only the strongest focus that applies adds to a test.
    opposing_pools: dict[str, tuple[str, ...]]  # The pool expressions that usually oppose each skill.


@cache
def load_pool_rules(edition: Edition) -> PoolRules:
    return msgspec.convert(edition.read_toml("pools"), PoolRules)

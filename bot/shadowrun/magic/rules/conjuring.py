"""Rules for summoning, binding and banishing."""

from enum import StrEnum
from functools import cache

import msgspec
from msgspec.structs import replace

from bot.core.value import ValueObject
from bot.shadowrun.characters.rules.damage import DamageAmount
from bot.shadowrun.characters.rules.pools import Pool
from bot.shadowrun.characters.rules.sheet import CharacterType, Sheet
from bot.shadowrun.characters.rules.skills import Stat
from bot.shadowrun.dice.rules.editions import Edition
from bot.shadowrun.dice.rules.limits import Limit, LimitType
from bot.shadowrun.magic.rules.casting import build_drain_amount

MIN_DRAIN_VALUE = 2
# The spirit type that each tradition cannot summon.
EXCLUDED_SPIRIT_TYPES = {"Hermetic": "Beasts", "Shamanic": "Fire"}


class ConjuringAction(StrEnum):
    SUMMON = "summon"
    BIND = "bind"
    BANISH = "banish"


class ConjuringRules(ValueObject, frozen=True):
    """One edition's figures for spirits or for sprites."""

    rating_label: str
    bound_count_attribute: Stat  # Its rating is the maximum number of bound spirits.
    duration_note: str  # For an unbound spirit.
    binding_cost_per_force: int = 0
    binding_cost_unit: str = ""  # The text that directly follows the cost.
    allows_reagents: bool = False


def get_conjuring_rules(spirit_sheet: Sheet) -> ConjuringRules:
    return _load_conjuring_rules(spirit_sheet.edition)[spirit_sheet.character_type]


@cache
def _load_conjuring_rules(edition: Edition) -> dict[CharacterType, ConjuringRules]:
    return msgspec.convert(edition.read_toml("conjuring"), dict[CharacterType, ConjuringRules])


def has_rating_limit(pool: Pool) -> bool:
    """Return whether the limit of `pool` is the spirit's Force or the sprite's Level."""
    return pool.limit is not None and pool.limit.type in (LimitType.FORCE, LimitType.LEVEL)


def apply_rating_limit(pool: Pool, rating: int, reagents: int) -> Pool:
    """Set the Force or Level limit of `pool` to `rating`, or replace it with `reagents` if that is not 0."""
    if reagents:
        return replace(pool, limit=Limit(LimitType.MANUAL, reagents))
    if pool.limit and has_rating_limit(pool):
        return replace(pool, limit=Limit(pool.limit.type, rating))
    return pool


def count_spirit_dice(action: ConjuringAction, force: int) -> int:
    return 2 * force if action is ConjuringAction.BIND else force


def calculate_conjuring_drain(spirit_hits: int, force: int, magic: int) -> DamageAmount:
    return build_drain_amount(max(MIN_DRAIN_VALUE, 2 * spirit_hits), force, magic)


def calculate_service_change(action: ConjuringAction, net_hits: int, was_bound: bool) -> int:
    """Return the change in the services owed. Binding an unbound spirit consumes the first net hit."""
    if action is ConjuringAction.BANISH:
        return -net_hits
    if action is ConjuringAction.BIND and not was_bound:
        return max(0, net_hits - 1)
    return max(0, net_hits)

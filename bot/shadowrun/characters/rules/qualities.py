"""Each edition's qualities, as far as they affect karma."""

from functools import cache

import msgspec

from bot.core.value import ValueObject
from bot.shadowrun.dice.rules.editions import Edition


class QualityTable(ValueObject, frozen=True):
    cost_name: str  # What `Quality.cost` is called in a sentence.
    cost_unit: str  # Its suffix after a number.
    creation_only: tuple[str, ...]
    costs: dict[str, int]  # The core book's positive qualities that have one cost.
    doubled_skills: dict[str, tuple[str, ...]]  # Skills and groups, by the quality that doubles their cost.
    doubled_knowledge: dict[str, str] = {}  # Likewise, the linked attribute of knowledge skills.


@cache
def load_quality_table(edition: Edition) -> QualityTable:
    return msgspec.convert(edition.read_toml("qualities"), QualityTable)

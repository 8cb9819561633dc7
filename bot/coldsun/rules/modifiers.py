"""Modifiers and their stacking rules."""

from collections.abc import Sequence

from msgspec import field

from bot.core.value import ValueObject

STACKING_TYPES = ("", "dodge", "synergy")
CIRCUMSTANCE_TYPE = "circumstance"
BONUS_TYPES = (
    *("armor", CIRCUMSTANCE_TYPE, "competence", "cover", "dodge", "enhancement", "equipment"),
    *("haste", "inherent", "insight", "morale", "size", "synergy"),
)
CONDITION_MODIFIER = 2  # The magnitude of a favourable or unfavourable condition.


class Modifier(ValueObject, frozen=True):
    value: int
    type: str = ""
    source: str = ""  # Circumstance bonuses stack only if their sources differ.
    is_condition: bool = field(name="condition", default=False)  # A favourable or unfavourable condition.
    is_effect: bool = False


def compute_stacking_mask(modifiers: Sequence[Modifier]) -> list[bool]:
    """Return whether each modifier applies. In a group of non-stacking bonuses, only the highest does."""
    best_index_by_group: dict[object, int] = {}
    for index, modifier in enumerate(modifiers):
        if modifier.value < 0 or modifier.type in STACKING_TYPES:
            group: object = index
        elif modifier.type == CIRCUMSTANCE_TYPE:
            group = (CIRCUMSTANCE_TYPE, "".join(filter(str.isalnum, modifier.source.casefold())))
        else:
            group = modifier.type
        if group not in best_index_by_group or modifier.value > modifiers[best_index_by_group[group]].value:
            best_index_by_group[group] = index
    return [index in best_index_by_group.values() for index in range(len(modifiers))]


def sum_modifiers(modifiers: Sequence[Modifier]) -> int:
    """Return the total of `modifiers` after stacking (M in the rules)."""
    mask = compute_stacking_mask(modifiers)
    return sum(modifier.value for modifier, is_applied in zip(modifiers, mask, strict=True) if is_applied)

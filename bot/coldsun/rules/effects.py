"""Effects: named, temporary modifiers that leave the sheet unchanged."""

from collections.abc import Iterable

from msgspec.structs import replace

from bot.coldsun.rules.modifiers import Modifier
from bot.core.value import ValueObject

CHECKS_SCOPE = "checks"
ATTACKS_SCOPE = "attacks"
DEFENSE_SCOPE = "defense"
INITIATIVE_SCOPE = "initiative"


class ScopedModifier(ValueObject, frozen=True):
    scope: str  # One of the `_SCOPE` constants, or the name of a modifier on the sheet.
    modifier: Modifier


class Effect(ValueObject, frozen=True):
    name: str
    modifiers: tuple[ScopedModifier, ...]
    remaining_rounds: int | None = None  # Includes the current round. None if it lasts until removed.


def select_modifiers(effects: Iterable[Effect], *scopes: str) -> tuple[Modifier, ...]:
    """Return the modifiers of `effects` in `scopes`. The effect's name is their default source."""
    scope_keys = {scope.casefold() for scope in scopes}
    return tuple(
        replace(scoped.modifier, source=scoped.modifier.source or effect.name, is_effect=True)
        for effect in effects
        for scoped in effect.modifiers
        if scoped.scope.casefold() in scope_keys
    )


def advance_round(effects: Iterable[Effect]) -> tuple[Effect, ...]:
    """Decrement the duration of each timed effect, and omit those that expire."""
    return tuple(
        replace(effect, remaining_rounds=effect.remaining_rounds - 1) if effect.remaining_rounds else effect
        for effect in effects
        if effect.remaining_rounds != 1
    )

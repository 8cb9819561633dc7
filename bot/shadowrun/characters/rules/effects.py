"""Effects, which represent every temporary modifier to a character. They never modify the stored sheet."""

from enum import StrEnum
from functools import cache
from typing import Annotated, Self

from msgspec import field
from msgspec.structs import replace

from bot.core.value import ValueObject
from bot.shadowrun.characters.rules.limits import ENTRY_COUNT_CONSTRAINT, MAX_RATING, Modifier, Name
from bot.shadowrun.characters.rules.skills import Stat
from bot.shadowrun.dice.rules.editions import Edition
from bot.shadowrun.dice.rules.rulesets import RuleSet


class ModifierTarget(StrEnum):
    """The targets of a modifier other than a `Stat`, a skill or a named test."""

    DICE = "dice"  # Every test except resistance.
    ATTACK = "attack"
    SHOOTING = "ranged attack"
    MELEE = "melee attack"
    DEFENCE = "defence"
    RANGED_DEFENCE = "ranged defence"
    MELEE_DEFENCE = "melee defence"
    CLOSE_DEFENCE = "close defence"  # In melee, or against a shot from 5 m or less.
    RESISTANCE = "resistance"
    SURPRISE = "surprise"
    MATRIX = "Matrix tests"
    SCORE = "score"  # The Initiative score, not the Initiative dice.
    FIRE_DAMAGE = "fire damage"  # The damage value that a burning character resists next.
    NO_DEFENCE = "no defence"
    NO_ACTIONS = "no actions"
    DOUBLE_WOUNDS = "double wounds"


# Flags, not amounts.
BOOLEAN_TARGETS = (ModifierTarget.NO_DEFENCE, ModifierTarget.NO_ACTIONS, ModifierTarget.DOUBLE_WOUNDS)
TURNS_PER_MINUTE = 20


class Effect(ValueObject, frozen=True):
    source: Name
    modifiers: Annotated[dict[Name, Modifier], ENTRY_COUNT_CONSTRAINT] = field(name="changes")
    # Includes the current turn. None means that the effect lasts until it is removed.
    remaining_turns: int | None = field(name="turns", default=None)
    is_sustained: bool = field(name="sustained", default=False)  # Comes from a sustained spell.
    intruder_id: int = 0  # Id of the character that a node's alert targets.
    ends_on_action: bool = False  # Whether the character's next action of any kind removes it.
    due_count: int = 0  # The turns whose `FIRE_DAMAGE` has not been resisted yet.
    is_duration_secret: bool = False  # `remaining_turns` would reveal an NPC's stat.

    @property
    def is_paralysis(self) -> bool:
        """Whether the effect prevents actions because it has lowered Agility or Reaction to 0."""
        return ModifierTarget.NO_ACTIONS in self.modifiers and Stat.AGILITY in self.modifiers

    @property
    def fire_damage(self) -> int:
        """The damage value to resist next, if this is the burning condition; otherwise 0."""
        return max(0, self.modifiers.get(ModifierTarget.FIRE_DAMAGE, 0)) if self.source == BURNING else 0

    def with_fire_damage(self, damage_value: int) -> Self:
        modifiers = {**self.modifiers, ModifierTarget.FIRE_DAMAGE.value: min(MAX_RATING, damage_value)}
        return replace(self, modifiers=modifiers)


MANUAL_INITIATIVE_SOURCE = "typed Initiative"  # Source of the modifiers that /init join sets for one fight.
PRONE, SHOCKED, INCAPACITATED, BURNING = "prone", "shocked", "incapacitated", "burning"
FIRING_FROM_COVER = "firing from cover"
DUMPSHOCK = Effect("dumpshock", {ModifierTarget.DICE: -2})


@cache
def load_conditions(edition: Edition) -> dict[str, Effect]:
    """Return the predefined effects of `edition` by name."""
    return {name: Effect(name, modifiers) for name, modifiers in edition.read_toml("conditions").items()}


def build_conditions(rules: RuleSet) -> dict[str, Effect]:
    """Return the predefined effects by name, including the modifier that depends on `rules`."""
    conditions = dict(load_conditions(rules.edition))
    if FIRING_FROM_COVER in conditions:
        modifiers: dict[str, int] = {ModifierTarget.SHOOTING: rules.firing_from_cover_modifier}
        conditions[FIRING_FROM_COVER] = Effect(FIRING_FROM_COVER, modifiers)
    return conditions

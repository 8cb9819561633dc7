"""One character's state in a fight."""

from enum import StrEnum
from functools import cache, cached_property
from typing import Self

from msgspec import field
from msgspec.structs import replace

from bot.core.value import ValueObject
from bot.shadowrun.dice.rules.dice_results import DiceResult
from bot.shadowrun.dice.rules.editions import DEFAULT_EDITION, Edition
from bot.shadowrun.initiative.rules.initiative_rules import AimBonus, InitiativeRules

_load_rules = cache(InitiativeRules.load)  # Saves two calls on each of the many lookups in an action.

MAX_AIM_COUNT = 10  # Bounds the stored state.


class ActionType(StrEnum):
    SIMPLE = "simple"
    COMPLEX = "complex"
    FREE = "free"


class InitiativeStats(ValueObject, frozen=True, array_like=True):
    """The current values of a character that determine the initiative order."""

    initiative: int
    passes: int = 1
    score_modifier: int = 0
    can_act: bool = True
    edge: int = 0
    reaction: int = 0
    initiative_bonus: int = 0  # From effects; applies immediately.
    pass_bonus: int = 0  # From effects; applies immediately.
    squad_id: int = 0
    vehicle_id: int = 0  # The vehicle that the character has jumped into, which shares their roll.
    edition: Edition = DEFAULT_EDITION
    dice_count: int = 0  # The dice that are summed, including those from effects.
    intuition: int = 0


class Combatant(ValueObject, frozen=True, dict=True, gc=True):
    """One character's state in one combat turn. Values that every action reads are cached."""

    id: int
    stats: InitiativeStats = field(name="condition")
    initiative: int  # This and `base_passes` are the values in `stats` at the time of the roll.
    base_passes: int
    dice_result: DiceResult = field(name="throw")
    score_correction: int = field(name="correction", default=0)
    extra_passes: int = 0
    goes_first: bool = field(name="first", default=False)  # In the current pass.
    goes_first_next_pass: bool = field(name="first_next", default=False)  # In the next pass that they act in.
    has_acted: bool = field(name="acted", default=False)  # In this turn.
    has_finished_pass: bool = field(name="done", default=False)
    # The number of passes for which a delayed action stays valid, including this one.
    held_pass_count: int = field(name="held", default=0)
    forfeits_next_action: bool = field(name="owes", default=False)  # Loses their next action phase.
    is_on_full_defence: bool = field(name="guarding", default=False)
    defence_count: int = field(name="defences", default=0)  # Since they last acted.
    rounds_fired: int = field(name="fired", default=0)  # In this action phase.
    target_ids: tuple[int, ...] = field(name="aimed", default=())  # Attacked in this action phase.
    # The stats after expiring effects end; None if there are no effects.
    next_turn_stats: InitiativeStats | None = field(name="upcoming", default=None)
    # A combatant who leaves is kept until the turn ends, so that rejoining does not reroll.
    has_left: bool = field(name="left", default=False)
    used_actions: tuple[ActionType, ...] = field(name="used", default=())
    surprise_hits: int | None = field(name="alert", default=None)  # Cleared when the pass ends.
    is_ambusher: bool = field(name="ambush", default=False)
    has_failed_surprise: bool = False  # In this turn.
    is_surprised: bool = False  # Has no defence until their next action phase.
    score_changes: dict[str, int] = {}  # In this turn, by source. A squad does not share them.
    dice_changes: tuple[int, ...] = ()  # The faces of dice gained in this turn; negative for dice lost.
    recoil_rounds: int = 0  # Fired since their last other action, or their last phase without firing.
    attack_count: int = 0  # Among `used_actions`.
    interrupt_attack_count: int = 0  # Out-of-turn attacks that are paid for in this pass, and not yet made.
    is_using_held_action: bool = False
    spell_defence_dice: int = 0  # Counterspelling dice spent in this turn.
    aim_bonuses: tuple[AimBonus, ...] = ()  # One per Take Aim since their last other action.

    @property
    def rules(self) -> InitiativeRules:
        return _load_rules(self.stats.edition)

    @cached_property
    def score(self) -> int:
        """The score in the first pass."""
        return self.rules.compute_score(self) + self.score_correction + sum(self.score_changes.values())

    def get_pass_score(self, pass_number: int) -> int:
        return self.score - self.rules.pass_cost * (pass_number - 1)

    @property
    def effective_initiative(self) -> int:
        return self.initiative + self.stats.initiative_bonus

    @property
    def has_glitch(self) -> bool:
        return self.rules.has_glitch(self)

    @cached_property
    def has_critical_glitch(self) -> bool:
        """A combatant with a critical glitch acts last in every pass."""
        return self.has_glitch and not self.dice_result.hits

    @cached_property
    def passes(self) -> int:
        return self.rules.count_passes(self)

    @cached_property
    def can_act(self) -> bool:
        return self.stats.can_act and not self.has_left and self.rules.can_act(self)

    @property
    def can_attack(self) -> bool:
        """Whether the action phase allows another attack, regardless of the actions left in it."""
        max_attack_count = self.rules.max_attacks_per_phase
        return max_attack_count is None or self.attack_count < max_attack_count

    @property
    def can_aim(self) -> bool:
        return len(self.aim_bonuses) < MAX_AIM_COUNT and self.count_remaining_actions(ActionType.SIMPLE) > 0

    @property
    def dice_count_change(self) -> int:
        """The number of dice gained in this turn, less the number lost."""
        return sum([1 if face > 0 else -1 for face in self.dice_changes])

    @property
    def squad_shared_fields(self) -> dict[str, object]:
        """The field values that all members of a squad share."""
        field_names = (
            "initiative",
            "base_passes",
            "dice_result",
            "score_correction",
            "extra_passes",
            "goes_first",
            "goes_first_next_pass",
        )
        return {name: getattr(self, name) for name in field_names}

    @property
    def priority(self) -> tuple[bool, bool, int]:
        return self.goes_first, not self.has_critical_glitch, self.score

    @cached_property
    def sort_key(self) -> tuple[int, ...]:
        """`priority`, followed by the tie-breakers. The highest key acts first."""
        return (*self.priority, *self.rules.list_tie_breakers(self))

    def is_surprised_by(self, opponent: Self | None) -> bool:
        """Only an ambusher can surprise an ambusher. `opponent` is None if they are not in the fight."""
        if self.is_ambusher and not (opponent and opponent.is_ambusher):
            return False
        return self.rules.is_surprised_by(self, opponent)

    def with_score_change(self, source: str, amount: int) -> Self:
        changes = self.score_changes | {source: self.score_changes.get(source, 0) + amount}
        return replace(self, score_changes={name: total for name, total in changes.items() if total})

    def count_remaining_actions(self, action: ActionType) -> int:
        """Return the uses of `action` left. A phase has one Complex or two Simple Actions, and one Free."""
        if action is ActionType.FREE:
            return 1 - self.used_actions.count(ActionType.FREE)
        simple_count = (
            2 - self.used_actions.count(ActionType.SIMPLE) - 2 * self.used_actions.count(ActionType.COMPLEX)
        )
        return simple_count if action is ActionType.SIMPLE else simple_count // 2


def count_aim_actions(actors: list[Combatant]) -> int:
    """Return the total of Simple Actions that `actors` could spend on Take Aim."""
    return sum(actor.count_remaining_actions(ActionType.SIMPLE) for actor in actors if actor.can_aim)

"""The interface through which the shared turn order gets an edition's scores and passes."""

from abc import abstractmethod
from collections.abc import Mapping
from enum import StrEnum
from random import Random
from typing import TYPE_CHECKING, ClassVar

from bot.shadowrun.characters.rules.character_model import CharacterModel
from bot.shadowrun.characters.rules.skills import Stat
from bot.shadowrun.dice.rules.dice_results import DiceResult
from bot.shadowrun.dice.rules.editions import EditionStrategy
from bot.shadowrun.dice.rules.evaluation import Evaluation

if TYPE_CHECKING:  # `Combatant` delegates to this interface.
    from bot.shadowrun.initiative.rules.combatant import Combatant, InitiativeStats
    from bot.shadowrun.initiative.rules.fight import Fight


class Interrupt(StrEnum):
    """The actions that a combatant can declare out of turn without being attacked."""

    FULL_DEFENCE = "Full Defense"
    INTERCEPT = "Intercept"


class AimBonus(StrEnum):
    """What one Take Aim action adds 1 to."""

    DIE = "die"
    ACCURACY = "Accuracy"


class InitiativeRules(EditionStrategy):
    module_name = "rules.initiative"

    speed_stat: ClassVar[Stat]  # The rating that ware and magic raise to give more action phases.
    max_speed: ClassVar[int]
    pass_cost: ClassVar[int]  # Subtracted from every score after each pass.
    interrupt_costs: ClassVar[Mapping[Interrupt, int]]  # In score.
    max_attacks_per_phase: ClassVar[int | None]
    full_defence_label: ClassVar[str]
    delay_modifier: ClassVar[int]
    aim_bonuses: ClassVar[tuple[AimBonus, ...]]  # The choices for Take Aim, default first.
    # By Professional Rating: a squad flees if it loses more than this percentage. A higher rating never does.
    morale_loss_percentages: ClassVar[tuple[int, ...]]
    surprise_threshold: ClassVar[int | None]  # None if combatants compare their hits.
    carried_fields: ClassVar[tuple[str, ...]]  # Further `Combatant` fields that last into the next turn.
    # Whether a new rating applies to the current turn. An effect always does.
    applies_ratings_immediately: ClassVar[bool]
    # Whether a late joiner loses the current pass if their score is above the acting combatant's.
    skips_passed_scores: ClassVar[bool]

    @abstractmethod
    def compute_stats(self, model: CharacterModel, default_initiative: int) -> InitiativeStats:
        """Return the stats of `model`, with `default_initiative` if its sheet has no Initiative."""

    @abstractmethod
    def roll_dice(self, rng: Random, stats: InitiativeStats, edge_rating: int | None) -> DiceResult:
        """Roll Initiative for one turn. `edge_rating` is None unless Edge is spent before the roll."""

    @abstractmethod
    def count_missing_dice(self, combatant: Combatant) -> int:
        """Return the dice gained since the last roll, or a negative number for dice lost."""

    @abstractmethod
    def count_hits(self, combatant: Combatant) -> int | None:
        """Return the hits of the Initiative roll, or None if its faces are summed."""

    @abstractmethod
    def has_glitch(self, combatant: Combatant) -> bool:
        """Return whether the Initiative roll is a glitch."""

    @abstractmethod
    def compute_score(self, combatant: Combatant) -> int:
        """Return the score that the stats and the dice give."""

    @abstractmethod
    def count_passes(self, combatant: Combatant) -> int:
        """Return the number of passes in this turn in which `combatant` has an action phase."""

    @abstractmethod
    def list_tie_breakers(self, combatant: Combatant) -> tuple[int, ...]:
        """Return the values that order equal scores, most significant first."""

    @abstractmethod
    def can_act(self, combatant: Combatant) -> bool:
        """Return whether the score allows any action, including a delayed one."""

    @abstractmethod
    def can_continue_phase(self, combatant: Combatant, pass_number: int) -> bool:
        """Return whether `combatant`, who is acting and conscious, keeps the action phase."""

    @abstractmethod
    def keeps_full_defence(self, combatant: Combatant) -> bool:
        """Return whether `combatant` is on full defence after they act."""

    @abstractmethod
    def declare_full_defence(self, fight: Fight, defender: Combatant) -> Fight:
        """Put `defender`, who is not on full defence, on it, and charge its cost."""

    @abstractmethod
    def plan_first_action(self, fight: Fight, combatant: Combatant) -> tuple[bool, bool]:
        """Return `goes_first` and `goes_first_next_pass` for the start of pass `fight.pass_number`."""

    @abstractmethod
    def apply_surprise(self, combatant: Combatant, evaluation: Evaluation, is_revision: bool) -> Combatant:
        """Apply a surprise test. `is_revision` is true if Edge or an amendment changed its result."""

    @abstractmethod
    def is_surprised_by(self, combatant: Combatant, opponent: Combatant | None) -> bool:
        """Return whether `combatant` is surprised by `opponent`, which is None if not in the fight."""

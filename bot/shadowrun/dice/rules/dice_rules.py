"""The interface for what an edition decides about glitches and Edge."""

from abc import abstractmethod
from enum import IntEnum, StrEnum

from bot.shadowrun.dice.rules.editions import EditionStrategy


class EdgeUse(StrEnum):
    BEFORE = "before"
    LONG_SHOT = "long shot"  # Edge on an empty pool.
    REROLL = "reroll"
    DICE = "dice"
    NEGATE = "negate"


class Glitch(IntEnum):
    """The glitch state of a test's dice. The first two values equal `False` and `True`."""

    NONE = 0
    ROLLED = 1  # The test's outcome determines whether it is critical.
    ORDINARY = 2  # Not critical, whatever the outcome.
    CRITICAL = 3  # Critical, whatever the outcome.


class DiceRules(EditionStrategy):
    module_name = "rules.dice"

    edge_use_labels: dict[EdgeUse, str]
    edge_result_labels: dict[EdgeUse, str]  # For the card's line that reports a use.
    summary_lines: tuple[str, ...] = ()  # For /gm rules, beyond what a `RuleSet` states.
    burn_description: str  # What burning a point of Edge achieves.
    # If true, Edge on an empty pool rolls the rating alone. If false, it is the same as `EdgeUse.BEFORE`.
    has_long_shot: bool

    @abstractmethod
    def compute_min_glitch_ones(self, dice_count: int) -> int:
        """Return the fewest ones among `dice_count` dice that are a glitch. It is at least 1."""

    @abstractmethod
    def resolve_glitch(self, edge_use: EdgeUse | None, initial_hits: int) -> Glitch:
        """Return the state after `edge_use` of a glitch whose initial dice had `initial_hits`."""

"""Per-player luck statistics and a fairness test for six-sided dice."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from math import erfc, exp, pi, sqrt

from bot.table.views import LoggedDiceView

# An expected count of 20 per face. With fewer dice, the test could miss even a strong bias.
MIN_FAIRNESS_SAMPLE_SIZE = 120


@dataclass(slots=True)
class LuckTotals:
    dice_count: int = 0
    actual_score: int = 0
    expected_score: float = 0.0


@dataclass(slots=True)
class Statistics:
    player_names: dict[int, str] = field(default_factory=dict)
    # Keyed by (player id, unit, die type).
    luck_totals: dict[tuple[int, str, str], LuckTotals] = field(default_factory=dict)
    face_counts: Counter[int] = field(default_factory=Counter)

    @property
    def fairness_p_value(self) -> float | None:
        """The p-value of Pearson's chi-squared test (5 degrees of freedom); None for too few dice."""
        if self.face_counts.total() < MIN_FAIRNESS_SAMPLE_SIZE:
            return None
        expected_count = self.face_counts.total() / 6
        chi_squared = sum(
            (self.face_counts[face] - expected_count) ** 2 / expected_count for face in range(1, 7)
        )
        correction = sqrt(2 * chi_squared / pi) * exp(-chi_squared / 2) * (1 + chi_squared / 3)
        return erfc(sqrt(chi_squared / 2)) + correction


def compute_statistics(entries: Iterable[LoggedDiceView]) -> Statistics:
    """Aggregate the dice in `entries`, including those of undone rolls."""
    stats = Statistics()
    for entry in entries:
        player_id = entry.player_id
        for group in entry.dice:
            if group.sides == 6:
                stats.face_counts.update(group.faces)
        for unit, die_type, dice_count, actual_score, expected_score in entry.luck_samples:
            if player_id and dice_count:
                if entry.author_id == player_id:
                    stats.player_names[player_id] = entry.author_name
                else:
                    stats.player_names.setdefault(player_id, entry.participant_name)
                totals = stats.luck_totals.setdefault((player_id, unit, die_type), LuckTotals())
                totals.dice_count += dice_count
                totals.actual_score += actual_score
                totals.expected_score += expected_score
    return stats

"""What reading a stat block has to tell its author, in any game."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from bot.core.errors import UserError

MAX_STAT_BLOCK_LENGTH = 6000


class StatReport(NamedTuple):
    notes: tuple[str, ...] = ()  # The entries that were kept as text.
    warnings: tuple[str, ...] = ()  # The user may confirm these.
    errors: tuple[str, ...] = ()  # The user must correct these.

    @property
    def problems(self) -> tuple[str, ...]:
        return self.errors + self.warnings


class StatBlockError(UserError):
    """Carries every problem of `report`. The message is the first one."""

    def __init__(self, report: StatReport) -> None:
        super().__init__(report.problems[0])
        self.report = report


def merge_reports(reports: Sequence[StatReport]) -> StatReport:
    """Concatenate each field of `reports`, without duplicates."""
    return StatReport(*(tuple(dict.fromkeys(chain(*field))) for field in zip(*reports, strict=True)))

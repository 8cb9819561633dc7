"""The roll log. Each entry holds the dice that one action rolled for one participant, so no die repeats.

An entry stores structured data. Its text is built when it is displayed.
"""

from collections.abc import Iterable
from enum import StrEnum
from typing import ClassVar, NamedTuple, Self

from msgspec import field

from bot.core.dice import Faces
from bot.core.value import ValueObject
from bot.table.channels import OWN_CHANNEL_ID
from bot.table.visibility import Participant, Viewer, Visibility


class DiceGroup(NamedTuple):
    sides: int
    faces: Faces
    is_fate: bool = False  # Rolled as d3s, and displayed as -1, 0 and +1.

    @property
    def die_type(self) -> int | str:
        return "F" if self.is_fate else self.sides

    @property
    def displayed_faces(self) -> Faces:
        return tuple(face - 2 for face in self.faces) if self.is_fate else self.faces


class LuckSample(NamedTuple):
    """The actual and expected score of `dice_count` dice."""

    unit: str
    die_label: str  # Empty if `unit` implies the die type.
    dice_count: int
    actual: int
    expected: float


class OpposedResult(StrEnum):
    WON = "won"
    LOST = "lost"
    TIE = "tie"


class Outcome(NamedTuple):
    """The result of an entry's dice against the opponent, who may have rolled later."""

    result: OpposedResult
    critical: bool = False


class EntrySummary(NamedTuple):
    """A log entry as display text."""

    kind: str
    expression: str  # The pool, modifiers or dice expression.
    result: str
    dice: tuple[DiceGroup, ...] = ()
    amendment: str = ""  # How the roll was amended, and the reason.


class LogPayload(ValueObject, frozen=True):
    """A log entry's game-specific data. A subclass is stored under its `tag`, prefixed with its game."""

    participant: Participant = field(name="who")
    dice: tuple[DiceGroup, ...]

    # Whether the bot rolls these dice as a fight advances, regardless of who clicked the button.
    is_automatic: ClassVar[bool] = False

    def redact_for_viewer(self, viewer: Viewer) -> Self:
        """Return this payload without the data about other participants that `viewer` may not see."""
        return self

    def build_summary(self, outcome: Outcome | None, include_details: bool) -> EntrySummary:
        """Return the display text. Unless `include_details`, its `result` must not disclose sheet values."""
        raise NotImplementedError

    def list_luck_samples(self) -> Iterable[LuckSample]:
        """Return the samples that these dice contribute to the luck statistics."""
        return list_face_sum_samples(self.dice)


class LegacyPayload(LogPayload, frozen=True, tag="worded"):
    """A payload from database format 1, which stored display text instead of structured data."""

    kind: str
    expression: str = field(name="asked")
    result: str
    luck_score: tuple[str, int, float] | None = field(name="scored", default=None)

    def build_summary(self, outcome: Outcome | None, include_details: bool) -> EntrySummary:
        return EntrySummary(self.kind, self.expression, self.result, self.dice)

    def list_luck_samples(self) -> Iterable[LuckSample]:
        if self.luck_score is None:
            return ()
        unit, actual, expected = self.luck_score
        if unit == "pips":
            return list_face_sum_samples(self.dice)
        return [LuckSample(unit, "", sum(len(group.faces) for group in self.dice), actual, expected)]


class GenericLogEntry[PayloadT: LogPayload](ValueObject, frozen=True):
    roll_id: int = field(name="roll")  # Shared by the entries of a roll's subrolls and Edge uses.
    roller_id: int = field(name="roller")  # The user who began that roll.
    timestamp: int = field(name="at")
    author_id: int = field(name="by")  # The user who rolled these dice.
    author_name: str = field(name="by_name")
    payload: PayloadT = field(name="note")
    label: str = ""
    visibility: Visibility = Visibility.EVERYONE
    outcome_key: int = field(name="throw", default=0)  # This entry's key in `Roll.outcomes`.
    dice_hidden: bool = field(name="veiled", default=False)  # Only GMs see the dice, as with an NPC's.
    outcome: Outcome | None = None
    is_undone: bool = field(name="undone", default=False)
    channel_id: int = field(name="channel", default=OWN_CHANNEL_ID)

    @property
    def is_by_proxy(self) -> bool:
        """Whether another user rolled these dice for a player."""
        player_id = self.payload.participant.player_id
        return bool(
            player_id and self.author_id and player_id != self.author_id and not self.payload.is_automatic
        )

    def is_visible_to(self, viewer: Viewer) -> bool:
        return (
            viewer.can_see_channel(self.channel_id)
            and viewer.can_see_roll(self.visibility, self.roller_id)
            and viewer.can_see_character(self.payload.participant)
        )


LogEntry = GenericLogEntry[LogPayload]


def list_face_sum_samples(dice: Iterable[DiceGroup]) -> list[LuckSample]:
    """Return one sample for each group in `dice`, scored by the sum of its faces."""
    samples = []
    for group in dice:
        dice_count = len(group.faces)
        expected = 0.0 if group.is_fate else dice_count * (group.sides + 1) / 2
        samples.append(
            LuckSample("pips", f"d{group.die_type}", dice_count, sum(group.displayed_faces), expected)
        )
    return samples

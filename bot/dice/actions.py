"""Rolling plain dice."""

from typing import NamedTuple, Self

from msgspec import field

from bot.core.dice import RandomSource, ReplaySource
from bot.core.errors import UserError
from bot.core.value import ValueObject
from bot.dice.parse import DIVISION_BY_ZERO_MESSAGE, parse_dice_expression
from bot.dice.rules import Expression, ExpressionResult, RolledTerm, evaluate_node, iter_leaves
from bot.table import characters, rolls
from bot.table.log import DiceGroup, EntrySummary, LogPayload, Outcome
from bot.table.rolls import Roll, RollOptions
from bot.table.state import Table
from bot.table.visibility import Participant, Visibility


class PlainDiceResult(ValueObject, frozen=True):
    """An expression's input text and its faces in roll order, from which the evaluation can be replayed."""

    expression: str = field(name="text")
    dice: tuple[DiceGroup, ...]
    totals: tuple[int, ...]

    def replay_expression(self) -> tuple[Expression, list[ExpressionResult]]:
        expression = parse_dice_expression(self.expression)
        rng = ReplaySource(face for group in self.dice for face in group.faces)
        return expression, _evaluate_repeats(expression, rng)


class DiceRoll(Roll, frozen=True, tag="dice.roll"):
    participant: Participant = field(name="who")
    dice_result: PlainDiceResult = field(name="thrown")

    @property
    def participants(self) -> list[Participant]:
        return [self.participant]


class ExpressionTotals(NamedTuple):
    """The total of each repetition of an expression."""

    values: tuple[int, ...]
    is_success_count: bool = False  # Whether `values` are counts of successes.
    passed_count: int | None = None  # Number of `values` that satisfy `total_condition`, if there is one.

    @classmethod
    def from_expression(cls, expression: Expression, values: tuple[int, ...]) -> Self:
        condition = expression.total_condition
        passed_count = sum(map(condition.is_satisfied_by, values)) if condition else None
        return cls(values, expression.is_success_count, passed_count)

    def __str__(self) -> str:
        text = ", ".join(map(str, self.values))
        if self.is_success_count:
            text += " success" if self.values == (1,) else " successes"
        if self.passed_count is None:
            return text
        if len(self.values) > 1:
            return f"{text} · {self.passed_count} of {len(self.values)} succeed"
        return f"{text} · {'Success' if self.passed_count else 'Failure'}"


class DicePayload(LogPayload, frozen=True, tag="dice.roll"):
    expression: str = field(name="text")
    totals: ExpressionTotals

    def build_summary(self, outcome: Outcome | None, include_details: bool) -> EntrySummary:
        return EntrySummary("dice", self.expression, str(self.totals), self.dice)


def roll_plain_dice(table: Table, text: str, visibility: Visibility) -> DiceRoll:
    expression = parse_dice_expression(text)
    dice_result = roll_expression(table, text, expression)
    options = RollOptions(None, expression.label, visibility)
    roll = rolls.begin_roll(table, DiceRoll(table.invocation.participant, dice_result), options)
    totals = ExpressionTotals.from_expression(expression, dice_result.totals)
    participant = characters.get_logged_participant(table, roll.participant)
    rolls.log_dice(table, roll, DicePayload(participant, dice_result.dice, text, totals))
    return rolls.commit_revision(table, roll)


def roll_expression(table: Table, text: str, expression: Expression) -> PlainDiceResult:
    try:
        results = _evaluate_repeats(expression, table.rng)
    except ZeroDivisionError:
        raise UserError(DIVISION_BY_ZERO_MESSAGE) from None
    dice = (
        _to_dice_group(leaf)
        for result in results
        for leaf in iter_leaves(result.tree)
        if isinstance(leaf, RolledTerm)
    )
    return PlainDiceResult(text, tuple(dice), tuple(result.total for result in results))


def _evaluate_repeats(expression: Expression, rng: RandomSource) -> list[ExpressionResult]:
    return [evaluate_node(expression.tree, rng) for _ in range(expression.repeat_count)]


def _to_dice_group(rolled_term: RolledTerm) -> DiceGroup:
    return DiceGroup(rolled_term.term.sides, rolled_term.faces, rolled_term.term.is_fate)

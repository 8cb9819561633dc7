"""The view of a plain dice roll, which has no secrets from anyone who may see the roll."""

from bot.dice.actions import DiceRoll, ExpressionTotals
from bot.dice.rules import Expression, ExpressionResult
from bot.table.state import Table
from bot.table.views import View
from bot.table.visibility import Viewer


class DiceRollView(View, frozen=True):
    name: str
    label: str
    expression: Expression
    results: list[ExpressionResult]
    totals: ExpressionTotals


def project_dice_roll(roll: DiceRoll, table: Table, viewer: Viewer) -> DiceRollView:
    expression, results = roll.dice_result.replay_expression()
    totals = ExpressionTotals.from_expression(expression, tuple(result.total for result in results))
    return DiceRollView(viewer.get_visible_name(roll.participant), roll.label, expression, results, totals)

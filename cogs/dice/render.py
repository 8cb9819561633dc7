"""Renders the results of plain dice expressions."""

from bot.core.dice import Faces
from bot.core.formatting import format_count, truncate_text
from bot.dice.rules import (
    BinaryOperation,
    DiceTerm,
    Expression,
    ExpressionResult,
    LabelledNode,
    Negation,
    Node,
    Parenthesized,
    RolledTerm,
    iter_leaves,
)
from bot.dice.views import DiceRollView
from cogs.ui.cards import Card, format_heading
from cogs.ui.markdown import escape_markdown
from cogs.ui.reply import Colour

MAX_FACES_PER_TERM = 100  # Above either face limit, dice are summarised instead of listed.
MAX_TOTAL_FACES = 400
MAX_TEXT_LENGTH = 2400
OPERATOR_SYMBOLS = {"+": "+", "-": "−", "*": "×", "/": "÷"}
FATE_SYMBOLS = {-1: "−", 0: "0", 1: "+"}


def render_dice_roll(roll: DiceRollView) -> Card:
    colour = Colour.DEFAULT
    if roll.expression.total_condition and len(roll.results) == 1:
        colour = Colour.SUCCESS if roll.totals.passed_count else Colour.FAILURE
    lines = [format_heading(roll.name, roll.label), *format_result_lines(roll.expression, roll.results)]
    return Card(str(roll.totals), lines, colour)


def format_result_lines(expression: Expression, results: list[ExpressionResult]) -> list[str]:
    """Return one line per result, such as `4d6kh3 (6, 5, 3, ~~1~~) + 2 = **16**`."""
    condition = expression.total_condition
    max_line_length = MAX_TEXT_LENGTH // len(results)
    face_count = sum(
        len(leaf.faces)
        for result in results
        for leaf in iter_leaves(result.tree)
        if isinstance(leaf, RolledTerm)
    )
    max_faces = MAX_FACES_PER_TERM if face_count <= MAX_TOTAL_FACES else 0
    lines = []
    for result in results:
        text = _format_node(result.tree, max_faces)
        if len(text) > max_line_length:
            text = truncate_text(_format_node(result.tree, 0), max_line_length)
        line = f"{text} = **{result.total}**"
        if condition:
            outcome = "Success" if condition.is_satisfied_by(result.total) else "Failure"
            line += f" {condition.operator} {condition.target}: {outcome}"
        lines.append(line)
    return lines


def _format_node(node: Node, max_faces: int) -> str:
    match node:
        case RolledTerm():
            faces = _format_faces(node) if len(node.faces) <= max_faces else _format_faces_summary(node)
            return f"{_format_dice_notation(node.term)} ({faces}){_format_label(node.term.label)}"
        case LabelledNode(inner, label):
            return _format_node(inner, max_faces) + _format_label(label)
        case BinaryOperation(left, operator, right):
            symbol = OPERATOR_SYMBOLS[operator]
            return f"{_format_node(left, max_faces)} {symbol} {_format_node(right, max_faces)}"
        case Parenthesized(inner):
            return f"({_format_node(inner, max_faces)})"
        case Negation(inner):
            return f"−{_format_node(inner, max_faces)}"
    return str(node)


def _format_dice_notation(term: DiceTerm) -> str:
    notation = f"{term.count}d{'F' if term.is_fate else term.sides}"
    for reroll in term.rerolls:
        notation += "ro" if reroll.once else "r"
        notation += f"{reroll.condition.operator.removeprefix('=')}{reroll.condition.target}"
    if term.explodes:
        notation += "!"
    if term.compounds:
        notation += "!"
    if term.minimum is not None:
        notation += f"mi{term.minimum}"
    if term.maximum is not None:
        notation += f"ma{term.maximum}"
    for selection in term.selections:
        notation += f"{'k' if selection.keep else 'd'}{'h' if selection.highest else 'l'}{selection.count}"
    if term.success_condition:
        notation += f"{term.success_condition.operator}{term.success_condition.target}"
    return notation


def _format_label(label: str) -> str:
    return f" {escape_markdown(label)}" if label else ""


def _format_faces(rolled_term: RolledTerm) -> str:
    term = rolled_term.term

    def format_face(face: int) -> str:
        return FATE_SYMBOLS[term.get_face_value(face)] if term.is_fate else str(face)

    def format_die(index: int, chain: Faces) -> str:
        values = [*map(term.get_clamped_value, chain)]
        texts = [
            format_face(face) if value == term.get_face_value(face) else f"{format_face(face)} as {value}"
            for face, value in zip(chain, values, strict=True)
        ]
        if index not in rolled_term.kept_indices:
            return f"~~{'→'.join(texts)}~~"
        if condition := term.success_condition:
            scores = [sum(values)] * len(values) if term.compounds else values
            texts = [
                f"**{text}**" if condition.is_satisfied_by(score) else text
                for text, score in zip(texts, scores, strict=True)
            ]
        return "→".join(texts)

    reroll_prefixes = {
        index: f"~~{' '.join(map(format_face, faces))}~~ "
        for index, faces in rolled_term.rerolled_faces.items()
    }
    return ", ".join(
        [
            reroll_prefixes.get(index, "") + format_die(index, chain)
            for index, chain in enumerate(rolled_term.chains)
        ]
    )


def _format_faces_summary(rolled_term: RolledTerm) -> str:
    if not rolled_term.faces:
        return "no dice"
    low = rolled_term.term.get_face_value(min(rolled_term.faces))
    high = rolled_term.term.get_face_value(max(rolled_term.faces))
    return f"{format_count(len(rolled_term.faces), 'die', 'dice')}, from {low} to {high}"

"""Parser for plain dice notation, including the common syntax of other dice bots."""

import re
from dataclasses import replace
from functools import lru_cache
from math import inf

from bot.core.errors import UserError
from bot.core.name_matching import MAX_NAME_LENGTH
from bot.core.scanner import LETTER_PATTERN, OPERATOR_WORD_PATTERN, Scanner
from bot.dice.rules import (
    BinaryOperation,
    Comparison,
    DiceTerm,
    Expression,
    KeepDropRule,
    LabelledNode,
    Negation,
    Node,
    Parenthesized,
    Reroll,
    iter_leaves,
)

MAX_DICE_COUNT = 1000
MAX_EXPECTED_ROLLS = 2000  # On average, with rerolls and explosions.
MAX_REROLL_MODIFIERS = 5
MAX_DIE_SIDES = 1000
MAX_NESTING_DEPTH = 20
MAX_REPEAT_COUNT = 20
MAX_TERM_COUNT = 100
MAX_ABSOLUTE_TOTAL = 10**15

DIVISION_BY_ZERO_MESSAGE = "That divides by zero. Change what comes after the /."

_WORD_END_PATTERN = rf"(?!{LETTER_PATTERN})"
_DIE_LETTER_PATTERN = "[dwкд]"
_DICE_PATTERN = rf"(\d*) ?{_DIE_LETTER_PATTERN} ?(\d+|%|f{_WORD_END_PATTERN})"
_SELECTION_PATTERN = rf"(kh|kl|dh|dl|k)(?: ?(\d+)|{_WORD_END_PATTERN})|(?<! )d(\d+)"
_OPERATOR_ALIASES = {"=>": ">=", "=<": "<=", "==": "="}
_COMPARISON_PATTERN = r"(>=|<=|=>|=<|==|[<>=]) ?(-?\d+)"
# Matches trailing text that looks like dice or arithmetic, which must not be accepted as a label.
_NOTATION_PATTERN = (
    rf"[^\w\"“'(\[]|\d|{LETTER_PATTERN}{{1,2}} ?\d|{OPERATOR_WORD_PATTERN}|(?:drop|keep) (?:\d|low|high)"
    rf"|.*?(?:(?<!{LETTER_PATTERN}){_DIE_LETTER_PATTERN}\d|(?:[-+*/<>=]|\b{OPERATOR_WORD_PATTERN}) ?\d)"
)
_REROLL_PATTERN = rf"(rr|ro|r) ?(?:{_COMPARISON_PATTERN}|(\d+))"
_COMMENT_PATTERN = r"#|//(?! ?(?:\d+|\(.*\)) ?(?:[-+*/<>=)]|$))"  # Before a number, // divides.
_MODIFIER_WORD_PATTERN = re.compile(
    r"(?i)\b(?:highest|lowest|explod(?:e|es|ing)|re-?roll(?:s|ing)?|maximi[sz]ed|halved|doubled|twice)\b"
    r"|^(?:(?:keep|drop|take) (?:the )?)?(?:high|low|best|worst|max|min|half|double|each|average|i?e)"
    r"(?: \d+| one| two| three| damage| dice| die)?\.?$"
)
_UNSUPPORTED_NOTATION_PATTERN = (
    rf"\{{|\[\[|(?:floor|ceil|round|abs|max|min) ?\(|\*\*|[\^%]|\.\d|(?<=!)p{_WORD_END_PATTERN}"
    rf"|(?:cs|cf|ra|ie|ir|rh|rl|mt|[efptm]) ?(?:[<>=]+ ?)?\d"
    rf"|(?<! )(?:s[ad]?|cs|cf|[eumr]){_WORD_END_PATTERN}|(?<! ), ?\d"
)
_SUPPORTED_NOTATION_HINT = "I read kh, kl, dh, dl, !, !!, r, ro, mi, ma, and comparisons such as >=5."
_UNSUPPORTED_NOTATION_HINT = (
    f"That is another roller's notation, which I do not read. {_SUPPORTED_NOTATION_HINT}"
)
_SYNTAX_HINT = "Write dice like 2d6+3 or 4d6kh3, and put # before a label that could be taken for dice."


@lru_cache(maxsize=256)  # Rendering a roll's card parses its expression again.
def parse_dice_expression(text: str) -> Expression:
    """Parse all of `text`. Raise `UserError` for invalid syntax or an exceeded limit, before any roll."""
    notation, comment = [*re.split(_COMMENT_PATTERN, text, maxsplit=1), ""][:2]
    scanner = Scanner(notation, "expression")
    repeat_match = scanner.consume_pattern(rf"(\d+) (?=\d+ ?{_DIE_LETTER_PATTERN} ?[\d%f]|\()")
    repeat_count = int(repeat_match[1]) if repeat_match else 1
    tree = _parse_sum(scanner, 0)
    total_condition = _parse_comparison(scanner)
    label = f"{_parse_expression_label(scanner)} {comment.strip()}".strip()
    expression = Expression(tree, repeat_count, total_condition, label)
    if comment and isinstance(tree, int):  # Some bots repeat with 6#4d6.
        raise UserError("There are no dice before the #. For six totals, write 6 4d6k3.")
    _validate_limits(expression)
    return expression


def _parse_sum(scanner: Scanner, depth: int) -> Node:
    node = _parse_product(scanner, depth)
    if isinstance(node, DiceTerm) and (condition := _parse_success_condition(scanner, node, depth)):
        node = _parse_dice_modifiers(scanner, replace(node, success_condition=condition))
        if scanner.match_lookahead(r"[-+*/<>=]"):
            raise scanner.build_syntax_error("To go on after counting successes, use brackets: (8d6>=5)+2.")
    while (sign := scanner.consume_sign()) is not None:
        node = BinaryOperation(node, "+" if sign > 0 else "-", _parse_product(scanner, depth))
    return node


def _parse_product(scanner: Scanner, depth: int) -> Node:
    node = _parse_factor(scanner, depth)
    while match := scanner.consume_pattern(rf"\*(?!\*)|//?|x(?= ?(?:[\d(]|{_DIE_LETTER_PATTERN}\d))"):
        node = BinaryOperation(node, "/" if "/" in match[0] else "*", _parse_factor(scanner, depth))
        if node.operator == "/" and node.right == 0:
            raise UserError(DIVISION_BY_ZERO_MESSAGE)
    return node


def _parse_factor(scanner: Scanner, depth: int) -> Node:
    if scanner.consume_sign() == -1:
        return Negation(_parse_factor(scanner, depth))
    if scanner.consume_pattern(r"\("):
        if depth == MAX_NESTING_DEPTH:
            raise UserError(f"An expression can nest brackets {MAX_NESTING_DEPTH} deep at most.")
        inner = _parse_sum(scanner, depth + 1)
        _reject_unsupported_notation(scanner)
        scanner.expect_pattern(r"\)", "A bracket is not closed.")
        return _attach_term_label(scanner, Parenthesized(inner))
    if match := scanner.consume_pattern(_DICE_PATTERN):
        return _parse_dice_modifiers(scanner, _build_dice_term(int(match[1] or 1), match[2].lower()))
    _reject_unsupported_notation(scanner)
    return _attach_term_label(scanner, int(scanner.expect_pattern(r"\d+", _SYNTAX_HINT)[0]))


def _build_dice_term(count: int, sides_text: str) -> DiceTerm:
    if sides_text == "f":
        return DiceTerm(count, 3, is_fate=True)
    return DiceTerm(count, 100 if sides_text == "%" else int(sides_text))


def _attach_term_label(scanner: Scanner, node: Node) -> Node:
    label = _parse_term_label(scanner)
    return LabelledNode(node, label) if label else node


def _parse_term_label(scanner: Scanner) -> str:
    """Consume a term label such as `[fire]`, or return "" if there is none.

    The first bracketed label, if it follows a space and no operator follows it, labels the whole expression
    and is not consumed.
    """
    is_expression_label = (
        scanner.match_lookahead(r"(?<= )\[[^][]*\](?! ?[-+*/<>=)x])")
        and "[" not in scanner.text[: scanner.position]
    )
    if is_expression_label:
        return ""
    match = scanner.consume_pattern(r"\[([^][]{1,30})\]")
    return match[1].strip() if match else ""


def _reject_unsupported_notation(scanner: Scanner) -> None:
    if scanner.match_lookahead(_UNSUPPORTED_NOTATION_PATTERN):
        raise scanner.build_syntax_error(_UNSUPPORTED_NOTATION_HINT)


def _parse_dice_modifiers(scanner: Scanner, term: DiceTerm) -> DiceTerm:
    while True:
        if scanner.match_lookahead(rf"(?<= )! {LETTER_PATTERN}{{3}}"):
            raise scanner.build_syntax_error(
                "To explode the dice, put the ! right after them. For a label, use #."
            )
        if scanner.match_lookahead(r"k ?[<>]"):
            raise scanner.build_syntax_error(_UNSUPPORTED_NOTATION_HINT)
        if not term.explodes and (match := scanner.consume_pattern(rf"!!?|e{term.sides}(?!\d)")):
            term = replace(term, explodes=True, compounds="!!" in match[0])
        elif len(term.rerolls) < MAX_REROLL_MODIFIERS and (match := scanner.consume_pattern(_REROLL_PATTERN)):
            condition = Comparison(
                _OPERATOR_ALIASES.get(match[2], match[2] or "="), int(match[3] or match[4])
            )
            term = replace(term, rerolls=(*term.rerolls, Reroll(condition, once=match[1].lower() == "ro")))
        elif match := scanner.consume_pattern(r"(mi|ma)[nx]? ?(\d+)"):
            bound = int(match[2])
            if not term.get_face_value(1) <= bound <= term.get_face_value(term.sides):
                raise UserError(f"“{match[0].strip()}” is not one of that die's faces.")
            term = replace(term, minimum=bound) if match[1].lower() == "mi" else replace(term, maximum=bound)
        elif not term.label and (label := _parse_term_label(scanner)):
            term = replace(term, label=label)
        elif match := scanner.consume_pattern(_SELECTION_PATTERN):
            if match[3] and int(match[3]) >= term.count:
                raise UserError(f"“{match[0]}” would drop every die. To add more dice, put a + before them.")
            kind = (match[1] or "dl").lower()
            selection = KeepDropRule(
                keep=kind[0] == "k", highest=kind[-1] != "l", count=int(match[2] or match[3] or 1)
            )
            term = replace(term, selections=(*term.selections, selection))
        else:
            return term


def _parse_success_condition(scanner: Scanner, term: DiceTerm, depth: int) -> Comparison | None:
    """Consume a comparison after `term` as a per-die success condition.

    If every face or no face would satisfy it, it applies to the total: leave it unconsumed and return None,
    or raise `UserError` inside brackets (`depth` > 0).
    """
    start_position = scanner.position
    comparison = _parse_comparison(scanner)
    if comparison is None or term.has_mixed_outcomes(comparison):
        return comparison
    scanner.position = start_position
    if depth:
        raise scanner.build_syntax_error(
            "Every die would count, or none. To judge the total, leave out the brackets."
        )
    return None


def _parse_comparison(scanner: Scanner) -> Comparison | None:
    match = scanner.consume_pattern(_COMPARISON_PATTERN)
    if match is None:
        return None
    return Comparison(_OPERATOR_ALIASES.get(match[1], match[1]), int(match[2]))


def _parse_expression_label(scanner: Scanner) -> str:
    if scanner.match_lookahead(r"(?:with )?(?:adv|advantage|dis|disadvantage)\b"):
        raise scanner.build_syntax_error("For advantage write 2d20kh1, and for disadvantage 2d20kl1.")
    _reject_unsupported_notation(scanner)
    if _MODIFIER_WORD_PATTERN.search(scanner.remaining_text):
        raise scanner.build_syntax_error(
            "That looks meant to change the roll. To use it as a label, put # before it. "
            f"{_SUPPORTED_NOTATION_HINT}"
        )
    if scanner.remaining_text and (
        scanner.text[scanner.position] != " " or scanner.match_lookahead(_NOTATION_PATTERN)
    ):
        raise scanner.build_syntax_error(_SYNTAX_HINT)
    return scanner.remaining_text


def _validate_limits(expression: Expression) -> None:
    leaves = list(iter_leaves(expression.tree))
    dice_terms = [leaf for leaf in leaves if isinstance(leaf, DiceTerm)]
    if not 1 <= expression.repeat_count <= MAX_REPEAT_COUNT:
        raise UserError(f"An expression can be repeated from 1 to {MAX_REPEAT_COUNT} times.")
    if sum(term.count for term in dice_terms) * expression.repeat_count > MAX_DICE_COUNT:
        raise UserError(f"That is too many dice: the most is {MAX_DICE_COUNT:,} in all.")
    if expression.repeat_count > 1 and len(leaves) * expression.repeat_count > MAX_TERM_COUNT:
        raise UserError(f"That is too long to repeat: the most is {MAX_TERM_COUNT} terms in all.")
    if not all(1 <= term.sides <= MAX_DIE_SIDES for term in dice_terms):
        raise UserError(f"A die has from 1 to {MAX_DIE_SIDES:,} sides.")
    expected_rolls = sum(term.expected_roll_count * max(1, term.count) for term in dice_terms)
    if expected_rolls == inf:
        raise UserError("Such a die would be thrown again for ever. Leave out the ! or the r.")
    if round(expected_rolls * expression.repeat_count) > MAX_EXPECTED_ROLLS:
        raise UserError(
            f"That is too many dice: with rerolls, the most is about {MAX_EXPECTED_ROLLS:,} throws."
        )
    if _compute_max_magnitude(expression.tree) > MAX_ABSOLUTE_TOTAL:
        raise UserError(f"Those numbers are too large: a total must stay within {MAX_ABSOLUTE_TOTAL:,}.")
    if len(expression.label) > MAX_NAME_LENGTH:
        raise UserError(f"That label is too long: the most is {MAX_NAME_LENGTH} characters.")


def _compute_max_magnitude(node: Node) -> int:
    """Return an upper bound on the absolute value of `node`, ignoring explosions."""
    match node:
        case DiceTerm():
            return node.count * node.sides
        case BinaryOperation(left, "*", right):
            return max(1, _compute_max_magnitude(left)) * max(1, _compute_max_magnitude(right))
        case BinaryOperation(left, _, right):
            return _compute_max_magnitude(left) + _compute_max_magnitude(right)
        case Parenthesized(inner) | Negation(inner) | LabelledNode(inner):
            return _compute_max_magnitude(inner)
    assert isinstance(node, int)
    return node

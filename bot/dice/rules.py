"""The syntax tree of a plain dice expression such as 4d6kh3+2, and its evaluation."""

import operator
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from math import inf

from bot.core.dice import Faces, RandomSource, roll_dice

ARITHMETIC_OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}
COMPARISON_OPERATORS: dict[str, Callable[[int, int], bool]] = {
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
}


@dataclass(frozen=True, slots=True)
class Comparison:
    operator: str
    target: int

    def is_satisfied_by(self, value: int) -> bool:
        return COMPARISON_OPERATORS[self.operator](value, self.target)


@dataclass(frozen=True, slots=True)
class KeepDropRule:
    """Keep or drop the highest or lowest dice."""

    keep: bool
    highest: bool
    count: int


@dataclass(frozen=True, slots=True)
class Reroll:
    condition: Comparison
    once: bool = False


@dataclass(frozen=True, slots=True)
class DiceTerm:
    count: int
    sides: int
    is_fate: bool = False
    explodes: bool = False
    selections: tuple[KeepDropRule, ...] = ()
    success_condition: Comparison | None = None
    compounds: bool = False  # A die and its explosions form one value, also when counting successes.
    rerolls: tuple[Reroll, ...] = ()
    minimum: int | None = None
    maximum: int | None = None
    label: str = ""

    def get_face_value(self, face: int) -> int:
        """Return the value of `face`. A Fate die is rolled as a d3 and has the value -1, 0 or 1."""
        return face - 2 if self.is_fate else face

    def get_clamped_value(self, face: int) -> int:
        """Return the value of `face`, clamped to `minimum` and `maximum`."""
        value = self.get_face_value(face)
        if self.minimum is not None:
            value = max(self.minimum, value)
        if self.maximum is not None:
            value = min(self.maximum, value)
        return value

    def get_reroll_faces(self, once: bool) -> frozenset[int]:
        """Return the faces that trigger a reroll: on a die's first roll if `once`, otherwise on a reroll."""
        conditions = [reroll.condition for reroll in self.rerolls if once or not reroll.once]
        if not conditions:
            return frozenset()
        return frozenset(
            face
            for face in range(1, self.sides + 1)
            if any(condition.is_satisfied_by(self.get_face_value(face)) for condition in conditions)
        )

    @property
    def expected_roll_count(self) -> float:
        """The mean number of rolls per die, with rerolls and explosions; `inf` if they never terminate."""
        first_reroll_faces = self.get_reroll_faces(once=True)
        later_reroll_faces = self.get_reroll_faces(once=False)
        accepted_face_count = self.sides - len(later_reroll_faces)
        if not accepted_face_count:
            return inf
        reroll_probability = len(first_reroll_faces) / self.sides
        rolls_per_result = 1 + reroll_probability * self.sides / accepted_face_count
        if not self.explodes or self.sides in later_reroll_faces:
            return rolls_per_result
        if accepted_face_count == 1:  # Only the highest face is accepted, so every result explodes.
            return inf
        explosion_probability = reroll_probability / accepted_face_count
        if self.sides not in first_reroll_faces:
            explosion_probability += 1 / self.sides
        return rolls_per_result / (1 - explosion_probability)

    def has_mixed_outcomes(self, comparison: Comparison) -> bool:
        """Return whether some values of one die satisfy `comparison` and others do not."""
        lowest = self.get_clamped_value(1)
        # A compounding die has no upper bound, so any value above the target will do.
        highest = max(comparison.target + 1, 2) if self.compounds else self.get_clamped_value(self.sides)
        nearest = max(lowest, min(highest, comparison.target))
        return len({comparison.is_satisfied_by(value) for value in (lowest, nearest, highest)}) == 2


@dataclass(frozen=True, slots=True)
class RolledTerm:
    """A rolled `DiceTerm`. Each chain is one die's accepted face followed by those of its explosions."""

    term: DiceTerm
    faces: Faces  # In roll order, including rerolled faces.
    chains: tuple[Faces, ...]
    kept_indices: frozenset[int]
    rerolled_faces: dict[int, Faces]  # Faces discarded by rerolls, by die index.

    @property
    def total(self) -> int:
        term = self.term
        chains = [self.chains[index] for index in self.kept_indices]
        if not (term.success_condition or term.is_fate or term.minimum or term.maximum):
            return sum(map(sum, chains))
        if term.compounds:
            values = [sum(map(term.get_clamped_value, chain)) for chain in chains]
        else:
            values = [term.get_clamped_value(face) for chain in chains for face in chain]
        if term.success_condition:
            return sum(map(term.success_condition.is_satisfied_by, values))
        return sum(values)


@dataclass(frozen=True, slots=True)
class LabelledNode:
    inner: Node
    label: str


@dataclass(frozen=True, slots=True)
class BinaryOperation:
    left: Node
    operator: str
    right: Node


@dataclass(frozen=True, slots=True)
class Parenthesized:
    inner: Node


@dataclass(frozen=True, slots=True)
class Negation:
    inner: Node


Node = int | DiceTerm | RolledTerm | BinaryOperation | Parenthesized | Negation | LabelledNode


@dataclass(frozen=True, slots=True)
class Expression:
    tree: Node
    repeat_count: int = 1
    total_condition: Comparison | None = None
    label: str = ""

    @property
    def is_success_count(self) -> bool:
        return any(isinstance(leaf, DiceTerm) and leaf.success_condition for leaf in iter_leaves(self.tree))


@dataclass(frozen=True, slots=True)
class ExpressionResult:
    """An expression's tree with each `DiceTerm` replaced by a `RolledTerm`, and its total."""

    tree: Node
    total: int


def evaluate_node(node: Node, rng: RandomSource) -> ExpressionResult:
    """Evaluate `node`, rolling dice from left to right. Raise `ZeroDivisionError` if a divisor is 0."""
    match node:
        case DiceTerm():
            rolled_term = _roll_term(node, rng)
            return ExpressionResult(rolled_term, rolled_term.total)
        case BinaryOperation():
            left, right = evaluate_node(node.left, rng), evaluate_node(node.right, rng)
            total = ARITHMETIC_OPERATORS[node.operator](left.total, right.total)
            return ExpressionResult(BinaryOperation(left.tree, node.operator, right.tree), total)
        case Parenthesized():
            inner = evaluate_node(node.inner, rng)
            return ExpressionResult(Parenthesized(inner.tree), inner.total)
        case LabelledNode():
            inner = evaluate_node(node.inner, rng)
            return ExpressionResult(LabelledNode(inner.tree, node.label), inner.total)
        case Negation():
            inner = evaluate_node(node.inner, rng)
            return ExpressionResult(Negation(inner.tree), -inner.total)
    assert isinstance(node, int)
    return ExpressionResult(node, node)


def can_divide_by_zero(node: Node) -> bool:
    """Return whether any divisor in `node` is something other than a single nonzero constant."""
    match node:
        case BinaryOperation():
            first_leaf, *other_leaves = iter_leaves(node.right)
            is_constant = isinstance(first_leaf, int) and first_leaf != 0 and not other_leaves
            if node.operator == "/" and not is_constant:
                return True
            return can_divide_by_zero(node.left) or can_divide_by_zero(node.right)
        case Parenthesized() | Negation() | LabelledNode():
            return can_divide_by_zero(node.inner)
    return False


def iter_leaves(node: Node) -> Iterator[int | DiceTerm | RolledTerm]:
    """Yield the constants and dice terms of `node`, from left to right."""
    match node:
        case BinaryOperation():
            yield from iter_leaves(node.left)
            yield from iter_leaves(node.right)
        case Parenthesized() | Negation() | LabelledNode():
            yield from iter_leaves(node.inner)
        case _:
            yield node


def _roll_term(term: DiceTerm, rng: RandomSource) -> RolledTerm:
    """Roll all dice of `term`, then their rerolls; repeat for the dice that explode."""
    faces: list[int] = []
    chains: list[Faces] = [()] * term.count
    rerolled_faces: dict[int, Faces] = {}
    first_reroll_faces = term.get_reroll_faces(once=True)
    later_reroll_faces = term.get_reroll_faces(once=False)
    active_indices = list(range(term.count))
    while active_indices:
        pending_indices = active_indices
        reroll_faces = first_reroll_faces
        while pending_indices:
            new_faces = roll_dice(rng, len(pending_indices), term.sides)
            faces += new_faces
            reroll_indices = []
            for index, face in zip(pending_indices, new_faces, strict=True):
                if face in reroll_faces:
                    rerolled_faces[index] = (*rerolled_faces.get(index, ()), face)
                    reroll_indices.append(index)
                else:
                    chains[index] += (face,)
            pending_indices = reroll_indices
            reroll_faces = later_reroll_faces
        if not term.explodes:
            break
        active_indices = [index for index in active_indices if chains[index][-1] == term.sides]
    return RolledTerm(term, tuple(faces), tuple(chains), _select_kept_indices(term, chains), rerolled_faces)


def _select_kept_indices(term: DiceTerm, chains: list[Faces]) -> frozenset[int]:
    """Apply `term.selections` in order, and return the indices of the remaining `chains`."""
    indices = list(range(term.count))
    for selection in term.selections:
        indices.sort(key=lambda index: sum(chains[index]))
        count = min(selection.count, len(indices))
        split_index = len(indices) - count if selection.highest else count
        keeps_upper_part = selection.keep == selection.highest
        indices = indices[split_index:] if keeps_upper_part else indices[:split_index]
    return frozenset(indices)

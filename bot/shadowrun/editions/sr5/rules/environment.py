"""Environmental modifiers, which include range. Only the worst counts."""

from collections.abc import Collection, Sequence

from bot.shadowrun.characters.rules.environment import (
    ConditionCategory,
    EnvironmentCondition,
    EnvironmentRules,
)
from bot.shadowrun.characters.rules.pools import Term
from bot.shadowrun.characters.rules.ranges import RangeBand
from bot.shadowrun.characters.rules.senses import Sense

DICE_BY_STEP = (0, -1, -3, -6, -10)


class Sr5EnvironmentRules(EnvironmentRules):
    combination_note = "With range, only the worst counts, and a tie is a step worse. Senses reduce them."

    def compute_terms(
        self, conditions: Sequence[EnvironmentCondition], senses: Collection[Sense], range_index: int | None
    ) -> tuple[Term, ...]:
        """Return a term for each condition. Only the worst has dice, and the first tie adds one step."""
        if range_index is not None and range_index > RangeBand.SHORT:
            conditions = [*conditions, _build_range_condition(RangeBand(range_index))]
        best_terms = {condition.name: condition.build_best_term(senses) for condition in conditions}
        if not best_terms:
            return ()
        (_, worst_term), *other_items = sorted(best_terms.items(), key=lambda item: item[1].dice)
        tie_dice = DICE_BY_STEP[DICE_BY_STEP.index(worst_term.dice) + 1] - worst_term.dice
        terms = [worst_term]
        for name, term in other_items:
            if not term.dice:
                terms.append(term)
            elif term.dice == worst_term.dice:
                terms.append(Term(f"{name} (tied)", tie_dice))
                tie_dice = 0
            else:
                terms.append(Term(f"{name} (not worst)", 0))
        return tuple(terms)


def _build_range_condition(band: RangeBand) -> EnvironmentCondition:
    step = band - RangeBand.SHORT
    dice_by_sense = {Sense.MAGNIFICATION: DICE_BY_STEP[step - 1]}
    return EnvironmentCondition(
        f"{band.label} range", ConditionCategory.RANGE, DICE_BY_STEP[step], dice_by_sense
    )


STRATEGY = Sr5EnvironmentRules()

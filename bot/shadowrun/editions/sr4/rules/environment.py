"""Visibility modifiers, which are cumulative."""

from collections.abc import Collection, Sequence

from bot.shadowrun.characters.rules.environment import EnvironmentCondition, EnvironmentRules
from bot.shadowrun.characters.rules.pools import Term
from bot.shadowrun.characters.rules.senses import Sense


class Sr4EnvironmentRules(EnvironmentRules):
    combination_note = "They add up. Each character uses their best sense."

    def compute_terms(
        self, conditions: Sequence[EnvironmentCondition], senses: Collection[Sense], range_index: int | None
    ) -> tuple[Term, ...]:
        """Ruling: one sense serves for all `conditions`. Flare compensation works with any of them."""
        if Sense.FLARE_COMPENSATION in senses:
            conditions = [
                condition
                for condition in conditions
                if Sense.FLARE_COMPENSATION not in condition.dice_by_sense
            ]
        terms_by_sense = [
            tuple(condition.build_term(sense) for condition in conditions)
            for sense in (None, *Sense)
            if sense is None or sense in senses
        ]
        return max(terms_by_sense, key=lambda terms: sum(term.dice for term in terms))


STRATEGY = Sr4EnvironmentRules()

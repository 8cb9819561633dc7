"""Environmental conditions, and the interface through which they become terms of a pool."""

from abc import abstractmethod
from collections.abc import Collection, Iterable, Sequence
from enum import StrEnum
from functools import cache

import msgspec

from bot.core.value import ValueObject
from bot.shadowrun.characters.rules.character_model import CharacterModel
from bot.shadowrun.characters.rules.pools import PoolSpec, Term, has_term_label
from bot.shadowrun.characters.rules.senses import SENSES_BY_METATYPE, Sense, find_senses
from bot.shadowrun.characters.rules.sheet import Sheet
from bot.shadowrun.characters.rules.skills import Stat
from bot.shadowrun.dice.rules.editions import Edition, EditionStrategy

PERCEPTION = "Perception"
_NON_VISUAL_LABELS = ("hearing", "audio", "listening", "scent", "smell", "taste", "touch")


class ConditionCategory(StrEnum):
    """An environment has at most one condition in each category."""

    VISIBILITY = "visibility"
    LIGHT = "light"
    GLARE = "glare"
    WIND = "wind"
    RANGE = "range"


class EnvironmentCondition(ValueObject, frozen=True):
    name: str
    category: ConditionCategory
    dice: int
    dice_by_sense: dict[Sense, int] = {}  # Each value replaces `dice`.

    def build_term(self, sense: Sense | None) -> Term:
        """Return the term for a character who uses `sense`. It names `sense` if that changes the dice."""
        dice = self.dice_by_sense.get(sense, self.dice) if sense else self.dice
        return Term(self.name if dice == self.dice else f"{self.name} with {sense}", dice)

    def build_best_term(self, senses: Collection[Sense]) -> Term:
        terms = [self.build_term(sense) for sense in (None, *Sense) if sense is None or sense in senses]
        return max(terms, key=lambda term: term.dice)


class EnvironmentRules(EditionStrategy):
    module_name = "rules.environment"
    combination_note: str  # The sentence that explains to a table how conditions combine.

    @abstractmethod
    def compute_terms(
        self, conditions: Sequence[EnvironmentCondition], senses: Collection[Sense], range_index: int | None
    ) -> tuple[Term, ...]:
        """Return the terms for `conditions`. A term has 0 dice if `senses` cancel it.

        `range_index` is a `RangeBand`, or None. It counts only where range is an environmental modifier.
        """


@cache
def load_conditions(edition: Edition) -> dict[str, EnvironmentCondition]:
    """Return the conditions that a GM can set, by name. An entry of the file serves each of its `names`."""
    return {
        name: msgspec.convert(
            {"name": name, **{key: value for key, value in entry.items() if key != "names"}},
            EnvironmentCondition,
        )
        for entry in edition.read_toml("environment")["conditions"]
        for name in entry["names"]
    }


def list_senses(model: CharacterModel, item_names: Iterable[str]) -> set[Sense]:
    """Return the senses from the metatype, and those that an effect, a quality or `item_names` names."""
    sheet = model.sheet
    names = [
        *(
            effect.source
            for effect in (*sheet.effects, *model.state.effects)
            if not _is_penalty(effect.modifiers)
        ),
        *(quality.name for quality in sheet.qualities),
        *item_names,
    ]
    return set(find_senses("; ".join([SENSES_BY_METATYPE.get(sheet.metatype, ""), *names])))


def _is_penalty(modifiers: dict[str, int]) -> bool:
    """Return whether `modifiers` has a negative value. An effect `low light` at -2 dice is not a sense."""
    return any(amount < 0 for amount in modifiers.values())


def is_visual_perception(pool_spec: PoolSpec, sheet: Sheet) -> bool:
    """Return whether `pool_spec` is a Perception test, unless its specialisation or a label is non-visual."""
    if pool_spec.skill != PERCEPTION or pool_spec.attributes not in ((), (Stat.INTUITION,)):
        return False
    terms = list(pool_spec.modifiers)
    if pool_spec.is_specialised:
        terms.append(Term(sheet.get_skill(PERCEPTION).specialisation, 0))
    return not any(has_term_label(terms, label) for label in _NON_VISUAL_LABELS)

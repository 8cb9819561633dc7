"""The catalogue of complex forms, and the pool and fading of threading one."""

from functools import cache

import msgspec

from bot.shadowrun.characters.rules.character_model import CharacterModel
from bot.shadowrun.characters.rules.damage import DamageAmount
from bot.shadowrun.characters.rules.limits import MAX_RATING
from bot.shadowrun.characters.rules.pools import Pool, PoolPurpose, build_pool, build_skill_pool_spec
from bot.shadowrun.characters.rules.skills import Stat
from bot.shadowrun.dice.rules.editions import Edition
from bot.shadowrun.dice.rules.limits import Limit, LimitType
from bot.shadowrun.editions.sr5.rules.matrix_actions import MatrixAction
from bot.shadowrun.magic.rules.casting import build_drain_amount

MAX_LEVEL_PER_RESONANCE = 3
MIN_FADING_VALUE = 2


class ComplexForm(MatrixAction, frozen=True):
    fading: int = 0  # Added to the Level.
    is_sustained: bool = False
    modifiers_per_net_hit: dict[str, int] = {}  # Applied to the target while the form is sustained.
    notes_by_net_hits: tuple[str, ...] = ()  # From 1 net hit. The last also applies to more.

    def compute_modifiers(self, net_hits: int) -> dict[str, int]:
        return {name: step * min(net_hits, MAX_RATING) for name, step in self.modifiers_per_net_hit.items()}

    def get_minimum_level(self, subject: CharacterModel) -> int:
        """Return the current rating of the attribute that this form raises on `subject`, or else 1."""
        raised_names = [name for name, step in self.modifiers_per_net_hit.items() if step > 0]
        return max(map(subject.get_effective_rating, raised_names), default=1)

    def get_success_note(self, net_hits: int) -> str:
        return self.notes_by_net_hits[:net_hits][-1] if self.notes_by_net_hits else self.note


@cache
def load_complex_forms() -> dict[str, ComplexForm]:
    return {
        name: msgspec.convert({"name": name, **fields}, ComplexForm)
        for name, fields in Edition.SR5.read_toml("complex_forms").items()
    }


def build_threading_pool(model: CharacterModel, form: ComplexForm, level: int, noise: int) -> Pool:
    """Return Software + Resonance [Level]. Ruling: noise applies, but no other Matrix modifier does."""
    pool_spec = build_skill_pool_spec(model.sheet, "Software", form.name)._replace(
        attributes=(Stat.RESONANCE,), limit=Limit(LimitType.LEVEL, level)
    )
    return build_pool(model, pool_spec, PoolPurpose.TEST).with_term("noise", -noise)


def calculate_fading(form: ComplexForm, level: int, hits: int, resonance: int) -> DamageAmount:
    """Return the fading, which is Physical if `hits`, after the limit, exceed `resonance`."""
    return build_drain_amount(max(MIN_FADING_VALUE, level + form.fading), hits, resonance)

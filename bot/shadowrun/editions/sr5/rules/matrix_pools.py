"""The pools of Matrix actions, defence and resistance."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from bot.core.value import ValueObject
from bot.shadowrun.characters.rules.character_model import CharacterModel
from bot.shadowrun.characters.rules.effects import ModifierTarget
from bot.shadowrun.characters.rules.limit_rules import LimitRules
from bot.shadowrun.characters.rules.pools import Pool, PoolPurpose, PoolSpec, Term, build_pool
from bot.shadowrun.characters.rules.skills import Stat
from bot.shadowrun.editions.sr5.rules.matrix_actions import MatrixAction, MatrixEffect

MATRIX_DEFENCE = "Matrix defence"  # A modifier target.
SILENT_MODIFIER = -2
GRID_MODIFIER = -2
MODIFIER_BY_MARK_COUNT = {1: 0, 2: -4, 3: -10}
NOISE_BY_DISTANCE = {"up to 100 m": 0, "up to 1 km": 1, "up to 10 km": 3, "up to 100 km": 5, "over 100 km": 8}
MAX_ZONE_NOISE = 6
MAX_NOISE_REDUCTION = 12


class Connection(ValueObject, frozen=True):
    """The circumstances that modify every Matrix action of a persona."""

    distance_noise: Annotated[int, Meta(ge=0, le=max(NOISE_BY_DISTANCE.values()))] = 0
    zone_noise: Annotated[int, Meta(ge=0, le=MAX_ZONE_NOISE)] = 0
    noise_reduction: Annotated[int, Meta(ge=0, le=MAX_NOISE_REDUCTION)] = 0
    is_silent: bool = False
    is_on_public_grid: bool = False
    is_across_grids: bool = False

    @property
    def noise(self) -> int:
        return max(0, self.distance_noise + self.zone_noise - self.noise_reduction)

    @property
    def terms(self) -> tuple[Term, ...]:
        terms = (
            Term("noise", -self.noise),
            Term("running silent", SILENT_MODIFIER * self.is_silent),
            Term("public grid", GRID_MODIFIER * self.is_on_public_grid),
            Term("another grid", GRID_MODIFIER * self.is_across_grids),
        )
        return tuple(term for term in terms if term.dice)


def has_icon(model: CharacterModel) -> bool:
    return model.has_rating(Stat.FIREWALL) or model.has_rating(Stat.DEVICE_RATING)


def build_rating_term(model: CharacterModel, name: str) -> Term:
    """Return the effective rating `name`. Device Rating replaces a missing one, except Attack and Sleaze."""
    if not (model.has_rating(name) or name in (Stat.ATTACK, Stat.SLEAZE)):
        name = Stat.DEVICE_RATING
    return Term(name, model.get_effective_rating(name))


def build_rating_pool(
    model: CharacterModel, rating_names: Iterable[str], purpose: PoolPurpose, *modifier_targets: str
) -> Pool:
    """Return a pool of `rating_names` with no limit, hot sim bonus or noise."""
    terms = tuple(build_rating_term(model, name) for name in rating_names)
    pool_spec = PoolSpec(modifiers=terms, has_explicit_ratings=True, modifier_targets=modifier_targets)
    return build_pool(replace(model, rigger=None, operator=None, vehicle=None), pool_spec, purpose)


def build_defence_pool(model: CharacterModel, action: MatrixAction) -> Pool:
    return build_rating_pool(model, action.defence, PoolPurpose.TEST, MATRIX_DEFENCE)


def build_resistance_pool(model: CharacterModel) -> Pool:
    return build_rating_pool(model, (Stat.DEVICE_RATING, Stat.FIREWALL), PoolPurpose.ENDURANCE)


def build_action_pool(
    model: CharacterModel, action: MatrixAction, connection: Connection, mark_count: int = 1
) -> Pool:
    """Return the pool of `action`, which must have a limit. IC and hosts roll twice their rating."""
    assert action.limit
    if action.is_ic_attack or (model.sheet.is_software and not model.sheet.skills):
        pool = build_rating_pool(model, (Stat.DEVICE_RATING, Stat.DEVICE_RATING), PoolPurpose.TEST)
        if model.sheet.is_host or model.sheet.is_ic:
            terms = (
                Term("host rating", term.dice) if term.name == Stat.DEVICE_RATING else term
                for term in pool.terms
            )
            pool = replace(pool, terms=tuple(terms))
    else:
        uses_device_rating = model.sheet.is_software and not model.has_rating(action.attribute)
        pool_spec = PoolSpec(
            action.skill,
            is_specialised=model.sheet.get_skill(action.skill).specialisation.casefold()
            == action.name.casefold(),
            attributes=(Stat.DEVICE_RATING if uses_device_rating else action.attribute,),
            modifier_targets=(ModifierTarget.MATRIX,),
        )
        pool = build_pool(model, pool_spec, PoolPurpose.TEST)
    limit = LimitRules.load(model.sheet.edition).compute_limit(model, action.limit)
    pool = replace(pool, terms=(*pool.terms, *connection.terms), limit=limit)
    if MatrixEffect.MARK in action.effects:
        return pool.with_term("extra marks", MODIFIER_BY_MARK_COUNT[mark_count])
    return pool

"""Resolve pool text against a character's sheet and effects."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

from bot.core.errors import UserError
from bot.shadowrun.characters.actions.character_models import find_owner, get_character_model, get_empty_model
from bot.shadowrun.characters.actions.delays import add_delay_effect
from bot.shadowrun.characters.actions.environment import add_perception_terms
from bot.shadowrun.characters.parse.pool_limits import is_numeric_pool
from bot.shadowrun.characters.parse.pools import infer_pool_purpose, parse_pool
from bot.shadowrun.characters.rules.character_model import EMPTY_MODELS
from bot.shadowrun.characters.rules.pools import Pool, PoolPurpose, UntrainedSkillError, build_pool
from bot.shadowrun.characters.rules.programs import Program
from bot.shadowrun.characters.rules.sheet import MissingStatError
from bot.shadowrun.dice.actions.presets import get_edition
from bot.shadowrun.dice.rules.editions import Edition
from bot.table import character_access
from bot.table.state import Table
from bot.table.visibility import Participant

MAX_POOL_DICE = 100


def resolve_pool(
    table: Table,
    participant: Participant,
    text: str,
    purpose: PoolPurpose | None = None,
    *modifier_targets: str,
) -> Pool:
    """Parse `text` and build the pool for `participant`. If `purpose` is None, infer it from `text`."""
    if purpose is None and is_numeric_pool(text):
        return _build_numeric_pool(text, get_edition(table))
    model = get_character_model(table, participant)
    try:
        with translate_missing_stat(participant):
            pool_spec = parse_pool(text, model.sheet)
            if modifier_targets:
                pool_spec = pool_spec._replace(modifier_targets=pool_spec.modifier_targets + modifier_targets)
            if Program.COMMAND in pool_spec.attributes and model.sheet.is_vehicle:
                # Remote control uses the owner's ratings.
                model = get_character_model(table, find_owner(table, participant) or participant)
            purpose = purpose or infer_pool_purpose(pool_spec, model.sheet.edition)
            if purpose is PoolPurpose.TEST:
                model = add_delay_effect(table, participant, model)
            pool = build_pool(model, pool_spec, purpose)
            return validate_pool_size(add_perception_terms(table, participant, model, pool_spec, pool))
    except UserError:
        if table.viewer.can_see_sheet(participant):
            raise
    # The original error could reveal a hidden sheet, so report only errors that an empty sheet also gives.
    parse_pool(text, get_empty_model(table).sheet)
    raise character_access.build_roll_error(table, participant)


def validate_pool_size(pool: Pool) -> Pool:
    if pool.size > MAX_POOL_DICE:
        raise UserError(f"That comes to {pool.size:,} dice, and a pool has {MAX_POOL_DICE} at most.")
    return pool


@contextmanager
def translate_missing_stat(participant: Participant) -> Iterator[None]:
    """Convert `MissingStatError` and `UntrainedSkillError` to a `UserError` about `participant`."""
    try:
        yield
    except MissingStatError as stat_name:
        if not participant.character_id:
            raise UserError(
                f"That needs {stat_name}, and you have no character here. "
                "Give a number, or use /character create."
            ) from None
        raise UserError(
            f"{participant.name}'s sheet has no {stat_name}. Add it with /character set."
        ) from None
    except UntrainedSkillError as skill_name:
        raise UserError(
            f"{skill_name} forbids defaulting, and the sheet has no rating in it. "
            "Add one with /character set."
        ) from None


@lru_cache(maxsize=1024)
def _build_numeric_pool(text: str, edition: Edition) -> Pool:
    """Build the pool for a bare number. It is the commonest pool and uses no sheet, so it is cached."""
    model = EMPTY_MODELS[edition]
    return validate_pool_size(build_pool(model, parse_pool(text, model.sheet), PoolPurpose.TEST))


def require_odds_access(table: Table, opponent: Participant) -> None:
    """Raise `UserError` if odds against `opponent` would reveal a pool that the user may not see."""
    if not table.viewer.can_see_sheet(opponent):
        raise UserError("Those odds would give an NPC's pool away. Leave out opponent, and guess a number.")

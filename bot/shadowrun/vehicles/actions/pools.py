"""The pool of a vehicle test."""

from msgspec.structs import replace

from bot.core.errors import UserError
from bot.shadowrun.characters.actions import character_models
from bot.shadowrun.characters.actions.character_models import get_character_model
from bot.shadowrun.characters.actions.environment import compute_sight_terms
from bot.shadowrun.characters.actions.pools import translate_missing_stat
from bot.shadowrun.characters.rules import driving
from bot.shadowrun.characters.rules.pools import Pool, PoolPurpose, PoolSpec, build_pool
from bot.shadowrun.dice.actions import presets
from bot.shadowrun.vehicles.actions import seats
from bot.table.state import Table
from bot.table.visibility import Participant


def get_driving_rules(table: Table) -> driving.DrivingRules:
    return driving.load_driving_rules(presets.get_edition(table))


def validate_chases_supported(table: Table) -> None:
    if not get_driving_rules(table).has_chases:
        raise UserError(
            f"In {presets.get_edition(table).book_name}, chases and their stunts are left to the table. "
            "Use /vehicle test without stunt, or /vehicle ram."
        )


def build_vehicle_pool(table: Table, vehicle: Participant) -> Pool:
    """Return the pool of the driver of `vehicle`, of its jumped-in rigger, or else of its Pilot."""
    model = get_character_model(table, vehicle)
    skill = driving.get_driving_skill(model.driver or model.controller or model) or seats.get_usual_skill(
        model
    )
    with translate_missing_stat(seats.get_roller(table, vehicle)):
        pool = build_pool(model, PoolSpec(skill), PoolPurpose.TEST)
    driver = character_models.find_driver(table, vehicle)
    if not (driver and model.driver):
        return pool
    return replace(pool, terms=(*pool.terms, *compute_sight_terms(table, model.driver, driver)))

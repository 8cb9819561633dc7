"""Store the scene's environmental conditions, and apply them to a character."""

from msgspec.structs import replace

from bot.core import validation
from bot.shadowrun.characters.parse.environment import parse_condition_names, validate_distinct_categories
from bot.shadowrun.characters.rules.character_model import CharacterModel
from bot.shadowrun.characters.rules.environment import (
    ConditionCategory,
    EnvironmentCondition,
    EnvironmentRules,
    is_visual_perception,
    list_senses,
    load_conditions,
)
from bot.shadowrun.characters.rules.pools import Pool, PoolSpec, Term
from bot.shadowrun.characters.rules.senses import Sense, list_equipment_notes
from bot.shadowrun.dice.actions.presets import get_edition
from bot.shadowrun.dice.rules.editions import Edition
from bot.table import gear, records
from bot.table.permissions import require_gm
from bot.table.rows import Row
from bot.table.state import Table
from bot.table.visibility import Participant


class Environment(Row, frozen=True, tag="shadowrun.environment"):
    edition: Edition  # The conditions apply only while the table has this edition.
    condition_names: tuple[str, ...]

    def validate_import(self, table: Table) -> None:
        for name in self.condition_names:
            validation.validate_choice("condition", name, load_conditions(self.edition))
        validate_distinct_categories(self.condition_names, self.edition)


def set_conditions(table: Table, text: str) -> None:
    """Replace the scene's conditions with those in `text`."""
    require_gm(table, "set the environment")
    edition = get_edition(table)
    if names := parse_condition_names(text, edition):
        table.put_row(Environment(edition, names))
    elif environment := table.find_row(Environment):
        table.delete_row(environment)


def list_conditions(table: Table) -> list[EnvironmentCondition]:
    environment = table.find_row(Environment)
    if not environment or environment.edition is not get_edition(table):
        return []
    return [load_conditions(environment.edition)[name] for name in environment.condition_names]


def list_character_senses(table: Table, model: CharacterModel, participant: Participant) -> set[Sense]:
    """Return the senses of `model`, including those in the gear list and notes of `participant`."""
    if not participant.character_id:
        return set()
    return list_senses(model, list_equipment_names(table, participant))


def list_equipment_names(table: Table, participant: Participant) -> list[str]:
    """Return the items in the gear list of `participant`, and the equipment lines of their notes."""
    if not participant.character_id:
        return []
    item_names = [name for name, quantity in gear.get_items(table, participant).items() if quantity]
    return [*item_names, *list_equipment_notes(records.get_note_lines(table, participant))]


def add_perception_terms(
    table: Table, participant: Participant, model: CharacterModel, pool_spec: PoolSpec, pool: Pool
) -> Pool:
    """Return `pool` with the environment's terms if `pool_spec` is a visual Perception test."""
    if not is_visual_perception(pool_spec, model.sheet):
        return pool
    return replace(pool, terms=(*pool.terms, *compute_sight_terms(table, model, participant)))


def compute_sight_terms(table: Table, model: CharacterModel, participant: Participant) -> tuple[Term, ...]:
    """Return the terms for melee or visual Perception, which ignore wind and range.

    There are none in astral space or in the Matrix.
    """
    conditions = [
        condition for condition in list_conditions(table) if condition.category is not ConditionCategory.WIND
    ]
    if not conditions or model.is_astral_or_vr or model.sheet.is_software:
        return ()
    senses = list_character_senses(table, model, participant)
    return EnvironmentRules.load(get_edition(table)).compute_terms(conditions, senses, None)

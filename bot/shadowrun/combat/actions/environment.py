"""The environment's terms in an attack pool."""

from bot.shadowrun.characters.actions import environment
from bot.shadowrun.characters.parse.catalog import get_catalog_index
from bot.shadowrun.characters.rules.character_model import CharacterModel
from bot.shadowrun.characters.rules.environment import EnvironmentRules
from bot.shadowrun.characters.rules.pools import Term
from bot.shadowrun.characters.rules.senses import Sense, find_senses
from bot.shadowrun.characters.rules.weapons import Weapon
from bot.table import records
from bot.table.state import Table
from bot.table.visibility import Participant

MIN_SMARTLINK_BONUS = 2  # A lower `Weapon.bonus` may be a laser sight.


def compute_environment_terms(
    table: Table, model: CharacterModel, weapon: Weapon, range_index: int | None, attacker: Participant
) -> tuple[Term, ...]:
    """Return the terms for an attack with `weapon`. `model` is that of `attacker`.

    `range_index` is a `RangeBand`, or None. The terms include it only in an edition where range is an
    environmental modifier. A term has 0 dice if a sense cancels it.
    """
    if weapon.is_program:
        return ()
    if weapon.melee:
        return environment.compute_sight_terms(table, model, attacker)
    conditions = environment.list_conditions(table)
    senses = _list_ranged_senses(table, model, weapon, attacker) if conditions or range_index else set()
    return EnvironmentRules.load(model.sheet.edition).compute_terms(conditions, senses, range_index)


def _list_ranged_senses(
    table: Table, model: CharacterModel, weapon: Weapon, attacker: Participant
) -> set[Sense]:
    """Return the senses of `attacker` and `weapon`. A character's smartlink needs a smartgun."""
    note_lines = records.get_note_lines(table, attacker) if attacker.character_id else ()
    accessory_notes = (
        line for line in note_lines if line.casefold().startswith(f"{weapon.name}:".casefold())
    )
    description = "; ".join([weapon.name, weapon.pool, *accessory_notes]).casefold()
    senses = environment.list_character_senses(table, model, attacker)
    entry = get_catalog_index(model.sheet.edition).weapons.find_entry(weapon.name)
    if not ("smartgun" in description or (entry and entry.smartgun)):
        senses.discard(Sense.SMARTLINK)
    if weapon.modes and weapon.bonus >= MIN_SMARTLINK_BONUS:
        senses.add(Sense.SMARTLINK)
    return senses.union(find_senses(description))

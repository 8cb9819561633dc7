"""Changing a table's rule set. A character keeps a sheet for each edition."""

from bot.core.errors import UserError
from bot.shadowrun.characters.actions.character_models import SheetRow, StateRow, swap_sheets
from bot.shadowrun.dice.actions.presets import Preset, get_edition
from bot.shadowrun.dice.rules.rulesets import RULE_SETS
from bot.table import pending_rolls, rolls
from bot.table.fight_row import FightRow
from bot.table.permissions import require_gm
from bot.table.rolls import Roll
from bot.table.state import Table


def set_preset(table: Table, name: str) -> bool:
    """Select the rule set `name`. Return whether that changes the edition."""
    require_gm(table, "change the rule set")
    edition = RULE_SETS[name].edition
    if edition is get_edition(table):
        table.put_row(Preset(name))
        return False
    _end_rolls(table)
    for row in {row.id: row for row in (*table.list_rows(SheetRow), *table.list_rows(StateRow))}.values():
        swap_sheets(table, row, edition)
    table.put_row(Preset(name))
    for state_row in table.list_rows(StateRow):
        state_row.repair_references(table)
    return True


def _end_rolls(table: Table) -> None:
    """Ensure that no roll of the previous edition can still change a sheet."""
    if table.find_row(FightRow):
        raise UserError("The edition cannot change during a fight. End it first, with /init end.")
    if pending_rolls.list_pending_rolls(table, table.viewer):
        raise UserError("The edition cannot change while a roll is unanswered. /waiting has it.")
    for roll in table.list_rows(Roll):
        if roll.is_pending:
            table.delete_row(roll)
        else:
            rolls.store_or_discard_roll(table, roll.as_closed())

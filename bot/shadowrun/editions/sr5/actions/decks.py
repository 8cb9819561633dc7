"""Swapping two of a cyberdeck's attributes."""

from bot.core.errors import UserError
from bot.shadowrun.characters.actions.actors import get_actor_model
from bot.shadowrun.characters.actions.character_models import set_sheet
from bot.shadowrun.characters.rules.skills import Stat
from bot.shadowrun.checks.rules.violations import ActionViolation
from bot.shadowrun.editions.sr5.rules import decks
from bot.shadowrun.initiative.actions import action_tracking
from bot.shadowrun.initiative.rules.combatant import ActionType
from bot.table import characters
from bot.table.state import Table
from bot.table.visibility import Participant


def swap_attributes(table: Table, decker: Participant, first: Stat, second: Stat) -> ActionViolation | None:
    """Swap `first` and `second` as a Free Action. Return the violation if `decker` has none to spend."""
    characters.validate_not_retired(table, decker)
    model = get_actor_model(table, decker, "reconfigure a deck")
    if not decks.has_deck(model.sheet):
        raise UserError(f"{decker.name} has no cyberdeck.")
    if model.is_crashed:
        raise UserError(f"{decker.name}'s deck is bricked. /heal with track:matrix repairs it.")
    set_sheet(table, decker, decks.swap_attributes(model.sheet, first, second))
    return action_tracking.spend_actions(table, decker, [ActionType.FREE])

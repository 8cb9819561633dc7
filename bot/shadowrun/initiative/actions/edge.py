"""Spending Edge on Initiative. Each edition defines its uses."""

from abc import abstractmethod
from collections.abc import Mapping
from typing import ClassVar, NamedTuple

from bot.core.errors import UserError
from bot.core.formatting import format_list, truncate_text
from bot.core.name_matching import find_exact_name
from bot.shadowrun.characters.actions.edge import spend_point_for_dice
from bot.shadowrun.dice.actions import presets
from bot.shadowrun.dice.rules.editions import EditionStrategy
from bot.shadowrun.initiative.actions import combatants, fight_state
from bot.shadowrun.initiative.rules.combatant import Combatant
from bot.shadowrun.initiative.rules.fight import Fight
from bot.table.state import Table
from bot.table.visibility import Participant


class EdgeRequest(NamedTuple):
    fight: Fight
    combatant: Combatant
    character_name: str
    edge_rating: int


class EdgeResult(NamedTuple):
    fight: Fight
    description: str  # What the character does, such as `goes first`.
    rolled_combatant: Combatant | None = None  # The combatant just after the roll, if dice were added.


class InitiativeEdgeActions(EditionStrategy):
    module_name = "actions.initiative_edge"

    hints_by_use: ClassVar[Mapping[str, str]]

    @abstractmethod
    def apply_use(self, table: Table, use: str, request: EdgeRequest) -> EdgeResult:
        """Apply `use`, a key of `hints_by_use`. Raise `UserError` if it would have no effect."""


def get_edge_actions(table: Table) -> InitiativeEdgeActions:
    return InitiativeEdgeActions.load(presets.get_edition(table))


def spend_initiative_edge(table: Table, use_text: str, name: str | None) -> tuple[Participant, EdgeResult]:
    """Spend a point of Edge on `use_text`. Raise `UserError` if it would have no effect."""
    actions = get_edge_actions(table)
    use = find_exact_name(use_text, actions.hints_by_use)
    if not use:
        accepted_uses = format_list(actions.hints_by_use, "or")
        raise UserError(f"The use option must be {accepted_uses}, not “{truncate_text(use_text, 40)}”.")
    fight, combatant, character = combatants.get_controlled_combatant(table, name)
    if combatant.stats.vehicle_id:
        vehicle = fight.find_by_id(combatant.stats.vehicle_id)
        if not vehicle or vehicle.has_left:
            raise UserError(f"{character.name} has jumped into a vehicle that is not in this fight.")
        combatant = vehicle
    if not combatant.stats.can_act:
        raise UserError(f"{character.name} is unconscious or incapacitated, and cannot act.")
    edge_rating = spend_point_for_dice(table, character.participant)
    result = actions.apply_use(table, use, EdgeRequest(fight, combatant, character.name, edge_rating))
    fight_state.save_fight(table, result.fight)
    return character.participant, result

"""Views for the notices above the tracker."""

from collections.abc import Sequence

from bot.shadowrun.characters.actions.character_models import get_character_model
from bot.shadowrun.characters.rules.effects import MANUAL_INITIATIVE_SOURCE
from bot.shadowrun.dice.rules.edge import EdgePool
from bot.shadowrun.initiative.actions import fight_state
from bot.shadowrun.initiative.rules.combatant import Combatant
from bot.table.state import Table
from bot.table.views import View
from bot.table.visibility import Participant, Viewer


class InitiativeRollView(View, frozen=True):
    combatant: Combatant
    pass_number: int
    edge: EdgePool | None  # None unless Edge was spent on the roll.


def project_initiative_roll(
    participant: Participant, table: Table, viewer: Viewer
) -> InitiativeRollView | None:
    if not viewer.can_see_sheet(participant):
        return None
    fight = fight_state.load_fight(table)
    combatant = fight_state.find_combatant(fight, participant)
    assert combatant
    edge = get_character_model(table, participant).edge if combatant.dice_result.edge_use else None
    return InitiativeRollView(combatant, fight.pass_number, edge)


def is_change_immediate(participant: Participant, table: Table) -> bool:
    """Return whether the entered Initiative applies to this turn, as it always does if it is an effect."""
    if fight_state.get_rules(table).applies_ratings_immediately:
        return True
    return get_character_model(table, participant).find_effect(MANUAL_INITIATIVE_SOURCE) is not None


def list_squad_names(members: Sequence[Participant]) -> list[str]:
    """Return the names for a notice about `members`, which is public unless the first of them is hidden."""
    return [member.name for member in members if members[0].is_unseen or not member.is_unseen]


def is_character_public(participant: Participant, table: Table) -> bool:
    return table.public_viewer.can_see_character(participant)

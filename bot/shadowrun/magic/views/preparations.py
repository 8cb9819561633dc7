"""Views of alchemical preparations."""

from bot.shadowrun.combat.views.secondary_damage import OpposedActionView, project_opposed_action
from bot.shadowrun.magic.actions.preparations import PreparationRoll, list_preparations
from bot.shadowrun.magic.rules.preparations import Preparation
from bot.table import fights
from bot.table.state import Table
from bot.table.views import View
from bot.table.visibility import Viewer


class PreparationRollView(View, frozen=True):
    action: OpposedActionView
    preparation: Preparation | None  # None if the viewer cannot see the alchemist's sheet.
    reagents: int
    alchemist_id: int | None
    can_activate: bool
    evicted: Preparation | None


class ActivationFormView(View, frozen=True):
    preparation: Preparation
    target_names: list[str]


def project_preparation_roll(roll: PreparationRoll, table: Table, viewer: Viewer) -> PreparationRollView:
    is_visible = viewer.can_see_sheet(roll.initiator)
    return PreparationRollView(
        project_opposed_action(roll, table, viewer),
        roll.preparation if is_visible else None,
        roll.reagents if is_visible else 0,
        roll.initiator.character_id,
        can_activate=is_visible and roll.preparation in list_preparations(table, roll.initiator),
        evicted=roll.evicted if is_visible else None,
    )


def project_activation_form(preparation: Preparation, table: Table) -> ActivationFormView:
    return ActivationFormView(preparation, fights.list_target_names(table))


def project_preparations(table: Table, character_name: str | None) -> tuple[Preparation, ...]:
    """Return the preparations of the acting character, whom the user must control."""
    return list_preparations(table, fights.get_acting_participant(table, character_name))

"""The view of a test to put out a fire."""

from bot.shadowrun.checks.rules.violations import ActionViolation
from bot.shadowrun.checks.views.pool_tests import ResultView, project_result
from bot.shadowrun.checks.views.subrolls import EdgeOfferView, project_edge_offers
from bot.shadowrun.combat.actions.burning import ExtinguishTest
from bot.shadowrun.combat.views.next_actions import NextActionsView, project_next_actions
from bot.table.state import Table
from bot.table.views import View
from bot.table.visibility import Viewer


class ExtinguishTestView(View, frozen=True):
    result: ResultView
    burning_character_id: int | None  # None if the fire is out.
    remaining_damage: int | None  # None if the viewer cannot see the sheet.
    violation: ActionViolation | None
    edge_offers: list[EdgeOfferView]
    next_actions: NextActionsView


def project_extinguish_test(test: ExtinguishTest, table: Table, viewer: Viewer) -> ExtinguishTestView:
    return ExtinguishTestView(
        result=project_result(test, 0, table, viewer),
        burning_character_id=test.initiator.character_id if test.remaining_damage else None,
        remaining_damage=test.remaining_damage if viewer.can_see_sheet(test.initiator) else None,
        violation=test.violation,
        edge_offers=project_edge_offers(test, table, viewer),
        next_actions=project_next_actions(test, table),
    )

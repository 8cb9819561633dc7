"""The view of a surprise test."""

from bot.shadowrun.checks.views.subrolls import (
    EdgeOfferView,
    SubrollView,
    project_edge_offers,
    project_subroll,
)
from bot.shadowrun.dice.rules.evaluation import Evaluation
from bot.shadowrun.initiative.actions.combatants import list_squad_in_fight
from bot.shadowrun.initiative.actions.surprise import AMBUSH_BONUS, SurpriseTest
from bot.table.state import Table
from bot.table.views import View
from bot.table.visibility import Viewer


class SurpriseResultView(View, frozen=True):
    names: list[str]  # One combatant, or the members of a squad.
    subroll: SubrollView
    evaluation: Evaluation
    is_ambusher: bool
    is_npc_roll: bool  # An NPC's faces are not listed even for a GM, to keep the card short.


class SurpriseTestView(View, frozen=True):
    ranked_results: list[SurpriseResultView]
    edge_offers: list[EdgeOfferView]
    threshold: int | None  # None if combatants compare their hits.


def project_surprise_test(test: SurpriseTest, table: Table, viewer: Viewer) -> SurpriseTestView:
    results = [
        SurpriseResultView(
            names=[member.name for member in list_squad_in_fight(table, subroll.participant)],
            subroll=project_subroll(subroll, table, viewer),
            evaluation=test.evaluate_subroll(index),
            is_ambusher=AMBUSH_BONUS in subroll.pool.terms,
            is_npc_roll=subroll.participant.is_npc,
        )
        for index, subroll in enumerate(test.subrolls)
        if viewer.can_see_character(subroll.participant)
    ]
    results.sort(key=lambda result: -result.evaluation.hits)
    return SurpriseTestView(results, project_edge_offers(test, table, viewer), test.get_threshold(0))

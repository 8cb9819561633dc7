"""The view of a Matrix roll. Players get no NPC's hits, which would add up to a score or show a rating."""

from msgspec.structs import replace

from bot.shadowrun.characters.actions.character_models import get_character_model
from bot.shadowrun.characters.rules.character_model import CharacterModel
from bot.shadowrun.checks.actions.log_payloads import SubrollRole
from bot.shadowrun.checks.rules.violations import ActionViolation
from bot.shadowrun.checks.views.pool_tests import ResultView, project_result
from bot.shadowrun.checks.views.subrolls import EdgeOfferView, project_edge_offers
from bot.shadowrun.combat.views.next_actions import NextActionsView, project_next_actions
from bot.shadowrun.combat.views.secondary_damage import SecondaryDamageView, project_secondary_damage
from bot.shadowrun.editions.sr5.actions import matrix_state
from bot.shadowrun.editions.sr5.actions.matrix_rolls import (
    ACTOR_INDEX,
    EventType,
    MatrixEvent,
    MatrixRoll,
    StepType,
)
from bot.shadowrun.initiative.actions import action_tracking
from bot.table.state import Table
from bot.table.views import RollReference, View, project_roll_reference
from bot.table.visibility import Viewer

# Renderers may not import actions, so they take `EventType` from here.
__all__ = ["EventType", "EventView", "MatrixRollView", "project_matrix_roll"]

# These are shown even if their subject is an NPC.
_OBSERVABLE_EVENT_TYPES = (EventType.CRASHED, EventType.REBOOTED, EventType.DETECTED, EventType.CONVERGED)


class EventView(View, frozen=True):
    type: EventType
    subject_name: str
    other_name: str
    amount: int
    attribute: str
    model: CharacterModel | None  # Set for damage, to show the tracks.
    is_ic_crash: bool


class MatrixRollView(View, frozen=True):
    roll: RollReference
    actor_name: str
    target_name: str
    action_name: str  # Empty if the viewer cannot see the actor's sheet.
    result: ResultView | None
    defence: ResultView | None
    is_success: bool | None  # None until it is decided, and for an action with no test or outcome.
    fact_count: int
    note: str
    events: list[EventView]
    damage: list[SecondaryDamageView]
    damaged_npc_names: list[str]  # Those whose resistance the viewer cannot see.
    overwatch_score: int | None
    responder_name: str  # Empty once the roll is resolved.
    is_awaiting_defence: bool
    offers_full_defence: bool
    violation: ActionViolation | None
    edge_offers: list[EdgeOfferView]
    next_actions: NextActionsView


def project_matrix_roll(roll: MatrixRoll, table: Table, viewer: Viewer) -> MatrixRollView:
    entry, target = roll.entry, roll.target
    sees_actor = viewer.can_see_sheet(roll.actor)
    is_decided = all(step.type is not StepType.OUTCOME for step in roll.steps)
    has_succeeded = is_decided and roll.is_success and sees_actor
    is_defence_rolled = roll.defence_index is not None
    # The facts from an illegal action would reveal the defender's hits.
    sees_facts = has_succeeded and entry.net_hits_per_fact and (viewer.is_gm or not entry.is_illegal)
    is_defender_next = roll.is_awaiting_defence and target is not None
    return MatrixRollView(
        roll=project_roll_reference(roll),
        actor_name=viewer.get_visible_name(roll.actor),
        target_name=viewer.get_visible_name(target) if target else "",
        action_name=entry.name if sees_actor else "",
        result=_project_subroll(roll, ACTOR_INDEX if roll.has_test else None, table, viewer),
        defence=_project_subroll(roll, roll.defence_index, table, viewer),
        is_success=roll.is_success
        if is_defence_rolled or (is_decided and target and roll.has_test)
        else None,
        fact_count=roll.net_hits // entry.net_hits_per_fact if sees_facts else 0,
        note=entry.note if has_succeeded else "",
        events=[
            _project_event(roll, event, table, viewer) for event in roll.events if _is_visible(event, viewer)
        ],
        damage=project_secondary_damage(roll, table, viewer),
        damaged_npc_names=_list_damaged_npc_names(roll, viewer),
        overwatch_score=roll.overwatch_score if viewer.is_gm else None,
        responder_name=viewer.get_visible_name(roll.responder) if roll.responder else "",
        is_awaiting_defence=is_defender_next,
        offers_full_defence=bool(
            is_defender_next
            and target
            and viewer.can_see_character(target)
            and action_tracking.find_started_combatant(table, target)
        ),
        violation=roll.violation,
        edge_offers=project_edge_offers(roll, table, viewer),
        next_actions=_project_next_actions(roll, table),
    )


def _project_subroll(roll: MatrixRoll, index: int | None, table: Table, viewer: Viewer) -> ResultView | None:
    if index is None or not viewer.can_see_sheet(roll.subrolls[index].participant):
        return None
    result = project_result(roll, index, table, viewer)
    return replace(result, evaluation=result.evaluation._replace(net_hits=0))


def _is_visible(event: MatrixEvent, viewer: Viewer) -> bool:
    if viewer.is_gm:
        return True
    if event.type is EventType.HOST_CONVERGED or not viewer.can_see_character(event.subject):
        return False
    if event.type is EventType.MARKED and event.other and not viewer.can_see_character(event.other):
        return False
    return viewer.can_see_sheet(event.subject) or event.type in _OBSERVABLE_EVENT_TYPES


def _project_event(roll: MatrixRoll, event: MatrixEvent, table: Table, viewer: Viewer) -> EventView:
    return EventView(
        event.type,
        event.subject.name,
        viewer.get_visible_name(event.other) if event.other else "",
        0 if event.type is EventType.SCORE_READ else event.amount,
        roll.entry.reduced_attribute if event.type is EventType.ATTRIBUTE_REDUCED else "",
        get_character_model(table, event.subject) if event.type is EventType.DAMAGED else None,
        event.type is EventType.CRASHED and matrix_state.is_ic(table, event.subject),
    )


def _list_damaged_npc_names(roll: MatrixRoll, viewer: Viewer) -> list[str]:
    participants = [event.subject for event in roll.events if event.type is EventType.DAMAGED]
    participants += [
        roll.subrolls[resistance.subroll_index].participant
        for resistance in roll.secondary_resistances
        if resistance.role is SubrollRole.MATRIX_RESISTANCE and resistance.get_damage_taken(roll).value
    ]
    return [
        participant.name
        for participant in dict.fromkeys(participants)
        if viewer.can_see_character(participant) and not viewer.can_see_sheet(participant)
    ]


def _project_next_actions(roll: MatrixRoll, table: Table) -> NextActionsView:
    """Offer only Next, and only on a resolved roll, to keep the card within six buttons."""
    phase = None if roll.is_pending else project_next_actions(roll, table).action_phase
    return NextActionsView(action_phase=phase and replace(phase, can_attack=False))

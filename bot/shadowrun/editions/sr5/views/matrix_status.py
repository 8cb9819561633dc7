"""Views of a persona's Matrix status, and of the Matrix form."""

from bot.shadowrun.characters.actions.character_models import get_character_model
from bot.shadowrun.editions.sr5.actions import matrix_declaration, matrix_state
from bot.shadowrun.editions.sr5.actions.matrix_state import MatrixState
from bot.shadowrun.editions.sr5.rules.matrix_pools import Connection
from bot.table import fights
from bot.table.state import Table
from bot.table.views import View
from bot.table.visibility import Participant, Viewer

STATUS = "Status"  # Listed with the actions.


class MatrixStatusView(View, frozen=True):
    character_id: int
    name: str
    connection: Connection
    host_name: str
    is_link_locked: bool
    marks: dict[str, int]  # By the name of the marked character.
    marks_by_holder: dict[str, int]  # A player gets only the revealed marks of an NPC.
    overwatch_score: int | None  # Only for a GM.


class MatrixFormView(View, frozen=True):
    actor_name: str
    action_names: list[str]
    target_names: list[str]


def project_matrix_status(participant: Participant, table: Table, viewer: Viewer) -> MatrixStatusView:
    """Project the status of `participant`, whom the user must control."""
    state = matrix_state.get_matrix_state(table, participant)
    held_marks = matrix_state.get_matrix_state(table, matrix_state.get_mark_holder(table, participant)).marks
    received_marks = {
        row.id: _get_visible_marks(row, table, viewer).get(state.id, 0)
        for row in table.list_rows(MatrixState)
    }
    host = matrix_state.find_host(table, participant)
    shows_score = viewer.is_gm and matrix_state.has_overwatch(table, participant)
    return MatrixStatusView(
        character_id=state.id,
        name=participant.name,
        connection=state.connection,
        host_name=viewer.get_visible_name(host) if host else "",
        is_link_locked=matrix_state.find_link_locker(table, participant) is not None,
        marks=_index_by_visible_name(held_marks, table, viewer),
        marks_by_holder=_index_by_visible_name(received_marks, table, viewer),
        overwatch_score=state.overwatch_score if shows_score else None,
    )


def project_matrix_form(actor: Participant, table: Table, viewer: Viewer) -> MatrixFormView:
    """Project the form for `actor`, whom the user must control. A host is a target outside the fight too."""
    target_names = [name for name in fights.list_target_names(table) if name != actor.name]
    return MatrixFormView(actor.name, list_action_names(table, actor), target_names)


def list_action_names(table: Table, actor: Participant) -> list[str]:
    matrix_state.require_matrix_actions(table)
    return [*matrix_declaration.list_action_names(get_character_model(table, actor).sheet), STATUS]


def _get_visible_marks(state: MatrixState, table: Table, viewer: Viewer) -> dict[int, int]:
    holder = matrix_state.find_participant(table, state.id)
    return state.marks if holder and viewer.can_see_sheet(holder) else state.revealed_marks


def _index_by_visible_name(counts_by_id: dict[int, int], table: Table, viewer: Viewer) -> dict[str, int]:
    return {
        participant.name: count
        for character_id, count in counts_by_id.items()
        if count
        and (participant := matrix_state.find_participant(table, character_id))
        and viewer.can_see_character(participant)
    }

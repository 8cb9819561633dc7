"""What the cards of a game session show for Shadowrun."""

from collections.abc import Iterator

from bot.core.formatting import format_count
from bot.shadowrun.characters.actions.character_models import find_owner, get_character_model
from bot.shadowrun.characters.formatting import format_effect_names
from bot.shadowrun.characters.rules.damage import Track
from bot.shadowrun.characters.rules.sheet import CharacterType
from bot.shadowrun.characters.views import format_wound_status
from bot.shadowrun.checks.actions import extended
from bot.shadowrun.checks.actions.log_payloads import SubrollRole, TestPayload
from bot.shadowrun.dice.rules.odds import HIT_PROBABILITY
from bot.shadowrun.sessions import actions
from bot.table import characters
from bot.table.log import LogPayload
from bot.table.session_support import RollScore, SessionSupport
from bot.table.state import Table
from bot.table.visibility import Participant, Viewer

CRITICAL_GLITCH_PENALTY = 1000  # Ranks a critical glitch below every other roll.


def is_down(table: Table, participant: Participant) -> bool:
    return not get_character_model(table, participant).is_conscious


def list_status_labels(table: Table, participant: Participant) -> list[str]:
    model = get_character_model(table, participant)
    labels = [f"{boxes} {track.title()}" for track in Track if (boxes := model.damage.get_boxes(track))]
    if model.wound_modifier or model.is_crashed or not model.is_conscious:
        labels.append(format_wound_status(model, is_exact=True))
    if model.sheet.character_type in actions.SUMMONED_TYPES and find_owner(table, participant):
        is_spirit = model.sheet.character_type is CharacterType.SPIRIT
        labels.append(f"owes {format_count(model.state.services, 'service' if is_spirit else 'task')}")
        if model.state.is_bound:
            labels.append("bound" if is_spirit else "registered")
    return [*labels, *format_effect_names(model)]


def list_open_tasks(table: Table, viewer: Viewer) -> Iterator[tuple[str, str]]:
    for task in extended.list_visible_tasks(table, viewer):
        if task.is_open and not characters.is_retired(table, task.participant):
            threshold = task.threshold if viewer.can_see_threshold(task.is_threshold_secret) else "?"
            hits, _ = task.progress
            yield viewer.get_visible_name(task.participant), f"{task.name}: {hits}/{threshold} hits"


def score_roll(payload: LogPayload) -> RollScore | None:
    if not isinstance(payload, TestPayload) or payload.role is SubrollRole.BOUGHT:
        return None
    evaluation = payload.evaluation
    penalty = CRITICAL_GLITCH_PENALTY if evaluation.glitch and not evaluation.hits else 0
    return RollScore(evaluation.hits - payload.pool_size * HIT_PROBABILITY - penalty, payload.role)


SESSION_SUPPORT = SessionSupport(
    is_down=is_down,
    list_status_labels=list_status_labels,
    score_roll=score_roll,
    list_leftovers=actions.list_leftovers,
    list_open_tasks=list_open_tasks,
    refresh_resources=actions.refresh_edge,
)

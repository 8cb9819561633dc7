"""What the cards of a game session show for Cold Sun."""

from bot.coldsun.actions.checks import CheckPayload
from bot.coldsun.actions.contests import ContestPayload
from bot.coldsun.actions.effects import get_effects
from bot.coldsun.actions.sessions import list_leftovers
from bot.coldsun.actions.sheets import get_health
from bot.coldsun.formatting import format_health
from bot.coldsun.rules.sheet import LostPoints
from bot.table.log import LogPayload, list_face_sum_samples
from bot.table.session_support import RollScore, SessionSupport
from bot.table.state import Table
from bot.table.visibility import Participant


def is_down(table: Table, participant: Participant) -> bool:
    return get_health(table, participant).is_down


def list_status_labels(table: Table, participant: Participant) -> list[str]:
    health = get_health(table, participant)
    labels = [format_health(health, is_exact=True)] if health.lost_points != LostPoints() else []
    return [*labels, *(effect.name for effect in get_effects(table, participant))]


def score_roll(payload: LogPayload) -> RollScore | None:
    """Score the check's own dice, which are its first group. Taking a result rolls none."""
    if not (isinstance(payload, CheckPayload | ContestPayload) and payload.dice and payload.dice[0].faces):
        return None
    sample = list_face_sum_samples(payload.dice)[0]
    return RollScore(sample.actual - sample.expected)


SESSION_SUPPORT = SessionSupport(is_down, list_status_labels, score_roll, list_leftovers)

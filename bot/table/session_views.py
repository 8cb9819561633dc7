"""Projects the state of a table at the start of a game session, and a session's recap."""

from collections import Counter
from collections.abc import Iterable
from operator import itemgetter

from bot.core.formatting import format_list
from bot.table import characters, fights, pending_rolls
from bot.table.characters import Character
from bot.table.fight_row import get_fight_channel_id
from bot.table.game_sessions import GameSession
from bot.table.log import LogEntry
from bot.table.session_support import Leftover, LeftoverType, SessionSupport
from bot.table.session_tallies import MAX_FIGHTS, CounterType, SessionTally
from bot.table.state import Table
from bot.table.views import LogEntryView, PendingRollView, View, project_log_entries, project_pending_roll
from bot.table.visibility import Viewer


class CharacterNoteView(View, frozen=True):
    name: str
    labels: list[str]


class TableStatusView(View, frozen=True):
    conditions: list[CharacterNoteView]
    tasks: list[CharacterNoteView]
    pending_rolls: list[PendingRollView]


class RecapView(View, frozen=True):
    fight_opponents: list[str]  # One item per fight; empty if players saw no NPC in it.
    downed: list[CharacterNoteView]
    spent: list[CharacterNoteView]
    awarded: list[CharacterNoteView]
    is_at_limit: bool  # Whether later events may be missing.


def project_table_status(table: Table, support: SessionSupport, viewer: Viewer) -> TableStatusView:
    conditions = []
    for character in characters.list_characters(table):
        participant = character.participant
        is_visible = viewer.can_see_sheet(participant) and viewer.can_see_character(participant)
        if (
            is_visible
            and not character.is_retired
            and (labels := support.list_status_labels(table, participant))
        ):
            owner = table.find_row(Character, character.owner_id or 0)
            name = (
                f"{character.name} ({viewer.get_visible_name(owner.participant)})"
                if owner
                else character.name
            )
            conditions.append(CharacterNoteView(name, labels))
    pending_roll_views = []
    for roll, responses in pending_rolls.list_pending_rolls(table, viewer):
        visible_responses = [
            response
            for response in responses
            if response.participant is None or viewer.can_see_character(response.participant)
        ]
        if visible_responses:
            pending_roll_views.append(project_pending_roll(roll, visible_responses, table, viewer))
    tasks = [CharacterNoteView(name, [progress]) for name, progress in support.list_open_tasks(table, viewer)]
    return TableStatusView(conditions, tasks, pending_roll_views)


def can_see_fight(table: Table, viewer: Viewer) -> bool:
    is_public = fights.has_public_combatant(table) and viewer.can_see_channel(get_fight_channel_id(table))
    return viewer.is_gm or is_public


def project_leftovers(leftovers: Iterable[Leftover], viewer: Viewer) -> dict[str, list[CharacterNoteView]]:
    """Group the visible `leftovers` by type, then by character. Only a GM sees rolls, which may be hidden."""
    labels_by_type: dict[str, dict[str, list[str]]] = {}
    for leftover_type, participant, name, _ in leftovers:
        if viewer.is_gm or not (
            participant.is_npc or participant.hidden or leftover_type is LeftoverType.ROLL
        ):
            labels_by_type.setdefault(leftover_type, {}).setdefault(participant.name, []).append(name)
    return {leftover_type: _list_notes(labels) for leftover_type, labels in labels_by_type.items()}


def project_recap(session: GameSession, table: Table, viewer: Viewer) -> RecapView | None:
    """Return None if `session` has no tally, because it is old or imported."""
    tally = table.find_row(SessionTally, session.id)
    if tally is None:
        return None
    labels_by_type: dict[CounterType, dict[str, list[str]]] = {
        counter_type: {} for counter_type in CounterType
    }
    totals = Counter[tuple[CounterType, str, str]]()  # Summed over channels.
    for counter in tally.counters:
        is_secret = counter.is_secret or counter.participant.hidden
        if viewer.can_see_channel(counter.channel_id) and (viewer.is_gm or not is_secret):
            totals[counter.type, counter.participant.name, counter.unit] += counter.amount
    for (counter_type, name, unit), amount in totals.items():
        labels_by_type[counter_type].setdefault(name, []).append(
            f"{amount:,} {unit}" if unit else f"×{amount}"
        )
    is_full = tally.is_full(is_secret=False) or (viewer.is_gm and tally.is_full(is_secret=True))
    return RecapView(
        fight_opponents=[
            format_list(fight.opponent_names or [""])
            for fight in tally.fights
            if viewer.can_see_channel(fight.channel_id)
        ],
        downed=_list_notes(labels_by_type[CounterType.DOWN]),
        spent=_list_notes(labels_by_type[CounterType.SPENT]),
        awarded=_list_notes(labels_by_type[CounterType.AWARDED]),
        is_at_limit=is_full or len(tally.fights) == MAX_FIGHTS,
    )


def project_extreme_rolls(
    entries: Iterable[LogEntry], support: SessionSupport, viewer: Viewer
) -> list[LogEntryView]:
    """Return the best and the worst player's test in `entries`, which are oldest first.

    A test that was revised counts only with its last result. Equal scores give only a best test.
    """
    final_results = {}
    for entry in entries:
        participant = entry.payload.participant
        is_visible = entry.is_visible_to(viewer) and viewer.can_see_dice(participant, entry.dice_hidden)
        if is_visible and participant.player_id and not entry.is_undone:
            score = support.score_roll(entry.payload)
            if score:
                final_results[entry.roll_id, participant.key, score.role] = score.value, entry
    if not final_results:
        return []
    _, best = max(final_results.values(), key=itemgetter(0))
    _, worst = min(final_results.values(), key=itemgetter(0))
    return list(project_log_entries([best] if best is worst else [best, worst], viewer))


def _list_notes(labels_by_name: dict[str, list[str]]) -> list[CharacterNoteView]:
    return [CharacterNoteView(name, labels) for name, labels in labels_by_name.items()]

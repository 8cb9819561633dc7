"""Starting and ending a game session, and listing the state that is left over from earlier ones."""

from functools import partial

from msgspec.structs import replace

from bot.core.errors import UserError
from bot.table import characters, fights, pending_rolls
from bot.table.fight_row import FightRow
from bot.table.game_sessions import MAX_SESSIONS, GameSession, find_newest_session
from bot.table.permissions import require_gm
from bot.table.session_support import Leftover, LeftoverType, SessionSupport
from bot.table.session_tallies import MAX_TALLIES, SessionTally
from bot.table.state import Table


def start_session(table: Table, title: str) -> tuple[GameSession, GameSession | None]:
    """Start the next session. Return it, and the open session that this ended, if any."""
    require_gm(table, "start a game session")
    invocation = table.invocation
    previous = find_newest_session(table)
    ended_session = None
    if previous and previous.is_open:
        ended_session = table.put_row(replace(previous, last_event_id=invocation.event_id - 1))
    number = previous.id + 1 if previous else 1
    author_id = invocation.user_id if title else 0
    session = table.put_row(
        GameSession(invocation.event_id, title=title, title_author_id=author_id, id=number)
    )
    table.put_row(SessionTally(id=number))
    for row_type, max_count in ((GameSession, MAX_SESSIONS), (SessionTally, MAX_TALLIES)):
        if oldest_row := table.find_row(row_type, number - max_count):
            table.delete_row(oldest_row)
    return session, ended_session


def get_session_to_end(table: Table) -> GameSession:
    require_gm(table, "end a game session")
    session = find_newest_session(table)
    if not (session and session.is_open):
        raise UserError(
            "No game session is open. /session start begins one, and /session recap shows the last."
        )
    return session


def end_session(table: Table, expected_session: GameSession) -> GameSession:
    if get_session_to_end(table) != expected_session:
        raise UserError("Another session has just started, so nothing was ended.")
    return table.put_row(replace(expected_session, last_event_id=table.invocation.event_id))


def list_leftovers(table: Table, support: SessionSupport) -> list[Leftover]:
    """Return the state that a GM may clear, in clearing order. That of a current fight is omitted."""
    require_gm(table, "clear what is left from the last session")
    leftovers = [
        leftover
        for character in characters.list_characters(table)
        if not fights.is_combatant(table, character)
        for leftover in support.list_leftovers(table, character.participant)
    ]
    session = find_newest_session(table)
    if session and not table.find_row(FightRow):
        leftovers += [
            Leftover(
                LeftoverType.ROLL, roll.initiator, roll.label or "a roll", partial(table.delete_row, roll)
            )
            for roll, _ in pending_rolls.list_pending_rolls(table, table.viewer)
            if roll.is_cancellable and roll.id < session.first_event_id
        ]
    return sorted(leftovers, key=lambda leftover: list(LeftoverType).index(leftover.type))


def clear_leftovers(table: Table, leftovers: list[Leftover]) -> None:
    """Clear `leftovers`, which `list_leftovers` returned for `table`, as one undo step."""
    for leftover in leftovers:
        leftover.clear()
    table.is_undoable = True  # Even if the only rows deleted are rolls.

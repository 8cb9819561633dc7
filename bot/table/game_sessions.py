"""Game sessions, which divide a table's log into numbered ranges of event ids."""

from operator import attrgetter
from typing import Self

from msgspec import field
from msgspec.structs import replace

from bot.core import validation
from bot.core.errors import UserError
from bot.core.name_matching import build_unknown_name_error, find_exact_name
from bot.table.rows import Row
from bot.table.state import Table

MAX_SESSIONS = 200  # Older sessions lose their row. Their rolls stay in the log.
MAX_EVENT_ID = 2**63 - 1
NEWEST_SESSION_ALIAS = "last"


class GameSession(Row, frozen=True, tag="session"):
    """One game session. The row's id is the session's number."""

    first_event_id: int = field(name="first")
    last_event_id: int = field(name="last", default=MAX_EVENT_ID)
    title: str = ""
    title_author_id: int = field(name="by", default=0)

    @property
    def name(self) -> str:
        return f"Session {self.id}: {self.title}" if self.title else f"Session {self.id}"

    @property
    def is_open(self) -> bool:
        return self.last_event_id == MAX_EVENT_ID

    def validate_import(self, table: Table) -> None:
        validation.validate_range("its number", self.id, 1, validation.MAX_COUNTER)
        validation.validate_length("its title", self.title)
        validation.validate_range("its first event", self.first_event_id, 0, self.last_event_id)
        validation.validate_range(
            "the number of sessions", len(table.list_rows(GameSession)), 0, MAX_SESSIONS
        )

    def prepare_export(self, table: Table) -> Self:
        """End an open session, which would otherwise count the rolls made between export and import."""
        return replace(self, last_event_id=table.invocation.event_id) if self.is_open else self

    def redact_user(self, user_id: int) -> Self:
        return replace(self, title="", title_author_id=0) if user_id == self.title_author_id else self


def find_newest_session(table: Table) -> GameSession | None:
    return max(table.list_rows(GameSession), key=attrgetter("id"), default=None)


def list_session_names(table: Table) -> list[str]:
    """Return the name of each session, newest first. `resolve_session` accepts each."""
    return [session.name for session in _list_sessions(table)]


def resolve_session(table: Table, text: str) -> GameSession:
    """Return the session whose number, name or title is `text`. Of equal titles, the newest is returned."""
    sessions = _list_sessions(table)
    if not sessions:
        raise UserError("This table has had no game session yet. A GM begins one with /session start.")
    sessions_by_alias = {NEWEST_SESSION_ALIAS: sessions[0]}
    for session in sessions:
        sessions_by_alias |= dict.fromkeys((str(session.id), f"Session {session.id}", session.name), session)
    for session in sessions:
        if session.title:
            sessions_by_alias.setdefault(session.title, session)
    if alias := find_exact_name(text, sessions_by_alias):
        return sessions_by_alias[alias]
    advice = f"Give a title, a number from {sessions[-1].id} to {sessions[0].id}, or {NEWEST_SESSION_ALIAS}."
    titles = [session.title for session in sessions if session.title]
    raise build_unknown_name_error("game session", text, titles, advice)


def resolve_event_range(table: Table, text: str) -> tuple[int, int]:
    """Return the inclusive range of event ids of the session `text`. An open one ends at `MAX_EVENT_ID`."""
    session = resolve_session(table, text)
    return session.first_event_id, session.last_event_id


def _list_sessions(table: Table) -> list[GameSession]:
    return sorted(table.list_rows(GameSession), key=attrgetter("id"), reverse=True)

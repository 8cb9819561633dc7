"""The interface through which a game takes part in game sessions."""

from collections.abc import Callable, Iterable
from enum import StrEnum
from typing import NamedTuple

from bot.table.log import LogPayload
from bot.table.state import Table
from bot.table.visibility import Participant, Viewer


class LeftoverType(StrEnum):
    EFFECT = "Effects"
    SPELL = "Sustained spells"
    SPIRIT = "Unbound spirits and sprites"
    ROLL = "Unanswered rolls"


class Leftover(NamedTuple):
    """State that may have expired between two sessions."""

    type: LeftoverType
    participant: Participant
    name: str
    clear: Callable[[], object]  # Removes it from the table that it was listed from.


class RollScore(NamedTuple):
    value: float  # How far the dice exceed their expected result.
    role: str = ""  # Distinguishes one participant's tests within a roll, such as a spell and its drain.


class SessionSupport(NamedTuple):
    """One game's functions for starting a session and recapping it."""

    is_down: Callable[[Table, Participant], bool]
    # Returns plain-text labels for a character's wounds, effects and the like. They may disclose its sheet.
    list_status_labels: Callable[[Table, Participant], list[str]]
    # Returns None for dice that are not a test.
    score_roll: Callable[[LogPayload], RollScore | None]
    list_leftovers: Callable[[Table, Participant], Iterable[Leftover]] = lambda table, participant: ()
    # Returns the character name and plain-text progress of each open extended test that the viewer may see.
    list_open_tasks: Callable[[Table, Viewer], Iterable[tuple[str, str]]] = lambda table, viewer: ()
    # Refills what a new session restores, and returns a public notice, which may be empty.
    refresh_resources: Callable[[Table], str] = lambda table: ""

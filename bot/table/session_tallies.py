"""Counts the events of a game session. A tally is saved with each change, so undo reverts it."""

from collections.abc import Mapping
from enum import StrEnum
from operator import attrgetter
from typing import Self

from msgspec import field
from msgspec.structs import replace

from bot.core.value import ValueObject
from bot.table import fights, rolls
from bot.table.channels import OWN_CHANNEL_ID
from bot.table.characters import Character, CharacterComponent
from bot.table.fight_row import FightRow
from bot.table.game_sessions import GameSession
from bot.table.rows import Row, Rows, list_row_changes
from bot.table.session_support import SessionSupport
from bot.table.state import Table
from bot.table.visibility import Participant, Viewer, Visibility

MAX_TALLIES = 20  # Only the newest sessions keep theirs.
MAX_COUNTERS = 80  # Per tally, for secret and public counters separately.
MAX_FIGHTS = 20
MAX_OPPONENT_NAMES = 8  # Per fight.


class CounterType(StrEnum):
    DOWN = "down"
    SPENT = "spent"
    AWARDED = "awarded"


class TallyCounter(ValueObject, frozen=True):
    type: CounterType
    participant: Participant = field(name="who")
    amount: int
    unit: str = ""
    is_secret: bool = field(name="secret", default=False)
    roll_id: int = field(name="roll", default=0)  # The roll that last changed `amount`, if any.
    channel_id: int = field(name="channel", default=OWN_CHANNEL_ID)

    @property
    def key(self) -> tuple[object, ...]:
        return self.type, self.participant.character_id, self.unit, self.is_secret, self.channel_id


class FightRecord(ValueObject, frozen=True):
    start_event_id: int = field(name="opened")
    opponent_names: tuple[str, ...] = field(name="opponents", default=())  # Never a hidden NPC's.
    channel_id: int = field(name="channel", default=OWN_CHANNEL_ID)


class SessionTally(Row, frozen=True, tag="session_tally"):
    """The counters and fights of the `GameSession` with the same id."""

    counters: tuple[TallyCounter, ...] = ()
    fights: tuple[FightRecord, ...] = ()

    is_undoable = False

    def is_full(self, *, is_secret: bool) -> bool:
        return sum(counter.is_secret == is_secret for counter in self.counters) >= MAX_COUNTERS

    def redact_user(self, user_id: int) -> Self:
        counters = tuple(counter for counter in self.counters if counter.participant.player_id != user_id)
        return replace(self, counters=counters)

    def with_updated_identity(self, participant: Participant) -> Self:
        counters = tuple(
            replace(counter, participant=participant)
            if counter.participant.character_id == participant.character_id
            else counter
            for counter in self.counters
        )
        return self if counters == self.counters else replace(self, counters=counters)


def find_open_tally(table: Table) -> SessionTally | None:
    tally = max(table.list_rows(SessionTally), key=attrgetter("id"), default=None)
    session = table.find_row(GameSession, tally.id) if tally else None
    return tally if session and session.is_open else None


def record_amounts(
    table: Table, counter_type: CounterType, participant: Participant, amounts_by_unit: Mapping[str, int]
) -> None:
    """Add to the counters of `participant`, if a session is open. An NPC's counters are secret."""
    is_secret = participant.is_npc or participant.hidden
    channel_id = _get_event_channel_id(table)
    for unit, amount in amounts_by_unit.items():
        _add_to_counter(
            table, TallyCounter(counter_type, participant, amount, unit, is_secret, channel_id=channel_id)
        )


def record_changes(table: Table, previous_rows: Rows, support: SessionSupport) -> None:
    """Record the running fight, and each character who has gone down since `previous_rows`."""
    tally = find_open_tally(table)
    if tally is None or table.undone_record or table.deleted_user_id:
        return
    _record_fight(table, tally)
    previous_table = table.with_rows(previous_rows)
    changes = list_row_changes(previous_rows, table.rows)
    for character_id in sorted({row.id for _, _, row, _ in changes if isinstance(row, CharacterComponent)}):
        character = table.find_row(Character, character_id)
        if character and previous_table.find_row(Character, character_id):
            is_down = support.is_down(table, character.participant)
            if is_down != support.is_down(previous_table, character.participant):
                _record_down_change(table, tally, character, is_down)


def _record_down_change(table: Table, tally: SessionTally, character: Character, is_down: bool) -> None:
    """Count a character going down. Retract that if the same roll is revised, as by Edge, and it is not."""
    roll_id = rolls.find_affected_roll_id(table) or 0
    if is_down:
        is_secret = not _is_condition_public(table, character)
        _add_to_counter(
            table,
            TallyCounter(
                CounterType.DOWN,
                character.participant,
                1,
                "",
                is_secret,
                roll_id,
                _get_event_channel_id(table),
            ),
        )
        return
    for counter in tally.counters:
        if roll_id and counter.roll_id == roll_id and counter.participant.character_id == character.id:
            _add_to_counter(table, replace(counter, amount=-1, roll_id=0))


def _get_event_channel_id(table: Table) -> int:
    """Return the channel of the roll that the action changed, or else the invocation's."""
    if table.log_entries:
        return table.log_entries[0].channel_id
    rolls_by_revision = {roll.revisions[-1]: roll for roll in table.list_rows(rolls.Roll)}
    roll = rolls_by_revision.get(table.invocation.event_id)
    return roll.channel_id if roll else table.origin_channel_id


def _is_condition_public(table: Table, character: Character) -> bool:
    """Return whether players can see that `character` is down: on its sheet, the tracker or a public roll."""
    if character.is_secret:
        return False
    is_roll_public = {entry.visibility for entry in table.log_entries} == {Visibility.EVERYONE}
    return bool(character.player_id) or fights.is_combatant(table, character) or is_roll_public


def _add_to_counter(table: Table, increment: TallyCounter) -> None:
    tally = find_open_tally(table)
    if tally is None:
        return
    counters = {counter.key: counter for counter in tally.counters}
    if previous := counters.get(increment.key):
        increment = replace(increment, amount=previous.amount + increment.amount)
    elif tally.is_full(is_secret=increment.is_secret):
        return
    counters[increment.key] = increment
    table.put_row(replace(tally, counters=tuple(counter for counter in counters.values() if counter.amount)))


def _record_fight(table: Table, tally: SessionTally) -> None:
    """Record a fight that has started and has a combatant that players can see."""
    fight = table.find_row(FightRow)
    if not (fight and fight.current_combatant_id):
        return
    combatants = (table.find_row(Character, character_id) for character_id in fight.combatant_ids)
    viewer = Viewer(channel_ids=frozenset([fight.channel_id]))
    visible_combatants = [
        combatant for combatant in combatants if combatant and viewer.can_see_character(combatant.participant)
    ]
    records_by_id = {record.start_event_id: record for record in tally.fights}
    npc_names = (npc.batch_name or npc.name for npc in visible_combatants if npc.player_id is None)
    record = records_by_id.get(fight.start_event_id, FightRecord(fight.start_event_id, (), fight.channel_id))
    names = tuple(dict.fromkeys([*record.opponent_names, *npc_names]))
    records_by_id[fight.start_event_id] = replace(record, opponent_names=names[:MAX_OPPONENT_NAMES])
    records = tuple(records_by_id.values())[:MAX_FIGHTS]
    if visible_combatants and records != tally.fights:
        table.put_row(replace(tally, fights=records))

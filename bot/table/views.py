"""The base class of views, and the views that all games share."""

from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from bot.table import group_rolls, pending_rolls
from bot.table.encounter_rows import Encounter
from bot.table.group_rolls import GroupRoll
from bot.table.log import DiceGroup, EntrySummary, LogEntry, LuckSample
from bot.table.rolls import PendingResponse, Roll
from bot.table.rows import UndoRecord
from bot.table.state import Table
from bot.table.visibility import Participant, Viewer, Visibility


class View(Struct, frozen=True):
    """The data that one viewer may see, built by a `project_*` function. It is all that a renderer reads.

    A secret is absent from a view: its field is None, empty or a placeholder. No field may hold a table,
    a row, a participant or a viewer.
    """


class RollReference(View, frozen=True):
    """Identifies a roll in the `custom_id` of a button."""

    id: int
    revision: int


class ChallengeView(View, frozen=True):
    """A roll that is waiting for Oppose."""

    roll: RollReference
    opponent_name: str = ""
    opponent_id: int | None = None  # The user who was challenged, if any.


class GroupRollView(View, frozen=True):
    roll: RollReference
    label: str
    is_pending: bool
    pending_names: list[str]


class HiddenRollView(View, frozen=True):
    """What the channel learns of a hidden roll."""

    roll: RollReference
    initiator_name: str
    is_blind: bool


class PendingResponseView(View, frozen=True):
    """A response that a roll awaits. With neither `name` nor `user_id`, anyone may give it."""

    action: str
    name: str = ""
    user_id: int | None = None  # Set only for a user who was mentioned instead of named.
    opposing_hits: tuple[int, ...] = ()  # One per attack to defend against. Set only for /waiting.


class PendingRollView(View, frozen=True):
    initiator_name: str
    label: str
    responses: list[PendingResponseView]
    can_respond: bool


class TurnView(View, frozen=True):
    name: str | None  # None for an NPC, which may be hidden.


class LogEntryView(View, frozen=True):
    roll_id: int
    timestamp: int
    author_name: str
    participant_name: str
    label: str
    summary: EntrySummary
    visibility: Visibility
    is_undone: bool
    is_by_proxy: bool

    @property
    def is_public(self) -> bool:
        return self.visibility is Visibility.EVERYONE


class LoggedDiceView(View, frozen=True):
    """The part of a log entry that statistics read. It omits the summary, which is slow to build."""

    player_id: int | None
    participant_name: str
    author_id: int
    author_name: str
    dice: tuple[DiceGroup, ...]
    luck_samples: Iterable[LuckSample]


class UndoView(View, frozen=True):
    command: str
    author_name: str
    later_entries: list[LogEntryView]  # Undone together with the command.


def project_roll_reference(roll: Roll) -> RollReference:
    return RollReference(roll.id, roll.revisions[-1])


def project_challenge(roll: Roll, opponent: Participant | None, viewer: Viewer) -> ChallengeView:
    reference = project_roll_reference(roll)
    if opponent is None:
        return ChallengeView(reference)
    return ChallengeView(reference, viewer.get_visible_name(opponent), opponent.player_id)


def project_group_roll(roll: GroupRoll, table: Table, viewer: Viewer) -> GroupRollView:
    pending_names = [
        participant.name
        for participant in group_rolls.list_pending_participants(table, roll)
        if viewer.can_see_character(participant)
    ]
    return GroupRollView(project_roll_reference(roll), roll.label, roll.is_pending, pending_names)


def project_hidden_roll(roll: Roll, viewer: Viewer) -> HiddenRollView:
    return HiddenRollView(
        project_roll_reference(roll),
        viewer.get_visible_name(roll.initiator),
        roll.visibility is Visibility.BLIND,
    )


def project_pending_response(response: PendingResponse, viewer: Viewer) -> PendingResponseView:
    participant, action = response
    if participant is None:
        return PendingResponseView(action)
    if participant.name:
        return PendingResponseView(action, viewer.get_visible_name(participant))
    return PendingResponseView(action, user_id=participant.player_id)


def project_pending_roll(
    roll: Roll, responses: list[PendingResponse], table: Table, viewer: Viewer
) -> PendingRollView:
    """Project one item of `pending_rolls.list_pending_rolls` for the invoking user, who is `viewer`."""
    response_views = []
    for response in responses:
        view = project_pending_response(response, viewer)
        if response.participant and response.action == "defend" and roll.is_visible_to(viewer):
            view = replace(view, opposing_hits=tuple(roll.list_opposing_hits(response.participant)))
        response_views.append(view)
    return PendingRollView(
        viewer.get_visible_name(roll.initiator),
        roll.logged_label if roll.is_visible_to(viewer) else "",
        response_views,
        viewer.is_gm or any(pending_rolls.is_own_response(table, response) for response in responses),
    )


def project_turn(combatant: Participant) -> TurnView:
    """Project the current `combatant` for the public ping that announces its turn."""
    return TurnView(None if combatant.is_npc else combatant.name)


def project_log_entries(entries: Iterable[LogEntry], viewer: Viewer) -> Iterator[LogEntryView]:
    """Lazily project the `entries` that `viewer` may see."""
    for entry in entries:
        if entry.is_visible_to(viewer):
            yield LogEntryView(
                entry.roll_id,
                entry.timestamp,
                entry.author_name,
                entry.payload.participant.name,
                entry.label,
                _project_summary(entry, viewer),
                entry.visibility,
                entry.is_undone,
                entry.is_by_proxy,
            )


def project_logged_dice(entries: Iterable[LogEntry], viewer: Viewer) -> Iterator[LoggedDiceView]:
    """Lazily project the `entries` whose dice `viewer` may see."""
    for entry in entries:
        payload = entry.payload
        participant = payload.participant
        if entry.is_visible_to(viewer) and viewer.can_see_dice(participant, entry.dice_hidden):
            yield LoggedDiceView(
                participant.player_id,
                participant.name,
                entry.author_id,
                entry.author_name,
                payload.dice,
                payload.list_luck_samples(),
            )


def project_undo(record: UndoRecord, later_entries: Iterable[LogEntry], viewer: Viewer) -> UndoView:
    return UndoView(record.command, record.author_name, list(project_log_entries(later_entries, viewer)))


class EncounterEntryView(View, frozen=True):
    name: str
    count: int
    labels: list[str]


class EncounterView(View, frozen=True):
    id: int
    name: str
    entries: list[EncounterEntryView]


def project_encounter(encounter: Encounter) -> EncounterView:
    """Project `encounter` for a GM. The lookups in `encounters` return one to nobody else."""
    entries = []
    for entry in encounter.entries:
        flags = {"squad": entry.is_squad, "hidden": entry.is_hidden}
        entries.append(
            EncounterEntryView(entry.name, entry.count, [label for label in flags if flags[label]])
        )
    return EncounterView(encounter.id, encounter.name, entries)


def format_dice_groups(dice: Iterable[DiceGroup]) -> str:
    """Return text such as `d6: 5 3 1; dF: -1 0 1`."""
    return "; ".join(
        f"d{group.die_type}: {' '.join(map(str, group.displayed_faces))}" for group in dice if group.faces
    )


def _project_summary(entry: LogEntry, viewer: Viewer) -> EntrySummary:
    """Return the display text of `entry`, without the expression and dice if `viewer` may not see them."""
    can_see_dice = viewer.can_see_dice(entry.payload.participant, entry.dice_hidden)
    outcome = None if entry.is_undone else entry.outcome
    summary = entry.payload.redact_for_viewer(viewer).build_summary(outcome, can_see_dice)
    if can_see_dice:
        return summary
    return EntrySummary(summary.kind, "", summary.result, amendment=summary.amendment)

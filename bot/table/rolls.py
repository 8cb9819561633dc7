"""The lifecycle of a roll in any game: creation, responses, revisions and removal."""

from typing import ClassVar, NamedTuple, Self

from msgspec import field
from msgspec.structs import replace

from bot.core.errors import UserError
from bot.table.channels import OWN_CHANNEL_ID
from bot.table.fight_row import get_fight_channel_id
from bot.table.introductions import introduce_participants
from bot.table.log import GenericLogEntry, LogPayload, Outcome
from bot.table.permissions import require_gm
from bot.table.rows import Row
from bot.table.state import Table
from bot.table.visibility import Participant, Viewer, Visibility, anonymize_user

MAX_STORED_ROLLS = 50
UNNAMED_OPPONENT = Participant("Opposition")
STUB_VISIBILITIES = (Visibility.GM, Visibility.BLIND)  # The channel gets a stub with View and Reveal buttons.


class RollOptions(NamedTuple):
    """The options that all roll commands share."""

    character: str | None = None
    label: str = ""
    visibility: Visibility = Visibility.EVERYONE
    edge: bool = False  # Whether to spend Edge before rolling, in a game that has it.


class PendingResponse(NamedTuple):
    """A response that a roll awaits, such as a target's defence."""

    participant: Participant | None  # None if anyone may respond.
    action: str


class Roll(Row, frozen=True, kw_only=True, dict=True, gc=True):
    """The base class of all rolls. `dict=True` allows cached properties, as every action scans the rolls."""

    label: str = ""
    visibility: Visibility = Visibility.EVERYONE
    roller_id: int = field(name="roller", default=0)  # The user who began the roll.
    # Ids of the events that created and changed the roll. A button carries the revision it was rendered at.
    revisions: tuple[int, ...] = field(name="steps", default=())
    channel_id: int = field(name="channel", default=OWN_CHANNEL_ID)  # Where the roll began.

    family = "roll"
    is_undoable = False
    is_cancellable: ClassVar[bool] = False  # Whether it can be cancelled while pending.
    suppresses_blind_stub: ClassVar[bool] = (
        False  # True if even the stub of a blind roll would leak a secret.
    )

    @property
    def participants(self) -> list[Participant]:
        """Every participant in the roll."""
        raise NotImplementedError

    @property
    def initiator(self) -> Participant:
        """The participant that the roll belongs to."""
        return self.participants[0]

    @property
    def logged_label(self) -> str:
        """The label for every participant's log entry, which that participant's player can read."""
        return self.label

    @property
    def is_announced(self) -> bool:
        """Whether the roll, or a stub for it, is posted in the channel."""
        if self.visibility is Visibility.BLIND and self.suppresses_blind_stub:
            return False
        return self.visibility is not Visibility.ME

    @property
    def is_pending(self) -> bool:
        """Whether the roll awaits a response."""
        return False

    @property
    def is_interactive(self) -> bool:
        """Whether the roll has buttons that can change it."""
        return self.is_pending

    @property
    def is_amendable(self) -> bool:
        """Whether the roll is still a participant's latest, and can be amended."""
        return False

    @property
    def has_secrets(self) -> bool:
        """Whether the View button shows more than the public message."""
        return self.visibility in STUB_VISIBILITIES or any(
            participant.is_npc for participant in self.participants
        )

    @property
    def outcomes(self) -> dict[int, Outcome] | None:
        """The outcome of each participant's latest dice, by `outcome_key`. None if the roll is unopposed."""
        return None

    def list_introduced_participants(self) -> list[Participant]:
        """Return the participants that this roll introduces to the players when a GM makes it in public."""
        return [self.initiator]

    def get_pending_responses(self, table: Table) -> list[PendingResponse]:
        """Return the responses that are outstanding and can still be given."""
        return []

    def list_opposing_hits(self, participant: Participant) -> list[int]:
        """Return the public hits of each test that `participant` has yet to defend against."""
        return []

    def as_closed(self, participant_key: int | None = None) -> Self:
        """Return a copy that the participant with `participant_key`, or anyone if None, cannot change.

        Return `self` if there is nothing to close: callers compare by identity.
        """
        return self

    def is_visible_to(self, viewer: Viewer) -> bool:
        return viewer.can_see_roll(self.visibility, self.roller_id)

    def redact_user(self, user_id: int) -> Self | None:
        """Return None for the user's own roll. Any other roll stays open, with the user anonymized."""
        is_roller = user_id == self.roller_id
        if user_id == self.initiator.player_id or (is_roller and self.visibility is Visibility.ME):
            return None
        roll = anonymize_user(self, user_id)
        return replace(roll, roller_id=0, label="") if is_roller else roll


def begin_roll[RollT: Roll](table: Table, roll: RollT, options: RollOptions) -> RollT:
    """Return a new `roll` with its id, roller, label, visibility and channel set."""
    if options.visibility is Visibility.BLIND and not table.has_gm:
        raise UserError("Only a GM sees a blind roll, and this table has none. Use /gm claim first.")
    return replace(
        roll,
        id=table.invocation.event_id,
        roller_id=table.invocation.user_id,
        label=options.label,
        visibility=options.visibility,
        channel_id=table.origin_channel_id,
    )


def build_default_options(table: Table, *participants: Participant, label: str = "") -> RollOptions:
    """Return options for a roll that is blind if all `participants` are hidden here, and otherwise public."""
    are_all_hidden = all(
        participant.hidden and table.origin_channel_id not in participant.known_channel_ids
        for participant in participants
    )
    return RollOptions(label=label, visibility=Visibility.BLIND if are_all_hidden else Visibility.EVERYONE)


def log_dice(
    table: Table, roll: Roll | None, payload: LogPayload, outcome_key: int = 0, dice_hidden: bool = False
) -> None:
    """Append a log entry for `payload`. With no `roll`, as for Initiative, it is public in the fight."""
    invocation = table.invocation
    entry = GenericLogEntry(
        roll_id=roll.id if roll else invocation.event_id,
        roller_id=roll.roller_id if roll else invocation.user_id,
        timestamp=invocation.timestamp,
        author_id=invocation.user_id,
        author_name=invocation.user_name,
        payload=payload,
        label=roll.logged_label if roll else "",
        visibility=roll.visibility if roll else Visibility.EVERYONE,
        outcome_key=outcome_key,
        dice_hidden=dice_hidden,
        channel_id=roll.channel_id if roll else get_fight_channel_id(table),
    )
    table.log_entries.append(entry)


def commit_revision[RollT: Roll](table: Table, roll: RollT) -> RollT:
    """Record `roll` as a new revision, and return it.

    Above `MAX_STORED_ROLLS`, evict the oldest other roll, preferring one that is not interactive.
    """
    if roll.is_pending and roll.visibility is Visibility.ME and not table.is_dm:
        raise UserError("Nobody could answer a roll that only you can see. Use visibility gm instead.")
    _require_channel_access(table, roll)
    roll = introduce_participants(table, roll)
    roll = replace(roll, revisions=(*roll.revisions, table.invocation.event_id))
    store_or_discard_roll(table, roll)
    if len(roll.revisions) > 1 or not roll.is_pending:
        update_outcomes(table, roll)
    stored_rolls = table.list_rows(Roll)
    if len(stored_rolls) > MAX_STORED_ROLLS:
        other_rolls = (other for other in stored_rolls if other.id != roll.id)
        table.delete_row(min(other_rolls, key=lambda other: (other.is_interactive, other.id)))
    return roll


def find_affected_roll_id(table: Table) -> int | None:
    """Return the id of the roll that this invocation logged dice for, began or cancelled."""
    if table.cancelled_roll_id:
        return table.cancelled_roll_id
    if table.log_entries:
        return table.log_entries[0].roll_id
    return table.invocation.event_id if table.find_row(Roll, table.invocation.event_id) else None


def find_changed_roll_id(table: Table) -> int:
    """Return the id of the roll that the action changed, revealed or undid; 0 if there is none."""
    if roll_id := find_affected_roll_id(table) or table.revealed_roll_id:
        return roll_id
    if table.undone_record:
        return table.undone_record.roll_id or 0
    return 0


def store_or_discard_roll(table: Table, roll: Roll) -> None:
    """Store `roll` while it can still be changed or viewed. Otherwise delete its row."""
    if roll.is_interactive or roll.is_amendable or roll.has_secrets:
        table.put_row(roll)
    elif table.find_row(Roll, roll.id):
        table.delete_row(roll)


def update_outcomes(table: Table, roll: Roll) -> None:
    """Record the outcomes of `roll`, for the store to write to its log entries."""
    outcomes = roll.outcomes
    if outcomes is not None:
        table.updated_outcomes = roll.id, outcomes


def close_rolls(table: Table, participant_key: int) -> None:
    """Prevent the participant with `participant_key` from changing their earlier rolls."""
    for roll in table.list_rows(Roll):
        closed_roll = roll.as_closed(participant_key)
        if closed_roll is not roll:
            store_or_discard_roll(table, closed_roll)


def get_roll[RollT: Roll](
    table: Table, roll_type: type[RollT], roll_id: int, revision: int | None = None
) -> RollT:
    """Return the roll that a button refers to. A button that is valid at any revision omits `revision`."""
    roll = table.find_row(roll_type, roll_id)
    if roll is None:
        raise UserError(
            "That roll is over: it was answered, settled with Edge, followed by a newer roll, "
            "cancelled, undone or deleted. /log show has any dice."
        )
    _require_channel_access(table, roll)
    if revision is not None and revision not in roll.revisions:
        raise UserError("That step of the roll was undone or amended. Use the buttons on its newest message.")
    return roll


def _require_channel_access(table: Table, roll: Roll) -> None:
    if roll.channel_id != table.origin_channel_id and not table.viewer.can_see_channel(roll.channel_id):
        raise UserError("That roll is in another channel, and I cannot tell that you see it.")


def require_roll_access(table: Table, roll: Roll) -> None:
    if not roll.is_visible_to(table.viewer):
        allowed_viewers = "GMs" if roll.visibility is Visibility.BLIND else "its roller and GMs"
        raise UserError(f"That roll is hidden: only {allowed_viewers} can see it.")


def require_private_view_access(table: Table, roll: Roll) -> None:
    require_roll_access(table, roll)
    if roll.visibility is Visibility.EVERYONE:
        require_gm(table, "see what a roll keeps from the players")


def reveal_roll[RollT: Roll](table: Table, roll: RollT) -> RollT:
    """Make a hidden `roll` and its log entries public."""
    if roll.visibility is Visibility.EVERYONE:
        raise UserError("That roll has already been revealed.")
    require_roll_access(table, roll)
    if roll.roller_id != table.invocation.user_id:
        require_gm(table, "reveal someone else's roll")
    table.revealed_roll_id = roll.id
    return commit_revision(table, replace(roll, visibility=Visibility.EVERYONE))

"""Visibility rules. Every reply, button, list, export and autocomplete suggestion is filtered by `Viewer`."""

from collections.abc import Callable
from enum import StrEnum
from typing import Any, NamedTuple, cast

from msgspec import field
from msgspec.structs import replace

from bot.core.value import ValueObject
from bot.table.channels import OWN_CHANNEL_ID

HIDDEN_CHARACTER_NAME = "Someone unseen"
DELETED_USER_NAME = "A former player"
OWN_CHANNEL_ONLY = frozenset([OWN_CHANNEL_ID])


class Visibility(StrEnum):
    EVERYONE = "everyone"
    ME = "me"
    GM = "gm"
    BLIND = "blind"


class Participant(ValueObject, frozen=True):
    """The subject of a roll: a character, a user, or a bare name."""

    name: str
    player_id: int | None = field(name="player", default=None)
    character_id: int | None = field(name="character", default=None)
    is_npc: bool = field(name="npc", default=False)
    hidden: bool = False  # Also true for an NPC that has not been introduced.
    # The restricted channels that have seen a `hidden` participant, whose viewers may know its name.
    known_channel_ids: tuple[int, ...] = field(name="known_in", default=())

    @property
    def is_unseen(self) -> bool:
        """Whether it is hidden in every channel."""
        return self.hidden and not self.known_channel_ids

    @property
    def key(self) -> int | None:
        """The id that identifies this participant across rolls. None for a bare name."""
        return self.character_id or self.player_id


def map_participants[T](value: T, transform: Callable[[Participant], Participant]) -> T:
    """Return a copy of a stored `value`, with `transform` applied to each `Participant` at any depth."""
    result: Any = value
    if isinstance(value, Participant):
        result = transform(value)
    elif isinstance(value, ValueObject):
        fields = {name: map_participants(getattr(value, name), transform) for name in value.__struct_fields__}
        result = replace(value, **fields)
    elif isinstance(value, tuple) and type(value) is tuple:  # No stored NamedTuple holds a Participant.
        result = tuple(map_participants(item, transform) for item in value)
    return cast("T", result)


def anonymize_user[T](value: T, user_id: int) -> T:
    """Return a copy of a stored `value` without `user_id` or the names of that user's characters."""

    def anonymize_participant(participant: Participant) -> Participant:
        if participant.player_id == user_id:
            return Participant(DELETED_USER_NAME, character_id=participant.character_id)
        return participant

    return map_participants(value, anonymize_participant)


class Viewer(NamedTuple):
    """The audience of a reply: one user, or the whole channel if `user_id` is None."""

    user_id: int | None = None
    is_gm: bool = False
    channel_ids: frozenset[int] = OWN_CHANNEL_ONLY  # The table's channels that this audience is known to see.

    def can_see_channel(self, channel_id: int) -> bool:
        return self.is_gm or channel_id in self.channel_ids

    def can_see_roll(self, visibility: Visibility, roller_id: int) -> bool:
        match visibility:
            case Visibility.EVERYONE:
                return True
            case Visibility.ME:
                return self.user_id == roller_id
            case Visibility.GM:
                return self.is_gm or self.user_id == roller_id
            case Visibility.BLIND:
                return self.is_gm

    def can_see_character(self, participant: Participant) -> bool:
        if self.is_gm or not participant.hidden:
            return True
        return not self.channel_ids.isdisjoint(participant.known_channel_ids)

    def can_see_sheet(self, participant: Participant) -> bool:
        """Return False for a player viewing an NPC: they see its hits, but not its sheet, dice or Edge."""
        return self.is_gm or not participant.is_npc

    def can_see_dice(self, participant: Participant, dice_hidden: bool) -> bool:
        return self.is_gm or not (participant.is_npc or dice_hidden)

    def can_see_threshold(self, is_secret: bool) -> bool:
        return self.is_gm or not is_secret

    def get_visible_name(self, participant: Participant) -> str:
        return participant.name if self.can_see_character(participant) else HIDDEN_CHARACTER_NAME


PUBLIC_VIEWER = Viewer()

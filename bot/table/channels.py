"""The channels that share a table, and what the bot can tell about who sees them.

Rolls, fights and log entries store `OWN_CHANNEL_ID` for the table's own channel, and a Discord id for a
linked one. A thread counts as its parent channel.
"""

from typing import NamedTuple

OWN_CHANNEL_ID = 0


class ChannelLink(NamedTuple):
    """Makes the channel `channel_id` use the table `table_id`, from the event `event_id` on."""

    channel_id: int
    table_id: int
    event_id: int


class ChannelDirectory:
    """A server's channels, by Discord id. This base class knows none, as where the bot is not a member."""

    def can_user_view(self, channel_id: int) -> bool:
        return False

    def can_user_manage(self, channel_id: int) -> bool:
        return False

    def can_audience_view(self, channel_id: int, audience_channel_id: int) -> bool:
        """Return whether everyone who sees `audience_channel_id` is known to see `channel_id`."""
        return False

    def is_deleted(self, channel_id: int) -> bool:
        return False

"""What a handler returns: a list of operations on messages, which `Delivery` performs in order.

A `Reply` is itself the operation that sends a new message. The first operation must be a send or an `Edit`.
"""

from typing import NamedTuple

from bot.table.state import Table
from cogs.ui.forms import Form
from cogs.ui.reply import Reply


class Edit(NamedTuple):
    """Overwrite the message whose button was clicked."""

    reply: Reply


class Post(NamedTuple):
    """Send a message to another channel. It is dropped if that fails."""

    reply: Reply
    channel_id: int


class Ping(NamedTuple):
    """Send a mention that reveals nothing about the change, so undo neither announces nor marks it."""

    reply: Reply
    channel_id: int = 0  # 0 for the interaction's channel.


class Replace(NamedTuple):
    """Overwrite the newest public message of `reply.subject_id`."""

    reply: Reply
    can_send: bool = True  # Whether to send a new message if none can be overwritten.


class Supersede(NamedTuple):
    """Overwrite the messages of `subject_id` with `marker`: the ephemeral ones, if `marker` is ephemeral."""

    subject_id: int
    marker: Reply


class ShowTracker(NamedTuple):
    """Perform `operation`, and make its message the table's tracker. Older trackers are then deleted."""

    operation: Reply | Edit | Post | Replace
    digest: int  # A hash of the fight's state as shown.


class RefreshTracker(NamedTuple):
    """Update the tracker in the background, or delete it if the fight has ended."""

    previous_table: Table


type Operation = Reply | Edit | Post | Ping | Replace | Supersede | ShowTracker | RefreshTracker
type Operations = list[Operation]
type Response = Reply | Operations | Form


def list_operations(response: Reply | Operations) -> Operations:
    return [response] if isinstance(response, Reply) else response


def is_announcement(operation: Operation) -> bool:
    """Return whether `operation` tells the channel about the change."""
    match operation:
        case Reply():
            return not operation.is_ephemeral
        case Edit(reply) | Post(reply) | Replace(reply, can_send=True):
            return not reply.is_ephemeral
    return isinstance(operation, ShowTracker)


def redirect_operation(operation: Operation, channel_id: int) -> Operation:
    """Return `operation`, changed to send nothing public outside `channel_id`."""
    match operation:
        case Reply(is_ephemeral=False):
            return Post(operation, channel_id)
        case Ping(reply):
            return Ping(reply, channel_id)
        case Replace(reply):
            return Replace(reply, can_send=False)
        case ShowTracker(Reply() as reply, digest):
            return ShowTracker(Post(reply, channel_id), digest)
    return operation

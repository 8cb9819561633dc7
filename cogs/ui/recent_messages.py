"""An in-memory cache of the newest cards, with the interaction tokens that can edit them.

It includes the cards that the message index lacks: ephemeral ones, and plain rolls, whose message id would
take time to fetch.
"""

from collections import OrderedDict

from cogs.ui.messenger import SentMessage

MAX_SUBJECTS = 4096


class RecentMessages:
    def __init__(self) -> None:
        # (subject id, is_ephemeral) -> message id, or the user's id if that is unknown -> message
        self._messages: OrderedDict[tuple[int, bool], dict[int, SentMessage]] = OrderedDict()

    def add_message(self, subject_id: int, user_id: int, message: SentMessage) -> None:
        messages = self._messages.setdefault((subject_id, message.is_ephemeral), {})
        messages[user_id if message.is_ephemeral else message.message_id or user_id] = message
        if len(self._messages) > MAX_SUBJECTS:
            self._messages.popitem(last=False)

    def get_messages(self, subject_id: int, is_ephemeral: bool) -> dict[int, SentMessage]:
        return self._messages.get((subject_id, is_ephemeral), {})

    def remove_messages(self, subject_id: int, is_ephemeral: bool) -> None:
        self._messages.pop((subject_id, is_ephemeral), None)

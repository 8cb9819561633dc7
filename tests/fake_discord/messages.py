"""The messages that the bot has sent. Each is stored as JSON, which the garbage collector skips."""

from collections import OrderedDict, defaultdict

from msgspec import Struct, json

from tests.fake_discord.errors import UNKNOWN_MESSAGE, ApiError
from tests.fake_discord.payloads import EPHEMERAL, generate_id, get_custom_ids

MAX_MESSAGES = 50_000


class Message(Struct, gc=False):
    channel_id: int
    token: str | None  # None for a channel post.
    flags: int
    body: bytes


class MessageStore:
    """Methods take and return a message as its request body, plus "id" and "flags"."""

    def __init__(self):
        self._messages = OrderedDict()
        self._messages_by_channel = defaultdict(dict)

    def create_message(self, channel_id, data, token=None):
        message_id = generate_id()
        data = data | {"id": str(message_id), "flags": data.get("flags") or 0}
        message = Message(channel_id, token, data["flags"], json.encode(data))
        self._messages[message_id] = self._messages_by_channel[channel_id][message_id] = message
        if len(self._messages) > MAX_MESSAGES:
            self.delete_message(next(iter(self._messages)))
        return data

    def get_message(self, message_id):
        if message_id not in self._messages:
            raise ApiError(*UNKNOWN_MESSAGE)
        return self._messages[message_id]

    def edit_message(self, message_id, changes):
        message = self.get_message(message_id)
        data = json.decode(message.body) | changes | {"flags": message.flags}
        message.body = json.encode(data)
        return data

    def delete_message(self, message_id):
        del self._messages_by_channel[self.get_message(message_id).channel_id][message_id]
        del self._messages[message_id]

    def iter_public_messages(self, channel_id, label=None):
        """Yield the channel's public messages, newest first; only those with a button `label`, if given."""
        for message in reversed(self._messages_by_channel[channel_id].values()):
            if not message.flags & EPHEMERAL and (label is None or label.encode() in message.body):
                data = json.decode(message.body)
                if label is None or label in get_custom_ids(data):
                    yield data

"""An index of the Discord messages that show each roll or change, so that they can be edited later."""

from collections.abc import Iterable
from operator import attrgetter
from typing import NamedTuple

from msgspec import json

from bot.store.database import Database


class MessageLocation(NamedTuple):
    channel_id: int
    message_id: int


_locations_decoder = json.Decoder(list[MessageLocation])


class MessageIndex:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def update_messages(
        self,
        table_id: int,
        removed_subject_ids: Iterable[int],
        new_messages: Iterable[tuple[int, MessageLocation]],
    ) -> None:
        """Remove all messages of `removed_subject_ids`, then add `new_messages` (subject id, location)."""
        writes: list[tuple[object, ...]] = [
            ("unpost", table_id, subject_id) for subject_id in removed_subject_ids
        ]
        writes += [
            ("post", table_id, subject_id, location.message_id, location.channel_id)
            for subject_id, location in new_messages
        ]
        await self._database.save_writes(json.encode(writes))

    async def list_messages(self, table_id: int, subject_id: int) -> list[MessageLocation]:
        """Return the messages indexed under `subject_id`, oldest first."""
        sql = (
            "SELECT json_group_array(json_array(channel, message))"
            " FROM posts WHERE table_id = ? AND subject = ?"
        )
        return sorted(
            _locations_decoder.decode(await self._database.execute_sql(sql, table_id, subject_id)),
            key=attrgetter("message_id"),
        )

"""Converts replies to Discord message payloads, and enforces Discord's message limits."""

import io
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import discord

from bot.core.formatting import truncate_text
from cogs.ui.emoji import replace_emoji_with_text
from cogs.ui.reply import Button, Reply, Select

MAX_EMBED_TITLE_LENGTH = 256
MAX_DESCRIPTION_LENGTH = 4096
MAX_LABEL_LENGTH = 80
MAX_ACTION_ROWS = 5
MAX_BUTTONS_PER_ROW = 5
# A request is limited to 25 MiB, regardless of the server's file size limit.
MAX_UPLOAD_BYTES = 25 * 2**20 - 2**16

EPHEMERAL_FLAG = 64
ACTION_ROW_TYPE, BUTTON_TYPE, SELECT_TYPE = 1, 2, 3

JsonObject = dict[str, Any]


def can_fit_in_embed(lines: Sequence[str]) -> bool:
    return sum(map(len, lines)) + len(lines) <= MAX_DESCRIPTION_LENGTH


def paginate_reply(reply: Reply) -> list[Reply]:
    """Return one `Reply` per message. An oversized one has its emoji replaced with text, then is split."""
    if can_fit_in_embed(reply.lines):
        return [reply]
    lines = [replace_emoji_with_text(line) for line in reply.lines]
    line_count = _count_fitting_lines(lines)
    pages = [replace(reply, lines=lines[:line_count])]
    if line_count < len(lines):
        pages += paginate_reply(
            Reply(
                "",
                lines[line_count:],
                reply.colour,
                is_ephemeral=reply.is_ephemeral,
                subject_id=reply.subject_id,
            )
        )
    return pages


def _count_fitting_lines(lines: Sequence[str]) -> int:
    """Return how many leading `lines` fit in one embed. The first line always counts."""
    length = 0
    for index, line in enumerate(lines):
        length += len(line) + 1
        if length > MAX_DESCRIPTION_LENGTH and index > 0:
            return index
    return len(lines)


def build_message_payload(reply: Reply) -> JsonObject:
    """Serialize `reply`. Empty fields are included, so that an edit clears the previous content."""
    rows = [
        {
            "type": ACTION_ROW_TYPE,
            "components": [
                _build_component_payload(component) for component in row[start : start + MAX_BUTTONS_PER_ROW]
            ],
        }
        for row in reply.buttons
        for start in range(0, len(row), MAX_BUTTONS_PER_ROW)
    ]
    return {
        "content": reply.content,
        "embeds": [_build_embed_payload(reply)] if reply.title or reply.lines else [],
        "components": rows[:MAX_ACTION_ROWS],
        "allowed_mentions": {"parse": [], "users": [*map(str, reply.mentioned_user_ids)]},
    }


class _SerializedView(discord.ui.View):
    """Passes serialized components to discord.py. It has no items, so discord.py does not retain it."""

    def __init__(self, rows: list[JsonObject]) -> None:
        super().__init__(timeout=None)
        self._rows = rows

    def to_components(self) -> list[JsonObject]:
        return self._rows


def build_message_options(reply: Reply) -> dict[str, Any]:
    """Return `reply`, except its upload, as keyword arguments for discord.py's send and edit methods."""
    payload = build_message_payload(reply)
    users = [discord.Object(user_id) for user_id in reply.mentioned_user_ids]
    return {
        "content": reply.content,
        "embeds": [discord.Embed.from_dict(embed) for embed in payload["embeds"]],
        "view": _SerializedView(payload["components"]),
        "allowed_mentions": discord.AllowedMentions(everyone=False, users=users, roles=False),
    }


def build_files(reply: Reply) -> list[discord.File]:
    """Return the upload of `reply`, if any. A `discord.File` can be sent only once."""
    if upload := reply.upload:
        return [discord.File(io.BytesIO(upload.data), upload.filename, description=upload.alt_text)]
    return []


def _build_embed_payload(reply: Reply) -> JsonObject:
    embed: JsonObject = {"color": int(reply.colour)}
    if reply.title:
        embed["title"] = truncate_text(reply.title, MAX_EMBED_TITLE_LENGTH)
    if description := "\n".join(reply.lines).strip():
        embed["description"] = truncate_text(description, MAX_DESCRIPTION_LENGTH)
    if reply.upload and reply.upload.alt_text:
        embed["image"] = {"url": f"attachment://{reply.upload.filename}"}
    return embed


def _build_component_payload(component: Button | Select) -> JsonObject:
    if isinstance(component, Select):
        options = [
            {"label": truncate_text(option_label, MAX_LABEL_LENGTH), "value": value}
            for value, option_label in component.choices.items()
        ]
        custom_id = ":".join(map(str, component.route))
        return {
            "type": SELECT_TYPE,
            "custom_id": custom_id,
            "placeholder": component.label,
            "options": options,
        }
    label, route, style, _ = component
    return {
        "type": BUTTON_TYPE,
        "style": int(style),
        "label": truncate_text(label, MAX_LABEL_LENGTH),
        "custom_id": ":".join(map(str, route)),
    }

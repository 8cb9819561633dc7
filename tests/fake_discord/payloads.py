"""Constants, and functions that build or read Discord's JSON objects."""

import itertools
import time

from aiohttp import web
from msgspec import json

TOKEN = "a-token.for.the-stand-in"
EPHEMERAL = 64
APPLICATION_ID, GUILD_ID, USER_ID = 10**17, 1 << 60, 2 * 10**17
BOT_USER = {
    "id": str(APPLICATION_ID),
    "username": "Edgewise",
    "discriminator": "0",
    "avatar": None,
    "bot": True,
}
TIMESTAMP = "2026-01-01T00:00:00+00:00"

_snowflakes = itertools.count((int(time.time() * 1000) - 1420070400000) << 22, 4096)


def generate_id():
    return next(_snowflakes)


def build_json_response(data, status=200, **headers):
    return web.Response(
        body=json.encode(data), status=status, headers={"Content-Type": "application/json", **headers}
    )


def get_title(message):
    return message["embeds"][0]["title"]


def get_custom_ids(message):
    """Return the routes of `message` by label. An option of the tracker's menu counts as a button."""
    custom_ids = {}
    for row in message.get("components", ()):
        for component in row["components"]:
            custom_ids[component.get("label") or component["placeholder"]] = component["custom_id"]
            if component["custom_id"] == "menu":
                custom_ids |= {option["label"]: option["value"] for option in component["options"]}
    return custom_ids


def build_channel(channel_id):
    return {"id": str(channel_id), "type": 0, "name": "table", "position": 0, "permission_overwrites": []}


def build_message(channel_id, data):
    return {
        "id": data["id"],
        "channel_id": str(channel_id),
        "author": BOT_USER,
        "timestamp": TIMESTAMP,
        "edited_timestamp": None,
        "mention_everyone": False,
        "mentions": [],
        "mention_roles": [],
        "attachments": [],
        "pinned": False,
        "type": 20,
        "tts": False,
        "content": data.get("content") or "",
        "flags": data.get("flags", 0),
        "embeds": data.get("embeds") or [],
        "components": data.get("components", []),
    }

"""A fake Discord gateway and REST API on 127.0.0.1, for testing the bot as a subprocess."""

from tests.fake_discord.errors import TOO_MANY_EDITS, ApiError
from tests.fake_discord.payloads import (
    APPLICATION_ID,
    BOT_USER,
    EPHEMERAL,
    GUILD_ID,
    TOKEN,
    USER_ID,
    build_json_response,
    get_custom_ids,
    get_title,
)
from tests.fake_discord.rate_limits import Limit
from tests.fake_discord.server import EDGEWISE_SCRIPT, FakeDiscord, wait_until

__all__ = [
    "APPLICATION_ID",
    "BOT_USER",
    "EDGEWISE_SCRIPT",
    "EPHEMERAL",
    "GUILD_ID",
    "TOKEN",
    "TOO_MANY_EDITS",
    "USER_ID",
    "ApiError",
    "FakeDiscord",
    "Limit",
    "build_json_response",
    "get_custom_ids",
    "get_title",
    "wait_until",
]

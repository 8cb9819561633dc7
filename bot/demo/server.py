"""The real bot on a real SQLite file, in a Discord-like page that simcord serves on 127.0.0.1."""

import asyncio
import logging
import tomllib
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.resources import files
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

import discord
import simcord
from simcord.backend.cdn import CDN_BASE
from simcord.preview import Preview

from bot import logging_config
from bot.client import Edgewise, create_bot
from bot.demo.command_input import DemoUser
from bot.demo.page_patches import enable_autoscroll, patch_static_files
from bot.shadowrun.dice.actions.presets import DEFAULT_PRESET
from bot.shadowrun.dice.rules.rulesets import RULE_SETS
from cogs.shadowrun.dice.emoji import IMAGE_DIRECTORY

LINKED_CHANNEL_WELCOME = (
    "This channel is linked to the same table, so it has the same characters, Edge and fight. "
    "Roll here, or send `#the-table` to go back."
)


def load_scenario(preset_name: str) -> dict[str, Any]:
    path = files("bot.demo") / "scenarios" / f"{RULE_SETS[preset_name].edition}.toml"
    return tomllib.loads(path.read_text("utf-8"))


@asynccontextmanager
async def start_demo(
    database_path: Path, rng: Random | None = None, preset_name: str = DEFAULT_PRESET
) -> AsyncIterator[Preview]:
    """Yield a preview of two linked channels with a GM, two players and a fight that is ready to start."""
    scenario = load_scenario(preset_name)
    bot = create_bot(database_path, rng)
    async with simcord.run(bot, shard_count=1, settle_timeout=30) as env:
        try:
            env.backend.bot_user.name = "Edgewise"
            guild = env.create_guild("Edgewise")
            channel = guild.create_text_channel("the-table")
            linked_channel = guild.create_text_channel("legwork")
            users: dict[str, DemoUser] = {}
            users |= {name: DemoUser(env, guild, name, users) for name in ("GM", "Kestrel", "Wire")}
            for line in ("/gm claim", f"/gm rules preset:{preset_name}"):
                await users["GM"].run_command(channel, line)
            for name, line in scenario["steps"]:
                await users[name].run_command(channel, line)
            await users["GM"].slash(linked_channel, "gm link", channel=channel)
            for message_id in list(env.backend.messages[linked_channel.id]):
                env.backend.delete_message(linked_channel.id, message_id)
            await bot.get_partial_messageable(linked_channel.id).send(LINKED_CHANNEL_WELCOME)
            setup_message_ids = set(env.backend.messages[channel.id])
            welcome = discord.Embed(title="Welcome to Edgewise", description=scenario["welcome"])
            await bot.get_partial_messageable(channel.id).send(embed=welcome)
            await users["Kestrel"].run_command(channel, "/init show")
            for message_id in setup_message_ids.intersection(env.backend.messages[channel.id]):
                env.backend.delete_message(channel.id, message_id)
            viewers = list(users.values())
            assets = await _load_emoji_assets(bot)
            preview = env.preview(channel, viewers=viewers, layout="channel", assets=assets)
            patch_static_files(preview)
            enable_autoscroll(preview)
            for user in viewers:
                user.enable_channel_switching(preview, [channel, linked_channel])
            async with preview:
                yield preview
        finally:
            await bot.close()


async def serve_demo(open_browser: bool, preset_name: str) -> None:
    logging_config.configure_logging(level=logging.WARNING)
    with TemporaryDirectory() as directory:
        async with start_demo(Path(directory, "demo.db"), preset_name=preset_name) as preview:
            print(f"The demo is at {preview.url}\nCtrl-C stops it, and discards its game.", flush=True)
            if open_browser:
                await asyncio.to_thread(webbrowser.open, preview.url)
            await preview.wait_closed()


async def _load_emoji_assets(bot: Edgewise) -> dict[str, tuple[str, bytes]]:
    """Return each emoji's filename and image by CDN URL. simcord does not store uploaded images."""
    return {
        f"{CDN_BASE}/emojis/{emoji.id}.png": (
            f"{emoji.name}.png",
            (IMAGE_DIRECTORY / f"{emoji.name}.png").read_bytes(),
        )
        for emoji in await bot.fetch_application_emojis()
    }

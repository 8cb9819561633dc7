"""Uploads the die faces as application emoji, once, in the background."""

import asyncio
import logging
from importlib.resources import files
from typing import TYPE_CHECKING

from discord.ext import commands

from cogs.shadowrun.dice import faces
from cogs.ui import emoji
from cogs.ui.messenger import REQUEST_ERRORS

if TYPE_CHECKING:
    from bot.client import Edgewise

IMAGE_DIRECTORY = files(__package__) / "images"  # Drawn by draw_images.py.

log = logging.getLogger(__name__)


class Emoji(commands.Cog):
    def __init__(self, bot: Edgewise) -> None:
        self.bot = bot
        self.lock = asyncio.Lock()

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        async with self.lock:
            try:
                if not emoji.markup_by_name:
                    await self.upload_emoji()
            except REQUEST_ERRORS as error:
                log.warning("Dice are shown as text until the next start, as their emoji failed: %s", error)

    async def cog_unload(self) -> None:
        emoji.markup_by_name.clear()
        faces.format_sorted_faces.cache_clear()

    async def upload_emoji(self) -> None:
        """Upload any missing emoji. `emoji.markup_by_name` is filled only after all of them exist."""
        existing_emoji = {upload.name: upload for upload in await self.bot.fetch_application_emojis()}
        markup_by_name = {}
        for kind, face_values in faces.EMOJI_FACES.items():
            for face in face_values:
                name = f"{kind}{face}"
                uploaded = existing_emoji.get(name)
                if not uploaded:
                    image = (IMAGE_DIRECTORY / f"{name}.png").read_bytes()
                    uploaded = await self.bot.create_application_emoji(name=name, image=image)
                markup_by_name[name] = str(uploaded)
                emoji.fallback_text_by_markup[str(uploaded)] = faces.TEXT_TEMPLATES[kind].format(face)
        emoji.markup_by_name.update(markup_by_name)

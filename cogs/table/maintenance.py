"""Hourly cleanup of old event ids, servers that removed the bot, and deleted data left in the WAL."""

import logging
from datetime import timedelta
from typing import TYPE_CHECKING

import discord
from discord.ext import commands, tasks

if TYPE_CHECKING:
    from bot.client import Edgewise


log = logging.getLogger(__name__)


class Maintenance(commands.Cog):
    def __init__(self, bot: Edgewise) -> None:
        self.bot = bot

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        if not self.run_hourly_cleanup.is_running():
            self.run_hourly_cleanup.start()

    async def cog_unload(self) -> None:
        self.run_hourly_cleanup.cancel()

    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener("on_guild_remove")
    async def on_guilds_changed(self, guild: discord.Guild) -> None:
        await self.run_cleanup()

    @tasks.loop(hours=1)
    async def run_hourly_cleanup(self) -> None:
        await self.run_cleanup()

    async def run_cleanup(self) -> None:
        """Run the cleanup. A server in an outage is still in `bot.guilds`, so it is not a departure."""
        if not self.bot.is_ready():
            return
        store = self.bot.store
        now = discord.utils.utcnow()
        try:
            await store.sync_guild_memberships([guild.id for guild in self.bot.guilds], int(now.timestamp()))
            await store.delete_departed_guilds(int(now.timestamp()))
            await store.prune_events(discord.utils.time_snowflake(now - timedelta(days=1)))
            await store.truncate_wal()
        except Exception:
            log.exception("Housekeeping failed, and will be tried again within the hour")

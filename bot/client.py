"""The Discord client: its intents and cogs, command sync, and shutdown."""

import logging
import random
from pathlib import Path
from typing import Any

import aiohttp
import discord
from discord.ext import commands

from bot.command_sync import sync_commands
from bot.entropy import BlockRandom
from bot.settings import Settings, SetupError
from bot.store.store import Store
from bot.workload import Workload
from cogs.coldsun.definition import COLD_SUN
from cogs.definition import SHARED
from cogs.shadowrun.definition import SHADOWRUN
from cogs.ui.commands import add_commands
from cogs.ui.messenger import Messenger
from cogs.ui.recent_messages import RecentMessages
from cogs.ui.registry import Registry
from cogs.ui.router import add_listeners
from cogs.ui.tracker_updater import TrackerUpdater

GAMES = (SHADOWRUN, COLD_SUN)  # The first is the default.
# Replies need no permission. These are for messages that the bot sends directly to a channel.
INVITE_PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, embed_links=True, attach_files=True
)
COMMAND_INTERACTION_TYPES = (
    discord.InteractionType.application_command,
    discord.InteractionType.autocomplete,
)
AUTH_FAILED_CLOSE_CODE = 4004  # Sent by the gateway when the token is reset.
TOKEN_HINT = "The token is on your application's Bot page, at https://discord.com/developers/applications."

log = logging.getLogger(__name__)


class Edgewise(commands.AutoShardedBot):
    store: Store

    def __init__(self, database_path: Path, rng: random.Random, registry: Registry) -> None:
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            max_messages=None,
            member_cache_flags=discord.MemberCacheFlags.none(),
            chunk_guilds_at_startup=False,
            allowed_mentions=discord.AllowedMentions.none(),
        )
        self.database_path = database_path
        self.rng = rng
        self.registry = registry
        self.workload = Workload()
        self.messenger = Messenger(self)
        self.recent_messages = RecentMessages()
        self.trackers = TrackerUpdater(self)

    async def setup_hook(self) -> None:
        add_listeners(self)
        for definition in self.registry.definitions:
            await add_commands(self, definition)
        self.store = await Store.open(self.database_path, self.rng, self.registry)
        assert self.application
        await sync_commands(self.tree, self.application, self.store)
        assert self.application_id
        log.info(
            "Invite the bot with %s",
            discord.utils.oauth_url(self.application_id, permissions=INVITE_PERMISSIONS),
        )

    def dispatch(self, event_name: str, /, *args: Any, **kwargs: Any) -> None:
        """Dispatch `event_name`, skipping per-command events that no cog listens for, to save CPU time."""
        is_command = event_name == "interaction" and args[0].type in COMMAND_INTERACTION_TYPES
        if not (is_command or event_name in ("socket_event_type", "app_command_completion")):
            super().dispatch(event_name, *args, **kwargs)

    async def close(self) -> None:
        """Drain in-flight interactions, whose rolls may be committed already, then close the store."""
        await self.workload.drain_tasks()
        await super().close()
        if hasattr(self, "store"):
            await self.store.close()


def create_bot(database: Path, rng: random.Random | None = None) -> Edgewise:
    """Return an unstarted bot. `rng` defaults to `BlockRandom`."""
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # It never joins a voice channel.
    return Edgewise(Path(database), rng or BlockRandom(), Registry.from_definitions(SHARED, GAMES))


async def run_bot(settings: Settings) -> None:
    """Run the bot until the task is cancelled. Raise `SetupError` if login or connection fails."""
    async with create_bot(settings.database_path) as bot:
        try:
            await bot.start(settings.token)
        except (discord.LoginFailure, discord.ConnectionClosed) as error:
            if isinstance(error, discord.ConnectionClosed) and error.code != AUTH_FAILED_CLOSE_CODE:
                raise
            raise SetupError(
                f"Discord rejected DISCORD_TOKEN. Reset it, and put the new one in .env.\n{TOKEN_HINT}"
            ) from None
        except aiohttp.ClientConnectorCertificateError as error:
            raise SetupError(
                f"Discord's certificate could not be verified ({error.certificate_error}).\n"
                "Check this machine's clock and its CA certificates. "
                "With python.org's build for macOS, run Install Certificates.command."
            ) from None
        except discord.HTTPException as error:
            advice = "It is limiting this address or token: wait an hour" if error.status == 429 else "Wait"
            raise SetupError(
                f"Discord refused the login with status {error.status}. {advice}, and start again."
            ) from None
        except (aiohttp.ClientError, TimeoutError) as error:
            raise SetupError(
                f"Discord could not be reached ({error}). Check the network, and start again."
            ) from None

"""Registers the slash commands with Discord, for the installs that the application has enabled."""

import hashlib
import json
import logging

import discord
from discord import app_commands

from bot.store.store import Store

DEFAULT_REMEDY = "Start the bot again. If this repeats, report it with this message."
REMEDIES_BY_STATUS = {
    400: (
        "Check that Guild Install is ticked on the application's Installation page, "
        "at https://discord.com/developers/applications, and start the bot again."
    ),
    401: "Reset DISCORD_TOKEN, put the new one in .env, and start the bot again.",
    429: "Discord is limiting this address or token. Wait an hour, and start the bot again.",
}
SERVER_ERROR_REMEDY = "Check https://discordstatus.com for an outage, and start the bot again after it."

log = logging.getLogger(__name__)


async def sync_commands(
    tree: app_commands.CommandTree[discord.Client], application: discord.AppInfo, store: Store
) -> None:
    """Register the commands of `tree`. A failure is only logged, as earlier commands may still work."""
    _configure_installs(tree, application)
    try:
        await _sync_if_changed(tree, application.id, store)
    except discord.HTTPException as error:
        remedy = REMEDIES_BY_STATUS.get(error.status, DEFAULT_REMEDY)
        log.error(
            "Command sync failed, so slash commands may be missing or out of date: %s\n%s",
            error,
            SERVER_ERROR_REMEDY if error.status >= 500 else remedy,
        )


def _configure_installs(tree: app_commands.CommandTree[discord.Client], application: discord.AppInfo) -> None:
    """Limit `tree` to the installs of `application`. One that lists none has only the guild install."""
    has_user_install = application.user_integration_config is not None
    has_guild_install = application.guild_integration_config is not None or not has_user_install
    tree.allowed_installs = app_commands.AppInstallationType(guild=has_guild_install, user=has_user_install)
    tree.allowed_contexts = app_commands.AppCommandContext(
        guild=True, dm_channel=True, private_channel=has_user_install
    )


async def _sync_if_changed(
    tree: app_commands.CommandTree[discord.Client], application_id: int, store: Store
) -> None:
    """Sync `tree` only if it or its installs changed: a sync can be rate-limited and delay startup."""
    payload = [command.to_dict(tree) for command in tree.get_commands()]
    digest = hashlib.sha256(json.dumps([application_id, payload], sort_keys=True).encode()).hexdigest()
    if digest == await store.find_metadata("commands"):
        # Another program with the same token may have replaced the commands since the last sync.
        registered_names = {command.name for command in await tree.fetch_commands()}
        if registered_names == {command["name"] for command in payload}:
            return
    await tree.sync()
    await store.set_metadata("commands", digest)
    log.info("Synced %d commands", len(payload))

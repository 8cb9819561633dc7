"""Listeners for buttons, forms, and commands that failed before reaching a handler."""

from typing import TYPE_CHECKING

import discord
from discord import app_commands

from bot.core.errors import UserError
from cogs.ui import buttons
from cogs.ui.context import Interaction, InteractionContext, respond_to_interaction
from cogs.ui.reply import Reply

if TYPE_CHECKING:
    from bot.client import Edgewise


async def on_interaction(interaction: Interaction) -> None:
    if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
        await buttons.dispatch_button(interaction)


async def on_command_error(interaction: Interaction, error: app_commands.AppCommandError) -> None:
    async def raise_error(context: InteractionContext) -> Reply:
        if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
            raise UserError("That command has changed. Restart your Discord app, and try again.")
        raise error

    if interaction.type is discord.InteractionType.application_command:
        await respond_to_interaction(interaction, "A command", raise_error)


def add_listeners(bot: Edgewise) -> None:
    bot.add_listener(on_interaction)
    bot.tree.error(on_command_error)

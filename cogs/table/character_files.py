"""The download, options and replies that every game's /character import and export share."""

import asyncio
from collections.abc import Callable
from typing import Annotated

import discord

from bot.core.character_files import decode_stat_block, is_stat_block_file
from bot.core.name_matching import sanitize_filename
from bot.table.state import Table
from cogs.table import pastes
from cogs.ui.context import InteractionContext
from cogs.ui.downloads import download_attachment
from cogs.ui.markdown import format_bold
from cogs.ui.operations import Response
from cogs.ui.options import NameOption, Option
from cogs.ui.reply import Reply, Upload

CharacterFileOption = Annotated[
    discord.Attachment,
    Option(
        "A Chummer save or JSON export, an Edgewise export, or a stat block as .txt",
        discord.AppCommandOptionType.attachment,
    ),
]
ImportNameOption = Annotated[str, NameOption("The name to import it under, if not the file's")]


async def import_file[T](
    context: InteractionContext,
    file: discord.Attachment,
    name: str | None,
    read_file: Callable[[str, bytes], T],
    apply_import: Callable[[Table, T, str | None], Response],
) -> Response:
    """Download `file`. Paste it if it is text, or else pass the result of `read_file` to `apply_import`."""
    # A public deferral would expose the file, which may have an NPC's stats or a player's notes.
    async with context.acquire_user_lock(is_ephemeral=True) as worker_slot:
        # Download before acquiring `worker_slot`, so that a slow download does not block other servers.
        data = await download_attachment(context, file.url)
        if is_stat_block_file(file.filename, data):
            return await pastes.run_submission(
                context, pastes.build_paste(name or "", decode_stat_block(data))
            )
        async with worker_slot:
            imported = await asyncio.to_thread(read_file, file.filename, data)
    return await context.run_action(lambda table: apply_import(table, imported, name))


def render_export(name: str, data: bytes) -> Reply:
    return Reply(
        content=f"{format_bold(name)}'s sheet. `/character import` reads it.",
        upload=Upload(f"{sanitize_filename(name, 'character')}.json", data),
        is_ephemeral=True,
    )

"""/campaign: exporting and importing a whole campaign, and accepting imported characters."""

import asyncio
from typing import Annotated

import discord
from discord.ext import commands

from bot.core.errors import UserError
from bot.table import characters, confirmations
from bot.table.campaigns import actions, files
from bot.table.campaigns.views import project_campaign
from bot.table.claims import Claim
from bot.table.permissions import require_gm
from bot.table.state import Table
from cogs.table.render.campaigns import format_campaign, format_names
from cogs.ui.buttons import ButtonContext, button
from cogs.ui.commands import command
from cogs.ui.confirmations import render_confirmation_prompt, render_confirmation_result
from cogs.ui.context import InteractionContext
from cogs.ui.downloads import download_attachment
from cogs.ui.games import get_game_id, get_game_title
from cogs.ui.markdown import format_bold
from cogs.ui.message import MAX_UPLOAD_BYTES
from cogs.ui.operations import Response
from cogs.ui.options import Option
from cogs.ui.registry import get_registry
from cogs.ui.reply import Button, ButtonStyle, Reply, Upload

CampaignFileOption = Annotated[
    discord.Attachment, Option("A file from /campaign export", discord.AppCommandOptionType.attachment)
]


class Campaigns(commands.GroupCog, name="campaign", description="Move or back up a whole campaign"):
    @command
    async def export(self, context: InteractionContext) -> Reply:
        """GM: download the whole campaign, to keep or to import elsewhere"""
        table = await context.get_table_snapshot()
        require_gm(table, "export the campaign")
        async with context.acquire_worker_slot(is_ephemeral=True):
            data = await asyncio.to_thread(actions.export_campaign, table)
        max_bytes = min(context.interaction.filesize_limit, MAX_UPLOAD_BYTES)
        if len(data) > max_bytes:
            raise UserError(
                f"This campaign's file has {len(data):,} bytes, and Discord allows {max_bytes:,} here. "
                "Delete some characters or encounters first."
            )
        return Reply(
            content="The campaign, **with its NPCs and secrets**. `/campaign import` reads it. "
            "It has no fight, open rolls or log.",
            upload=Upload("campaign.json.gz", data),
            is_ephemeral=True,
        )

    @command
    async def import_(self, context: InteractionContext, file: CampaignFileOption) -> Response:
        """GM: replace this table's campaign with an exported one"""
        table = await context.get_table_snapshot()
        require_gm(table, "import a campaign")
        files.validate_file_size(file.size)
        campaign = await _load_campaign(context, table, file.url)
        return await context.run_action(lambda table: _prompt_for_import(table, campaign, file.url))


@button("import_campaign", "/campaign import")
async def confirm_import(context: InteractionContext, confirmation_event_id: int) -> Response:
    table = await context.get_table_snapshot()
    require_gm(table, "import a campaign")
    file_url = confirmations.get_confirmation(table, confirmation_event_id).payload
    campaign = await _load_campaign(context, table, file_url)
    imported_rows = await asyncio.to_thread(actions.build_imported_rows, campaign)

    def apply_import(table: Table) -> Response:
        actions.import_campaign(table, confirmation_event_id, imported_rows)
        return render_confirmation_result("Done.", _render_announcement(table))

    return await context.run_action(apply_import)


@button("accept_characters", "Accept my characters")
def accept_characters(context: ButtonContext) -> Reply:
    names = [character.name for character in characters.claim_all_characters(context.table)]
    return Reply(content=f"You play {format_names(names)} again.", is_ephemeral=True)


async def _load_campaign(context: InteractionContext, table: Table, file_url: str) -> Table:
    registry = get_registry(table)
    async with context.acquire_user_lock(is_ephemeral=True) as worker_slot:
        # Download before acquiring `worker_slot`, so that a slow download does not block other servers.
        data = await download_attachment(context, file_url)
        async with worker_slot:
            return await asyncio.to_thread(
                actions.read_campaign, table, data, registry.row_types, registry.games
            )


def _prompt_for_import(table: Table, campaign: Table, file_url: str) -> Reply:
    confirmation = actions.request_import(table, file_url)
    lines = [
        f"**Goes:** {_summarize_campaign(table)}",
        f"**Comes:** {_summarize_campaign(campaign)}",
        "The rule set is replaced too, open rolls close, and recaps keep only their best and worst roll. "
        "GMs, links and the log stay.",
    ]
    return render_confirmation_prompt(
        "Replace this table's campaign?", lines, "Import", "import_campaign", confirmation.event_id
    )


def _summarize_campaign(table: Table) -> str:
    return format_campaign(project_campaign(table), get_game_title(table, get_game_id(table)))


def _render_announcement(table: Table) -> Reply:
    lines = [f"{format_bold(table.invocation.user_name)} replaced the campaign. `/gm undo` takes that back."]
    if not table.list_rows(Claim):
        return Reply("Campaign imported", lines)
    lines.append("Players: your character is yours again when you accept it, or next use it.")
    accept_button = Button("Accept my characters", ("accept_characters",), ButtonStyle.PRIMARY)
    return Reply("Campaign imported", lines, buttons=[[accept_button]])

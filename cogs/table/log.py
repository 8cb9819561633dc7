"""/log: the table's roll log, its statistics and its export."""

import asyncio
from collections.abc import Iterator, Sequence
from typing import Annotated

from discord.ext import commands

from bot.core.errors import UserError
from bot.reports import export, stats
from bot.reports.export import ExportFormat
from bot.store import log
from bot.store.log import ALL_EVENTS, NEWEST_CURSOR, Cursor, EventRange
from bot.table import character_search, game_sessions
from bot.table.state import Table
from bot.table.views import LogEntryView, project_log_entries, project_logged_dice
from cogs.table.render.log import render_log_page, render_statistics
from cogs.ui.buttons import button
from cogs.ui.commands import command
from cogs.ui.context import InteractionContext
from cogs.ui.message import MAX_UPLOAD_BYTES
from cogs.ui.operations import Edit, Response
from cogs.ui.options import ChoiceOption, TextOption, build_name_suggester
from cogs.ui.reply import Button, Reply, Upload

PAGE_SIZE = 10

SessionOption = Annotated[
    str,
    TextOption("Only this game session's rolls", build_name_suggester(game_sessions.list_session_names), 100),
]


def _list_roller_names(table: Table) -> list[str]:
    return list(dict.fromkeys([*character_search.list_readable_names(table), table.invocation.user_name]))


def _resolve_event_range(table: Table, session: str | None) -> EventRange:
    return game_sessions.resolve_event_range(table, session) if session else ALL_EVENTS


class Log(commands.GroupCog, name="log", description="This table's rolls"):
    @command
    async def show(
        self,
        context: InteractionContext,
        character: Annotated[
            str, TextOption("Only this name's rolls", build_name_suggester(_list_roller_names))
        ]
        | None = None,
        session: SessionOption | None = None,
    ) -> Reply:
        """Page through the rolls, newest first"""
        table = await context.get_table_snapshot()
        name = character
        if character:
            # Resolve an index key such as `Kestrel (player)` to the name that the log stores.
            match = character_search.find_by_name(table, character)
            if match:
                name = match.name
        return await _render_page(context, NEWEST_CURSOR, name, _resolve_event_range(table, session))

    @command
    async def stats(self, context: InteractionContext) -> Reply:
        """See each player's luck, and whether the dice look fair"""
        table = await context.get_table_snapshot()
        async with context.acquire_worker_slot(is_ephemeral=False):
            chunks = await context.store.log.read_all_chunks(table.channel.id)
            entries = log.decode_visible_entries(chunks, table.public_viewer, context.store.log.decoders)
            logged_dice = project_logged_dice(entries, table.public_viewer)
            statistics = await asyncio.to_thread(stats.compute_statistics, logged_dice)
        return render_statistics(statistics)

    @command
    async def export(
        self,
        context: InteractionContext,
        format: Annotated[
            ExportFormat, ChoiceOption("csv for a spreadsheet, or json", ExportFormat)
        ] = ExportFormat.CSV,
        session: SessionOption | None = None,
    ) -> Response:
        """Download every roll that you may see, with every face"""
        table = await context.get_table_snapshot()
        viewer = table.viewer
        event_range = _resolve_event_range(table, session)

        def decode_entries(selected_chunks: Sequence[bytes]) -> Iterator[LogEntryView]:
            entries = log.decode_visible_entries(selected_chunks, viewer, context.store.log.decoders)
            return project_log_entries(entries, viewer)

        async with context.acquire_worker_slot(is_ephemeral=True):
            chunks = await context.store.log.read_all_chunks(table.channel.id, event_range)
            max_file_bytes = min(context.interaction.filesize_limit, MAX_UPLOAD_BYTES)
            files = await asyncio.to_thread(export.export_log, chunks, decode_entries, format, max_file_bytes)
        content = "The roll log, oldest first. Times are UTC."
        return [Reply(content=content, upload=Upload(*file), is_ephemeral=True) for file in files]


@button("log", "/log show")
async def show_page(
    context: InteractionContext,
    event_id: int,
    entry_id: int,
    is_filtered: int,
    show_newest: int,
    first_event_id: int = ALL_EVENTS[0],
    last_event_id: int = ALL_EVENTS[1],
) -> Response:
    cursor = Cursor(event_id, entry_id)
    name = None
    if is_filtered:
        table = await context.get_table_snapshot()
        name = await context.store.log.find_name_at_cursor(table.channel.id, cursor)
        if not name:
            raise UserError("That page of the log has been deleted. Use /log show again.")
    event_range = first_event_id, last_event_id
    return [Edit(await _render_page(context, NEWEST_CURSOR if show_newest else cursor, name, event_range))]


async def _render_page(
    context: InteractionContext, cursor: Cursor, name: str | None, event_range: EventRange
) -> Reply:
    table = await context.get_table_snapshot()
    entries, older_cursor = await context.store.log.read_page(
        table.channel.id, table.viewer, PAGE_SIZE, cursor, name, event_range
    )
    is_filtered = 1 if name else 0
    buttons = []
    if cursor != NEWEST_CURSOR:
        buttons.append(Button("Newest", ("log", *cursor, is_filtered, 1, *event_range)))
    if older_cursor:
        buttons.append(Button("Older", ("log", *older_cursor, is_filtered, 0, *event_range)))
    return render_log_page(
        project_log_entries(entries, table.viewer), buttons, bool(name), event_range != ALL_EVENTS
    )

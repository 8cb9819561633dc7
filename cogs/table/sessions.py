"""/session: starting, ending and recapping game sessions."""

import zlib
from typing import Annotated

from discord.ext import commands
from msgspec.structs import replace

from bot.store.session_log import MAX_READ_ENTRIES
from bot.table import game_sessions, session_lifecycle, session_views
from bot.table.fight_row import FightRow
from bot.table.game_sessions import GameSession
from bot.table.session_support import Leftover
from bot.table.state import Table
from bot.table.visibility import Viewer
from cogs.table.render import sessions as render
from cogs.table.render.sessions import Sections
from cogs.ui.buttons import ButtonContext, button
from cogs.ui.commands import command
from cogs.ui.context import InteractionContext
from cogs.ui.operations import Edit, Operations, Response
from cogs.ui.options import TextOption, build_name_suggester
from cogs.ui.registry import get_registry
from cogs.ui.reply import Reply
from cogs.ui.sessions import get_session_support

SessionOption = Annotated[
    str,
    TextOption(
        "Its number or title. The newest if left out",
        build_name_suggester(game_sessions.list_session_names),
        100,
    ),
]


class Sessions(commands.GroupCog, name="session", description="Game sessions"):
    @command
    def start(
        self, table: Table, title: Annotated[str, TextOption("A name for it", max_length=60)] = ""
    ) -> Response:
        """GM: begin a game session, refresh Edge and see where you were"""
        session, ended_session = session_lifecycle.start_session(table, title)
        notices = [get_session_support(table).refresh_resources(table)]
        if ended_session:
            notices.append(f"The previous session has ended: `/session recap session:{ended_session.id}`.")
        public_sections = _build_status_sections(table, table.public_viewer)
        return [
            render.render_public_card(session.name, public_sections, notices, "Nothing is carried over."),
            *render.render_private_cards(_build_status_sections(table, table.viewer), public_sections),
            *filter(None, [_build_cleanup_prompt(table)]),
        ]

    @command
    async def end(self, context: InteractionContext) -> Response:
        """GM: end the game session, and post its recap"""
        snapshot = await context.get_table_snapshot()
        session = session_lifecycle.get_session_to_end(snapshot)
        roll_sections = await _read_roll_sections(context, snapshot, session)
        return await context.run_action(
            lambda table: _render_recap(table, session_lifecycle.end_session(table, session), roll_sections)
        )

    @command
    async def recap(
        self, context: InteractionContext, session: SessionOption = game_sessions.NEWEST_SESSION_ALIAS
    ) -> Response:
        """See what happened in a game session"""
        table = await context.get_table_snapshot()
        game_session = game_sessions.resolve_session(table, session)
        return _render_recap(table, game_session, await _read_roll_sections(context, table, game_session))


@button("clear_leftovers", "clearing what had lapsed")
def clear_leftovers(context: ButtonContext, checksum: int) -> Response:
    """Clear every leftover, or the type selected in the menu. If `checksum` is stale, only refresh."""
    table = context.table
    leftovers = session_lifecycle.list_leftovers(table, get_session_support(table))
    if checksum != _compute_checksum(leftovers):
        reply = _build_cleanup_prompt(table) or Reply(is_ephemeral=True)
        reply.content = (
            "The list has changed, so nothing was cleared." if leftovers else "Nothing is left to clear."
        )
        return [Edit(reply)]
    if context.form_values:
        leftovers = [leftover for leftover in leftovers if leftover.type == context.form_values["choice"]]
    session_lifecycle.clear_leftovers(table, leftovers)
    operations: Operations = [
        Edit(_build_cleanup_prompt(table) or Reply(content="Cleared.", is_ephemeral=True))
    ]
    if public_notes := session_views.project_leftovers(leftovers, table.public_viewer):
        operations.append(render.render_cleanup_notice(public_notes))
    return operations


def _build_status_sections(table: Table, viewer: Viewer) -> Sections:
    fight = table.find_row(FightRow)
    fight_summary = ""
    if fight and session_views.can_see_fight(table, viewer):
        fight_summary = get_registry(table).summary_presenters[type(fight)](fight, table, viewer)
    status = session_views.project_table_status(table, get_session_support(table), viewer)
    return render.build_status_sections(status, fight_summary)


def _build_cleanup_prompt(table: Table) -> Reply | None:
    leftovers = session_lifecycle.list_leftovers(table, get_session_support(table))
    notes_by_type = session_views.project_leftovers(leftovers, table.viewer)
    return render.render_cleanup_prompt(notes_by_type, _compute_checksum(leftovers)) if leftovers else None


def _compute_checksum(leftovers: list[Leftover]) -> int:
    """Return a checksum that detects a stale button, as the list itself does not fit in a `custom_id`."""
    keys = [(leftover.type.name, leftover.participant.key, leftover.name) for leftover in leftovers]
    return zlib.crc32(repr(keys).encode())


async def _read_roll_sections(context: InteractionContext, table: Table, session: GameSession) -> Sections:
    viewer = table.public_viewer
    entries, is_truncated = await context.store.session_log.read_entries(table.channel.id, session, viewer)
    extreme_rolls = session_views.project_extreme_rolls(entries, get_session_support(table), viewer)
    return render.build_roll_sections(extreme_rolls, MAX_READ_ENTRIES if is_truncated else None)


def _render_recap(table: Table, session: GameSession, roll_sections: Sections) -> Operations:
    public_recap = session_views.project_recap(session, table, table.public_viewer)
    own_recap = session_views.project_recap(session, table, table.viewer)
    if public_recap and own_recap:  # These names share a line, so comparing lines would repeat public ones.
        private_notes = [note for note in own_recap.downed if note not in public_recap.downed]
        own_recap = replace(own_recap, downed=private_notes)
    public_sections, own_sections = map(render.build_recap_sections, (public_recap, own_recap))
    notice = "So far:" if session.is_open else "This session has ended."
    return [
        render.render_public_card(
            session.name, public_sections | roll_sections, [notice], "Nothing to tell."
        ),
        *render.render_private_cards(own_sections, public_sections),
    ]

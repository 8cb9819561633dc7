"""/library: a user's saved sheets, usable at any table."""

from functools import partial

from discord.ext import commands

from bot.table import character_access, character_lifecycle, character_search, characters, library
from bot.table.character_lifecycle import MAX_CHARACTERS
from bot.table.characters import Character
from bot.table.permissions import require_control
from bot.table.state import Table
from cogs.ui import confirmations
from cogs.ui.buttons import button
from cogs.ui.character_replies import render_character_change
from cogs.ui.commands import command
from cogs.ui.context import InteractionContext
from cogs.ui.library import SavedSheetOption
from cogs.ui.markdown import escape_markdown, format_bold
from cogs.ui.operations import Edit, Response
from cogs.ui.options import ActingCharacterOption
from cogs.ui.reply import Reply


class Library(commands.GroupCog, name="library", description="Your own sheets, for any table"):
    @command
    async def save(
        self, context: InteractionContext, character: ActingCharacterOption | None = None
    ) -> Reply:
        """Keep a copy of a sheet, to add at any table"""
        table = await context.get_table_snapshot()
        source = character_access.get_editable_character(table, character)
        return await context.run_library_action(partial(_save_or_confirm, table, source, 0))

    @command
    def add(self, table: Table, name: SavedSheetOption) -> Reply:
        """Bring a fresh copy of a saved sheet to this table. A GM's is an NPC"""
        participant = library.copy_to_table(table, name).participant
        line = "A fresh copy, and now the active character." if participant.player_id else "A fresh copy."
        return render_character_change(table, participant, "added", [line])

    @command
    async def list_(self, context: InteractionContext) -> Reply:
        """See your saved sheets"""
        saved_characters = await context.run_library_action(character_search.index_visible_characters)
        names = sorted(saved_characters, key=str.casefold)
        lines = [escape_markdown(name) for name in names] or ["`/library save` keeps a sheet here."]
        return Reply(f"Your library · {len(names)} of {MAX_CHARACTERS}", lines, is_ephemeral=True)

    @command
    async def delete(self, context: InteractionContext, name: SavedSheetOption) -> Reply:
        """Delete a saved sheet. Its copies stay"""
        saved_character = await context.run_library_action(
            lambda library_table: library.get_saved_character(library_table, name)
        )
        return confirmations.render_confirmation_prompt(
            "Delete that sheet?",
            [f"{format_bold(saved_character.name)} will leave your library, for good."],
            "Delete",
            "unsave",
            saved_character.id,
        )


@button("resave", "/library save")
async def confirm_replace(context: InteractionContext, character_id: int, replaced_id: int = 0) -> Response:
    table = await context.get_table_snapshot()
    character = characters.get_by_id(table, character_id)
    require_control(table, character.participant)
    reply = await context.run_library_action(partial(_save_or_confirm, table, character, replaced_id))
    return [Edit(reply)]


@button("unsave", "/library delete")
async def confirm_delete(context: InteractionContext, character_id: int) -> Response:
    def delete_sheet(library_table: Table) -> None:
        if saved_character := library_table.find_row(Character, character_id):
            character_lifecycle.delete_character_rows(library_table, saved_character)

    await context.run_library_action(delete_sheet)
    return confirmations.render_confirmation_result("It is gone from your library.")


def _save_or_confirm(table: Table, character: Character, replaced_id: int, library_table: Table) -> Reply:
    """Save `character`, but prompt before overwriting any sheet other than the confirmed `replaced_id`."""
    name = library.get_saved_name(character)
    saved_character = character_search.find_by_name(library_table, name)
    if saved_character and saved_character.id != replaced_id:
        lines = [f"Your library already has {format_bold(name)}. That sheet will be gone for good."]
        return confirmations.render_confirmation_prompt(
            "Replace it?", lines, "Replace", "resave", character.id, saved_character.id
        )
    library.save_sheet(library_table, table, character)
    return Reply(
        content=f"{format_bold(name)} is in your library. `/library add` and `/init add` bring fresh copies.",
        is_ephemeral=True,
    )

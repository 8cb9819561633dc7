"""/character: the game-independent subcommands. Each game adds subcommands for its sheets."""

from typing import Annotated

import discord
from discord.ext import commands

from bot.core.errors import UserError
from bot.table import character_access, character_lifecycle
from bot.table.characters import Character
from bot.table.state import Table
from cogs.ui.character_replies import render_character_change
from cogs.ui.commands import command
from cogs.ui.markdown import format_bold
from cogs.ui.options import ActingCharacterOption, NameOption, Option
from cogs.ui.reply import Reply

PlayerOption = Annotated[discord.Member, Option("To whom", discord.AppCommandOptionType.user)]


class Characters(commands.GroupCog, name="character", description="Character sheets"):
    @command
    def use(self, table: Table, character: ActingCharacterOption) -> Reply:
        """Choose the character that your commands act for"""
        target = character_access.get_editable_character(table, character)
        character_lifecycle.activate_character(table, target)
        return Reply(content=f"Your commands now act for {format_bold(target.name)}.", is_ephemeral=True)

    @command
    def rename(
        self,
        table: Table,
        name: Annotated[str, NameOption("The new name")],
        character: ActingCharacterOption | None = None,
    ) -> Reply:
        """Change a character's name"""
        previous = character_access.get_editable_character(table, character)
        current = character_lifecycle.rename_character(table, previous, name)
        lines = [f"Until now {format_bold(previous.name)}."]
        return render_character_change(table, current.participant, "renamed", lines)

    @command
    def give(
        self, table: Table, player: PlayerOption, character: ActingCharacterOption | None = None
    ) -> Reply:
        """GM: hand a character to a player"""
        if player.bot:
            raise UserError("A bot cannot play a character. Choose a person.")
        previous, current = character_lifecycle.transfer_character(table, character, player.id)
        if current.player_id is None:
            return render_character_change(table, current.participant, "back in play", ["Still an NPC."])
        lines = [f"{format_bold(player.display_name)} plays them now."]
        if owner := table.find_row(Character, current.owner_id or 0):
            lines.append(f"They serve {format_bold(owner.name)}.")
        elif previous.owner_id:
            lines.append("That player has no other character here, so they serve nobody.")
        return render_character_change(table, current.participant, "handed over", lines)

    @command
    def retire(self, table: Table, character: ActingCharacterOption | None = None) -> Reply:
        """Take a character out of play, and keep the sheet"""
        participant = character_lifecycle.retire_character(table, character).participant
        lines = ["The sheet is kept. A GM can bring them back with `/character give`."]
        return render_character_change(table, participant, "retired", lines)

    @command
    def delete(self, table: Table, character: ActingCharacterOption | None = None) -> Reply:
        """Delete a character"""
        deleted_character = character_lifecycle.delete_character(table, character)
        return render_character_change(
            table, deleted_character.participant, "deleted", ["A GM can bring them back with `/gm undo`."]
        )

"""The /character subcommands that create, edit, show, import and export sheets."""

from functools import partial
from typing import Annotated

from bot.shadowrun.characters.actions.actors import can_cast
from bot.shadowrun.characters.actions.character_models import get_character_model, get_exportable_model
from bot.shadowrun.characters.rows import ShadowrunLedger
from bot.shadowrun.characters.rules.character_model import CharacterModel
from bot.shadowrun.combat.actions.ammo_stock import has_listed_ammunition
from bot.shadowrun.magic.actions.cast_plans import is_tradition_missing
from bot.shadowrun.sheets.actions import sheets
from bot.shadowrun.sheets.parse import files
from bot.shadowrun.sheets.parse.chummer.save import ImportedCharacter
from bot.shadowrun.sheets.views import project_sheet
from bot.table import character_access, character_lifecycle, characters, records
from bot.table.ledger.rows import get_ledger
from bot.table.record_views import project_record_changes
from bot.table.state import Table
from bot.table.visibility import Participant
from cogs.shadowrun.magic.render.spells import build_tradition_menu
from cogs.shadowrun.options import (
    StatsOption,
)
from cogs.shadowrun.sheets.armor import add_encumbrance_offer
from cogs.shadowrun.sheets.pages import build_summary_reply
from cogs.shadowrun.sheets.render.budget import render_budget
from cogs.shadowrun.sheets.render.sections import (
    format_change_lines,
    format_character_line,
    format_import_lines,
    format_imported_balance_lines,
    format_sheet_lines,
)
from cogs.table import character_files, pastes
from cogs.table.character_files import CharacterFileOption, ImportNameOption
from cogs.table.records import add_private_import_report
from cogs.table.render.ledger import format_balance_lines
from cogs.table.render.records import format_gear_change_lines
from cogs.ui.character_replies import (
    apply_sheet_visibility,
    format_hidden_status,
    render_character_list,
    render_sheet_edit,
)
from cogs.ui.commands import command
from cogs.ui.context import InteractionContext
from cogs.ui.games import allow_any_game
from cogs.ui.markdown import join_parts
from cogs.ui.operations import Response
from cogs.ui.options import (
    ActingCharacterOption,
    NameOption,
    ViewedCharacterOption,
)
from cogs.ui.reply import Reply


class SheetCommands:
    @command
    def create(
        self, table: Table, name: Annotated[str, NameOption("The character's name")], stats: StatsOption = ""
    ) -> Reply:
        """Make a character. A GM's is an NPC"""
        change = sheets.create_with_stats(table, name, stats)
        return add_encumbrance_offer(_render_new_sheet(table, change.participant, "created"), change)

    @command
    @allow_any_game
    async def paste(
        self,
        context: InteractionContext,
        name: Annotated[str, NameOption("The character's name, if not the block's own")] = "",
    ) -> Response:
        """Make a character from a stat block, in a form. A GM's is an NPC"""
        return pastes.render_stats_form(pastes.build_paste(name, ""))

    @command
    async def import_(
        self,
        context: InteractionContext,
        file: CharacterFileOption,
        character: ImportNameOption | None = None,
    ) -> Response:
        """Bring in a sheet, or update one from a newer file"""
        files.validate_upload(file.size)
        return await character_files.import_file(
            context, file, character, files.read_character_file, _apply_import
        )

    @command
    def set_(self, table: Table, stats: StatsOption, character: ActingCharacterOption | None = None) -> Reply:
        """Change attributes, skills, armour and the like"""
        participant = character_lifecycle.ensure_stats_target(table, character).participant
        previous_balance_lines = format_balance_lines(project_sheet(participant, table).ledger)
        previous_notes = records.get_note_lines(table, participant)
        _, before, after = change = sheets.set_stats(table, participant, stats)
        balance_lines = format_balance_lines(project_sheet(participant, table).ledger)
        lines = [line for line in balance_lines if line not in previous_balance_lines]
        if records.get_note_lines(table, participant) != previous_notes:
            lines.append("**Notes** changed")
        lines = [*format_change_lines(before.sheet, after.sheet, has_other_changes=bool(lines)), *lines]
        return add_encumbrance_offer(render_sheet_edit(table, participant, "updated", lines), change)

    @command
    def show(self, table: Table, character: ViewedCharacterOption | None = None) -> Reply:
        """See a sheet, and roll its skills"""
        return build_summary_reply(
            table, character_access.get_readable_character(table, character).participant
        )

    @command
    def budget(self, table: Table, character: ViewedCharacterOption | None = None) -> Reply:
        """Check a sheet against character creation"""
        participant = character_access.get_readable_character(table, character).participant
        return apply_sheet_visibility(
            table, participant, render_budget(participant.name, get_character_model(table, participant))
        )

    @command
    def export(self, table: Table, character: ViewedCharacterOption | None = None) -> Reply:
        """Download a sheet, to keep or to import elsewhere"""
        exported_character = character_access.get_readable_character(table, character)
        participant = exported_character.participant
        model = get_exportable_model(table, exported_character.id)
        balance = get_ledger(table, ShadowrunLedger, participant).balance
        data = files.encode_export(
            participant.name, model, *balance, records.export_records(table, participant)
        )
        return character_files.render_export(participant.name, data)

    @command
    def list_(self, table: Table) -> Response:
        """See who is at this table"""
        return render_character_list(
            table,
            "Characters",
            partial(_format_character_line, table),
            "No player has one yet. Use `/character create` or `/character import`.",
        )


def paste_sheet(table: Table, name: str, text: str) -> Reply:
    previous_table = table.with_rows(table.rows)
    participant, before, after = change = sheets.paste_sheet(table, name, text)
    if before.sheet.has_only_edge_and_initiative:
        reply = _render_new_sheet(table, participant, "pasted")
    else:
        lines = [
            *format_change_lines(before.sheet, after.sheet),
            *format_gear_change_lines(project_record_changes(participant, previous_table, table)),
            join_parts(after.edge, "damage, effects and vehicles are kept"),
            *format_balance_lines(project_sheet(participant, table).ledger),
        ]
        reply = render_sheet_edit(table, participant, "pasted", lines)
    return add_encumbrance_offer(_add_tradition_menu(reply, participant, after), change)


def _render_new_sheet(table: Table, participant: Participant, title: str) -> Reply:
    return render_sheet_edit(table, participant, title, format_sheet_lines(project_sheet(participant, table)))


def _apply_import(table: Table, imported: ImportedCharacter, name: str | None) -> Response:
    previous_table = table.with_rows(table.rows)
    (participant, before, after), is_new = sheets.import_character(table, imported, name)
    created_names = [
        character.name
        for character in characters.get_owned_characters(table, participant)
        if character.id >= table.invocation.event_id
    ]
    changes = project_record_changes(participant, previous_table, table)
    lines = format_import_lines(imported, before, after, created_names, changes)
    if has_listed_ammunition(table, participant) and not has_listed_ammunition(previous_table, participant):
        lines.append("The gear list now has ammunition, so `/reload` takes its rounds from there.")
    lines += format_imported_balance_lines(imported, project_sheet(participant, table).ledger)
    reply = render_sheet_edit(table, participant, "imported" if is_new else "updated", lines)
    return add_private_import_report(
        _add_tradition_menu(reply, participant, after), imported.records, changes
    )


def _add_tradition_menu(reply: Reply, participant: Participant, model: CharacterModel) -> Reply:
    needs_tradition = can_cast(model.sheet) and is_tradition_missing(model.sheet)
    reply.buttons = [[build_tradition_menu(participant.character_id)] if needs_tradition else []]
    return reply


def _format_character_line(table: Table, participant: Participant) -> str:
    model = get_character_model(table, participant)
    return format_character_line(participant.name, model, format_hidden_status(table, participant))

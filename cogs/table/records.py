"""/character contact and /character note, and a sheet's Gear, Contacts and Notes pages."""

import textwrap
from dataclasses import replace
from typing import Annotated
from zlib import crc32

from discord import app_commands

from bot.core.records import MAX_CONTACT_RATING, MAX_NOTES_LENGTH, CharacterRecords
from bot.table import character_access, characters, records
from bot.table.gear import GearSupport
from bot.table.record_views import RecordChangesView, project_gear, project_private_records
from bot.table.state import Table
from bot.table.visibility import Participant
from cogs.table.render.records import (
    format_contact,
    format_contact_lines,
    format_gear_lines,
    format_note_lines,
    format_private_change_lines,
)
from cogs.ui.buttons import ButtonContext, button
from cogs.ui.character_replies import render_character_change
from cogs.ui.commands import command
from cogs.ui.context import InteractionContext
from cogs.ui.forms import MAX_FORM_FIELDS, MAX_PARAGRAPH_LENGTH, Form, TextField, parse_form_values
from cogs.ui.games import get_game_id
from cogs.ui.markdown import escape_markdown, format_bold, join_parts
from cogs.ui.message import can_fit_in_embed
from cogs.ui.operations import Edit, Response
from cogs.ui.options import (
    ActingCharacterOption,
    IntegerOption,
    NameOption,
    Suggestion,
    filter_matching_names,
    normalize_lines,
)
from cogs.ui.registry import get_registry
from cogs.ui.reply import Button, Reply, Upload

GEAR_PAGE, CONTACTS_PAGE, NOTES_PAGE = "Gear", "Contacts", "Notes"
MAX_PAGE_LINES = 25


def get_gear_support(table: Table) -> GearSupport:
    return get_registry(table).games[get_game_id(table)].gear_support


def _suggest_contacts(table: Table, query: str, other_options: app_commands.Namespace) -> list[Suggestion]:
    participant = character_access.get_editable_character(table, other_options.character).participant
    names = records.list_contact_names(table, participant)
    return [(name, name) for name in filter_matching_names(query, names)]


class RecordCommands:
    @command
    def contact(
        self,
        table: Table,
        name: Annotated[str, NameOption("Such as Mama Wren, fixer", _suggest_contacts)],
        connection: Annotated[int, IntegerOption("How well connected", 0, MAX_CONTACT_RATING)] | None = None,
        loyalty: Annotated[int, IntegerOption("How loyal", 0, MAX_CONTACT_RATING)] | None = None,
        character: ActingCharacterOption | None = None,
    ) -> Reply:
        """Add or change a contact. Only you and the GMs see them"""
        participant = character_access.get_editable_character(table, character).participant
        name, contact = records.set_contact(table, participant, name, connection, loyalty)
        line = format_contact(name, contact.connection, contact.loyalty)
        return _render_private_change(table, participant, "contact saved", line)

    @command
    def note(self, table: Table, character: ActingCharacterOption | None = None) -> Form:
        """Edit your notes, in a form. Only you and the GMs see them"""
        target = character_access.get_editable_character(table, character)
        text = project_private_records(target, table).notes
        fields = [
            TextField(f"notes{index or ''}", "Continued" if index else "Notes", "", False, part, True)
            for index, part in enumerate(split_notes(text))
        ]
        return Form(f"Notes: {target.name}", fields, f"notes:{target.id}:{crc32(text.encode())}")


def split_notes(text: str) -> list[str]:
    """Split `text` at line breaks into the values of a form's fields. The last has room for more."""
    parts: list[str] = []
    for paragraph in text.splitlines():
        is_oversized = len(paragraph) > MAX_PARAGRAPH_LENGTH
        for line in textwrap.wrap(paragraph, MAX_PARAGRAPH_LENGTH) if is_oversized else [paragraph]:
            if parts and len(parts[-1]) + len(line) < MAX_PARAGRAPH_LENGTH:
                parts[-1] += f"\n{line}"
            else:
                parts.append(line)
    if not parts or (len(parts[-1]) > MAX_PARAGRAPH_LENGTH // 2 and len(parts) < MAX_FORM_FIELDS):
        parts.append("")
    return parts


@button("notes", "/character note")
async def submit_notes(context: InteractionContext, character_id: int, checksum: int) -> Response:
    form_values = parse_form_values(context.interaction.data, normalize_lines) or {}
    text = "\n".join(filter(None, form_values.values()))
    return await context.run_action(lambda table: _save_notes(table, character_id, checksum, text))


def _save_notes(table: Table, character_id: int, checksum: int, text: str) -> Reply:
    """Save `text`. If the notes no longer match the form's `checksum`, only add its new lines."""
    participant = characters.require_control_by_id(table, character_id)
    if len(text) > MAX_NOTES_LENGTH:
        message = f"Nothing was saved: notes have {MAX_NOTES_LENGTH:,} characters at most. Here is your text."
        return Reply(content=message, upload=Upload("notes.txt", text.encode()), is_ephemeral=True)
    if crc32("\n".join(records.get_note_lines(table, participant)).encode()) == checksum:
        records.set_notes(table, participant, text.splitlines())
        line = "Only their player and the GMs can read them."
    else:
        records.append_notes(table, participant, text.splitlines())
        line = "They changed while the form was open, so your new lines were added and none was removed."
    return _render_private_change(table, participant, "notes saved", line)


def render_removed_contact(table: Table, participant: Participant, name: str) -> Reply:
    return _render_private_change(table, participant, "contact removed", format_bold(name))


def _render_private_change(table: Table, participant: Participant, title: str, line: str) -> Reply:
    reply = render_character_change(table, participant, title, [line])
    reply.is_ephemeral = True
    return reply


def add_private_import_report(
    reply: Reply, imported: CharacterRecords, changes: RecordChangesView
) -> Response:
    """Report an import's contacts and notes in private: within `reply` if it is ephemeral, else before it.

    Anyone can read the options, and so the file, of a command whose first reply is public.
    """
    lines = format_private_change_lines(changes)
    if reply.is_ephemeral:
        return replace(reply, lines=[*reply.lines, *lines])
    if not (lines or imported.has_private_data):
        return reply
    footer = "*Only the character's player and the GMs can read these, in `/character show`.*"
    return [Reply("Contacts and notes", [*(lines or ["No change."]), footer], is_ephemeral=True), reply]


def build_records_buttons(table: Table, participant: Participant) -> list[Button]:
    """Return a sheet card's row of page buttons. It does not reveal whether there are contacts or notes."""
    pages = (GEAR_PAGE, CONTACTS_PAGE, NOTES_PAGE)
    return [Button(page, ("records", participant.character_id, page)) for page in pages]


@button("records", "/character show")
def show_records_page(context: ButtonContext, character_id: int, page: str, start: int = 0) -> Response:
    """Show `page` from line index `start` in an ephemeral message."""
    table = context.table
    character = characters.get_by_id(table, character_id)
    if page == GEAR_PAGE:
        all_lines = format_gear_lines(project_gear(character, table, get_gear_support(table)))
    else:
        format_lines = format_contact_lines if page == CONTACTS_PAGE else format_note_lines
        all_lines = format_lines(project_private_records(character, table))
    start = start if start < len(all_lines) else 0
    lines = all_lines[start : start + MAX_PAGE_LINES]
    while not can_fit_in_embed(lines):
        lines.pop()
    buttons = build_records_buttons(table, character.participant)
    if (end := start + len(lines)) < len(all_lines):
        buttons.append(Button("More", ("records", character_id, page, end)))
    title = join_parts(escape_markdown(character.name, 200), page)
    reply = Reply(title, lines, buttons=[buttons], is_ephemeral=True)
    return [Edit(reply)] if start and context.is_ephemeral else reply

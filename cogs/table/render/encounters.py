"""Renders a GM's encounters."""

from collections.abc import Sequence

from bot.core.formatting import truncate_text
from bot.table.views import EncounterEntryView, EncounterView
from cogs.ui.markdown import escape_markdown, format_bold
from cogs.ui.reply import Reply, Select

MAX_LIST_LENGTH = 3700  # An embed holds 4,096 characters.


def render_encounter(encounter: EncounterView, notes: Sequence[str] = ()) -> Reply:
    if not encounter.entries:
        content = f"{format_bold(encounter.name)} is removed. `/gm undo` brings it back."
        return Reply(content=content, is_ephemeral=True)
    lines = [f"• {escape_markdown(_format_entry(entry))}" for entry in encounter.entries]
    if notes:
        lines += ["", *notes]
    return Reply(f"Encounter · {escape_markdown(encounter.name)}", lines, is_ephemeral=True)


def render_encounter_list(encounters: Sequence[EncounterView]) -> Reply:
    if not encounters:
        hint = "None yet. Try `/encounter add`, with a name for the encounter and an NPC."
        return Reply("Encounters", [hint], is_ephemeral=True)
    max_line_length = MAX_LIST_LENGTH // len(encounters)
    lines = []
    for encounter in encounters:
        heading = format_bold(truncate_text(encounter.name, max_line_length // 3))
        entries_text = ", ".join(map(_format_entry, encounter.entries))
        lines.append(f"{heading}: {escape_markdown(entries_text, max_line_length - len(heading))}")
    choices = {str(encounter.id): encounter.name for encounter in encounters}
    menu = Select("Start an encounter", ("encounter",), choices)
    return Reply("Encounters", lines, buttons=[[menu]], is_ephemeral=True)


def _format_entry(entry: EncounterEntryView) -> str:
    text = f"{entry.name} ×{entry.count}" if entry.count > 1 else entry.name
    return f"{text} ({', '.join(entry.labels)})" if entry.labels else text

"""Renders the cards of /session."""

from collections.abc import Iterable, Sequence

from bot.core.formatting import truncate_list
from bot.table.session_views import CharacterNoteView, RecapView, TableStatusView
from bot.table.views import LogEntryView
from cogs.table.render.pending_rolls import format_pending_rolls
from cogs.ui.markdown import escape_markdown, format_bold, format_italic, join_parts
from cogs.ui.reply import Button, ButtonStyle, Reply, Select

type Sections = dict[str, list[str]]  # Markdown lines by heading.

MAX_SECTION_LINES = 8
MAX_NOTE_LABELS = 6
PLAIN_ROLL_KINDS = ("roll", "check")  # These add nothing to a label.


def build_status_sections(status: TableStatusView, fight_summary: str) -> Sections:
    return {
        "Wounds, effects and allies": _format_notes(status.conditions),
        "Extended tests": _format_notes(status.tasks),
        "Fight": [f"{fight_summary.capitalize()}. `/init show` has the board."] if fight_summary else [],
        "Waiting for": format_pending_rolls(status.pending_rolls),
    }


def build_recap_sections(recap: RecapView | None) -> Sections:
    if recap is None:
        return {"": [format_italic("This session is old or imported, so its recap has only rolls.")]}
    return {
        "Fights": [
            f"Against {escape_markdown(names, 100)}" if names else "A fight"
            for names in recap.fight_opponents
        ],
        "Went down": _format_downed(recap.downed),
        "Spent": _format_notes(recap.spent),
        "Awards": _format_notes(recap.awarded),
        "": [format_italic("The tally is full, so later events may be missing.")]
        if recap.is_at_limit
        else [],
    }


def build_roll_sections(extreme_rolls: Sequence[LogEntryView], read_limit: int | None) -> Sections:
    """Format the best and worst roll. `read_limit` is None if the whole session was read."""
    suffix = f" of the last {read_limit:,}" if read_limit else ""
    return {
        f"{heading}{suffix}": [_format_roll(entry)]
        for heading, entry in zip(("Best roll", "Worst roll"), extreme_rolls, strict=False)
    }


def render_public_card(name: str, sections: Sections, notices: Iterable[str], empty_text: str) -> Reply:
    lines = [*filter(None, notices), *(_format_sections(sections) or [empty_text])]
    return Reply(escape_markdown(name, 200), lines)


def render_private_cards(gm_sections: Sections, public_sections: Sections) -> list[Reply]:
    """Return an ephemeral card with the lines that only `gm_sections` has, or no card if there are none."""
    secret_sections = {
        heading: [line for line in lines if line not in public_sections.get(heading, ())]
        for heading, lines in gm_sections.items()
    }
    lines = _format_sections(secret_sections)
    return [Reply("For the GM", lines, is_ephemeral=True)] if lines else []


def render_cleanup_prompt(notes_by_type: dict[str, list[CharacterNoteView]], checksum: int) -> Reply:
    route = ("clear_leftovers", checksum)
    controls: list[list[Button | Select]] = [[Button("Clear all", route, ButtonStyle.PRIMARY)]]
    if len(notes_by_type) > 1:
        controls.append([Select("Clear only", (*route, "menu"), {name: name for name in notes_by_type})])
    return Reply("Have these lapsed?", _format_leftovers(notes_by_type), buttons=controls, is_ephemeral=True)


def render_cleanup_notice(notes_by_type: dict[str, list[CharacterNoteView]]) -> Reply:
    return Reply("Ended since the last session", _format_leftovers(notes_by_type))


def _format_leftovers(notes_by_type: dict[str, list[CharacterNoteView]]) -> list[str]:
    return _format_sections({name: _format_notes(notes) for name, notes in notes_by_type.items()})


def _format_sections(sections: Sections) -> list[str]:
    lines = []
    for heading, section_lines in sections.items():
        if heading and section_lines:
            lines.append(f"__{heading}__")
        lines += truncate_list(section_lines, MAX_SECTION_LINES)
    return lines


def _format_notes(notes: Iterable[CharacterNoteView]) -> list[str]:
    return [
        join_parts(
            format_bold(note.name, 50),
            escape_markdown(", ".join(truncate_list(note.labels, MAX_NOTE_LABELS)), 150),
        )
        for note in notes
    ]


def _format_downed(notes: Sequence[CharacterNoteView]) -> list[str]:
    """Format `notes` as one line per 10 characters, without a count for those who went down once."""
    names = [
        " ".join([escape_markdown(note.name, 30), *(label for label in note.labels if label != "×1")])
        for note in notes
    ]
    return [", ".join(names[start : start + 10]) for start in range(0, len(names), 10)]


def _format_roll(entry: LogEntryView) -> str:
    kind = entry.summary.kind
    title = f"{entry.label} ({kind})" if entry.label and kind not in PLAIN_ROLL_KINDS else entry.label or kind
    texts = (title, entry.summary.expression, entry.summary.result)
    return join_parts(format_bold(entry.participant_name, 40), *(escape_markdown(text, 80) for text in texts))

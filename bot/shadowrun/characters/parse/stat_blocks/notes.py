"""Format the notes of a read, and merge them into a character's."""

import re
import textwrap

from bot.shadowrun.characters.parse.stat_blocks.draft import Draft
from bot.shadowrun.characters.rules.limits import MAX_NOTE_LENGTH


def merge_notes(draft: Draft) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Return all lines of the notes after the read of `draft`, and those from this read.

    A figure such as `Movement: 10/25` replaces an earlier note with the same label.
    """
    read_notes: list[str] = []
    figure_labels: set[str | None] = set()
    for heading, texts in draft.notes_by_heading.items():
        unique_texts = list(dict.fromkeys(texts))
        if heading:
            prefix = f"{heading}: "
            lines = textwrap.wrap(", ".join(unique_texts), MAX_NOTE_LENGTH - len(prefix))
            read_notes += (prefix + line for line in lines)
        else:
            figure_labels |= set(map(_get_figure_label, unique_texts)) - {None}
            read_notes += (line for text in unique_texts for line in textwrap.wrap(text, MAX_NOTE_LENGTH))
    kept_notes = (
        note for note in draft.notes if note in read_notes or _get_figure_label(note) not in figure_labels
    )
    new_notes = tuple(dict.fromkeys(read_notes))
    return (*kept_notes, *(note for note in new_notes if note not in draft.notes)), new_notes


def join_list_notes(notes: tuple[str, ...]) -> str:
    """Return the case-folded `notes` that are under a stat block's heading, as `Gear: Helmet` is.

    Free text, such as `Buy a smartlink`, must not count as equipment.
    """
    return " ".join(note for note in notes if re.match(r"[\w /&-]{1,30}: ", note)).casefold()


def _get_figure_label(note: str) -> str | None:
    match = re.fullmatch(r"([A-Za-z /]{1,30}?):? [-+0-9/(), ]+", note)
    return match[1].lower() if match else None

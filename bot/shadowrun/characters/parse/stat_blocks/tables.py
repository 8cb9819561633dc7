"""The grammar of a header row over a row of values."""

from bot.core.errors import UserError
from bot.core.formatting import truncate_text
from bot.shadowrun.characters.parse.stat_blocks.cursor import Cursor
from bot.shadowrun.characters.parse.stat_blocks.entries import Entry
from bot.shadowrun.characters.parse.stat_blocks.tokens import TokenKind
from bot.shadowrun.characters.parse.stat_blocks.vocabulary import (
    METATYPES_BY_WORD,
    TEXT_FIELDS_BY_LABEL,
    TextField,
)

_MIN_COLUMN_COUNT = 4
_MAX_HEADER_LENGTH = 30  # In columns, and words of the row's name.


def is_table_start(cursor: Cursor, index: int) -> bool:
    for _ in range(_MIN_COLUMN_COUNT):
        end = cursor.match_phrase(index, cursor.lexicon.figures_by_label)
        if not end:
            return False
        index = cursor.skip_token(end, TokenKind.SEPARATOR)
    return True


def parse_table(cursor: Cursor) -> list[Entry]:
    """Consume a table, and return an entry for the row's name, if any, and for each cell that is not empty.

    Raise `UserError` if the numbers of columns and cells differ.
    """
    previous_key = cursor.get_key(max(0, cursor.index - 1), cursor.index)
    has_metatype_column = TEXT_FIELDS_BY_LABEL.get(previous_key) is TextField.METATYPE
    columns = _parse_columns(cursor)
    cells = _parse_cells(cursor)
    known_count = max(
        index for index, column in enumerate(columns, 1) if column.key in cursor.lexicon.figures_by_label
    )
    entries = []
    if known_count <= len(cells) < len(columns):  # The remaining words precede the row's values.
        columns, words = columns[: len(cells)], columns[len(cells) :]
        if has_metatype_column and len(words) > 1 and words[-1].key in METATYPES_BY_WORD:
            entries.append(words.pop())
        name, text = " ".join(word.name for word in words), " ".join(word.text for word in words)
        entries.append(Entry(name, text, brackets=words[-1].brackets, is_title=True))
    if len(cells) == 2 * len(columns):
        cells = cells[: len(columns)] * 2  # A second character, which the caller detects and refuses.
        columns *= 2
    if len(cells) != len(columns):
        header = truncate_text(" ".join(column.text for column in columns), 80)
        raise UserError(f"The header “{header}” has {len(columns)} columns, but its row has {len(cells)}.")
    for column, cell in zip(columns, cells, strict=True):
        if cell.numbers:
            brackets = column.brackets + cell.brackets
            entries.append(Entry(column.name, f"{column.text} {cell.text}", cell.numbers, brackets))
    return entries


def _parse_columns(cursor: Cursor) -> list[Entry]:
    columns: list[Entry] = []
    while cursor.has_kind(cursor.index, TokenKind.WORD) and len(columns) < _MAX_HEADER_LENGTH:
        start = cursor.index
        name_end = cursor.match_phrase(start, cursor.lexicon.figures_by_label) or start + 1
        columns.append(_consume_cell(cursor, name_end)._replace(name=cursor.get_text(start, name_end)))
    return columns


def _parse_cells(cursor: Cursor) -> list[Entry]:
    cells = []
    while (token := cursor.get_token(cursor.index)).kind is TokenKind.NUMBER or token.text == "-":
        numbers = () if token.text == "-" else (token.text,)
        cells.append(_consume_cell(cursor, cursor.index + 1)._replace(numbers=numbers))
    return cells


def _consume_cell(cursor: Cursor, content_end: int) -> Entry:
    """Consume the tokens before `content_end`, a bracket after them, and any separators."""
    end = cursor.skip_token(content_end, TokenKind.BRACKET)
    brackets = tuple(token.text[1:-1].strip() for token in cursor.tokens[content_end:end])
    cell = Entry("", cursor.get_text(cursor.index, end), brackets=brackets)
    cursor.index = end
    while cursor.has_kind(cursor.index, TokenKind.SEPARATOR):
        cursor.index += 1
    return cell

"""The roll log as CSV or JSON."""

import csv
import io
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import UTC, datetime
from enum import StrEnum

from msgspec import json

from bot.table.views import LogEntryView, format_dice_groups

COLUMNS = (
    "time",
    "roll",
    "by",
    "character",
    "kind",
    "label",
    "asked",
    "faces",
    "result",
    "visibility",
    "undone",
)
type EntryDecoder[Chunk] = Callable[[Sequence[Chunk]], Iterable[LogEntryView]]


class ExportFormat(StrEnum):
    CSV = "csv"
    JSON = "json"


def export_log[Chunk](
    chunks: Sequence[Chunk],
    decode_entries: EntryDecoder[Chunk],
    export_format: ExportFormat,
    max_bytes: int,
) -> list[tuple[str, bytes]]:
    """Return (filename, data) pairs. Data over `max_bytes` is zipped, then split if still too large."""
    files = list(_encode_files(chunks, decode_entries, export_format, max_bytes))
    named_files = []
    for part_number, (extension, data) in enumerate(files, 1):
        suffix = f"-{part_number}" if len(files) > 1 else ""
        named_files.append((f"rolls{suffix}.{extension}", data))
    return named_files


def _encode_files[Chunk](
    chunks: Sequence[Chunk],
    decode_entries: EntryDecoder[Chunk],
    export_format: ExportFormat,
    max_bytes: int,
) -> Iterator[tuple[str, bytes]]:
    encode = _encode_csv if export_format is ExportFormat.CSV else _encode_json
    extension = export_format.value
    data = encode(decode_entries(chunks))
    if len(data) > max_bytes:
        extension = "zip"
        data = _create_zip_archive(f"rolls.{export_format}", data)
    if len(data) <= max_bytes or len(chunks) < 2:
        yield extension, data
        return
    # Aim for 90% of `max_bytes`, since chunks vary in size.
    chunks_per_file = max(1, len(chunks) * max_bytes * 9 // (10 * len(data)))
    for start in range(0, len(chunks), chunks_per_file):
        yield from _encode_files(
            chunks[start : start + chunks_per_file], decode_entries, export_format, max_bytes
        )


def _build_record(entry: LogEntryView, faces: object) -> tuple[object, ...]:
    """Return the values of `COLUMNS` for `entry`. `faces` is its dice in the export format's encoding."""
    kind, expression, result, _, amendment = entry.summary
    if amendment:
        expression = f"{expression} ({amendment})".strip()
    return (
        datetime.fromtimestamp(entry.timestamp, UTC).replace(tzinfo=None).isoformat(" "),
        f"#{entry.roll_id}",  # The # keeps a spreadsheet from rounding the id to 15 digits.
        entry.author_name,
        entry.participant_name,
        kind,
        entry.label,
        expression,
        faces,
        result,
        entry.visibility,
        entry.is_undone,
    )


def _encode_csv(entries: Iterable[LogEntryView]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(COLUMNS)
    for entry in entries:
        record = _build_record(entry, format_dice_groups(entry.summary.dice))
        writer.writerow([escape_formula(cell) if isinstance(cell, str) else cell for cell in record])
    return text.getvalue().encode("utf-8-sig")  # Excel reads UTF-8 only after a byte-order mark.


def escape_formula(cell: str) -> str:
    """Prefix `cell` with an apostrophe if a spreadsheet would evaluate it as a formula."""
    return f"'{cell}" if cell.startswith(("=", "+", "-", "@", "\t", "\r")) else cell


def _encode_json(entries: Iterable[LogEntryView]) -> bytes:
    def encode_faces(entry: LogEntryView) -> object:
        dice = entry.summary.dice
        return [{"sides": group.die_type, "faces": group.displayed_faces} for group in dice if group.faces]

    records = (_build_record(entry, encode_faces(entry)) for entry in entries)
    return b"[\n%b\n]\n" % b",\n".join(
        json.encode(dict(zip(COLUMNS, record, strict=True))) for record in records
    )


def _create_zip_archive(name: str, data: bytes) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, data)
    return buffer.getvalue()

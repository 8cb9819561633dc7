"""The campaign file: gzip-compressed JSON that lists stored rows. Its format is frozen once released."""

import gzip
import io
import operator
import re
import zlib
from collections.abc import Iterable
from functools import reduce
from typing import Any

import msgspec

from bot.core.errors import UserError
from bot.core.formatting import truncate_text
from bot.table.rows import Row, Rows, get_row_kind

FILE_FORMAT = 3
MAX_FILE_BYTES = 128 * 2**20  # Compressed or not.
MAX_ROW_BYTES = 8 * 2**20
MAX_ROWS = 50_000
_GZIP_MAGIC = b"\x1f\x8b"
_CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0b-\x1f]")


class CampaignFile(msgspec.Struct):
    """Rows are decoded one at a time, since a single call would hold the GIL and block the event loop."""

    format: int = msgspec.field(name="edgewise_campaign")
    rows: list[msgspec.Raw]


class _FileHeader(msgspec.Struct):
    format: int = msgspec.field(name="edgewise_campaign")


def validate_file_size(byte_count: int) -> None:
    if byte_count > MAX_FILE_BYTES:
        raise UserError(f"A campaign file holds {MAX_FILE_BYTES // 2**20} MiB at most, once unpacked.")


def encode_campaign(rows: Iterable[Row]) -> bytes:
    """Return the file for `rows`, with one row per line. Equal rows give equal bytes."""
    sorted_rows = sorted(rows, key=_get_row_key)
    lines = b",\n".join(msgspec.json.encode(row) for row in sorted_rows)
    data = b'{"edgewise_campaign":%d,"rows":[\n%b\n]}\n' % (FILE_FORMAT, lines)
    validate_file_size(len(data))
    return gzip.compress(data, compresslevel=6, mtime=0)


def decode_campaign(data: bytes, row_types: Iterable[type[Row]]) -> Rows:
    """Return the rows in `data`, compressed or not. Raise `UserError` unless each is one of `row_types`."""
    row_union: Any = reduce(operator.or_, row_types)
    decoder = msgspec.json.Decoder(row_union)
    rows: Rows = {}
    for row_number, raw_row in enumerate(_read_raw_rows(data), 1):
        try:
            if len(raw_row) > MAX_ROW_BYTES:
                raise ValueError(f"it is larger than {MAX_ROW_BYTES // 2**20} MiB")
            row: Row = decoder.decode(raw_row)
            _validate_scalars(msgspec.to_builtins(row))
            if rows.setdefault(get_row_kind(type(row)), {}).setdefault(row.id, row) is not row:
                raise ValueError(f"an earlier row has the id {row.id}")
        except (ValueError, RecursionError) as error:
            cause = truncate_text(str(error), 300)
            raise UserError(f"Row {row_number:,} of that campaign file is invalid: {cause}.") from None
    return rows


def _get_row_key(row: Row) -> tuple[str, int]:
    return get_row_kind(type(row)), row.id


def _read_raw_rows(data: bytes) -> list[msgspec.Raw]:
    try:
        if data.startswith(_GZIP_MAGIC):
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_FILE_BYTES + 1)
        validate_file_size(len(data))
        text = data.decode("utf-8-sig")
        _validate_format(msgspec.json.decode(text, type=_FileHeader).format)
        raw_rows = msgspec.json.decode(text, type=CampaignFile).rows
    except msgspec.ValidationError as error:
        raise UserError(f"That is not a file from /campaign export: {error}.") from None
    except UnicodeDecodeError:
        raise UserError("That file is neither gzip nor UTF-8 text. Use one from /campaign export.") from None
    except (ValueError, RecursionError, EOFError, OSError, zlib.error) as error:
        raise UserError(f"That campaign file is cut off or damaged ({error}). Export it again.") from None
    if len(raw_rows) > MAX_ROWS:
        raise UserError(f"A campaign file holds {MAX_ROWS:,} rows at most, and that has {len(raw_rows):,}.")
    return raw_rows


def _validate_format(file_format: int) -> None:
    if file_format > FILE_FORMAT:
        raise UserError("That campaign file is from a newer Edgewise. Ask the bot's host to upgrade.")
    if file_format < FILE_FORMAT:
        raise UserError(f"That campaign file has an unknown format. The first format is {FILE_FORMAT}.")


def _validate_scalars(value: object) -> None:
    """Raise `ValueError` if `value` holds, at any depth, a string or integer that no command stores."""
    if isinstance(value, str):
        if _CONTROL_CHARACTER.search(value):
            raise ValueError("its text has a control character")
    elif isinstance(value, int):
        if abs(value) >= 2**63:
            raise ValueError("it has a number that does not fit in 64 bits")
    elif isinstance(value, dict):
        _validate_scalars([*value, *value.values()])
    elif isinstance(value, list | tuple):
        for item in value:
            _validate_scalars(item)

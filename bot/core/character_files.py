"""The size limit, text decoding and JSON envelope of every game's character files."""

from typing import Annotated

import msgspec

from bot.core.errors import UserError
from bot.core.formatting import truncate_text
from bot.core.stat_reports import MAX_STAT_BLOCK_LENGTH

EXPORT_VERSION = 3
MAX_UPLOAD_BYTES = 10 * 2**20
_LEADING_BYTES = b"\xef\xbb\xbf\xff\xfe\0 \t\r\n"  # Byte order marks and whitespace.

Balance = Annotated[int, msgspec.Meta(ge=0, le=10**15)]


class ExportHeader(msgspec.Struct):
    edgewise: Annotated[int, msgspec.Meta(ge=1)]  # The format version.
    game: str = "Shadowrun"  # The game's title. Shadowrun's exports omit it.


def validate_upload_size(size: int, advice: str) -> None:
    if size > MAX_UPLOAD_BYTES:
        raise UserError(f"That file is larger than {MAX_UPLOAD_BYTES // 2**20} MiB. {advice}")


def is_stat_block_file(filename: str, data: bytes) -> bool:
    """Return whether the file is plain text. A save or an export may also have a text file's suffix."""
    is_structured = data.lstrip(_LEADING_BYTES).startswith((b"<", b"{"))
    return filename.lower().endswith((".txt", ".text", ".md")) and not is_structured


def decode_stat_block(data: bytes) -> str:
    try:
        text = data.decode("utf-8-sig").strip()
    except UnicodeDecodeError:
        raise UserError("That text file is not UTF-8. Save it as UTF-8, or use /character paste.") from None
    if not 0 < len(text) <= MAX_STAT_BLOCK_LENGTH:
        raise UserError(
            f"That text file has {len(text):,} characters. A stat block has 1 to {MAX_STAT_BLOCK_LENGTH:,}."
        )
    return text


def encode_json(export: msgspec.Struct) -> bytes:
    return msgspec.json.format(msgspec.json.encode(export))


def decode_export[T](data: bytes, export_type: type[T], game_title: str) -> T:
    """Decode `data`. Raise `UserError` if it is invalid, too new, or not of the game `game_title`."""
    header = decode_json(data, ExportHeader)
    if header.edgewise > EXPORT_VERSION:
        raise UserError(
            f"That file is from a newer Edgewise: it has format {header.edgewise}, "
            f"and this bot reads up to {EXPORT_VERSION}."
        )
    if header.game != game_title:
        raise build_wrong_game_error(header.game, game_title)
    return decode_json(data, export_type)


def build_wrong_game_error(file_game_title: str, game_title: str) -> UserError:
    return UserError(
        f"That is a {truncate_text(file_game_title, 40)} character, and this table plays {game_title}. "
        "See /gm game."
    )


def decode_json[T](data: bytes, value_type: type[T]) -> T:
    try:
        return msgspec.json.decode(data.decode("utf-8-sig"), type=value_type)
    except msgspec.ValidationError as error:
        raise UserError(f"That JSON is not a sheet from /character export: {error}.") from None
    except (ValueError, RecursionError) as error:
        raise UserError(f"That file is cut off, damaged or not UTF-8 ({error}). Export it again.") from None

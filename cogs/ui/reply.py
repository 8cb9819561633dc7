"""The content of one message, independent of Discord's API and its limits."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from bot.core.errors import UserError


class Colour(IntEnum):
    DEFAULT = 0x5865F2
    HIDDEN = 0x4E5058
    SUCCESS = 0x3BA55D
    CRITICAL_SUCCESS = 0xF1C40F
    FAILURE = 0xED4245
    GLITCH = 0xE67E22
    DAMAGE = 0xC2185B  # Distinct from success and failure, which depend on the reader's side.
    CRITICAL_FAILURE = 0x8B1A1A


class ButtonStyle(IntEnum):
    PRIMARY = 1
    SECONDARY = 2
    DANGER = 4


class Button(NamedTuple):
    """A button. `route` holds the route name and the handler's arguments, so it survives a restart."""

    label: str
    route: tuple[object, ...]
    style: ButtonStyle = ButtonStyle.SECONDARY
    menu_button: Button | None = None  # Opens a menu with this button, and replaces it on a full card.


class Select(NamedTuple):
    """A full-row select menu. Its `route` handler receives the selected value as form value "choice"."""

    label: str
    route: tuple[object, ...]
    choices: Mapping[str, str]  # Value -> label.


class Upload(NamedTuple):
    filename: str
    data: bytes
    alt_text: str | None = None  # Set for images, which are shown inside the embed.


@dataclass(slots=True)
class Reply:
    """One message, with an embed if it has a `title` or `lines`.

    All text is markdown, so user text must go through `escape_markdown`.
    """

    title: str = ""
    lines: Sequence[str] = ()
    colour: Colour = Colour.DEFAULT
    buttons: Sequence[Sequence[Button | Select]] = ()
    content: str = ""
    mentioned_user_ids: Sequence[int] = ()
    upload: Upload | None = None
    is_ephemeral: bool = False

    subject_id: int = 0  # The roll or change shown. A public message is indexed under this id.
    roll_id: int = 0  # The roll shown, if this card must be marked as superseded when it changes.


class RecoverableUserError(UserError):
    """A `UserError` with a `button` that fixes its cause."""

    def __init__(self, message: str, button: Button | Select) -> None:
        super().__init__(message)
        self.button = button

"""The review of entered stats: collecting their problems, and storing a command until it is confirmed."""

import msgspec

from bot.core.errors import UserError
from bot.core.stat_reports import StatBlockError, StatReport
from bot.table import character_lifecycle, character_search, characters, confirmations
from bot.table.characters import Character
from bot.table.state import Table


class StatSubmission(msgspec.Struct, frozen=True):
    """A command with a `stats` option. While it awaits review, it is the payload of a `Confirmation`."""

    command_name: str
    options: dict[str, str | int | bool]  # As supplied, before parsing.
    preview_digest: str = ""  # Identifies the preview that the user confirms. Empty if there is none.

    @property
    def text(self) -> str:
        return str(self.options["stats"])


def record_report(table: Table, report: StatReport) -> None:
    """Add `report` to the running review. With no review, raise `StatBlockError` if it has errors."""
    if table.stat_reports is not None:
        table.stat_reports.append(report)
    elif report.errors:
        raise StatBlockError(report)


def save_submission(table: Table, submission: StatSubmission) -> int:
    """Store `submission` for the invoking user, and return the event id that retrieves it."""
    payload = msgspec.json.encode(submission).decode()
    return confirmations.create_confirmation(table, payload=payload).event_id


def get_submission(table: Table, event_id: int) -> StatSubmission:
    return msgspec.json.decode(confirmations.get_confirmation(table, event_id).payload, type=StatSubmission)


def ensure_paste_target(table: Table, name: str) -> Character:
    """Create the character `name`, or return the existing one with a warning that its sheet is replaced.

    A GM's paste replaces only an NPC, whose sheet is private. A player's replaces only their own character.
    """
    if not name:
        raise UserError("This block has no name. Press Edit, and give it one.")
    character = character_search.find_by_name(table, name)
    player_id = None if characters.should_create_npcs(table) else table.invocation.user_id
    if not character or character.owner_id or character.player_id != player_id:
        return character_lifecycle.create_character(table, name)
    warning = (
        f"{character.name} already exists, and Create replaces that sheet. "
        "To keep both, press Edit and give another name."
    )
    record_report(table, StatReport(warnings=(warning,)))
    if player_id:
        return character_lifecycle.activate_character(table, character)
    return characters.record_npc_selection(table, character)

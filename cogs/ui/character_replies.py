"""Chooses a public or ephemeral reply according to the visibility of a character's sheet."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from bot.table import characters, npc_batches
from bot.table.character_groups import GroupResult, SharedRoll, group_by_cause
from bot.table.permissions import is_proxy
from bot.table.state import Table
from bot.table.visibility import Participant
from cogs.ui import roll_replies
from cogs.ui.group_cards import ChangeText, format_changes, format_skipped_line
from cogs.ui.markdown import escape_markdown
from cogs.ui.operations import Operations
from cogs.ui.reply import Reply


def render_character_change(
    table: Table, participant: Participant, title: str, lines: Sequence[str], is_predicate: bool = False
) -> Reply:
    """Render a change to `participant`, crediting any proxy. It is ephemeral unless the sheet is public."""
    reply = _render_changes(table, {participant: ChangeText(title, lines, is_predicate=is_predicate)})
    return apply_sheet_visibility(table, participant, reply)


def render_sheet_edit(table: Table, participant: Participant, title: str, lines: Sequence[str]) -> Reply:
    """Render an edit to the sheet of `participant`, with a note if it is temporary or has fighting copies."""
    character = characters.get_by_participant(table, participant)
    if character.batch_name:
        lines = [*lines, "*This copy leaves with the fight, and so does the change.*"]
    elif npc_batches.has_copies_in_fight(table, character):
        lines = [*lines, "*Its copies in the fight do not change.*"]
    return render_character_change(table, participant, title, lines)


def render_group_change(table: Table, result: GroupResult[ChangeText]) -> list[Reply]:
    """Render a change to a group. The channel gets only the changed members whose sheets are public.

    If that omits anyone, an ephemeral card with every member comes first, which also hides the options.
    """
    public_changes = {
        member: change
        for member, change in result.values.items()
        if not requires_ephemeral_reply(table, member)
    }
    replies = [_render_changes(table, public_changes)] if public_changes else []
    if result.errors or len(public_changes) < len(result.values):
        replies.insert(0, _build_private_reply(_render_changes(table, result.values), result.errors))
    return replies


def render_shared_roll(table: Table, shared_roll: SharedRoll) -> Operations:
    """Render a group's roll. An ephemeral card comes first if the stored roll omits any member."""
    stored_roll, complete_roll, errors = shared_roll
    if not errors and complete_roll == stored_roll:
        return roll_replies.render_roll_reply(table, stored_roll)
    private_reply = _build_private_reply(roll_replies.render_ephemeral_reply(table, complete_roll), errors)
    if not stored_roll.is_announced:
        return [private_reply]
    return [private_reply, roll_replies.render_public_reply(table, stored_roll)]


def _render_changes(table: Table, changes: Mapping[Participant, ChangeText]) -> Reply:
    title, lines = format_changes([(member.name, change) for member, change in changes.items()])
    if any(is_proxy(table, member) for member in changes):
        lines.append(f"*By {escape_markdown(table.invocation.user_name)}*")
    return Reply(title, lines)


def _build_private_reply(reply: Reply, errors: Mapping[Participant, str]) -> Reply:
    """Return an ephemeral copy of `reply` with a line for each skipped member in `errors`."""
    skipped_lines = (format_skipped_line(names, cause) for cause, names in group_by_cause(errors).items())
    return replace(reply, lines=[*reply.lines, *skipped_lines], is_ephemeral=True)


def requires_ephemeral_reply(table: Table, *participants: Participant) -> bool:
    """Return whether the channel may not see a reply that shows the stats of `participants`."""
    return not all(map(table.public_viewer.can_see_sheet, participants))


def apply_sheet_visibility(table: Table, participant: Participant, reply: Reply) -> Reply:
    reply.is_ephemeral = requires_ephemeral_reply(table, participant)
    return reply


def format_hidden_status(table: Table, participant: Participant) -> str:
    """Return why players cannot see `participant` ("hidden" or "not introduced"), or "" if they can."""
    if not participant.hidden:
        return ""
    return "hidden" if characters.get_by_participant(table, participant).hidden else "not introduced"


def render_character_list(
    table: Table, title: str, format_line: Callable[[Participant], str | None], empty_text: str
) -> Operations:
    """List the characters for which `format_line` returns text. A GM gets NPCs in an ephemeral follow-up."""
    public_lines: list[str] = []
    private_lines: list[str] = []
    viewer, public_viewer = table.viewer, table.public_viewer
    for character in characters.list_characters(table):
        participant = character.participant
        line = format_line(participant) if viewer.can_see_sheet(participant) else None
        if not line:
            continue
        if character.is_retired:
            line += " · retired"
        if public_viewer.can_see_sheet(participant):
            public_lines.append(line)
        else:
            private_lines.append(line)
    operations: Operations = [Reply(title, public_lines or [empty_text])]
    if private_lines:
        operations.append(Reply("NPCs", private_lines, is_ephemeral=True))
    return operations

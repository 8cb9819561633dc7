"""Routes the card of a roll to the channel, an ephemeral reply or both, according to its visibility."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.core.errors import UserError
from bot.table.characters import Character, list_components
from bot.table.rolls import STUB_VISIBILITIES, Roll
from bot.table.rows import Row, UndoRecord
from bot.table.state import Table
from bot.table.views import project_hidden_roll, project_roll_reference
from bot.table.visibility import Viewer, Visibility
from cogs.ui.button_layout import ButtonLayout, compute_layout
from cogs.ui.buttons import ButtonContext
from cogs.ui.cards import Card, build_roll_button, render_hidden_roll_stub
from cogs.ui.markdown import escape_markdown
from cogs.ui.notifications import format_mentions
from cogs.ui.operations import Edit, Operation, Operations, Ping, Replace, Supersede
from cogs.ui.registry import get_registry
from cogs.ui.reply import Button, Colour, Reply

MENU_ROUTES = ("edge_menu", "roll_details")


def render_card(roll: Roll, table: Table, viewer: Viewer) -> Card:
    """Render `roll` with only the details that `viewer` may see."""
    card = get_registry(table).card_presenters[type(roll)](roll, table, viewer)
    if card.response_buttons and roll.is_cancellable:
        cancel_button = build_roll_button(project_roll_reference(roll), "Cancel", "cancel_roll")
        card.response_buttons = [*card.response_buttons, cancel_button]
    return card


def render_roll_reply(table: Table, roll: Roll) -> Operations:
    """Render the reply to the command that created `roll`.

    Anyone can read a command's options by clicking its public reply. If the options may contain a secret, the
    reply is ephemeral and the public message is a follow-up.
    """
    if not roll.is_announced:
        return [render_ephemeral_reply(table, roll)]
    public_reply = render_public_reply(table, roll)
    if table.is_dm or (roll.is_visible_to(table.public_viewer) and not table.is_gm) or not roll.has_secrets:
        return [public_reply]
    return [render_ephemeral_reply(table, roll), public_reply]


def render_replacement_reply(table: Table, roll: Roll, reason: str) -> Operations:
    """Render a new card for a `roll` that a command changed, and mark its old cards with `reason`."""
    if roll.is_visible_to(table.public_viewer):
        operations = render_roll_reply(table, roll)
        for operation in operations:
            assert isinstance(operation, Reply)
            operation.subject_id = roll.id
        return [*operations, Supersede(roll.id, Reply(content=f"*{reason}: the new card is below.*"))]
    operations = [
        render_ephemeral_reply(table, roll),
        Supersede(roll.id, Reply(content=f"*{reason}.*", is_ephemeral=True)),
    ]
    if roll.is_announced:
        operations.append(Replace(_render_hidden_roll_stub(table, roll), can_send=roll.is_pending))
        if recipient_ids := _list_change_recipient_ids(table, roll):
            operations.append(
                build_change_notice(table, roll.id, roll.roller_id, recipient_ids, is_undo=False)
            )
    return operations


def build_change_notice(
    table: Table, roll_id: int, player_id: int, recipient_ids: Sequence[int], *, is_undo: bool
) -> Ping:
    """Return a ping that reveals nothing about a hidden roll. Only `player_id` and GMs can click View."""
    reply = Reply(
        content=f"{format_mentions(recipient_ids)}, there is an update for you.",
        mentioned_user_ids=recipient_ids,
        buttons=[[Button("View", ("changed", roll_id, player_id, int(is_undo)))]],
    )
    # A mention in a linked private thread would add the recipients to it.
    return Ping(reply, table.get_discord_channel_id(table.origin_channel_id) if table.is_linked else 0)


def render_change_details(table: Table, roll_id: int, player_id: int, *, is_undo: bool) -> Reply:
    """Show `player_id`, or a GM, the hidden roll that a `build_change_notice` notice refers to."""
    if table.invocation.user_id != player_id and not table.is_gm:
        raise UserError("That notice is for someone else.")
    text = "A GM undid the last step of this hidden roll." if is_undo else "This hidden roll was amended."
    roll = table.find_row(Roll, roll_id)
    if roll is None or not roll.is_visible_to(table.viewer):
        return Reply(content=f"{text} `/log show` has its dice.", is_ephemeral=True)
    return replace(render_ephemeral_reply(table, roll), content=text)


def _list_change_recipient_ids(table: Table, roll: Roll) -> list[int]:
    """Return the users to notify of a change to a hidden `roll`: its player if a GM made it, else the GMs."""
    if not table.is_gm:
        return list(table.setup.gm_ids)
    is_player_roll = roll.roller_id and roll.roller_id not in table.setup.gm_ids
    if is_player_roll and roll.is_visible_to(Viewer(roll.roller_id)):
        return [roll.roller_id]
    return []


def render_updated_reply(context: ButtonContext, roll: Roll) -> Operations:
    """Render the edit of the clicked message after a button changed `roll`, plus any follow-up."""
    table = context.table
    if context.is_ephemeral:
        reply = render_ephemeral_reply(table, roll)
        if roll.is_pending and roll.is_announced:  # A /waiting prompt keeps the remaining responses.
            reply.buttons = [render_card(roll, table, table.public_viewer).response_buttons, *reply.buttons]
        operations: Operations = [Edit(reply)]
        if roll.visibility is Visibility.EVERYONE:
            operations.append(Replace(_render_indexed_reply(table, roll)))
    else:
        operations = [Edit(_render_indexed_reply(table, roll))]
        if not roll.is_visible_to(table.public_viewer):
            operations.append(render_ephemeral_reply(table, roll))
    return operations


def render_cancelled_reply(table: Table, roll: Roll) -> Reply:
    """Render what replaces the cards of a cancelled `roll`. A public one keeps its dice and results."""
    viewer = table.public_viewer
    lines = render_card(roll, table, viewer).lines if roll.is_visible_to(viewer) else ()
    return Reply(f"Cancelled by {escape_markdown(table.invocation.user_name)}", lines, Colour.HIDDEN)


def iter_undo_updates(table: Table, record: UndoRecord, roll: Roll | None) -> Iterator[Operation]:
    """Yield the operations that mark the messages of `record` as undone, and repost the restored `roll`."""
    marker = Reply(content=f"*Undone by {escape_markdown(table.invocation.user_name)}.*")
    if record.roll_id:
        yield Supersede(record.subject_id, replace(marker, is_ephemeral=True))
    if roll and not roll.is_visible_to(table.public_viewer):
        if roll.is_announced:
            yield Replace(_render_indexed_reply(table, roll), can_send=bool(record.announced_channel_id))
        if roll.is_visible_to(table.viewer):
            yield render_ephemeral_reply(table, roll)
        return
    yield Supersede(record.subject_id, marker)
    if roll:
        yield _render_indexed_reply(table, roll)


def _render_indexed_reply(table: Table, roll: Roll) -> Reply:
    """Render the public card of `roll`, to be indexed so that later changes can find its message."""
    reply = render_public_reply(table, roll)
    reply.subject_id = roll.id
    return reply


def build_undo_notices(table: Table, record: UndoRecord, roll: Roll | None, is_announced: bool) -> list[Ping]:
    """Return a ping for a player whose hidden roll was reverted, or removed with no public announcement."""
    if roll and not roll.is_visible_to(table.public_viewer) and roll.is_visible_to(Viewer(roll.roller_id)):
        player_id = roll.roller_id
    elif record.roll_id and not is_announced:
        player_id = record.author_id
    else:
        return []
    if not player_id or player_id in table.setup.gm_ids:
        return []
    return [build_change_notice(table, record.subject_id, player_id, [player_id], is_undo=True)]


def summarize_row(row: Row, table: Table, viewer: Viewer) -> str:
    """Return a plain-text summary of a `row` that undo restored, or "" if it has none."""
    if isinstance(row, Character):
        return _summarize_character(row, table, viewer)
    render_summary = get_registry(table).summary_presenters.get(type(row))
    return render_summary(row, table, viewer) if render_summary else ""


def _summarize_character(character: Character, table: Table, viewer: Viewer) -> str:
    for component in list_components(table, character):
        if summary := summarize_row(component, table, viewer):
            return summary
    return ""


def render_public_reply(table: Table, roll: Roll) -> Reply:
    if not roll.is_visible_to(table.public_viewer):
        return _render_hidden_roll_stub(table, roll)
    card = render_card(roll, table, table.public_viewer)
    layout = _compute_card_layout(table, roll, card)
    lines = card.summary_lines if _has_details(table, roll, card) else card.lines
    # A button on an ephemeral menu finds the public message through the index.
    has_menu = any(button.route[0] in MENU_ROUTES for row in layout.rows for button in row)
    subject_id = roll.id if card.response_buttons or has_menu else 0
    roll_id = roll.id if roll.is_amendable else 0
    return Reply(card.title, lines, card.colour, layout.rows, subject_id=subject_id, roll_id=roll_id)


def render_details_reply(table: Table, roll: Roll) -> Reply:
    """Render what the public message of `roll` omits: its full text, and the buttons that did not fit."""
    if not roll.is_visible_to(table.public_viewer):
        buttons = _compute_stub_layout(table, roll).overflow_buttons
        return Reply("Hidden roll", colour=Colour.HIDDEN, buttons=[buttons], is_ephemeral=True)
    card = render_card(roll, table, table.public_viewer)
    buttons = _compute_card_layout(table, roll, card).overflow_buttons
    lines = card.lines if card.summary_lines else ()
    return Reply(card.title, lines, card.colour, [buttons], is_ephemeral=True)


def _has_details(table: Table, roll: Roll, card: Card) -> bool:
    """Return whether `card` has a summary, and `roll` is stored for its Details button to read."""
    return bool(card.summary_lines and table.find_row(Roll, roll.id))


def _compute_card_layout(table: Table, roll: Roll, card: Card) -> ButtonLayout:
    first_row = [*card.response_buttons]
    if roll.has_secrets and not table.is_dm:
        first_row.append(build_roll_button(project_roll_reference(roll), "View", "view"))
    rows = [first_row, *card.modification_buttons, card.next_action_buttons]
    return compute_layout(rows, roll.id, _has_details(table, roll, card))


def render_ephemeral_reply(table: Table, roll: Roll) -> Reply:
    if not roll.is_visible_to(table.viewer):
        return Reply(content="Your dice are thrown, and the GMs can see them.", is_ephemeral=True)
    card = render_card(roll, table, table.viewer)
    # A public roll has its buttons on the public card. A hidden roll's stub has the response buttons.
    buttons = [] if roll.visibility is Visibility.EVERYONE else [*card.modification_buttons]
    if not roll.is_announced and roll.visibility in STUB_VISIBILITIES:
        buttons.insert(
            0, [*card.response_buttons, build_roll_button(project_roll_reference(roll), "Reveal", "reveal")]
        )
    roll_id = 0 if roll.visibility is Visibility.EVERYONE else roll.id
    return Reply(card.title, card.lines, card.colour, buttons, is_ephemeral=True, roll_id=roll_id)


def _render_hidden_roll_stub(table: Table, roll: Roll) -> Reply:
    hidden_roll = project_hidden_roll(roll, table.public_viewer)
    return render_hidden_roll_stub(hidden_roll, _compute_stub_layout(table, roll).rows)


def _compute_stub_layout(table: Table, roll: Roll) -> ButtonLayout:
    reference = project_roll_reference(roll)
    buttons = [
        *(render_card(roll, table, table.public_viewer).response_buttons if roll.is_pending else ()),
        build_roll_button(reference, "View", "view"),
        build_roll_button(reference, "Reveal", "reveal"),
    ]
    return compute_layout([buttons], roll.id)

"""The buttons that a roll or tracker of any game can have: Oppose, Cancel, View, Details and Reveal."""

from dataclasses import replace

from bot.table import challenges, fights, pending_rolls, rolls
from bot.table.permissions import require_gm
from bot.table.rolls import Roll
from cogs.ui import roll_replies
from cogs.ui.buttons import ButtonContext, button
from cogs.ui.challenge_forms import build_response_form, parse_response
from cogs.ui.operations import Edit, Response, Supersede
from cogs.ui.reply import Reply
from cogs.ui.tracker import render_gm_tracker


@button("oppose", "Oppose")
def oppose_roll(context: ButtonContext, roll_id: int, revision: int) -> Response:
    roll = rolls.get_roll(context.table, Roll, roll_id, revision)
    challenge = challenges.get_open_challenge(context.table, roll)
    if context.form_values is None:
        return build_response_form(context.table, challenge, "Oppose")
    updated_roll = challenge.apply_response(context.table, parse_response(context.form_values))
    return roll_replies.render_updated_reply(context, updated_roll)


@button("cancel_roll", "cancelling a roll")
def cancel_roll(context: ButtonContext, roll_id: int, revision: int) -> Response:
    table = context.table
    roll = rolls.get_roll(table, Roll, roll_id, revision)
    pending_rolls.cancel_roll(table, roll)
    marker = roll_replies.render_cancelled_reply(table, roll)
    private_marker = replace(marker, is_ephemeral=True)
    return [
        Edit(private_marker if context.is_ephemeral else marker),
        Supersede(roll_id, marker),
        Supersede(roll_id, private_marker),
    ]


@button("view", "View")
def view_roll(context: ButtonContext, roll_id: int) -> Reply:
    roll = rolls.get_roll(context.table, Roll, roll_id)
    rolls.require_private_view_access(context.table, roll)
    return roll_replies.render_ephemeral_reply(context.table, roll)


@button("roll_details", "Details")
def show_roll_details(context: ButtonContext, roll_id: int) -> Reply:
    return roll_replies.render_details_reply(context.table, rolls.get_roll(context.table, Roll, roll_id))


@button("reveal", "Reveal")
def reveal_roll(context: ButtonContext, roll_id: int) -> Response:
    roll = rolls.get_roll(context.table, Roll, roll_id)
    return roll_replies.render_updated_reply(context, rolls.reveal_roll(context.table, roll))


@button("changed", "View")
def show_change_details(context: ButtonContext, roll_id: int, player_id: int, is_undo: int) -> Reply:
    return roll_replies.render_change_details(context.table, roll_id, player_id, is_undo=bool(is_undo))


@button("board", "View")
def view_tracker(context: ButtonContext, start_event_id: int) -> Reply:
    fights.validate_tracker_button(context.table, start_event_id=start_event_id)
    require_gm(context.table, "see who is hidden")
    return render_gm_tracker(context.table)

"""The buttons of a group roll (/call), in any game."""

from bot.core.errors import UserError
from bot.core.formatting import format_list
from bot.table import group_rolls, rolls
from bot.table.group_rolls import GroupRoll
from bot.table.permissions import require_gm
from cogs.ui import roll_replies
from cogs.ui.buttons import ButtonContext, button
from cogs.ui.forms import Form, TextField
from cogs.ui.operations import Response


@button("call", "a called roll")
def respond_to_group_roll(context: ButtonContext, roll_id: int, revision: int, use_edge: int) -> Response:
    group_roll = rolls.get_roll(context.table, GroupRoll, roll_id, revision)
    participant = group_rolls.get_next_responder(context.table, group_roll)
    input_text = context.form_values["answer"] if context.form_values else None
    if updated_roll := group_roll.apply_response(context.table, participant, input_text, bool(use_edge)):
        return _commit_and_render(context, updated_roll)
    return Form(f"Roll for {participant.name}", [TextField("answer", *group_roll.response_prompt)])


@button("call_all", "Roll all")
def roll_all_pending(context: ButtonContext, roll_id: int, revision: int) -> Response:
    group_roll = rolls.get_roll(context.table, GroupRoll, roll_id, revision)
    require_gm(context.table, "roll for everyone")
    pending_participants = group_rolls.list_pending_participants(context.table, group_roll)
    if not pending_participants:
        raise UserError("Everyone has rolled.")
    updated_roll = group_rolls.roll_for_participants(context.table, group_roll, pending_participants)
    if updated_roll is group_roll:
        names = format_list(participant.name for participant in pending_participants)
        raise UserError(f"No sheet has that for {names}. Roll asks you for it.")
    return _commit_and_render(context, updated_roll)


def _commit_and_render(context: ButtonContext, group_roll: GroupRoll) -> Response:
    return roll_replies.render_updated_reply(context, rolls.commit_revision(context.table, group_roll))

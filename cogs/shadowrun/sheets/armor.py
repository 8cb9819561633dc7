"""The Wear button of /gear add and /gear buy, and the offer to apply encumbrance."""

from bot.shadowrun.characters.actions.character_models import CharacterChange
from bot.shadowrun.sheets.actions import armor
from bot.table import characters
from cogs.ui.buttons import ButtonContext, button
from cogs.ui.character_replies import render_sheet_edit
from cogs.ui.reply import Button, Reply


@button("wear", "Wear")
def wear_armor(context: ButtonContext, character_id: int) -> Reply:
    participant = characters.require_control_by_id(context.table, character_id)
    outfit = armor.wear_best_armor(context.table, participant)
    lines = [" + ".join(piece.name for piece in outfit.pieces)]
    if outfit.encumbrance:
        lines.append(_format_encumbrance(outfit.encumbrance))
    lines.append("*Add any armour from ware or powers with `/character set`.*")
    ratings_text = "/".join(map(str, outfit.ratings))
    return render_sheet_edit(context.table, participant, f"wears armour {ratings_text}", lines)


@button("encumber", "Apply encumbrance")
def apply_encumbrance(context: ButtonContext, character_id: int) -> Reply:
    participant = characters.require_control_by_id(context.table, character_id)
    penalty = armor.apply_encumbrance(context.table, participant)
    return render_sheet_edit(context.table, participant, "is encumbered", [_format_encumbrance(penalty)])


def add_encumbrance_offer(reply: Reply, change: CharacterChange) -> Reply:
    """Add a line and a button to `reply` if `change` results in a new encumbrance that is not applied."""
    penalty = armor.compute_unapplied_encumbrance(change.after)
    if penalty and penalty != armor.compute_unapplied_encumbrance(change.before):
        line = f"Encumbrance, not yet applied: −{penalty} Agility and Reaction if all that armour is worn."
        reply.lines = [*reply.lines, line]
        reply.buttons = [
            *reply.buttons,
            [Button("Apply encumbrance", ("encumber", change.participant.character_id))],
        ]
    return reply


def _format_encumbrance(penalty: int) -> str:
    return f"Encumbrance: −{penalty} Agility and Reaction, until `/effect remove`."

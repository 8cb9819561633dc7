"""Checks that a character is able to act."""

from bot.core.errors import UserError
from bot.shadowrun.characters.actions.character_models import get_character_model
from bot.shadowrun.characters.rules.character_model import CharacterModel
from bot.shadowrun.characters.rules.sheet import Sheet
from bot.shadowrun.characters.rules.skills import SPELLCASTING, Stat
from bot.table.state import Table
from bot.table.visibility import Participant


def get_actor_model(table: Table, participant: Participant, action_phrase: str) -> CharacterModel:
    """Return the model of `participant`. If they cannot act, raise `UserError` naming `action_phrase`."""
    model = get_character_model(table, participant)
    if not model.is_conscious:
        status = "out of action" if model.sheet.is_vehicle or model.sheet.is_software else "not conscious"
        raise UserError(f"{participant.name} is {status}, and cannot {action_phrase}.")
    if not model.can_act:
        raise UserError(
            f"{participant.name} is incapacitated, and cannot {action_phrase}. "
            "/effect remove ends that early."
        )
    return model


def can_cast(sheet: Sheet) -> bool:
    return bool(sheet.ratings.get(Stat.MAGIC) and sheet.get_skill(SPELLCASTING).rating)


def validate_icon_not_crashed(participant: Participant, model: CharacterModel) -> None:
    if model.is_crashed:
        raise UserError(f"{participant.name}'s icon has crashed. /heal with track:matrix is a reboot.")

"""Using a spirit's services or a sprite's tasks."""

from bot.core.errors import UserError
from bot.shadowrun.characters.actions import character_models
from bot.shadowrun.characters.actions.actors import get_actor_model
from bot.shadowrun.characters.rules import spirits
from bot.shadowrun.characters.rules.character_model import CharacterState
from bot.shadowrun.magic.actions.conjuring_types import ConjuringType
from bot.shadowrun.magic.actions.spirit_lookup import get_controlled_spirit
from bot.table.permissions import require_gm
from bot.table.state import Table
from bot.table.visibility import Participant


def use_service(
    table: Table, conjuring_type: ConjuringType, name: str | None, remaining_services: int | None
) -> tuple[Participant, CharacterState]:
    """Use one service, or set the count to `remaining_services` (GM only). Return the spirit and its state.

    A spirit with no services is not deleted, because it still has to perform the last one.
    """
    spirit = get_controlled_spirit(table, conjuring_type, name).participant
    model = get_actor_model(table, spirit, "serve")
    if spirits.is_watcher(model.sheet):
        raise UserError(
            f"{spirit.name} is a watcher, which serves until its hours end and counts no services."
        )
    if remaining_services is not None:
        require_gm(table, f"set how many {conjuring_type.labels.service}s are left")
    elif model.state.services:
        remaining_services = model.state.services - 1
    else:
        raise UserError(
            f"{spirit.name} owes no more {conjuring_type.labels.service}s. "
            f"/{conjuring_type.character_type} dismiss lets it go."
        )
    change = character_models.save_model(table, spirit, model.with_changes(services=remaining_services))
    return spirit, change.after.state

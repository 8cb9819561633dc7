"""Adds a Reload button to the error for an empty weapon."""

from collections.abc import Callable

from bot.shadowrun.combat.actions import weapon_state
from cogs.shadowrun.combat.render.weapons import build_reload_button
from cogs.ui.operations import Response
from cogs.ui.reply import ButtonStyle, RecoverableUserError


def run_with_reload_prompt(run_attack: Callable[[], Response]) -> Response:
    """Return the reply of `run_attack`. Convert `OutOfAmmoError` to an error with a Reload button."""
    try:
        return run_attack()
    except weapon_state.OutOfAmmoError as error:
        reload_button = build_reload_button(
            error.participant.character_id, error.weapon.name, ButtonStyle.PRIMARY
        )
        raise RecoverableUserError(str(error), reload_button) from None

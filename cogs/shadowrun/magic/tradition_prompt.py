"""Adds the tradition menu to the error for a missing tradition."""

from collections.abc import Iterator
from contextlib import contextmanager

from bot.shadowrun.magic.actions.cast_plans import MissingTraditionError
from cogs.shadowrun.magic.render.spells import build_tradition_menu
from cogs.ui.reply import RecoverableUserError


@contextmanager
def translate_missing_tradition() -> Iterator[None]:
    """Convert `MissingTraditionError` to a `RecoverableUserError` with the tradition menu."""
    try:
        yield
    except MissingTraditionError as error:
        raise RecoverableUserError(str(error), build_tradition_menu(error.participant.character_id)) from None

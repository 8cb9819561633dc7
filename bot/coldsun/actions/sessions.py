"""Listing the state that may have expired between two game sessions."""

from collections.abc import Iterator
from functools import partial

from bot.coldsun.actions.effects import get_effects, remove_effect
from bot.table.session_support import Leftover, LeftoverType
from bot.table.state import Table
from bot.table.visibility import Participant


def list_leftovers(table: Table, participant: Participant) -> Iterator[Leftover]:
    for effect in get_effects(table, participant):
        clear_effect = partial(remove_effect, table, participant, effect.name)
        yield Leftover(LeftoverType.EFFECT, participant, effect.name, clear_effect)

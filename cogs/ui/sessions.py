"""Selects the `SessionSupport` of a table's game."""

from bot.table.session_support import SessionSupport
from bot.table.state import Table
from cogs.ui.games import get_game_id
from cogs.ui.registry import get_registry


def get_session_support(table: Table) -> SessionSupport:
    support = get_registry(table).games[get_game_id(table)].session_support
    assert support
    return support

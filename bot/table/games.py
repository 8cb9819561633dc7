"""A table's selected game, which this layer knows only by name."""

from bot.core.errors import UserError
from bot.table.fight_row import FightRow
from bot.table.permissions import require_gm
from bot.table.rows import Row
from bot.table.state import Table


class GameSelection(Row, frozen=True, tag="game"):
    name: str

    is_setting = True


def find_selected_game(table: Table) -> str | None:
    selection = table.find_row(GameSelection)
    return selection.name if selection else None


def select_game(table: Table, name: str) -> None:
    """Switch to the game `name`. Sheets are kept, but a fight is specific to one game and must end first."""
    require_gm(table, "change the game")
    if table.find_row(FightRow):
        raise UserError("A fight is on. End it first, with /init end.")
    table.put_row(GameSelection(name))

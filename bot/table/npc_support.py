"""The interface through which shared code creates a game's NPCs."""

import tomllib
from collections.abc import Callable, Mapping
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from bot.table.characters import Character
from bot.table.state import Table
from bot.table.visibility import Participant


class NpcSupport(NamedTuple):
    """One game's ready NPCs, and its functions that take NPCs from a sheet into a fight."""

    get_ready_stats: Callable[[Table], Mapping[str, str]]  # Returns each ready NPC's `stats` text, by name.
    set_stats: Callable[[Table, Participant, str], object]
    # Takes a template, a count and `is_squad`. Raises `UserError` if such copies could not join a fight.
    validate_batch: Callable[[Table, Participant, int, bool], None]
    add_batch_to_fight: Callable[[Table, list[Character], bool], None]  # Takes the NPCs and `is_squad`.


@cache
def load_ready_stats(package: str) -> dict[str, str]:
    """Return the `stats` text of each NPC in the ready_npcs.toml of `package`, by name."""
    stats_by_name = tomllib.loads((files(package) / "ready_npcs.toml").read_text("utf-8"))
    return {name: stats.strip() for name, stats in stats_by_name.items()}

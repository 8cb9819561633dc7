"""Database migrations. A file's `user_version` is the number of migrations applied to it.

A migration operates on plain JSON and imports no row classes, because those change in later versions.
"""

import sqlite3
from collections.abc import Callable
from importlib.resources import files

from bot.store.migrations import format_2, format_3

Migration = tuple[str, Callable[[sqlite3.Connection], None] | None]  # The SQL script runs first.


def _read_script(filename: str) -> str:
    return (files(__package__) / filename).read_text("utf-8")


MIGRATIONS: list[Migration] = [
    (_read_script("format_1.sql"), None),
    (_read_script("format_2.sql"), format_2.rewrite_tables),
    (_read_script("format_3.sql"), format_3.rewrite_tables),
]

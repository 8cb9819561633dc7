"""`GameDefinition` lists what a game adds to the bot, and `Registry` indexes all definitions."""

import inspect
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Self

from discord import app_commands
from discord.ext.commands import Cog

from bot.store.codec import collect_stored_types
from bot.table.fight_row import FightRow
from bot.table.gear import GearSupport
from bot.table.ledger.rows import Ledger
from bot.table.log import LogPayload
from bot.table.npc_support import NpcSupport
from bot.table.rolls import Roll
from bot.table.rows import Row
from bot.table.session_support import SessionSupport
from bot.table.state import Table
from bot.table.visibility import Viewer

if TYPE_CHECKING:
    from bot.client import Edgewise
    from cogs.ui.buttons import ButtonRoute
    from cogs.ui.cards import Card, RenderedTracker
    from cogs.ui.games import CommandVariant
    from cogs.ui.reply import Reply


@dataclass(frozen=True, slots=True)
class Presenter[ViewType, Output]:
    """Pairs a row's projection with its renderer, which receives nothing but the view."""

    project: Callable[[Any, Table, Viewer], ViewType]
    render: Callable[[ViewType], Output]

    def __call__(self, row: Row, table: Table, viewer: Viewer) -> Output:
        return self.render(self.project(row, table, viewer))


@dataclass(frozen=True, kw_only=True)
class GameDefinition:
    """Everything that one game adds to the bot. What all games share has a definition too."""

    id: str  # Stored by /gm game.
    title: str
    row_types: Sequence[type[Row]] = ()
    payload_types: Sequence[type[LogPayload]] = ()
    cogs: Sequence[type[Cog]] = ()
    client_cogs: Sequence[Callable[[Edgewise], Cog]] = ()  # Constructed with the client.
    # Classes whose commands join a shared group, by the group's name.
    subcommands: Mapping[str, Sequence[type]] = field(default_factory=dict)
    buttons: Sequence[ButtonRoute] = ()
    variants: Sequence[CommandVariant] = ()
    gear_support: GearSupport = field(default_factory=GearSupport)
    npc_support: NpcSupport | None = None  # Required of a game that has fights.
    get_edition_id: Callable[[Table], str] | None = None  # Selects the sections of /help.
    ledger_type: type[Ledger] | None = None  # Required of a game.
    session_support: SessionSupport | None = None  # Required for /session.
    # Creates a character from a name, which may be empty, and a stat block.
    paste_handler: Callable[[Table, str, str], Reply] | None = None
    card_presenters: Mapping[type[Roll], Presenter[Any, Card]] = field(default_factory=dict)
    summary_presenters: Mapping[type[Row], Presenter[Any, str]] = field(default_factory=dict)
    tracker_presenters: Mapping[type[FightRow], Presenter[Any, RenderedTracker]] = field(default_factory=dict)

    def list_exclusive_handlers(self) -> Iterator[Callable[..., Any]]:
        """Yield the handler of each of this game's commands that is not marked `allow_any_game`."""
        for owner in chain(self.cogs, self.client_cogs, *self.subcommands.values()):
            for command in list_commands(owner):
                handler = inspect.unwrap(command.callback)
                if not getattr(handler, "anywhere", False):
                    yield handler


@dataclass(frozen=True, kw_only=True, slots=True)
class Registry:
    """Read-only indexes of the definitions that one client runs."""

    definitions: Sequence[GameDefinition]  # In the order that their commands are added.
    games: Mapping[str, GameDefinition]  # By id. The first is the default.
    row_types: Sequence[type[Row]]
    payload_types: Sequence[type[LogPayload]]
    routes: Mapping[str, ButtonRoute]
    handler_game_ids: Mapping[Callable[..., Any], str]  # Omits the commands that work at any table.
    variants: Mapping[tuple[str, str], CommandVariant]  # By game id and command name.
    card_presenters: Mapping[type[Roll], Presenter[Any, Card]]
    summary_presenters: Mapping[type[Row], Presenter[Any, str]]
    tracker_presenters: Mapping[type[FightRow], Presenter[Any, RenderedTracker]]

    @classmethod
    def from_definitions(cls, shared: GameDefinition, games: Sequence[GameDefinition]) -> Self:
        """Index the definitions. Raise `TypeError` for a duplicate id, tag, route, variant or presenter."""
        definitions = (shared, *sorted(games, key=lambda game: game.id))

        def merge_entries[Key, Value](
            key_name: str, get_entries: Callable[[GameDefinition], Iterable[tuple[Key, Value]]]
        ) -> Mapping[Key, Value]:
            return _build_index(key_name, chain.from_iterable(map(get_entries, definitions)))

        row_types = collect_stored_types(chain.from_iterable(game.row_types for game in definitions))
        payload_types = collect_stored_types(chain.from_iterable(game.payload_types for game in definitions))
        return cls(
            definitions=definitions,
            games=_build_index("game id", ((game.id, game) for game in games)),
            row_types=tuple(row_types.values()),
            payload_types=tuple(payload_types.values()),
            routes=merge_entries(
                "button route", lambda game: ((route.name, route) for route in game.buttons)
            ),
            handler_game_ids=_build_index(
                "command handler",
                ((handler, game.id) for game in games for handler in game.list_exclusive_handlers()),
            ),
            variants=_build_index(
                "command variant",
                (((game.id, variant.command), variant) for game in games for variant in game.variants),
            ),
            card_presenters=merge_entries("card presenter", lambda game: game.card_presenters.items()),
            summary_presenters=merge_entries(
                "summary presenter", lambda game: game.summary_presenters.items()
            ),
            tracker_presenters=merge_entries(
                "tracker presenter", lambda game: game.tracker_presenters.items()
            ),
        )


def get_registry(table: Table) -> Registry:
    """Return the registry of the client that opened `table`."""
    registry: Registry = table.registry
    return registry


def list_commands(owner: object) -> list[app_commands.Command[Any, ..., Any]]:
    """Return the slash commands that the class `owner` defines, in source order."""
    return [member for member in vars(owner).values() if isinstance(member, app_commands.Command)]


def _build_index[Key, Value](key_name: str, entries: Iterable[tuple[Key, Value]]) -> Mapping[Key, Value]:
    index: dict[Key, Value] = {}
    for key, value in entries:
        if key in index:
            raise TypeError(f"The {key_name} {key!r} is defined twice")
        index[key] = value
    return MappingProxyType(index)

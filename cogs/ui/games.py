"""Selects a command's handler according to the table's game.

A command belongs to the game whose definition lists it. Another game can override it with `register_variant`.
Otherwise it is rejected at that game's tables, unless it is marked `allow_any_game`.
"""

import inspect
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, get_args

from bot.core.errors import UserError
from bot.table import games
from bot.table.ledger.rows import Ledger
from bot.table.npc_support import NpcSupport
from bot.table.state import Table
from cogs.ui.options import Option
from cogs.ui.registry import get_registry


class CommandVariant(NamedTuple):
    handler: Callable[..., Any]
    options: dict[str, Option]
    command: str = ""  # For a variant, the qualified name of the command that it replaces.

    @property
    def needs_library(self) -> bool:
        return any(option.needs_library for option in self.options.values())

    def parse_options(self, values: Mapping[str, Any]) -> dict[str, Any]:
        return {name: self.options[name].parse_value(name, value) for name, value in values.items()}


def get_game_id(table: Table) -> str:
    return games.find_selected_game(table) or next(iter(get_registry(table).games))


def get_game_title(table: Table, game_id: str) -> str:
    return get_registry(table).games[game_id].title


def get_npc_support(table: Table) -> NpcSupport:
    support = get_registry(table).games[get_game_id(table)].npc_support
    assert support
    return support


def get_ledger_type(table: Table) -> type[Ledger]:
    ledger_type = get_registry(table).games[get_game_id(table)].ledger_type
    assert ledger_type
    return ledger_type


def build_variant(handler: Callable[..., Any]) -> CommandVariant:
    """Build a variant whose options are the parameters of `handler` after `self` and the table or context."""
    parameters = [
        parameter for parameter in inspect.signature(handler).parameters.values() if parameter.name != "self"
    ]
    return CommandVariant(
        handler, {parameter.name: _extract_option(parameter.annotation) for parameter in parameters[1:]}
    )


def allow_any_game[F: Callable[..., Any]](handler: F) -> F:
    """Mark a game's command as available at every table."""
    vars(handler)["anywhere"] = True
    return handler


def variant(command_name: str) -> Callable[[Callable[..., Any]], CommandVariant]:
    """Return a decorator that builds a `GameDefinition.variants` entry for `command_name`.

    The handler receives the `Table`, and may accept a subset of the command's options. For an async command,
    it may instead be async and receive the `InteractionContext`.
    """
    return lambda handler: build_variant(handler)._replace(command=command_name)


def resolve_variant(table: Table, command_name: str, default_variant: CommandVariant) -> CommandVariant:
    """Return the variant of `command_name` for the table's game. Raise `UserError` if there is none."""
    registry = get_registry(table)
    owner_id = registry.handler_game_ids.get(default_variant.handler)
    if owner_id is None:
        return default_variant
    game_id = get_game_id(table)
    if game_id == owner_id:
        return default_variant
    if variant := registry.variants.get((game_id, command_name)):
        return variant
    owner_title, game_title = get_game_title(table, owner_id), get_game_title(table, game_id)
    raise UserError(f"/{command_name} is for {owner_title}, and this table plays {game_title}. See /gm game.")


def run_table_command(
    table: Table, cog: object, command_name: str, default_variant: CommandVariant, values: Mapping[str, Any]
) -> Any:
    """Call the table's variant of `command_name` with the option `values`."""
    variant = resolve_variant(table, command_name, default_variant)
    if variant is default_variant:
        return variant.handler(cog, table, **variant.parse_options(values))
    return run_variant(table, variant, values)


def run_variant(table: Table, command_variant: CommandVariant, values: Mapping[str, Any]) -> Any:
    return command_variant.handler(table, **parse_variant_options(table, command_variant, values))


def parse_variant_options(
    table: Table, command_variant: CommandVariant, values: Mapping[str, Any]
) -> dict[str, Any]:
    """Parse the option `values`, rejecting any that `command_variant` does not take."""
    if unsupported_names := values.keys() - command_variant.options.keys():
        title = get_game_title(table, get_game_id(table))
        raise UserError(f"{title} has no use for {min(unsupported_names)}. Please leave that option out.")
    return command_variant.parse_options(values)


def _extract_option(annotation: Any) -> Option:
    """Return the `Option` in `Annotated[type, Option]` or `Annotated[type, Option] | None`."""
    inner_type, metadata = get_args(annotation)
    return metadata if isinstance(metadata, Option) else _extract_option(inner_type)

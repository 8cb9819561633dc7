"""Builds slash commands from handler methods."""

import inspect
from collections.abc import Awaitable, Callable
from copy import copy
from functools import wraps
from itertools import islice
from typing import TYPE_CHECKING, Any

from discord import app_commands
from discord.ext import commands

from bot.core.errors import UserError
from bot.table.stat_reviews import StatSubmission
from bot.table.state import Table
from cogs.ui.context import Interaction, InteractionContext, respond_to_interaction
from cogs.ui.games import (
    CommandVariant,
    build_variant,
    parse_variant_options,
    resolve_variant,
    run_table_command,
)
from cogs.ui.operations import Response
from cogs.ui.registry import GameDefinition, list_commands
from cogs.ui.stat_reviews import run_with_review

if TYPE_CHECKING:
    from bot.client import Edgewise

MAX_CHOICE_COUNT = 25
MAX_CHOICE_LENGTH = 100


def command(
    handler: Callable[..., Response | Awaitable[Response]],
) -> app_commands.Command[Any, ..., None]:
    """Turn a cog's method into a slash command, with the method's name and its docstring as description.

    A synchronous method receives the channel's `Table` and runs under its lock; its reply is sent after its
    changes are committed. An async method receives the `InteractionContext` and requests the table itself.
    """
    default_variant = build_variant(handler)
    is_async = inspect.iscoroutinefunction(handler)
    needs_library = default_variant.needs_library

    @wraps(handler)
    async def callback(cog: commands.Cog, interaction: Interaction, /, **values: Any) -> None:
        assert interaction.command
        command_name = interaction.command.qualified_name
        supplied_values = {option_name: values[option_name] for option_name, _ in interaction.namespace}

        def run_table_handler(table: Table) -> Any:
            return run_table_command(table, cog, command_name, default_variant, supplied_values)

        def run_sync_handler(context: InteractionContext) -> Awaitable[Response]:
            if "stats" not in supplied_values:
                return context.run_action(run_table_handler, needs_library=needs_library)
            submission = StatSubmission(command_name, supplied_values)
            return run_with_review(
                context, submission, run_table_handler, needs_library=needs_library, is_command_option=True
            )

        async def run_async_handler(context: InteractionContext) -> Any:
            is_exclusive = handler in interaction.client.registry.handler_game_ids
            if is_exclusive:
                table = await context.get_table_snapshot()
                variant = resolve_variant(table, command_name, default_variant)
                if not inspect.iscoroutinefunction(variant.handler):
                    return await context.run_action(run_table_handler)
                if variant is not default_variant:
                    return await variant.handler(
                        context, **parse_variant_options(table, variant, supplied_values)
                    )
            return await default_variant.handler(
                cog, context, **default_variant.parse_options(supplied_values)
            )

        await respond_to_interaction(
            interaction, f"/{command_name}", run_async_handler if is_async else run_sync_handler
        )

    options = default_variant.options
    app_commands.describe(**{name: option.description for name, option in options.items()})(callback)
    autocomplete_callbacks = {
        name: _build_autocomplete_callback(default_variant, name)
        for name, option in options.items()
        if option.suggestion_provider
    }
    app_commands.autocomplete(**autocomplete_callbacks)(callback)
    return app_commands.command(name=handler.__name__.rstrip("_"))(callback)


async def add_commands(bot: Edgewise, definition: GameDefinition) -> None:
    """Add the cogs and subcommands of `definition` to `bot`, which must already have the shared groups."""
    for cog_type in definition.cogs:
        await bot.add_cog(cog_type())
    for create_cog in definition.client_cogs:
        await bot.add_cog(create_cog(bot))
    for group_name, owners in definition.subcommands.items():
        group = bot.tree.get_command(group_name)
        assert isinstance(group, app_commands.Group)
        for owner in owners:
            for subcommand in map(copy, list_commands(owner)):  # Other clients share the originals.
                subcommand.binding = owner()
                group.add_command(subcommand)


def _build_autocomplete_callback(
    default_variant: CommandVariant, option_name: str
) -> Callable[[Interaction, str], Any]:
    async def suggest_choices(interaction: Interaction, query: str) -> list[app_commands.Choice[Any]]:
        query = str(query)
        if len(query) > MAX_CHOICE_LENGTH:
            return []
        try:
            table = await InteractionContext(interaction).get_table_snapshot(
                needs_library=default_variant.options[option_name].needs_library
            )
            assert interaction.command
            variant = resolve_variant(table, interaction.command.qualified_name, default_variant)
            option = variant.options.get(option_name)
            if not (option and option.suggestion_provider):
                return []
            suggestions = option.suggestion_provider(table, query, interaction.namespace)
            choices = (
                app_commands.Choice(name=label[:MAX_CHOICE_LENGTH], value=value)
                for label, value in suggestions
                if 0 < len(str(value)) <= MAX_CHOICE_LENGTH
            )
            return list(islice(choices, MAX_CHOICE_COUNT))
        except UserError:
            return []

    return suggest_choices

"""Routes a component's `custom_id` to its handler."""

import inspect
from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple

from bot.core.errors import UserError
from bot.table.state import Table
from cogs.ui.button_menus import BUTTON_MENU_ROUTE
from cogs.ui.context import Interaction, InteractionContext, respond_to_interaction
from cogs.ui.forms import parse_form_values
from cogs.ui.operations import Response
from cogs.ui.responder import get_route


class ButtonContext(NamedTuple):
    table: Table
    form_values: dict[str, str] | None  # None unless the interaction submits a form or a select menu.
    is_ephemeral: bool  # Whether the button's message is ephemeral.


class ButtonRoute(NamedTuple):
    name: str
    handler: Callable[..., Any]
    command_name: str
    parameter_types: list[Callable[[str], Any]]
    is_async: bool


def button(
    name: str, command_name: str
) -> Callable[[Callable[..., Response | Awaitable[Response]]], ButtonRoute]:
    """Return a decorator that builds a `ButtonRoute` for routes whose first segment is `name`.

    The remaining segments are converted to the handler's annotated parameter types. A synchronous handler
    receives a `ButtonContext` and runs under the table's lock; an async one receives the
    `InteractionContext`. Existing messages keep their routes, so a new parameter needs a default.
    """

    def build_route(handler: Callable[..., Any]) -> ButtonRoute:
        _, *parameters = inspect.signature(handler).parameters.values()
        parameter_types = [parameter.annotation for parameter in parameters]
        return ButtonRoute(name, handler, command_name, parameter_types, inspect.iscoroutinefunction(handler))

    return build_route


async def dispatch_button(interaction: Interaction) -> None:
    name, *segments = get_route(interaction).split(":")
    route = interaction.client.registry.routes.get(name)

    def run_handler(context: InteractionContext) -> Any:
        if route is None:
            raise UserError("That button is not one of mine, so it does nothing. /help lists the commands.")
        arguments = [
            parameter_type(segment)
            for parameter_type, segment in zip(route.parameter_types, segments, strict=False)
        ]
        if route.is_async:
            return route.handler(context, *arguments)
        is_ephemeral = bool(interaction.message and interaction.message.flags.ephemeral)
        form_values = (
            None if interaction.custom_id == BUTTON_MENU_ROUTE else parse_form_values(interaction.data)
        )
        return context.run_action(
            lambda table: route.handler(ButtonContext(table, form_values, is_ephemeral), *arguments)
        )

    await respond_to_interaction(interaction, route.command_name if route else "a button", run_handler)

"""/help: a start page and one page for each topic. The pages are defined in help.toml."""

import inspect
import tomllib
from collections.abc import Sequence
from importlib.resources import files
from typing import Annotated, Any

from discord import app_commands
from discord.ext import commands

from bot.table.state import Table
from cogs.ui.buttons import button
from cogs.ui.commands import command
from cogs.ui.context import InteractionContext
from cogs.ui.forms import parse_form_values
from cogs.ui.games import get_game_id, get_game_title
from cogs.ui.operations import Edit, Response
from cogs.ui.options import ChoiceOption
from cogs.ui.registry import get_registry
from cogs.ui.reply import Button, Reply, Select

type SlashCommand = app_commands.Command[Any, ..., Any]

HELP_PAGES = tomllib.loads((files("cogs") / "help.toml").read_text("utf-8"))
# Linked from the start page.
INTRODUCTORY_TOPICS = ("new gm", "first fight", "first spell", "first hack", "privacy")


class Help(commands.Cog):
    @command
    async def help(
        self,
        context: InteractionContext,
        topic: Annotated[str, ChoiceOption("What to read about", HELP_PAGES)] | None = None,
    ) -> Reply:
        """Learn the bot, with examples"""
        return await _render_help_page(context, topic or "start")


@button("help", "/help")
async def show_help_topic(context: InteractionContext, topic: str = "") -> Response:
    form_values = parse_form_values(context.interaction.data)
    return [Edit(await _render_help_page(context, form_values["choice"] if form_values else topic))]


def _get_page(topic: str, table: Table) -> dict[str, Any]:
    """Return the page for `topic`, overridden by any section for the game or the edition of `table`."""
    page: dict[str, Any] = HELP_PAGES[topic]
    game = get_registry(table).games[get_game_id(table)]
    section_name = game.get_edition_id(table) if game.get_edition_id else game.id
    if section_name in page:
        return {**page, **page[section_name], "game": game.id}
    return page


def _get_topic_titles(table: Table) -> dict[str, str]:
    """Return the page title of each topic that applies to the game of `table`."""
    game_id = get_game_id(table)
    pages = {topic: _get_page(topic, table) for topic in HELP_PAGES}
    return {topic: page["title"] for topic, page in pages.items() if page.get("game", game_id) == game_id}


async def _render_help_page(context: InteractionContext, topic: str) -> Reply:
    table = await context.get_table_snapshot()
    game_id = get_game_id(table)
    page = _get_page(topic, table)
    lines = []
    if page.get("game", game_id) != game_id:
        page_game_title = get_game_title(table, page["game"])
        table_game_title = get_game_title(table, game_id)
        lines.append(f"*This page is for {page_game_title}, and this table plays {table_game_title}.*\n")
    lines.append(page["text"])
    lines += [
        f"**/{listed_command.qualified_name}**: {listed_command.description}"
        for listed_command in _list_page_commands(context.interaction.client.tree, page)
        if _is_available(listed_command, table)
    ]
    topic_titles = _get_topic_titles(table)
    button_rows: list[Sequence[Button | Select]] = [
        _build_topic_buttons(topic, topic_titles),
        [Select("More topics", ("help",), topic_titles)],
    ]
    return Reply(page["title"], lines, buttons=button_rows, is_ephemeral=True)


def _list_page_commands(tree: app_commands.CommandTree[Any], page: dict[str, Any]) -> list[SlashCommand]:
    """Return the commands and subcommands that `page` names, from `tree` so that they stay in sync."""
    roots = filter(None, map(tree.get_command, page["commands"]))
    return [
        subcommand
        for root in roots
        for subcommand in (root.commands if isinstance(root, app_commands.Group) else [root])
        if isinstance(subcommand, app_commands.Command)
        and subcommand.qualified_name not in page.get("excluded_commands", ())
    ]


def _is_available(slash_command: SlashCommand, table: Table) -> bool:
    """Return whether the game of `table` has a handler for `slash_command`."""
    registry, game_id = get_registry(table), get_game_id(table)
    owner_id = registry.handler_game_ids.get(inspect.unwrap(slash_command.callback), game_id)
    return owner_id == game_id or (game_id, slash_command.qualified_name) in registry.variants


def _build_topic_buttons(topic: str, topic_titles: dict[str, str]) -> list[Button]:
    """Return buttons for the game's other introductory topics, on the start and introductory pages."""
    if topic not in ("start", *INTRODUCTORY_TOPICS):
        return []
    return [
        Button(topic_titles[name], ("help", name))
        for name in INTRODUCTORY_TOPICS
        if name != topic and name in topic_titles
    ]

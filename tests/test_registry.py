"""The game definitions list everything in the source, and the registry rejects duplicates."""

from dataclasses import replace
from importlib import import_module
from pathlib import Path

import pytest
from discord.ext.commands import Cog

from bot.client import GAMES
from bot.table.fight_row import FightRow
from bot.table.log import LogPayload
from bot.table.rolls import Roll
from bot.table.rows import Row
from cogs.coldsun.definition import COLD_SUN
from cogs.definition import SHARED
from cogs.ui.buttons import ButtonRoute, button
from cogs.ui.games import CommandVariant
from cogs.ui.registry import GameDefinition, Registry, list_commands

ROOT = Path(__file__).parent.parent
REGISTRY = Registry.from_definitions(SHARED, GAMES)


@pytest.fixture(scope="module")
def source_values():
    """Every module-level value in the source."""
    paths = [path for package in ("bot", "cogs") for path in (ROOT / package).rglob("[!_]*.py")]
    modules = [import_module(".".join(path.relative_to(ROOT).with_suffix("").parts)) for path in paths]
    return [value for module in modules for value in vars(module).values()]


def find_tagged_types(values, base):
    subclasses = {value for value in values if isinstance(value, type) and issubclass(value, base)}
    return {subclass for subclass in subclasses if subclass.__struct_config__.tag}


def find_handlers(values, entry_type):
    return {value.handler for value in values if isinstance(value, entry_type)}


def test_every_stored_type_is_listed(source_values):
    assert find_tagged_types(source_values, Row) == set(REGISTRY.row_types)
    assert find_tagged_types(source_values, LogPayload) == set(REGISTRY.payload_types)


def test_every_button_and_variant_is_listed(source_values):
    assert find_handlers(source_values, ButtonRoute) == find_handlers(REGISTRY.routes.values(), ButtonRoute)
    assert find_handlers(source_values, CommandVariant) == find_handlers(
        REGISTRY.variants.values(), CommandVariant
    )


def test_every_cog_and_subcommand_class_is_listed(source_values):
    classes = {value for value in source_values if isinstance(value, type) and value is not Cog}
    listed = set()
    for definition in REGISTRY.definitions:
        listed.update(definition.cogs, definition.client_cogs, *definition.subcommands.values())
    assert {owner for owner in classes if issubclass(owner, Cog) or list_commands(owner)} == listed


def test_every_roll_and_fight_has_a_renderer():
    assert find_tagged_types(REGISTRY.row_types, Roll) == set(REGISTRY.card_presenters)
    fight_types = find_tagged_types(REGISTRY.row_types, FightRow)
    assert fight_types == set(REGISTRY.tracker_presenters)


async def test_every_variant_names_an_existing_command(harness):
    command_names = {command.qualified_name for command in harness.env.bot.tree.walk_commands()}
    assert {command_name for _, command_name in REGISTRY.variants} <= command_names


def test_duplicate_tag_is_rejected():
    class Duplicate(Row, frozen=True, tag="setup"): ...

    game = GameDefinition(id="test", title="Test", row_types=[Duplicate])
    with pytest.raises(TypeError, match="both stored as 'setup'"):
        Registry.from_definitions(SHARED, [game])


def test_duplicate_route_is_rejected():
    game = GameDefinition(id="test", title="Test", buttons=[button("oppose", "")(lambda context: None)])
    with pytest.raises(TypeError, match="button route 'oppose' is defined twice"):
        Registry.from_definitions(SHARED, [game])


def test_duplicate_variant_is_rejected():
    game = replace(COLD_SUN, variants=[*COLD_SUN.variants, COLD_SUN.variants[0]])
    with pytest.raises(TypeError, match=r"command variant .* is defined twice"):
        Registry.from_definitions(SHARED, [game])

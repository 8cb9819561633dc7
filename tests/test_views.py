"""The secrecy boundary. import-linter checks that renderers import only views; these tests check the rest."""

import ast
import importlib
import pkgutil
import typing
from pathlib import Path

import pytest

import bot
from bot.client import GAMES
from bot.table.log import GenericLogEntry, LogPayload
from bot.table.rows import Row
from bot.table.state import Table
from bot.table.views import View
from bot.table.visibility import Participant, Viewer
from cogs.definition import SHARED

UNFILTERED_TYPES = (Table, Row, Participant, Viewer, GenericLogEntry, LogPayload)
SECRECY_ATTRIBUTES = {
    *("hidden", "dice_hidden", "is_secret", "is_introduced", "is_npc", "is_gm"),
    *("is_dc_secret", "is_threshold_secret", "is_visible_to", "get_visible_name"),
    *("can_see_roll", "can_see_character", "can_see_sheet", "can_see_dice", "can_see_threshold"),
}
# These choose the audience of each message, and so the viewer that it is projected for.
ROUTING_MODULES = {"roll_replies.py", "character_replies.py", "notifications.py", "tracker.py"}
COGS_DIRECTORY = Path(__file__).parent.parent / "cogs"


def list_view_types():
    for module in pkgutil.walk_packages(bot.__path__, "bot."):
        if "views" in module.name.split("."):
            importlib.import_module(module.name)
    view_types = View.__subclasses__()
    for view_type in view_types:
        view_types += view_type.__subclasses__()
    return view_types


def collect_types(annotation, collected_types):
    """Add the types in `annotation`, and those of their fields at any depth, to `collected_types`."""
    if isinstance(annotation, typing.TypeAliasType):
        collect_types(annotation.__value__, collected_types)
    for argument in typing.get_args(annotation):
        collect_types(argument, collected_types)
    if isinstance(annotation, type) and annotation not in collected_types:
        collected_types.add(annotation)
        if annotation.__module__.startswith("bot.") and not issubclass(annotation, UNFILTERED_TYPES):
            for field_type in typing.get_type_hints(annotation).values():
                collect_types(field_type, collected_types)


@pytest.mark.parametrize("view_type", list_view_types(), ids=lambda view_type: view_type.__name__)
def test_view_holds_no_unfiltered_type(view_type):
    field_types = set()
    collect_types(view_type, field_types)
    assert not field_types & {object, typing.Any}
    assert not [field_type for field_type in field_types if issubclass(field_type, UNFILTERED_TYPES)]


@pytest.mark.parametrize("game", [SHARED, *GAMES], ids=lambda game: game.id)
def test_every_presenter_pairs_views_module_with_render_module(game):
    for presenters in (game.card_presenters, game.summary_presenters, game.tracker_presenters):
        for presenter in presenters.values():
            assert "views" in presenter.project.__module__.split(".")
            assert "render" in presenter.render.__module__.split(".")


def test_only_routing_modules_read_secrecy_attributes_in_cogs():
    violations = [
        f"{path.relative_to(COGS_DIRECTORY)}:{node.lineno} {node.attr}"
        for path in COGS_DIRECTORY.rglob("*.py")
        if not (path.parent.name == "ui" and path.name in ROUTING_MODULES)
        for node in ast.walk(ast.parse(path.read_text()))
        if isinstance(node, ast.Attribute) and node.attr in SECRECY_ATTRIBUTES
    ]
    assert not violations, "\n".join(violations)

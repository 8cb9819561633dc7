"""The options that name several characters, and those of /call, which all games share."""

from typing import Annotated

from discord import app_commands

from bot.table import character_groups, fights
from bot.table.state import Table
from bot.table.visibility import Visibility
from cogs.ui.options import ChoiceOption, Suggestion, TextOption, build_list_suggester, build_name_suggester

MAX_NAME_LIST_LENGTH = 1000


def _suggest_members(table: Table, query: str, namespace: app_commands.Namespace) -> list[Suggestion]:
    """Complete `query` first as one name, which may contain a comma, and then as a list."""
    names = character_groups.list_member_names(table)
    providers = (build_name_suggester(lambda _: names), build_list_suggester(lambda _: names))
    return list(dict.fromkeys(item for provider in providers for item in provider(table, query, namespace)))


CharacterGroupOption = Annotated[
    str,
    TextOption(
        "Who, if not your active character: one or more names, a squad, players or NPCs",
        _suggest_members,
        MAX_NAME_LIST_LENGTH,
    ),
]
GroupParticipantsOption = Annotated[
    str,
    TextOption(
        "By default, every player's active character",
        build_list_suggester(lambda table: ["players", *fights.list_target_names(table)]),
        MAX_NAME_LIST_LENGTH,
    ),
]
GroupVisibilityOption = Annotated[
    Visibility, ChoiceOption("blind rolls for everyone at once, and tells the players nothing", Visibility)
]

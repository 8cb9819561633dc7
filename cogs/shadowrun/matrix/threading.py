"""/thread."""

from typing import Annotated

from discord import app_commands
from discord.ext import commands

from bot.shadowrun.characters.rules.limits import MAX_RATING
from bot.shadowrun.dice.actions.presets import get_edition
from bot.shadowrun.matrix.actions.threading import ThreadingOptions, ThreadingRules
from bot.shadowrun.matrix.views import list_complex_form_names
from bot.table import fights
from bot.table.state import Table
from cogs.shadowrun.options import EdgeOption, ModifierOption
from cogs.ui import roll_replies
from cogs.ui.commands import command
from cogs.ui.operations import Response
from cogs.ui.options import (
    ActingCharacterOption,
    IntegerOption,
    Suggestion,
    TextOption,
    build_name_suggester,
    filter_matching_names,
)


def _suggest_complex_forms(
    table: Table, query: str, other_options: app_commands.Namespace
) -> list[Suggestion]:
    form_names = list_complex_form_names(table, other_options.character)
    return [(name, name) for name in filter_matching_names(query, form_names)]


class ThreadingCommands(commands.Cog):
    @command
    def thread(
        self,
        table: Table,
        form: Annotated[str, TextOption("The complex form", _suggest_complex_forms)],
        level: Annotated[
            int,
            IntegerOption(
                "Fifth edition: the limit, up to 3 × Resonance. By default, Resonance", 1, MAX_RATING
            ),
        ]
        | None = None,
        target: Annotated[
            str,
            TextOption("Fifth edition: the icon to affect", build_name_suggester(fights.list_target_names)),
        ]
        | None = None,
        hits: Annotated[
            int,
            IntegerOption("Fourth edition: the most hits to use. Each is a point of fading", 1, MAX_RATING),
        ]
        | None = None,
        modifier: ModifierOption = 0,
        edge: EdgeOption = False,
        character: ActingCharacterOption | None = None,
    ) -> Response:
        """Thread a complex form, and resist the fading"""
        technomancer = fights.get_actor_with_sheet(table, character)
        options = ThreadingOptions(form, level, target, hits, modifier, edge)
        roll = ThreadingRules.load(get_edition(table)).thread_form(table, technomancer, options)
        return roll_replies.render_roll_reply(table, roll)

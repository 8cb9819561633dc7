"""/gm environment."""

from typing import Annotated

from bot.core.name_matching import MAX_EXPRESSION_LENGTH
from bot.shadowrun.characters.actions import environment
from bot.shadowrun.combat.views.environment import list_condition_names, project_environment
from bot.table.state import Table
from cogs.shadowrun.combat.render.environment import render_environment
from cogs.ui.commands import command
from cogs.ui.options import TextOption, build_list_suggester
from cogs.ui.reply import Reply

ConditionsOption = Annotated[
    str,
    TextOption(
        "GM: such as partial light, heavy rain; none clears them",
        build_list_suggester(list_condition_names),
        MAX_EXPRESSION_LENGTH,
    ),
]


class EnvironmentCommands:
    @command
    def environment(self, table: Table, conditions: ConditionsOption | None = None) -> Reply:
        """Set or show the scene's light and weather"""
        if conditions is not None:
            environment.set_conditions(table, conditions)
        return render_environment(project_environment(table))

"""Views of the scene's environment, which is public."""

from bot.shadowrun.characters.actions.environment import Environment, list_conditions
from bot.shadowrun.characters.parse.environment import NO_CONDITIONS
from bot.shadowrun.characters.rules.environment import EnvironmentCondition, EnvironmentRules, load_conditions
from bot.shadowrun.dice.actions.presets import get_edition
from bot.table.state import Table
from bot.table.views import View
from bot.table.visibility import Viewer


class EnvironmentView(View, frozen=True):
    conditions: list[EnvironmentCondition]
    combination_note: str


def project_environment(table: Table) -> EnvironmentView:
    return EnvironmentView(list_conditions(table), EnvironmentRules.load(get_edition(table)).combination_note)


def project_environment_summary(row: Environment, table: Table, viewer: Viewer) -> EnvironmentView:
    return project_environment(table)


def list_condition_names(table: Table) -> list[str]:
    return [NO_CONDITIONS, *load_conditions(get_edition(table))]

"""The environment card."""

from bot.core.formatting import format_list, format_signed
from bot.shadowrun.characters.rules.environment import ConditionCategory, EnvironmentCondition
from bot.shadowrun.combat.views.environment import EnvironmentView
from cogs.ui.markdown import join_parts
from cogs.ui.reply import Reply


def render_environment(environment: EnvironmentView) -> Reply:
    title = format_environment_summary(environment)
    if not environment.conditions:
        return Reply(title, ["No light or weather modifier applies."])
    lines = [*map(_format_condition_line, environment.conditions), ""]
    return Reply(title, [*lines, f"*For attacks and Perception. {environment.combination_note}*"])


def format_environment_summary(environment: EnvironmentView) -> str:
    names = [condition.name for condition in environment.conditions]
    return f"Environment: {format_list(names or ['clear'])}"


def _format_condition_line(condition: EnvironmentCondition) -> str:
    return join_parts(
        f"**{condition.name.capitalize()}** {format_signed(condition.dice)}",
        condition.category is ConditionCategory.WIND and "ranged attacks only",
        *(
            f"{sense} {format_signed(dice) if dice else 0}"
            for sense, dice in condition.dice_by_sense.items()
            if dice > condition.dice
        ),
    )

"""/effect at a Cold Sun table."""

from typing import Annotated

from discord import app_commands

from bot.coldsun.actions import effects, sheets
from bot.coldsun.views.sheets import list_effect_names
from bot.core.name_matching import MAX_EXPRESSION_LENGTH
from bot.table import character_groups
from bot.table.fight_row import FightRow
from bot.table.state import Table
from bot.table.visibility import Participant
from cogs.coldsun.render.effects import format_added_effect
from cogs.ui.character_replies import render_group_change
from cogs.ui.games import variant
from cogs.ui.group_cards import ChangeText
from cogs.ui.group_rolls import CharacterGroupOption
from cogs.ui.markdown import escape_markdown
from cogs.ui.operations import Response
from cogs.ui.options import IntegerOption, Suggestion, TextOption, filter_matching_names

MAX_EFFECT_ROUNDS = 1000


def _suggest_active_effects(table: Table, query: str, options: app_commands.Namespace) -> list[Suggestion]:
    members = character_groups.resolve_group(table, options.character)
    names = (name for member in members for name in list_effect_names(member, table, table.viewer))
    return [(name, name) for name in filter_matching_names(query, dict.fromkeys(names))]


EffectNameOption = Annotated[str, TextOption("Which effect", _suggest_active_effects)]


@variant("effect add")
def add_effect(
    table: Table,
    name: EffectNameOption,
    modifiers: Annotated[str, TextOption("Such as -2 checks", max_length=MAX_EXPRESSION_LENGTH)]
    | None = None,
    turns: Annotated[int, IntegerOption("Rounds, counting this one", 1, MAX_EFFECT_ROUNDS)] | None = None,
    character: CharacterGroupOption | None = None,
) -> Response:
    def add_to_member(member: Participant) -> ChangeText:
        effect = effects.add_effect(table, member, sheets.get_sheet(table, member), name, modifiers, turns)
        return format_added_effect(effect, is_in_fight=table.find_row(FightRow) is not None)

    members = character_groups.resolve_group(table, character)
    return [*render_group_change(table, character_groups.apply_to_group(table, members, add_to_member))]


@variant("effect remove")
def remove_effect(
    table: Table, name: EffectNameOption, character: CharacterGroupOption | None = None
) -> Response:
    def remove_from_member(member: Participant) -> ChangeText:
        return ChangeText(f"{escape_markdown(effects.remove_effect(table, member, name).name, 80)} ended")

    members = character_groups.resolve_group(table, character)
    return [*render_group_change(table, character_groups.apply_to_group(table, members, remove_from_member))]

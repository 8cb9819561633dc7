"""/character weapon and /attack at a Cold Sun table."""

from typing import Annotated

from discord import app_commands

from bot.coldsun.actions import sheets, weapons
from bot.coldsun.actions.weapons import AttackOptions
from bot.coldsun.views.sheets import list_weapon_names
from bot.core.formatting import format_signed
from bot.core.name_matching import MAX_EXPRESSION_LENGTH
from bot.table import character_access, fights
from bot.table.state import Table
from cogs.coldsun.options import ModifiersOption, TargetOption
from cogs.coldsun.render.sheets import format_change_lines
from cogs.ui import roll_replies
from cogs.ui.character_replies import render_sheet_edit
from cogs.ui.games import variant
from cogs.ui.operations import Response
from cogs.ui.options import (
    ActingCharacterOption,
    IntegerOption,
    NameOption,
    Suggestion,
    TextOption,
    filter_matching_names,
)
from cogs.ui.reply import Reply

DamageOption = Annotated[str, TextOption("Such as 7 or 2d6+1", max_length=MAX_EXPRESSION_LENGTH)]


def _suggest_edited_weapons(table: Table, query: str, options: app_commands.Namespace) -> list[Suggestion]:
    participant = character_access.get_editable_character(table, options.character).participant
    names = list_weapon_names(participant, table, table.viewer)
    return [(name, name) for name in filter_matching_names(query, names)]


def _suggest_attack_weapons(table: Table, query: str, options: app_commands.Namespace) -> list[Suggestion]:
    names = list_weapon_names(fights.get_acting_participant(table, options.character), table, table.viewer)
    return [(name, name) for name in filter_matching_names(query, names)]


@variant("character weapon")
def set_weapon(
    table: Table,
    name: Annotated[str, NameOption("The weapon's name", _suggest_edited_weapons)],
    pool: ModifiersOption | None = None,
    damage: DamageOption | None = None,
    character: ActingCharacterOption | None = None,
) -> Reply:
    participant = character_access.get_editable_character(table, character).participant
    previous = sheets.get_sheet(table, participant)
    weapons.set_weapon(table, participant, name, pool, damage)
    lines = format_change_lines(previous, sheets.get_sheet(table, participant))
    return render_sheet_edit(table, participant, "updated", lines)


@variant("attack")
def attack_target(
    table: Table,
    target: TargetOption,
    weapon: Annotated[str, TextOption("By default, the last one used", _suggest_attack_weapons)] = "",
    modifier: Annotated[int, IntegerOption("An untyped bonus or penalty", -999, 999)] = 0,
    pool: ModifiersOption = "",
    damage: DamageOption = "",
    character: ActingCharacterOption | None = None,
) -> Response:
    modifiers = ", ".join(filter(None, (pool, format_signed(modifier) if modifier else "")))
    check = weapons.perform_attack(table, character, AttackOptions(target, weapon, modifiers, damage))
    return roll_replies.render_roll_reply(table, check)

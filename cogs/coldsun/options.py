"""Option types and autocomplete shared by the Cold Sun commands."""

import re
from collections.abc import Iterable
from typing import Annotated

from discord import app_commands

from bot.coldsun.rules.checks import DIFFICULTIES, Take
from bot.coldsun.rules.modifiers import BONUS_TYPES
from bot.coldsun.views.sheets import list_modifier_names
from bot.core.name_matching import MAX_EXPRESSION_LENGTH
from bot.core.scanner import LETTER_PATTERN
from bot.table import fights
from bot.table.state import Table
from cogs.ui.options import (
    BooleanOption,
    ChoiceOption,
    HintedTextOption,
    StatBlockOption,
    Suggestion,
    TextOption,
    build_name_suggester,
    filter_matching_names,
)


def suggest_dc(table: Table, input_text: str, other_options: app_commands.Namespace) -> Iterable[Suggestion]:
    """Complete the difficulty name in `input_text`, keeping any adjustment after it."""
    query, adjustment = re.fullmatch(r"([^\d+−–-]*)(.*)", input_text, re.DOTALL).groups()  # type: ignore[union-attr]
    if not query.strip() and adjustment:
        return [(input_text, input_text)]
    hints = ({"defense": "the target's"} if other_options.target else {}) | DIFFICULTIES
    values = {name: f"{name} {adjustment}".strip() for name in filter_matching_names(query, hints)}
    return [(f"{value} · {hints[name]} {adjustment}".strip(), value) for name, value in values.items()]


def suggest_modifiers(
    table: Table, input_text: str, other_options: app_commands.Namespace
) -> Iterable[Suggestion]:
    """Suggest `input_text` unchanged, followed by completions of its last word."""
    last_word = re.search(rf"{LETTER_PATTERN}*$", input_text)[0]  # type: ignore[index]
    prefix = input_text.removesuffix(last_word).strip()
    participant = fights.get_acting_participant(table, other_options.character)
    sheet_modifiers = list_modifier_names(participant, table, table.viewer)
    names = BONUS_TYPES if prefix[-1:].isdigit() else (*sheet_modifiers, "favorable", "unfavorable")
    values = [
        input_text.strip(),
        *(f"{prefix} {name}".strip() for name in filter_matching_names(last_word, names)),
    ]
    return [(value, value) for value in dict.fromkeys(values)]


DcOption = Annotated[str, HintedTextOption("A number or a name, such as 15, tough or tough +2", suggest_dc)]
ModifiersOption = Annotated[
    str,
    TextOption("Such as athletics, +2 equipment, -1, favorable", suggest_modifiers, MAX_EXPRESSION_LENGTH),
]
TargetOption = Annotated[
    str,
    TextOption(
        "Whom it is against. Then dc may be defense, and damage lands",
        build_name_suggester(fights.list_target_names),
    ),
]
StatsOption = Annotated[str, StatBlockOption("Such as athletics +3, vitality 20")]
TakeOption = Annotated[Take, ChoiceOption("Take 10, take 18, or auto when your modifiers reach the DC", Take)]
PressureOption = Annotated[
    bool, BooleanOption("Under threat or distraction, which rules out taking 10 or 18")
]

"""/character advance: spending karma on a sheet."""

from collections.abc import Iterator
from typing import Annotated

from discord import app_commands

from bot.core.name_matching import normalize_text
from bot.shadowrun.advancement.actions import spending
from bot.shadowrun.advancement.parse import format_improvement_name, list_improvements
from bot.shadowrun.characters.actions.character_models import get_character_model
from bot.shadowrun.sheets.views import project_sheet
from bot.table import character_access
from bot.table.state import Table
from cogs.table.render.ledger import format_balance_lines
from cogs.ui import confirmations
from cogs.ui.buttons import ButtonContext, button
from cogs.ui.character_replies import render_sheet_edit
from cogs.ui.commands import command
from cogs.ui.markdown import escape_markdown, format_bold
from cogs.ui.operations import Response
from cogs.ui.options import ActingCharacterOption, HintedTextOption, Suggestion, filter_matching_names
from cogs.ui.reply import Reply


def _suggest_improvements(
    table: Table, query: str, namespace: app_commands.Namespace
) -> Iterator[Suggestion]:
    """Suggest the next rating of each matching improvement, with its cost. With no match, price `query`."""
    participant = character_access.get_editable_character(table, namespace.character).participant
    improvements = list_improvements(get_character_model(table, participant).sheet)
    query = normalize_text(query)
    texts = filter_matching_names(query, map(format_improvement_name, improvements)) or [query]
    for text, advancement in spending.iter_allowed_advancements(table, participant, texts):
        value = f"{text} {advancement.rating}" if advancement.rating and not text[-1].isdecimal() else text
        yield f"{value} · {advancement.cost} karma", value


ImprovementOption = Annotated[
    str,
    HintedTextOption(
        "Such as pistols 5, agility, pistols (revolvers), a spell, a quality or initiation",
        _suggest_improvements,
    ),
]


class AdvancementCommands:
    @command
    def advance(
        self, table: Table, improvement: ImprovementOption, character: ActingCharacterOption | None = None
    ) -> Reply:
        """Spend karma on an attribute, a skill, a spell and the like"""
        prompt = spending.request_confirmation(table, character, improvement)
        advancement = prompt.advancement
        lines = [
            f"{format_bold(prompt.participant.name)}: {escape_markdown(advancement.description, 300)}",
            *advancement.notes,
            f"That leaves {prompt.remaining_karma:,} karma.",
        ]
        return confirmations.render_confirmation_prompt(
            f"Spend {advancement.cost} karma?", lines, "Spend", "advance", prompt.confirmation_id
        )


@button("advance", "/character advance")
def confirm_advancement(context: ButtonContext, confirmation_id: int) -> Response:
    participant, advancement = spending.spend_karma(context.table, confirmation_id)
    lines = [
        escape_markdown(advancement.description, 300),
        *format_balance_lines(project_sheet(participant, context.table).ledger),
    ]
    announcement = render_sheet_edit(context.table, participant, f"spent {advancement.cost} karma", lines)
    return confirmations.render_confirmation_result(f"Spent {advancement.cost} karma.", announcement)

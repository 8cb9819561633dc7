"""/edge: Edge pools."""

from typing import Annotated

from discord.ext import commands

from bot.shadowrun.characters.actions import edge
from bot.shadowrun.characters.actions.character_models import CharacterChange, get_character_model
from bot.shadowrun.characters.rules.limits import MAX_EDGE_RATING
from bot.shadowrun.dice.actions.presets import get_edition
from bot.shadowrun.dice.rules.dice_rules import DiceRules
from bot.table import character_access
from bot.table.state import Table
from bot.table.visibility import Participant
from cogs.shadowrun.characters.render import format_edge_change, format_edge_pool, format_track_lines
from cogs.ui import confirmations
from cogs.ui.buttons import ButtonContext, button
from cogs.ui.character_replies import apply_sheet_visibility, render_character_change, render_character_list
from cogs.ui.commands import command
from cogs.ui.markdown import escape_markdown, format_bold, join_parts
from cogs.ui.operations import Response
from cogs.ui.options import ActingCharacterOption, IntegerOption, TextOption, ViewedCharacterOption
from cogs.ui.reply import Reply

ReasonOption = Annotated[str, TextOption("What for")]


class Edge(commands.GroupCog, name="edge", description="Edge pools"):
    @command
    def set_(
        self,
        table: Table,
        rating: Annotated[int, IntegerOption("The Edge attribute", 0, MAX_EDGE_RATING)],
        left: Annotated[int, IntegerOption("GM: the points left", 0, MAX_EDGE_RATING)] | None = None,
        character: ActingCharacterOption | None = None,
    ) -> Reply:
        """Set an Edge rating. The first one comes with a full pool"""
        change = edge.set_rating(table, character, rating, left)
        extra_lines = []
        if edge.get_edge(table, change.participant).rating < rating:
            extra_lines.append("Burnt Edge stays burnt. A GM can set the rating back.")
        return _render_edge_change(table, change, "Rating set", *extra_lines)

    @command
    def show(self, table: Table, character: ViewedCharacterOption | None = None) -> Response:
        """See the table's Edge pools, or one character's"""
        if character:
            participant = character_access.get_readable_character(table, character).participant
            pool = edge.get_edge(table, participant)
            return apply_sheet_visibility(
                table, participant, Reply(escape_markdown(participant.name, 200), [format_edge_pool(pool)])
            )

        def format_pool_line(participant: Participant) -> str:
            pool = get_character_model(table, participant).edge
            return f"{format_bold(participant.name)} · {format_edge_pool(pool)}" if pool else ""

        return render_character_list(
            table, "Edge", format_pool_line, "No player has an Edge pool yet. Make one with `/edge set`."
        )

    @command
    def spend(
        self, table: Table, character: ActingCharacterOption | None = None, reason: ReasonOption = ""
    ) -> Reply:
        """Spend a point on something other than a roll"""
        participant = character_access.get_actor(table, character).participant
        return _render_edge_change(
            table, edge.spend_point(table, participant), join_parts("Spent a point", escape_markdown(reason))
        )

    @command
    def burn(
        self, table: Table, character: ActingCharacterOption | None = None, reason: ReasonOption = ""
    ) -> Reply:
        """Lower the rating for good, to escape death or be sure of a success"""
        participant, pool, confirmation = edge.request_burn_confirmation(table, character, reason)
        name = format_bold(participant.name)
        lines = [f"{name}'s Edge rating will drop from {pool.rating} to {pool.rating - 1}, for good."]
        lines.append(DiceRules.load(get_edition(table)).burn_description)
        return confirmations.render_confirmation_prompt(
            "Burn a point of Edge?", lines, "Burn", "burn", confirmation.event_id
        )

    @command
    def refresh(self, table: Table, character: ActingCharacterOption | None = None) -> Response:
        """GM: fill every Edge pool, or one"""
        changes = edge.refresh_pools(table, character)
        if character:
            return _render_edge_change(table, changes[0], "Refreshed")
        lines = {
            participant: f"{format_bold(participant.name)} · {before.edge} → {after.edge}"
            for participant, before, after in changes
        }
        return render_character_list(
            table,
            f"Edge refreshed by {escape_markdown(table.invocation.user_name, 100)}",
            lines.get,
            "No player has an Edge pool yet.",
        )

    @command
    def award(self, table: Table, character: ActingCharacterOption | None = None) -> Reply:
        """GM: give a character back one point"""
        return _render_edge_change(table, edge.award_point(table, character), "Awarded a point")


@button("burn", "/edge burn")
def confirm_burn(context: ButtonContext, confirmation_id: int) -> Response:
    change, reason = edge.burn_point(context.table, confirmation_id)
    _, before, after = change
    revival_lines = ["**Alive again.**", *format_track_lines(after)] if before.damage != after.damage else []
    summary = join_parts("Burnt a point", escape_markdown(reason))
    announcement = _render_edge_change(context.table, change, summary, *revival_lines)
    return confirmations.render_confirmation_result(f"Burnt: {after.edge}.", announcement)


def _render_edge_change(table: Table, change: CharacterChange, summary: str, *extra_lines: str) -> Reply:
    participant, before, after = change
    summary = format_edge_change(summary, before.edge, after.edge)
    return render_character_change(table, participant, str(after.edge), [summary, *extra_lines])

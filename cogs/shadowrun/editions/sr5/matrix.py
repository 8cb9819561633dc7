"""/matrix, the Matrix form, and the buttons of a Matrix roll and the Matrix status."""

from typing import Annotated

from discord import app_commands
from discord.ext import commands
from msgspec.structs import replace

from bot.core.name_matching import find_exact_name
from bot.shadowrun.editions.sr5.actions import matrix_declaration, matrix_resolution, matrix_state, overwatch
from bot.shadowrun.editions.sr5.actions.matrix_declaration import MatrixOptions
from bot.shadowrun.editions.sr5.actions.matrix_rolls import MatrixRoll
from bot.shadowrun.editions.sr5.rules.matrix_actions import MAX_MARKS
from bot.shadowrun.editions.sr5.views import matrix_status
from bot.shadowrun.initiative.actions import turns
from bot.table import characters, fights, rolls
from bot.table.state import Table
from bot.table.visibility import Participant
from cogs.shadowrun.editions.sr5.render import matrix as render
from cogs.shadowrun.options import EdgeOption, ModifierOption
from cogs.ui import roll_replies
from cogs.ui.buttons import ButtonContext, button
from cogs.ui.commands import command
from cogs.ui.notifications import format_mentions
from cogs.ui.operations import Edit, Operations, Ping, Response
from cogs.ui.options import (
    ActingCharacterOption,
    HintedTextOption,
    IntegerOption,
    Suggestion,
    TextOption,
    build_name_suggester,
    filter_matching_names,
)
from cogs.ui.reply import Button, Reply


def _suggest_actions(table: Table, query: str, other_options: app_commands.Namespace) -> list[Suggestion]:
    actor = fights.get_acting_participant(table, other_options.character)
    return [
        (name, name) for name in filter_matching_names(query, matrix_status.list_action_names(table, actor))
    ]


ActionOption = Annotated[
    str, HintedTextOption("Such as Hack on the Fly. Status shows marks, and sets noise", _suggest_actions)
]
TargetOption = Annotated[
    str, TextOption("A host, IC, a device or a persona", build_name_suggester(fights.list_target_names))
]
MarksOption = Annotated[int, IntegerOption("Marks to place at once: 2 is −4 dice, 3 is −10", 1, MAX_MARKS)]


class MatrixCommands(commands.Cog):
    @command
    def matrix(
        self,
        table: Table,
        action: ActionOption,
        target: TargetOption | None = None,
        marks: MarksOption | None = None,
        modifier: ModifierOption = 0,
        edge: EdgeOption = False,
        character: ActingCharacterOption | None = None,
    ) -> Response:
        """Take a Matrix action (fifth edition)"""
        matrix_state.require_matrix_actions(table)
        actor = fights.get_actor_with_sheet(table, character)
        return _declare_and_render(table, actor, MatrixOptions(action, target, marks, modifier, edge))


@button("matrix", "/matrix")
def open_matrix_form(context: ButtonContext, revision: int) -> Response:
    table, form_values = context.table, context.form_values
    fights.validate_tracker_button(table, revision=revision)
    actor = turns.get_current_participant(table)
    if form_values is None:
        return render.render_matrix_form(matrix_status.project_matrix_form(actor, table, table.viewer))
    mark_count = int(form_values["marks"]) if form_values.get("marks") else None
    options = MatrixOptions(
        form_values["action"], form_values.get("target"), mark_count, int(form_values["modifier"])
    )
    return _declare_and_render(table, actor, options)


@button("resolve_matrix", "resolving a Matrix action")
def resolve_matrix_roll(
    context: ButtonContext, roll_id: int, revision: int, is_full_defence: int = 0
) -> Response:
    table = context.table
    previous = rolls.get_roll(table, MatrixRoll, roll_id, revision)
    roll = matrix_resolution.resolve_roll(table, previous, bool(is_full_defence))
    pings = [] if previous.has_converged else _build_convergence_pings(table, roll)
    return [*roll_replies.render_updated_reply(context, roll), *pings]


@button("read_overwatch", "Read score")
def show_checked_score(context: ButtonContext, roll_id: int, revision: int) -> Reply:
    roll = rolls.get_roll(context.table, MatrixRoll, roll_id)
    return render.render_checked_score(overwatch.get_checked_score(context.table, roll))


@button("matrix_silent", "running silent")
def set_running_silent(context: ButtonContext, character_id: int, is_silent: int) -> Response:
    participant = _get_controlled_persona(context.table, character_id)
    return _update_connection(context.table, participant, is_silent=bool(is_silent))


@button("matrix_noise", "setting noise and grid")
def set_noise_and_grid(context: ButtonContext, character_id: int) -> Response:
    table, form_values = context.table, context.form_values
    participant = _get_controlled_persona(table, character_id)
    if form_values is None:
        status = matrix_status.project_matrix_status(participant, table, table.viewer)
        return render.render_connection_form(status)
    grids = form_values.get("grid", "").split("\n")
    return _update_connection(
        table,
        participant,
        distance_noise=int(form_values["distance"]),
        zone_noise=int(form_values["zone"]),
        noise_reduction=int(form_values["reduction"]),
        is_on_public_grid=render.PUBLIC_GRID in grids,
        is_across_grids=render.ANOTHER_GRID in grids,
    )


@button("overwatch", "raising Overwatch")
def roll_overwatch_interval(context: ButtonContext, character_id: int) -> Response:
    table = context.table
    participant = _get_controlled_persona(table, character_id)
    roll = overwatch.roll_overwatch_interval(table, participant)
    operations: Operations = [Edit(_render_status(table, participant))]
    if roll and roll.is_announced:
        operations.append(roll_replies.render_public_reply(table, roll))
    return [*operations, *_build_convergence_pings(table, roll)] if roll else operations


def _declare_and_render(table: Table, actor: Participant, options: MatrixOptions) -> Response:
    if find_exact_name(options.action_name, [matrix_status.STATUS]):
        return _render_status(table, actor)
    roll = matrix_declaration.declare_action(table, actor, options)
    return [*roll_replies.render_roll_reply(table, roll), *_build_convergence_pings(table, roll)]


def _get_controlled_persona(table: Table, character_id: int) -> Participant:
    matrix_state.require_matrix_actions(table)
    return characters.require_current_control(table, characters.get_by_id(table, character_id).participant)


def _update_connection(table: Table, participant: Participant, **changes: object) -> Operations:
    connection = replace(matrix_state.get_matrix_state(table, participant).connection, **changes)
    matrix_state.update_matrix_state(table, participant, connection=connection)
    return [Edit(_render_status(table, participant))]


def _render_status(table: Table, participant: Participant) -> Reply:
    return render.render_matrix_status(matrix_status.project_matrix_status(participant, table, table.viewer))


def _build_convergence_pings(table: Table, roll: MatrixRoll) -> list[Ping]:
    """Return a mention of the GMs that does not name its cause, if `roll` has a convergence."""
    gm_ids = table.setup.gm_ids
    if not (roll.has_converged and gm_ids):
        return []
    reply = Reply(
        content=f"{format_mentions(gm_ids)}, there is an update for you.",
        mentioned_user_ids=gm_ids,
        buttons=[[Button("View", ("view", roll.id))]],
    )
    # A mention in a linked private thread would add the GMs to it.
    return [Ping(reply, table.get_discord_channel_id(table.origin_channel_id) if table.is_linked else 0)]

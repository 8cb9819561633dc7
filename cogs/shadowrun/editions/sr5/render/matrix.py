"""The card of a Matrix action, the Matrix status and their forms."""

from bot.core.formatting import format_count, format_signed, truncate_text
from bot.shadowrun.editions.sr5.rules import matrix_pools
from bot.shadowrun.editions.sr5.rules.matrix_actions import CONVERGENCE_SCORE
from bot.shadowrun.editions.sr5.views.matrix_rolls import EventType, EventView, MatrixRollView
from bot.shadowrun.editions.sr5.views.matrix_status import MatrixFormView, MatrixStatusView
from cogs.shadowrun.characters.render import format_track_lines
from cogs.shadowrun.checks.render.pool_tests import format_result_lines
from cogs.shadowrun.checks.render.subrolls import build_edge_button_rows
from cogs.shadowrun.combat.render.forms import build_modifier_menu
from cogs.shadowrun.combat.render.next_actions import build_next_action_buttons, format_violation_lines
from cogs.shadowrun.combat.render.secondary_damage import format_secondary_damage_lines
from cogs.ui.cards import Card, build_roll_button
from cogs.ui.forms import Form, SelectField
from cogs.ui.markdown import escape_markdown, format_bold, join_parts
from cogs.ui.reply import Button, ButtonStyle, Colour, Reply

PUBLIC_GRID, ANOTHER_GRID = "public", "another"
MAX_MARK_LIST_LENGTH = 1000
EVENT_TEMPLATES = {
    EventType.MARKED: "{subject} now has {marks} on {other}.",
    EventType.DETECTED: "{other} notices {subject}, and gains a mark.",
    EventType.MARK_ERASED: "{subject} erases {marks} of {other}.",
    EventType.DAMAGED: "{subject} takes {boxes} of Matrix damage, unresisted.",
    EventType.CRASHED: "{subject} is **bricked**.",
    EventType.LINK_LOCKED: "{subject} is **link-locked**: only Jack Out breaks that.",
    EventType.ATTRIBUTE_REDUCED: "{subject} loses 1 {attribute} until a reboot.",
    EventType.LOCATED: "{subject} learns where {other} is.",
    EventType.REBOOTED: "{subject} reboots, which clears marks and Overwatch.",
    EventType.SCORE_READ: "{subject} learns the Overwatch Score: **Read score** shows it privately.",
    EventType.SCORE_REDUCED: "{subject} loses up to {amount} Overwatch.",
    EventType.ENTERED: "{subject} enters {other}.",
    EventType.LEFT: "{subject} leaves the host.",
    EventType.FULL_DEFENCE: "{subject} pays 10 Initiative, and adds Willpower to Matrix defence this turn.",
    EventType.CONVERGED: "**Convergence:** Grid Overwatch locates {subject}, and attacks.",
    EventType.HOST_CONVERGED: "**Convergence:** {other} has 3 marks on {subject}, and launches {ic}.",
}
IC_CRASH_TEMPLATE = "{subject} **crashes**."


def render_matrix_roll(roll: MatrixRollView) -> Card:
    lines = format_result_lines(roll.result) if roll.result else []
    if roll.defence:
        lines += format_result_lines(roll.defence, "defends")
    lines += [f"{format_bold(name)} takes Matrix damage." for name in roll.damaged_npc_names]
    for event in roll.events:
        lines += _format_event_lines(event)
    if roll.fact_count:
        lines.append(f"The GM gives {format_count(roll.fact_count, 'fact')}.")
    lines += filter(None, [roll.note])
    lines += format_secondary_damage_lines(roll.damage)
    if roll.overwatch_score is not None:
        lines.append(_format_score(roll.overwatch_score))
    if roll.responder_name:
        purpose = "to defend" if roll.is_awaiting_defence else "to go on, after any Edge"
        lines.append(f"{format_bold(roll.responder_name)} presses **Resolve** {purpose}.")
    return Card(
        _format_title(roll),
        [*lines, *format_violation_lines(roll.violation)],
        _get_colour(roll),
        response_buttons=_build_response_buttons(roll),
        modification_buttons=build_edge_button_rows(roll.edge_offers),
        next_action_buttons=build_next_action_buttons(roll.next_actions),
    )


def _format_title(roll: MatrixRollView) -> str:
    names = f"{roll.actor_name} → {roll.target_name}" if roll.target_name else roll.actor_name
    outcome = {None: "", True: "Success", False: "Failure"}[roll.is_success]
    # An IC's attack has the name of the IC.
    action_name = "" if roll.action_name == roll.actor_name else roll.action_name or "Matrix action"
    return join_parts(action_name, escape_markdown(names, 150), outcome)


def _get_colour(roll: MatrixRollView) -> Colour:
    if any(damage.damage_taken.value for damage in roll.damage):
        return Colour.DAMAGE
    return {None: Colour.DEFAULT, True: Colour.SUCCESS, False: Colour.FAILURE}[roll.is_success]


def _build_response_buttons(roll: MatrixRollView) -> list[Button]:
    buttons = []
    if roll.responder_name:
        buttons.append(build_roll_button(roll.roll, "Resolve", "resolve_matrix", style=ButtonStyle.PRIMARY))
    if roll.offers_full_defence:
        buttons.append(build_roll_button(roll.roll, "Full Matrix Defense", "resolve_matrix", 1))
    if any(event.type is EventType.SCORE_READ for event in roll.events):
        buttons.append(build_roll_button(roll.roll, "Read score", "read_overwatch"))
    return buttons


def _format_event_lines(event: EventView) -> list[str]:
    template = IC_CRASH_TEMPLATE if event.is_ic_crash else EVENT_TEMPLATES[event.type]
    line = template.format(
        subject=format_bold(event.subject_name),
        other=format_bold(event.other_name),
        amount=event.amount,
        marks=format_count(event.amount, "mark"),
        boxes=format_count(event.amount, "box", "boxes"),
        attribute=event.attribute,
        ic="IC" if event.amount else "no IC",
    )
    return [line, *format_track_lines(event.model)] if event.model else [line]


def _format_score(score: int) -> str:
    return f"Overwatch Score **{score}** of {CONVERGENCE_SCORE}"


def render_checked_score(score: int) -> Reply:
    return Reply(content=f"{_format_score(score)}, at the time of that check.", is_ephemeral=True)


def render_matrix_status(status: MatrixStatusView) -> Reply:
    modifiers = [f"{name} {format_signed(dice)}" for name, dice in status.connection.terms]
    lines = [
        f"Marks: {_format_marks(status.marks) or 'none'}",
        status.marks_by_holder and f"Marked by: {_format_marks(status.marks_by_holder)}",
        f"Dice: {', '.join(modifiers) or 'no modifiers'}",
        status.host_name and f"Inside {format_bold(status.host_name)}",
        status.is_link_locked and "**Link-locked**",
    ]
    is_silent = status.connection.is_silent
    buttons = [
        Button(
            "Stop running silent" if is_silent else "Run silent",
            ("matrix_silent", status.character_id, int(not is_silent)),
        ),
        Button("Noise and grid", ("matrix_noise", status.character_id)),
    ]
    if status.overwatch_score is not None:
        lines.append(_format_score(status.overwatch_score))
        buttons.append(Button("15 minutes: +2d6", ("overwatch", status.character_id)))
    title = f"Matrix status: {escape_markdown(status.name, 100)}"
    return Reply(title, [str(line) for line in lines if line], buttons=[buttons], is_ephemeral=True)


def _format_marks(counts_by_name: dict[str, int]) -> str:
    text = ", ".join(f"{escape_markdown(name)} ×{count}" for name, count in counts_by_name.items())
    return truncate_text(text, MAX_MARK_LIST_LENGTH)


def render_connection_form(status: MatrixStatusView) -> Form:
    connection = status.connection
    distances = {
        str(noise): f"{distance.capitalize()}: noise {noise}"
        for distance, noise in matrix_pools.NOISE_BY_DISTANCE.items()
    }
    grids = {PUBLIC_GRID: "On the public grid: −2", ANOTHER_GRID: "The target is on another grid: −2"}
    flags = (connection.is_on_public_grid, connection.is_across_grids)
    selected_grids = [grid for grid, is_set in zip(grids, flags, strict=True) if is_set]
    fields = [
        SelectField("distance", "Distance to the target", distances, [str(connection.distance_noise)]),
        _build_number_menu("zone", "Spam or static zone", matrix_pools.MAX_ZONE_NOISE, connection.zone_noise),
        _build_number_menu(
            "reduction", "Noise reduction", matrix_pools.MAX_NOISE_REDUCTION, connection.noise_reduction
        ),
        SelectField("grid", "Grid", grids, selected_grids, is_multi_select=True, is_required=False),
    ]
    return Form(f"Noise and grid: {status.name}", fields)


def _build_number_menu(name: str, label: str, maximum: int, default: int) -> SelectField:
    return SelectField(name, label, {str(value): str(value) for value in range(maximum + 1)}, [str(default)])


def render_matrix_form(form: MatrixFormView) -> Form:
    mark_choices = {
        str(count): join_parts(format_count(count, "mark"), dice and f"{format_signed(dice)} dice to place")
        for count, dice in matrix_pools.MODIFIER_BY_MARK_COUNT.items()
    }
    fields = [
        SelectField("action", "Action", {name: name for name in form.action_names}, form.action_names[:1])
    ]
    if form.target_names:
        fields.append(
            SelectField("target", "Target", {name: name for name in form.target_names}, is_required=False)
        )
    fields += [SelectField("marks", "Marks", mark_choices, is_required=False), build_modifier_menu()]
    return Form(f"Matrix: {form.actor_name}", fields)

"""The Shadowrun initiative tracker: its title, footer and buttons."""

from itertools import chain

from bot.core.durations import format_duration
from bot.core.formatting import format_list
from bot.shadowrun.dice.rules.rulesets import COMBAT_TURN_SECONDS
from bot.shadowrun.initiative.rules.combatant import ActionType
from bot.shadowrun.initiative.views.tracker import ActorControlsView, FightProgressView, FightView, PhaseView
from cogs.shadowrun.characters.render import build_drop_button, format_ended_effect_lines
from cogs.shadowrun.combat.render.weapons import build_reload_button
from cogs.shadowrun.initiative.render.order import format_order_lines
from cogs.ui.cards import RenderedTracker
from cogs.ui.group_cards import format_squad_name
from cogs.ui.markdown import escape_markdown, join_parts
from cogs.ui.reply import Button, ButtonStyle

MAX_ENDED_EFFECT_LINES = 3
MAX_DROP_BUTTONS = 5


def format_fight_summary(progress: FightProgressView) -> str:
    if not progress.has_started:
        return "an open fight that has not started"
    return f"turn {progress.turn_number}, pass {progress.pass_number}"


def render_fight(fight: FightView) -> RenderedTracker:
    progress = fight.progress
    if progress.has_started:
        name = escape_markdown(format_squad_name(fight.phase.names), 200) if fight.phase else "Nobody is up"
        title = f"Turn {progress.turn_number} · Pass {progress.pass_number} · {name}"
        footer = _format_footer(fight.phase)
    else:
        title = "Roll initiative"
        footer = "Press **Join**. The fight begins with **Start**."
    if progress.turn_number > 1:
        elapsed_time = format_duration((progress.turn_number - 1) * COMBAT_TURN_SECONDS)
        footer = join_parts(footer, f"{elapsed_time} gone")
    effect_lines = format_ended_effect_lines(fight.ended_effects[:MAX_ENDED_EFFECT_LINES])
    omitted_count = len(fight.ended_effects) - MAX_ENDED_EFFECT_LINES
    if omitted_count > 0:
        effect_lines.append(f"Effects have also ended for {omitted_count} more.")
    environment_lines = (
        [f"Environment: {format_list(fight.environment_names)}"] if fight.environment_names else []
    )
    lines = chain(format_order_lines(fight.order), ["", *environment_lines, footer])
    return RenderedTracker(title, effect_lines, lines, _build_button_groups(fight))


def _format_footer(phase: PhaseView | None) -> str:
    if phase is None:
        return "**Next** moves the fight on."
    if phase.remaining_actions is None:
        return f"{phase.acted_count} of {phase.actor_count} have acted" if phase.acted_count else ""
    labels = []
    if phase.remaining_actions[ActionType.COMPLEX]:
        labels.append("1 Complex or 2 Simple")
    elif phase.remaining_actions[ActionType.SIMPLE]:
        labels.append("1 Simple" if phase.can_attack else "1 Simple (no attack)")
    if phase.remaining_actions[ActionType.FREE]:
        labels.append("1 Free")
    return f"Actions left: {', '.join(labels) or 'none'}"


def _build_button_groups(fight: FightView) -> list[list[Button]]:
    """Return the actor's buttons, those for other users, and those of the menu."""
    if not fight.progress.has_started:
        start_button = Button("Start", ("start", fight.start_event_id), ButtonStyle.PRIMARY)
        return [[Button("Join", ("join", fight.start_event_id)), start_button], [], []]
    turn_buttons: list[Button] = []
    table_buttons: list[Button] = []
    menu_buttons: list[Button] = []
    if controls := fight.actor_controls:
        turn_buttons = _build_actor_buttons(controls, fight.revision)
        menu_buttons = _build_menu_buttons(controls, fight.revision)
        if not controls.is_actor_visible:
            table_buttons.append(Button("View", ("board", fight.start_event_id)))
    turn_buttons.append(Button("Next", ("next", fight.revision), ButtonStyle.PRIMARY))
    if fight.has_held_action:
        table_buttons.append(Button("Act now", ("act", fight.revision)))
    return [turn_buttons, table_buttons, menu_buttons]


def _build_actor_buttons(controls: ActorControlsView, revision: int) -> list[Button]:
    """Return the buttons in order of priority, as the last ones may overflow into the menu."""
    buttons = [Button("Attack", ("aim", revision), ButtonStyle.PRIMARY)] if controls.can_attack else []
    if controls.can_stand_up:
        buttons.append(_build_stand_up_button(revision))
    if controls.can_cast:
        buttons.append(Button("Cast", ("cast", revision)))
    if controls.can_use_matrix:
        buttons.append(Button("Matrix", ("matrix", revision)))
    if controls.can_use_power:
        buttons.append(Button("Power", ("power", revision)))
    if controls.reloadable_weapon_name:
        buttons.append(build_reload_button(controls.character_id, controls.reloadable_weapon_name))
    if controls.can_delay:
        buttons.append(Button("Delay", ("delay", revision)))
    return buttons


def _build_menu_buttons(controls: ActorControlsView, revision: int) -> list[Button]:
    buttons = []
    if controls.aim_action_count:
        buttons.append(Button("Take Aim", ("take_aim", revision, controls.aim_action_count)))
    if controls.can_stand_up is None:
        buttons.append(_build_stand_up_button(revision))
    for action, remaining_count in (controls.remaining_actions or {}).items():
        if remaining_count:
            label = f"Use a {action.title()} Action"
            buttons.append(Button(label, ("tick", revision, action, remaining_count)))
    return [*buttons, *_build_drop_buttons(controls)]


def _build_stand_up_button(revision: int) -> Button:
    return Button("Stand up", ("stand_up", revision))


def _build_drop_buttons(controls: ActorControlsView) -> list[Button]:
    """Return Drop buttons for the newest spells that the actor sustains."""
    buttons = []
    for sustained in controls.sustained_spells[-MAX_DROP_BUTTONS:]:
        label = join_parts(f"Drop {sustained.spell.name}", sustained.subject_name)
        buttons.append(build_drop_button(controls.character_id, sustained.spell.id, label))
    return buttons

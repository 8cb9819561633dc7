"""Renders the Cold Sun tracker, its notices and its Attack form."""

from bot.coldsun.rules.checks import ROUND_SECONDS
from bot.coldsun.views.fights import (
    AttackFormView,
    CombatantView,
    FightSummaryView,
    FightView,
    InitiativeRollView,
)
from bot.core.durations import format_duration
from bot.core.formatting import format_count, truncate_text
from cogs.coldsun.render.formatting import format_dice_sum
from cogs.ui.cards import RenderedTracker
from cogs.ui.forms import Form, SelectField, TextField
from cogs.ui.markdown import escape_markdown, format_bold, join_parts
from cogs.ui.reply import Button, ButtonStyle, Reply

MAX_DISPLAY_NAME_LENGTH = 24  # Keeps a full tracker within one message.
MAX_EFFECTS_LENGTH = 600  # Shared equally by the combatants that have effects.


def render_fight(fight: FightView) -> RenderedTracker:
    affected_count = sum(bool(combatant.effects_text) for combatant in fight.combatants)
    effects_length = MAX_EFFECTS_LENGTH // max(affected_count, 6)
    lines = [_format_combatant_line(combatant, effects_length) for combatant in fight.combatants]
    if not fight.round:
        buttons = [
            Button("Join", ("enter", fight.start_event_id)),
            Button("Start", ("round", fight.revision), ButtonStyle.PRIMARY),
        ]
        return RenderedTracker(
            "Roll initiative",
            (),
            [*lines, "", "Press **Join**. The fight begins with **Start**."],
            [buttons, [], []],
        )
    if fight.round > 1:
        lines += ["", f"{format_duration((fight.round - 1) * ROUND_SECONDS)} gone"]
    current_name = "Nobody is up"
    turn_buttons = []
    view_buttons = []
    if fight.current_name is not None:
        current_name = escape_markdown(fight.current_name, 200)
        turn_buttons.append(Button("Attack", ("strike", fight.revision), ButtonStyle.PRIMARY))
    if fight.can_delay:
        turn_buttons.append(Button("Delay", ("defer", fight.revision)))
    if fight.is_current_hidden:
        view_buttons.append(Button("View", ("board", fight.start_event_id)))
    turn_buttons.append(Button("Next", ("round", fight.revision), ButtonStyle.PRIMARY))
    return RenderedTracker(
        f"Round {fight.round} · {current_name}", (), lines, [turn_buttons, view_buttons, []]
    )


def summarize_fight(fight: FightSummaryView) -> str:
    return f"round {fight.round}" if fight.round else "an open fight that has not started"


def format_initiative_notice(name: str, roll: InitiativeRollView | None) -> str:
    return join_parts(f"{format_bold(name)} joins", roll and format_dice_sum(roll.faces, roll.modifier))


def render_fight_end(user_name: str, round_count: int) -> Reply:
    summary = f"{format_bold(user_name)} ended it"
    if round_count:
        summary += (
            f" after {format_count(round_count, 'round')} ({format_duration(round_count * ROUND_SECONDS)})"
        )
    return Reply("The fight is over", [f"{summary}."])


def render_attack_form(form: AttackFormView) -> Form:
    example_modifier = next(iter(form.modifier_names), "+4")
    placeholder = truncate_text(f"{example_modifier}, +2 equipment", 100)
    fields: list[TextField | SelectField] = [
        SelectField(
            "target", "Target", {name: name for name in form.target_names}, form.default_target_names
        ),
    ]
    if form.default_weapon_name:
        weapon_choices = {name: name for name in form.weapon_names}
        fields += [
            SelectField("weapon", "Weapon", weapon_choices, [form.default_weapon_name], is_required=False),
            TextField("modifiers", "More modifiers", "+2 circumstance, -1", is_required=False),
            TextField("damage", "Damage, if not the weapon's", "2d6+1", is_required=False),
        ]
    else:
        fields += [
            TextField(
                "modifiers", "Modifiers", placeholder, is_required=False, default_value=form.default_modifiers
            ),
            TextField("damage", "Damage", "2d6+1", default_value=form.default_damage),
        ]
    return Form(f"Attack: {form.attacker_name}", fields)


def _format_combatant_line(combatant: CombatantView, effects_length: int) -> str:
    name = escape_markdown(combatant.name, MAX_DISPLAY_NAME_LENGTH)
    if combatant.is_current:
        marker = "▶️"
        name = f"**{name}**"
    elif combatant.is_down:
        marker = "▪️"
        name = f"~~{name}~~"
    else:
        marker = "▪️" if combatant.has_acted else "🔹"
    hidden_text = "hidden" if combatant.is_hidden else ""
    effects_text = escape_markdown(combatant.effects_text, effects_length)
    return join_parts(
        f"{marker} `{combatant.score:>2}` {name}", combatant.health_text, effects_text, hidden_text
    )

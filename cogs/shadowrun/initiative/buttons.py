"""Button handlers of the initiative tracker."""

from bot.shadowrun.characters.actions import stat_input
from bot.shadowrun.characters.actions.character_models import get_character_model
from bot.shadowrun.characters.rules.skills import Stat
from bot.shadowrun.initiative.actions import combatants, fight_state, turns
from bot.shadowrun.initiative.actions.combatants import CombatantOptions
from bot.shadowrun.initiative.rules.combatant import ActionType
from bot.shadowrun.initiative.rules.initiative_rules import AimBonus
from bot.shadowrun.initiative.rules.stats import compute_initiative_stats
from bot.table import character_access, character_lifecycle, fights
from cogs.shadowrun.initiative.replies import render_delay_reply, render_join_reply
from cogs.ui.buttons import ButtonContext, button
from cogs.ui.forms import Form, SelectField, TextField
from cogs.ui.markdown import format_bold
from cogs.ui.operations import Response
from cogs.ui.tracker import build_tracker_reply, render_tracker


@button("join", "/init join")
def join_fight(context: ButtonContext, start_event_id: int) -> Response:
    fights.validate_tracker_button(context.table, start_event_id=start_event_id)
    model = get_character_model(context.table, character_access.get_rolling_participant(context.table, None))
    if context.form_values is None and not compute_initiative_stats(model).initiative:
        rules = fight_state.get_rules(context.table)
        speed_label = f"{rules.speed_stat.capitalize()} (1 to {rules.max_speed})"
        fields = [
            TextField(Stat.INITIATIVE, "Initiative (Reaction + Intuition)"),
            TextField(rules.speed_stat, speed_label, "1", is_required=False),
        ]
        return Form("Join the fight", fields)
    if context.form_values:
        character = character_lifecycle.ensure_acting_character(context.table, None)
        stat_input.set_stats_from_form(context.table, character.participant, context.form_values)
    participant, has_rolled = combatants.join_fight(context.table, None, CombatantOptions(), edge=False)
    return render_join_reply(context.table, participant, has_rolled, is_edit=True)


@button("start", "/init start")
def start_fight(context: ButtonContext, start_event_id: int) -> Response:
    fights.validate_tracker_button(context.table, start_event_id=start_event_id)
    turns.start_fight(context.table)
    return render_tracker(context.table)


@button("next", "/init next")
def advance_fight(context: ButtonContext, revision: int) -> Response:
    fights.validate_tracker_button(context.table, revision=revision)
    turns.advance_fight(context.table)
    return render_tracker(context.table)


@button("delay", "/init delay")
def delay_action(context: ButtonContext, revision: int) -> Response:
    fights.validate_tracker_button(context.table, revision=revision)
    return render_delay_reply(context.table, turns.delay_action(context.table))


@button("act", "/init act")
def use_held_action(context: ButtonContext, revision: int) -> Response:
    fights.validate_tracker_button(context.table, revision=revision)
    turns.use_held_action(context.table, None)
    return render_tracker(context.table)


@button("tick", "ticking off an action")
def mark_action_used(
    context: ButtonContext, revision: int, action: ActionType, remaining_count: int
) -> Response:
    fights.validate_tracker_button(context.table, revision=revision)
    turns.mark_action_used(context.table, action, remaining_count)
    return render_tracker(context.table, is_edit=True)


@button("stand_up", "Stand up")
def stand_up(context: ButtonContext, revision: int) -> Response:
    fights.validate_tracker_button(context.table, revision=revision)
    participant = turns.stand_up(context.table)
    notice = f"{format_bold(participant.name)} stands up. If wounded, roll Body + Willpower (2) to succeed."
    return build_tracker_reply(
        context.table, participant, notice, has_stats=False, is_edit=not context.is_ephemeral
    )


@button("take_aim", "Take Aim")
def take_aim(context: ButtonContext, revision: int, remaining_count: int) -> Response:
    fights.validate_tracker_button(context.table, revision=revision)
    actors = turns.list_aiming_combatants(context.table, remaining_count)
    bonuses = fight_state.get_rules(context.table).aim_bonuses
    if context.form_values is None and len(bonuses) > 1:
        choices = {bonus.value: f"+1 {bonus}" for bonus in bonuses}
        return Form("Take Aim", [SelectField("bonus", "Bonus", choices, [bonuses[0]])])
    bonus = AimBonus(context.form_values["bonus"]) if context.form_values else bonuses[0]
    turns.take_aim(context.table, actors, bonus)
    return render_tracker(context.table, is_edit=True)

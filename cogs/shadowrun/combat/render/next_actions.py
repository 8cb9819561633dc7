"""The buttons for a roller's next actions, and the notes on action violations."""

from bot.shadowrun.checks.rules.violations import ActionViolation
from bot.shadowrun.combat.views.next_actions import NextActionsView, ReloadView, RepeatView
from cogs.shadowrun.combat.render.weapons import build_reload_button
from cogs.ui.reply import Button, ButtonStyle

VIOLATION_MESSAGES = {
    ActionViolation.OUT_OF_TURN: "*This is out of turn. The GM decides.*",
    ActionViolation.SURPRISED: (
        "*The attacker is surprised, and cannot act against that target. The GM decides.*"
    ),
    ActionViolation.NO_ACTION_LEFT: "*That is more than this action phase holds. The GM decides.*",
}


def format_violation_lines(violation: ActionViolation | None) -> list[str]:
    return [VIOLATION_MESSAGES[violation]] if violation else []


def build_next_action_buttons(next_actions: NextActionsView) -> list[Button]:
    buttons = []
    match next_actions.follow_up:
        case ReloadView(character_id, weapon_name):
            buttons.append(build_reload_button(character_id, weapon_name))
        case RepeatView(attack_id):
            buttons.append(Button("Fire again", ("again", attack_id)))
    if phase := next_actions.action_phase:
        if phase.can_attack:
            buttons.append(Button("Attack", ("aim", phase.fight_revision)))
        next_style = ButtonStyle.SECONDARY if phase.is_roll_pending else ButtonStyle.PRIMARY
        buttons.append(Button("Next", ("next", phase.fight_revision), next_style))
    return buttons

"""The view of what a roll's initiator can do next."""

from bot.shadowrun.combat.actions import last_attack
from bot.shadowrun.combat.actions.attacks import Attack
from bot.shadowrun.combat.actions.last_attack import FollowUpAction
from bot.shadowrun.initiative.actions.fight_state import ShadowrunFightRow
from bot.shadowrun.initiative.rules.combatant import ActionType
from bot.table.rolls import Roll
from bot.table.state import Table
from bot.table.views import View


class ReloadView(View, frozen=True):
    character_id: int | None
    weapon_name: str


class RepeatView(View, frozen=True):
    attack_id: int


class ActionPhaseView(View, frozen=True):
    fight_revision: int
    can_attack: bool
    is_roll_pending: bool


class NextActionsView(View, frozen=True):
    follow_up: ReloadView | RepeatView | None = None
    action_phase: ActionPhaseView | None = None


def project_next_actions(roll: Roll, table: Table) -> NextActionsView:
    """Project the initiator's next actions. In a fight, they exist only during the action phase of `roll`."""
    fight_row = table.find_row(ShadowrunFightRow)
    if not (fight_row and fight_row.fight.has_started):
        return NextActionsView(_project_follow_up(roll, table))
    action_counts = {
        combatant.id: combatant.count_remaining_actions(ActionType.SIMPLE)
        for combatant in fight_row.fight.current_combatants
    }
    initiator_id = roll.initiator.character_id
    if initiator_id not in action_counts or roll.id < fight_row.revision:
        return NextActionsView()
    attacker_ids = {
        combatant.id
        for combatant in fight_row.fight.current_combatants
        if action_counts[combatant.id] and combatant.can_attack
    }
    follow_up = _project_follow_up(roll, table) if action_counts[initiator_id] else None
    if isinstance(follow_up, RepeatView) and initiator_id not in attacker_ids:
        follow_up = None
    return NextActionsView(
        follow_up, ActionPhaseView(fight_row.revision, bool(attacker_ids), roll.is_pending)
    )


def _project_follow_up(roll: Roll, table: Table) -> ReloadView | RepeatView | None:
    if not isinstance(roll, Attack):
        return None
    match last_attack.find_follow_up_action(table, roll):
        case FollowUpAction.RELOAD:
            return ReloadView(roll.initiator.character_id, roll.label)
        case FollowUpAction.REPEAT:
            return RepeatView(roll.id)
    return None

"""Starting, advancing and ending a fight."""

from bot.core.errors import UserError
from bot.shadowrun.characters.actions import effects
from bot.shadowrun.characters.actions.character_models import get_character_model, save_model
from bot.shadowrun.characters.actions.single_use_effects import end_single_use_effects
from bot.shadowrun.characters.rules.effects import PRONE
from bot.shadowrun.initiative.actions import action_tracking, combatants, fight_state
from bot.shadowrun.initiative.rules import order as initiative
from bot.shadowrun.initiative.rules.combatant import ActionType, Combatant, count_aim_actions
from bot.shadowrun.initiative.rules.fight import Fight
from bot.shadowrun.initiative.rules.initiative_rules import AimBonus
from bot.table import character_lifecycle, characters, fights
from bot.table.permissions import can_control, require_gm_if_any
from bot.table.state import Table
from bot.table.visibility import Participant


def start_fight(table: Table) -> None:
    """Begin the first turn, or create an empty fight to join if there is none."""
    require_gm_if_any(table, "start a fight")
    fight = fight_state.find_fight(table)
    if fight is None:
        fight_state.save_fight(table, Fight())
    elif fight.has_started:
        raise UserError("This fight has already started. /init next moves it on, and /init end ends it.")
    elif not fight.initiative_order:
        raise UserError("Nobody has joined yet. Use /init join, or /init add for NPCs.")
    else:
        fight_state.save_fight(table, initiative.start_first_turn(fight, table.rng))


def end_fight(table: Table) -> tuple[Fight, tuple[effects.EndedEffect, ...]]:
    require_gm_if_any(table, "end a fight")
    fight = fight_state.get_stored_fight(table)
    # End effects first, so that a Heal cast by a departing NPC becomes permanent.
    ended_effects = effects.end_combat_effects(table)
    character_lifecycle.end_fight(table)
    return fight, ended_effects


def advance_fight(table: Table) -> None:
    fight = fight_state.load_fight(table)
    if not fight.has_started:
        start_fight(table)
        return
    if fight.acting_combatant:
        _require_acting_combatant(table, fight)
    fight_state.save_fight(table, initiative.end_action_phase(fight, table.rng))


def delay_action(table: Table) -> Participant:
    fight = fight_state.load_fight(table)
    participant = fight_state.get_participant(table, _require_acting_combatant(table, fight))
    fight_state.save_fight(table, initiative.delay_action(fight, table.rng))
    return participant


def mark_action_used(table: Table, action: ActionType, remaining_count: int) -> None:
    """Use one `action` of the acting combatant.

    `remaining_count` is the count when the button was rendered. It distinguishes a double click from a
    second action.
    """
    fight = fight_state.load_fight(table)
    actor = _require_acting_combatant(table, fight)
    if not remaining_count or actor.count_remaining_actions(action) != remaining_count:
        raise UserError("That action has already been ticked off. /init show has what is left.")
    fight_state.save_fight(table, initiative.use_action(fight, actor, action))
    end_single_use_effects(table, fight_state.get_participant(table, actor))


def list_aiming_combatants(table: Table, remaining_count: int) -> list[Combatant]:
    """Return the acting combatants who can Take Aim, or raise `UserError`.

    `remaining_count` is their total of Simple Actions when the button was rendered, to detect a double click.
    """
    fight = fight_state.load_fight(table)
    _require_acting_combatant(table, fight)
    actors = [actor for actor in fight.current_combatants if actor.can_aim]
    if not actors or count_aim_actions(actors) != remaining_count:
        raise UserError("That Simple Action has already been used. /init show has what is left.")
    return actors


def take_aim(table: Table, actors: list[Combatant], bonus: AimBonus) -> None:
    fight = fight_state.load_fight(table)
    for actor in actors:
        fight = initiative.take_aim(fight, actor, bonus)
        end_single_use_effects(table, fight_state.get_participant(table, actor))
    fight_state.save_fight(table, fight)


def stand_up(table: Table) -> Participant:
    """Spend a Simple Action to remove `PRONE` from the first acting combatant who has both."""
    participants = list_current_participants(table)
    actors = fight_state.load_fight(table).current_combatants
    for actor, participant in zip(actors, participants, strict=False):
        model = get_character_model(table, participant)
        if model.find_effect(PRONE) and actor.count_remaining_actions(ActionType.SIMPLE):
            save_model(table, participant, model.with_effects(removed_sources=[PRONE]))
            action_tracking.spend_actions(table, participant, [ActionType.SIMPLE])
            end_single_use_effects(table, participant)
            return participant
    raise UserError("Nobody who is up is prone with a Simple Action left.")


def list_current_participants(table: Table) -> list[Participant]:
    """Return the participants of the current action phase. The invoking user must control the first."""
    fight = fight_state.load_fight(table)
    current_combatants = fight.current_combatants or [_require_acting_combatant(table, fight)]
    participants = [fight_state.get_participant(table, combatant) for combatant in current_combatants]
    return [characters.require_current_control(table, participants[0]), *participants[1:]]


def use_held_action(table: Table, name: str | None) -> Participant:
    """Interrupt with the held action of `name`, or of the invoking user's only holder if it is None."""
    fight = fight_state.load_fight(table)
    if name:
        participant = combatants.resolve_fight_members(table, name)[0].participant
    else:
        holders = _list_controlled_with_held_action(table, fight)
        if not holders:
            raise UserError("You hold no action. Delay holds one when you are up.")
        if len(holders) > 1:
            raise UserError(
                "More than one of your characters holds an action. Use /init act with the name option."
            )
        participant = holders[0]
    combatant = fight_state.find_combatant(fight, participant)
    if not (combatant and fight.is_holding_action(combatant)):
        raise UserError(f"{participant.name} holds no action. Delay holds one when they are up.")
    fight_state.save_fight(table, initiative.use_held_action(fight, combatant))
    return participant


def _require_acting_combatant(table: Table, fight: Fight) -> Combatant:
    if fight.acting_combatant is None:
        raise UserError("Nobody is acting. /init next moves the fight on.")
    fights.require_turn(table)
    return fight.acting_combatant


def _list_controlled_with_held_action(table: Table, fight: Fight) -> list[Participant]:
    """Return the invoking user's participants with a held action, one per initiative group.

    For a GM, players' characters are returned only if no NPC or character of their own holds one.
    """
    holders = []
    for group in fight.initiative_groups:
        if combatant := next(filter(fight.is_holding_action, group), None):
            holders.append(fight_state.get_participant(table, combatant))
    owned_holders = [
        holder
        for holder in holders
        if holder.player_id == table.invocation.user_id or (holder.is_npc and table.is_gm)
    ]
    return owned_holders or [holder for holder in holders if can_control(table, holder)]


def get_current_participant(table: Table) -> Participant:
    """Return the acting combatant whom the user controls. In a squad, prefer one who has not acted."""
    participants = list_current_participants(table)
    for participant in participants:
        if participant.character_id == fights.get_fight_row(table).current_combatant_id:
            return participant
    return participants[0]

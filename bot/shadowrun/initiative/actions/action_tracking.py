"""Records attacks and defences in the fight's state. Outside a fight, nothing is recorded."""

from collections.abc import Iterable

from msgspec.structs import replace

from bot.shadowrun.characters.actions.character_models import find_operator
from bot.shadowrun.characters.actions.delays import DELAY_SOURCE
from bot.shadowrun.characters.rules.pools import Term
from bot.shadowrun.checks.rules.violations import ActionViolation
from bot.shadowrun.initiative.actions import fight_state, interrupts
from bot.shadowrun.initiative.actions.fight_state import ShadowrunFightRow
from bot.shadowrun.initiative.rules import order as initiative
from bot.shadowrun.initiative.rules.combatant import ActionType, Combatant
from bot.shadowrun.initiative.rules.initiative_rules import Interrupt
from bot.table.state import Table
from bot.table.visibility import Participant


def get_acting_participant(table: Table, participant: Participant) -> Participant:
    """Return whose actions and score `participant` spends: its remote operator's, or else its own."""
    return find_operator(table, participant) or participant


def find_started_combatant(table: Table, participant: Participant) -> Combatant | None:
    """Return the combatant of `participant`, or None if they are not in a started fight."""
    fight_row = table.find_row(ShadowrunFightRow)
    return (
        fight_state.find_combatant(fight_row.fight, get_acting_participant(table, participant))
        if fight_row and fight_row.fight.has_started
        else None
    )


def jump_into_vehicle(table: Table, rigger: Participant, vehicle: Participant) -> None:
    """Transfer the action phase of `rigger` to `vehicle`, if both are in a started fight."""
    rigger_combatant = find_started_combatant(table, rigger)
    vehicle_combatant = find_started_combatant(table, vehicle)
    if rigger_combatant and vehicle_combatant:
        fight = fight_state.load_fight(table)
        fight = initiative.transfer_phase_to_vehicle(fight, rigger_combatant, vehicle_combatant)
        fight_state.save_fight(table, fight)


def is_surprised(table: Table, participant: Participant, opponent: Participant) -> bool:
    """Return whether `participant` is surprised by `opponent`. The fight need not have started."""
    fight_row = table.find_row(ShadowrunFightRow)
    fight = fight_row.fight if fight_row else None
    combatant = fight_state.find_combatant(fight, participant)
    if not (fight and combatant):
        return False
    if combatant.is_surprised and combatant in fight.current_combatants:
        return False  # Their action phase has begun.
    return combatant.is_surprised_by(fight_state.find_combatant(fight, opponent))


def list_delay_terms(table: Table, participant: Participant) -> tuple[Term, ...]:
    """Return the edition's pool modifier for a delayed action, if `participant` is taking one."""
    combatant = find_started_combatant(table, participant)
    modifier = fight_state.get_stored_fight(table).get_delay_modifier(combatant) if combatant else 0
    return (Term(DELAY_SOURCE, modifier),) if modifier else ()


def spend_actions(
    table: Table,
    participant: Participant,
    actions: Iterable[ActionType],
    rounds_fired: int = 0,
    target_ids: Iterable[int] = (),
    is_attack: bool = False,
) -> ActionViolation | None:
    """Record `rounds_fired` and `target_ids`, and use `actions` if `participant` is acting.

    Return the violation if they are not acting, or have too few actions or attacks left.
    """
    fight = fight_state.find_fight(table)
    combatant = fight_state.find_combatant(fight, get_acting_participant(table, participant))
    if not (fight and fight.has_started and combatant):
        return None
    is_acting = combatant in fight.current_combatants
    if is_attack and combatant.interrupt_attack_count and not (is_acting or rounds_fired):
        combatant = replace(combatant, interrupt_attack_count=combatant.interrupt_attack_count - 1)
        fight_state.save_fight(table, fight.with_combatants(combatant))
        return None
    updated_combatant = replace(
        combatant,
        aim_bonuses=(),
        attack_count=combatant.attack_count + (is_attack and is_acting),
        recoil_rounds=combatant.recoil_rounds + rounds_fired,
        rounds_fired=combatant.rounds_fired + rounds_fired,
        target_ids=tuple(dict.fromkeys((*combatant.target_ids, *target_ids))),
    )
    fight = fight.with_combatants(updated_combatant)
    violation = ActionViolation.NO_ACTION_LEFT if is_attack and not combatant.can_attack else None
    for action in actions:
        actor = next((member for member in fight.current_combatants if member.id == combatant.id), None)
        if not actor:
            violation = ActionViolation.OUT_OF_TURN
            break
        if not actor.count_remaining_actions(action):
            violation = ActionViolation.NO_ACTION_LEFT
        fight = initiative.use_action(fight, actor, action, is_firing=rounds_fired > 0)
    fight_state.save_fight(table, fight)
    return violation


def declare_full_defence(table: Table, participant: Participant) -> None:
    """Put `participant` on full defence. Raise `UserError` if it costs more score than they have."""
    participant = get_acting_participant(table, participant)
    fight = fight_state.find_fight(table)
    combatant = fight_state.find_combatant(fight, participant)
    if not (fight and combatant) or combatant.is_on_full_defence:
        return
    if cost := combatant.rules.interrupt_costs.get(Interrupt.FULL_DEFENCE):
        interrupts.validate_score(table, participant, cost, Interrupt.FULL_DEFENCE)
    fight_state.save_fight(table, initiative.declare_full_defence(fight, combatant))


def increment_defence_count(table: Table, participant: Participant) -> None:
    if combatant := find_started_combatant(table, participant):
        combatant = replace(combatant, defence_count=combatant.defence_count + 1)
        fight_state.save_fight(table, fight_state.get_stored_fight(table).with_combatants(combatant))

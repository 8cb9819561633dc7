"""Changes to a score during a turn, and the interrupts that cost score."""

from msgspec.structs import replace

from bot.core.errors import UserError
from bot.shadowrun.dice.actions import presets
from bot.shadowrun.initiative.actions import combatants, fight_state
from bot.shadowrun.initiative.rules import order as initiative
from bot.shadowrun.initiative.rules.combatant import Combatant
from bot.shadowrun.initiative.rules.fight import Fight
from bot.shadowrun.initiative.rules.initiative_rules import Interrupt
from bot.table.state import Table
from bot.table.visibility import Participant


def change_score(table: Table, participant: Participant, amount: int, source: str) -> None:
    """Add `amount` to the score of `participant` for this turn, if they are in a started fight."""
    if found := _find_in_started_fight(table, participant):
        fight, combatant = found
        fight_state.save_fight(table, fight.with_combatants(combatant.with_score_change(source, amount)))


def can_pay_score(table: Table, participant: Participant, cost: int) -> bool:
    """Ruling: a score must cover the whole `cost`, and may fall to exactly 0."""
    found = _find_in_started_fight(table, participant)
    return found is None or found[1].get_pass_score(found[0].pass_number) >= cost


def pay_score(table: Table, participant: Participant, cost: int, source: str) -> None:
    """Subtract `cost` from the score of `participant`, or raise `UserError`. It is free outside a fight."""
    validate_score(table, participant, cost, source)
    if cost and (found := _find_in_started_fight(table, participant)):
        fight, combatant = found
        combatant = replace(combatant.with_score_change(source, -cost), aim_bonuses=())
        fight_state.save_fight(table, fight.with_combatants(combatant))


def validate_score(table: Table, participant: Participant, cost: int, source: str) -> None:
    if not can_pay_score(table, participant, cost):
        name = table.viewer.get_visible_name(participant)
        raise UserError(f"{source} costs {cost} Initiative, and {name}'s score is below {cost}.")


def take_interrupt(table: Table, interrupt: Interrupt, name: str | None) -> tuple[list[Participant], int]:
    """Declare `interrupt` for the combatant or squad `name`. Return who paid, and the cost for each."""
    cost = fight_state.get_rules(table).interrupt_costs.get(interrupt)
    if cost is None:
        edition_name = presets.get_edition(table).book_name
        raise UserError(
            f"No interrupt costs score in {edition_name}. Full defence is a button on the attack."
        )
    members = [member.participant for member in combatants.resolve_fight_members(table, name)]
    fight = fight_state.load_fight(table)
    if not fight.has_started:
        raise UserError("The fight has not started. A GM begins it with /init start.")
    payers, errors = [], []
    for member in members:
        try:
            fight = _apply_interrupt(table, fight, member, interrupt, cost)
            payers.append(member)
        except UserError as error:  # The rest of a squad can still take it.
            errors.append(error)
    if not payers:
        raise errors[0]
    fight_state.save_fight(table, initiative.update_order(fight, table.rng))
    return payers, cost


def _apply_interrupt(
    table: Table, fight: Fight, participant: Participant, interrupt: Interrupt, cost: int
) -> Fight:
    combatant = fight_state.find_combatant(fight, participant)
    assert combatant
    if not combatant.can_act:
        raise UserError(f"{participant.name} is unconscious or incapacitated, and cannot act.")
    if combatant.is_surprised and combatant not in fight.current_combatants:
        raise UserError(f"{participant.name} is surprised, and takes no interrupt before their action phase.")
    if interrupt is Interrupt.FULL_DEFENCE and combatant.is_on_full_defence:
        raise UserError(f"{participant.name} is already on {interrupt} for this turn.")
    validate_score(table, participant, cost, interrupt)
    if interrupt is Interrupt.FULL_DEFENCE:
        return initiative.declare_full_defence(fight, combatant)
    combatant = replace(
        combatant, interrupt_attack_count=combatant.interrupt_attack_count + 1, aim_bonuses=()
    )
    return fight.with_combatants(combatant.with_score_change(interrupt, -cost))


def _find_in_started_fight(table: Table, participant: Participant) -> tuple[Fight, Combatant] | None:
    fight = fight_state.find_fight(table)
    combatant = fight_state.find_combatant(fight, participant)
    return (fight, combatant) if fight and fight.has_started and combatant else None

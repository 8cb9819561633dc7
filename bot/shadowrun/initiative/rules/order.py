"""Rules that advance a fight through its action phases, passes and turns."""

from collections.abc import Iterable
from random import Random

from msgspec.structs import replace

from bot.shadowrun.dice.rules.dice_results import DiceResult
from bot.shadowrun.initiative.rules.combatant import ActionType, Combatant, InitiativeStats
from bot.shadowrun.initiative.rules.fight import Fight
from bot.shadowrun.initiative.rules.initiative_rules import AimBonus

# The `Combatant` fields that last into the next turn in every edition.
_CARRIED_FIELDS = ("held_pass_count", "forfeits_next_action", "defence_count", "recoil_rounds", "aim_bonuses")


def roll_initiative(
    combatant_id: int,
    stats: InitiativeStats,
    rng: Random,
    edge_rating: int | None = None,
    rolled_combatants: Iterable[Combatant] = (),
) -> Combatant:
    """Roll Initiative, or share the roll of a squad member or rigger in `rolled_combatants`."""
    combatant = Combatant(combatant_id, stats, stats.initiative, stats.passes, DiceResult())
    for other in rolled_combatants:
        if stats.squad_id and other.stats.squad_id == stats.squad_id:
            return replace(combatant, **other.squad_shared_fields)
        if other.stats.vehicle_id == combatant_id:
            return replace(combatant, dice_result=other.dice_result)
    return replace(combatant, dice_result=combatant.rules.roll_dice(rng, stats, edge_rating))


def add_combatant(fight: Fight, combatant: Combatant, rng: Random) -> Fight:
    """Add `combatant`, who acts in this pass unless the edition skips a score that has already passed."""
    scheduled_actor = fight.find_by_id(fight.acting_id_stack[0]) if fight.acting_id_stack else None
    has_score_passed = (
        combatant.rules.skips_passed_scores
        and fight.has_pass_started
        and scheduled_actor is not None
        and combatant.priority > scheduled_actor.priority
    )
    combatant = replace(combatant, has_finished_pass=has_score_passed)
    return update_combatant(replace(fight, combatants=(*fight.combatants, combatant)), combatant, rng)


def start_first_turn(fight: Fight, rng: Random) -> Fight:
    return select_next_combatant(replace(fight, has_started=True), rng)


def end_action_phase(fight: Fight, rng: Random) -> Fight:
    """End the current action phase, and select the next combatant."""
    actors = fight.current_combatants
    if not actors and fight.acting_combatant:
        actors = [fight.acting_combatant]
    finished_actors = [
        replace(
            _mark_acted(actor),
            has_finished_pass=True,
            held_pass_count=0,
            used_actions=(),
            attack_count=0,
            is_using_held_action=False,
            recoil_rounds=actor.recoil_rounds if actor.rounds_fired else 0,
            rounds_fired=0,
            target_ids=(),
        )
        for actor in actors
    ]
    return _close_phase(fight, finished_actors, rng)


def delay_action(fight: Fight, rng: Random) -> Fight:
    """Hold the action for this pass and the next. Delaying a carried action does not extend it."""
    holders = (
        replace(
            combatant,
            has_finished_pass=True,
            is_using_held_action=False,
            is_surprised=False,
            held_pass_count=2 if fight.has_pending_phase(combatant) else combatant.held_pass_count,
        )
        for combatant in fight.current_combatants
    )
    return _close_phase(fight, [*holders], rng)


def _close_phase(fight: Fight, actors: list[Combatant], rng: Random) -> Fight:
    return select_next_combatant(
        replace(_with_acted_combatants(fight, *actors), acting_id_stack=fight.acting_id_stack[:-1]), rng
    )


def _with_acted_combatants(fight: Fight, *actors: Combatant) -> Fight:
    """Store `actors` and mark the pass as started.

    A vehicle's action phase is also its rigger's, so the rigger gains no other by jumping out.
    """
    actor_ids = {combatant.id for combatant in actors}
    riggers = (
        replace(combatant, has_finished_pass=True)
        for combatant in fight.combatants
        if (combatant.stats.vehicle_id or None) in actor_ids
    )
    return replace(fight.with_combatants(*actors, *riggers), has_pass_started=True)


def transfer_phase_to_vehicle(fight: Fight, rigger: Combatant, vehicle: Combatant) -> Fight:
    """Give `vehicle` the rest of the action phase of `rigger`, unless its own is in progress."""
    if vehicle.id in fight.acting_id_stack:
        return fight
    return fight.with_combatants(
        replace(vehicle, has_finished_pass=rigger.has_finished_pass, used_actions=rigger.used_actions)
    )


def use_held_action(fight: Fight, holder: Combatant) -> Fight:
    """Interrupt with a held action. Finishing it consumes the action of `holder` in this pass."""
    members = filter(fight.is_holding_action, fight.list_squad_members(holder))
    fight = fight.with_combatants(*(replace(member, is_using_held_action=True) for member in members))
    return replace(fight, acting_id_stack=(*fight.acting_id_stack, holder.id), has_pass_started=True)


def use_action(fight: Fight, actor: Combatant, action: ActionType, is_firing: bool = False) -> Fight:
    """Record `action` as used. If it exceeds what is left of the phase, it consumes the remainder."""
    if not (is_firing or action is ActionType.FREE):
        actor = replace(actor, recoil_rounds=0)
    if action is ActionType.COMPLEX and not actor.count_remaining_actions(action):
        action = ActionType.SIMPLE
    used_actions = (
        (*actor.used_actions, action) if actor.count_remaining_actions(action) else actor.used_actions
    )
    return _with_acted_combatants(
        fight, replace(_mark_acted(actor), used_actions=used_actions, aim_bonuses=())
    )


def take_aim(fight: Fight, actor: Combatant, bonus: AimBonus) -> Fight:
    """Use a Simple Action of `actor`, and append `bonus` to their aim."""
    fight = use_action(fight, actor, ActionType.SIMPLE)
    updated_actor = fight.find_by_id(actor.id)
    assert updated_actor
    return fight.with_combatants(replace(updated_actor, aim_bonuses=(*actor.aim_bonuses, bonus)))


def remove_combatant(fight: Fight, combatant: Combatant, rng: Random) -> Fight:
    fight = fight.with_combatants(replace(combatant, has_left=True))
    if fight.acting_id_stack[-1:] != (combatant.id,):
        return fight
    return select_next_combatant(fight, rng) if fight.current_combatants else end_action_phase(fight, rng)


def update_combatant(fight: Fight, combatant: Combatant, rng: Random) -> Fight:
    return update_order(fight.with_combatants(combatant), rng)


def update_order(fight: Fight, rng: Random) -> Fight:
    """Apply changed scores. Until the pass has started, they may change who acts first."""
    if not fight.has_started:
        return fight
    if not fight.has_pass_started:
        fight = replace(fight, acting_id_stack=())
    return select_next_combatant(fight, rng)


def declare_full_defence(fight: Fight, defender: Combatant) -> Fight:
    """Put `defender` on full defence, whose cost is charged only once."""
    if defender.is_on_full_defence:
        return fight
    return defender.rules.declare_full_defence(fight, replace(defender, aim_bonuses=()))


def _mark_acted(combatant: Combatant) -> Combatant:
    return replace(
        combatant,
        has_acted=True,
        defence_count=0,
        is_surprised=False,
        is_on_full_defence=combatant.rules.keeps_full_defence(combatant),
    )


def _forfeit_phase(combatant: Combatant) -> Combatant:
    return replace(
        combatant,
        forfeits_next_action=False,
        has_finished_pass=True,
        held_pass_count=0,
        has_acted=True,
        defence_count=0,
    )


def select_next_combatant(fight: Fight, rng: Random) -> Fight:
    """Advance to a combatant who can act, starting a new pass or turn if needed.

    Return `fight` unchanged if the acting combatant can continue. If nobody can act in a whole new turn,
    the result has no acting combatant.
    """
    max_turn_number = fight.turn_number + 1
    while True:
        if actor := fight.acting_combatant:
            if fight.can_continue_phase(actor):
                return fight
            fight = _skip_actor(fight, actor)
        elif pending := [combatant for combatant in fight.combatants if fight.has_pending_phase(combatant)]:
            fight = _start_phase(fight, max(pending, key=lambda combatant: combatant.sort_key))
        elif any(
            combatant.passes > fight.pass_number and combatant.can_act for combatant in fight.combatants
        ):
            fight = _start_pass(fight, fight.pass_number + 1, fight.combatants)
        elif fight.turn_number < max_turn_number:
            combatants = _reroll_initiative(fight, rng)
            fight = _start_pass(replace(fight, turn_number=fight.turn_number + 1), 1, combatants)
        else:
            return fight


def _skip_actor(fight: Fight, actor: Combatant) -> Fight:
    """Take `actor` off the acting stack, and pass the phase to another member of their squad, if any."""
    if actor.can_act and actor.forfeits_next_action:
        skipped_actor = _forfeit_phase(actor)
    else:  # The phase stays pending, in case Edge restores it in this pass.
        skipped_actor = replace(actor, held_pass_count=0, is_using_held_action=False)
    fight = fight.with_combatants(skipped_actor)
    other_member_ids = [member.id for member in fight.current_combatants if member.id != actor.id]
    return replace(fight, acting_id_stack=(*fight.acting_id_stack[:-1], *other_member_ids[:1]))


def _start_phase(fight: Fight, combatant: Combatant) -> Fight:
    """Start the action phase of `combatant` and their squad. Members who owe a phase forfeit it."""
    members = [
        _begin_phase(member)
        for member in fight.list_squad_members(combatant)
        if fight.has_pending_phase(member)
    ]
    actor_ids = tuple(member.id for member in members if not member.has_finished_pass)
    return replace(fight.with_combatants(*members), acting_id_stack=actor_ids[:1])


def _begin_phase(combatant: Combatant) -> Combatant:
    if combatant.forfeits_next_action:
        return _forfeit_phase(combatant)
    if combatant.rounds_fired or combatant.target_ids:
        return replace(combatant, rounds_fired=0, target_ids=())
    return combatant


def _reroll_initiative(fight: Fight, rng: Random) -> list[Combatant]:
    """Return the combatants for a new turn, keeping only the state that carries over."""
    rolled_combatants: list[Combatant] = []
    for previous in fight.combatants:
        if previous.has_left:
            continue
        stats = previous.next_turn_stats or previous.stats
        combatant = roll_initiative(previous.id, stats, rng, rolled_combatants=rolled_combatants)
        field_names = _CARRIED_FIELDS + previous.rules.carried_fields
        rolled_combatants.append(
            replace(combatant, **{name: getattr(previous, name) for name in field_names})
        )
    return rolled_combatants


def _start_pass(fight: Fight, pass_number: int, combatants: Iterable[Combatant]) -> Fight:
    fight = replace(fight, pass_number=pass_number, has_pass_started=False, combatants=tuple(combatants))
    return replace(
        fight, combatants=tuple(_reset_for_pass(fight, combatant) for combatant in fight.combatants)
    )


def _reset_for_pass(fight: Fight, combatant: Combatant) -> Combatant:
    """Return `combatant` as they begin pass `fight.pass_number`."""
    goes_first, goes_first_next_pass = combatant.rules.plan_first_action(fight, combatant)
    held_pass_count = max(0, combatant.held_pass_count - 1)
    # With no phase of their own in this pass, a holder has only the rest of the delayed one.
    has_only_held_action = held_pass_count and combatant.passes < fight.pass_number
    reset_combatant = replace(
        combatant,
        goes_first=goes_first,
        goes_first_next_pass=goes_first_next_pass,
        held_pass_count=held_pass_count,
        has_finished_pass=False,
        used_actions=combatant.used_actions if has_only_held_action else (),
        attack_count=combatant.attack_count if has_only_held_action else 0,
        interrupt_attack_count=0,
        rounds_fired=0,
        target_ids=(),
        surprise_hits=None,
    )
    return combatant if reset_combatant == combatant else reset_combatant  # Keeps the cached values.

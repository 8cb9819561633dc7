from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from bot.shadowrun.editions.sr4.rules.initiative import grant_first_action
from bot.shadowrun.initiative.rules import order as initiative
from bot.shadowrun.initiative.rules.combatant import InitiativeStats
from bot.shadowrun.initiative.rules.fight import Fight
from tests.scripted_dice import ScriptedDice

A, B, C, D = range(4)
NO_HIT_DICE = ScriptedDice(default_face=3)  # With no hits, each score equals the Initiative rating.


def build_fight(*combatant_stats, dice=NO_HIT_DICE):
    fight = Fight()
    for combatant_id, stats in enumerate(combatant_stats):
        fight = initiative.add_combatant(
            fight,
            initiative.roll_initiative(combatant_id, stats, dice, rolled_combatants=fight.combatants),
            NO_HIT_DICE,
        )
    return initiative.start_first_turn(fight, NO_HIT_DICE)


def build_example_fight():
    return build_fight(InitiativeStats(14, 3), InitiativeStats(11, 1), InitiativeStats(9, 2))


def play_remaining_turn(fight):
    """Return the acting order for the rest of the turn, with passes separated by bars: `ABC | AC | A`."""
    actors_by_pass, turn_number = {}, fight.turn_number
    while fight.turn_number == turn_number:
        actors_by_pass[fight.pass_number] = (
            actors_by_pass.get(fight.pass_number, "") + "ABCD"[fight.acting_combatant.id]
        )
        fight = initiative.end_action_phase(fight, NO_HIT_DICE)
    return " | ".join(actors_by_pass.values())


def advance_phases(fight, count=1):
    for _ in range(count):
        fight = initiative.end_action_phase(fight, NO_HIT_DICE)
    return fight


def set_wound_modifier(fight, combatant_id, wound_modifier):
    combatant = fight.find_by_id(combatant_id)
    return fight.with_combatants(
        replace(combatant, stats=replace(combatant.stats, score_modifier=wound_modifier))
    )


def test_example_turn_order():
    assert play_remaining_turn(build_example_fight()) == "ABC | AC | A"


def test_action_held_into_next_pass_replaces_that_pass_action():
    fight = advance_phases(build_example_fight(), 2)
    fight = initiative.delay_action(fight, NO_HIT_DICE)
    assert (fight.pass_number, fight.acting_combatant.id) == (2, A)
    assert play_remaining_turn(initiative.use_held_action(fight, fight.find_by_id(C))) == "CA | A"


def test_action_held_within_pass_costs_no_action():
    fight = build_example_fight()
    fight = initiative.delay_action(fight, NO_HIT_DICE)
    assert play_remaining_turn(initiative.use_held_action(fight, fight.find_by_id(A))) == "ABC | AC | A"


def test_held_action_expires_after_next_pass_even_across_turns():
    fight = build_fight(InitiativeStats(9, 2), InitiativeStats(5, 1))
    fight = initiative.delay_action(advance_phases(fight), NO_HIT_DICE)
    assert fight.is_holding_action(fight.find_by_id(B))
    assert not advance_phases(fight).is_holding_action(advance_phases(fight).find_by_id(B))
    single_pass_fight = build_fight(InitiativeStats(9), InitiativeStats(5))
    single_pass_fight = initiative.delay_action(advance_phases(single_pass_fight), NO_HIT_DICE)
    assert (
        single_pass_fight.turn_number == 2
        and play_remaining_turn(
            initiative.use_held_action(single_pass_fight, single_pass_fight.find_by_id(B))
        )
        == "BA"
    )


def test_initiative_is_rerolled_each_turn():
    fight = initiative.end_action_phase(
        advance_phases(build_fight(InitiativeStats(3), InitiativeStats(2))), ScriptedDice("3 3 3  6 6")
    )
    assert (
        fight.turn_number,
        [combatant.score for combatant in fight.initiative_order],
        fight.acting_combatant.id,
    ) == (2, [4, 3], B)


def test_ties_break_by_glitch_edge_initiative_reaction_then_join_order():
    assert (
        play_remaining_turn(
            build_fight(InitiativeStats(2, edge=6), InitiativeStats(3), dice=ScriptedDice("5 1  3 3 3"))
        )
        == "BA"
    )
    assert (
        play_remaining_turn(
            build_fight(InitiativeStats(3), InitiativeStats(2, edge=1), dice=ScriptedDice("3 3 3  5 3"))
        )
        == "BA"
    )
    assert (
        play_remaining_turn(
            build_fight(InitiativeStats(2, reaction=6), InitiativeStats(3), dice=ScriptedDice("5 3  3 3 3"))
        )
        == "BA"
    )
    assert (
        play_remaining_turn(
            build_fight(InitiativeStats(3), InitiativeStats(3, reaction=2), InitiativeStats(3))
        )
        == "BAC"
    )


def test_critical_glitch_acts_last_and_loses_one_pass():
    assert (
        play_remaining_turn(
            build_fight(InitiativeStats(4, 3), InitiativeStats(2, 3), dice=ScriptedDice("1 1 2 2  3 3"))
        )
        == "BA | BA | B"
    )


def test_wounds_reorder_immediately_and_zero_score_cannot_act():
    assert play_remaining_turn(set_wound_modifier(build_example_fight(), B, -3)) == "ACB | AC | A"
    assert (
        play_remaining_turn(set_wound_modifier(advance_phases(build_example_fight()), A, -6)) == "BC | CA | A"
    )
    assert play_remaining_turn(set_wound_modifier(build_example_fight(), C, -9)) == "AB | A | A"


def test_late_joiner_acts_in_current_pass_only_if_score_has_not_passed():
    fight = advance_phases(build_example_fight())
    assert (
        play_remaining_turn(
            initiative.add_combatant(
                fight, initiative.roll_initiative(D, InitiativeStats(10), NO_HIT_DICE), NO_HIT_DICE
            )
        )
        == "BDC | AC | A"
    )
    assert (
        play_remaining_turn(
            initiative.add_combatant(
                fight, initiative.roll_initiative(D, InitiativeStats(12, 2), NO_HIT_DICE), NO_HIT_DICE
            )
        )
        == "BC | ADC | A"
    )
    assert (
        play_remaining_turn(
            initiative.add_combatant(
                advance_phases(fight, 2),
                initiative.roll_initiative(D, InitiativeStats(10), NO_HIT_DICE),
                NO_HIT_DICE,
            )
        )
        == "AC | A"
    )


def test_going_first_lasts_one_pass_and_is_deferred_once_pass_starts():
    fight = build_example_fight()
    assert play_remaining_turn(grant_first_action(fight, fight.find_by_id(C), NO_HIT_DICE)) == "CAB | AC | A"
    fight_with_c_first = grant_first_action(fight, fight.find_by_id(C), NO_HIT_DICE)
    assert (
        play_remaining_turn(
            grant_first_action(fight_with_c_first, fight_with_c_first.find_by_id(B), NO_HIT_DICE)
        )
        == "BCA | AC | A"
    )
    assert (
        play_remaining_turn(grant_first_action(advance_phases(fight), fight.find_by_id(C), NO_HIT_DICE))
        == "BC | CA | A"
    )


def test_full_defence_costs_the_next_action():
    fight = build_example_fight()
    assert play_remaining_turn(initiative.declare_full_defence(fight, fight.find_by_id(C))) == "AB | AC | A"


def test_held_action_pays_for_full_defence_once():
    fight = initiative.delay_action(build_example_fight(), NO_HIT_DICE)
    for _ in range(2):
        fight = initiative.declare_full_defence(fight, fight.find_by_id(A))
    assert play_remaining_turn(fight) == "BC | AC | A"


def test_going_first_skips_action_forfeited_to_full_defence():
    fight = initiative.declare_full_defence(build_example_fight(), build_example_fight().find_by_id(C))
    assert play_remaining_turn(grant_first_action(fight, fight.find_by_id(C), NO_HIT_DICE)) == "AB | CA | A"


def test_late_joiner_acts_first_if_pass_has_not_started():
    assert (
        play_remaining_turn(
            initiative.add_combatant(
                build_example_fight(),
                initiative.roll_initiative(D, InitiativeStats(20), NO_HIT_DICE),
                NO_HIT_DICE,
            )
        )
        == "DABC | AC | A"
    )


def test_fight_has_no_acting_combatant_if_none_can_act():
    assert build_fight(InitiativeStats(5, can_act=False)).acting_combatant is None


def test_full_defence_consumes_unused_current_phase():
    fight = initiative.select_next_combatant(
        initiative.declare_full_defence(build_example_fight(), build_example_fight().acting_combatant),
        NO_HIT_DICE,
    )
    assert fight.find_by_id(A).is_on_full_defence and play_remaining_turn(fight) == "BC | AC | A"


def test_squad_shares_one_roll_and_one_action_phase():
    dice = ScriptedDice(default_face=3)
    fight = build_fight(InitiativeStats(9), *[InitiativeStats(6, squad_id=7)] * 3, dice=dice)
    fight = initiative.end_action_phase(fight, dice)
    assert [combatant.id for combatant in fight.current_combatants] == [B, C, D] and dice.roll_count == 15
    fight = initiative.end_action_phase(fight, dice)
    assert (fight.turn_number, fight.acting_combatant.id, dice.roll_count) == (2, A, 30)


@pytest.mark.parametrize(
    ("result", "opposing_result", "expected"),
    [((2, False), (5, True), True), ((5, False), (5, True), False), ((2, True), (5, False), False)],
)
def test_is_surprised_by_compares_hits_and_exempts_ambushers(result, opposing_result, expected):
    combatant, opponent = (
        replace(build_example_fight().acting_combatant, surprise_hits=hits, is_ambusher=is_ambusher)
        for hits, is_ambusher in (result, opposing_result)
    )
    assert combatant.is_surprised_by(opponent) is expected


# "next" is repeated so that most runs reach later passes and turns.
OPERATIONS = ["next"] * 5 + ["delay", "act", "wound", "go_first", "join", "leave", "knock_out", "surprise"]


@given(
    st.lists(st.tuples(st.integers(1, 15), st.integers(1, 4), st.integers(0, 2)), min_size=1, max_size=8),
    st.lists(st.tuples(st.sampled_from(OPERATIONS), st.integers(0, 99)), min_size=30, max_size=120),
    st.integers(),
)
def test_no_combatant_is_skipped_or_acts_twice_in_one_pass(initial_stats, operations, seed):
    rng = Random(seed)
    fight = build_fight(
        *(InitiativeStats(rating, passes, squad_id=squad_id) for rating, passes, squad_id in initial_stats),
        dice=rng,
    )
    # Both are keyed by (pass_key, combatant id). An exempt combatant need not act in that pass.
    action_counts = Counter()
    exemptions = set()
    for operation, selector in operations:
        previous = fight
        selected = fight.combatants[selector % len(fight.combatants)]
        actors = fight.current_combatants
        pass_key = (fight.turn_number, fight.pass_number)
        if operation == "next":
            fight = initiative.end_action_phase(fight, rng)
            action_counts.update((pass_key, actor.id) for actor in actors)
        elif operation == "delay" and actors:
            fight = initiative.delay_action(fight, rng)
            exemptions.update((pass_key, actor.id) for actor in actors)
        elif operation == "act" and fight.is_holding_action(selected):
            fight = initiative.use_held_action(fight, selected)
        elif operation in ("wound", "knock_out"):
            modifier = -50 if operation == "knock_out" else max(-6, selected.stats.score_modifier - 2)
            previous = set_wound_modifier(fight, selected.id, min(modifier, selected.stats.score_modifier))
            fight = initiative.select_next_combatant(previous, rng)
        elif operation == "go_first":
            fight = grant_first_action(fight, selected, rng)
        elif operation == "join":
            new_id = max(combatant.id for combatant in fight.combatants) + 1
            new_combatant = initiative.roll_initiative(new_id, InitiativeStats(selector % 15 + 1, 2), rng)
            if (
                fight.has_pass_started
                and fight.acting_id_stack
                and new_combatant.priority > fight.find_by_id(fight.acting_id_stack[0]).priority
            ):
                exemptions.add((pass_key, new_id))
            fight = initiative.add_combatant(fight, new_combatant, rng)
        elif operation == "leave" and len(fight.initiative_order) > 1:
            fight = initiative.remove_combatant(fight, selected, rng)
            exemptions.add((pass_key, selected.id))
        elif operation == "surprise":
            fight = fight.with_combatants(
                *(replace(combatant, surprise_hits=rng.randint(0, 5)) for combatant in fight.combatants)
            )
            assert [actor.id for actor in fight.current_combatants] == [actor.id for actor in actors]
        if (fight.turn_number, fight.pass_number) != pass_key:
            expected_keys = [
                (pass_key, combatant.id)
                for combatant in previous.combatants
                if combatant.can_act and combatant.passes >= previous.pass_number
            ]
            assert all(action_counts[key] or key in exemptions for key in expected_keys)
            assert all(combatant.surprise_hits is None for combatant in fight.combatants)
        assert max(action_counts.values(), default=0) <= 1
        assert all(
            combatant.squad_shared_fields == fight.list_squad_members(combatant)[0].squad_shared_fields
            for combatant in fight.combatants
        )

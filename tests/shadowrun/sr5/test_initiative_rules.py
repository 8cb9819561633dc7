import pytest
from msgspec.structs import replace

from bot.shadowrun.characters.rules.character_model import CharacterModel, CharacterState, Presence
from bot.shadowrun.characters.rules.effects import Effect
from bot.shadowrun.characters.rules.sheet import CharacterType, Sheet
from bot.shadowrun.characters.rules.skills import Stat
from bot.shadowrun.dice.rules.editions import Edition
from bot.shadowrun.initiative.rules import order as initiative
from bot.shadowrun.initiative.rules.combatant import ActionType, InitiativeStats
from bot.shadowrun.initiative.rules.dice_changes import roll_dice_changes
from bot.shadowrun.initiative.rules.stats import compute_initiative_stats
from tests.scripted_dice import ScriptedDice
from tests.shadowrun.initiative.test_rules import (
    NO_HIT_DICE,
    A,
    B,
    C,
    D,
    advance_phases,
    build_fight,
    play_remaining_turn,
    set_wound_modifier,
)


def build_stats(rating, dice_count=1, **fields):
    return InitiativeStats(rating, edition=Edition.SR5, dice_count=dice_count, **fields)


def build_example_fight():
    """Return a fight in which A has 23, B has 13 and C has 10."""
    return build_fight(build_stats(11, 3), build_stats(8), build_stats(7), dice=ScriptedDice("6 4 2  5  3"))


def build_model(presence=Presence.PHYSICAL, effects=(), character_type=CharacterType.LIVING, **ratings):
    ratings = {Stat[name.upper()]: rating for name, rating in ratings.items()}
    sheet = Sheet(ratings=ratings, character_type=character_type, edition=Edition.SR5)
    return CharacterModel(sheet, CharacterState(presence=presence, effects=effects))


def test_example_turn_order():
    fight = build_example_fight()
    assert [combatant.score for combatant in fight.combatants] == [23, 13, 10]
    assert play_remaining_turn(fight) == "ABC | AB | A"


def test_full_defence_after_acting_costs_10_once_and_lasts_until_turn_ends():
    fight = advance_phases(build_example_fight(), 2)
    for _ in range(2):
        fight = initiative.declare_full_defence(fight, fight.find_by_id(B))
    assert (fight.find_by_id(B).score, play_remaining_turn(fight)) == (3, "C | A | A")
    fight = initiative.declare_full_defence(build_example_fight(), build_example_fight().find_by_id(A))
    assert advance_phases(fight, 4).find_by_id(A).is_on_full_defence
    assert not advance_phases(fight, 5).find_by_id(A).is_on_full_defence


def test_wound_after_acting_costs_a_pass():
    fight = set_wound_modifier(advance_phases(build_example_fight()), A, -3)
    assert (fight.find_by_id(A).score, play_remaining_turn(fight)) == (20, "BC | AB")


def test_score_of_zero_ends_current_phase_only_if_no_action_was_used():
    fight = advance_phases(build_example_fight(), 4)
    acted_fight = initiative.use_action(fight, fight.find_by_id(B), ActionType.SIMPLE)
    actor_ids = [
        initiative.update_order(set_wound_modifier(case, B, -3), NO_HIT_DICE).acting_combatant.id
        for case in (fight, acted_fight)
    ]
    assert actor_ids == [A, B]


@pytest.mark.parametrize(
    ("phase_count", "expected_score", "expected_order"),
    [(3, 5, "ADB | A"), (2, 15, "CD | ADB | A")],
)
def test_late_joiner_loses_10_for_each_finished_pass(phase_count, expected_score, expected_order):
    joiner = initiative.roll_initiative(D, build_stats(12), NO_HIT_DICE)
    fight = initiative.add_combatant(advance_phases(build_example_fight(), phase_count), joiner, NO_HIT_DICE)
    assert joiner.get_pass_score(fight.pass_number) == expected_score
    assert play_remaining_turn(fight) == expected_order


def test_ties_break_by_edge_reaction_intuition_then_join_order():
    stats = [{"intuition": 5}, {"intuition": 6}, {"reaction": 2}, {"edge": 1}]
    assert play_remaining_turn(build_fight(*(build_stats(5, **fields) for fields in stats))) == "DCBA"
    assert play_remaining_turn(build_fight(build_stats(5), build_stats(5))) == "AB"


def test_ones_are_not_a_glitch():
    fight = build_fight(build_stats(5), build_stats(9, 2), dice=ScriptedDice("3  1 1"))
    assert play_remaining_turn(fight) == "BA | B"


@pytest.mark.parametrize(("dice_count", "faces", "expected_score"), [(5, "6 2", 31), (2, "4", 19)])
def test_dice_gained_or_lost_are_rolled_once(dice_count, faces, expected_score):
    fight = build_example_fight()
    fight = fight.with_combatants(replace(fight.find_by_id(A), stats=build_stats(11, dice_count)))
    ((combatant, _),) = roll_dice_changes(fight, ScriptedDice(faces))
    assert combatant.score == expected_score
    assert not roll_dice_changes(fight.with_combatants(combatant), ScriptedDice())


def test_delayed_action_keeps_score_and_replaces_next_pass_action_if_carried():
    fight = initiative.delay_action(advance_phases(build_example_fight()), NO_HIT_DICE)
    assert play_remaining_turn(initiative.use_held_action(fight, fight.find_by_id(B))) == "BC | AB | A"
    fight = advance_phases(fight)
    assert fight.find_by_id(B).get_pass_score(fight.pass_number) == 3
    assert play_remaining_turn(initiative.use_held_action(fight, fight.find_by_id(B))) == "BA | A"


def test_recoil_rounds_last_until_another_action_or_a_phase_without_firing():
    fight = build_example_fight()
    fight = fight.with_combatants(replace(fight.find_by_id(A), rounds_fired=6, recoil_rounds=6))
    fight = advance_phases(fight, 3)
    recoil_rounds = [
        initiative.use_action(fight, fight.find_by_id(A), action).find_by_id(A).recoil_rounds
        for action in (ActionType.FREE, ActionType.SIMPLE)
    ]
    assert recoil_rounds == [6, 0] and advance_phases(fight).find_by_id(A).recoil_rounds == 0


def test_score_change_of_one_squad_member_is_not_shared():
    fight = build_fight(build_stats(20), *[build_stats(9, squad_id=7)] * 2)
    fight = advance_phases(initiative.declare_full_defence(fight, fight.find_by_id(B)), 3)
    assert [combatant.id for combatant in fight.current_combatants] == [C]


RIGGER = build_model(Presence.HOT, intuition=4, data_processing=5)
DRONE = build_model(character_type=CharacterType.VEHICLE, pilot=3)
REFLEXES = Effect("reflexes", {Stat.INITIATIVE: 5, Stat.INITIATIVE_DICE: 2})


@pytest.mark.parametrize(
    ("model", "expected"),
    [
        (build_model(reaction=5, intuition=3), (8, 1)),
        (build_model(effects=(REFLEXES,), reaction=5, intuition=3), (13, 3)),
        (build_model(effects=(REFLEXES,), initiative=9, initiative_dice=4), (14, 5)),
        (build_model(Presence.ASTRAL, (REFLEXES,), reaction=5, intuition=3), (6, 3)),
        (build_model(Presence.COLD, intuition=4, data_processing=5), (9, 3)),
        (RIGGER, (9, 4)),
        (DRONE, (6, 4)),
        (replace(DRONE, rigger=RIGGER), (9, 4)),
    ],
)
def test_rating_and_dice_follow_presence(model, expected):
    stats = compute_initiative_stats(model)
    assert (stats.initiative + stats.initiative_bonus, stats.dice_count) == expected

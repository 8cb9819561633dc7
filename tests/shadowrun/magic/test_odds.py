from collections import Counter
from itertools import product
from math import prod

import pytest

from bot.shadowrun.characters.parse.catalog import find_spell
from bot.shadowrun.characters.rules.damage import DamageAmount, DamageTracks, Track
from bot.shadowrun.characters.rules.pools import Pool, Term
from bot.shadowrun.checks.actions.pool_rolls import Subroll
from bot.shadowrun.checks.actions.success import SuccessTest
from bot.shadowrun.combat.actions.damage_resolution import TargetResolution
from bot.shadowrun.combat.actions.resistance import Resistance
from bot.shadowrun.combat.rules.attack_stages import AttackStage
from bot.shadowrun.dice.rules import dice_results
from bot.shadowrun.dice.rules.editions import Edition
from bot.shadowrun.dice.rules.rulesets import HOUSE
from bot.shadowrun.editions.sr4.rules import casting
from bot.shadowrun.magic.actions.casting import Casting, SpellAttack
from bot.shadowrun.magic.rules.odds import calculate_force_odds
from bot.table.visibility import Participant
from tests.scripted_dice import ScriptedDice

FACE_PROBABILITIES = {"1": 4 / 6, "5": 1 / 6, "6": 1 / 6}
MIN_PROBABILITY = 1e-9


def enumerate_dice_results(pool_size, edge=None, faces="", probability=1.0):
    """Yield each result of `roll_pool_dice` with its probability, pruning at `MIN_PROBABILITY`."""
    try:
        yield dice_results.roll_pool_dice(ScriptedDice(faces), pool_size, edge), probability
    except AssertionError:  # The roll needs more dice than `faces` has.
        if probability > MIN_PROBABILITY:
            for face, weight in FACE_PROBABILITIES.items():
                yield from enumerate_dice_results(pool_size, edge, f"{faces} {face}", probability * weight)


def is_any_target_hit(force, pool_size, dice_result, defence_results):
    spell = find_spell("Blast", Edition.SR4)
    subrolls = [
        Subroll(Participant("Caster"), Pool((Term("", pool_size),)), dice_result),
        *(Subroll(Participant(""), Pool(()), defence_result) for defence_result in defence_results),
    ]
    attack = SpellAttack(
        casting=Casting(spell, force, DamageAmount(1, Track.STUN)),
        profile=casting.build_spell_profile(spell, force, False, HOUSE),
        targets=tuple(
            TargetResolution(Participant(""), defence_index=index + 1)
            for index in range(len(defence_results))
        ),
        subrolls=tuple(subrolls),
        rule_set_name="house",
    )
    return any(attack.get_stage(target) is AttackStage.RESIST for target in attack.targets)


@pytest.mark.parametrize(
    ("pool_size", "edge", "defence_pool_sizes"), [(4, None, [2]), (3, None, [1, 2]), (2, 1, [2]), (0, 2, [1])]
)
def test_force_odds_match_exhaustive_enumeration(pool_size, edge, defence_pool_sizes):
    drain_by_force = {
        force: casting.calculate_spell_drain(find_spell("Blast", Edition.SR4), force, 2)
        for force in range(1, 5)
    }
    for odds in calculate_force_odds(pool_size, edge or 0, 1, defence_pool_sizes, 4, drain_by_force):
        expected_success = 0.0
        cases = product(
            enumerate_dice_results(pool_size, edge), *map(enumerate_dice_results, defence_pool_sizes)
        )
        for (dice_result, probability), *defence_cases in cases:
            defence_results = [result for result, _ in defence_cases]
            if is_any_target_hit(odds.force, pool_size, dice_result, defence_results):
                expected_success += probability * prod(weight for _, weight in defence_cases)
        probability_by_boxes = Counter()
        for dice_result, probability in enumerate_dice_results(4):
            roll = SuccessTest(
                rule_set_name="house", subrolls=(Subroll(Participant(""), Pool(()), dice_result),)
            )
            damage_taken = Resistance(0, odds.drain, DamageTracks()).get_damage_taken(roll)
            probability_by_boxes[damage_taken.value] += probability
        assert odds.success_probability.value == pytest.approx(expected_success, abs=1e-6)
        assert odds.expected_drain_boxes == pytest.approx(
            sum(boxes * probability for boxes, probability in probability_by_boxes.items())
        )
        assert odds.no_drain_probability.value == pytest.approx(probability_by_boxes[0])


async def test_odds_use_estimate_for_player_and_npc_pool_for_gm(mage, guards):
    await guards("/character set stats:willpower 6 character:Guard 1")
    response = await mage("/odds cast spell:Manabolt target:Guard 1")
    assert "Against 3 dice. That is a guess" in response.text and response.message.attachments
    assert "F1 · 29.1% · 1S: 0.0, none 96.1%" in response.text and response.text.count("\nF") == 9
    response = await guards("/odds cast spell:Manabolt target:Guard 1 character:Wren force:2")
    assert (
        response.is_ephemeral and "Against 6 dice\n" in response.text and response.title.endswith("Force 2")
    )
    await mage.assert_rejected("/odds cast spell:Heal target:Guard 1", "give an NPC's numbers away")

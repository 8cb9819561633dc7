"""Take Aim, melee modifiers, visibility, medkits, encumbrance and morale in fourth edition."""

import pytest

from bot.shadowrun.characters.parse.catalog import find_armor
from bot.shadowrun.characters.rules.environment import EnvironmentRules, load_conditions
from bot.shadowrun.characters.rules.senses import Sense
from bot.shadowrun.characters.rules.sheet import Sheet
from bot.shadowrun.characters.rules.worn_armor import build_outfit
from bot.shadowrun.dice.rules.editions import Edition
from tests.shadowrun.combat.helpers import build_hit_faces

SHOT = "/attack target:Guard 1 weapon:Ingram"


async def test_three_aims_with_skill_5_add_two_dice(harness, gm, wire, fight):
    for _ in range(2):
        await wire.click_button(harness.tracker, "Take Aim")
    assert "Take Aim" not in harness.tracker.menu_actions
    for _ in range(4):
        await gm("/init next")
    await harness.restart_bot()
    await wire.click_button(harness.tracker, "Take Aim")
    assert "aiming ×3" in harness.tracker.text
    assert "Take Aim 2" in (await wire(SHOT)).text
    assert "Take Aim" not in (await wire(SHOT)).text


async def test_free_action_loses_aim_and_undo_restores_it(harness, gm, wire, fight):
    await wire.click_button(harness.tracker, "Take Aim")
    await wire.click_button(harness.tracker, "Use a Free Action")
    assert "aiming" not in harness.tracker.text
    await gm("/gm undo")
    assert "Take Aim 1" in (await wire(SHOT)).text


async def test_aim_rejects_double_click_and_other_player(harness, wire, kestrel, fight):
    stale_tracker = harness.copy_message(harness.tracker)
    assert (await kestrel.click_button(harness.tracker, "Take Aim")).is_ephemeral
    await wire.click_button(harness.tracker, "Take Aim")
    assert "already been used" in (await wire.click_button(stale_tracker, "Take Aim")).text
    assert "aiming ×1" in harness.tracker.text


async def test_melee_with_two_friends_against_prone_target(wire, kestrel):
    await kestrel("/effect add name:prone")
    await wire("/effect add name:two friends in melee")
    attack = await wire("/attack target:Kestrel pool:blades damage:4P", dice="5")
    assert "two friends in melee 2 + target prone 3" in attack.text
    assert "prone 2" in (await kestrel.click_button(attack, "Defend")).text


@pytest.mark.parametrize(
    ("name", "expected_dice"),
    [
        ("full darkness", [-6, -6, -3, -3]),
        ("partial light", [-2, 0, -2, -1]),
        ("glare", [-1, -1, -1, 0]),
        ("light fog", [-2, -1, 0, -1]),
        ("heavy rain", [-4, -2, -2, -2]),
        ("thermal smoke", [-4, -2, -4, -2]),  # Normal vision is better than thermographic vision's -6.
    ],
)
def test_visibility_uses_best_sense(name, expected_dice):
    rules, condition = EnvironmentRules.load(Edition.SR4), load_conditions(Edition.SR4)[name]
    sense_sets = [set(), {Sense.LOW_LIGHT}, {Sense.THERMOGRAPHIC}, {Sense.ULTRASOUND}]
    dice = [
        sum(term.dice for term in rules.compute_terms([condition], senses, None)) for senses in sense_sets
    ]
    assert dice == expected_dice


async def test_tracker_shows_environment(harness, gm, fight):
    await gm("/gm environment conditions:partial light, heavy rain")
    assert "Environment: partial light and heavy rain" in harness.tracker.text
    await gm("/gm environment conditions:none")
    assert "Environment" not in harness.tracker.text


async def test_medkit_replaces_first_aid(harness, ann, wire):
    await ann("/character create name:Moth stats:logic 3, medkit 6")
    await wire("/damage boxes:5")
    await ann.assert_rejected(ann("/treat patient:Wire conditions:no supplies"), "has none")
    roll_count = harness.dice.roll_count
    response = await ann("/treat patient:Wire", dice=build_hit_faces(4))
    assert (response.title, harness.dice.roll_count - roll_count) == ("Wire heals 2 boxes", 9)
    assert "medkit's rating" in response.text


@pytest.mark.parametrize(
    ("second_piece", "expected_ratings", "expected_penalty"),
    [("Helmet", (9, 8), 1), ("Armor Vest", (8, 6), 3)],
)
def test_all_worn_armor_encumbers(second_piece, expected_ratings, expected_penalty):
    pieces = [find_armor(name, Edition.SR4) for name in ("Armor Jacket", second_piece)]
    outfit = build_outfit(Sheet(ratings={"Body": 4}), pieces)
    assert (outfit.ratings, outfit.encumbrance) == (expected_ratings, expected_penalty)


async def test_typed_armor_offers_encumbrance(gm, ann, bob):
    reply = await ann("/character create name:Moth stats:body 2, agility 4, pistols 3, armor 8/6")
    assert "−2 Agility and Reaction" in reply.text
    assert (await bob.click_button(reply, "Apply encumbrance")).is_ephemeral
    assert "encumbrance" not in (await ann("/roll pool:pistols")).text
    await ann.click_button(reply, "Apply encumbrance")
    assert "encumbrance 2" in (await ann("/roll pool:pistols")).text
    assert "no encumbrance left" in (await ann.click_button(reply, "Apply encumbrance")).text


@pytest.mark.parametrize(("rating", "tolerated_loss_count"), [(0, 0), (2, 1), (3, 2)])
async def test_broken_morale_is_shown_only_to_gm(harness, gm, ann, rating, tolerated_loss_count):
    stats = f"body 2, willpower 2, reaction 3, intuition 3, professional rating {rating}"
    await gm("/init add name:Thug count:4 squad:True", stats=stats)
    for number in range(1, tolerated_loss_count + 2):
        await gm("/init show")
        assert "morale broken" not in harness.get_visible_text(gm)
        await gm(f"/damage boxes:9 character:Thug {number}")
    await gm("/init show")
    assert "morale broken" in harness.get_visible_text(gm)
    assert "morale" not in harness.get_visible_text(ann)


async def test_lieutenant_raises_social_resistance(gm, ann):
    await ann("/character create name:Rook stats:charisma 4, con 3")
    await gm("/init add name:Thug stats:reaction 3, intuition 3, willpower 3, professional rating 2")
    await gm("/effect add name:led by a lieutenant character:Thug")
    response = await gm("/odds opposed character:Rook opponent:Thug against:willpower pool:con")
    assert "Professional Rating 3" in response.text

"""Fourth-edition toxins: the test, protection, effects, groups and delivery by a weapon."""

import pytest

from bot.core.errors import UserError
from bot.shadowrun.characters.parse.toxins import parse_toxin
from bot.shadowrun.characters.rules.character_model import CharacterModel
from bot.shadowrun.characters.rules.sheet import CharacterType, Sheet
from bot.shadowrun.characters.rules.toxin_protection import compute_protection_terms
from bot.shadowrun.characters.rules.toxins import Toxin, ToxinEffect, Vector
from bot.shadowrun.dice.rules.editions import Edition
from tests.harness import KESTREL_STATS
from tests.shadowrun.combat.helpers import build_hit_faces

GUARD_STATS = "body 3, agility 3, reaction 3, strength 3, intuition 3, willpower 3, armor 6/4"


@pytest.fixture
async def wire(bob):
    await bob("/character create name:Wire", stats=KESTREL_STATS)
    return bob


@pytest.fixture
async def started_fight(gm, kestrel, wire):
    await gm("/init add name:Guard count:2", stats=GUARD_STATS)
    await kestrel("/init join")
    await wire("/init join")
    await gm("/init next")


@pytest.mark.parametrize(
    "text", ["power 6, inhalation, stun, nausea", "Vector: Inhalation; Power: 6; Nausea and Stun Damage."]
)
def test_parse_toxin_reads_figures(text):
    expected = Toxin("Toxin", 6, (Vector.INHALATION,), (ToxinEffect.STUN, ToxinEffect.NAUSEA))
    assert parse_toxin(text, Edition.SR4) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("nausea gas", ("Nausea Gas", 6, 3)),
        ("neuro stun", ("Neuro-Stun", 10, 1)),
        ("Neuro-Stun, power 12, immediate", ("Neuro-Stun", 12, 0)),
    ],
)
def test_parse_toxin_reads_catalog_name(text, expected):
    toxin = parse_toxin(text, Edition.SR4)
    assert (toxin.name, toxin.power, toxin.speed) == expected


@pytest.mark.parametrize(
    ("text", "expected_message"),
    [
        ("power 6, stun", "needs a vector"),
        ("power 6, contact", "needs an effect"),
        ("contact, stun", "needs a power"),
        ("power 99, contact, stun", "from 1 to 50"),
        ("power 6, contact, stun, physical", "not both"),
        ("power 6, contact, itching", "itching"),
        ("arsenic", "arsenic"),
    ],
)
def test_parse_toxin_rejects_invalid_text(text, expected_message):
    with pytest.raises(UserError, match=expected_message):
        parse_toxin(text, Edition.SR4)


@pytest.mark.parametrize(
    ("toxin_name", "sheet", "item_names", "expected_dice"),
    [
        ("Nausea Gas", Sheet(), ["Gas Mask"], None),
        ("Neuro-Stun", Sheet(), ["Gas Mask"], 0),
        ("Neuro-Stun", Sheet(), ["Hazmat Suit"], None),
        ("Neuro-Stun", Sheet(), ["Respirator (Rating 6)", "Chemsuit 2"], 2),
        ("Seven-7", Sheet("Dwarf"), ["gas mask, chemical protection 1"], 2),
        (
            "Narcoject",
            Sheet("Dwarf"),
            ["Toxin Extractor 3", "Resistance to Pathogens/Toxins", "Chem seal"],
            6,
        ),
        ("Narcoject", Sheet(character_type=CharacterType.VEHICLE), [], None),
    ],
)
def test_protection_uses_least_protected_vector(toxin_name, sheet, item_names, expected_dice):
    terms = compute_protection_terms(CharacterModel(sheet), item_names, parse_toxin(toxin_name, Edition.SR4))
    assert (None if terms is None else sum(term.dice for term in terms)) == expected_dice


async def test_narcoject_deals_stun_without_knockdown(kestrel):
    response = await kestrel("/resist toxin:Narcoject", dice=build_hit_faces(2))
    assert response.title == "Kestrel takes 8 Stun" and "Body 4" in response.text
    assert "prone" not in await kestrel.get_sheet_text()


@pytest.mark.parametrize(("hit_count", "expected_boxes", "is_incapacitated"), [(1, 4, True), (2, 3, False)])
async def test_tear_gas_doubles_wounds_and_disorients(kestrel, hit_count, expected_boxes, is_incapacitated):
    response = await kestrel("/resist toxin:tear gas", dice=build_hit_faces(hit_count))
    assert response.title == f"Kestrel takes {expected_boxes} Stun"
    assert ("incapacitated by nausea (3 turns)" in response.text) is is_incapacitated
    pool_text = (await kestrel("/roll pool:pistols")).text
    assert "− disorientation 2 − wounds 2" in pool_text


async def test_penetration_lowers_bought_protection(kestrel):
    await kestrel("/gear add name:Gas Mask")
    await kestrel("/gear add name:Chemical Protection 4")
    response = await kestrel("/resist toxin:Seven-7", dice=build_hit_faces(3))
    assert response.title == "Kestrel takes 5 Physical" and "6 dice" in response.text
    assert (await kestrel("/resist toxin:Nausea Gas")).title == "Kestrel is immune"


@pytest.mark.parametrize(("hit_count", "expected_effect"), [(3, "**paralysis"), (4, "**partial paralysis")])
async def test_paralysis_compares_power_with_reaction(kestrel, hit_count, expected_effect):
    response = await kestrel("/resist toxin:gamma", dice=build_hit_faces(hit_count))
    assert f"{expected_effect} (60 minutes)" in response.text and "−3 Willpower" in response.text


async def test_edge_replaces_effects_of_toxin_without_damage(kestrel):
    response = await kestrel("/resist toxin:power 4, contact, nausea")
    assert "incapacitated" in await kestrel.get_sheet_text()
    response = await kestrel.click_button(response, "Reroll misses", dice=build_hit_faces(4))
    assert response.title == "Kestrel resists the toxin"
    assert "nausea" not in await kestrel.get_sheet_text()


async def test_resist_requires_either_damage_or_toxin(kestrel):
    await kestrel.assert_rejected("/resist", "Give the damage option")
    await kestrel.assert_rejected("/resist damage:6P toxin:Narcoject", "Leave out damage")


async def test_group_exposure_takes_one_click_per_user(harness, gm, kestrel, wire, started_fight):
    await gm("/resist toxin:tear gas character:players, NPCs")
    card = harness.latest_public_message
    assert "Due when turn 2 has ended" in card.text
    await harness.restart_bot()
    await kestrel.click_button(card, "Resist", dice=build_hit_faces(1))
    await kestrel.assert_rejected(kestrel.click_button(card, "Resist"), "no character")
    response = await gm.click_button(card, "Resist")
    assert response.text.count("takes 5 Stun") == 2 and "Body 3" not in response.text
    response = await wire.click_button(card, "Resist")
    assert "Resist" not in response.buttons
    await gm("/gm undo")
    assert "nausea" not in await wire.get_sheet_text() and "nausea" in await kestrel.get_sheet_text()


async def test_hidden_npc_is_omitted_from_public_exposure(harness, gm, kestrel):
    await gm("/init add name:Lurker hidden:True", stats=GUARD_STATS)
    await gm("/resist toxin:Narcoject character:Kestrel, Lurker")
    await kestrel.click_button(harness.latest_public_message, "Resist")
    assert "Lurker" not in harness.get_visible_text(kestrel)


async def test_dart_delivers_toxin_from_damage_option(kestrel, wire):
    attack_line = "/attack target:Wire weapon:Parashield Dart Pistol pool:9"
    await kestrel.assert_rejected(attack_line, "Name the toxin")
    await kestrel.assert_rejected(f"{attack_line} damage:Nausea Gas", "injection vector")
    attack = await kestrel(f"{attack_line} damage:Narcoject", dice=build_hit_faces(3))
    response = await wire.click_button(attack, "Resolve")
    assert response.title == "Wire takes 10 Stun" and "prone" not in await wire.get_sheet_text()


async def test_coated_weapon_deals_damage_and_then_toxin(kestrel, wire):
    attack = await kestrel("/attack target:Wire weapon:Knife damage:gamma", dice=build_hit_faces(2))
    response = await wire.click_button(attack, "Resolve")
    assert "paralysis" not in response.text
    assert "paralysis (60 minutes)" in (await wire.click_button(response, "Resist")).text


async def test_gas_grenade_test_is_deferred_in_fight(gm, kestrel, started_fight):
    await kestrel("/gear add name:Gas Grenade (Tear Gas)")
    attack = await kestrel("/attack target:Guard 1, Guard 2 (30 m) weapon:CS/Tear Gas Grenade", dice="5 5")
    response = await gm.click_button(attack, "Resolve")
    assert "Due when turn 2 has ended" in response.text
    response = await gm.click_button(response, "Resist")
    assert "takes 5 Stun" in response.text and "outside the blast" in response.text
    assert "nausea" in response.text and "knocked down" not in response.text

import pytest

from tests.scripted_dice import build_pool_faces

MEDIC_STATS = "logic 7, intuition 5, willpower 5, first aid 3, edge 2"  # 10 dice, Mental limit 8.


@pytest.fixture
async def medic(sr5_gm, bob):
    await bob("/character create name:Doc", stats=MEDIC_STATS)
    return bob


@pytest.fixture
async def patient(sr5_gm, ann):
    await ann("/character create name:Rook stats:body 4, willpower 2, edge 3")
    return ann


@pytest.mark.parametrize(
    ("hits", "options", "expected_boxes"),
    [
        (7, "", "3 boxes"),
        (4, "", "2 boxes"),
        (4, " conditions:full armor", "1 box"),
        (7, " conditions:Full Armour", "2 boxes"),
    ],
)
async def test_first_aid_is_capped_by_skill_and_halved_in_full_armor(
    medic, patient, hits, options, expected_boxes
):
    await patient("/damage boxes:6")
    response = await medic(f"/treat patient:Rook{options}", dice=build_pool_faces((hits, 10)))
    assert response.title == f"Rook heals {expected_boxes}"
    assert ("halved for full armour" in response.text) == bool(options)
    await medic.assert_rejected("/treat patient:Rook", "already had first aid")


@pytest.mark.parametrize(
    ("conditions", "pool_size", "expected_boxes"),
    [("street", 10, "3 boxes"), ("street, wireless off", 8, "3 boxes"), ("fire, no supplies", 3, "1 box")],
)
async def test_medkit_adds_dice_and_limit(medic, patient, conditions, pool_size, expected_boxes):
    await medic("/character set stats:logic 3, intuition 1, willpower 1, first aid 7, medkit 2")  # Limit 3.
    await patient("/damage boxes:6")
    response = await medic(
        "/treat patient:Rook", conditions=conditions, dice=build_pool_faces((pool_size, pool_size))
    )
    assert response.title == f"Rook heals {expected_boxes}" and f"{pool_size} dice" in response.text


async def test_emerged_patient_and_lost_essence_reduce_pool(medic, patient):
    await patient("/character set stats:resonance 1, essence 1.5")
    await patient("/damage boxes:2")
    response = await medic("/treat patient:Rook", dice=build_pool_faces((3, 6)))
    assert "− Emerged patient 2 − lost Essence 2" in response.text
    await patient("/damage boxes:2")
    await medic.assert_rejected(
        "/treat patient:Rook conditions:street, combat", "Only one of street and combat"
    )
    await medic.assert_rejected("/treat patient:Rook conditions:stret", "Did you mean street?")


async def test_bleeding_patient_is_stabilised_before_healing(harness, medic, patient):
    assert "1 box every 4 minutes" in (await patient("/damage boxes:12")).text
    await patient.assert_rejected("/rest time:2 days", "Stabilise them with /treat")
    response = await medic("/treat patient:Rook", dice=build_pool_faces((2, 10)))
    assert response.title == "Rook is still bleeding"
    await harness.restart_bot()
    response = await medic("/treat patient:Rook", dice=build_pool_faces((2, 8)))
    assert "− earlier attempts 2" in response.text
    (label,) = (label for label in response.buttons if label.startswith("Second Chance"))
    response = await medic.click_button(response, label, dice=build_pool_faces((1, 6)))
    assert response.title == "Rook is stabilised" and "every 4 minutes" not in response.text
    response = await medic("/treat patient:Rook", dice=build_pool_faces((5, 10)))
    assert response.title == "Rook heals 3 boxes"


async def test_stabilising_npc_hides_its_stats(sr5_gm, medic):
    await sr5_gm("/init add name:Guard stats:body 4, willpower 3, reaction 3, intuition 3, magic 2")
    await sr5_gm("/damage boxes:11 character:Guard")
    response = await medic("/treat patient:Guard", dice=build_pool_faces((0, 8)))
    assert response.title == "Guard is still bleeding"
    assert "minutes" not in response.text and "Awakened" not in response.text


async def test_rest_glitch_needs_more_than_half_ones(patient):
    await patient("/damage boxes:5 track:stun")
    response = await patient("/rest time:1 hour", dice="1 1 1 5 3 3")
    assert response.title == "Rook heals 1 box in 1 hour"
    response = await patient("/rest time:2 hours", dice="1 1 1 1 5 3")
    assert response.title == "Rook heals 1 box in 2 hours"
    response = await patient("/rest time:2 hours", dice="1 1 1 1 3 3 2")
    assert "2 worse" in response.text and "Stun 5/9" in response.text


async def test_each_night_restores_one_edge(sr5_gm, patient):
    await sr5_gm("/edge set rating:3 left:0 character:Rook")
    await patient.assert_rejected("/rest time:night", "no damage to heal")
    await sr5_gm.assert_rejected("/rest time:7 hours character:Rook", "no damage to heal")
    assert (await sr5_gm("/rest time:night character:Rook")).title == "Rook regains 1 Edge"
    await sr5_gm("/gm undo")
    await patient("/damage boxes:1")
    response = await sr5_gm("/rest time:2 days character:Rook", dice=build_pool_faces((1, 8)))
    assert response.title == "Rook heals 1 box in 1 day and regains 2 Edge"
    assert (await sr5_gm("/rest time:1 week character:Rook")).title == "Rook regains 1 Edge"
    await sr5_gm.assert_rejected("/rest time:night character:Rook", "no damage to heal")


async def test_squad_regains_edge_once_and_in_secret(sr5_gm):
    await sr5_gm(
        "/init add name:Guard count:3 squad:True",
        stats="body 3, willpower 3, reaction 3, intuition 3, professional rating 3",
    )
    await sr5_gm("/edge set rating:3 left:0 character:Guard 1")
    response = await sr5_gm("/rest time:night character:NPCs")
    assert not any("Edge" in str(message.embeds) for message in response.messages if not message.ephemeral)
    assert "1/3" in await sr5_gm.get_sheet_text("/character show character:Guard 2")

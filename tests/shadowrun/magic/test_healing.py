import pytest

from tests.scripted_dice import build_pool_faces
from tests.shadowrun.combat.helpers import get_sheet_text


@pytest.fixture
async def medic(bob):
    await bob("/character create name:Doc stats:logic 4, first aid 3, edge 2")
    return bob


async def test_heal_is_capped_at_force_and_drain_depends_on_damage(mage, kestrel):
    await kestrel("/damage boxes:6")
    response = await mage("/cast spell:Heal force:4 target:Kestrel", dice=build_pool_faces((5, 10), (4, 8)))
    assert (
        response.title == "Kestrel heals 4 boxes"
        and "drain 4S" in response.text
        and "for 8 turns" in response.text
    )
    assert "Physical 2/10" in await get_sheet_text(kestrel) and "ustaining" not in await get_sheet_text(mage)


async def test_heal_is_sustained_until_permanent_during_fight(harness, mage, kestrel, gm):
    await kestrel("/damage boxes:3")
    await kestrel("/character set stats:essence 3.5")
    await mage("/init join")
    await gm("/init start")
    response = await mage("/cast spell:Heal target:Kestrel", dice=build_pool_faces((3, 8), (1, 8)))
    assert "− lost Essence 2" in response.text and "sustaining Heal (2 turns)" in harness.tracker.text
    await mage("/init next")
    assert "Ended for **Wren**: Heal." in (await mage("/init next")).text


async def test_drain_cannot_be_healed_by_magic_and_is_not_new_wound(mage, gm):
    await gm("/gm rules preset:sr4")
    await mage("/damage boxes:2")
    await mage("/cast spell:Heal force:6", dice=build_pool_faces((1, 10), (0, 8)))
    await mage.assert_rejected("/cast spell:Heal", "already had magic")
    await gm("/gm rules preset:house")
    assert (
        await mage("/cast spell:Heal", dice=build_pool_faces((5, 10), (1, 8)))
    ).title == "Wren heals 1 box"
    await mage.assert_rejected("/cast spell:Heal", "neither Stun nor drain")


@pytest.mark.parametrize(
    ("hits", "expected_title"), [(6, "Kestrel heals 3 boxes"), (2, "Kestrel heals nothing")]
)
async def test_first_aid_heals_net_hits_up_to_skill_rating(medic, kestrel, hits, expected_title):
    await kestrel("/damage boxes:5")
    response = await medic("/treat patient:Kestrel", dice=build_pool_faces((hits, 7)))
    assert response.title == expected_title and ("It takes 3 turns" in response.text) == (hits == 6)


async def test_first_aid_applies_modifiers_and_edge_and_cannot_be_repeated(medic, kestrel, gm):
    await gm("/gm rules preset:sr4")
    await medic("/character set stats:medkit 6")
    await kestrel("/character set stats:magic 1, essence 1.9")
    await kestrel("/damage boxes:1")
    await kestrel("/damage boxes:4 track:stun")
    response = await medic("/treat patient:Kestrel modifier:-1", dice=build_pool_faces((3, 8)))
    assert "First Aid 3 + medkit 6 − Awakened patient 2 − lost Essence 2 − modifier 1" in response.text
    text = (await medic.click_button(response, "Add Edge dice", dice="5 1")).text
    assert "Physical 0/10" in text and "Stun 3/10" in text
    await medic.assert_rejected("/treat patient:Kestrel", "already had first aid")


async def test_treating_npc_does_not_reveal_its_sheet(medic, gm):
    await gm("/character create name:Witch stats:body 3, magic 4")
    await gm("/damage boxes:5 character:Witch")
    text = (await medic("/treat patient:Witch", dice=build_pool_faces((3, 5)))).text
    assert "**Witch** is hurt." in text and "Awakened" not in text and "dice =" not in text


@pytest.mark.parametrize(
    ("first_faces", "expected_duration"), [("5 5 3 3 3 3 3", "2 hours"), ("5 5 1 1 1 1 3", "3 hours")]
)
async def test_stun_heals_hourly_and_glitch_doubles_interval(kestrel, first_faces, expected_duration):
    await kestrel("/damage boxes:5 track:stun")
    response = await kestrel("/rest time:8 hours", dice=f"{first_faces} {build_pool_faces((3, 7))}")
    assert response.title == f"Kestrel heals 5 boxes in {expected_duration}" and not response.buttons


async def test_physical_heals_daily_after_stun_is_healed(kestrel):
    await kestrel.assert_rejected("/rest time:1 day", "no damage")
    await kestrel("/damage boxes:4")
    await kestrel.assert_rejected("/rest time:8h", "takes 1 day")
    await kestrel("/damage boxes:1 track:stun")
    response = await kestrel("/rest time:2 days", dice=build_pool_faces((1, 7), (3, 8)))
    assert response.title == "Kestrel heals 4 boxes in 1 day 1 hour" and "Physical 1/10" in response.text
    assert "Physical 3/10" in (await kestrel("/rest time:2 days", dice="1 1 1 1 3 3 3 3 2")).text
    assert "30 rolls" in (await kestrel("/rest time:1 year")).text


@pytest.fixture
async def healing_fight(gm, mage, kestrel):
    await kestrel("/damage boxes:6")
    await mage("/init join")
    await gm("/init start")


async def test_dropping_heal_early_returns_boxes(gm, mage, kestrel, healing_fight):
    card = await mage("/cast spell:Heal force:4 target:Kestrel", dice=build_pool_faces((3, 10), (4, 8)))
    dropped = await mage.click_button(card, "Drop")
    assert "3 boxes back on **Kestrel**" in dropped.text and "Physical 6/10" in dropped.text
    await mage.assert_rejected(mage.click_button(card, "Add Edge dice"), "has ended")
    await gm("/gm undo")
    assert "Physical 3/10" in await get_sheet_text(kestrel)
    assert "Physical 6/10" in (await mage("/effect remove name:Heal")).text


async def test_heal_after_edge_returns_all_its_boxes(mage, kestrel, healing_fight):
    card = await mage("/cast spell:Heal force:4 target:Kestrel", dice=build_pool_faces((3, 10), (4, 8)))
    await mage.click_button(card, "Reroll misses", dice="5")
    assert "Physical 2/10" in await get_sheet_text(kestrel)
    assert "Physical 6/10" in (await mage.click_button(card, "Drop")).text


async def test_knockout_returns_boxes_and_edge_on_resistance_reverts_that(mage, kestrel, healing_fight):
    await mage("/cast spell:Heal force:4 target:Kestrel", dice=build_pool_faces((3, 10), (4, 8)))
    response = await mage("/resist damage:10S")
    assert "puts 3 boxes back" in response.text and "Physical 6/10" in await get_sheet_text(kestrel)
    await mage.click_button(response, "Reroll misses", dice="5")
    assert "Physical 3/10" in await get_sheet_text(kestrel) and "Heal (8 turns)" in await get_sheet_text(mage)


async def test_knockout_by_drain_returns_boxes_outside_fight(mage, kestrel):
    await kestrel("/damage boxes:6")
    await mage("/damage boxes:6 track:stun")
    response = await mage("/cast spell:Heal force:4 target:Kestrel", dice=build_pool_faces((3, 8), (0, 8)))
    assert "puts 3 boxes back" in response.text and "Physical 6/10" in await get_sheet_text(kestrel)
    await mage.click_button(response, "Reroll misses · drain", dice="5")
    assert "Physical 3/10" in await get_sheet_text(kestrel) and "ustaining" not in await get_sheet_text(mage)


async def test_heal_by_numbered_npc_is_permanent_at_end_of_fight(gm, kestrel, healing_fight):
    await gm(
        "/init add name:Doc count:2 stats:initiative 3, magic 4, spellcasting 4, willpower 8, tradition logic"
    )
    await gm("/cast spell:Heal target:Kestrel character:Doc 1", dice=build_pool_faces((2, 8)))
    await gm("/init end")
    assert "Physical 4/10" in await get_sheet_text(kestrel)


async def test_deleting_caster_returns_boxes_before_turn_advances(harness, gm, mage, kestrel):
    await kestrel("/damage boxes:3")
    await mage("/init join initiative:12")
    await kestrel("/init join")
    await gm("/init add name:Thug initiative:8")
    await gm("/init start")
    await mage("/cast spell:Heal force:3 target:Kestrel", dice=build_pool_faces((3, 10), (1, 8)))
    await gm("/character delete character:Wren")
    assert harness.tracker.title == "Turn 1 · Pass 1 · Thug" and "Physical 3/10" in await get_sheet_text(
        kestrel
    )


async def test_heal_persists_after_caster_deletes_their_data(gm, mage, kestrel, healing_fight):
    await mage("/cast spell:Heal force:4 target:Kestrel", dice=build_pool_faces((3, 10), (4, 8)))
    await kestrel("/effect add name:running")
    await mage.click_button(await mage("/privacy delete"), "Delete")
    assert "Physical 3/10" in await get_sheet_text(kestrel)
    await gm("/gm undo")
    assert "Physical 3/10" in await get_sheet_text(kestrel)


@pytest.mark.parametrize(
    ("options", "expected_drain"),
    [("Heal", "3S"), ("Resist Pain", "1S"), ("Stabilize", "3S"), ("Heal dv:9", "7S")],
)
async def test_drain_does_not_depend_on_npc_damage(gm, mage, options, expected_drain):
    await gm("/init add name:Guard", stats="body 6, willpower 3, reaction 3, intuition 3")
    await gm("/damage boxes:12 character:Guard")
    card = await mage(f"/cast spell:{options} force:5 target:Guard")
    assert f"drain {expected_drain}" in card.text
    assert ("to be 5. `dv` gives another" in card.text) == ("dv" not in options)

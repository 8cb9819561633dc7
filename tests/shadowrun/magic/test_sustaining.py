from tests.scripted_dice import build_pool_faces
from tests.shadowrun.combat.helpers import get_sheet_text


async def test_increase_reflexes_lasts_until_dropped(mage, kestrel):
    card = await mage(
        "/cast spell:Increase Reflexes force:3 target:Kestrel", dice=build_pool_faces((5, 10), (3, 8))
    )
    assert "drain 3S" in card.text and "Initiative 10, 3 passes" in await get_sheet_text(kestrel)
    assert "− sustaining 2" in (await mage("/roll pool:dodge")).text
    await kestrel.assert_rejected(kestrel.click_button(card, "Drop"), "own player or a GM")
    await mage.click_button(card, "Drop")
    assert "Initiative 8, 1 pass" in await get_sheet_text(
        kestrel
    ) and "ustaining" not in await get_sheet_text(mage)
    await mage.assert_rejected(mage.click_button(card, "Drop"), "no longer sustained")


async def test_reflexes_do_not_stack_and_attribute_is_capped_at_maximum(mage, kestrel):
    await kestrel("/character set stats:passes 3")
    await mage("/cast spell:reflexes target:Kestrel", dice=build_pool_faces((4, 10), (4, 8)))
    await mage("/cast spell:Increase Reaction force:8 target:Kestrel", dice=build_pool_faces((7, 8), (4, 8)))
    text = await get_sheet_text(kestrel)
    assert all(part in text for part in ("+1 Initiative, +1 Passes", "REA 9"))


async def test_only_stronger_of_two_identical_spells_applies(mage, kestrel):
    stronger_card = await mage("/cast spell:armour target:Kestrel", dice=build_pool_faces((4, 10), (5, 8)))
    await mage("/cast spell:Armor target:Kestrel", dice=build_pool_faces((2, 8), (5, 8)))
    assert "Armour 12/10" in await get_sheet_text(kestrel)
    await mage.click_button(stronger_card, "Drop")
    assert "Armour 10/8" in await get_sheet_text(kestrel)


async def test_knockout_ends_sustained_spells_unless_edge_prevents_it(mage, kestrel):
    await mage("/damage boxes:8 track:stun")
    card = await mage("/cast spell:Armor target:Kestrel", dice=build_pool_faces((2, 8), (0, 8)))
    assert "Armour 8/6" in await get_sheet_text(kestrel)
    await mage.click_button(card, "Reroll misses · drain", dice=build_pool_faces((4, 8)))
    assert "Armour 10/8" in await get_sheet_text(kestrel)
    assert "No longer sustained: Armor." in (await mage("/damage boxes:1 track:stun")).text
    await mage("/heal boxes:9 track:stun")
    assert "Armour 8/6" in await get_sheet_text(kestrel)


async def test_spell_ends_when_caster_is_deleted(kestrel, gm):
    await gm("/init add name:Witch count:2 initiative:5 stats:magic 4, spellcasting 4, willpower 4, hermetic")
    await gm("/cast spell:Armor target:Kestrel character:Witch 1", dice=build_pool_faces((2, 8)))
    text = await get_sheet_text(kestrel)
    assert "Armour 10/8" in text and "unknown spell 1: +2 armour" in text and "Armor" not in text
    await kestrel.assert_rejected("/effect remove name:unknown spell 1", "Someone else sustains")
    await gm("/init end")
    assert "Armour 8/6" in await get_sheet_text(kestrel)


async def test_focus_sustains_one_spell_within_its_category_and_force(harness, mage):
    await mage("/character set stats:sustaining focus 3 (health)")
    spell_arguments = ("Armor force:1", "reflexes force:4", "reflexes force:3", "Increase Body force:3")
    harness.dice.default_face = 5
    cards = [await mage(f"/cast spell:{arguments}") for arguments in spell_arguments]
    assert ["A focus sustains it." in card.text for card in cards] == [False, False, True, False]


async def test_edge_increases_spell_only_while_sustained(mage):
    card = await mage("/cast spell:Armor", dice=build_pool_faces((1, 10), (5, 8)))
    await mage.click_button(card, "Add Edge dice", dice="5 5 1")
    assert "Armour 9/7" in await get_sheet_text(mage)
    await mage("/effect remove name:armor")
    card = await mage("/cast spell:Armor", dice=build_pool_faces((1, 10), (5, 8)))
    await mage.click_button(card, "Drop")
    await mage.click_button(card, "Add Edge dice", dice="5 5 1")
    assert "Armour 6/4" in await get_sheet_text(mage)


async def test_astral_mode_changes_initiative_and_attributes(harness, mage, kestrel, gm):
    await mage("/init join")
    await gm("/init start")
    assert "Initiative 8, 3 passes, from the next turn" in (await mage("/mode mode:astral")).text
    assert "3 passes" not in harness.tracker.text
    assert "3 passes" in (await mage("/init next")).text
    assert "Intuition 4 + Dodge 1" in (await mage("/roll pool:dodge")).text
    await mage.assert_rejected("/cast spell:Powerbolt target:Kestrel", "only mana spells")
    await mage.assert_rejected("/attack target:Kestrel pool:blades damage:5P", "only Astral Combat")
    attack_card = await kestrel("/attack target:Wren pool:3 damage:5P", dice="5 3 3")
    text = (await mage.click_button(attack_card, "Resolve")).text
    assert "away from the body" in text and "9 dice = Body 3 + armour 6" in text
    assert "Initiative 7, 1 pass" in (await mage("/mode mode:physical")).text


async def test_manual_effect_cannot_replace_sustained_spell(mage):
    await mage("/cast spell:Armor force:2", dice="5 5")
    await mage.assert_rejected("/effect add name:Armor", "is being sustained")


async def test_drop_button_omits_name_of_hidden_subject(harness, mage, gm):
    await gm("/character create name:Informant stats:body 3")
    await mage("/cast spell:Armor force:2 target:Informant", dice="5 5")
    await mage("/init join initiative:8")
    await gm("/init start")
    await gm("/init set name:Informant hidden:True")
    assert "Drop Armor · Someone unseen" in harness.tracker.menu_actions


async def test_force_below_npc_rating_has_no_effect_and_only_gm_sees_it(harness, mage, guards):
    text_by_force = {}
    for force, expected_text in ((3, "no change, as it is above the Force"), (4, "+2 Body")):
        card = await mage(
            f"/cast spell:Increase Body force:{force} target:Guard 1", dice=build_pool_faces((2, 10), (4, 8))
        )
        assert expected_text in (await guards.click_button(card, "View")).text
        text_by_force[force] = card.text.replace(f"Force {force}", "")
        await guards("/gm undo")
    assert (
        text_by_force[3] == text_by_force[4]
        and "only if the Force is at least their rating" in text_by_force[3]
    )

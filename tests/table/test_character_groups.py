"""Commands whose `character` option names several characters."""

import pytest

from bot.table.character_groups import MAX_GROUP_SIZE
from tests.harness import KESTREL_STATS

NPC_STATS = "body 3, reaction 2, intuition 2, willpower 3, edge 2, armor 2/2"


@pytest.fixture
async def party(gm, kestrel, bob):
    await bob("/character create name:Wire", stats=KESTREL_STATS)
    await gm("/character create name:Zzsniper", stats=NPC_STATS)


async def test_effect_on_mixed_group_is_private_for_npcs_and_one_undo_step(harness, party, gm, ann):
    response = await gm("/effect add name:Smoke modifiers:-2 dice character:Zzsniper, players")
    assert response.is_ephemeral and not response.options_are_public
    assert response.title == "Zzsniper and 2 more · Smoke"
    assert response.followups.text.splitlines()[:3] == [
        "Kestrel and Wire · Smoke",
        "**Kestrel** · −2 dice",
        "**Wire** · −2 dice",
    ]
    await gm("/gm undo")
    assert "Zz" not in harness.get_visible_text(ann)
    await gm.assert_rejected("/effect remove name:Smoke character:Zzsniper, players", "no effect on Wire")


async def test_heal_skips_unhurt_member_and_gives_cause_in_private(party, gm):
    damage = await gm("/damage boxes:4 character:Kestrel and Zzsniper")
    assert "**Zzsniper** · Physical 4/10 · wounds −1" in damage.text
    assert damage.followups.title == "Kestrel takes 4 Physical"
    response = await gm("/heal boxes:3 character:players")
    assert response.is_ephemeral
    assert "**Wire** · skipped: has no Physical damage to heal." in response.text
    assert "Physical 1/10" in response.followups.text and "Wire" not in response.followups.text


async def test_player_cannot_change_others_or_probe_for_secret_npc(party, ann):
    await ann.assert_rejected("/damage boxes:1 character:players", "can act for Wire")
    await ann.assert_rejected("/damage boxes:1 character:NPCs", "nobody here")
    secret_error = await ann("/damage boxes:1 character:Kestrel, Zzsniper")
    unknown_error = await ann("/damage boxes:1 character:Kestrel, Zzother")
    assert secret_error.text == unknown_error.text.replace("Zzother", "Zzsniper")
    assert list(await ann.get_suggestions("damage", "character")) == ["Kestrel"]


async def test_name_with_separators_is_one_character(ann):
    await ann("/character create name:Smith, Wesson and Son", stats=KESTREL_STATS)
    response = await ann("/damage boxes:1 character:Smith, Wesson and Son")
    assert response.title == "Smith, Wesson and Son takes 1 Physical"
    assert "Smith, Wesson and Son" in await ann.get_suggestions("heal", "character", "Smith, W")


async def test_batch_is_suggested_and_group_size_is_limited(party, gm):
    for name in ("Guard", "Goon"):
        await gm(f"/init add name:{name} count:13 initiative:5")
    assert "players, Guard" in await gm.get_suggestions("rest", "character", "players, gu")
    assert (await gm("/damage boxes:1 character:Guard")).title == "Guard 1–13: each takes 1 Physical"
    await gm.assert_rejected("/damage boxes:1 character:NPCs", f"{MAX_GROUP_SIZE} characters at most, not 26")


async def test_rest_rolls_for_each_member_and_omits_secret_npc(harness, party, gm, ann):
    await gm("/damage boxes:2 track:stun character:players, NPCs")
    dice = "5 5 3 3 3 3 3  5 3 3 3 3 3 3  5 3 3 3 3 3"
    response = await gm("/rest time:1 hour character:NPCs, players", dice=dice)
    assert "**Zzsniper** heals 1 box in 1 hour · Stun 1/10" in response.text
    assert response.followups.text.splitlines()[1:] == [
        "**Kestrel** heals 2 boxes in 1 hour · unhurt",
        "**Wire** heals 1 box in 1 hour · Stun 1/10",
    ]
    assert not response.followups.buttons and not response.options_are_public
    await ann("/log show")
    assert "Zz" not in harness.get_visible_text(ann) and "unseen" not in harness.get_visible_text(ann)


async def test_resist_gives_each_player_edge_and_applies_damage_once(harness, party, gm, ann, bob):
    await gm("/character create name:Zzblank")
    dice = "5 3 3 3  5 5 3 3  3 3 3"
    response = await gm("/resist damage:3P armor:none character:NPCs, players", dice=dice)
    assert "**Zzsniper** · 0 hits on 3 dice · **takes 3 Physical**" in response.text
    assert "**Zzblank** · skipped" in response.text and not response.options_are_public
    card = response.followups
    assert "View" not in card.buttons
    await harness.restart_bot()
    assert all(label.endswith("Wire") for label in (await bob.click_button(card, "Edge")).buttons)
    card = await ann.click_button(card, "Reroll misses · Kestrel", dice="5 3 3")
    assert "**Kestrel** · 2 hits on 4 dice with Edge · **takes 1 Physical** · Physical 1/10" in card.text
    assert "**Wire** · 2 hits on 4 dice · **takes 1 Physical** · Physical 1/10" in card.text
    assert card.buttons and all(label.endswith("Wire") for label in card.buttons)
    await ann("/log show")
    assert "Zz" not in harness.get_visible_text(ann) and "unseen" not in harness.get_visible_text(ann)
    await gm("/gm undo")
    await gm("/gm undo")
    await gm.assert_rejected("/heal boxes:1 character:players, NPCs", "Zzblank has no Physical damage")


async def test_resist_by_secret_npcs_is_private(party, gm):
    await gm("/character create name:Zzspotter", stats=NPC_STATS)
    response = await gm("/resist damage:6S(e) character:NPCs")
    assert response.is_ephemeral and len(response.messages) == 1
    assert response.title == "Zzsniper and Zzspotter · resistance" and "shock: 0 hits" in response.text


async def test_cold_sun_damage_and_healing_take_groups(gm, ann, bob):
    await gm("/gm game game:coldsun")
    for user, name in ((ann, "Ada"), (bob, "Bex"), (gm, "Zzraider")):
        await user(f"/character create name:{name} stats:vitality 10, wounds 8")
    response = await gm("/damage boxes:4 character:players, NPCs")
    assert "**Zzraider** · Vitality 6/10 · wounds 8/8" in response.text
    assert "Zz" not in response.followups.text
    await ann("/heal boxes:3")
    response = await gm("/heal boxes:2 character:Ada, Bex")
    assert not response.is_ephemeral
    assert "**Ada** heals 1 · Vitality 10/10" in response.text
    assert "**Bex** heals 2 · Vitality 8/10" in response.text


async def test_heal_revives_only_character_named_alone(party, gm):
    await gm("/damage boxes:14 character:Zzsniper")
    await gm("/damage boxes:2 character:Kestrel")
    assert "**Zzsniper** · skipped: is dead" in (await gm("/heal boxes:2 character:players, NPCs")).text
    await gm.assert_rejected("/heal boxes:2 character:NPCs", "Zzsniper is dead")
    assert "heals 2" in (await gm("/heal boxes:2 character:Zzsniper")).title


async def test_equal_causes_are_grouped(party, gm, ann, bob):
    await gm("/damage boxes:2 track:stun character:Zzsniper")
    for user in (ann, bob):
        await user("/init join")
    await gm("/init start")
    await gm.assert_rejected("/rest time:1 hour character:players", "Each of Kestrel and Wire is in a fight.")
    response = await gm("/rest time:1 hour character:players, Zzsniper")
    assert "**Kestrel**, **Wire** · skipped: is in a fight." in response.text


async def test_resist_offers_edge_to_every_character(party, gm):
    await gm("/init add name:Goon count:4", stats=NPC_STATS)
    card = (await gm("/resist damage:6P character:NPCs, players")).followups
    menu = await gm.click_button(card, "Edge")
    labels = [*menu.buttons, *(await gm.click_button(menu, "More")).buttons]
    expected_names = {"Goon 1", "Goon 2", "Goon 3", "Goon 4", "Kestrel", "Wire"}
    assert {label.partition(" · ")[2] for label in labels} - {""} == expected_names


@pytest.mark.parametrize("names", ["Kestrel, Wren", "Wren, Kestrel"])
async def test_subject_of_dropped_spell_is_not_skipped(harness, gm, kestrel, bob, names):
    await bob(
        "/character create name:Wren", stats=f"{KESTREL_STATS}, magic 5, spellcasting 5, tradition hermetic"
    )
    harness.dice.default_face = 5
    await bob("/cast spell:Armor target:Kestrel")
    response = await gm(f"/effect remove name:Armor character:{names}")
    assert response.title == "Wren and Kestrel · Armor ended" and "skipped" not in response.text


async def test_undo_of_first_cold_sun_damage_lists_public_values(gm, ann, bob):
    await gm("/gm game game:coldsun")
    for user, name in ((ann, "Ada"), (bob, "Bex"), (gm, "Zzraider")):
        await user(f"/character create name:{name} stats:vitality 10, wounds 8")
    await gm("/damage boxes:4 character:players, NPCs")
    text = (await gm("/gm undo")).text
    assert "Ada: vitality 10/10" in text and "Bex: vitality 10/10" in text and "Zz" not in text

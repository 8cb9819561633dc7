import pytest

from bot.shadowrun.characters.parse.catalog import find_spell
from bot.shadowrun.characters.rules.sheet import Sheet
from bot.shadowrun.dice.rules.editions import Edition
from bot.shadowrun.editions.sr5.rules.casting import STRATEGY
from tests.scripted_dice import build_pool_faces
from tests.table.test_campaigns import export_file, import_file

# 10 dice for Spellcasting and Alchemy, and 8 against drain.
WREN_STATS = (
    "magic 5, sorcery group 5, alchemy 5, astral combat 3, tradition hermetic, willpower 4, logic 4, "
    "charisma 3, body 3, agility 2, reaction 4, strength 1, intuition 4, edge 3, armor 9"
)
GUARD_STATS = "body 4, reaction 2, strength 3, intuition 2, logic 1, willpower 3, armor 12"
NO_DRAIN_HITS = (0, 8)
DRAIN_RESISTED = (8, 8)


@pytest.fixture
async def mage(sr5_gm, bob):
    await bob("/character create name:Wren", stats=WREN_STATS)
    return bob


@pytest.fixture
async def rook(sr5_gm, ann):
    await ann("/character create name:Rook", stats=GUARD_STATS)
    return ann


@pytest.mark.parametrize(
    ("options", "hits", "expected_damage", "expected_drain"),
    [
        ("force:6", 4, "3 Physical", "drain 3S"),
        ("force:6", 7, "5 Physical", "drain 3P"),
        ("force:3", 6, "2 Physical", "drain 2S"),
        ("force:3 reagents:7", 8, "6 Physical", "drain 2P"),
        ("force:6 reckless:True", 4, "3 Physical", "drain 6S"),
    ],
)
async def test_direct_spell_deals_net_hits(mage, rook, options, hits, expected_damage, expected_drain):
    card = await mage(
        f"/cast spell:Manabolt target:Rook {options}", dice=build_pool_faces((hits, 10), NO_DRAIN_HITS)
    )
    assert expected_drain in card.text
    card = await rook.click_button(card, "Resolve", dice=build_pool_faces((1, 3)))
    assert card.title == f"Rook takes {expected_damage}"


async def test_edge_makes_drain_physical_and_undo_reverts_it(harness, gm, mage, rook):
    card = await mage("/cast spell:Manabolt target:Rook force:5", dice=build_pool_faces((7, 10), (0, 8)))
    assert "takes 2 Stun" in card.text
    sheet_text = (await mage("/character show")).text
    await harness.restart_bot()
    label = next(label for label in card.buttons if label.startswith("Push") and "drain" not in label)
    card = await mage.click_button(card, label, dice="3 3 3")
    assert "drain 2P" in card.text and "takes 2 Physical" in card.text
    await mage.assert_rejected("/heal boxes:1 track:stun", "no Stun damage")
    await gm("/gm undo")
    assert (await mage("/character show")).text == sheet_text


async def test_indirect_spell_has_ap_of_minus_force(mage, rook):
    card = await mage("/cast spell:Flamethrower force:6 target:Rook", dice=build_pool_faces((4, 10), (0, 8)))
    assert "drain 3S" in card.text
    card = await rook.click_button(card, "Resolve", dice=build_pool_faces((2, 4), (3, 10), (6, 6)))
    assert card.title == "Rook takes 5 Physical" and "**8** Physical, against armour 6" in card.text


@pytest.mark.parametrize(
    ("hits", "scatter", "expected_text"),
    [
        (5, "6 6", "**8** Physical, against armour 6"),
        (2, "4 4", "**6** Physical, against armour 6"),
        (2, "4 5", "Rook is outside the blast"),
    ],
)
async def test_indirect_area_spell_has_threshold_and_scatter(mage, rook, hits, scatter, expected_text):
    dice = f"{build_pool_faces((hits, 10))} {scatter} 3 4 {build_pool_faces(NO_DRAIN_HITS)}"
    card = await mage("/cast spell:Fireball force:6 target:Rook", dice=dice)
    assert expected_text in card.text and "drain 5S" in card.text and "Defend" not in card.buttons
    assert "grenade" not in card.text


async def test_resisted_spell_uses_two_attributes(mage, rook):
    card = await mage("/cast spell:Confusion target:Rook", dice=build_pool_faces((4, 10), DRAIN_RESISTED))
    card = await rook.click_button(card, "Resolve", dice=build_pool_faces((1, 4)))
    assert card.title == "Rook is affected, by 3 net hits"
    await rook("/roll pool:body", dice="5")  # Body 4, less 3 for Confusion.
    await mage("/roll pool:spellcasting", dice=build_pool_faces((0, 8)))


async def test_objects_roll_dice(mage, rook):
    card = await mage("/cast spell:Powerbolt against:6", dice=build_pool_faces((4, 10), (1, 6), (8, 8)))
    assert "3 net hits" in card.text and "The damage is the net hits" in card.text
    card = await mage("/cast spell:Animate against:3", dice=build_pool_faces((2, 10), (2, 3), (8, 8)))
    assert "Drop" not in card.buttons
    await rook("/character create name:Hound stats:drone, pilot 3, body 4, armor 8")
    card = await mage("/cast spell:Powerbolt target:Hound", dice=build_pool_faces((5, 10), (8, 8)))
    card = await rook.click_button(card, "Resolve", dice=build_pool_faces((3, 15)))
    assert card.title == "Hound takes 2 Physical"
    await mage.assert_rejected("/cast spell:Manabolt against:6", "mana spell")
    await mage.assert_rejected("/cast spell:Powerbolt threshold:2", "Give them in against")
    await mage.assert_rejected("/cast spell:Animate target:Rook", "only objects")
    await mage.assert_rejected("/cast spell:Antidote dv:3", "dv option is for fourth edition")


@pytest.mark.parametrize(
    ("spell", "expected_text"),
    [
        ("Increase Reflexes", "+5 Initiative"),
        ("Increase Body", "+4 Body"),
        ("Armor", "+5 Armor"),
    ],
)
async def test_sustained_spell_modifies_its_subject(mage, spell, expected_text):
    card = await mage("/cast", spell=spell, dice=build_pool_faces((5, 10), DRAIN_RESISTED))
    assert expected_text in card.text and "costs 2 dice" in card.text
    await mage("/cast spell:Light", dice=build_pool_faces((1, 8), DRAIN_RESISTED))


async def test_increase_reflexes_adds_initiative_dice(gm, mage):
    await mage("/cast spell:Increase Reflexes", dice=build_pool_faces((5, 10), DRAIN_RESISTED))
    await mage("/init join", dice="2 2 2")
    assert "19" in (await gm("/init start")).text


async def test_heal_loses_dice_to_essence_and_lasts_force_turns(gm, mage, rook):
    await rook("/character set stats:essence 3.5")
    await rook("/damage boxes:3")
    await mage("/init join")
    await gm("/init start")
    card = await mage("/cast spell:Heal target:Rook force:6", dice=build_pool_faces((5, 8), NO_DRAIN_HITS))
    assert card.title == "Rook heals 3 boxes" and "4 turns" in card.text and "drain 2S" in card.text


async def test_npc_essence_is_secret(gm, mage):
    await gm("/init add name:Guard", stats=f"{GUARD_STATS}, essence 3.5")
    card = await mage("/cast spell:Increase Reflexes target:Guard", dice=build_pool_faces((2, 8), (8, 8)))
    assert "Essence" not in card.text and "for the GM alone" in card.text
    await mage.assert_rejected("/odds cast spell:Increase Reflexes target:Guard", "NPC's numbers")


async def test_only_the_strongest_focus_adds_dice(mage):
    await mage(
        "/character set stats:power focus 2, spellcasting focus (health) 3, sustaining focus (health) 5"
    )
    card = await mage("/cast spell:Increase Body", dice=build_pool_faces((2, 13), DRAIN_RESISTED))
    assert "A focus sustains it" in card.text
    await mage("/cast spell:Armor", dice=build_pool_faces((2, 12), DRAIN_RESISTED))


async def test_spell_defence_is_a_pool_for_the_turn(harness, gm, mage):
    await gm("/init add name:Hex initiative:9 dice:1", stats=WREN_STATS, dice="1")
    await mage("/init join", dice="1")
    await gm("/init start")

    async def cast_manabolt():
        await gm("/cast spell:Manabolt target:Wren character:Hex", dice=build_pool_faces((3, 10), (8, 8)))
        return harness.latest_public_message

    card = await cast_manabolt()
    form_values = {"dice": ["3"], "cost": ["interrupt"]}
    card = await mage.click_button(card, "Counterspell", form=form_values, dice="5 5 3")
    assert "` 4` Wren · Spell defence −5" in harness.tracker.text
    card = await mage.click_button(card, "Resolve", dice=build_pool_faces((0, 4)))
    assert card.title == "Wren takes 1 Physical"
    await harness.restart_bot()
    card = await cast_manabolt()
    form = await mage.click_button(card, "Counterspell")
    assert form.modal_options == {"dice": {"2": "2 dice · 0 left", "1": "1 die · 1 left"}}
    stale_card = harness.copy_message(card)
    await mage.submit_modal(form, {"dice": ["2"]}, dice="5 5")
    await gm("/gm undo")
    await mage.click_button(stale_card, "Counterspell", form={"dice": ["2"]}, dice="5 5")
    card = await cast_manabolt()
    await mage.assert_rejected(mage.click_button(card, "Counterspell"), "no Counterspelling dice left")
    await gm("/init next")
    await gm("/init next")
    form = await mage.click_button(await cast_manabolt(), "Counterspell")
    assert form.modal_defaults == {"dice": ["5"], "cost": ["free"]}


async def test_astral_combat(mage, ann):
    await ann("/character create name:Rook", stats=f"{GUARD_STATS}, magic 3, spellcasting 1")
    await ann("/mode mode:astral")
    await mage("/mode mode:astral")
    card = await mage("/attack target:Rook weapon:Astral Combat (Stun)", dice=build_pool_faces((7, 7)))
    assert "Astral limit 6" in card.text and "Dodge −5" not in card.buttons
    card = await ann.click_button(card, "Resolve", dice=build_pool_faces((3, 3), (1, 3)))
    assert card.title == "Rook takes 5 Stun"


async def test_preparation_is_made_and_activated(harness, gm, mage, rook):
    card = await mage(
        "/cast spell:Manabolt force:5 trigger:command", dice=build_pool_faces((4, 10), (1, 5), (8, 8))
    )
    assert card.title == "Preparation · Potency 3" and "drain 4S" in card.text
    await harness.restart_bot()
    form = await mage.click_button(card, "Activate")
    assert [*form.modal_options["age"].values()][::2] == ["Up to 6 hours · Potency 3", "8 hours · Potency 1"]
    await rook.assert_rejected(rook.click_button(card, "Activate"), "Wren")
    spell_card = await mage.submit_modal(form, {"target": ["Rook"], "age": ["6"]}, build_pool_faces((6, 8)))
    assert "Force limit 5" in spell_card.text and "drain" not in spell_card.text
    assert not any("Push" in label for label in spell_card.buttons)
    await mage.assert_rejected(mage.click_button(card, "Activate"), "is gone")
    await gm("/gm undo")
    await mage("/cast spell:Manabolt trigger:activate target:Rook", dice=build_pool_faces((2, 8)))
    await mage.assert_rejected("/cast spell:Manabolt trigger:activate target:Rook", "They have none")


async def test_preparation_sustains_its_spell_without_a_modifier(mage):
    card = await mage("/cast spell:Armor trigger:contact", dice=build_pool_faces((3, 10), (1, 5), (8, 8)))
    assert "drain 4S" in card.text
    assert "activate · Armor, Force 5, Potency 2" in await mage.get_suggestions("cast", "trigger")
    card = await mage("/cast spell:Armor trigger:activate", dice=build_pool_faces((2, 7)))
    assert "+2 Armor" in card.text
    await mage("/roll pool:spellcasting", dice=build_pool_faces((0, 10)))


async def test_card_names_the_evicted_preparation(mage, monkeypatch):
    monkeypatch.setattr("bot.shadowrun.magic.actions.preparations.MAX_PREPARATIONS", 1)
    dice = build_pool_faces((3, 10), (1, 5), DRAIN_RESISTED)
    assert "is gone" not in (await mage("/cast spell:Armor trigger:contact", dice=dice)).text
    card = await mage("/cast spell:Manabolt trigger:contact", dice=dice)
    assert "the oldest preparation is gone: Armor, Force 5, Potency 2." in card.text


async def test_campaign_file_includes_preparations(gm, mage):
    await mage("/cast spell:Armor trigger:contact", dice=build_pool_faces((3, 10), (1, 5), DRAIN_RESISTED))
    await import_file(gm, await export_file(gm))
    await mage("/roll pool:3")  # Claims the character.
    card = await mage("/cast spell:Armor trigger:activate", dice=build_pool_faces((2, 7)))
    assert "+2 Armor" in card.text


async def test_npc_preparation_is_secret(harness, sr5_gm, gm, ann):
    await gm("/init add name:Hex", stats=WREN_STATS)
    await gm("/cast spell:Manabolt force:7 trigger:timer character:Hex")
    text = harness.get_visible_text(ann) + (await ann("/log show")).text
    assert not any(secret in text for secret in ("Manabolt", "Force 7", "7 dice", "timer"))


async def test_odds_compare_each_force_under_the_limit(mage):
    card = await mage("/odds cast spell:Fireball")
    assert "F2 · 0%" in card.text and "F3 · 70" in card.text
    (line,) = (line for line in card.text.splitlines() if line.startswith("F6"))
    assert "5S" in line and "Physical 7.7%" in line
    assert "F2 · 70" in (await mage("/odds cast spell:Fireball reagents:3")).text
    assert "F2 · 0%" not in (await mage("/odds cast spell:Fireball edge:True")).text


async def test_cast_form_offers_reckless_casting(harness, gm, mage):
    await mage("/init join")
    await gm("/init start")
    form = await mage.click_button(harness.tracker, "Cast")
    assert form.modal_options["force"]["6"] == "6 · Stun or Physical drain"
    assert form.modal_options["spell"]["Acid Stream"].startswith("Acid Stream · 2S at Force ")
    form_values = {"spell": ["Clairvoyance"], "force": ["5"], "modifier": ["0"], "action": ["reckless"]}
    card = await mage.submit_modal(form, form_values, build_pool_faces((2, 10), DRAIN_RESISTED))
    assert "reckless" in card.text and "drain 5S" in card.text


@pytest.mark.parametrize("option", ["reagents:3", "reckless:True", "against:3", "trigger:command"])
async def test_fourth_edition_refuses_fifth_edition_options(bob, option):
    await bob("/character create name:Wren stats:magic 5, spellcasting 5")
    await bob.assert_rejected(f"/cast spell:Armor {option}", "option is for fifth edition")


@pytest.mark.parametrize(("hits", "expected_count"), [(5, 1), (3, 0)])
async def test_fire_test_opposes_the_hits_over_the_area_threshold(mage, rook, hits, expected_count):
    dice = f"{build_pool_faces((hits, 10))} 1 1 3 4 {build_pool_faces(NO_DRAIN_HITS)}"
    card = await mage("/cast spell:Fireball force:6 target:Rook", dice=dice)
    text = (await rook.click_button(card, card.buttons[0])).text
    assert text.count("fire test") == text.count("fire test (2)") == expected_count


@pytest.mark.parametrize(
    ("hits", "expected"), [(3, {}), (4, {"Initiative": 2}), (6, {"Initiative": 4, "Initiative Dice": 1})]
)
def test_only_the_better_of_increase_reflexes_and_wired_reflexes_counts(hits, expected):
    sheet = Sheet(ratings={"Initiative Dice": 3}, edition=Edition.SR5)
    spell = find_spell("Increase Reflexes", Edition.SR5)
    assert STRATEGY.calculate_stat_changes(spell, 6, hits, sheet) == expected


async def test_casting_as_a_spirit_suggests_the_character_option(mage, sr5_gm):
    await sr5_gm("/character create name:Ember stats:fire spirit 4")
    await sr5_gm.assert_rejected("/cast spell:Manabolt target:Wren character:Ember", "character option")

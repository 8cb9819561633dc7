import pytest

from bot.shadowrun.characters.parse.stat_blocks import read_stat_block
from bot.shadowrun.characters.rules.character_model import CharacterModel
from bot.shadowrun.characters.rules.powers import add_powers, find_power_entry
from bot.shadowrun.characters.rules.sheet import Power, Sheet
from bot.shadowrun.combat.rules.armor import get_modified_armor
from bot.shadowrun.combat.rules.attack_profiles import WeaponProfile, build_weapon_profile
from bot.shadowrun.dice.rules.editions import Edition
from bot.shadowrun.powers.rules import build_power_effect
from tests.scripted_dice import build_pool_faces

HAG_STATS = (
    "magic 4, willpower 4, charisma 4, body 4, agility 4, reaction 4, strength 4, intuition 4, "
    "logic 2, unarmed combat 4, exotic ranged weapon 6, armor 0/0, "
    "powers: fear, confusion, binding, engulf, accident, guard, search, regeneration, sapience, "
    "elemental attack (fire)"
)
RUNNER_STATS = (
    "body 3, agility 3, reaction 3, strength 3, intuition 3, willpower 3, edge 2, dodge 1, armor 5/5"
)


@pytest.fixture
async def runner(ann, gm):
    await ann("/character create name:Rook", stats=RUNNER_STATS)
    await gm("/init add name:Hag", stats=HAG_STATS)
    return ann


async def use_on_runner(gm, runner, name, critter_hits=4, target_hits=1, target_dice=3):
    await gm(f"/power name:{name} target:Rook character:Hag", dice=build_pool_faces((critter_hits, 8)))
    faces = build_pool_faces((target_hits, target_dice))
    return await runner.click_button(gm.harness.latest_public_message, "Resolve", dice=faces)


def test_stat_block_powers_replace_notes_and_follow_magic():
    text = "magic 4, powers: Immunity to Normal Weapons, Corrosive Spit, Armor 3, Eerie Glow"
    block = read_stat_block(text, Sheet())
    labels = ["Immunity (Normal Weapons)", "Corrosive Spit", "Armor 3", "Eerie Glow"]
    assert [power.label for power in block.sheet.powers] == labels
    assert (block.notes, block.errors, block.sheet.ratings["Immunity"]) == ((), (), 8)
    sheet = read_stat_block("magic 6", block.sheet).sheet
    assert (sheet.ratings["Immunity"], sheet.weapons[0].damage.value) == (12, 6)


def test_paralyzing_howl_paralyses_at_zero():
    entry = find_power_entry("Paralyzing Howl", Edition.SR4)
    target = CharacterModel(Sheet(ratings={"Agility": 3, "Reaction": 5}))
    assert build_power_effect(entry, 5, 2, target).modifiers == {"Agility": -2, "Reaction": -2}
    effect = build_power_effect(entry, 5, 3, target)
    assert effect.remaining_turns == 5 and not target.with_effects(effect).can_act


def test_toxin_powers_arm_their_weapons():
    sheet = read_stat_block("beasts spirit 4, powers: Venom, Natural Weapon, Noxious Breath", Sheet()).sheet
    toxins = {
        weapon.name: build_weapon_profile(weapon, CharacterModel(sheet)).toxin for weapon in sheet.weapons
    }
    assert (toxins["Natural Weapon"].power, toxins["Natural Weapon"].speed) == (6, 1)
    assert (toxins["Noxious Breath"].power, toxins["Noxious Breath"].effects) == (4, ("stun", "nausea"))


def test_energy_aura_and_mystic_armor():
    powers = ["Engulf", "Energy Aura (Fire)", Power("Mystic Armor", rating=3)]
    model = CharacterModel(add_powers(Sheet(ratings={"Magic": 4}), powers))
    profile = build_weapon_profile(model.sheet.weapons[0], model)
    assert (profile.damage_value, profile.element, profile.halves_armor) == (8, "fire", True)
    assert get_modified_armor(model, WeaponProfile(4, profile.track, astral=True, ignores_armor=True)) == 3


async def test_fear_is_secret_undoable_and_survives_restart(gm, runner, harness):
    response = await gm("/power name:Fear target:Rook character:Hag", dice=build_pool_faces((4, 8)))
    card = harness.latest_public_message
    assert "Fear" not in card.text and "Magic" not in card.text and not response.options_are_public
    await harness.restart_bot()
    resolved = await runner.click_button(card, "Resolve", dice=build_pool_faces((1, 3)))
    assert "**Rook** · **fleeing** for 3 turns · 3 net hits" in resolved.text
    assert "3 turns" in await runner.get_sheet_text()
    await gm("/gm undo")
    assert "fleeing" not in await runner.get_sheet_text()


async def test_confusion_lasts_while_sustained_and_has_no_sustaining_modifier(gm, runner):
    await use_on_runner(gm, runner, "Confusion")
    assert "confused: −3 dice" in await runner.get_sheet_text()
    await use_on_runner(gm, runner, "Fear", target_hits=0, target_dice=0)
    await gm("/effect remove name:Confusion character:Hag")
    assert "confused" not in await runner.get_sheet_text()


async def test_edge_on_resistance_removes_effect(gm, runner):
    card = await use_on_runner(gm, runner, "Fear", critter_hits=2)
    card = await runner.click_button(card, "Reroll misses · Rook", dice="5 5")
    assert "**unaffected**" in card.text and "fleeing" not in await runner.get_sheet_text()


async def test_guard_stops_accident(gm, runner):
    assert "critical glitch" in (await use_on_runner(gm, runner, "Accident", 5, 1, 6)).text
    await gm("/power name:Guard target:Rook character:Hag")
    assert "**unaffected**" in (await use_on_runner(gm, runner, "Accident", 5, 1, 6)).text


async def test_binding_needs_a_net_hit_to_escape(gm, runner):
    await gm("/power name:Binding target:Rook character:Hag")
    card = gm.harness.latest_public_message
    tie = await runner.click_button(card, "Escape", dice=build_pool_faces((2, 6), (2, 8)))
    assert tie.title == "Rook is still held"
    assert (await runner("/power name:Escape", dice=build_pool_faces((3, 6), (2, 8)))).title == "Rook escapes"
    await runner.assert_rejected(runner("/power name:Escape"), "No power holds Rook")


async def test_elemental_attack_is_a_weapon(gm, runner):
    await gm("/power name:Elemental Attack target:Rook character:Hag", dice=build_pool_faces((3, 10)))
    card = gm.harness.latest_public_message
    card = await runner.click_button(card, "Defend", dice=build_pool_faces((1, 3)))
    card = await runner.click_button(card, "Resist", dice=build_pool_faces((2, 6)))
    assert card.title == "Rook takes 4 Physical"


async def test_engulf_holds_and_repeats_its_damage(gm, runner):
    await gm("/init add name:Ganger", stats=RUNNER_STATS)
    line = "/power name:Engulf target:Ganger character:Hag"
    await gm(line, dice=build_pool_faces((2, 8)))
    await gm.click_button(gm.harness.latest_public_message, "Resolve", dice=build_pool_faces((1, 4), (4, 6)))
    assert "takes 2 Physical" in (await gm(line, dice=build_pool_faces((3, 6)))).text
    assert "engulfed" in await gm.get_sheet_text("/character show character:Ganger")


async def test_air_engulf_is_a_toxin_that_adds_net_hits(bob, runner):
    await bob("/character create name:Gust", stats="air spirit 4")
    card = await bob("/power name:Engulf target:Rook", dice=build_pool_faces((3, 11)))
    card = await runner.click_button(card, "Defend", dice=build_pool_faces((1, 4)))
    card = await runner.click_button(card, "Resist", dice=build_pool_faces((1, 3)))
    assert card.title == "Rook takes 5 Stun"
    assert "Power 6" in (await bob("/power name:Engulf target:Rook")).text


async def test_search_typed_pools_narrative_and_removal(bob, runner):
    stats = "magic 4, intuition 4, charisma 2, powers: search, glow, Dread (Magic + Charisma vs Body)"
    await bob("/character create name:Imp", stats=stats)
    assert "13" in (await bob("/power name:Search target:object 3 km", dice=build_pool_faces((2, 8)))).text
    assert "is narrative" in (await bob("/power name:glow")).text
    card = await bob("/power name:Dread target:Rook", dice=build_pool_faces((2, 6)))
    await bob.assert_rejected(bob.click_button(card, "Resolve"), "Nobody that you run")
    assert "**affected**" in (await runner.click_button(card, "Resolve", dice=build_pool_faces((1, 3)))).text
    await bob("/character remove name:Dread")
    await bob.assert_rejected(bob("/power name:Dread"), "Dread")


async def test_regeneration_heals_a_box_for_each_hit(bob):
    await bob("/character create name:Wolf", stats="magic 4, body 4, willpower 3, powers: regeneration")
    await bob("/damage boxes:5 track:physical")
    assert "Heals 3 boxes" in (await bob("/power name:regen", dice=build_pool_faces((3, 8)))).text


async def test_board_opens_power_form_for_npc(gm, runner, harness):
    await runner("/init join initiative:1")
    await gm("/init start")
    assert "Power" not in harness.tracker.buttons
    form = await gm.click_button(harness.tracker, "Cast")
    values = {"power": ["Fear"], "target": ["Rook"], "modifier": ["0"]}
    await gm.submit_modal(form, values, dice=build_pool_faces((4, 8)))
    assert "Hag uses a power" in harness.get_visible_text(runner)


async def test_howl_states_paralysis_and_hides_npc_magic(gm, runner, harness):
    await gm("/character set character:Hag", stats="powers: Paralyzing Howl")
    card = await use_on_runner(gm, runner, "Paralyzing Howl")
    assert "**paralysed** · 3 net hits · −3 Agility, −3 Reaction, no defence, no actions" in card.text
    sheet_text = await runner.get_sheet_text()
    assert "stiffened (paralysed)" in sheet_text and "4 turns" not in card.text + sheet_text
    assert "double wounds" not in sheet_text
    gm_text = (await gm.click_button(card, "View")).text
    assert "**paralysed** for 4 turns" in gm_text


async def test_fear_leaves_return_test_to_table(gm, runner):
    gm_text = (await gm.click_button(await use_on_runner(gm, runner, "Fear"), "View")).text
    assert "Left to the table: To return afterwards" in gm_text


async def test_engulf_card_has_escape(gm, runner, bob):
    await gm("/power name:Engulf target:Rook character:Hag", dice=build_pool_faces((2, 8)))
    card = gm.harness.latest_public_message
    assert "Escape" not in card.buttons
    card = await runner.click_button(card, "Defend", dice=build_pool_faces((1, 4)))
    card = await runner.click_button(card, "Resist", dice=build_pool_faces((6, 6)))
    await gm.harness.restart_bot()
    await bob.assert_rejected(bob.click_button(card, "Escape"), "Rook")
    escape = await runner.click_button(card, "Escape", dice=build_pool_faces((2, 6), (0, 8)))
    assert "**Rook is free.**" in escape.text and "holds on" not in escape.text
    assert "engulfed" not in await runner.get_sheet_text()


async def test_natural_weapon_power_uses_printed_bite(gm, runner):
    await gm("/character set character:Hag", stats="powers: Natural Weapon (Bite: DV 5P, AP 0), Venom")
    await gm("/power name:Natural Weapon target:Rook character:Hag", dice=build_pool_faces((2, 8)))
    card = await runner.click_button(
        gm.harness.latest_public_message, "Defend", dice=build_pool_faces((0, 4))
    )
    card = await runner.click_button(card, "Resist", dice=build_pool_faces((5, 8)))
    assert "toxin" in card.text and "Resist" in card.buttons


async def test_energy_aura_reminder_is_in_gm_view_only(gm, runner):
    await gm("/character set character:Hag", stats="powers: Energy Aura (Fire)")
    card = await runner("/attack target:Hag weapon:Unarmed Attack pool:6", dice=build_pool_faces((3, 6)))
    card = await gm.click_button(card, "Defend", dice=build_pool_faces((0, 8)))
    assert "Aura" not in card.text
    assert "/resist damage:4P(fire) ap:-half" in (await gm.click_button(card, "View")).text


async def test_guard_is_named_on_glitch(gm, runner):
    assert "Guard" not in (await runner("/roll pool:Body", dice="1 1 5")).text
    await gm("/power name:Guard target:Rook character:Hag")
    assert "Guard can prevent this glitch" in (await runner("/roll pool:Body", dice="1 1 5")).text


async def test_concealment_is_named_on_perception_unless_secret(gm, runner, bob):
    await runner("/character set", stats="perception 2")
    await gm("/character set character:Hag", stats="powers: Concealment")
    await gm("/power name:Concealment character:Hag")
    await bob("/character create name:Gust", stats="air spirit 5")
    await bob("/power name:Concealment")
    card = await runner("/roll pool:Perception", dice=build_pool_faces((2, 5)))
    assert "Concealment is −5 dice to perceive Gust" in card.text and "Hag" not in card.text


async def test_regeneration_reminder_is_on_gm_board_only(gm, runner, harness):
    await gm("/damage boxes:2 track:physical character:Hag")
    await gm("/init show")
    assert "Regeneration (/power as each turn ends)" in harness.get_visible_text(gm)
    assert "Regeneration" not in harness.get_visible_text(runner)


async def test_board_offers_spells_and_powers_for_npc(gm, runner, harness):
    await gm("/character set character:Hag", stats="spellcasting 4, tradition hermetic, spells: Manabolt")
    await runner("/init join initiative:1")
    await gm("/init start")
    prompt = await gm.click_button(harness.tracker, "Cast")
    form = await gm.click_button(prompt, "Spell")
    values = {"spell": ["Manabolt"], "force": ["2"], "target": ["Rook"], "modifier": ["0"]}
    await gm.submit_modal(form, values, dice=build_pool_faces((2, 8), (3, 6)))
    assert "Hag casts" in harness.get_visible_text(runner)
    await gm("/gm undo")
    form = await gm.click_button(await gm.click_button(harness.tracker, "Cast"), "Power")
    values = {"power": ["Fear"], "target": ["Rook"], "modifier": ["0"]}
    await gm.submit_modal(form, values, dice=build_pool_faces((4, 8)))
    assert "Hag uses a power" in harness.get_visible_text(runner)
    assert "Cast a spell, or" not in harness.get_visible_text(runner)

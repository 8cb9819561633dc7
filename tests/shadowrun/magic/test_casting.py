import pytest

from bot.shadowrun.dice.rules.dice_results import DiceResult
from bot.shadowrun.dice.rules.dice_rules import EdgeUse
from bot.shadowrun.editions.sr4.rules.casting import count_capped_hits
from tests.scripted_dice import build_pool_faces, parse_faces
from tests.shadowrun.combat.helpers import get_sheet_text

ADD_WITCH_COMMAND = (
    "/init add name:Witch initiative:6 stats:magic 4, spellcasting 4, willpower 4, tradition shamanic"
)


async def test_hits_are_capped_at_force_before_resistance_is_subtracted(mage, guards):
    card = await mage("/cast spell:Manabolt target:Guard 1", dice=build_pool_faces((7, 10), (1, 8)))
    assert "Force 5 caps the hits: 2 of 7 are lost." in card.text
    assert "drain 2S · 1 hit · **takes 1 Stun**" in card.text
    resolved = await guards.click_button(card, "Resolve", dice=build_pool_faces((2, 3)))
    assert resolved.title == "Guard 1 takes 8 Physical" and "Damage 5 + 3 net hits = **8**" in resolved.text
    assert "Stun 1/10" in await get_sheet_text(mage)


async def test_overcasting_makes_drain_physical(mage, guards):
    card = await mage("/cast spell:stunbolt force:9 target:Guard 1", dice=build_pool_faces((4, 10), (2, 8)))
    assert "drain 3P · 2 hits · **takes 1 Physical**" in card.text
    assert (
        await guards.click_button(card, "Resolve", dice=build_pool_faces((1, 3)))
    ).title == "Guard 1 takes 12 Stun"


async def test_drain_is_at_least_one_and_applies_when_spell_fails(mage, guards):
    card = await mage("/cast spell:Stunbolt force:3 target:Guard 1", dice=build_pool_faces((0, 10), (0, 8)))
    assert "drain 1S · 0 hits · **takes 1 Stun**" in card.text and "Resolve" not in card.buttons


async def test_counterspelling_is_rolled_once_for_all_targets(mage, guards):
    await guards(f"{ADD_WITCH_COMMAND}, counterspelling 3")
    card = await mage("/cast spell:Manaball target:guards", dice=build_pool_faces((4, 10), (4, 8)))
    assert "drain 4S · 4 hits · **resisted**" in card.text
    await mage.assert_rejected(mage.click_button(card, "Counterspell"), "Nobody that you run can counter it")
    await guards.click_button(card, "Counterspell", dice=build_pool_faces((1, 3)))
    resolved = await guards.click_button(card, "Resolve", dice=build_pool_faces((1, 3), (3, 3)))
    assert (
        "**Guard 1** · **takes 7 Physical**" in resolved.text
        and "**Guard 2** · **resists the spell**" in resolved.text
    )


async def test_own_counterspelling_is_added_exactly_once(mage, kestrel, gm):
    await gm(ADD_WITCH_COMMAND)
    command_line = "/cast spell:Stunball target:Wren, Kestrel character:Witch"
    resolved = await mage.click_button(
        (await gm(command_line, dice=build_pool_faces((2, 8)))).followups,
        "Resolve",
        dice=build_pool_faces((2, 9)),
    )
    assert "9 dice = Willpower 4 + Counterspelling 5" in await gm.get_details_text(resolved)
    card = (await gm(command_line, dice=build_pool_faces((3, 8)))).followups
    await mage.click_button(card, "Counterspell", dice=build_pool_faces((1, 5)))
    await mage.click_button(card, "Resolve", dice=build_pool_faces((2, 4)))
    assert "4 dice = Willpower 4*" in await mage.get_details_text(card)


async def test_indirect_spell_allows_defence_and_halves_impact_armor(mage, guards):
    card = await mage("/cast spell:Flamethrower target:Guard 1", dice=build_pool_faces((4, 10), (5, 8)))
    assert "drain 5S" in card.text
    resolved = await guards.click_button(card, "Resolve", dice=build_pool_faces((1, 2), (2, 7)))
    assert resolved.title == "Guard 1 takes 6 Physical"
    assert "Physical, against Impact armour 3" in (await guards.click_button(resolved, "View")).text


@pytest.mark.parametrize(
    ("preset", "expected_defence"),
    [("sr4", "1 die = Reaction 3 − area 2*"), ("sr4a", "Counterspelling 5 − area 2")],
)
async def test_rule_set_selects_counterspelling_test_for_indirect_spell(mage, gm, preset, expected_defence):
    await gm(f"/gm rules preset:{preset}")
    await gm(ADD_WITCH_COMMAND)
    card = await gm("/cast spell:Blast target:Wren character:Witch", dice=build_pool_faces((1, 8)))
    text = (await mage.click_button(card.followups, "Resolve")).text
    assert expected_defence in text and text.count("Counterspelling") == 1
    assert ("Body 3 + Counterspelling 5 + armour 2" in text) == (preset == "sr4")


@pytest.mark.parametrize(
    ("initial_faces", "edge_faces", "edge_use", "expected_hits"),
    [
        ("5 5 5 5 5 5 5", "", EdgeUse.BEFORE, 5),
        ("6 5 5 5 1 6 1", "6 5 5", EdgeUse.BEFORE, 5),
        ("5 5 5 5 5", "5 6 1", EdgeUse.DICE, 5),
        ("5 5 1 1 1", "5 5 5", EdgeUse.REROLL, 3),
    ],
)
def test_only_edge_dice_are_exempt_from_force_cap(initial_faces, edge_faces, edge_use, expected_hits):
    assert (
        count_capped_hits(
            DiceResult(parse_faces(initial_faces), parse_faces(edge_faces), edge_use), pool_size=5, force=3
        )
        == expected_hits
    )


async def test_edge_applies_to_spellcasting_and_drain(mage, guards):
    card = await mage("/cast spell:Powerbolt force:3 target:Guard 1", dice=build_pool_faces((3, 10), (0, 8)))
    await mage.click_button(card, "Add Edge dice", dice="5 5 1")
    await mage.click_button(card, "Reroll misses · drain", dice=build_pool_faces((1, 8)))
    assert (
        await guards.click_button(card, "Resolve", dice=build_pool_faces((0, 4)))
    ).title == "Guard 1 takes 8 Physical"
    text = await get_sheet_text(mage)
    assert all(part in text for part in ("Stun 1/10", "Edge 1/3"))


async def test_edge_on_resistance_can_negate_direct_spell(kestrel, gm):
    await gm(ADD_WITCH_COMMAND)
    card = await gm("/cast spell:Manabolt target:Kestrel character:Witch", dice=build_pool_faces((2, 8)))
    resolved = await kestrel.click_button(card.followups, "Resolve", dice=build_pool_faces((1, 3)))
    assert resolved.title == "Kestrel takes 5 Physical"
    assert (
        await kestrel.click_button(resolved, "Reroll misses · Kestrel", dice="5 1")
    ).title == "Kestrel resists the spell"
    assert "Physical 0/10" in await get_sheet_text(kestrel) and "prone" not in await get_sheet_text(kestrel)


async def test_wound_and_sustaining_modifiers_apply_to_spellcasting_but_not_drain(mage):
    await mage("/damage boxes:3")
    await mage("/cast spell:Armor force:1", dice=build_pool_faces((1, 9), (3, 8)))
    assert (
        "7 dice = Magic 5 + Spellcasting 5 − sustaining 2 − wounds 1"
        in (await mage("/roll pool:spellcasting")).text
    )
    assert "8 dice = Willpower 4 + Logic 4*" in (await mage("/roll pool:drain")).text


async def test_resisted_spell_is_sustained_only_with_net_hit(mage, guards):
    await mage("/character spell name:Control Thoughts drain:(F/2)+2 kind:resisted mana sustained")
    for resistance_hits, expected_title in (
        (2, "Guard 1 resists the spell"),
        (1, "Guard 1 is affected, by 1 net hit"),
    ):
        card = await mage("/cast spell:control target:Guard 1", dice=build_pool_faces((2, 10), (4, 8)))
        resolved = await guards.click_button(card, "Resolve", dice=build_pool_faces((resistance_hits, 3)))
        assert (resolved.title, "Drop" in resolved.buttons) == (expected_title, resistance_hits == 1)
    assert "Physical 0/10" in await get_sheet_text(guards, "Guard 1")


async def test_spell_against_object_uses_threshold(mage):
    card = await mage("/cast spell:Powerbolt threshold:3", dice=build_pool_faces((4, 10)))
    assert card.title == "Powerbolt · 4 hits · Success" and "Threshold 3 · 1 net hit" in card.text


async def test_foci_specialisations_and_fetishes_add_dice(mage):
    await mage(
        "/character set stats:power focus 2, spellcasting focus (combat) 1, spellcasting 5 (combat spells)"
    )
    await mage("/character spell name:Clout kind:limited")
    await mage("/character spell name:Hex drain:-1 kind:resisted mana")
    assert "resisted mana limited" in (await mage("/character spell name:Hex kind:limited")).text
    text = (await mage("/cast spell:Clout threshold:1")).text
    assert (
        "15 dice = Magic 5 + Spellcasting 5 + Combat spells 2 + power focus 2 + spellcasting focus 1" in text
    )
    assert "10 dice = Willpower 4 + Logic 4 + fetish 2" in text
    assert "10 dice" in (await mage("/roll pool:counterspelling")).text


async def test_force_suggestions_include_drain(mage):
    suggestions = await mage.get_suggestions("cast", "force", spell="Manaball")
    assert (suggestions["5 · drain 4S"], suggestions["6 · drain 5P"], len(suggestions)) == (5, 6, 10)


async def test_cast_form_casts_from_tracker_and_remembers_values(harness, mage, guards):
    await mage("/init join initiative:20")
    await guards("/init start")
    form = await mage.click_button(harness.tracker, "Cast")
    assert form.modal_options["force"]["6"] == "6 · Physical drain · F/2 is 3"
    assert form.modal_options["spell"]["Stunbolt"].startswith("Stunbolt · 1S at Force 5 · (F/2)")
    assert form.modal_options["spell"]["Fireball"].startswith("Fireball · 7S at Force 5 · (F/2)+5")
    form_values = {
        "spell": ["Stunball"],
        "force": ["4"],
        "target": ["Guard 1", "Guard 2"],
        "modifier": ["-1"],
    }
    card = await mage.submit_modal(form, form_values, dice=build_pool_faces((3, 9), (3, 8)))
    assert (await guards.click_button(card, "Resolve")).title == "3 hits · Wren hurts 2 of 2 targets"
    assert "Actions left: 1 Free" in harness.tracker.text and "Next" in card.buttons
    assert (await mage.click_button(harness.tracker, "Cast")).modal_defaults == form_values | {
        "modifier": ["0"]
    }


async def test_missing_tradition_is_prompted_once_and_only_if_it_affects_drain(ann, bob):
    await ann("/character create name:Moth stats:magic 4, spellcasting 4, willpower 3, logic 2, charisma 2")
    assert "5 dice = Willpower 3 + Logic 2" in (await ann("/cast spell:Armor force:1")).text
    await ann("/character set stats:charisma 5")
    prompt = await ann.assert_rejected("/cast spell:Armor", "tradition")
    await ann.select_option(prompt, "Shamanic")
    assert "8 dice = Willpower 3 + Charisma 5" in (await ann("/cast spell:Armor force:1")).text


async def test_npc_spell_name_force_and_drain_are_hidden_from_players(harness, kestrel, gm):
    await gm(f"{ADD_WITCH_COMMAND}, edge 2")
    card = await gm(
        "/cast spell:Stunbolt force:8 target:Kestrel character:Witch", dice=build_pool_faces((2, 8), (0, 8))
    )
    assert "8 dice = Willpower 4 + Willpower for Charisma 4" in card.text and "takes 3 Physical" in card.text
    public_text = harness.get_visible_text(kestrel) + (await kestrel("/log show")).text
    assert not any(word in public_text for word in ("Stunbolt", "Force", "3P", "3 Physical"))


async def test_undo_reverts_all_effects_of_spell(mage, kestrel, gm):
    previous_sheets = await get_sheet_text(mage), await get_sheet_text(kestrel)
    await mage("/cast spell:Armor target:Kestrel edge:True", dice=build_pool_faces((3, 13), (0, 8)))
    assert "Armour 11/9" in await get_sheet_text(kestrel)
    await gm("/gm undo")
    assert (await get_sheet_text(mage), await get_sheet_text(kestrel)) == previous_sheets


@pytest.mark.parametrize(
    ("command_line", "expected_message"),
    [
        ("/cast spell:Manabolt force:11 target:Guard 1", "at most 10: twice the Magic"),
        ("/cast spell:Manablot target:Guard 1", "Did you mean Manabolt"),
        ("/cast spell:mana target:Guard 1", "Say which spell: Manabolt, Manaball"),
        ("/cast spell:Manabolt", "needs the target option"),
        ("/cast spell:Manabolt target:Guard 1, Guard 2", "has one target"),
        ("/cast spell:Increase Willpower force:3", "present rating, which is 4"),
        ("/cast spell:Heal", "no damage that magic can heal"),
        ("/character spell name:Gecko Crawl", "Give its drain"),
        ("/character spell name:Levitate drain:F/3", "could not read the drain code"),
        ("/character spell name:Levitate drain:3", "could not read the drain code"),
        ("/character spell name:Levitate drain:+1 kind:floaty", "kind option does not accept “floaty”"),
        ("/character set stats:tradition hermit", "Did you mean Hermetic"),
        ("/character set stats:fire spirit 4", "only for a new character"),
        ("/attack target:Guard 1 pool:spellcasting damage:5P", "/cast"),
    ],
)
async def test_invalid_input_is_rejected_with_reason(mage, guards, command_line, expected_message):
    await mage.assert_rejected(command_line, expected_message)


async def test_mundane_character_cannot_cast_or_project(kestrel):
    await kestrel.assert_rejected("/cast spell:Armor", "no Magic")
    await kestrel.assert_rejected("/mode mode:astral", "no Magic")


async def test_force_suggestions_do_not_reveal_npc_rating(mage, gm):
    await gm("/character create name:Boss stats:body 7")
    await mage("/character set stats:spell increase body")
    assert (
        min((await mage.get_suggestions("cast", "force", spell="Increase Body", target="Boss")).values()) == 1
    )


@pytest.mark.parametrize(("hit_count", "is_offered"), [(1, True), (2, False), (3, False)])
async def test_reroll_is_offered_only_below_force(mage, guards, hit_count, is_offered):
    for command_line in ("/cast spell:Armor force:2", "/cast spell:Stunbolt force:2 target:Guard 1"):
        card = await mage(command_line, dice=build_pool_faces((hit_count, 8)))
        buttons = (await mage.click_button(card, "Edge") if "Edge" in card.buttons else card).buttons
        assert ("Reroll misses" in buttons) == is_offered and "Add Edge dice" in buttons


async def test_npc_reroll_button_hides_force_and_spends_nothing(gm, kestrel):
    await gm("/character create name:Hex stats:magic 3, spellcasting 3, willpower 3, tradition logic, edge 2")
    card = (await gm("/cast spell:Stunbolt force:1 target:Kestrel character:Hex", dice="5")).followups
    await gm.assert_rejected(gm.click_button(card, "Reroll misses"), "no Edge was spent")


async def test_first_manual_spell_keeps_rulebook_spells_available(mage, guards):
    await mage("/character spell name:Manabolt II drain:+1 kind:direct mana")
    assert "· Manabolt · Force 5" in (await mage("/cast spell:Manabolt target:Guard 1")).text
    assert "· Manabolt II · Force 5" in (await mage("/cast spell:bolt target:Guard 1")).text

"""Squads, and surprise."""

import pytest

from tests.shadowrun.combat.helpers import build_hit_faces, get_sheet_text
from tests.shadowrun.combat.test_form import attack_with_form

GRUNT_STATS = "body 3, reaction 5, intuition 5, willpower 4, edge 2, armor 4/2"


@pytest.fixture
async def squad(gm, kestrel, wire):
    """Add eight guards (Initiative 10), Kestrel (8) and Wire (6) to a fight that has not started."""
    await gm("/init add name:Guard count:8 squad:True", stats=GRUNT_STATS)
    await gm("/character weapon name:Uzi pool:2 damage:5P modes:SA/BF rc:2 rounds:24")
    await kestrel("/init join")
    await wire("/init join")


async def test_squad_attacks_with_one_form_and_resolves_per_defender(harness, squad, gm, kestrel, wire):
    assert (await gm("/init start")).title == "Turn 1 · Pass 1 · Guard 1–8"
    response = await attack_with_form(gm, "5 2 " * 8, target=["Kestrel", "Wire"])
    assert response.title == "8 attacks · to answer" and response.mentioned_user_ids == [kestrel.id, wire.id]
    assert (
        "Uzi" not in response.text
        and "of 2" not in response.text
        and "8 of 8 have acted" in harness.tracker.text
    )
    assert (await gm.click_button(response, "Next")).title.endswith("Kestrel")
    await kestrel.click_button(response, "Resolve", dice="5 2 2 2  5 2 2  5 2")
    assert "**Kestrel** · hit by 1 of 4 · **takes 6 Stun**" in response.text and "Stun 6/10" in response.text
    details_text = await kestrel.get_details_text(response)
    assert "Guard 5: 1 hit · defends: 1 hit on 2 dice · miss" in details_text
    assert "defends: 4 dice = Reaction 4" in details_text
    assert "**Wire** to defend" in harness.tracker.text and "Kestrel** to" not in harness.tracker.text
    assert "23/24" in await get_sheet_text(gm, "Guard 8")
    await gm("/gm undo")
    assert "Stun 0/10" in await get_sheet_text(kestrel)


async def test_attacker_menu_defaults_to_grunts_that_have_not_acted(harness, squad, gm):
    await gm("/init start")
    grunt_ids = [*(await gm.click_button(harness.tracker, "Attack")).modal_options["who"]]
    await attack_with_form(gm, who=grunt_ids[:3], target="Wire")
    assert (await gm.click_button(harness.tracker, "Attack")).modal_defaults["who"] == grunt_ids[3:]
    assert "Guard 4 attacks" in (await gm("/attack target:Wire", dice="5")).title


async def test_squad_attack_is_rejected_when_profiles_differ(squad, gm):
    await gm("/reload ammo:apds character:Guard 2")
    await gm("/init start")
    form = await gm.click_button(gm.harness.tracker, "Attack")
    await gm.assert_rejected(gm.submit_modal(form, form.modal_defaults | {"target": ["Wire"]}), "Guard 2's")


@pytest.mark.parametrize(
    ("damage_options", "expected_state"),
    [(("4 track:stun", "6"), "Dead"), (("7", "3"), "Unconscious"), (("4", "6 track:stun"), "Unconscious")],
)
async def test_grunt_has_one_track_and_last_damage_type_determines_state(
    squad, gm, damage_options, expected_state
):
    for damage_option in damage_options:
        response = await gm(f"/damage boxes:{damage_option} character:Guard 3")
    assert (
        "Damage 10/10" in response.text and expected_state in response.text and "Stun 0" not in response.text
    )
    assert "Damage 0/10" in await get_sheet_text(gm, "Guard 4") and "1 down" in gm.harness.tracker.text


async def test_squad_shares_edge_and_initiative(harness, squad, gm):
    await gm("/edge spend character:Guard 1")
    await gm("/init edge use:pass name:Guard 2")
    await gm.assert_rejected("/edge spend character:Guard 8", "no Edge left")
    await gm("/init start")
    for _ in range(3):
        await gm("/init next")
    assert harness.tracker.title == "Turn 1 · Pass 2 · Guard 1–8"


async def test_squad_keeps_turn_while_any_member_can_act_and_delays_together(harness, squad, gm):
    await gm("/init start")
    await gm("/damage boxes:10 character:Guard 1")
    await gm("/character delete character:Guard 2")
    assert len((await gm.click_button(harness.tracker, "Attack")).modal_options["who"]) == 6
    assert (await gm.click_button(harness.tracker, "Delay")).title.endswith("Kestrel")
    await gm.click_button(harness.tracker, "Act now")
    assert len((await gm.click_button(harness.tracker, "Attack")).modal_options["who"]) == 6


async def test_grunt_given_to_player_leaves_squad(squad, gm, wire):
    await gm("/character give character:Guard 8", player=wire.member)
    await wire("/edge spend")
    assert "Stun 0/10" in await get_sheet_text(wire) and "Edge 2/2" in await get_sheet_text(gm, "Guard 1")


@pytest.fixture
async def ambush(squad, gm):
    """Roll a surprise test in which the guards get 5 hits, Kestrel 2 and Wire 5."""
    dice = f"{build_hit_faces(5)} {'2 ' * 11} {build_hit_faces(2)} {'2 ' * 6} {build_hit_faces(5)}"
    return (await gm("/init surprise ambushers:guards", dice=dice)).followups


async def test_surprise_prevents_defence_and_expires_after_pass(harness, ambush, gm, kestrel, wire):
    assert "**Guard 1–8** · 5 hits · in ambush" in ambush.text and "16 dice" not in ambush.text
    assert "Kestrel · surprised by Guard 1–8 and Wire" in harness.tracker.text
    assert harness.tracker.text.count("surprised") == 1
    await gm("/init start")
    attack_on_kestrel, attack_on_wire = [
        (await gm(f"/attack target:{name}", dice="5")).followups for name in ("Kestrel", "Wire")
    ]
    await gm("/init next")
    assert "attacker is surprised" in (await kestrel("/attack target:Guard 1 pool:1 damage:1P")).text
    for _ in range(2):
        await gm("/init next")
    assert "surprised" not in harness.tracker.text
    assert "0 dice = surprised" in (await kestrel.click_button(attack_on_kestrel, "Resolve")).text
    assert "3 dice = Reaction 3" in (await wire.click_button(attack_on_wire, "Resolve")).text


async def test_edge_on_surprise_test_updates_tracker_until_first_action(harness, ambush, gm, kestrel, wire):
    await kestrel.click_button(ambush, "Reroll misses · Kestrel", dice=build_hit_faces(3))
    assert "surprised" not in harness.tracker.text
    await gm("/init start")
    await gm("/init next")
    await wire.assert_rejected(wire.click_button(ambush, "Reroll misses · Wire"), "too late")


async def test_surprise_output_omits_hidden_npcs(harness, gm, kestrel, wire):
    await kestrel("/init join")
    await wire("/init join")
    await gm("/init add name:Sniper initiative:12 hidden:True stats:edge 2")
    await kestrel.assert_rejected("/init surprise", "Only a GM")
    await gm.assert_rejected("/init surprise ambushers:Snipe", "Did you mean Sniper?")
    await gm("/init surprise ambushers:Sniper", dice=build_hit_faces(4))
    await kestrel("/log show")
    assert not any(
        word in harness.get_visible_text(kestrel) for word in ("Sniper", "unseen", "· surprised", "in ambush")
    )
    assert "surprised by Sniper" in (await gm("/init show")).followups.text


async def test_surprise_card_has_one_edge_button_for_many_players(harness, ambush, gm, wire):
    for name in ("Cy", "Di"):
        user = harness.create_user(name)
        await user("/edge set rating:2")
        await user("/init join initiative:4")
    response = (await gm("/init surprise")).followups
    assert response.buttons == ["View", "Edge"]
    await wire.click_button(response, "Reroll misses · Wire", dice=build_hit_faces(2))
    assert "**Wire** · 2 hits" in response.text


async def test_reload_hide_and_remove_apply_to_whole_squad(harness, squad, gm, kestrel):
    await gm("/init start")
    assert "range" in (await gm.click_button(harness.tracker, "Attack")).modal_fields
    await attack_with_form(gm, target="Wire")
    assert (await gm("/reload")).title == "Guard 1 reloads, with 7 more"
    await gm("/init set name:Guard 3 hidden:True")
    assert "Guard" not in harness.tracker.text and "of 8" not in harness.tracker.text
    await gm("/init set name:guard hidden:False")
    assert "**Guard 1–8** leaves" in (await gm("/init remove name:Guard")).text
    assert harness.tracker.title.endswith("Kestrel")


async def test_resolve_pauses_after_hit_that_knocks_out_player_character(harness, squad, gm, wire):
    await wire("/damage boxes:9")
    await gm("/init start")
    response = await attack_with_form(gm, "5 5 " * 8, target="Wire")
    await wire.click_button(response, "Resolve")
    assert response.text.count("takes") == 1 and "Resolve" in response.buttons
    await wire.click_button(response, "Reroll misses · Wire · against Guard 1", dice=build_hit_faces(7))
    assert "Physical 9/10" in response.text and "resists against Guard 1: Edge spent" in response.text


async def test_squad_summary_names_gm_who_rolled_for_player(squad, gm):
    await gm("/init start")
    response = await attack_with_form(gm, "5 2 " * 8, target="Wire")
    assert "**Wire** · 8 attacks to answer" in response.text and len(response.buttons) == 6
    await gm.click_button(response, "Defend", dice="5 5 5")
    assert "↳ rolled by Gem" in response.text


async def test_edge_menu_pages_through_all_grunts(squad, gm, kestrel):
    await gm("/init start")
    response = await attack_with_form(gm, "5 2 " * 8, target="Wire")
    await kestrel.assert_rejected(kestrel.click_button(response, "Edge"), "no dice in this roll")
    menu = await gm.click_button(response, "Edge")
    assert "Reroll misses · Guard 4" in menu.buttons and "Reroll misses · Guard 5" not in menu.buttons
    await gm.click_button(menu, "More")
    await gm.click_button(menu, "Reroll misses · Guard 8", dice="5")
    assert "hits: 1, 1, 1, 1, 1, 1, 1, 2" in response.text

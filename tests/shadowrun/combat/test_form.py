"""The Attack form and the buttons used in a fight."""

import pytest

from bot.shadowrun.combat.parse import split_damage_and_ap
from tests.chummer_builders import build_save
from tests.shadowrun.combat.helpers import build_hit_faces, get_sheet_text


async def submit_form(user, form, dice=None, **overrides):
    """Submit `form` with its default values, replaced by any in `overrides`."""
    override_values = {
        name: [value] if form.modal_options[name] and isinstance(value, str) else value
        for name, value in overrides.items()
    }
    return await user.submit_modal(
        form, {name: value for name, value in (form.modal_defaults | override_values).items() if value}, dice
    )


async def attack_with_form(user, dice=None, **overrides):
    return await submit_form(user, await user.click_button(user.harness.tracker, "Attack"), dice, **overrides)


async def test_fight_can_be_played_without_player_commands(harness, gm, ann):
    await gm("/character import", file=("moth.chum", build_save()))
    await gm("/character give", player=ann.member)
    await gm("/init add name:Punk count:2 squad:True stats:B 2, A 3, R 2, I 2, W 2, pistols 1, armor 0/0")
    await gm("/character weapon name:Streetline pool:pistols damage:4P")
    await ann.click_button(harness.tracker, "Join")
    await gm.click_button(harness.tracker, "Start")

    first_attack = await attack_with_form(ann, build_hit_faces(4), target="Punk 1")
    assert (await gm.click_button(first_attack, "Resolve")).title == "Punk 1 takes 10 Physical"
    await ann.click_button(first_attack, "Next")
    npc_attack = await attack_with_form(gm, build_hit_faces(1))
    assert (await ann.click_button(npc_attack, "Resolve")).title == "Möth takes 5 Stun"
    await gm.click_button(npc_attack, "Next")
    await gm.click_button(await attack_with_form(ann, build_hit_faces(4)), "Resolve")
    assert "~~Punk 1–2~~ · 2 down" in harness.tracker.text


async def test_fire_again_repeats_form_attack_and_next_ends_phase(harness, fight, gm, kestrel, wire):
    first_attack = await attack_with_form(
        wire, build_hit_faces(1), target="Guard 1", fire="wide short", range="medium", modifier="-2"
    )
    assert "7 dice" in first_attack.text and first_attack.mentioned_user_ids == [gm.id]
    await kestrel.assert_rejected(kestrel.click_button(first_attack, "Fire again"), "their own player")
    second_attack = await wire.click_button(first_attack, "Fire again")
    assert (
        "recoil 2 − medium range 1 − modifier 2" in second_attack.text
        and "Wide short burst · 26/32" in second_attack.text
    )
    await wire.assert_rejected(wire.click_button(first_attack, "Fire again"), "another has followed it")
    assert "Fire again" not in second_attack.buttons and "Attack" not in second_attack.buttons
    assert (await wire.click_button(second_attack, "Next")).title.endswith("Kestrel")
    await wire.assert_rejected(wire.click_button(second_attack, "Next"), "out of date")


async def test_form_defaults_to_last_attack_and_survives_restart(harness, fight, wire):
    await wire("/attack target:Guard 2 fire:long range:25 m modifier:-11")
    form = await wire.click_button(harness.tracker, "Attack")
    assert form.modal_defaults == {
        "target": ["Guard 2"],
        "weapon": ["Ingram Smartgun"],
        "fire": ["long"],
        "range": ["25 m"],
        "modifier": ["-11"],
    }
    await harness.restart_bot()
    assert "Unarmed Attack" in (await submit_form(wire, form, weapon="Unarmed Attack", modifier=[])).text


async def test_form_is_restricted_to_current_combatant(harness, fight, gm, kestrel, wire):
    await kestrel.assert_rejected(kestrel.click_button(harness.tracker, "Attack"), "their own player")
    form = await wire.click_button(harness.post_components(harness.tracker.message.components), "Attack")
    await gm("/init next")
    await wire.assert_rejected(submit_form(wire, form, target="Guard 1"), "out of date")


async def test_fire_again_repeats_previous_attack_after_undo(fight, gm, wire):
    first_attack = await attack_with_form(wire, target="Guard 1")
    await wire.click_button(first_attack, "Fire again")
    await gm("/gm undo")
    assert "26/32" in (await wire.click_button(first_attack, "Fire again")).text


async def test_target_menu_over_option_limit_accepts_name(harness, fight, gm, wire):
    await gm("/init add name:Rat initiative:1 count:30")
    await gm("/init add name:Lurker initiative:1 hidden:True")
    form = await wire.click_button(harness.tracker, "Attack")
    assert "Lurker" not in str(form.result.modal)
    assert (await submit_form(wire, form, build_hit_faces(1), target="rat 30")).title.endswith(
        "attacks Rat 30"
    )


async def test_form_remembers_manually_entered_weapon(harness, gm, kestrel):
    await gm("/init add name:Dog initiative:9")
    await kestrel("/init join")
    await gm("/init start")
    response = await attack_with_form(gm, build_hit_faces(1), pool="6", damage="3P, AP -1", range="melee")
    assert "Impact armour 5" in (await kestrel.click_button(response, "Resolve")).text
    defaults = (await gm.click_button(harness.tracker, "Attack")).modal_defaults
    assert (defaults["pool"], defaults["damage"], defaults["range"]) == ("6", "3P AP -1", ["melee"])


@pytest.mark.parametrize(
    ("input_text", "expected_parts"),
    [
        ("5P/-1", ("5P", "-1")),
        ("5P AP -1/2", ("5P", "-1/2")),
        ("6S(e) -half", ("6S(e)", "-half")),
        ("10P (-2/m) ap -2", ("10P (-2/m)", "-2")),
        ("10P (-2/m)", ("10P (-2/m)", None)),
        ("(STR/2)+1P", ("(STR/2)+1P", None)),
    ],
)
def test_split_damage_and_ap_parses_combined_field(input_text, expected_parts):
    assert split_damage_and_ap(input_text) == expected_parts


async def test_tracker_button_reloads_last_used_weapon(harness, fight, wire):
    assert "Reload" not in harness.tracker.buttons
    await attack_with_form(wire, target="Guard 1")
    await wire.click_button(harness.tracker, "Reload")
    assert "32/32" in await get_sheet_text(wire) and "Reload" not in harness.tracker.buttons


async def test_gm_commands_default_to_current_npc(fight, gm):
    await gm("/character weapon name:Taser pool:5 damage:4S rounds:4 character:Guard 1")
    await gm("/character create name:Fixer stats:reaction 6")
    for _ in range(2):
        await gm("/init next")
    assert list((await gm.get_suggestions("attack", "weapon")).values()) == ["Taser"]
    assert "Dodge · 3 dice" in await gm.get_suggestions("roll", "pool", "dod")
    assert "**Guard 1**" in (await gm("/roll pool:dodge (2)")).text
    assert "**Gem**" in (await gm("/roll pool:3 + 2")).text
    assert "Guard 1 attacks Wire" in (await gm("/attack target:Wire", dice="5")).title
    assert (await gm("/reload")).title == "Guard 1 reloads"


@pytest.mark.parametrize(
    ("input_text", "expected_damage"), [("6 -2", "6"), ("6 AP -2", "6"), ("6P fire AP -2", "6P fire")]
)
def test_split_damage_and_ap_does_not_subtract_ap_from_damage(input_text, expected_damage):
    assert split_damage_and_ap(input_text) == (expected_damage, "-2")


async def test_modifiers_menu_combines_cover_called_shot_edge_and_dice(harness, fight, wire):
    modifiers = ["cover:2", "called:1", "edge", "-2", "1"]
    card = await attack_with_form(wire, target="Guard 1", modifier=modifiers)
    assert all(text in card.text for text in ("cover 2", "called shot 1", "modifier 1", "Edge"))
    form = await wire.click_button(harness.tracker, "Attack")
    assert form.modal_defaults["modifier"] == ["cover:2", "-1"]


async def test_modifiers_menu_rejects_exclusive_choices(harness, fight, wire):
    for values, message in (
        (["cover:2", "cover:4"], "one kind of cover"),
        (["called:1", "called:2"], "one called shot"),
    ):
        await wire.assert_rejected(attack_with_form(wire, target="Guard 1", modifier=values), message)


async def test_weapon_menu_shows_damage_of_loaded_rounds(harness, fight, wire):
    await wire("/reload ammo:stick-n-shock")
    label = (await wire.click_button(harness.tracker, "Attack")).modal_options["weapon"]["Ingram Smartgun"]
    assert "6S(e) · 32/32 Stick-n-Shock" in label

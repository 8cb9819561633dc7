import json
import re

import pytest

from tests.coldsun.conftest import RAIDER_STATS


async def test_switching_games_keeps_characters_and_rejects_other_games_commands(harness, gm, kestrel):
    await kestrel.assert_rejected("/gm game game:coldsun", "Only a GM")
    await gm("/gm game game:coldsun")
    await harness.restart_bot()
    assert "/check" in (await kestrel("/help")).text
    assert "9 dice" in (await kestrel("/roll pool:pistols")).text
    await kestrel.assert_rejected("/reload", "is for Shadowrun, and this table plays Cold Sun")
    await kestrel.assert_rejected("/odds opposed pool:3 against:3", "is for Shadowrun")
    await kestrel.assert_rejected("/init join passes:2", "Cold Sun has no use for passes")
    await kestrel("/character set stats:vitality 5")
    await kestrel("/init join initiative:-1")
    await gm.assert_rejected("/gm game game:shadowrun", "A fight is on")
    await gm("/init end")
    await gm("/gm game game:shadowrun")
    assert "AGI 5" in (await kestrel("/character show")).text
    await kestrel.assert_rejected("/init join initiative:-1", "from 1 to 50")


@pytest.mark.parametrize(
    ("modifiers", "expected_modifier"),
    [
        ("rifle", 5),
        ("Rifle, +1 equipment", 5),
        ("rifle +3 equipment", 6),
        ("+1, athletics + rifle", 9),
        ("athletics favorable", 5),
        ("+4 athletics", 4),
        ("athletics 1", 1),
    ],
)
async def test_named_modifier_is_read_from_sheet_and_stacks(jake, modifiers, expected_modifier):
    response = await jake("/check dc:10", modifiers=modifiers)
    assert response.title.startswith(f"{9 + expected_modifier} ·") and "**Jake**" in response.text


async def test_contest_and_odds_use_sheet_modifiers(jake, bob):
    await bob("/character create name:Mara stats:athletics +1")
    response = await bob.click_button(
        await jake("/contest modifiers:athletics"), "Oppose", form={"answer": "athletics"}
    )
    assert response.title == "Jake wins · 12 to 10"
    assert "3d6 +5 against DC 15" in (await jake("/odds check dc:15 modifiers:rifle")).text
    assert "rifle" in await jake.get_suggestions("check", "modifiers", "ri")


async def test_damage_reduces_vitality_before_wounds_unless_critical(jake, raider):
    attack_command = "/check dc:defense modifiers:claws damage:7 target:Jake character:Raider"
    text = (await raider(attack_command, dice="6 6 5")).followups.text
    assert (
        "**9 damage** to vitality points" in text
        and "vitality 0/9 · wounds 12/12" in text
        and "3d6" not in text
    )
    assert "wounds 5/12" in (await raider(attack_command, dice="4 4 4")).text
    assert "Vitality 2/9 · wounds 12/12" in (await jake("/heal boxes:9")).text
    assert "vitality 2/9 · wounds 2/12" in (await raider(attack_command, dice="6 6 6")).text
    assert "wounds 0/12 · down" in (await jake("/damage boxes:5 track:Wounds")).text
    await raider("/gm undo")
    assert "wounds 2/12" in (await jake("/character show")).text


async def test_npc_defense_and_health_are_hidden_from_players(harness, jake, raider):
    response = await jake("/check dc:defense modifiers:rifle damage:4 target:Raider", dice="5 5 5")
    assert response.title == "20 · Success" and "**Raider** · hurt" in response.text
    public_text = response.text + (await jake("/log show")).text
    assert not any(word in public_text for word in ("DC 12", "Threshold", "7 damage", "/10"))
    gm_text = (await raider.click_button(response, "View")).text
    assert "Threshold +3" in gm_text and "vitality 3/10" in gm_text
    await jake.assert_rejected("/odds check dc:defense target:Raider", "Defense away")
    await jake.assert_rejected("/check dc:defense target:Raider take:auto", "secret")
    await jake.assert_rejected("/contest modifiers:0 against:stealth opponent:Raider", "leave it to the GM")


async def test_tracker_buttons_advance_rounds_in_fixed_order(harness, jake, gm):
    await gm("/init add name:Raider count:2", stats=RAIDER_STATS, dice="3 3 3  3 3 3  1 1 1  2 2 2")
    await jake.click_button(harness.tracker, "Join", dice="3 3 2")
    await gm.click_button(harness.tracker, "Start")
    assert harness.tracker.title == "Round 1 · Jake"
    assert harness.tracker.text.index("Raider 2") < harness.tracker.text.index("Raider 1")
    await gm.assert_rejected("/init start", "already started")
    form_values = {"target": ["Raider 2"], "modifiers": "rifle", "damage": "20"}
    response = await jake.click_button(harness.tracker, "Attack", form=form_values, dice="4 4 4")
    assert "~~Raider 2~~ · down" in harness.tracker.text
    await harness.restart_bot()
    assert (await jake.click_button(response, "Next")).title == "Round 1 · Raider 1"
    await jake.assert_rejected(jake.click_button(harness.tracker, "Next"), "Only their player or a GM")
    assert "Raider 1" in (await gm("/check dc:5 modifiers:claws")).text
    roll_count = harness.dice.roll_count
    assert (await gm("/init next")).title == "Round 2 · Jake" and harness.dice.roll_count == roll_count
    assert (await jake.click_button(harness.tracker, "Attack")).modal_defaults["modifiers"] == "rifle"
    assert "after 2 rounds (12 seconds)" in (await gm("/init end")).text


async def test_hidden_npc_is_anonymous_and_late_joiner_waits_for_next_round(harness, jake, gm):
    await jake("/init join")
    await gm("/init start")
    await gm("/init add name:Sniper hidden:True initiative:9")
    await jake("/init remove")
    assert harness.tracker.title == "Round 2 · Someone unseen"
    assert "Sniper" not in harness.get_visible_text(jake)
    assert "keeps their roll" in (await jake("/init join")).text


async def test_group_roll_and_library_use_cold_sun_sheets(harness, jake, raider, bob):
    await bob("/character create name:Mara")
    card = await raider("/call pool:athletics threshold:tough")
    await jake.click_button(card, "Roll", dice="4 4 4")
    assert (await bob.click_button(card, "Roll", form={"answer": "+1"})).title.endswith("1 of 2 succeed")
    await raider("/library save character:Raider")
    await raider("/character delete character:Raider")
    await raider("/init add name:Raider count:2")
    assert "Defense 12" in (await raider("/character show character:Raider 2")).text


@pytest.mark.parametrize(
    ("command_line", "expected_message"),
    [
        ("/check dc:10 modifiers:atheltics", "Did you mean athletics"),
        ("/check dc:10 modifiers:rifle, rifle", "twice"),
        ("/check dc:defense", "with target"),
        ("/check dc:defense target:Mara", "no Defense"),
        ("/check dc:10 damage:3 target:Mara", "no vitality"),
        ("/character set stats:vitalty 20", "Did you mean vitality"),
        ("/character set stats:vitality 20 wounds 12", "comma before wounds"),
        ("/character set stats:climb +3 swim +2", "comma before swim"),
        ("/damage boxes:2 track:stun", "vitality or wounds"),
        ("/heal boxes:2", "lost none"),
    ],
)
async def test_invalid_command_error_names_cause(jake, bob, command_line, expected_message):
    await bob("/character create name:Mara")
    await jake.assert_rejected(command_line, expected_message)


async def test_blind_attack_does_not_set_attack_form_defaults(jake, raider):
    await jake("/init join", dice="6 6 6")
    await raider("/init add name:Raider", dice="1 1 1")
    tracker = await raider("/init start")
    await raider("/check dc:9 character:Jake target:Raider modifiers:-4 cursed visibility:blind")
    assert "cursed" not in str((await jake.click_button(tracker, "Attack")).modal_defaults)


@pytest.mark.parametrize("name", ["AK-47", "M16", "Knowledge (tactics)"])
async def test_modifier_name_accepts_digits_and_parentheses(jake, name):
    await jake("/character set", stats=f"{name} +5, HP30")
    assert (await jake("/check dc:10", modifiers=f"{name.lower()} +1")).title.startswith("15 ·")
    assert "Vitality 30/30" in (await jake("/character show")).text


async def test_card_shows_player_input_against_npc(jake, raider):
    assert "its Defense −10" in (await jake("/check dc:defense -10 target:Raider")).text
    text = (await jake("/contest modifiers:0 against:claws, -20 opponent:Raider")).text
    assert "claws, -20" in text and "rolled by" in text and "+4" not in text
    await jake.assert_rejected("/character set stats:defense +2", "no plus sign")
    await jake.assert_rejected("/check dc:9 modifiers:AK-47", "AK-47")


async def test_rejoining_fight_does_not_grant_second_turn(jake, raider, bob):
    await bob("/init join", dice="5 5 5")
    await jake("/init join", dice="6 6 6")
    await raider("/init add name:Raider", dice="1 1 1")
    await raider("/init start")
    await jake("/init remove")
    await jake("/init join")
    assert (await bob("/init next")).title == "Round 1 · Raider"


async def test_odds_against_npc_are_ephemeral_with_numeric_dc(raider):
    assert (await raider("/odds check dc:15 modifiers:rifle character:Jake target:Raider")).is_ephemeral


async def test_attack_button_is_stale_after_current_combatant_deletes_data(harness, jake, raider):
    await jake("/init join initiative:40")
    await raider("/init add name:Raider")
    await raider("/init start")
    tracker = harness.copy_message(harness.tracker)
    await jake.click_button(await jake("/privacy delete"), "Delete")
    assert "out of date" in (await raider.click_button(tracker, "Attack")).text
    assert harness.tracker.title == "Round 1 · Raider"


async def test_gm_opposes_contest_as_active_npc(harness, jake, raider):
    await raider("/character use character:Raider")
    await raider.click_button(await jake("/contest modifiers:athletics"), "Oppose", form={"answer": "claws"})
    assert "Raider wins" in harness.get_visible_text(jake) and "+4" not in harness.get_visible_text(jake)


async def test_contest_cannot_be_opposed_after_challenger_is_deleted(jake, bob):
    card = await jake("/contest modifiers:athletics")
    await jake("/character delete")
    assert "has been deleted" in (await bob.click_button(card, "Oppose")).text


async def test_opponent_mention_resolves_to_character(jake, bob):
    card = await bob(f"/contest modifiers:1 opponent:<@{jake.id}> against:athletics")
    assert card.title == "Jake wins · 12 to 10"


async def test_npc_automatic_success_hides_modifier_from_players(harness, jake, raider):
    await raider("/check dc:3 modifiers:claws take:auto character:Raider")
    assert harness.latest_public_message.title == "Automatic success"
    assert "**Automatic success**" in (await jake("/log show")).text


async def test_group_roll_rolls_no_dice_for_automatic_failure(gm, jake):
    await gm("/call pool:+2 threshold:40 who:Jake")
    card = await jake.click_button(jake.harness.latest_public_message, "Roll")
    assert "Automatic failure" in card.text and "3d6" not in card.text


async def test_negative_damage_roll_is_shown_when_degrees_are_secret(jake, raider):
    card = await jake("/check dc:defense modifiers:30 target:Raider damage:1d6-5")
    assert "-2 damage** to vitality points, and 1 more for each degree" in card.text


async def test_initiative_tiebreaker_with_npc_is_omitted_from_player_log(gm, ann, bob):
    await gm("/gm game game:coldsun")
    await ann("/init join", dice="3 3 3")
    await gm("/init add name:Sniper hidden:True", dice="3 3 3  1 1 1  2 2 2")
    assert "A tie" in (await gm("/log show")).text and "A tie" not in (await ann("/log show")).text
    await gm("/init add name:Ghost hidden:True", dice="4 4 4")
    await bob("/init join", dice="4 4 4  6 6 6  1 1 1")
    await gm("/character create name:Rook")
    await gm("/character give character:Rook", player=ann.member)
    await ann("/init join", dice="4 4 4  2 2 2")
    assert (await ann("/log show")).text.count("A tie") == 1


@pytest.mark.parametrize(
    ("options", "expected_message"),
    [
        ("take:10 visibility:me", "your eyes alone"),
        ("visibility:me", "your eyes alone"),
        ("take:10 pressure:True", "under pressure"),
        ("take:10 damage:1/(1-1)", "plain number"),
    ],
)
async def test_secret_defense_errors_do_not_depend_on_modifier(jake, raider, options, expected_message):
    for modifier in ("-20", "+20"):
        await jake.assert_rejected(
            f"/check dc:defense target:Raider modifiers:{modifier} {options}", expected_message
        )


@pytest.mark.parametrize("options", ["dc:defense", "dc:10 damage:3"])
async def test_error_does_not_reveal_missing_npc_stat(gm, jake, options):
    await gm("/character create name:Statue")
    await jake.assert_rejected(f"/check target:Statue {options}", "cannot resolve that against Statue")


async def test_attack_on_npc_logs_dice_and_target_but_not_defense(jake, raider):
    await jake("/check dc:defense modifiers:rifle target:Raider damage:4", dice="6 5 4")
    (entry,) = json.loads(await (await jake("/log export format:json")).message.attachments[0].read())
    assert entry["faces"] == [{"sides": 6, "faces": [6, 5, 4]}]
    assert entry["asked"] == "+5 against Defense, at Raider"
    assert entry["result"] == "20 · Success · 4 damage before degrees"
    assert "15 pips on 3 d6" in (await jake("/log stats")).text
    assert "7 damage to vitality points** · +5 against DC 12, at Raider" in (await raider("/log show")).text


async def test_card_and_log_split_damage_between_tracks(jake, raider):
    await jake("/damage boxes:3")
    card = (await raider("/check dc:10 damage:9 target:Jake character:Raider", dice="4 4 4")).followups
    assert "**9 damage**: 6 to vitality and 3 to wounds" in card.text
    assert "9 damage: 6 to vitality and 3 to wounds" in (await jake("/log show")).text
    assert "2 damage to wound points" in (await jake("/damage boxes:2")).text


async def test_players_do_not_see_npc_damage_split(jake, raider):
    card = await jake("/check dc:10 damage:13 target:Raider", dice="4 4 4")
    assert "**13 damage** to vitality and then wound points" in card.text
    assert "10 to vitality" not in (await jake("/log show")).text
    assert "10 to vitality and 3 to wounds" in (await raider.click_button(card, "View")).text


@pytest.mark.parametrize(
    ("stats", "expected_text"),
    [
        ("Str 14 (+2)", "Str +2"),
        ("Dex: 8 (−1)", "Dex −1"),
        ("Int 14 (2)", "Int +2"),
        ("defense 16 (+6)", "Defense 16"),
        ("Str 14", "Str 14 (+2)"),
        ("vitality 1000", "from 0 to 999"),
        ("vitality 1,000", "from 0 to 999"),
        ("climb +1000", "to 999"),
    ],
)
async def test_stats_parse_ability_scores_and_report_limits(jake, stats, expected_text):
    assert expected_text in (await jake("/character set", stats=stats)).text


async def test_help_examples_start_first_fight(harness, gm, ann):
    await gm("/gm game game:coldsun")
    assert re.findall(r"/\w+(?: create)?", (await ann("/character show")).text) == [
        "/character create",
        "/help",
    ]
    start_page = await ann("/help")
    assert start_page.buttons == ["New GM", "A first fight", "Your data"]
    fight_page = await ann.click_button(start_page, "A first fight")
    for role, command_line in re.findall(r"\*\*(GM|Player):\*\* `(.*)`", fight_page.text):
        user = gm if role == "GM" else ann
        assert (await user(command_line)).message.embeds
    await ann.click_button(harness.tracker, "Join")
    assert (await gm.click_button(harness.tracker, "Start")).title.startswith("Round 1")
    assert "is for Shadowrun" in (await ann("/help topic:first spell")).text

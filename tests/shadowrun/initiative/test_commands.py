import re

import pytest


def parse_order(response):
    """Return the (score, name) pairs in a tracker message."""
    return re.findall(r"` ?(-?\d+)` [*~]*([^*~·\n]*[^*~·\n ])", response.text)


@pytest.fixture
async def tracker(gm, ann, bob):
    """Start a fight of Ann (score 14, 3 passes), Ganger (11, 1) and Bob (9, 2), with Ann acting."""
    await ann("/edge set rating:2")
    await bob("/edge set rating:2")
    await ann("/init join initiative:14 passes:3")
    await bob("/init join initiative:9 passes:2")
    await gm("/init add name:Ganger initiative:11")
    return await gm("/init start")


async def advance_phases(user, count):
    """Run `/init next` `count` times, and return the tracker's title after each."""
    return [(await user("/init next")).title for _ in range(count)]


async def test_example_turn_order_survives_restart(harness, gm, tracker):
    assert tracker.title == "Turn 1 · Pass 1 · Ann"
    await harness.restart_bot()
    assert await advance_phases(gm, 6) == [
        *("Turn 1 · Pass 1 · Ganger", "Turn 1 · Pass 1 · Bob", "Turn 1 · Pass 2 · Ann"),
        *("Turn 1 · Pass 2 · Bob", "Turn 1 · Pass 3 · Ann", "Turn 2 · Pass 1 · Ann"),
    ]
    stale_message = harness.copy_message(harness.tracker)
    assert "after 2 turns (6 seconds)" in (await gm("/init end")).text
    await gm.assert_rejected(gm.click_button(stale_message, "Next"), "has ended")
    assert "Pass" not in harness.get_visible_text(gm)


async def test_join_shows_dice_and_rejoin_does_not_reroll(harness, ann):
    response = await ann("/init join initiative:4", dice="6 5 2 2")
    assert "Initiative 4 + 2 hits = 6\n**6 5** 2 2" in response.text
    await ann("/init remove")
    assert (
        parse_order(await ann("/init join initiative:9")) == [("6", "Ann")] and harness.dice.roll_count == 4
    )
    await ann("/init start")
    assert parse_order(await ann("/init next")) == [("9", "Ann")]
    await ann("/init end")
    assert parse_order(await ann("/init join")) == [("9", "Ann")]


async def test_tracker_is_latest_message_and_mentions_acting_player(harness, gm, ann, bob, tracker):
    assert tracker.mentioned_user_ids == [ann.id]
    stale_message = harness.copy_message(tracker)
    await bob.assert_rejected(bob.click_button(tracker, "Next"), "Ann is acting")
    for user, expected_title, expected_mentions in [
        (ann, "Pass 1 · Ganger", [gm.id]),
        (gm, "Pass 1 · Bob", [bob.id]),
        (bob, "Pass 2 · Ann", [ann.id]),
        (ann, "Pass 2 · Bob", [bob.id]),
        (gm, "Pass 3 · Ann", [ann.id]),
        (ann, "Turn 2 · Pass 1 · Ann", []),
    ]:
        response = await user.click_button(harness.tracker, "Next")
        assert harness.latest_public_message.message.id == harness.tracker.message.id == response.message.id
        assert response.title.endswith(expected_title) and response.mentioned_user_ids == expected_mentions
    await gm.assert_rejected(gm.click_button(stale_message, "Next"), "out of date")


async def test_consecutive_npc_additions_edit_one_tracker(harness, gm):
    tracker_message = (await gm("/init add name:Ganger initiative:5")).followups
    for name in ("Boss", "Dog"):
        assert len((await gm(f"/init add name:{name} initiative:5")).messages) == 1
    assert [name for _, name in parse_order(tracker_message)] == ["Ganger", "Boss", "Dog"]


async def test_tracker_updates_only_for_visible_changes(harness, gm, tracker):
    await gm("/effect add name:Secret modifiers:+2 character:Ganger")
    assert not harness.tracker.message.message.edited_at
    await gm("/damage boxes:3 character:Ganger")
    await gm("/character rename name:Hawk character:Ann")
    assert "Ganger · hurt" in harness.tracker.text and harness.tracker.title.endswith("Hawk")
    await gm("/init set name:Ganger hidden:True")
    assert "Ganger" not in harness.tracker.text


async def test_higher_score_takes_first_phase_until_pass_starts(gm, bob, tracker):
    assert (await gm("/init add name:Cat initiative:20")).title.endswith("Cat")
    assert (await gm("/init set name:Bob score:25")).mentioned_user_ids == [bob.id]


async def test_combatant_incapacitated_while_acting_is_skipped(harness, gm, ann, tracker):
    await ann("/character set stats:body 2")
    await ann("/damage boxes:9")
    assert (
        harness.latest_public_message.title == "Turn 1 · Pass 1 · Ganger"
        and harness.latest_public_message.mentioned_user_ids == [gm.id]
    )
    await gm("/gm undo")
    assert harness.tracker.title.endswith("Ann")


async def test_initiative_options_override_full_sheet_for_one_fight(kestrel):
    response = await kestrel("/init join initiative:11 passes:3")
    assert parse_order(response) == [("11", "Kestrel")] and "3 passes" in response.text
    await kestrel("/init end")
    response = await kestrel("/init join")
    assert parse_order(response) == [("8", "Kestrel")] and "passes" not in response.text


async def test_explicit_sheet_initiative_can_be_removed(kestrel):
    await kestrel("/character set stats:initiative 11")
    await kestrel("/character remove name:initiative")
    assert parse_order(await kestrel("/init join")) == [("8", "Kestrel")]


async def test_acting_hidden_npc_is_named_only_to_gm(harness, gm, ann, tracker):
    await gm("/init add name:Sniper initiative:12 hidden:True")
    assert (await gm("/init next")).followups.title == "Turn 1 · Pass 1 · Sniper"
    await ann.assert_rejected(ann.click_button(harness.tracker, "View"), "Only a GM")
    assert (await gm.click_button(harness.tracker, "View")).title.endswith("Sniper")
    await ann.assert_rejected("/attack target:someone unseen pool:4 damage:4P", "until the GM reveals them")
    assert "Sniper" not in harness.get_visible_text(ann)


async def test_action_delayed_into_next_pass_replaces_that_pass_action(gm, ann, bob, tracker):
    await advance_phases(gm, 2)
    await bob.assert_rejected("/init act", "You hold no action")
    delay_response = await bob("/init delay")
    assert delay_response.title == "Turn 1 · Pass 2 · Ann" and "holding" in delay_response.text
    assert (await bob.click_button(delay_response, "Act now")).title == "Turn 1 · Pass 2 · Bob"
    assert await advance_phases(gm, 2) == ["Turn 1 · Pass 2 · Ann", "Turn 1 · Pass 3 · Ann"]


async def test_delay_button_and_act_command_interrupt_order(ann, tracker):
    assert (await ann.click_button(tracker, "Delay")).title.endswith("Ganger")
    assert (await ann("/init act")).title.endswith("Ann")
    assert (await ann("/init next")).title == "Turn 1 · Pass 1 · Ganger"


async def test_action_button_uses_one_action_and_rejects_duplicate_click(harness, ann, tracker):
    stale_message = harness.copy_message(tracker)
    await ann.click_button(tracker, "Use a Simple Action")
    assert (
        "Actions left: 1 Simple, 1 Free" in tracker.text
        and "Use a Complex Action" not in tracker.menu_actions
    )
    await ann.assert_rejected(
        ann.click_button(stale_message, "Use a Simple Action"), "already been ticked off"
    )
    await ann.click_button(tracker, "Use a Simple Action")
    await ann.click_button(tracker, "Use a Free Action")
    assert "Actions left: none" in tracker.text and tracker.buttons == ["Attack", "Next"]


async def test_join_button_prompts_for_missing_initiative(gm, kestrel, bob):
    tracker = await gm("/init start")
    await gm.assert_rejected(gm.click_button(tracker, "Start"), "Nobody has joined")
    await kestrel.click_button(tracker, "Join")
    await bob.assert_rejected(
        bob.click_button(tracker, "Join", form={"Initiative": "fast"}), "must be a number"
    )
    await bob.click_button(tracker, "Join", form={"Initiative": "10", "Passes": "2"})
    assert parse_order(tracker) == [("10", "Bob"), ("8", "Kestrel")]
    await bob.assert_rejected(bob.click_button(tracker, "Start"), "Only a GM")
    assert (await gm.click_button(tracker, "Start")).title == "Turn 1 · Pass 1 · Bob"


async def test_edge_grants_dice_first_action_and_extra_pass(gm, ann, bob, tracker):
    assert (await bob("/init edge use:first")).title == "Turn 1 · Pass 1 · Bob"
    await bob.assert_rejected("/init edge use:first", "already paid")
    assert parse_order(await bob("/init edge use:dice", dice="6 5  2"))[0] == ("11", "Bob")
    await bob.assert_rejected("/init edge use:pass", "no Edge left")
    assert "4 passes" in (await ann("/init edge use:pass")).text
    await ann.assert_rejected("/init edge use:pass", "more than 4")
    await advance_phases(gm, 2)
    await ann.assert_rejected("/init edge use:dice", "too late")


async def test_extra_pass_is_rejected_if_that_pass_has_ended(gm, tracker):
    await gm("/character set stats:edge 1 character:Ganger")
    await advance_phases(gm, 5)
    await gm.assert_rejected("/init edge use:pass name:Ganger", "no longer act in")


async def test_join_with_edge_applies_rule_of_six(ann):
    await ann("/edge set rating:1")
    response = await ann("/init join initiative:2 edge:True", dice="6 2 2  5")
    assert parse_order(response) == [("4", "Ann")] and "Edge 0/1" in response.text


async def test_numbered_npc_batches_are_deleted_when_fight_ends(gm, ann):
    await ann.assert_rejected("/init add name:Ganger initiative:2", "Only a GM")
    await gm.assert_rejected("/init add name:Ghoul", "Initiative")
    await gm("/init add name:Ganger initiative:2 count:3", dice="3 3  5 5  5 3")
    response = await gm("/init add name:ganger")
    assert parse_order(response) == [
        ("4", "Ganger 2"),
        ("3", "Ganger 3"),
        ("2", "Ganger 1"),
        ("2", "Ganger 4"),
    ]
    await gm("/init add name:Boss stats:reaction 5, intuition 4")
    await gm("/init end")
    assert (await gm("/character list")).followups.embed.description == "**Boss**"


async def test_wounds_reorder_combatants_and_unconscious_are_skipped(gm, bob, tracker):
    await gm("/character set stats:body 2, willpower 2 character:Ganger")
    await gm("/damage boxes:6 character:Ganger")
    await gm("/damage boxes:3 track:stun character:Ganger")
    response = await bob("/init show")
    assert (
        parse_order(response) == [("14", "Ann"), ("9", "Bob"), ("8", "Ganger")]
        and "Ganger · badly hurt" in response.text
    )
    await gm("/damage boxes:3 character:Ganger")
    assert await advance_phases(gm, 2) == ["Turn 1 · Pass 1 · Bob", "Turn 1 · Pass 2 · Ann"]


async def test_removing_or_deleting_acting_combatant_advances_fight(gm, ann, bob, tracker):
    await bob.assert_rejected("/init remove name:Ann", "their own player")
    assert (await ann("/init remove")).title.endswith("Ganger")
    await gm("/character delete character:Ganger")
    assert (await gm("/init show")).title == "Turn 1 · Pass 1 · Bob"


async def test_gm_can_correct_score_and_passes(gm, bob, tracker):
    await bob.assert_rejected("/init set name:Bob score:20", "Only a GM")
    await gm("/init set name:Bob score:12 passes:1")
    assert await advance_phases(gm, 4) == [
        "Turn 1 · Pass 1 · Bob",
        "Turn 1 · Pass 1 · Ganger",
        "Turn 1 · Pass 2 · Ann",
        "Turn 1 · Pass 3 · Ann",
    ]


async def test_public_output_omits_hidden_npc_name(harness, gm, ann, tracker):
    add_response = await gm("/init add name:Sniper initiative:12 hidden:True")
    assert add_response.is_ephemeral and len(add_response.messages) == 1
    assert (await ann("/init next")).title == "Turn 1 · Pass 1 · Someone unseen"
    assert "Sniper" in (await gm("/init show")).followups.text
    assert (await gm("/attack target:Ann pool:4 damage:5P character:Sniper", dice="5 5 2 2")).is_ephemeral
    for command in (
        "/damage boxes:1 character:Sniper",
        "/gm undo",
        "/init set name:Sniper score:3",
        "/character list",
        "/init delay",
        "/init act",
    ):
        await gm(command)
    for command in (
        "/init next",
        "/attack target:Snipe pool:4 damage:5P",
        "/log show",
        "/character show character:Snipe",
    ):
        await ann(command)
    assert "Sniper" not in harness.get_visible_text(ann)
    assert list(await ann.get_suggestions("attack", "target")) == ["Ann", "Bob", "Ganger"]
    assert (await gm("/init set name:Sniper hidden:False")).title.endswith("Sniper")


async def test_full_tracker_fits_in_one_message(gm):
    await gm("/init add initiative:5 count:50 stats:body 3, passes 4", name="_" * 99 + "x")
    await gm.assert_rejected("/init add name:More initiative:5", "50 combatants")
    response = await gm("/init start")
    assert len(response.messages) == 1 and response.text.count("` 5`") == 50 and " 50\n" in response.text


async def test_attack_starts_pass_and_defers_going_first_to_next_pass(gm, ann, bob, tracker):
    await ann("/attack target:Ganger pool:1 damage:1P")
    assert (await bob("/init edge use:first")).title == "Turn 1 · Pass 1 · Ann"
    assert (await advance_phases(gm, 3))[-1] == "Turn 1 · Pass 2 · Bob"


@pytest.mark.parametrize("is_finished", [False, True])
async def test_extra_pass_is_rejected_if_held_action_was_carried_into_it(gm, bob, tracker, is_finished):
    await gm("/init set name:Bob passes:1")
    await advance_phases(gm, 2)
    await bob("/init delay")
    await bob("/init act")
    if is_finished:
        await bob("/init next")
    await bob.assert_rejected("/init edge use:pass", "no longer act in")


async def test_player_character_is_not_batch_template_and_hidden_flag_needs_no_fight(gm, ann):
    await ann("/character create name:Agent 47 stats:edge 5, initiative 9")
    await gm.assert_rejected("/init add name:Agent", "Initiative")
    await gm("/init add name:Agent initiative:5 hidden:True")
    await gm("/init end")
    await gm("/init set name:Agent hidden:False")
    assert (await gm("/roll pool:1 character:Agent")).followups.text.endswith("**Agent**")


async def test_adding_npc_already_in_fight_creates_numbered_copy(gm, tracker):
    await gm("/init add name:Ganger initiative:3")
    response = await gm("/init add name:Ganger 2")
    assert parse_order(response)[1:] == [("11", "Ganger"), ("9", "Bob"), ("3", "Ganger 2"), ("3", "Ganger 3")]
    assert "Initiative 11" in (await gm("/character show character:Ganger")).text
    await gm.assert_rejected("/init add name:Ann initiative:3", "already in the fight")


@pytest.mark.parametrize("defends_first", [False, True])
async def test_ending_fight_keeps_renamed_npc_and_pending_attack(gm, kestrel, defends_first):
    await gm("/init add name:Ganger initiative:5 count:2")
    await gm("/character rename name:Slick character:Ganger 1")
    attack = (await gm("/attack target:Kestrel pool:1 damage:9P character:Ganger 2", dice="5")).followups
    if defends_first:
        await kestrel.click_button(attack, "Defend")
        await gm("/init end")
    else:
        await gm("/init end")
        await kestrel.click_button(attack, "Defend")
    assert (await kestrel.click_button(attack, "Resist")).title == "Kestrel takes 10 Physical"
    assert (await gm("/character list")).followups.embed.description == "**Slick**"


async def test_deleting_acting_combatant_mentions_next_player(gm, ann, bob, tracker):
    await gm("/init next")
    tracker_message = (await gm("/character delete character:Ganger")).followups
    assert tracker_message.title == "Turn 1 · Pass 1 · Bob" and f"<@{bob.id}>" in tracker_message.text


async def test_delay_does_not_restore_used_actions(harness, gm, tracker):
    await gm("/init next")
    await gm.click_button(harness.tracker, "Use a Simple Action")
    for command in ("/init delay", "/init next"):
        await gm(command)
    response = await gm("/init act")
    assert "Pass 2 · Ganger" in response.title and "left: 1 Simple" in response.text


async def test_combatant_with_zero_score_still_rolls_surprise(kestrel, gm):
    await kestrel("/init join")
    await gm("/init add name:Slow initiative:2 stats:body 3, willpower 3")
    await gm("/damage boxes:6 character:Slow")
    assert "Slow" in (await gm("/init surprise ambushers:players")).text


ADD_SQUAD = "/init add name:Guard count:2 squad:True stats:reaction 3, intuition 3, body 3, willpower 3"


async def test_grunt_given_to_player_rolls_surprise_separately(harness, gm, bob):
    await gm(ADD_SQUAD)
    await gm("/character give character:Guard 2", player=bob.member)
    await gm("/init surprise", dice="5")
    assert "Guard 2 · surprised by Guard 1" in harness.tracker.text


async def test_squad_that_cannot_act_rolls_surprise_with_conscious_grunt(kestrel, gm):
    await kestrel("/init join")
    await gm(ADD_SQUAD)
    await gm("/init set name:Guard 1 score:0")
    await gm("/damage boxes:10 character:Guard 2")
    assert "6 dice = Reaction 3 + Intuition 3" in (await gm("/init surprise")).text


async def test_squad_name_is_range_only_while_numbers_are_contiguous(harness, gm):
    await gm("/init add name:Guard count:4 initiative:7 squad:True hidden:True")
    assert "**Guard 1–4** is in sight" in (await gm("/init set name:Guard 2 hidden:False")).text
    await gm("/character delete character:Guard 2")
    assert "Guard 1 and 2 more" in harness.tracker.text


async def test_squad_name_omits_removed_grunt(gm, kestrel):
    await gm("/init add name:Guard count:3 squad:True stats:R 3, I 3")
    await gm("/init remove name:Guard 1")
    await kestrel("/init join")
    assert "**Guard 2–3**" in (await gm("/init surprise")).text
    await gm("/init add name:Guard count:2 squad:True stats:R 3, I 3")
    await gm.assert_rejected(
        "/init remove name:Guard", "more than one squad here. Name one grunt, such as Guard 2"
    )


async def test_public_squad_name_omits_grunt_who_rejoined_hidden(harness, gm, kestrel):
    await gm("/init add name:Guard count:3 squad:True stats:R 3, I 3")
    await gm("/init remove name:Guard 1")
    await gm("/character rename name:Lurker character:Guard 1")
    await gm("/init add name:Lurker hidden:True")
    await gm("/init set name:Guard 2 score:9")
    assert "**Guard 2–3** is corrected" in harness.tracker.text
    await kestrel("/init join")
    await gm("/init surprise")
    assert "Lurker" not in harness.get_visible_text(kestrel)


@pytest.mark.parametrize(
    ("hidden_name", "expected_name"), [("Guard 1", "Guard 2–3"), ("Guard 3", "Guard 1–2")]
)
async def test_public_tracker_omits_hidden_member_of_acting_squad(harness, gm, hidden_name, expected_name):
    await gm("/init add name:Guard count:3 squad:True stats:R 3, I 3")
    await gm(f"/init remove name:{hidden_name}")
    await gm(f"/init add name:{hidden_name} hidden:True")
    await gm("/init start")
    assert harness.tracker.title.endswith(expected_name)
    assert "View" not in harness.tracker.buttons
    await gm("/character create name:Dummy stats:B 3, R 3")
    await gm("/attack target:Dummy pool:6 damage:5P character:Guard 2")
    assert "1 of 2 have acted" in harness.tracker.text


async def test_public_removal_notice_omits_hidden_squad_member(harness, gm, kestrel):
    await kestrel("/init join")
    await gm("/init add name:Guard count:3 squad:True stats:R 3, I 3")
    await gm("/init remove name:Guard 3")
    await gm("/init add name:Guard 3 hidden:True")
    assert "**Guard 1–2** leaves the fight" in (await gm("/init remove name:Guard")).text


async def test_notice_that_npc_keeps_its_roll_is_shown_only_to_gm(harness, gm, ann):
    await gm("/character create name:Boss stats:reaction 4, intuition 3")
    await gm("/init join character:Boss")
    assert "keeps this turn's roll" in (await gm("/init join character:Boss")).text
    assert "keeps this turn's roll" not in harness.get_visible_text(ann)

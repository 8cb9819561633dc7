"""Values that a GM enters or stores for an NPC are visible only to GMs."""

import discord
import pytest

from tests.chummer_builders import build_save


@pytest.mark.parametrize(
    "command_line",
    [
        "/character set stats:body 9",
        "/character quality name:Guts",
        "/character weapon name:Claw pool:9 damage:9P",
        "/character remove name:Dodge",
        "/character show",
        "/character budget",
        "/character delete",
        "/edge set rating:4",
    ],
)
async def test_gm_sheet_commands_default_to_last_created_npc(harness, gm, bob, command_line):
    await gm("/character create name:Fixer")
    await gm("/character create name:Nyx stats:dodge 1")
    previous_text = harness.get_visible_text(bob)
    await harness.restart_bot()
    assert (await gm(command_line)).title.startswith("Nyx")
    assert harness.get_visible_text(bob) == previous_text


async def test_gm_sheet_commands_default_to_last_named_or_selected_character(gm, kestrel):
    await gm("/edge set rating:1")  # With no NPC at the table, this is the GM's own character.
    await gm("/character import", file=("moth.chum", build_save()))
    assert (await gm("/character set stats:body 9")).title == "Möth · updated"
    await gm("/init add name:Nyx initiative:5")
    await gm("/character set stats:body 2 character:Kestrel")
    assert (await gm("/character set stats:body 9")).title == "Nyx · updated"
    await gm("/roll pool:1 character:Möth")
    assert (await gm("/character set stats:body 8")).title == "Möth · updated"
    await gm("/character use character:Gem")
    assert (await gm("/character set stats:body 8")).title == "Gem · updated"


async def test_gm_sheet_commands_do_not_implicitly_create_public_character(gm):
    await gm.assert_rejected("/character set stats:body 9", "/character create")
    await gm("/character create name:Fixer")
    await gm("/init add name:Ganger initiative:5 count:2")
    await gm("/init end")
    await gm.assert_rejected("/edge set rating:4", "in the command")


@pytest.mark.parametrize("hidden", [True, False])
async def test_npc_attack_shows_only_values_needed_to_resist(harness, gm, kestrel, hidden):
    await gm(f"/init add name:Sniper initiative:9 hidden:{hidden}")
    await gm("/character weapon name:Barrett pool:2 damage:13P ap:-4")
    response = (await gm("/attack target:Kestrel character:Sniper", dice="5 5")).followups
    assert "at range" in response.text
    await kestrel.click_button(response, "Defend")
    assert "Damage **15** Physical, against Ballistic armour 4" in response.text
    await kestrel.click_button(response, "Resist")
    await kestrel("/log show")
    exported_log = (await (await kestrel("/log export")).message.attachments[0].read()).decode()
    assert not any(secret in harness.get_visible_text(kestrel) for secret in ("Barrett", "13", "AP"))
    assert "Barrett" not in exported_log
    assert "Barrett · 13P · AP −4" in (await gm.click_button(response, "View")).text


async def test_npc_extended_test_is_gm_only_until_revealed(harness, gm, ann):
    await gm("/character create name:Spider stats:edge 2")
    previous_text = harness.get_visible_text(ann)
    start_response = await gm("/extended start name:Trace pool:2 threshold:9 interval:1h character:Spider")
    first_roll = await gm.click_button(start_response, "Roll", dice="5 2")
    await gm.click_button(first_roll, "Reroll misses", dice="5")
    await gm("/gm undo")
    second_roll = await gm("/extended roll name:Trace", dice="5 5")
    assert "**3/9**" in second_roll.text and harness.get_visible_text(ann) == previous_text
    assert "Nothing has been rolled" in (await ann("/log show")).text
    revealed_card = (await gm.click_button(second_roll, "Reveal")).followups
    assert (
        not revealed_card.is_ephemeral and "Trace" in revealed_card.text and "**3/9**" in revealed_card.text
    )
    assert (await gm.click_button(revealed_card, "Roll")).is_ephemeral


async def test_player_can_reuse_name_of_npc_extended_test(gm, ann):
    await gm("/character create name:Spider")
    await gm("/extended start name:Trace pool:2 threshold:9 interval:1h character:Spider")
    await ann("/extended start name:Trace pool:2 threshold:4 interval:1h")
    assert "**0/4**" in (await ann("/extended roll name:Trace")).text
    assert "**0/9**" in (await gm("/extended roll name:Trace")).text
    assert "**0/4**" in (await gm("/extended roll name:Trace (player)")).text


async def test_player_can_reuse_name_of_hidden_npc(harness, gm, ann, bob):
    await gm("/init add name:Bob initiative:9 hidden:True")
    await gm("/init add name:Sniper initiative:9 hidden:True")
    assert (await bob("/edge set rating:2")).title == "Bob · Edge 2/2"
    assert (await ann("/character create name:Sniper stats:body 2")).title == "Sniper · created"
    assert (await bob("/attack target:Sniper pool:1 damage:1P", dice="5")).title.endswith("attacks Sniper")
    assert (await gm("/character set stats:body 9 character:Sniper")).is_ephemeral
    assert list(await gm.get_suggestions("damage", "character", "sni")) == ["Sniper", "Sniper (player)"]
    assert "Physical 1/9" in (await gm("/damage boxes:1 character:Sniper (player)")).text
    await gm.assert_rejected("/init set name:Sniper hidden:False", "/character rename")
    await gm.assert_rejected(gm("/character give character:Sniper", player=bob.member), "/character rename")


async def test_adding_hidden_npcs_and_copies_posts_nothing(harness, gm, ann):
    await gm("/character create name:Sniper stats:initiative 9")
    previous_text = harness.get_visible_text(ann)
    await gm("/init add name:Sniper count:2 hidden:True")
    assert "Sniper 4 · hidden" in (await gm("/init add name:Sniper count:2")).text
    await gm("/init add name:Sniper 1")
    await gm("/gm undo")
    assert harness.get_visible_text(ann) == previous_text


COMMANDS_WITH_NPC_STATS = [
    "/roll pool:13 character:Boss",
    "/opposed pool:13 character:Boss",
    "/opposed pool:2 against:13 opponent:Boss",
    "/contest modifiers:2 against:13 opponent:Boss",
    "/teamwork pool:13 character:Boss",
    "/attack target:Kestrel pool:13 damage:5P character:Boss",
    "/init add name:Ganger initiative:5 passes:3",
    "/init join initiative:5 passes:3 character:Boss",
    "/init set name:Boss passes:3",
    "/init edge use:pass name:Boss",
]


@pytest.mark.parametrize("command_line", COMMANDS_WITH_NPC_STATS)
async def test_npc_stats_get_ephemeral_reply_and_redacted_public_message(gm, kestrel, command_line):
    await gm("/init add name:Boss initiative:8 stats:edge 2")
    await gm("/init start")
    response = await gm(command_line)
    assert response.is_ephemeral and not response.options_are_public
    assert not response.followups.is_ephemeral and "13" not in response.followups.text


@pytest.mark.parametrize("is_permission_cached", [True, False])
async def test_followup_is_used_when_bot_cannot_post_in_channel(harness, gm, is_permission_cached):
    await gm("/character create name:Boss")
    if is_permission_cached:
        await harness.env.bot.get_channel(harness.channel.id).set_permissions(
            harness.env.bot.get_guild(harness.guild.id).me, send_messages=False
        )
        await harness.env.settle()
    else:
        harness.env.inject_error("POST", "/channels/*", status=403, code=50001)
    response = await gm("/roll pool:2 character:Boss")
    assert response.is_ephemeral
    assert [message.id for message in response.result.followups] == [response.followups.message.id]


async def test_turn_started_in_linked_thread_pings_in_parent_channel(harness, gm, ann):
    thread = await harness.create_thread(discord.ChannelType.private_thread)
    await gm("/gm link", channel=thread)
    await ann("/init join initiative:5")
    await gm("/init start", channel=thread)
    ping_channel_ids = [
        message.channel_id for message in harness.list_messages() if f"<@{ann.id}>" in message.content
    ]
    assert ping_channel_ids == [harness.channel.id]


async def test_gm_own_character_does_not_receive_npc_stats(gm):
    await gm("/character create name:Boss")
    await gm("/init join initiative:8")
    assert (await gm("/character set stats:body 9")).title == "Boss · updated"
    await gm("/character delete")
    await gm.assert_rejected("/character set stats:body 9", "has gone")


async def test_gm_import_replaces_player_sheet_only_with_character_option(gm, ann):
    await ann("/character import", file=("moth.chum", build_save()))
    await gm.assert_rejected(
        gm("/character import", file=("moth.chum", build_save())), "is a player's character"
    )
    assert (
        await gm("/character import character:Möth", file=("moth.chum", build_save()))
    ).title == "Möth · updated"


async def test_hidden_npc_with_guessed_name_opposes_without_showing_dice(gm, ann):
    await gm("/init add name:Sniper initiative:9 hidden:True stats:intuition 1, perception 1")
    response = await gm.click_button(
        await ann("/opposed pool:1 opponent:Sniper"), "Oppose", form={"answer": "perception"}
    )
    assert response.text.endswith("**Sniper** · 0 hits")


async def test_npc_edge_use_is_hidden_from_players(harness, gm, ann):
    await gm("/init add name:Boss initiative:2 stats:edge 2")
    await gm("/init edge use:dice name:Boss")
    await gm.click_button((await gm("/roll pool:1 character:Boss")).followups, "Reroll misses")
    await ann("/log show")
    assert "Edge" not in harness.get_visible_text(ann)


@pytest.mark.parametrize(("pool", "dice"), [("0", ""), ("2", "6 6"), ("2", "6 2")])
async def test_npc_edge_buttons_do_not_reveal_pool_size(harness, gm, pool, dice):
    await gm("/character create name:Thug stats:edge 2")
    await gm("/roll character:Thug", pool=pool, dice=dice)
    card = harness.latest_public_message
    assert card.buttons == ["View", "Reroll misses", "Add Edge dice"]
    if "2" not in dice:
        await gm.assert_rejected(gm.click_button(card, "Reroll misses"), "no Edge was spent")
    response = await gm.click_button(card, "Add Edge dice", dice="5 5")
    assert response.title == f"{dice.count('6') + 2} hits"

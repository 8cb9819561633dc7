"""One table in several channels. `harness.channel` is the table's own channel."""

import discord
import pytest

ATTACK_COMMAND = "/attack target:Kestrel pool:2 damage:5P"


async def create_linked_channel(harness, name, excluded_user=None):
    overwrites = (
        {excluded_user.member: discord.PermissionOverwrite(view_channel=False)} if excluded_user else {}
    )
    channel = harness.guild.create_text_channel(name, overwrites=overwrites)
    await harness.env.settle()
    assert (await run_link(harness.gm, channel, harness.channel)).title == "Channel linked"
    return channel


def run_link(user, channel, target):
    """Run /gm link in `channel`. `FakeUser` cannot pass an option named `channel`."""
    return user._run_interaction(user.member.slash(channel, "gm link", channel=target), None)


def list_public_channel_ids(response):
    return {message.channel_id for message in response.messages if not message.ephemeral}


async def delete_channel(harness, channel):
    harness.env.backend.delete_channel(channel.id)
    await harness.env.settle()


@pytest.fixture
async def legwork(harness, gm):
    return await create_linked_channel(harness, "legwork")


@pytest.fixture
async def backroom(harness, gm, ann):
    """A linked channel that Ann cannot see."""
    return await create_linked_channel(harness, "backroom", ann)


async def test_link_shares_table_and_suspends_own_game(harness, gm, kestrel):
    channel = harness.guild.create_text_channel("legwork")
    await kestrel("/character create name:Moth stats:edge 1", channel=channel)
    card = await kestrel("/roll pool:2", dice="1 2", channel=channel)
    assert "own game waits" in (await run_link(gm, channel, harness.channel)).text
    await harness.restart_bot()
    assert "Edge 2/3" in (await kestrel("/edge spend", channel=channel)).text
    await kestrel.assert_rejected(
        kestrel.click_button(card, "Reroll misses"), "before this channel was linked"
    )
    await kestrel.assert_rejected(kestrel("/gm link linked:False", channel=channel), "Only a GM")
    await gm("/gm link linked:False", channel=channel)
    assert "Edge 0/1" in (await kestrel.click_button(card, "Reroll misses")).text


async def test_link_requires_gm_of_both_tables(harness, gm, ann):
    channel = harness.guild.create_text_channel("legwork")
    await ann("/gm claim", channel=channel)
    await ann.assert_rejected(run_link(ann, channel, harness.channel), "Only a GM of that channel's table")
    await gm.assert_rejected(run_link(gm, channel, harness.channel), "GM of its own")
    await gm.assert_rejected("/gm link linked:False", "not linked")


async def test_links_form_no_chain_or_cycle(harness, gm, kestrel, legwork):
    third, other = (harness.guild.create_text_channel(name) for name in ("third", "other"))
    await run_link(gm, third, legwork)
    await gm("/gm claim", channel=other)
    await gm.assert_rejected(run_link(gm, harness.channel, legwork), "already plays")
    await gm.assert_rejected(run_link(gm, harness.channel, other), "Unlink them first")
    await gm.assert_rejected(run_link(gm, legwork, other), "linked to another table")
    await gm("/gm link linked:False", channel=legwork)
    assert "Kestrel" in (await kestrel("/character list", channel=third)).text


async def test_threads_follow_linked_channel(harness, gm, kestrel, bob, backroom):
    public_thread = await harness.create_thread(discord.ChannelType.public_thread, backroom)
    private_thread = await harness.create_thread(discord.ChannelType.private_thread, backroom)
    await gm("/gm link", channel=private_thread)
    await bob("/roll pool:1 label:Bribe", channel=public_thread)
    await bob("/roll pool:1 label:Betrayal", channel=private_thread)
    log_text = (await bob("/log show")).text
    assert "Bribe" in log_text and "Betrayal" in log_text
    assert "Nothing has been rolled" in (await kestrel("/log show")).text


async def test_log_omits_unseen_channels(harness, gm, ann, bob, legwork, backroom):
    await bob("/roll pool:1 label:Bribe", channel=legwork)
    await bob("/roll pool:2 label:Betrayal", channel=backroom)
    log_text = (await ann("/log show")).text
    assert "Bribe" in log_text and "Betrayal" not in log_text
    assert "1 six-sided die" in (await bob("/log stats")).text
    assert "3 six-sided dice" in (await bob("/log stats", channel=backroom)).text
    await gm("/gm link linked:False", channel=backroom)
    assert "Betrayal" in (await bob("/log show")).text
    await delete_channel(harness, backroom)
    assert "Betrayal" not in (await bob("/log show")).text
    assert "Betrayal" in (await gm("/log show")).text


async def test_tracker_and_pings_stay_in_fight_channel(harness, gm, ann, bob, legwork):
    await ann("/init join initiative:9", channel=legwork)
    assert (await bob("/init join initiative:5")).is_ephemeral
    assert "Bob" in harness.tracker.text
    response = await gm("/init start")
    assert response.mentioned_user_ids == [ann.id] and list_public_channel_ids(response) == {legwork.id}
    assert not list_public_channel_ids(await bob("/init show"))
    assert harness.tracker.message.channel_id == legwork.id
    assert list_public_channel_ids(await gm("/init end")) == {legwork.id}


async def test_unseen_fight_and_roll_are_withheld(harness, gm, kestrel, bob, backroom):
    await bob("/init join initiative:9", channel=backroom)
    await gm("/init start", channel=backroom)
    await bob(ATTACK_COMMAND, dice="5 5", channel=backroom)
    assert "Nothing" in (await kestrel("/waiting")).text
    for command_line in ("/init show", "/init next", "/init join initiative:3"):
        await kestrel.assert_rejected(command_line, "in another channel")
    previous_text = harness.get_visible_text(kestrel)
    await gm.click_button(await gm("/waiting"), "Resolve")
    assert list_public_channel_ids(await gm("/gm undo")) == {backroom.id}
    assert harness.get_visible_text(kestrel) == previous_text


async def test_amendment_and_its_undo_stay_in_roll_channel(gm, bob, backroom):
    await bob("/roll pool:2", channel=backroom)
    response = await bob("/amend dice:1 reason:smartlink")
    assert response.is_ephemeral and list_public_channel_ids(response) == {backroom.id}
    assert list_public_channel_ids(await gm("/gm undo")) == {backroom.id}


async def test_table_outlives_deleted_own_channel(harness, gm, kestrel, legwork):
    await kestrel("/init join initiative:9")
    await delete_channel(harness, harness.channel)
    assert list_public_channel_ids(await kestrel("/init show", channel=legwork)) == {legwork.id}
    await gm.click_button(await gm("/gm link linked:False", channel=legwork), "Link again")
    assert "Kestrel" in (await kestrel("/character list", channel=legwork)).text


async def test_manage_channels_in_linked_channel_cannot_add_gm(harness, gm, ann):
    overwrites = {ann.member: discord.PermissionOverwrite(manage_channels=True)}
    channel = harness.guild.create_text_channel("legwork", overwrites=overwrites)
    await run_link(gm, channel, harness.channel)
    await ann.assert_rejected(ann("/gm add", channel=channel, member=ann.member), "table's own channel")
    assert (await ann("/gm link linked:False", channel=channel)).title == "Channel unlinked"


async def test_privacy_covers_waiting_game_once(harness, gm, kestrel):
    channel = harness.guild.create_text_channel("legwork")
    for name in ("Moth", "Wren"):
        await kestrel(f"/character create name:{name}", channel=channel)
    await run_link(gm, channel, harness.channel)
    assert "Characters: 3" in (await kestrel("/privacy show", channel=channel)).text
    await kestrel.click_button(await kestrel("/privacy delete", channel=channel), "Delete")
    assert str(kestrel.id) not in str(harness.dump_database())


async def test_log_is_filtered_by_session(gm, ann):
    await ann("/roll pool:1 label:Before")
    await gm("/session start")
    for _ in range(11):
        await ann("/roll pool:1 label:During")
    await gm("/session end")
    await ann("/roll pool:1 label:After")
    assert list(await ann.get_suggestions("log export", "session")) == ["Session 1"]
    first_page = await ann("/log show session:1")
    assert first_page.text.count("During") == 10
    last_page = await ann.click_button(first_page, "Older")
    assert last_page.text.count("During") == 1 and last_page.buttons == ["Newest"]
    assert (await ann.click_button(last_page, "Newest")).text.count("During") == 10
    (attachment,) = (await ann("/log export session:last")).message.attachments
    assert len((await attachment.read()).splitlines()) == 12
    await ann.assert_rejected("/log show session:7", "game session")


async def test_public_session_cards_omit_unseen_channel(harness, gm, kestrel, bob, backroom):
    await gm("/session start")
    await gm("/init add name:Ganger initiative:5", channel=backroom)
    await bob("/init join initiative:9", channel=backroom)
    await gm("/init start", channel=backroom)
    await bob("/roll pool:3 label:Betrayal", channel=backroom)
    await gm("/damage boxes:11 character:Kestrel", channel=backroom)
    recap_text = (await bob("/session recap", channel=backroom)).text
    assert all(word in recap_text for word in ("Ganger", "Betrayal", "Kestrel"))
    assert "Nothing to tell" in (await bob("/session recap")).text
    assert "Pass 1" not in (await gm("/session start")).text


@pytest.mark.parametrize(
    "command_line",
    [
        "/init join character:Dragon",
        "/init add name:Dragon hidden:False",
        "/roll pool:3 character:Dragon",
        "/call pool:body who:Dragon",
        "/opposed pool:3 opponent:Dragon",
    ],
)
async def test_restricted_channel_introduces_npc_only_there(harness, gm, kestrel, backroom, command_line):
    await gm("/character create name:Dragon stats:body 9, reaction 5, intuition 5")
    assert "Dragon" in (await gm(command_line, channel=backroom)).text
    await harness.restart_bot()
    assert "Dragon" not in await kestrel.get_suggestions("attack", "target")
    await kestrel("/character show character:Dragn")
    await gm("/roll pool:3 character:Dragon visibility:blind")
    await gm("/call pool:body who:NPCs")
    assert "Dragon" not in harness.get_visible_text(kestrel)
    await gm("/roll pool:3 character:Dragon")
    assert "Dragon" in harness.get_visible_text(kestrel)


async def test_restricted_fight_names_its_npcs_to_its_viewers(harness, gm, kestrel, bob, backroom):
    await gm("/init add name:Dragon initiative:9", channel=backroom)
    await gm("/init start", channel=backroom)
    assert f"<#{backroom.id}>" in (await gm("/init add name:Drake initiative:5")).text
    assert "Dragon" in harness.tracker.text and "Drake" in harness.tracker.text
    assert {"Dragon", "Drake"} <= set(await bob.get_suggestions("attack", "target"))
    assert list(await kestrel.get_suggestions("attack", "target")) == ["Kestrel"]


async def test_extended_test_stays_in_its_channel(harness, gm, kestrel, backroom):
    start_command = "/extended start name:Betrayal pool:6 threshold:30 interval:1 hour character:Kestrel"
    await gm(start_command, channel=backroom)
    assert list_public_channel_ids(await gm("/extended roll name:Betrayal", dice="5 5")) == {backroom.id}
    await gm("/extended list")
    assert "As you see them" in harness.get_visible_text(gm)
    for command_line in ("/session start", "/extended set name:Betrayal hits:1"):
        await gm(command_line)
    await kestrel("/extended list")
    await gm("/extended stop name:Betrayal")
    await gm("/gm undo")
    assert "Betrayal" not in harness.get_visible_text(kestrel)

import discord

from tests.harness import Response, start_harness
from tests.scripted_dice import ScriptedDice

PRIVATE_THREAD = discord.ChannelType.private_thread
PUBLIC_THREAD = discord.ChannelType.public_thread


async def test_gm_claim_add_and_remove_enforce_permissions(harness, gm, ann, bob):
    manager = harness.create_user("Mod", manage_channels=True)
    await ann.assert_rejected("/gm claim", "already has a GM")
    await ann.assert_rejected(ann("/gm add", member=ann.member), "Manage Channels")
    await manager.assert_rejected("/gm rules preset:sr4", "Only a GM")
    assert not (await manager("/gm add", member=ann.member)).is_ephemeral
    await ann("/gm remove", member=gm.member)
    await gm.assert_rejected("/gm undo", "Only a GM")
    await ann.assert_rejected(ann("/gm remove", member=bob.member), "not a GM")


async def test_only_public_thread_shares_parent_table(harness, gm, ann):
    await ann("/edge set rating:3")
    forum = harness.guild.create_forum_channel("games")
    posts = [await harness.create_thread(PUBLIC_THREAD, forum) for _ in range(2)]
    await ann("/edge set rating:1", channel=posts[0])
    assert "Edge 3/3" in (await ann("/edge show", channel=await harness.create_thread(PUBLIC_THREAD))).text
    for channel in (
        posts[1],
        await harness.create_thread(PRIVATE_THREAD),
        harness.guild.create_text_channel("other"),
    ):
        assert "No player" in (await ann("/edge show", channel=channel)).text


async def test_private_thread_inherits_parent_gms_and_can_be_linked(harness, gm, ann):
    await ann("/edge set rating:3")
    thread = await harness.create_thread(PRIVATE_THREAD)
    await ann("/edge set rating:1", channel=thread)
    assert "Edge 1/1" in (await gm("/edge refresh", channel=thread)).text
    await gm.assert_rejected("/gm link", "private thread")
    await ann.assert_rejected(ann("/gm link", channel=thread), "Only a GM")
    await gm("/gm link", channel=thread)
    await harness.restart_bot()
    assert "Edge 2/3" in (await ann("/edge spend", channel=thread)).text
    await gm("/gm link linked:False", channel=thread)
    assert "Edge 1/1" in (await ann("/edge show", channel=thread)).text


async def test_dm_user_is_gm_and_creates_no_npcs(ann):
    user = ann.member.user
    await user.slash("character create", name="Moth", stats="edge 2, agility 3")
    assert "**Moth** · Edge 1/2" in Response(await user.slash("roll", pool="agility", edge=True)).text
    assert "Edge 2/2" in Response(await user.slash("edge refresh")).text
    await user.slash("init add", name="Ganger", initiative=5)
    assert "**Moth**" in Response(await user.slash("roll", pool="3", visibility="blind")).text


async def test_reset_requires_confirmation_keeps_settings_and_is_undoable(harness, gm, kestrel):
    await gm("/gm rules preset:sr4")
    await kestrel.assert_rejected("/gm reset", "Only a GM")
    prompt = await gm("/gm reset")
    stale_message = harness.copy_message(prompt)
    await gm.click_button(prompt, "Reset")
    assert harness.execute_sql("SELECT kind FROM state") == [("setup",), ("shadowrun.preset",)]
    await gm.assert_rejected(gm.click_button(stale_message, "Reset"), "already answered")
    await gm("/gm undo")
    assert "Kestrel" in (await kestrel("/character list")).text


async def test_one_process_serves_guilds_on_multiple_shards(tmp_path):
    async with start_harness(
        tmp_path / "edgewise.db", ScriptedDice(default_face=5), shard_count=4
    ) as harness:
        for shard_id in range(4):
            guild = harness.env.create_guild(shard_id=shard_id)
            player = guild.add_member(harness.ann.member.user)
            channel = guild.create_text_channel("table")
            assert (
                Response(await player.slash(channel, "roll", pool=str(shard_id + 2))).title
                == f"{shard_id + 2} hits"
            )

import pytest

from bot.store.store import GRACE_PERIOD_SECONDS
from tests.harness import MAGE_STATS
from tests.scripted_dice import build_pool_faces


async def test_delete_removes_user_data_from_all_tables_and_undo_history(harness, gm, kestrel, bob):
    other_channel = harness.guild.create_text_channel("other")
    await bob("/edge set rating:2")
    await kestrel("/gm claim", channel=other_channel)
    await kestrel("/roll pool:2", channel=other_channel)
    for command_line in (
        "/init join",
        "/extended start name:Lock pool:3 threshold:5 interval:1h",
        "/extended roll",
        "/edge burn",
    ):
        await kestrel(command_line)
    await bob("/init join initiative:3")
    await gm("/init start")
    await gm("/damage boxes:1 character:Kestrel")
    await bob("/attack target:Kestrel pool:1 damage:5P", dice="5")
    await bob("/edge spend")
    assert (
        "Characters: 1\nExtended tests: 1\nTables where you are a GM: 1\n"
        "Unanswered previews and questions: 1\n"
        "Sheets in your library: 0\nRoll log: 3 entries" in (await kestrel("/privacy show")).text
    )

    prompt = await kestrel("/privacy delete")
    await bob.assert_rejected(bob.click_button(harness.copy_message(prompt), "Delete"), "someone else's")
    await kestrel.click_button(prompt, "Delete")
    database_dump = str(harness.dump_database())
    assert str(kestrel.id) not in database_dump
    assert "Kestrel" not in database_dump
    assert "Ann" not in database_dump
    assert not any(
        b"Kestrel" in wal_path.read_bytes() for wal_path in harness.database_path.parent.glob("*-wal")
    )
    assert "Back to Bob: Edge 2/2" in (await gm("/gm undo")).text
    assert "/attack" in (await gm("/gm undo")).text and "Kestrel" not in str(harness.dump_database())
    assert harness.tracker.title == "Turn 1 · Pass 1 · Bob"
    while harness.dump_database()["steps"]:
        assert (await gm("/gm undo")).title == "Undone"
        assert str(kestrel.id) not in str(harness.dump_database())
        assert "Kestrel" not in str(harness.dump_database())
    assert "No player" in (await gm("/edge show")).text


async def test_guild_data_is_deleted_after_grace_period_unless_bot_rejoins(harness, ann):
    await ann("/edge set rating:2")
    await ann.member.user.slash("edge set", rating=1)
    store = harness.env.bot.store

    async def run_guild_cleanup(guild_ids, timestamp):
        await store.sync_guild_memberships(guild_ids, timestamp)
        await store.delete_departed_guilds(timestamp)

    await run_guild_cleanup([harness.guild.id], 0)
    await run_guild_cleanup([], 0)
    await run_guild_cleanup([harness.guild.id], 1)
    await run_guild_cleanup([], GRACE_PERIOD_SECONDS)
    await run_guild_cleanup([], 2 * GRACE_PERIOD_SECONDS - 1)
    assert "Edge 2/2" in (await ann("/edge show")).text
    await ann("/roll pool:1")  # Commands work without the bot member, and using them retains the data.
    await run_guild_cleanup([], 9 * GRACE_PERIOD_SECONDS)
    assert "Edge 2/2" in (await ann("/edge show")).text
    await run_guild_cleanup([harness.guild.id], 0)
    await run_guild_cleanup([], 2 * GRACE_PERIOD_SECONDS)
    await run_guild_cleanup([], 3 * GRACE_PERIOD_SECONDS - 1)
    assert "Edge 2/2" in (await ann("/edge show")).text
    await run_guild_cleanup([], 3 * GRACE_PERIOD_SECONDS)
    assert "No player" in (await ann("/edge show")).text
    assert harness.execute_sql("SELECT guild_id FROM tables") == [(None,)]
    assert len(harness.dump_database()["steps"]) == 1


async def test_guild_outage_is_not_recorded_as_departure(harness, ann):
    await ann("/edge set rating:2")
    for event_fields, expected_departure_count in (({"unavailable": True}, 0), ({}, 1)):
        harness.env.backend.emit("GUILD_DELETE", {"id": str(harness.guild.id), **event_fields})
        await harness.env.settle()
        await harness.env.advance_time(3600)
        assert len(harness.execute_sql("SELECT * FROM departures")) == expected_departure_count


async def test_deletion_keeps_other_players_log_entries(harness, gm, kestrel):
    await kestrel.click_button(await gm("/opposed pool:1 label:Gem's plan"), "Oppose", form={"answer": "1"})
    await gm("/roll pool:1 character:Kestrel")
    await gm.click_button(await gm("/privacy delete"), "Delete")
    assert (await kestrel("/log show")).text.count("**Kestrel**") == len(harness.dump_database()["log"]) == 2
    assert str(gm.id) not in str(harness.dump_database()) and "Gem" not in str(harness.dump_database())


async def test_sole_gm_is_warned_before_deletion(harness, gm, ann):
    assert f"only GM in <#{harness.channel.id}>" in (await gm("/privacy delete")).text
    await gm("/gm add", member=ann.member)
    assert "only GM" not in (await gm("/privacy delete")).text


async def test_long_log_is_deleted_in_separately_saved_chunks(harness, ann, bob, monkeypatch):
    monkeypatch.setattr("bot.store.log.CHUNK_SIZE", 2)
    for user in (ann, bob) * 4:
        await user("/roll pool:1")
    database = harness.env.bot.store.database
    entry_counts = []
    save_writes = database.save_writes

    async def save_and_count_entries(writes):
        await save_writes(writes)
        entry_counts.append(len(harness.dump_database()["log"]))

    assert "4 entries" in (await ann("/privacy show")).text
    monkeypatch.setattr(database, "save_writes", save_and_count_entries)
    await ann.click_button(await ann("/privacy delete"), "Delete")
    assert entry_counts == [8, 8, 7, 6, 5, 4], (
        "two saves leave the log unchanged, then one save per log chunk"
    )


async def test_partial_deletion_reports_failure(harness, ann, caplog):
    other_channel = harness.guild.create_text_channel("other")
    for channel in (harness.channel, other_channel):
        await ann("/edge set rating:2", channel=channel)
    harness.execute_sql(
        f"CREATE TRIGGER full BEFORE DELETE ON state WHEN old.table_id = {other_channel.id}"
        " BEGIN INSERT INTO facts VALUES (random(), zeroblob(1e6)); END"
    )
    await harness.env.bot.store.database.execute_sql("PRAGMA max_page_count = 100")
    response = await ann.click_button(await ann("/privacy delete"), "Delete")
    assert "could not finish" in response.text and "Nothing was changed" not in response.text
    assert harness.execute_sql("SELECT DISTINCT table_id FROM state") == [(other_channel.id,)]
    caplog.clear()


async def delete_data(user):
    await user.click_button(await user("/privacy delete"), "Delete")


@pytest.fixture
async def wire(bob):
    stats = "body 3, reaction 3, intuition 3, willpower 3, charisma 3, armor 2/2"
    await bob("/character create name:Wire", stats=f"{stats}, {MAGE_STATS}")
    return bob


async def test_reset_can_be_undone_after_one_player_deletes_their_data(harness, gm, kestrel, wire):
    await gm("/character create name:Boss stats:body 9")
    await wire("/cast spell:Armor target:Kestrel", dice=build_pool_faces((3, 10), (6, 6)))
    await gm.click_button(await gm("/gm reset"), "Reset")
    await delete_data(wire)
    assert str(wire.id) not in str(harness.dump_database()) and "Wire" not in str(harness.dump_database())
    assert "took back /gm reset" in (await gm("/gm undo")).text
    assert "BOD 9" in await gm.get_sheet_text("/character show character:Boss")
    assert "Armour 8/6" in await kestrel.get_sheet_text() and "Wire" not in str(harness.dump_database())


async def test_undo_after_deletion_keeps_transferred_character(harness, gm, kestrel, wire):
    await gm("/character give character:Wire", player=kestrel.member)
    await delete_data(wire)
    await gm("/gm undo")
    assert "Wire" in (await kestrel("/character list")).text
    assert str(wire.id) not in str(harness.dump_database())


async def test_deletion_during_fight_removes_only_that_player(harness, gm, kestrel, wire):
    await wire("/init join initiative:12")
    await kestrel("/init join")
    await gm("/init add name:Boss initiative:2")
    await gm("/init start")
    await wire("/cast spell:Armor target:Kestrel", dice=build_pool_faces((3, 10), (6, 6)))
    blast_card = (await gm("/attack target:Wire, Kestrel pool:1 damage:10P (-1/m) character:Boss")).followups
    group_roll_card = await gm("/call pool:intuition")
    await delete_data(wire)
    assert str(wire.id) not in str(harness.dump_database()) and "Wire" not in str(harness.dump_database())
    assert "Armour 8/6" in await kestrel.get_sheet_text()
    assert harness.tracker.title == "Turn 1 · Pass 1 · Kestrel"
    assert harness.tracker.mentioned_user_ids == [kestrel.id]
    assert "**Kestrel** · 0 hits" in (await kestrel.click_button(group_roll_card, "Roll")).text
    assert "hurts 1 of 2" in (await kestrel.click_button(blast_card, "Resolve")).title


async def test_deletion_from_another_channel_updates_tracker(harness, gm, kestrel, wire):
    await wire("/init join initiative:12")
    await kestrel("/init join")
    await gm("/init start")
    await wire.click_button(
        await wire("/privacy delete", channel=harness.guild.create_text_channel("other")), "Delete"
    )
    assert harness.tracker.title == "Turn 1 · Pass 1 · Kestrel"
    assert harness.tracker.message.channel_id == harness.channel.id

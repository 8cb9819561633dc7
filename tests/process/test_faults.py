"""Fault injection on the real process: displayed results are durable, and Edge is spent exactly once."""

import asyncio
import json
import random
import re
import sqlite3
from contextlib import closing, suppress

import pytest

from bot.shadowrun.checks.formatting import format_evaluation
from bot.shadowrun.dice.rules.evaluation import Evaluation
from tests.chummer_builders import build_full_save
from tests.fake_discord import GUILD_ID, TOKEN, USER_ID, get_title


@pytest.fixture
async def bot(discord, tmp_path):
    async with discord.run_bot(tmp_path) as process:
        await discord.run_command(1, "edge set", rating=20)
        yield process


def query_database(directory, sql):
    with closing(sqlite3.connect(directory / "edgewise.db")) as connection:
        return connection.execute(sql).fetchall()


def get_remaining_edge(directory):
    rows = query_database(directory, "SELECT table_id, data FROM state WHERE kind = 'shadowrun.state'")
    return {table_id: 20 - json.loads(data)["state"].get("edge_spent", 0) for table_id, data in rows}


def get_logged_titles(directory):
    """Return each logged roll's evaluation, formatted as in its card title, by event id."""
    rows = query_database(directory, "SELECT event, json_extract(data, '$.note.verdict') FROM log")
    return {event: format_evaluation(Evaluation(*json.loads(evaluation))) for event, evaluation in rows}


async def test_sigkill_at_random_times_preserves_displayed_results(discord, tmp_path):
    rng = random.Random(1)
    displayed_titles = {}

    async def roll_repeatedly(channel_id):
        await discord.run_command(channel_id, "edge set", rating=20)
        for count in range(10_000):
            event = discord.build_command_event(
                channel_id, "roll", pool="6", edge=count % 2 == 0 and count < 40
            )
            displayed_titles[int(event["id"])] = get_title(await discord.send_interaction(event))

    for run_index in range(3):
        async with discord.run_bot(tmp_path) as process:
            roll_tasks = asyncio.gather(
                *(roll_repeatedly(100 * run_index + channel_id) for channel_id in range(1, 17)),
                return_exceptions=True,
            )
            kill_threshold = len(displayed_titles) + rng.randint(50, 500)
            while len(displayed_titles) < kill_threshold:
                await asyncio.sleep(0.001)
            process.kill()
            await process.wait()
            roll_tasks.cancel()
            with suppress(asyncio.CancelledError):
                await roll_tasks
    log = get_logged_titles(tmp_path)
    assert all(log[event] == result for event, result in displayed_titles.items())
    edge_roll_count_sql = (
        "SELECT table_id, sum(json_array_length(data, '$.note.dice[0][1]') > 6) FROM log GROUP BY 1"
    )
    assert all(
        get_remaining_edge(tmp_path)[table_id] == 20 - spent
        for table_id, spent in query_database(tmp_path, edge_roll_count_sql)
    )
    assert query_database(tmp_path, "PRAGMA integrity_check") == [("ok",)]


async def test_sigterm_drains_in_flight_interactions_and_exits_cleanly(discord, bot, tmp_path):
    discord.delay_seconds = 0.5
    rolls = [asyncio.ensure_future(discord.run_command(1, "roll", pool="3", edge=True)) for _ in range(5)]
    while len(get_logged_titles(tmp_path)) < 5:
        await asyncio.sleep(0.01)
    bot.terminate()
    await asyncio.sleep(0.1)
    bot.terminate()  # A second signal must not interrupt the shutdown.
    assert "restarting" in (await discord.run_command(1, "edge spend"))["content"]
    assert await bot.wait() == 0
    assert all("hit" in get_title(roll.result()) for roll in rolls) and get_remaining_edge(tmp_path) == {
        1: 15
    }


async def test_concurrent_clicks_and_duplicate_deliveries_spend_edge_once(discord, bot, tmp_path):
    message = await discord.run_command(1, "roll", pool="3")
    responses = await asyncio.gather(
        *(
            discord.send_interaction(discord.build_button_event(1, message, "Add Edge dice"))
            for _ in range(20)
        )
    )
    assert sum(bool(response["embeds"]) for response in responses) == 1 and get_remaining_edge(tmp_path) == {
        1: 19
    }

    event = discord.build_command_event(1, "roll", pool="3", edge=True)
    initial_response_count = discord.response_count
    await asyncio.gather(*(discord.send_interaction(event) for _ in range(3)))
    await discord.run_command(1, "edge show")
    assert discord.response_count == initial_response_count + 2 and get_remaining_edge(tmp_path) == {1: 18}


async def test_event_redelivered_after_restart_is_ignored(discord, tmp_path):
    event = discord.build_command_event(1, "edge spend")
    async with discord.run_bot(tmp_path):
        await discord.run_command(1, "edge set", rating=3)
        await discord.send_interaction(event)
    async with discord.run_bot(tmp_path):
        await discord.dispatch_event(0, "INTERACTION_CREATE", event)
        assert "Edge 2/3" in (await discord.run_command(1, "edge show"))["embeds"][0]["description"]
    assert discord.sync_count == 1


async def test_reply_is_retried_after_resets_server_errors_and_rate_limits(discord, bot, tmp_path):
    faults = ["reset", "lost", "hang", (502, 0), (429, 0)]
    for count, fault in enumerate(faults, 1):
        discord.faults.append(fault)
        event = discord.build_command_event(1, "roll", pool="30", edge=True)
        response = await discord.send_interaction(event)
        assert get_title(response) == get_logged_titles(tmp_path)[int(event["id"])]
        assert get_remaining_edge(tmp_path) == {1: 20 - count}
        await asyncio.sleep(0.3)
    assert discord.posts.empty() and not discord.followups


async def test_expired_interaction_posts_public_roll_or_notice_without_private_details(
    discord, bot, tmp_path
):
    async def roll_with_expired_token(**options):
        discord.faults.append((404, 10062))
        await discord.dispatch_event(
            0, "INTERACTION_CREATE", discord.build_command_event(1, "roll", pool="3", **options)
        )

    await roll_with_expired_token(visibility="me", label="Poison", edge=True)
    notice = await discord.posts.get()
    assert (
        notice["content"].startswith(f"<@{USER_ID}> Discord lost my private reply") and not notice["embeds"]
    )
    await roll_with_expired_token(label="Open")
    assert "Open" in str(await discord.posts.get())
    discord.can_post = False
    await roll_with_expired_token()
    while discord.faults:
        await asyncio.sleep(0.001)
    assert "hit" in get_title(await discord.run_command(1, "roll", pool="3"))
    assert len(get_logged_titles(tmp_path)) == 4 and discord.posts.empty()
    log = (tmp_path / "log.txt").read_text()
    assert "Could not deliver" in log and not re.search(f"{TOKEN}|secret|Poison|Traceback", log)


@pytest.mark.parametrize("fault", [(404, 10008), (400, 50083)], ids=["deleted", "archived"])
async def test_uneditable_tracker_is_reposted(discord, bot, fault):
    tracker = await discord.run_command(1, "init join", initiative=9)
    discord.faults.append(fault)
    assert get_title(
        await discord.send_interaction(discord.build_button_event(1, tracker, "Start"))
    ).startswith("Turn 1")


async def test_buttons_work_after_gateway_resume(discord, bot):
    message = await discord.run_command(1, "roll", pool="3")
    discord.ready.clear()
    await discord.sockets[0].close(code=4000)
    await discord.ready.wait()
    assert discord.resume_count == 1 and "Edge 19/20" in str(
        await discord.send_interaction(discord.build_button_event(1, message, "Add Edge dice"))
    )


async def test_commands_on_locked_database_share_one_timeout(discord, bot, tmp_path):
    with closing(sqlite3.connect(tmp_path / "edgewise.db")) as other_connection:
        other_connection.execute("BEGIN IMMEDIATE")
        responses = await asyncio.gather(*(discord.run_command(1, "edge spend") for _ in range(20)))
    assert not discord.followups and discord.deferral_count == 0
    assert all("locked" in response["content"] and response["flags"] == 64 for response in responses)
    assert get_title(await discord.run_command(1, "edge spend")).endswith("Edge 19/20")


async def test_one_users_slow_jobs_do_not_starve_other_users(discord, bot):
    upload = build_full_save(2_000_000)
    import_tasks = [
        asyncio.ensure_future(discord.run_command(2, "character import", user=USER_ID + 1, file=upload))
        for _ in range(8)
    ]
    await import_tasks[0]
    await discord.run_command(1, "roll", pool="12")
    await discord.run_command(1, "odds roll", pool="12")
    assert not import_tasks[-1].done()
    await asyncio.gather(*import_tasks)


async def test_message_edits_are_delivered_in_order(discord, bot):
    await discord.run_command(1, "character set", user=USER_ID + 1, stats="body 2")
    teamwork_message = await discord.run_command(1, "teamwork", pool="2")
    discord.faults.append((503, 0))
    help_task = asyncio.ensure_future(
        discord.send_interaction(
            discord.build_modal_event(1, teamwork_message, "Help", USER_ID + 1, pool="2")
        )
    )
    while discord.faults:
        await asyncio.sleep(0.001)
    await discord.send_interaction(discord.build_button_event(1, teamwork_message, "Roll"))
    await help_task
    assert [get_title(edit).startswith("Teamwork") for edit in discord.edits] == [True, False]


async def test_server_errors_are_retried_before_interaction_expires(discord, bot):
    """discord.py's own backoff totals 9 seconds, by which time delivery has fallen back to the channel."""
    discord.faults.extend([(503, 0)] * 3)
    assert "hit" in get_title(await discord.run_command(1, "roll", pool="3"))
    discord.faults.extend([(503, 0)] * 5)
    await discord.dispatch_event(0, "INTERACTION_CREATE", discord.build_command_event(1, "roll", pool="3"))
    assert "hit" in get_title(await asyncio.wait_for(discord.posts.get(), 20))


async def test_already_acknowledged_error_is_logged(discord, bot, tmp_path):
    discord.faults.append((400, 40060))
    await discord.dispatch_event(0, "INTERACTION_CREATE", discord.build_command_event(1, "roll", pool="3"))
    async with asyncio.timeout(20):
        while "40060" not in (tmp_path / "log.txt").read_text():
            await asyncio.sleep(0.01)


async def test_each_modal_has_unique_custom_id(discord, bot):
    response = await discord.run_command(1, "opposed", pool="2")
    first, second = [
        await discord.send_interaction(discord.build_button_event(1, response, "Oppose", USER_ID + 1))
        for _ in range(2)
    ]
    assert first["custom_id"] != second["custom_id"]


async def test_slow_downloads_do_not_block_other_users(discord, bot):
    discord.downloads_enabled.clear()
    imports = [
        asyncio.ensure_future(
            discord.run_command(
                channel_id, "character import", user=USER_ID + channel_id, file=build_full_save()
            )
        )
        for channel_id in (2, 3)
    ]
    while discord.deferral_count < 2:
        await asyncio.sleep(0.01)
    assert "expected" in get_title(await asyncio.wait_for(discord.run_command(1, "odds roll", pool="12"), 20))
    discord.downloads_enabled.set()
    assert all("imported" in get_title(response) for response in await asyncio.gather(*imports))


async def test_deletion_is_reported_incomplete_while_reader_blocks_wal_truncation(discord, bot, tmp_path):
    async def delete_user_data():
        return get_title(
            await discord.send_interaction(
                discord.build_button_event(1, await discord.run_command(1, "privacy delete"), "Delete")
            )
        )

    with closing(sqlite3.connect(tmp_path / "edgewise.db")) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM state").fetchall()
        assert await delete_user_data() == "A copy is still to be wiped"
    assert await delete_user_data() == "Your data is deleted"
    assert not any(b"player0" in path.read_bytes() for path in tmp_path.glob("edgewise.db*"))


FAILING_FSYNC_SCRIPT = """
import sqlite3, aiosqlite
from bot.__main__ import main

execute_fetchall = aiosqlite.Connection.execute_fetchall

async def execute_then_fail(self, sql, parameters=()):
    rows = await execute_fetchall(self, sql, parameters)
    if "/edge spend" in str(parameters):
        error = sqlite3.OperationalError("disk I/O error")
        error.sqlite_errorcode = sqlite3.SQLITE_IOERR_FSYNC
        raise error
    return rows

aiosqlite.Connection.execute_fetchall = execute_then_fail
main()
"""


async def test_failed_fsync_is_reported_as_unknown_outcome(discord, tmp_path):
    script = tmp_path / "run.py"
    script.write_text(FAILING_FSYNC_SCRIPT)
    async with discord.run_bot(tmp_path, script=script):
        await discord.run_command(1, "edge set", rating=3)
        text = (await discord.run_command(1, "edge spend"))["content"]
        assert "may or may not have been saved" in text and "Nothing was changed" not in text
        assert "Edge 2/3" in str(await discord.run_command(1, "edge show"))


NON_MEMBER_GUILD_ID = GUILD_ID + 5  # Has the commands installed, but the bot is not a member.


async def test_only_former_member_guilds_are_marked_departed(discord, tmp_path):
    async def wait_for_departures(expected_memberships):
        async with asyncio.timeout(20):
            while query_database(tmp_path, "SELECT guild_id FROM memberships") != expected_memberships:
                await asyncio.sleep(0.05)
        return query_database(tmp_path, "SELECT guild_id FROM departures")

    async with discord.run_bot(tmp_path):
        await discord.run_command(1, "edge set", rating=3)
        await discord.run_command(900, "edge set", guild=NON_MEMBER_GUILD_ID, rating=3)
        assert await wait_for_departures(expected_memberships=[(GUILD_ID,)]) == []
    discord.guild_ids = [GUILD_ID + 1]  # The bot is removed while it is stopped.
    async with discord.run_bot(tmp_path):
        assert await wait_for_departures(expected_memberships=[(GUILD_ID + 1,)]) == [(GUILD_ID,)]


async def test_forum_posts_get_separate_tables_when_parent_is_not_cached(discord, bot):
    async def run_in_thread(thread_id, parent_id, command, guild=NON_MEMBER_GUILD_ID, **options):
        event = discord.with_thread_channel(
            discord.build_command_event(thread_id, command, guild=guild, **options), parent_id
        )
        return str(await discord.send_interaction(event))

    await run_in_thread(801, 800, "edge set", rating=2)
    assert "Edge 2/2" in await run_in_thread(801, 800, "edge show") and "No player" in await run_in_thread(
        802, 800, "edge show"
    )
    await discord.run_command(900, "edge set", guild=NON_MEMBER_GUILD_ID, rating=4)
    assert "Edge 4/4" in await run_in_thread(901, 900, "edge show")  # A parent with a game is not a forum.
    await discord.dispatch_event(0, "READY", discord.last_ready_payload)
    assert "Try again in a moment" in await run_in_thread(701, 700, "edge set", guild=GUILD_ID, rating=2)


async def test_slow_tracker_does_not_block_other_tables(discord, bot):
    discord.faults.append("hang")
    slow_task = asyncio.ensure_future(discord.run_command(1, "init join", initiative=5))
    while discord.faults:
        await asyncio.sleep(0.001)
    assert (
        get_title(await discord.run_command(2, "init join", initiative=5)) == "Roll initiative"
        and not slow_task.done()
    )
    await slow_task

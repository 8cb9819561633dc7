"""Delivery within Discord's limits: replies come first, and the tracker follows by the cheapest route."""

import asyncio

import pytest

from cogs.ui.messenger import REQUEST_TIMEOUT_SECONDS
from tests.fake_discord import (
    EPHEMERAL,
    GUILD_ID,
    TOKEN,
    TOO_MANY_EDITS,
    Limit,
    get_title,
    wait_until,
)

NPC_STATS = "body 3, reaction 3, intuition 3"
LONG_LIMIT_SECONDS = REQUEST_TIMEOUT_SECONDS + 1


@pytest.fixture
async def bot(discord, tmp_path):
    async with discord.run_bot(tmp_path) as process:
        yield process
    for path in [tmp_path / "log.txt", *tmp_path.glob("edgewise.db*")]:
        content = path.read_bytes()
        assert TOKEN.encode() not in content and b"secret1" not in content, f"{path.name} contains a token"


class FightDriver:
    """Plays a fight in one channel, as its only user."""

    def __init__(self, discord, channel_id=1, is_user_install=False):
        self.discord = discord
        self.channel_id = channel_id
        self.is_user_install = is_user_install

    def send_event(self, event):
        if self.is_user_install:
            event = self.discord.with_user_install(event, GUILD_ID + 99)
        return asyncio.wait_for(self.discord.send_interaction(event), 10)

    def run_command(self, command, **options):
        return self.send_event(self.discord.build_command_event(self.channel_id, command, **options))

    def click_next(self):
        return self.send_event(
            self.discord.build_button_event(self.channel_id, self.list_trackers()[0], "Next")
        )

    def list_trackers(self):
        return list(self.discord.messages.iter_public_messages(self.channel_id, "Next"))

    async def wait_for_tracker(self, text=""):
        """Wait until the channel has exactly one tracker and it contains `text`, and return it."""
        await wait_until(
            lambda: [text in str(tracker["embeds"]) for tracker in self.list_trackers()] == [True]
        )
        return self.list_trackers()[0]

    async def start_fight(self):
        await self.run_command("character set", stats="body 8, willpower 8, reaction 5, intuition 5")
        tracker = await self.run_command("init join")
        await self.send_event(self.discord.build_button_event(self.channel_id, tracker, "Start"))
        tracker = await self.wait_for_tracker()
        await wait_until(
            lambda: not any(self.discord.messages.iter_public_messages(self.channel_id, "Start"))
        )
        return tracker

    def add_effect(self, name):
        """Change what the tracker shows, with a command whose reply is not the tracker."""
        return self.run_command("effect add", name=name, modifiers="-1 dice", turns=9)


def count_requests(discord, method):
    return sum(request.method == method for request in discord.requests)


@pytest.mark.parametrize("is_user_install", [False, True], ids=["guild install", "user install"])
async def test_tracker_is_edited_and_deleted_without_bot_token(discord, bot, is_user_install):
    fight = FightDriver(discord, 900, is_user_install)
    tracker = await fight.start_fight()
    await fight.add_effect("Smoke")
    assert (await fight.wait_for_tracker("Smoke"))["id"] == tracker["id"]
    await fight.click_next()
    await fight.wait_for_tracker("Turn 2")
    await fight.run_command("init next")
    await fight.wait_for_tracker("Turn 3")
    assert discord.bot_token_request_count == 0 and not discord.error_counts


async def test_tracker_uses_bot_token_after_interaction_token_expires(discord, bot):
    fight = FightDriver(discord)
    tracker = await fight.start_fight()
    discord.expire_tokens()
    for name in ("Smoke", "Glare"):
        await fight.add_effect(name)
        assert (await fight.wait_for_tracker(name))["id"] == tracker["id"]
    await fight.run_command("init next")
    await fight.wait_for_tracker("Turn 2")
    assert discord.error_counts[401] <= 1


async def test_replies_do_not_wait_for_blocked_tracker_edit(discord, bot):
    fight = FightDriver(discord)
    await fight.start_fight()
    unblocked = asyncio.Event()
    discord.inject_fault(unblocked, "PATCH")
    await fight.add_effect("Smoke")
    await wait_until(lambda: count_requests(discord, "PATCH"))
    for name in ("Glare", "Rain", "Fog"):
        await fight.add_effect(name)
    assert "Turn 2" in get_title(await fight.run_command("init next"))
    assert discord.deferral_count == 0
    unblocked.set()
    await fight.wait_for_tracker("Turn 2")


async def test_tracker_changes_are_coalesced_and_drained_on_sigterm(discord, bot):
    fight = FightDriver(discord)
    await fight.start_fight()
    unblocked = asyncio.Event()
    discord.inject_fault(unblocked, "PATCH")
    await fight.add_effect("Smoke")
    await wait_until(lambda: count_requests(discord, "PATCH"))
    for name in ("Glare", "Fog"):
        await fight.add_effect(name)
    bot.terminate()
    while "restarting" not in str(await fight.run_command("edge show")):
        pass
    unblocked.set()
    assert await bot.wait() == 0
    assert "Fog" in str(fight.list_trackers()) and count_requests(discord, "PATCH") == 2


async def test_deleted_or_uneditable_tracker_is_posted_again(discord, bot):
    fight = FightDriver(discord)
    tracker = await fight.start_fight()
    discord.messages.delete_message(int(tracker["id"]))
    await fight.add_effect("Smoke")
    tracker = await fight.wait_for_tracker("Smoke")
    discord.inject_fault(TOO_MANY_EDITS, "PATCH", count=100)
    await fight.add_effect("Glare")
    assert (await fight.wait_for_tracker("Glare"))["id"] != tracker["id"]


async def test_nothing_is_posted_without_view_channel(discord, bot):
    discord.can_view = False
    fight = FightDriver(discord)
    await fight.run_command("gm claim")
    assert (await fight.run_command("init add", name="Guard", stats=NPC_STATS))["flags"] == EPHEMERAL
    bot.terminate()
    await bot.wait()
    assert discord.bot_token_request_count == 0


async def test_ephemeral_next_under_user_install_updates_public_tracker(discord, bot):
    fight = FightDriver(discord, 900, is_user_install=True)
    tracker = await fight.start_fight()
    discord.can_use_external_apps = False
    await fight.click_next()
    assert (await fight.wait_for_tracker("Turn 2"))["id"] == tracker["id"]


async def test_followup_is_sent_once_after_emptied_bucket_or_timeout(discord, bot):
    async def trigger_followup(channel_id):
        fight = FightDriver(discord, channel_id)
        await fight.run_command("gm claim")
        await fight.run_command("init add", name="Guard", stats=NPC_STATS, hidden=True)
        await fight.run_command("init show")  # The GM gets the hidden details in a follow-up.
        await wait_until(lambda: len(discord.followups) == channel_id)

    discord.inject_fault("hang", "POST", routes=["webhook"])
    await trigger_followup(1)
    discord.rate_limiter.limits["webhook"] = Limit(1, LONG_LIMIT_SECONDS)
    await trigger_followup(2)
    await asyncio.sleep(LONG_LIMIT_SECONDS)
    assert sum(request[:2] == ("webhook", "POST") for request in discord.requests) == 2


async def test_bot_token_requests_resume_after_long_global_rate_limit(discord, bot):
    """discord.py blocks all later requests if one is cancelled while it waits for the global limit."""
    fights = [FightDriver(discord, channel_id) for channel_id in (1, 2)]
    for fight in fights:
        await fight.run_command("gm claim")
    discord.rate_limiter.exhaust_global_limit(LONG_LIMIT_SECONDS)
    await fights[0].run_command("init add", name="Guard", stats=NPC_STATS)
    await wait_until(lambda: discord.error_counts[429])
    await asyncio.sleep(LONG_LIMIT_SECONDS)
    await fights[1].run_command("init add", name="Sentry", stats=NPC_STATS)
    await wait_until(lambda: "Sentry" in str(list(discord.messages.iter_public_messages(2))))


async def test_bot_token_requests_are_paced_below_global_limit(discord, bot):
    fights = [FightDriver(discord, channel_id) for channel_id in range(1, 81)]
    await asyncio.gather(*(fight.run_command("gm claim") for fight in fights))
    await asyncio.gather(*(fight.run_command("init add", name="Guard", stats=NPC_STATS) for fight in fights))
    await wait_until(lambda: discord.posts.qsize() == len(fights))
    assert not discord.error_counts


async def test_tracker_whose_response_was_lost_is_still_tracked(discord, bot):
    fight = FightDriver(discord)
    await fight.start_fight()
    discord.faults.append("lost")
    await fight.run_command("init next")
    await fight.wait_for_tracker("Turn 2")
    await fight.run_command("init end")
    await wait_until(lambda: not fight.list_trackers())


async def test_slow_earlier_reply_does_not_replace_newer_tracker(discord, bot):
    fight = FightDriver(discord)
    await fight.start_fight()
    discord.faults.append((503, 0))
    slow_task = asyncio.ensure_future(fight.run_command("init next"))
    await wait_until(lambda: not discord.faults)
    newest_tracker = await fight.run_command("init next")
    await slow_task
    assert (await fight.wait_for_tracker("Turn 3"))["id"] == newest_tracker["id"]


async def test_failed_post_after_private_reply_does_not_become_followup(discord, bot):
    fight = FightDriver(discord)
    await fight.run_command("gm claim")
    await fight.run_command("character create", name="Boss", stats=NPC_STATS)
    discord.inject_fault((403, 50013), "POST", routes=["channel"])
    await fight.run_command("roll", pool="body", character="Boss")
    await wait_until(lambda: discord.followups)
    assert [followup["flags"] for followup in discord.followups] == [EPHEMERAL]

"""User installs, where the bot is not a guild member and can only respond to interactions."""

import asyncio

import pytest

from tests.fake_discord import GUILD_ID, USER_ID, get_title


@pytest.mark.parametrize("guild_id", [GUILD_ID + 99, None], ids=["a server", "a group DM"])
async def test_user_install_supports_play_without_channel_messages(discord, tmp_path, guild_id):
    def run_command(command, user_id=USER_ID, **options):
        return discord.send_interaction(
            discord.with_user_install(
                discord.build_command_event(900, command, user=user_id, **options), guild_id
            )
        )

    def click_button(message, label, user_id=USER_ID):
        return discord.send_interaction(
            discord.with_user_install(discord.build_button_event(900, message, label, user_id), guild_id)
        )

    async with discord.run_bot(tmp_path):
        await run_command("gm claim")
        assert (await run_command("character create", name="Nyx", stats="body 9"))["flags"] == 64
        assert "Only a GM" in (await run_command("character show", USER_ID + 1, character="Nyx"))["content"]
        tracker = await run_command("init join", USER_ID + 1, initiative=9)
        assert "Only a GM" in (await click_button(tracker, "Start", USER_ID + 1))["content"]
        await click_button(tracker, "Start")
        await run_command("init next", USER_ID + 1)
        assert (await run_command("roll", pool="body", character="Nyx"))["flags"] == 64
        await run_command("gm undo")
        while not any("Nyx" in str(followup) for followup in discord.followups):
            await asyncio.sleep(0.02)
        assert "Body" not in str(discord.followups)
    async with discord.run_bot(tmp_path):
        assert get_title(await run_command("init show", USER_ID + 1)).startswith("Turn")
    assert discord.posts.empty() and "WARNING" not in (tmp_path / "log.txt").read_text()

import asyncio
import logging
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from bot import settings
from bot.logging_config import RedactingFormatter
from bot.settings import SetupError
from tests.fake_discord import TOKEN, FakeDiscord, get_title
from tests.fake_discord.forking import ForkingDiscord

PROJECT_ROOT = Path(__file__).parents[2]


async def run_until_exit(discord, directory, *arguments, **options):
    """Run the bot in `directory`, and return its exit code and output."""
    (directory / "log.txt").write_text("")
    process = await discord.spawn_bot(directory, *arguments, **options)
    return await process.wait(), (directory / "log.txt").read_text()


@pytest.mark.parametrize("stop_signal", [signal.SIGINT, signal.SIGTERM])
async def test_bot_starts_from_env_file_with_bom_and_crlf_and_exits_on_signal(tmp_path, stop_signal):
    (tmp_path / ".env").write_bytes(
        f"DISCORD_TOKEN={TOKEN}\r\nDATABASE_PATH=my games/ö.db\r\n".encode("utf-8-sig")
    )
    # Not forked, to cover the interpreter's own startup and exit.
    async with FakeDiscord() as discord, discord.run_bot(tmp_path, token=None) as process:
        assert "hit" in get_title(await discord.run_command(1, "roll", pool="12"))
        process.send_signal(stop_signal)
        assert await process.wait() == 0
    log = (tmp_path / "log.txt").read_text()
    assert "https://discord.com/oauth2/authorize?client_id=" in log and "Traceback" not in log
    assert (
        discord.intents == 1
        and (tmp_path / "my games/ö.db").exists()
        and not (tmp_path / "my games/ö.db-wal").exists()
    )


@pytest.mark.parametrize(
    ("token", "expected_message"), [(None, "DISCORD_TOKEN is not set"), ("wrong", "rejected DISCORD_TOKEN")]
)
async def test_missing_or_rejected_token_exits_without_traceback(discord, tmp_path, token, expected_message):
    exit_code, log = await run_until_exit(discord, tmp_path, token=token)
    assert exit_code == 1 and expected_message in log and "Traceback" not in log


async def test_corrupt_database_exits_without_traceback(discord, tmp_path):
    (tmp_path / "edgewise.db").write_text("my notes" * 100)
    exit_code, log = await run_until_exit(discord, tmp_path)
    assert exit_code == 1 and "edgewise.db: The database is damaged" in log and "Traceback" not in log


async def test_second_process_is_rejected_and_live_backup_restores(discord, tmp_path):
    async with discord.run_bot(tmp_path):
        await discord.run_command(1, "edge set", rating=3)
        sockets = dict(discord.sockets)
        exit_code, log = await run_until_exit(discord, tmp_path)
        assert exit_code == 1 and "in use by another Edgewise" in log
        assert (await run_until_exit(discord, tmp_path, "backup", "copy.db"))[0] == 0
        discord.sockets = sockets
        await discord.run_command(1, "edge spend")
    for path in tmp_path.glob("edgewise.db*"):
        path.unlink()
    shutil.copy(tmp_path / "copy.db", tmp_path / "edgewise.db")
    async with discord.run_bot(tmp_path):
        assert "Edge 3/3" in str(await discord.run_command(1, "edge show"))


async def test_one_process_serves_all_recommended_shards(tmp_path):
    async with ForkingDiscord(shard_count=2) as discord, discord.run_bot(tmp_path):
        for channel_id, guild_id in enumerate(discord.guild_ids, 1):
            assert "hit" in get_title(await discord.run_command(channel_id, "roll", guild=guild_id, pool="3"))


async def test_installed_wheel_starts_and_responds(tmp_path):
    """The wheel contains only the project. Its dependencies come from this environment."""
    build_script = "import sys; from hatchling.build import build_wheel; print(build_wheel(sys.argv[1]))"
    wheel_name = await asyncio.to_thread(
        subprocess.check_output, [sys.executable, "-c", build_script, tmp_path], cwd=PROJECT_ROOT, text=True
    )
    shutil.unpack_archive(tmp_path / wheel_name.strip(), tmp_path / "site", "zip")
    script = tmp_path / "run.py"
    script.write_text(
        f"import sys\nsys.path[:] = ['site', *(path for path in sys.path if path != {str(PROJECT_ROOT)!r})]\n"
        "from bot.__main__ import main\nimport bot\nassert '/site/' in bot.__file__\nmain()"
    )
    # Not forked, as the fork server has imported the checkout.
    async with FakeDiscord() as discord, discord.run_bot(tmp_path, script=script):
        assert "hit" in get_title(await discord.run_command(1, "roll", pool="3"))
        assert get_title(await discord.run_command(1, "help")) == "Edgewise"


@pytest.mark.parametrize(
    ("data", "expected_message"),
    [
        ("DISCORD_TOKEN=a".encode("utf-16"), "not UTF-8"),
        (b'DATABASE_PATH="C:\\new\\table.db"', "Remove the quotes"),
    ],
)
def test_invalid_env_file_raises_setup_error(tmp_path, monkeypatch, data, expected_message):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DATABASE_PATH", raising=False)
    (tmp_path / ".env").write_bytes(data)
    with pytest.raises(SetupError, match=expected_message):
        settings.load_settings()


def test_formatter_redacts_bot_and_interaction_tokens():
    error = OSError("Timeout to https://discord.com/api/v10/interactions/12/aW50_ZX-J/callback with abc.def")
    record = logging.makeLogRecord({"msg": "failed", "exc_info": (OSError, error, None)})
    assert (
        RedactingFormatter("abc.def")
        .format(record)
        .endswith("/interactions/12/[token]/callback with [token]")
    )


async def test_rate_limited_login_exits_without_traceback(discord, tmp_path):
    discord.login_fault = 429
    exit_code, log = await run_until_exit(discord, tmp_path)
    assert exit_code == 1 and "limiting this address" in log and "Traceback" not in log


async def test_certificate_error_is_not_reported_as_network_error(discord, tmp_path):
    script = tmp_path / "run.py"
    script.write_text(
        "import ssl, aiohttp\nfrom bot.__main__ import main\n"
        "async def fail_connect(self, request, *_, **__):\n"
        "    error = ssl.SSLCertVerificationError()\n"
        "    raise aiohttp.ClientConnectorCertificateError(request.connection_key, error)\n"
        "aiohttp.TCPConnector.connect = fail_connect\nmain()"
    )
    exit_code, log = await run_until_exit(discord, tmp_path, script=script)
    assert exit_code == 1 and "CA certificates" in log and "network" not in log and "Traceback" not in log


async def test_only_missing_emoji_are_uploaded(discord, tmp_path):
    discord.emoji.append({"id": "5", "name": "hit6"})
    async with discord.run_bot(tmp_path):
        while "<:hit6:5>" not in str(await discord.run_command(1, "roll", pool="30")):
            await asyncio.sleep(0.1)
    assert len(discord.emoji) == len({emoji["name"] for emoji in discord.emoji}) == 8

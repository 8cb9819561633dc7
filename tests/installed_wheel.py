"""Roll once on an installed wheel: `python -m tests.installed_wheel VIRTUAL_ENVIRONMENT`."""

import asyncio
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.fake_discord import FakeDiscord, get_title


async def roll_once(environment):
    executables = {"python": environment / "bin/python", "script": environment / "bin/edgewise"}
    with TemporaryDirectory() as working_directory:
        async with FakeDiscord() as discord, discord.run_bot(Path(working_directory), **executables):
            card_title = get_title(await asyncio.wait_for(discord.run_command(1, "roll", pool="12"), 30))
    assert "hit" in card_title, card_title
    print(f"The installed wheel rolled: {card_title}")


if __name__ == "__main__":
    asyncio.run(roll_once(Path(sys.argv[1])))

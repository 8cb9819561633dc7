import pytest

from tests.fake_discord.forking import ForkingDiscord


@pytest.fixture
async def discord():
    async with ForkingDiscord() as discord:
        yield discord

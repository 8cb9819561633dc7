import gc
import logging

import pytest
from hypothesis import settings

from bot.store import database_file
from cogs.shadowrun.dice import faces
from cogs.ui import messenger, tracker_updater
from tests.harness import KESTREL_STATS, start_harness
from tests.scripted_dice import ScriptedDice

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=200)
settings.load_profile("seeded")


def pytest_collection_finish():
    """Tune the collector as the real process does, so that it does not rescan every imported module."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def text_dice(monkeypatch):
    """Disable the emoji upload, so that faces render as text."""
    monkeypatch.setattr(faces, "EMOJI_FACES", {})


@pytest.fixture(autouse=True)
def no_pacing(monkeypatch):
    """Skip the waits that keep the bot within Discord's rate limits. tests/process covers them."""
    monkeypatch.setattr(tracker_updater, "UPDATE_DELAY_SECONDS", 0)
    monkeypatch.setattr(messenger, "MAX_BOT_REQUESTS_PER_SECOND", 1000)


@pytest.fixture(autouse=True)
def no_fsync(monkeypatch):
    """Commit without waiting for the disk. The bots in tests/process are subprocesses, so they still wait."""
    pragmas = database_file._PRAGMAS.replace("synchronous = FULL", "synchronous = OFF")
    monkeypatch.setattr(database_file, "_PRAGMAS", pragmas)


@pytest.fixture
async def harness(tmp_path, caplog):
    """Start the bot with an empty channel. Unscripted dice roll 3. Any logged error fails the test."""
    async with start_harness(tmp_path / "edgewise.db", ScriptedDice(default_face=3)) as harness:
        yield harness
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert not errors, errors[0].exc_info or errors[0].getMessage()


@pytest.fixture
def ann(harness):
    return harness.ann


@pytest.fixture
def bob(harness):
    return harness.bob


@pytest.fixture
async def gm(harness):
    await harness.gm("/gm claim")
    return harness.gm


@pytest.fixture
async def sr5_gm(gm):
    """The GM of a fifth-edition table. List it before any fixture that creates a character."""
    await gm("/gm rules preset:sr5")
    return gm


@pytest.fixture
async def kestrel(ann):
    """Ann, with Kestrel's full sheet as her active character."""
    await ann("/character create name:Kestrel", stats=KESTREL_STATS)
    return ann

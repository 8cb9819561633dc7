"""Starts bot processes from a fork server, which imports the bot once instead of once per process."""

import asyncio
import multiprocessing
import os
import runpy
import sys
from pathlib import Path

from tests.fake_discord.server import FakeDiscord

FORK_CONTEXT = multiprocessing.get_context("forkserver")
FORK_CONTEXT.set_forkserver_preload(["bot.__main__", "pytest", "uvloop", __name__])


def run_script(argv, working_directory, environment, log_path):
    """Run the script `argv[0]` in this process, as `python` would."""
    os.chdir(working_directory)
    os.environ.clear()
    os.environ.update(environment)
    with log_path.open("ab") as log_file:
        for stream in (sys.stdout, sys.stderr):
            os.dup2(log_file.fileno(), stream.fileno())
    sys.argv = argv
    sys.path.insert(0, str(Path(argv[0]).parent))  # launch.py removes this entry.
    runpy.run_path(argv[0], run_name="__main__")


class ForkedProcess(FORK_CONTEXT.Process):
    """Adds the members of `asyncio.subprocess.Process` that the tests use."""

    @property
    def returncode(self):
        return self.exitcode

    async def wait(self):
        while self.exitcode is None:
            await asyncio.sleep(0.01)
        return self.exitcode


class ForkingDiscord(FakeDiscord):
    """A `FakeDiscord` whose bots are forked. They run on this interpreter, with the project imported."""

    async def _start_process(self, python, argv, working_directory, environment, log_path):
        process = ForkedProcess(target=run_script, args=(argv, working_directory, environment, log_path))
        process.start()
        return process

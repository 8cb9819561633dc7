"""The command line: run, demo and backup."""

import argparse
import asyncio
import gc
import signal
import sys
from collections.abc import Coroutine
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

import filelock

from bot import client, logging_config, settings
from bot.settings import Settings, SetupError
from bot.shadowrun.dice.actions.presets import DEFAULT_PRESET
from bot.shadowrun.dice.rules.rulesets import RULE_SETS
from bot.store import database_file


def main() -> None:
    parser = argparse.ArgumentParser("edgewise", description="A Discord bot for Shadowrun and Cold Sun.")
    subparsers = parser.add_subparsers(dest="command")
    subparsers.add_parser("run", help="run the bot (the default)")
    demo_parser = subparsers.add_parser("demo", help="try the bot in a browser, without Discord")
    demo_parser.add_argument("--no-browser", action="store_true", help="only print the address")
    demo_parser.add_argument(
        "--rules", choices=RULE_SETS, default=DEFAULT_PRESET, help="the rule set to play"
    )
    backup_parser = subparsers.add_parser("backup", help="copy the database, even while the bot runs")
    backup_parser.add_argument("file", type=Path)
    arguments = parser.parse_args()
    try:
        if arguments.command == "demo":
            _run_demo(open_browser=not arguments.no_browser, preset_name=arguments.rules)
            return
        config = settings.load_settings()
        try:
            if arguments.command == "backup":
                database_file.create_backup(config.database_path, arguments.file)
                print(f"Backed up {config.database_path} to {arguments.file}")
            else:
                _run_bot(config)
        except database_file.StoreError as error:
            raise SetupError(f"{config.database_path}: {error}") from None
    except SetupError as error:
        sys.exit(str(error))


def _run_bot(config: Settings) -> None:
    if not config.token:
        raise SetupError(
            "DISCORD_TOKEN is not set. Put DISCORD_TOKEN=your-token in a file named .env in this folder.\n"
            f"{client.TOKEN_HINT} To try the bot without one, run: edgewise demo"
        )
    logging_config.configure_logging(config.token)
    # Two processes would have separate table caches, and could both spend the same point of Edge.
    lock = filelock.FileLock(
        f"{config.database_path.resolve()}.lock", blocking=False, mode=database_file.OWNER_ONLY_MODE
    )
    with database_file.translate_database_errors():
        try:
            lock.acquire()
        except filelock.Timeout:
            raise SetupError(
                f"{config.database_path} is in use by another Edgewise process. Stop that one first."
            ) from None
    _tune_interpreter()
    loop_factory = asyncio.new_event_loop
    if sys.platform != "win32":
        from uvloop import new_event_loop as loop_factory
    with lock, asyncio.Runner(loop_factory=loop_factory) as runner:
        runner.run(_run_until_signal(client.run_bot(config)))


def _tune_interpreter() -> None:
    # A burst of rolls allocates many short-lived objects; the default threshold scans them while still live.
    gc.freeze()
    gc.set_threshold(20_000)
    # A roll acquires the GIL several times; by default each can wait 5 ms behind a character import.
    sys.setswitchinterval(0.001)


def _run_demo(open_browser: bool, preset_name: str) -> None:
    if find_spec("simcord") is None:
        raise SetupError('The demo needs the demo extra. In a clone, run: pip install ".[demo]"')
    from bot.demo import server

    asyncio.run(_run_until_signal(server.serve_demo(open_browser, preset_name)))


async def _run_until_signal(coroutine: Coroutine[None, None, None]) -> None:
    """Run `coroutine` until it returns or SIGINT or SIGTERM cancels it."""
    task = asyncio.create_task(coroutine)
    loop = asyncio.get_running_loop()

    def cancel_once() -> None:
        # A second signal must not interrupt the shutdown.
        if not task.cancelling():
            task.cancel()

    for signal_number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(signal_number, lambda *_: loop.call_soon_threadsafe(cancel_once))
    with suppress(asyncio.CancelledError):
        await task


if __name__ == "__main__":
    main()

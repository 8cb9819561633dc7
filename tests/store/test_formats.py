"""Data stored by a release must load completely in every later one. Never regenerate released fixtures."""

import json
import re
import sqlite3
import subprocess
import sys
from contextlib import asynccontextmanager, closing
from pathlib import Path

import msgspec
import pytest
from msgspec import inspect

from bot.store import database_file
from bot.store.database_file import StoreError
from bot.store.migrations import MIGRATIONS, format_2
from bot.table.log import LogEntry
from bot.table.rows import UndoRecord
from tests.harness import start_harness
from tests.scripted_dice import ScriptedDice

FIXTURE_DIRECTORY = Path(__file__).parent
FORMAT_1_SQL = (FIXTURE_DIRECTORY / "format_1_scene.sql").read_text("utf-8")
LEGACY_CUSTOM_IDS = dict(re.findall(r"(?m)^-- (.*) = (.*)$", FORMAT_1_SQL))
STORED_IDS = [f"14560744439808000{suffix}" for suffix in (20, 23, 24, 25, 26)]


def create_database(directory, script=FORMAT_1_SQL):
    path = directory / "edgewise.db"
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)
    return path


def dump_database_file(path):
    with closing(sqlite3.connect(path)) as connection:
        return [*connection.iterdump(), connection.execute("PRAGMA user_version").fetchone()]


@asynccontextmanager
async def resume_stored_game(directory, script=FORMAT_1_SQL, stored_ids=STORED_IDS):
    """Yield a harness on the database that `script` creates, with the clock advanced by one hour.

    `stored_ids` are replaced by the ids of the harness's guild, channel, GM and two players, in that order.
    """
    async with start_harness(directory / "first.db", ScriptedDice("", 3)) as harness:
        replacements = dict(
            zip(
                stored_ids,
                (harness.guild, harness.channel, harness.gm, harness.ann, harness.bob),
                strict=True,
            )
        )
        harness.database_path = create_database(
            directory, re.sub("|".join(replacements), lambda match: str(replacements[match[0]].id), script)
        )
        await harness.restart_bot()
        await harness.env.advance_time(3600)
        yield harness


@pytest.fixture
async def harness(tmp_path, caplog):
    async with resume_stored_game(tmp_path) as harness:
        yield harness
        assert not harness.execute_sql("SELECT * FROM set_aside") and "ERROR" not in caplog.text


def post_legacy_button(harness, name):
    """Post a button with a `custom_id` from release 1.0.0. Return the message and the button's label."""
    row = {
        "type": 1,
        "components": [{"type": 2, "style": 2, "label": "Old", "custom_id": LEGACY_CUSTOM_IDS[name]}],
    }
    return harness.post_components([row]), "Old"


async def test_legacy_buttons_resolve_attack_pending_defence(harness):
    response = await harness.ann.click_button(*post_legacy_button(harness, "attack: Reroll misses"), dice="5")
    assert response.title == "2 hits · Kestrel attacks Ganger 2" and "Edge 1/3" in response.text
    assert (
        await harness.gm.click_button(*post_legacy_button(harness, "attack: Resolve"))
    ).title == "Ganger 2 takes 8 Physical"


async def test_edge_on_migrated_resistance_reduces_damage(harness):
    response = await harness.bob.click_button(
        *post_legacy_button(harness, "resisted: Add Edge dice"), dice="5 5"
    )
    assert response.title == "Wire takes 4 Physical" and "Physical 4/10" in response.text


async def test_migrated_task_fight_and_contest_continue(harness):
    assert (
        "**3/5**"
        in (await harness.bob.click_button(*post_legacy_button(harness, "task: Roll"), dice="5 5")).text
    )
    tracker = await harness.ann.click_button(*post_legacy_button(harness, "board: Next"))
    assert tracker.title == "Turn 1 · Pass 1 · Ganger 1" and "Sniper" not in tracker.text
    contest = await harness.bob.click_button(
        *post_legacy_button(harness, "contest: Oppose"), form={"answer": "2"}
    )
    assert contest.title == "Bob wins · 11 to 10"


async def test_legacy_log_entries_keep_their_text(harness):
    exported = json.loads(await (await harness.gm("/log export format:json")).message.attachments[0].read())
    payloads = [json.loads(data)["note"] for data in re.findall(r"""INTO "log" .*?'({.*})'""", FORMAT_1_SQL)]
    assert len(payloads) > 10 and [
        (entry["kind"], entry["asked"], entry["result"]) for entry in exported
    ] == [(entry["kind"], entry["asked"], entry["result"]) for entry in payloads]
    assert "**Bob**: 2 hits on 16 dice" in (await harness.ann("/log stats")).text


async def test_undo_reverts_records_from_before_migration(harness):
    gm, ann = harness.gm, harness.ann
    await ann("/edge spend")
    assert "Back to Kestrel: Edge 2/3" in (await gm("/gm undo")).text
    await gm("/gm undo")
    resistance_prompt = (await gm("/gm undo")).followups
    assert "Physical 0/10" in await harness.bob.get_sheet_text() and "Resist" in resistance_prompt.buttons
    while harness.dump_database()["steps"]:
        assert (await gm("/gm undo")).title == "Undone"
    assert {kind for _, kind, _, _ in harness.dump_database()["state"]} <= {"setup", "roll"}
    await ann.assert_rejected("/gm claim", "already has a GM")


async def test_every_format_1_row_type_loads(tmp_path, caplog):
    script = (FIXTURE_DIRECTORY / "format_1.sql").read_text("utf-8")
    async with resume_stored_game(tmp_path, script) as harness:
        for table in ("state", "steps", "log"):
            harness.execute_sql(f"UPDATE {table} SET table_id = ?", harness.channel.id)
        harness.execute_sql("UPDATE tables SET id = ?", harness.channel.id)
        assert (
            await harness.ann("/edge show")
        ).embed.description == "**Kestrel** · Edge 1/2 ●○\n**Möth** · Edge 3/3 ●●●"
        assert (
            len(harness.dump_database()["state"]) == script.count('INTO "state"') + 2 * 4
        )  # Four characters.
        assert "**2/12**" in (await harness.ann("/extended list")).text
        assert (await harness.ann("/init show")).title == "Turn 1 · Pass 1 · Kestrel"
        assert "Pistols 4 (Revolvers) · 8 dice" in await harness.ann.get_sheet_text(
            "/character show character:Kestrel"
        )
        assert (await harness.gm("/log show")).text.count("↳") == 10
        for _ in harness.dump_database()["steps"]:
            assert (await harness.gm("/gm undo")).title == "Undone"
    assert "ERROR" not in caplog.text


async def test_format_1_export_imports(harness):
    await harness.bob(
        "/character import character:Twin",
        file=("a.json", (FIXTURE_DIRECTORY / "export_1.json").read_bytes()),
    )
    assert "11 dice" in (await harness.bob("/roll pool:pistols (revolvers)")).text
    assert "Ruger: 6P · AP −2" in await harness.bob.get_sheet_text()


async def test_corrupt_format_1_row_does_not_block_migration(tmp_path, caplog):
    async with resume_stored_game(tmp_path, FORMAT_1_SQL.replace('"type":"task"', '"type":"task')) as harness:
        assert "Kestrel" in (await harness.ann("/character list")).text
        assert harness.execute_sql("SELECT kind FROM set_aside") == [("task",)]


async def test_failed_migration_leaves_database_unchanged(tmp_path, monkeypatch):
    path = create_database(tmp_path)
    original_dump = dump_database_file(path)
    monkeypatch.setattr(format_2, "_rewrite_undo_records", lambda *_: 1 / 0)
    with pytest.raises(StoreError, match="changed nothing"):
        await database_file.open_connection(path)
    assert dump_database_file(path) == original_dump


def test_killed_migration_leaves_database_unchanged(tmp_path):
    path = create_database(tmp_path)
    original_dump = dump_database_file(path)
    script = (
        "import asyncio, os, pathlib, sys\n"
        "from bot.store import database_file\nfrom bot.store.migrations import format_2\n"
        "format_2._rewrite_undo_records = lambda *_: os._exit(9)\n"
        "asyncio.run(database_file.open_connection(pathlib.Path(sys.argv[1])))"
    )
    assert subprocess.run([sys.executable, "-c", script, path], check=False).returncode == 9
    assert dump_database_file(path) == original_dump


def describe_type(type_info, descriptions):
    """Return the name of `type_info`, and add each reachable class's fields to `descriptions`."""
    if cls := getattr(type_info, "cls", None):
        name = getattr(type_info, "tag", None) or ""
        name = f"{cls.__name__} {name!r}" if name else cls.__name__
        if (name, cls) not in descriptions:  # Two games may each have a class of one name.
            descriptions[name, cls] = []
            descriptions[name, cls] = [
                f"{field.encode_name}: {describe_type(field.type, descriptions)}{format_default(field)}"
                for field in getattr(type_info, "fields", ())
            ] or [member.value for member in getattr(cls, "__members__", {}).values()]
        return cls.__name__
    type_arguments = [getattr(type_info, name, None) for name in ("key_type", "value_type", "item_type")]
    type_arguments = [
        *filter(None, type_arguments),
        *getattr(type_info, "types", ()),
        *getattr(type_info, "item_types", ()),
    ]
    name = type(type_info).__name__.removesuffix("Type")
    return (
        f"{name}[{', '.join(describe_type(argument, descriptions) for argument in type_arguments)}]"
        if type_arguments
        else name
    )


def format_default(field):
    if field.required:
        return ""
    default = field.default_factory() if field.default is msgspec.NODEFAULT else field.default
    return f" = {msgspec.json.encode(default).decode()}"


async def test_stored_types_match_format_snapshot(harness, tmp_path):
    """If this fails and the format has been released, add a migration. Then commit the new snapshot."""
    descriptions = {}
    registry = harness.env.bot.registry
    for stored_type in (UndoRecord, LogEntry, *registry.row_types, *registry.payload_types):
        describe_type(inspect.type_info(stored_type), descriptions)
    classes = sorted((name, lines) for (name, _), lines in descriptions.items())
    text = "".join(f"{name}\n" + "".join(f"    {line}\n" for line in lines) for name, lines in classes)
    snapshot_path = tmp_path / f"format_{len(MIGRATIONS)}.txt"
    snapshot_path.write_text(text, "utf-8")
    assert text == (FIXTURE_DIRECTORY / snapshot_path.name).read_text("utf-8"), (
        f"The new snapshot is at {snapshot_path}"
    )

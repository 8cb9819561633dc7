"""Seeded fuzzing by several users, covering every command and the components in the replies."""

import json
import random
import re
from copy import deepcopy
from pathlib import Path

import pytest

from tests.chummer_builders import build_save
from tests.harness import Response, list_commands, parse_command, start_harness

SCRIPT = (Path(__file__).parent / "random_play.txt").read_text("utf-8")
COMMANDS_BY_SECTION = {
    name: lines.splitlines() for name, lines in re.findall(r"\[([\w ]+)\]\n((?:/.*\n)+)", SCRIPT)
}
SECRET_PATTERN = re.compile(r"(?i)zz[a-z]{3,}|/77\b|\b77 dice|d77|DC 77|[a-z]:77\b")
CHARACTER_NAMES = ["Ann", "Bob", "Ganger 1", "Boss"]
MODAL_VALUES = {
    "Initiative": "6",
    "Passes": "1",
    "damage": "4",
    "stats": "body 3, agility 3",
    "continuation": "",
}
# Row kinds that change without creating an undo record.
NON_UNDOABLE_KINDS = (
    "roll",
    "question",
    "focus",
    "setup",
    "shadowrun.last_attack",
    "coldsun.last_attack",
)


class RandomPlayDriver:
    """Runs random commands and clicks, and checks the table's invariants after each."""

    def __init__(self, harness, rng):
        self.harness = harness
        self.rng = rng
        self.gm = harness.gm
        self.players = [harness.ann, harness.bob]
        self.members = {"Bob": harness.bob.member, "Cy": harness.create_user("Cy").member}
        self.undo_history = []
        self.recent_messages = []
        self.scanned_messages = {}
        self.latest_dump = harness.dump_database()

    async def run_command(self, user, line):
        line = line.format(
            n=self.rng.randint(1, 6),
            who=self.rng.choice(CHARACTER_NAMES),
            other=self.rng.choice(CHARACTER_NAMES),
        )
        name, options = parse_command(line)
        object_options = {key: self.members[options.pop(key)] for key in {"member", "player"} & {*options}}
        if options.pop("file", None):
            object_options["file"] = ("moth.chum", build_save())
        command_line = " ".join([f"/{name}", *(f"{option}:{value}" for option, value in options.items())])
        response = await self.run_and_verify(user, user(command_line, **object_options))
        assert not (response.options_are_public and SECRET_PATTERN.search(line)), line
        if user is self.gm:
            return
        for option in self.harness.get_command(name).parameters:
            if option.autocomplete and self.rng.random() < 0.3:
                other_options = {
                    key: value for key, value in options.items() if key in ("character", "opponent")
                }
                other_options.pop(option.name, None)
                assert not SECRET_PATTERN.search(
                    str(await user.get_suggestions(name, option.name, **other_options))
                )

    async def click_random_component(self, user):
        message_ids = self.harness.get_message_ids()
        actions = []
        for candidate, recipient in self.recent_messages[-8:]:
            if recipient in (None, user) and candidate.message.id in message_ids:
                labels = [
                    label
                    for label in candidate.buttons
                    if label != "Reveal" and candidate.buttons.count(label) == 1
                ]
                actions += [(user.click_button, candidate, label) for label in labels]
                actions += [
                    (user.select_option, candidate, self.rng.choice([*menu]))
                    for menu in candidate.choices.values()
                ]
        if actions:
            action, *arguments = self.rng.choice(actions)
            response = await self.run_and_verify(user, action(*arguments))
            if response.result.modal:
                assert user is self.gm or not SECRET_PATTERN.search(str(response.result.modal))
                form_values = {
                    name: self.choose_modal_value(name, options)
                    for name, options in response.modal_options.items()
                }
                await self.run_and_verify(user, user.submit_modal(response, form_values))

    async def delete_data(self, user):
        """Delete the data of `user`. Undo must still reach the remaining history, and never restore it."""
        await user.click_button(await user(*COMMANDS_BY_SECTION["deletion"]), "Delete")
        self.latest_dump = self.harness.dump_database()
        assert str(user.id) not in str(self.latest_dump)
        # Deletion rewrites the history, so no earlier state is restored exactly.
        self.undo_history = [None] * len(self.latest_dump["steps"])
        for _ in range(5):
            await self.run_command(self.gm, "/gm undo")
            assert str(user.id) not in str(self.latest_dump)

    def list_table_rows(self, dump):
        """Return the channel's rows from `dump`, excluding library rows."""
        return [row for table_id, *row in dump["state"] if table_id == self.harness.channel.id]

    def list_undoable_rows(self, dump):
        """Return the rows that undo restores, ignoring NPC introductions and stored defaults."""
        rows = (row for row in self.list_table_rows(dump) if row[0] not in NON_UNDOABLE_KINDS)
        return [
            (kind, row_id, re.sub(r',"introduced":true|"damage":\{\},?', "", data))
            for kind, row_id, data in rows
        ]

    def choose_modal_value(self, name, options):
        return [self.rng.choice([*options])] if options else MODAL_VALUES.get(name, "3")

    async def run_and_verify(self, user, action):
        previous_dump = self.latest_dump
        response = await action
        current_dump = self.latest_dump = self.harness.dump_database()
        if response.result.modal or is_user_error(response):
            assert current_dump == previous_dump, (
                f"a user error or modal changed the database: {response.messages}"
            )
        self.verify_undo(previous_dump, current_dump, response)
        rows = {(kind, row_id): json.loads(data) for kind, row_id, data in self.list_table_rows(current_dump)}
        snapshot_ids = {
            entry["snapshot_id"]
            for (kind, _), row in rows.items()
            if kind == "encounter"
            for entry in row["entries"]
            if "source_id" not in entry
        }
        for (kind, row_id), row in rows.items():
            if row_id < 0:
                assert row_id in snapshot_ids, "a snapshot outlived its encounter entry"
            elif kind == "shadowrun.state":
                ratings = rows.get(("shadowrun.sheet", row_id), {}).get("sheet", {}).get("ratings", {})
                assert 0 <= row["state"].get("edge_spent", 0) <= ratings.get("Edge", 0)
                assert row.get("player") == rows["character", row_id]["player"]
            if kind == "character" and row.get("master"):
                assert row["player"] == rows["character", row["master"]]["player"]
        self.recent_messages += [
            (Response.from_messages(message), user if message.ephemeral else None)
            for message in response.messages
        ]
        # Rescan all public messages, as any of them may have been edited.
        player_messages = response.messages if user is not self.gm else []
        public_messages = [message for message in self.harness.list_messages() if not message.ephemeral]
        for message in (*player_messages, *public_messages):
            await self.assert_no_secrets(message)
        for message in public_messages:
            assert_roll_button_limit(message)
        return response

    def verify_undo(self, previous_dump, current_dump, response):
        if any(message.embeds and message.embeds[0].title == "Undone" for message in response.messages):
            if expected := self.undo_history.pop():
                assert self.list_undoable_rows(current_dump) == self.list_undoable_rows(expected), (
                    "undo did not restore the state"
                )
        elif current_dump["steps"] != previous_dump["steps"]:
            self.undo_history = [*self.undo_history, previous_dump][-50:]
        else:
            assert self.list_undoable_rows(current_dump) == self.list_undoable_rows(previous_dump), (
                "a change created no undo record"
            )
        setup_rows = [row for row in current_dump["state"] if row[1] == "setup"]
        assert str(self.gm.id) in str(setup_rows)

    async def assert_no_secrets(self, message):
        stored_message = message._message
        body = (stored_message.content, stored_message.embeds, stored_message.components)
        if self.scanned_messages.get(message.id) != body:
            self.scanned_messages[message.id] = deepcopy(body)
            response = Response.from_messages(message)
            text = f"{stored_message.content} {stored_message.embeds} {response.buttons} {response.choices}"
            files = [
                await attachment.read()
                for attachment in message.attachments
                if not attachment.filename.endswith(".png")
            ]
            assert not SECRET_PATTERN.search(f"{text} {files}"), text


def assert_roll_button_limit(message):
    """Assert that `message` has at most six buttons, unless it is the tracker."""
    response = Response.from_messages(message)
    if message.embeds:
        is_tracker = re.match(r"(Turn|Round) \d|Roll initiative", response.title or "")
        assert is_tracker or len(response.buttons) <= 6, (response.text, response.buttons)


def is_user_error(response):
    """Return whether `response` is a single ephemeral text message that is not a known success notice."""
    is_plain_ephemeral = (
        len(response.messages) == 1
        and response.is_ephemeral
        and not (response.message.embeds or response.message.attachments)
    )
    return is_plain_ephemeral and not re.search(
        "noted those|now act for|Burnt|are thrown|hidden.$|(in|from) your library[.]"
        "|effects are cleared|hidden roll|is removed[.]|Cleared[.]",
        response.text,
    )


async def test_script_covers_every_command(harness):
    scripted_names = {parse_command(line)[0] for lines in COMMANDS_BY_SECTION.values() for line in lines}
    assert scripted_names == {command.qualified_name for command in list_commands(harness)}


@pytest.mark.parametrize(("seed", "game"), [(0, ""), (1, ""), (2, "coldsun "), (3, "sr5 ")])
async def test_random_play_preserves_invariants(tmp_path, caplog, seed, game):
    rng = random.Random(seed)
    async with start_harness(tmp_path / "edgewise.db", random.Random(seed)) as harness:
        await harness.gm("/gm claim")
        driver, gm = RandomPlayDriver(harness, rng), harness.gm
        steps = [
            (rng.choice([gm, *driver.players, *driver.players]), line)
            for line in COMMANDS_BY_SECTION[f"{game}anyone"]
        ]
        steps += [(gm, line) for line in COMMANDS_BY_SECTION[f"{game}gm"]]
        steps *= 4 if game == "coldsun " else 1
        rng.shuffle(steps)
        for index, (user, line) in enumerate(steps):
            if "Boss" not in str(driver.latest_dump["state"]):  # At the start, and after a reset.
                if game == "sr5 ":
                    await driver.run_command(gm, "/gm rules preset:sr5")
                for player in driver.players:
                    await driver.run_command(player, "/edge set rating:3")
                for setup_line in COMMANDS_BY_SECTION[f"{game}setup"]:
                    await driver.run_command(gm, setup_line)
            if index == len(steps) * 2 // 3:
                await driver.run_command(harness.bob, "/init join initiative:9")
                await driver.run_command(gm, "/init start")
                await driver.delete_data(harness.bob)
            await driver.run_command(user, line)
            while rng.random() < 0.55:
                await driver.click_random_component(rng.choice([gm, gm, *driver.players]))
        for player in driver.players:
            await driver.run_command(player, "/log export")
        await driver.delete_data(harness.ann)
    assert "ERROR" not in caplog.text

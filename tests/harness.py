"""Runs the bot on simcord and a SQLite file, with a GM and two players."""

import re
import sqlite3
from contextlib import asynccontextmanager, closing
from functools import cache, partialmethod
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest import mock

import discord
import simcord
from discord import app_commands
from simcord.results import ResponseMessage

from bot import command_sync
from bot.client import create_bot
from bot.store import database_file

KESTREL_STATS = (
    "elf, body 4, agility 5, reaction 4, strength 3, charisma 3, intuition 4, logic 2, willpower 3, edge 3, "
    "pistols 4 (revolvers), dodge 2, stealth group 2, armor 8/6"
)
REGISTERED_COMMANDS = {}
EDGE_USE_LABELS = (
    "Reroll misses",
    "Add Edge dice",
    "Negate glitch",
    "Second Chance",
    "Push the",
    "Close Call",
)
MAGE_STATS = "magic 5, sorcery group 5, conjuring group 4, tradition aztec"


def parse_command(line):
    """Return the name and options of a command line such as `/roll pool:5 + 4 edge:True`."""
    name, *parts = re.split(r" ([a-z]+):(?!//)", line.removeprefix("/"))
    return name, dict(zip(parts[::2], parts[1::2], strict=True))


def list_commands(harness):
    """Return every invocable command, excluding groups."""
    return [
        command
        for command in harness.env.bot.tree.walk_commands()
        if isinstance(command, app_commands.Command)
    ]


def get_message_text(message):
    """Return the content and embed text of `message`, with markdown escapes removed."""
    parts = [
        message.content,
        *(part for embed in message.embeds for part in (embed.title, embed.description)),
    ]
    return re.sub(r"\\(.)", r"\1", "\n".join(filter(None, parts)))


class Response:
    """The messages sent for one interaction. Most properties describe the first message."""

    def __init__(self, result, channel_messages=()):
        self.result = result
        followups_by_id = {message.id: message for message in (*channel_messages, *result.followups)}
        if result.response:
            followups_by_id.pop(result.response.id, None)
        self.messages = [result.response] if result.response else []
        self.messages += [followups_by_id[message_id] for message_id in sorted(followups_by_id)]

    @classmethod
    def from_messages(cls, *messages, result=None):
        response = cls.__new__(cls)
        response.result = result
        response.messages = list(messages)
        return response

    @property
    def message(self):
        return self.messages[0]

    @property
    def is_ephemeral(self):
        return self.message.ephemeral

    @property
    def embed(self):
        (embed,) = self.message.embeds
        return embed

    @property
    def title(self):
        return self.embed.title

    @property
    def text(self):
        return get_message_text(self.message)

    @property
    def buttons(self):
        return [
            component["label"]
            for row in self.message.components
            for component in row["components"]
            if "label" in component
        ]

    @property
    def choices(self):
        """The message's select menus, as `{placeholder: {value: label}}`."""
        menus = (menu for row in self.message.components for menu in row["components"] if "options" in menu)
        return {
            menu["placeholder"]: {option["value"]: option["label"] for option in menu["options"]}
            for menu in menus
        }

    @property
    def menu_actions(self):
        """The options of the tracker's button menu, as `{label: route}`."""
        return {label: route for route, label in self.choices.get("More actions", {}).items()}

    @property
    def options_are_public(self):
        """Whether a public response or follow-up exposes the command's options."""
        return any(
            not message.ephemeral for message in (self.result.response, *self.result.followups) if message
        )

    @property
    def modal_fields(self):
        return [container["component"]["custom_id"] for container in self.result.modal["components"]]

    @property
    def modal_options(self):
        """The modal's fields, as `{custom_id: {value: label}}`. A text field has no options."""
        fields = (container["component"] for container in self.result.modal["components"])
        return {
            field["custom_id"]: {option["value"]: option["label"] for option in field.get("options", ())}
            for field in fields
        }

    @property
    def modal_defaults(self):
        """The modal's initial values, by `custom_id`."""
        fields = (container["component"] for container in self.result.modal["components"])
        return {
            field["custom_id"]: field.get("value")
            or [option["value"] for option in field.get("options", ()) if option["default"]]
            for field in fields
        }

    @property
    def mentioned_user_ids(self):
        return [
            user.id for message in self.messages if not message.ephemeral for user in message.message.mentions
        ]

    @property
    def followups(self):
        return Response.from_messages(*self.messages[1:], result=self.result)


class FakeUser:
    def __init__(self, harness, name, **options):
        self.harness = harness
        self.member = harness.guild.add_member(harness.env.create_user(name), **options)
        self.id = self.member.id

    async def __call__(self, line, dice=None, channel=None, **options):
        """Run the slash command `line`, with the space-separated faces in `dice` scripted."""
        name, option_texts = parse_command(line)
        option_types = {
            parameter.name: parameter.type for parameter in self.harness.get_command(name).parameters
        }
        for option, value in option_texts.items():
            convert = {"integer": int, "boolean": lambda text: text == "True"}.get(
                option_types[option].name, str
            )
            options[option] = convert(value)
        return await self._run_interaction(
            self.member.slash(channel or self.harness.channel, name, **options), dice
        )

    async def click_button(self, response, label, dice=None, form=None):
        """Click the button or menu action `label`. If `form` is given, submit it to the modal that opens.

        If `label` is behind a roll's Edge or More button, open that menu first.
        """
        if label not in (*response.buttons, "More") and {"Edge", "More"} & {*response.buttons}:
            return await self._click_menu_button(response, label, dice, form)
        if form is None:
            if label in response.menu_actions:
                return await self.select_option(response, response.menu_actions[label], dice)
            return await self._run_interaction(self.member.click(response.message, label=label), dice)
        return await self.submit_modal(await self.click_button(response, label), form, dice)

    async def _click_menu_button(self, card, label, dice, form):
        """Click `label` in a menu of `card`. If that updates a public `card`, return it as the response."""
        is_edge_use = "Edge" in card.buttons and label.startswith(EDGE_USE_LABELS)
        menu = await self.click_button(card, "Edge" if is_edge_use else "More")
        if not menu.buttons:
            return menu
        response = await self.click_button(menu, label, dice, form)
        if card.is_ephemeral or not response.messages or response.message.id != menu.message.id:
            return response
        return Response.from_messages(card.message, *response.messages[1:], result=response.result)

    async def get_details_text(self, card):
        """Return the full text of a roll whose public `card` shows a summary."""
        return (await self.click_button(card, "Details" if "Details" in card.buttons else "More")).text

    async def select_option(self, response, value, dice=None):
        """Select `value` in whichever menu of `response` offers it."""
        components = (component for row in response.message.components for component in row["components"])
        (custom_id,) = (
            component["custom_id"]
            for component in components
            if value in [option["value"] for option in component.get("options", ())]
        )
        return await self._run_interaction(
            self.member.select(response.message, [value], custom_id=custom_id), dice
        )

    async def get_sheet_text(self, line="/character show"):
        """Return the text of every page of a Shadowrun sheet."""
        first_page = await self(line)
        texts = [first_page.text]
        for page_name in [*first_page.choices.get("More of the sheet", ())][1:]:
            page = await self.select_option(first_page, page_name)
            texts.append(page.text)
            while "More" in page.buttons:
                page = await self.click_button(page, "More")
                texts.append(page.text)
        return "\n".join(texts)

    async def submit_modal(self, modal_response, form, dice=None):
        return await self._run_interaction(self.member.submit_modal(modal_response.result, form), dice)

    async def get_suggestions(self, name, option, query="", **other_options):
        choices = await self.member.autocomplete(self.harness.channel, name, option, query, **other_options)
        return {choice["name"]: choice["value"] for choice in choices}

    async def assert_rejected(self, action, expected_message):
        """Assert that `action` gets an ephemeral `expected_message`, rolls no dice and writes nothing."""
        previous_dump = self.harness.dump_database()
        previous_roll_count = self.harness.dice.roll_count
        response = await (self(action) if isinstance(action, str) else action)
        assert response.is_ephemeral and not response.message.embeds and len(response.messages) == 1, (
            response.text
        )
        assert expected_message in response.text
        assert (self.harness.dump_database(), self.harness.dice.roll_count) == (
            previous_dump,
            previous_roll_count,
        )
        return response

    async def _run_interaction(self, action, dice):
        if dice is not None:
            self.harness.dice.load_faces(dice)
        previous_message_ids = self.harness.get_message_ids()
        result = await action
        response = Response(result, self.harness.list_messages(excluded_ids=previous_message_ids))
        assert not dice or not self.harness.dice.faces, "rolled fewer dice than the test scripted"
        return response


class BotHarness:
    def __init__(self, env, database_path, dice):
        self.env = env
        self.database_path = database_path
        self.dice = dice
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("table")
        self.gm, self.ann, self.bob = (FakeUser(self, name) for name in ("Gem", "Ann", "Bob"))

    def get_command(self, name):
        command = self.env.bot.tree
        for word in name.split():
            command = command.get_command(word)
            assert command, f"/{name} is not a command"
        return command

    def create_user(self, name, **permissions):
        return FakeUser(
            self, name, roles=[self.guild.create_role(name, permissions=discord.Permissions(**permissions))]
        )

    async def create_thread(self, kind, parent=None):
        parent = parent or self.channel
        thread = self.env.backend.create_thread(parent.id, "aside", self.gm.id, type=kind.value)
        (handle,) = (candidate for candidate in parent.threads if candidate.id == thread.id)
        for user in (self.gm, self.ann, self.bob):
            self.env.backend.add_thread_member(thread.id, user.id)
        await self.env.settle()
        return handle

    async def restart_bot(self):
        await self.env.bot.store.close()
        await self.env.restart_bot(create_bot(self.database_path, self.dice))

    def get_message_ids(self):
        return {message_id for messages in self.env.backend.messages.values() for message_id in messages}

    def list_messages(self, excluded_ids=()):
        """Return the messages of all channels, except `excluded_ids`."""
        stored_messages = (
            message for messages in self.env.backend.messages.values() for message in messages.values()
        )
        return [
            ResponseMessage(self.env, message)
            for message in stored_messages
            if message.id not in excluded_ids
        ]

    @property
    def tracker(self):
        """The tracker message. There must be exactly one."""
        public_responses = (
            Response.from_messages(message)
            for message in self.list_messages()
            if not message.ephemeral and message.embeds
        )
        (tracker,) = (
            response
            for response in public_responses
            if re.match(r"(Turn|Round) \d|Roll initiative", response.title or "")
        )
        return tracker

    @property
    def latest_public_message(self):
        return Response.from_messages(
            max(
                (message for message in self.list_messages() if not message.ephemeral),
                key=lambda message: message.id,
            )
        )

    def copy_message(self, response):
        """Repost the components of `response`, to simulate a client that shows a stale message."""
        return Response.from_messages(
            self.post_components(response.message.components).message, result=response.result
        )

    def post_components(self, components):
        """Post a message from the bot with `components`."""
        backend = self.env.backend
        message = backend.create_message(self.channel.id, backend.bot_user.id, "copy", components=components)
        return Response.from_messages(ResponseMessage(self.env, message))

    def get_visible_text(self, user):
        """Return all channel text that `user` can read, including button labels."""
        messages = self.channel.history(viewer=user.member)
        labels = [
            getattr(button, "label", "")
            for message in messages
            for row in message.components
            for button in row.children
        ]
        return "\n".join([*map(get_message_text, messages), *labels])

    def execute_sql(self, query, *parameters):
        with closing(sqlite3.connect(self.database_path)) as connection, connection:
            return connection.execute(query, parameters).fetchall()

    def dump_database(self, tables=("state", "steps", "log")):
        return {table: self.execute_sql(f"SELECT * FROM {table}") for table in tables}


class FastPollingEnv(simcord.Env):
    """Polls for an idle bot every millisecond. simcord's actions have no option for their 50 ms interval."""

    _settle_internal = partialmethod(simcord.Env._settle_internal, idle=0.001)


@cache
def build_empty_database():
    """Return the bytes of a migrated database, so that a process runs the migrations only once."""
    with TemporaryDirectory() as directory:
        path = Path(directory) / "empty.db"
        database_file._prepare_database_file(path)
        return path.read_bytes()


async def skip_sync(*_):
    """Replace `_sync_if_changed`. An `AsyncMock` would take longer to construct."""


@asynccontextmanager
async def start_harness(database_path, dice, shard_count=1):
    """Start a bot. Only a process's first bot syncs its commands, which is most of the startup time."""
    if not database_path.exists():
        database_path.write_bytes(build_empty_database())
    env = FastPollingEnv(create_bot(database_path, dice), shard_count=shard_count, settle_timeout=20)
    if REGISTERED_COMMANDS:
        with mock.patch.object(command_sync, "_sync_if_changed", skip_sync):
            await env.start()
        env.backend.commands[None] = dict(REGISTERED_COMMANDS)
    else:
        await env.start()
        REGISTERED_COMMANDS.update(env.backend.commands[None])
    try:
        yield BotHarness(env, database_path, dice)
    finally:
        await env.bot.close()
        await env.shutdown()
    env.raise_errors()

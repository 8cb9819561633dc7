"""Runs pasted slash commands as Discord's client does. simcord's page would post them as chat messages."""

import re
from collections.abc import Mapping
from typing import Any

import simcord
from discord import AppCommandOptionType, MessageFlags, app_commands
from discord.ext import commands
from simcord.preview import Preview

from bot.core.errors import UserError
from bot.core.formatting import format_list, truncate_text
from bot.core.name_matching import build_unknown_name_error, find_exact_name

BOOLEAN_VALUES = {"true": True, "false": False}


class DemoUser(simcord.MemberActor):
    def __init__(
        self, env: simcord.Env, guild: simcord.GuildHandle, name: str, users_by_name: dict[str, DemoUser]
    ) -> None:
        super().__init__(env, guild, guild.add_member(env.create_user(name)).user)
        self.env = env
        self.users_by_name = users_by_name
        self.channels_by_name: dict[str, simcord.ChannelHandle] = {}

    def enable_channel_switching(self, preview: Preview, channels: list[simcord.ChannelHandle]) -> None:
        """Make the message `#name` switch `preview` to that channel. simcord's page has no channel list."""
        self.preview = preview
        self.channels_by_name = {f"#{channel.name}": channel for channel in channels}

    async def send(self, channel: simcord.ChannelHandle, content: str = "", **kwargs: Any) -> Any:
        if selected_channel := self.channels_by_name.get(content.strip("` \n").lower()):
            self.preview.channel = selected_channel
        if not content.strip().startswith(("/", "`/")):
            return await super().send(channel, content, **kwargs)
        try:
            return (await self.run_command(channel, content)).response
        except (UserError, simcord.SetupError) as error:
            return self._send_error(channel, str(error))

    def _send_error(self, channel: simcord.ChannelHandle, reason: str) -> object:
        """Post `reason` as an ephemeral message, since the command may contain GM-only information."""
        backend = self.env.backend
        ephemeral_flags = MessageFlags(ephemeral=True).value
        interaction_metadata = {"id": "0", "type": 2, "user": {"id": str(self.id), "username": self.name}}
        text = f"That did not run. {reason}"
        return backend.create_message(
            channel.id,
            backend.bot_user.id,
            text,
            flags=ephemeral_flags,
            interaction_metadata=interaction_metadata,
            broadcast=False,
        )

    async def run_command(self, channel: simcord.ChannelHandle, line: str) -> simcord.InteractionResult:
        assert isinstance(self.env.bot, commands.AutoShardedBot)
        line = " ".join(line.strip().strip("`").split())
        for command in self.env.bot.tree.walk_commands():
            name = command.qualified_name
            if isinstance(command, app_commands.Command) and f"{line} ".lower().startswith(f"/{name} "):
                return await self.slash(channel, name, **self._parse_options(command, line[len(name) + 1 :]))
        raise UserError("There is no such command. Type / to see them all.")

    def _parse_options(self, command: app_commands.Command[Any, ..., Any], text: str) -> dict[str, Any]:
        """Parse the `name:value` pairs in `text`. Text before the first name is the first option's value."""
        options = {option.name: option for option in command.parameters}
        leading_text, *parts = re.split(rf"(?i) ([a-z]+(?=:[^ /])|{'|'.join(options) or '(?!)'}):", text)
        raw_values = {next(iter(options), "text"): leading_text} if leading_text.strip() else {}
        raw_values |= zip(map(str.lower, parts[::2]), parts[1::2], strict=True)
        for name in raw_values.keys() - options.keys():
            raise build_unknown_name_error(
                "option of that command", name, options, "Pick the command from the list to see them."
            )
        return {
            name: self._parse_option_value(options[name], value.strip()) for name, value in raw_values.items()
        }

    def _parse_option_value(self, option: app_commands.Parameter, text: str) -> object:
        if option.type is AppCommandOptionType.integer:
            if not re.fullmatch(r"[-+]?(?:[0-9]{1,12}|[0-9]{1,3}(?:,[0-9]{3}){1,3})", text):
                raise UserError(f"{option.name} must be a whole number, not “{truncate_text(text, 40)}”.")
            return int(text.replace(",", ""))
        choices: Mapping[str, object]
        if option.type is AppCommandOptionType.user:
            choices = self.users_by_name
        elif option.type is AppCommandOptionType.boolean:
            choices = BOOLEAN_VALUES
        else:
            choices = {str(choice.value): choice.value for choice in option.choices}
        if not choices:
            return re.sub(r"(?<!\w)@(\w+)", self._resolve_mention, text)
        if choice_name := find_exact_name(text.lstrip("@"), choices):
            return choices[choice_name]
        raise UserError(
            f"{option.name} must be {format_list(choices, 'or')}, not “{truncate_text(text, 40)}”."
        )

    def _resolve_mention(self, mention: re.Match[str]) -> str:
        """Convert `@name` to `<@id>`, as Discord's client does. Leave an unknown name unchanged."""
        name = find_exact_name(mention[1], self.users_by_name)
        return f"<@{self.users_by_name[name].id}>" if name else mention[0]

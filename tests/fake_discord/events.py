"""Builds interaction events."""

from discord import Permissions

from bot.client import INVITE_PERMISSIONS
from tests.fake_discord.payloads import (
    APPLICATION_ID,
    GUILD_ID,
    TIMESTAMP,
    USER_ID,
    build_channel,
    build_message,
    generate_id,
    get_custom_ids,
)

OPTION_TYPES = {str: 3, int: 4, bool: 5, bytes: 11}
VIEW_CHANNEL = Permissions(view_channel=True).value


class EventBuilder:
    """A base of `FakeDiscord`, which provides `port`, `files`, `can_post` and `can_view`."""

    def build_command_event(
        self, channel_id, command, /, user=USER_ID, guild=GUILD_ID, focused=None, **options
    ):
        """Return a slash command event, or an autocomplete event for the option named `focused`."""
        name, *subcommand_names = command.split()
        option_payloads, resolved = [], {}
        for option, value in options.items():
            option_type = OPTION_TYPES[type(value)]
            if isinstance(value, bytes):
                attachment_id = str(len(value))
                url = f"http://127.0.0.1:{self.port}/files/{attachment_id}"
                self.files[attachment_id] = value
                resolved = {
                    "attachments": {
                        attachment_id: {
                            "id": attachment_id,
                            "filename": "a.chum",
                            "size": len(value),
                            "url": url,
                            "proxy_url": url,
                        }
                    }
                }
                value = attachment_id
            option_payloads.append(
                {"name": option, "type": option_type, "value": value, "focused": option == focused}
            )
        if subcommand_names:
            option_payloads = [{"name": subcommand_names[0], "type": 1, "options": option_payloads}]
        data = {"id": "1", "name": name, "type": 1, "options": option_payloads, "resolved": resolved}
        return self._build_event(4 if focused else 2, channel_id, user, guild, data)

    def build_button_event(self, channel_id, message, label, user=USER_ID):
        event = self._build_event(
            3, channel_id, user, GUILD_ID, {"custom_id": get_custom_ids(message)[label], "component_type": 2}
        )
        return event | {"message": build_message(channel_id, message)}

    def build_select_event(self, channel_id, message, label, value, user=USER_ID):
        event = self.build_button_event(channel_id, message, label, user)
        return event | {"data": event["data"] | {"component_type": 3, "values": [value]}}

    def with_user_install(self, event, guild=None):
        """Return `event` as from a user install: in `guild`, which lacks the bot, or else in a group DM."""
        event = event | {"authorizing_integration_owners": {"1": str(USER_ID)}, "guild_id": str(guild)}
        if guild:
            return event
        del event["guild_id"]
        user = event.pop("member")["user"]
        channel = {"id": event["channel_id"], "type": 3, "name": "Runners", "icon": None}
        return event | {"context": 2, "channel": channel, "user": user}

    def build_modal_event(self, channel_id, message, label, user=USER_ID, **fields):
        """Return the submit event of the modal that button `label` opens. A select menu's value is a list."""
        components = (
            {"custom_id": name}
            | ({"type": 3, "values": value} if isinstance(value, list) else {"type": 4, "value": value})
            for name, value in fields.items()
        )
        containers = [{"type": 18, "component": component} for component in components]
        data = {"custom_id": get_custom_ids(message)[label], "components": containers}
        return self._build_event(5, channel_id, user, GUILD_ID, data) | {
            "message": build_message(channel_id, message)
        }

    def with_thread_channel(self, event, parent_id):
        """Return `event` with its channel changed to a public thread or forum post under `parent_id`."""
        metadata = {"archived": False, "auto_archive_duration": 60, "archive_timestamp": TIMESTAMP}
        thread = {"type": 11, "parent_id": str(parent_id), "owner_id": "1", "thread_metadata": metadata}
        return event | {"channel": event["channel"] | thread | {"message_count": 1, "member_count": 1}}

    def _build_event(self, interaction_type, channel_id, user_id, guild_id, data):
        event_id = generate_id()
        user_payload = {
            "id": str(user_id),
            "username": f"player{user_id % 1000}",
            "discriminator": "0",
            "avatar": None,
        }
        return {
            "id": str(event_id),
            "application_id": str(APPLICATION_ID),
            "type": interaction_type,
            "token": f"secret{event_id}",
            "version": 1,
            "guild_id": str(guild_id),
            "channel_id": str(channel_id),
            "locale": "en-US",
            "context": 0,
            "data": data,
            "app_permissions": str(self._get_permissions()),
            "attachment_size_limit": 10 * 2**20,
            "authorizing_integration_owners": {"0": str(guild_id)},
            "channel": build_channel(channel_id),
            "member": {
                "user": user_payload,
                "roles": [],
                "joined_at": TIMESTAMP,
                "flags": 0,
                "permissions": "0",
            },
        }

    def _get_permissions(self):
        permissions = INVITE_PERMISSIONS.value if self.can_post else 0
        return permissions | VIEW_CHANNEL if self.can_view else permissions & ~VIEW_CHANNEL

"""Reads channel permissions from the gateway's cache and the interaction's member, with no request."""

import discord

from bot.table.channels import ChannelDirectory


class GuildChannelDirectory(ChannelDirectory):
    def __init__(self, guild: discord.Guild, member: discord.Member) -> None:
        self._guild = guild
        self._member = member

    def can_user_view(self, channel_id: int) -> bool:
        channel = self._guild.get_channel(channel_id)
        return channel is not None and channel.permissions_for(self._member).view_channel

    def can_user_manage(self, channel_id: int) -> bool:
        channel = self._guild.get_channel(channel_id)
        permissions = channel.permissions_for(self._member) if channel else self._member.guild_permissions
        return permissions.manage_channels

    def can_audience_view(self, channel_id: int, audience_channel_id: int) -> bool:
        """Return whether `channel_id` is open to all, or restricted exactly like `audience_channel_id`."""
        channel = self._guild.get_channel(channel_id)
        audience_channel = self._guild.get_channel(audience_channel_id)
        if channel is None or audience_channel is None:
            return False
        overwrites = _index_view_overwrites(channel)
        if all(overwrites.values()) and channel.permissions_for(self._guild.default_role).view_channel:
            return True
        return overwrites == _index_view_overwrites(audience_channel)

    def is_deleted(self, channel_id: int) -> bool:
        return self._guild.get_channel(channel_id) is None


def create_channel_directory(interaction: discord.Interaction) -> ChannelDirectory:
    guild = interaction.client.get_guild(interaction.guild_id or 0)
    if guild and not guild.unavailable and isinstance(interaction.user, discord.Member):
        return GuildChannelDirectory(guild, interaction.user)
    return ChannelDirectory()


def _index_view_overwrites(channel: discord.abc.GuildChannel) -> dict[int, bool]:
    """Return whether View Channel is allowed or denied, by the id of each role or member that sets it."""
    return {
        target.id: overwrite.view_channel
        for target, overwrite in channel.overwrites.items()
        if overwrite.view_channel is not None
    }

"""The baseline bot: plain discord.py that replies to /roll with a constant embed."""

import os

import discord
from discord import app_commands

client = discord.Client(intents=discord.Intents(guilds=True))
tree = app_commands.CommandTree(client)
EMBED = discord.Embed(title="4 hits", description="12 dice")


@tree.command()
async def roll(interaction: discord.Interaction, pool: str):
    await interaction.response.send_message(embed=EMBED)


client.run(os.environ["DISCORD_TOKEN"])

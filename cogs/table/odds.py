"""/odds: exact probabilities. Each game adds subcommands that parse input as its roll commands do."""

from discord.ext import commands


class Odds(commands.GroupCog, name="odds", description="Exact chances, with nothing rolled or spent"):
    pass

"""One reader for typed stats and pasted stat blocks: tokens, then entries, then a sheet."""

from bot.shadowrun.characters.parse.stat_blocks.reader import StatBlock, read_stat_block

__all__ = ["StatBlock", "read_stat_block"]

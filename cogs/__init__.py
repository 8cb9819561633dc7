"""The Discord layer: slash commands, buttons and reply rendering."""
